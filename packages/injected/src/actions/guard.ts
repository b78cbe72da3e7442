// A check before a gesture leaves a race. These capturing listeners see the gesture itself, before the page does,
// and cancel it if it is about to land on anything but the intended element.

import type { GestureEnd, GestureResult, Point } from '@engram/protocol';
import { bareValue, TIMEOUTS } from '@engram/protocol';
import { changes } from '../changes.js';
import { belongingOf, meaningOf } from '../handles.js';
import { forgetReadings } from '../memo.js';
import { listenAhead, pendingTimers } from '../probe/client.js';
import { isControl } from '../read/roles.js';
import { heldValue, isDisabled } from '../read/state.js';
import { boxOf, visibleProxyOf } from '../read/visibility.js';
import { closest, contains, elementAt, focused, isSealed } from '../tree.js';
import { reportDelivery } from './delivery.js';
import { reaches } from './hit-test.js';
import { PressWatch } from './press.js';
import { noteLeaving, replacedFields } from './typed-fields.js';

const POINTER_EVENTS = [
  'pointermove',
  'pointerdown',
  'mousedown',
  'pointerup',
  'mouseup',
  'click',
  'auxclick',
  'dblclick',
  'contextmenu',
];
const KEY_EVENTS = ['keydown', 'keypress', 'beforeinput', 'keyup'];
const LEAVING_EVENTS = ['change', 'blur'];
const MODIFIERS = /^(?:Shift|Control|Alt|Meta)$/;

export interface GuardOptions {
  element: Element;
  /** `hover` only looks. `press` guards the press of a drag. `key` guards one key, and `text` all that is typed. */
  kind: 'click' | 'hover' | 'press' | 'key' | 'text';
  /** The other boxes of a code, among which focus may move. */
  group?: Element[];
  /** Where the pointer is to go. */
  point?: Point;
  /** What it is to land on, if that is a part of the element or something beside it. */
  part?: Element;
  /** The page has had the press already, so it is kept from having another. */
  resume?: boolean;
  /** The press is known to take the element away, so the release goes to whatever is there then. */
  mayLeave?: boolean;
  /** The field that the press takes the focus from, and whose value the click may send. */
  leaves?: Element;
  /** Whether the element still belongs to the owners that were asked for. */
  stillOwned?: () => boolean;
}

export interface ArmedGuard extends GuardOptions {
  meaning: string;
  belonging: string;
  version: number;
  at: number;
  gesture: GestureResult['gesture'];
  hovered: boolean;
  /** The event that the gesture is made for has reached the element: the click, and not only the press. */
  delivered: boolean;
  press?: PressWatch;
  /** The latest of the events that make up the press. */
  pressEvent?: Event;
  /** What the field held at the last input, before the page's listeners ran. */
  typed?: string;
  hasLeftField?: boolean;
  /** The key that was pressed. */
  key?: string;
  /** How many buttons and keys have come up. */
  releases: number;
  inserted: boolean;
  onProgress?: () => void;
  /** The gesture is complete, and what follows is the page's own doing, such as a label clicking its input. */
  over: boolean;
}

let armed: ArmedGuard | undefined;
let guardedRoot: Element | undefined;

