// Listens to a document for as long as an agent is being recorded.

import { forgetReadings } from '../memo.js';
import { ahead } from '../probe/client.js';
import { isOwnEvent } from '../read/editors.js';
import { hasVisibleBox } from '../read/visibility.js';
import { adoptRootsOf, focused, isSealedHost, queryAll, rescan, roots } from '../tree.js';
import { watchEditContext } from './drawn-typing.js';
import { gestureTargetOf } from './event-targets.js';
import { forgetText } from './final-state.js';
import * as hovers from './hovers.js';
import { forgetFields } from './intact-fields.js';
import * as keys from './keys.js';
import * as other from './other-input.js';
import { checkOverlay } from './overlays.js';
import * as pointer from './pointer.js';
import { forgetReads, notePointerEvent, noteRead, READS } from './position-reads.js';
import { emit, forgetReports, recording, reportLeaving, unsupported } from './reports.js';
import { checkSelection, forgetSelection, watchSelection } from './selections.js';
import { noteFocus } from './sightings.js';
import { forgetMessages, scheduleMessageRead, watchMessages } from './status-messages.js';
import { checkToggle } from './toggles.js';
import * as typing from './typing.js';

type EventHandler = (event: never, target: Element) => void;

/** Each begins a gesture, which may come before the last one's outcome has been looked at. */
const OPENING_EVENTS = /^(?:pointerdown|keydown|beforeinput)$/;
const OBSERVED: MutationObserverInit = { subtree: true, childList: true, attributes: true };

let stopping: AbortController | undefined;
let observer: MutationObserver | undefined;
let handled = new WeakSet<object>();
/** The last recorded event. While it is being dispatched, whatever a script does is the page's reaction to it. */
let currentEvent: Event | undefined;
/** The running script has made a gesture, so a navigation or submission that follows belongs to that gesture. */
let scriptHasActed = false;
let isReading = false;
let marker: Node | undefined;

function onSubmit(_: Event, form: Element): void {
  if (scriptHasActed) return;
  const buttons = queryAll('button:not([type=button],[type=reset]),input[type=submit]', form).filter(hasVisibleBox);
  if (buttons.length === 1) pointer.reportClick(buttons[0], {}, true);
  else unsupported('its script submitted a form that has no single submit button', true);
}

function onScriptedHover(_: Event, hit: Element): void {
  const target = gestureTargetOf(hit);
  if (target) hovers.reportHover(target, hit, true);
}

const TRUSTED_HANDLERS: Record<string, EventHandler> = {
  pointermove: (event: MouseEvent) => (event.buttons === 0 ? hovers.onMove(event) : pointer.onDragMove(event)),
  // This comes before the move, and before the page's own `pointerenter` handlers.
  pointerover: (event: MouseEvent) => event.buttons === 0 && hovers.onMove(event),
  pointerdown(event: PointerEvent, target: Element) {
    watchSelection(target);
    typing.endTyping();
    keys.noteReplayedFocus(target);
    pointer.onPress(event);
  },
  pointerup: pointer.onRelease,
  dblclick: pointer.onDoubleClick,
  contextmenu: pointer.onContextMenu,
  dragstart: pointer.onDragStart,
  dragover: pointer.onDragMove,
  drop: pointer.onDrop,
  dragend: pointer.onDrop,
  scroll(event: Event) {
    other.noteScroll();
    hovers.onScroll(event);
  },
  wheel: other.onWheel,
  keydown: keys.onKey,
  focusin: (_: Event, target: Element) => watchEditContext(target, stopping?.signal),
  beforeinput: typing.onBeforeInput,
  paste: other.onClipboard,
  cut: other.onClipboard,
  input: typing.onValue,
  change(event: Event, target: Element) {
    typing.onValue(event, target);
    if (currentEvent === event) typing.onScriptedBlur(target);
  },
  blur(event: Event, target: Element) {
    if (currentEvent !== event) return;
    pointer.onBlur();
    typing.onScriptedBlur(target);
  },
  click: pointer.onClick,
  // Handled only so that what the page does during the event counts as its reaction.
  submit() {},
};

const SCRIPTED_HANDLERS: Record<string, EventHandler> = {
  mousedown: pointer.onScriptedPress,
  pointerdown: pointer.onScriptedPress,
  click: pointer.onScriptedClick,
  dblclick: pointer.onScriptedClick,
  contextmenu: pointer.onScriptedClick,
  mouseover: onScriptedHover,
  mouseenter: onScriptedHover,
  keydown: keys.onKey,
  input: typing.onValue,
  change: typing.onValue,
  submit: onSubmit,
};

function isPageReaction(): boolean {
  return currentEvent !== undefined && currentEvent.eventPhase !== Event.NONE;
}

/** Whether what a script does now follows from a gesture that has been recorded. */
const hasCause = (): boolean => isPageReaction() || scriptHasActed;

/** This is an allow-list: input that has no handler, and that is no echo of other input, leaves the run unsaved. */
function handlerFor(event: Event): EventHandler | undefined {
  const handler = (event.isTrusted ? TRUSTED_HANDLERS : SCRIPTED_HANDLERS)[event.type];
  return handler ?? (other.isUnknownInput(event) ? other.onUnknownInput : undefined);
}

/** The page may have changed since the last reading, and may share this world, where the recorder's reads are no news. */
function reading(work: () => void): void {
  const wasReading = isReading;
  isReading = true;
  try {
    forgetReadings();
    work();
  } finally {
    forgetReadings();
    isReading = wasReading;
  }
}

