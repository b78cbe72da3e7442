// Describes elements for a recording, and sends the events to Node.

import type { Action, Description, Gesture, RecorderEvent, RecorderMessage } from '@engram/protocol';
import { cameAfter, changes, versionAtNewGesture } from '../changes.js';
import { describeSafely } from '../describe/describe.js';
import { handleOf } from '../handles.js';
import { noteContent } from '../match/series.js';
import { forgetReadings } from '../memo.js';
import { isUnfolded } from '../read/state.js';
import { gestureDataOf } from '../writes/gesture-data.js';
import { captureText, headingsNow } from './final-state.js';
import { identifyingValues } from './identifying-values.js';
import { overlayOf, watchOverlay } from './overlays.js';
import { sighting } from './sightings.js';

interface Recording {
  /** The name of the global function that sends an event to Node. */
  binding: string;
  /** The task's values, which are preferred as the keys of an element's owner. */
  given: string[];
  /** That function runs in the page's own world, and so sees the stack of a script. */
  seesStack: boolean;
}

export const recording: Recording = { binding: '', given: [], seesStack: false };

// Starting at random keeps an id from one document from meaning anything in the next.
let lastId = Math.floor(Math.random() * 2 ** 28) * 2 ** 24;
let versionAtGesture = -1;
let latest: Gesture | undefined;
let described: { element: Element; version: number; description: Description } | undefined;

export function emit(event: RecorderEvent, scripted = false): void {
  const send = (globalThis as Record<string, unknown>)[recording.binding];
  if (typeof send !== 'function') return;
  // Only a console call carries a stack from every world, and the stack tells the agent's script from the page's.
  if (scripted && !recording.seesStack) console.debug(recording.binding);
  send(JSON.stringify({ ...event, scripted, top: window === top } satisfies RecorderMessage));
}

/** Reports that the agent did something that cannot be replayed. */
export function unsupported(why: string, scripted = false): void {
  emit({ kind: 'unsupported', why }, scripted);
}

export function descriptionOf(element: Element, action: Action): Description {
  const { version } = changes();
  // An agent's click is a move and then a press, and one description serves both.
  if (described?.element === element && described.version === version) return described.description;
  const describe = (given: string[]): Description =>
    describeSafely(element, { action, pick: 'label', said: '', given, recorded: true });
  const given = identifyingValues(element, recording.given);
  const first = describe(given);
  const description = first.sound || given.length === 0 ? first : describe([]);
  described = { element, version, description };
  return description;
}

export function isDomUnchanged(): boolean {
  return changes().version === versionAtGesture;
}

/** Whether nothing but hovers and scrolls has followed it. */
export function isLatest(gesture: Gesture): boolean {
  return gesture === latest;
}

/** Reports a new gesture, and returns it so that it can be amended. */
export function report(
  action: Action,
  element: Element | undefined,
  more: Partial<Gesture>,
  scripted = false,
): Gesture {
  const isTransient = action === 'hover' || action === 'scroll';
  if (element) noteContent(element);
  const gesture: Gesture = {
    id: more.id ?? ++lastId,
    action,
    handle: element && handleOf(element),
    element: more.element ?? (element && descriptionOf(element, action)),
    overlay: element && !isTransient ? overlayOf(element) : undefined,
    data: element && !isTransient ? gestureDataOf(element, action !== 'fill', 'distinctive') : undefined,
    headings: headingsNow(),
    still: isDomUnchanged(),
    isNew: element && versionAtGesture >= 0 && cameAfter(element, versionAtGesture),
    unfolds: element && isUnfolded(element) === false,
    seen: isTransient ? undefined : sighting(recording.given, element, action),
    ...more,
  };
  if (!isTransient) {
    watchOverlay(gesture, () => emit({ kind: 'dismissed', id: gesture.id }));
    captureText(action === 'click' || action === 'press');
    versionAtGesture = versionAtNewGesture();
    latest = gesture;
    described = undefined;
  }
  emit({ kind: 'gesture', gesture }, scripted);
  return gesture;
}

/** Reports that a script has taken the focus out of the field that a gesture filled, as Tab would. */
export function reportBlur({ handle, element }: Gesture): void {
  const gesture: Gesture = { id: ++lastId, action: 'press', values: ['Tab'], sort: 'focus', handle, element };
  emit({ kind: 'gesture', gesture: { ...gesture, headings: headingsNow() } }, true);
}

/** An agent that opens another address makes no gesture, and may have read this page first. */
export function reportLeaving(): void {
  forgetReadings();
  if (window === top) emit({ kind: 'leaving', seen: sighting(recording.given) });
  forgetReadings();
}

export function amend(gesture: Gesture, more: Partial<Gesture>, scripted = false): void {
  gesture.action = more.action ?? gesture.action;
  const { id, action, handle } = gesture;
  emit({ kind: 'gesture', gesture: { id, action, handle, ...more } }, scripted);
}

export function forgetReports(): void {
  described = undefined;
}