function cancel(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function deliver(guard: ArmedGuard): void {
  if (!guard.delivered) reportDelivery();
  guard.delivered = true;
  guard.press?.discard();
}

function unchanged(guard: ArmedGuard): boolean {
  return changes().version === guard.version;
}

function isStillItself(guard: ArmedGuard): boolean {
  return unchanged(guard) || (meaningOf(guard.element) === guard.meaning && (guard.stillOwned?.() ?? true));
}

/** A list that sorts itself as one types may give the field's node to another row, with that row's value. */
function isReassigned(guard: ArmedGuard): boolean {
  const { element, typed, belonging } = guard;
  if (typed === undefined || bareValue(heldValue(element)) === bareValue(typed)) return false;
  return element.isConnected && belongingOf(element) !== belonging;
}

function noteInput({ isTrusted }: Event): void {
  if (isTrusted && armed?.kind === 'text') armed.typed = heldValue(armed.element);
}

function hitBy(event: MouseEvent, element: Element): Element | null {
  // A listener on the window is not shown what lies in a closed root.
  const hit = isSealed(element) ? elementAt(event.clientX, event.clientY) : event.composedPath()[0];
  return hit instanceof Element ? hit : null;
}

/** Whether the element went from under the pointer, as opposed to being covered by what its press opened. */
function hasLeft({ element, part }: ArmedGuard, { clientX: x, clientY: y }: MouseEvent): boolean {
  if (!element.isConnected) return true;
  const proxy = visibleProxyOf(part && !contains(element, part) ? part : element);
  const box = proxy && boxOf(proxy);
  return box ? x < box.left || x > box.right || y < box.top || y > box.bottom : false;
}

function isCaptured({ pointerId }: Partial<PointerEvent>, hit: Element | null): boolean {
  return pointerId !== undefined && hit?.hasPointerCapture(pointerId) === true;
}

/** The browser moves the focus after the press's listeners have run. A list that closes on that has not been chosen from. */
function noteBlur({ isTrusted }: Event): void {
  if (!isTrusted || !armed?.pressEvent || armed.delivered) return;
  if (armed.pressEvent.eventPhase === Event.NONE) armed.press?.stop();
  if (armed.leaves && !armed.hasLeftField) noteLeaving(armed.leaves);
  armed.hasLeftField = true;
}

/** A person's press lasts long enough for a field to hand its value over, and to see it replaced. Ours is instant. */
function outrunsField({ leaves, hasLeftField }: ArmedGuard): boolean {
  return (
    leaves !== undefined && hasLeftField === true && (pendingTimers().blurTimer === true || replacedFields().length > 0)
  );
}

/** A control may draw its inside anew under the pointer, and is still the same control. */
function isOnTarget(hit: Element, { element, part = element }: ArmedGuard): boolean {
  return reaches(hit, part) || (isControl(element) && reaches(hit, element));
}

function onPointer(event: MouseEvent, guard: ArmedGuard): void {
  const hit = hitBy(event, guard.element);
  const onTarget = hit !== null && isOnTarget(hit, guard);
  if (event.type === 'pointermove') guard.hovered = onTarget;
  if (guard.hovered && guard.kind === 'hover') deliver(guard);
  if (event.type === 'pointermove' || guard.kind === 'hover') return;

  const stopped = (): boolean => guard.gesture === 'cancelled' || guard.gesture === 'slipped';
  if (event.type === 'pointerdown' && !stopped()) {
    const second = guard.gesture === 'landed';
    const fits =
      onTarget &&
      !isDisabled(guard.element) &&
      (second ? belongingOf(guard.element) === guard.belonging : isStillItself(guard));
    guard.gesture = fits ? 'landed' : second ? 'slipped' : 'cancelled';
    guard.over = false;
    if (fits && !second && guard.kind === 'click') guard.press = new PressWatch(guard.element);
  } else if (event.type === 'pointerup' && guard.gesture === 'landed' && guard.kind === 'click') {
    const reused =
      onTarget && !unchanged(guard) && (belongingOf(guard.element) !== guard.belonging || isDisabled(guard.element));
    if (reused || (onTarget ? outrunsField(guard) : !guard.mayLeave && hasLeft(guard, event)))
      guard.gesture = 'slipped';
    if (guard.press) guard.press.released = guard.gesture === 'landed' && (onTarget || isCaptured(event, hit));
  }
  if (event.type === 'pointerdown' || event.type === 'mousedown') guard.pressEvent = event;
  if (guard.over) return;
  const completes = guard.kind === 'press' ? event.type === 'pointerdown' : /^(?:click|contextmenu)$/.test(event.type);
  if (completes && onTarget && guard.gesture === 'landed') deliver(guard);
  if (stopped() || (guard.resume && event.type === 'mousedown')) cancel(event);
  else if (guard.resume && event.type === 'pointerdown') event.stopImmediatePropagation();
  else if (event.type === 'click' && guard.gesture === 'landed') {
    const other = hit && !onTarget && closest(hit, isControl);
    if (other && !contains(other, guard.element)) cancel(event);
    guard.over = true;
  }
}

function onKey(event: Event, guard: ArmedGuard): void {
  if (guard.over || MODIFIERS.test((event as KeyboardEvent).key ?? '')) return;
  const active = focused();
  // A form that is drawn anew on every input gives the focus to the field's replacement.
  if (active && !guard.element.isConnected && meaningOf(active) === guard.meaning) guard.element = active;
  const inPlace = active !== null && (guard.group ?? [guard.element]).some((element) => contains(element, active));
  if (event.type === 'keyup' && guard.gesture !== 'cancelled') return;
  if (!inPlace || isReassigned(guard) || (guard.gesture === 'unseen' && !isStillItself(guard)))
    guard.gesture = 'cancelled';
  if (guard.gesture === 'cancelled') cancel(event);
  else {
    guard.gesture = 'landed';
    guard.over = guard.kind === 'key';
    guard.key = (event as KeyboardEvent).key;
    deliver(guard);
  }
}

function onEvent(event: Event): void {
  if (!armed || !event.isTrusted || performance.now() - armed.at > TIMEOUTS.guard) return;
  const isKeyWatch = armed.kind === 'key' || armed.kind === 'text';
  if (KEY_EVENTS.includes(event.type) !== isKeyWatch) return;
  if (isKeyWatch) onKey(event, armed);
  else onPointer(event as MouseEvent, armed);
  if (event.type === 'pointerup' || (event.type === 'keyup' && !MODIFIERS.test((event as KeyboardEvent).key)))
    armed.releases++;
  armed.inserted ||= event.type === 'beforeinput';
  armed.onProgress?.();
  forgetReadings();
}

/** Listeners added before the page's scripts run come before the page's own. Adding them again does nothing. */
export function installGuard(): void {
  guardedRoot = document.documentElement;
  listenAhead([...POINTER_EVENTS, ...KEY_EVENTS], onEvent);
  listenAhead(['input'], noteInput);
  listenAhead(LEAVING_EVENTS, noteBlur);
}

export function arm(guard: GuardOptions): void {
  // `document.open()` removes every listener, along with the root element.
  if (guardedRoot !== document.documentElement) installGuard();
  armed?.press?.discard();
  // The window does not hear the focus move within a shadow root.
  if (guard.leaves?.getRootNode() !== document)
    for (const type of LEAVING_EVENTS) guard.leaves?.addEventListener(type, noteBlur, true);
  armed = {
    ...guard,
    meaning: meaningOf(guard.element),
    belonging: belongingOf(guard.element),
    version: changes().version,
    at: performance.now(),
    gesture: 'unseen',
    hovered: false,
    delivered: false,
    releases: 0,
    inserted: false,
    over: false,
  };
}

/** Resolves when the gesture has come to its end, or when told that no more of it will come. */
export function gestureEnd(end: GestureEnd): Promise<void> {
  const guard = armed;
  if (!guard) return Promise.resolve();
  return new Promise((resolve) => {
    guard.onProgress = () => (end === 'insertion' ? guard.inserted : guard.releases >= end) && resolve();
    guard.onProgress();
  });
}

/** It may come late, when the next step's guard is armed. Nothing waits for that one yet, so it is left alone. */
export function noMoreInput(): void {
  if (!armed?.onProgress) return;
  armed.releases = Infinity;
  armed.inserted = true;
  armed.onProgress?.();
}

export function armedGuard(): ArmedGuard | undefined {
  return armed;
}

/** The press of a gesture whose click never arrived. */
export function lonePress(): GestureResult['press'] {
  return armed?.delivered ? undefined : armed?.press?.report();
}

export function isHovered(): boolean {
  return armed?.hovered ?? false;
}

export function disarm(): Partial<ArmedGuard> & Pick<ArmedGuard, 'gesture'> {
  noMoreInput();
  const guard = armed;
  armed = undefined;
  guard?.press?.discard();
  if (guard?.kind === 'hover') return { ...guard, gesture: guard.hovered ? 'landed' : 'cancelled' };
  // What the node now holds says nothing of what was typed.
  if (guard && isReassigned(guard)) return { gesture: guard.gesture };
  return guard ?? { gesture: 'unseen' };
}