function dispatch(event: Event, handler = handlerFor(event)): void {
  const path = event.composedPath();
  const target = path[0] instanceof Element ? path[0] : document.documentElement;
  // `change` stays inside a shadow root, and what happens in a closed one is seen only from within.
  for (const node of path) if (node instanceof ShadowRoot) listenTo(node);
  if (event instanceof MouseEvent && (event.isTrusted || (handler && !isPageReaction()))) notePointerEvent(event);
  if (
    !handler ||
    handled.has(event) ||
    isOwnEvent(event) ||
    (isSealedHost(target) && !(event.isTrusted && event instanceof MouseEvent))
  )
    return;
  handled.add(event);

  if (!event.isTrusted && isPageReaction()) return;
  if (!isPageReaction() && event.type !== 'focusin') currentEvent = event;
  if (/^(?:key|input)/.test(event.type)) hovers.forgetScroll();
  try {
    reading(() => {
      typing.flushTyping();
      checkSelection();
      if (OPENING_EVENTS.test(event.type)) checkToggle();
      handler(event as never, target);
    });
  } catch (error) {
    unsupported(`the recorder failed on a ${event.type} event (${error})`, !event.isTrusted);
  }
  if (event.isTrusted || !/click|submit|keydown/.test(event.type)) return;
  scriptHasActed = true;
  queueMicrotask(() => {
    scriptHasActed = false;
  });
}

function listenTo(root: Window | ShadowRoot): void {
  if (!stopping || handled.has(root)) return;
  handled.add(root);
  const options = ahead({ passive: true, signal: stopping.signal });
  for (const type of new Set([...Object.keys({ ...TRUSTED_HANDLERS, ...SCRIPTED_HANDLERS }), ...other.eventTypes()]))
    root.addEventListener(type, (event) => dispatch(event), options);
  root.addEventListener(`${recording.binding}:set`, (event) => dispatch(event, typing.onValue), options);
  root.addEventListener(`${recording.binding}:submit`, (event) => dispatch(event, onSubmit), options);
  if (root instanceof ShadowRoot) observer?.observe(root, OBSERVED);
}

function onNavigate({ navigationType, destination, userInitiated, downloadRequest, formData }: NavigateEvent): void {
  if (userInitiated || hasCause() || navigationType === 'traverse' || formData || downloadRequest !== null) return;
  if (window !== top) unsupported('its script sent a frame to another address', true);
  else emit(navigationType === 'reload' ? { kind: 'reload' } : { kind: 'goto', url: destination.url }, true);
}

/** Receives the events that `hooks.ts` dispatches from the page's own world. */
function listenToHooks(signal: AbortSignal): void {
  const on = (name: string, listener: (event: Event) => void): void =>
    addEventListener(`${recording.binding}:${name}`, listener, ahead({ signal }));
  const targetOf = (event: Event): Element => event.composedPath()[0] as Element;
  for (const read of READS)
    on(read, (event) => {
      const listener = !isReading && noteRead(read, targetOf(event));
      if (listener) reading(listener);
    });
  on('focused', (event) => keys.noteReplayedFocus(targetOf(event)));
  on('traversal', () => emit({ kind: 'traversal' }, true));
  on('stored', () => hasCause() || unsupported('its script wrote a cookie or local storage', true));
  on('marker', (event) => {
    marker = (event as FocusEvent).relatedTarget as Node;
  });
  on('chooser', (event) => {
    const input = (event as FocusEvent).relatedTarget;
    if (!(input instanceof HTMLInputElement)) return;
    pointer.onChooser(input);
    // The events of a detached input never reach the window.
    input.addEventListener('change', (change) => dispatch(change), { signal, capture: true });
  });
  on('root', () => {
    const root = marker?.getRootNode();
    if (marker) adoptRootsOf(marker);
    rescan();
    if (root instanceof ShadowRoot) listenTo(root);
    marker = undefined;
  });
}

export function listenToRoots(): void {
  for (const root of roots()) if (root instanceof ShadowRoot) listenTo(root);
}

/** Starts listening, or only updates `given`. The parameters are those of `recording`. */
export function startListening(binding: string, given: string[], seesStack = false): void {
  Object.assign(recording, { binding, given, seesStack });
  forgetReports();
  if (stopping) return;
  stopping = new AbortController();
  const { signal } = stopping;
  observer = new MutationObserver((records) => {
    if (document.readyState === 'loading') return;
    reading(() => {
      checkOverlay();
      hovers.onMutations(records);
      pointer.onMutations();
      scheduleMessageRead();
    });
  });
  listenTo(window);
  listenToHooks(signal);
  addEventListener('focusin', noteFocus, ahead({ signal }));
  for (const type of ['beforeunload', 'popstate']) addEventListener(type, reportLeaving, { capture: true, signal });
  globalThis.navigation?.addEventListener('navigate', onNavigate, { signal });
  listenToDocument();
}

export function listenToDocument(): void {
  if (!stopping) return;
  const { signal } = stopping;
  observer?.observe(document, OBSERVED);
  document.addEventListener('pointerdown', pointer.onPressPropagated, ahead({ signal }));
  const parsed = (): void => {
    listenToRoots();
    watchEditContext(focused(), signal);
    emit({ kind: 'parsed' });
    watchMessages((status) => emit({ kind: 'status', status }));
  };
  if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', parsed, { signal });
  else parsed();
}

export function stopListening(): void {
  dispatchEvent(new Event(`${recording.binding}:stop`));
  stopping?.abort();
  observer?.disconnect();
  stopping = observer = currentEvent = undefined;
  handled = new WeakSet();
  typing.endTyping();
  pointer.forgetPresses();
  keys.noteReplayedFocus(undefined);
  forgetReads();
  forgetSelection();
  hovers.forgetHovers();
  forgetMessages();
  forgetReports();
  forgetFields();
  forgetText();
}
