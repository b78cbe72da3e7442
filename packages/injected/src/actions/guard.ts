// A check before a gesture leaves a race. These capturing listeners see the gesture itself, before the page does,
// and cancel it if it is about to land on anything but the element that was aimed at.

import type { GestureEnd, GestureResult, Point } from '@engram/protocol';
import { bareValue, TIMEOUTS } from '@engram/protocol';
import { changes } from '../changes.js';
import { belongingOf, meaningOf } from '../handles.js';
import { forgetReadings } from '../memo.js';
import { listenAhead } from '../probe/ask.js';
import { isControl } from '../read/roles.js';
import { heldValue, isDisabled } from '../read/state.js';
import { boxOf, visibleProxyOf } from '../read/visibility.js';
import { closest, contains, elementAt, focused, isSealed } from '../tree.js';
import { reportDelivery } from './delivery.js';
import { reaches } from './hit.js';
import { PressWatch } from './press.js';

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
const MODIFIERS = /^(?:Shift|Control|Alt|Meta)$/;

export interface Watch {
  element: Element;
  /** `hover` only looks. `press` guards the press of a drag. `key` guards one key, and `text` all that is typed. */
  kind: 'click' | 'hover' | 'press' | 'key' | 'text';
  /** The other boxes of a code, among which focus may move. */
  group?: Element[];
  /** Where the pointer is to go. */
  point?: Point;
  /** The page has had the press already, so it is kept from having another. */
  resume?: boolean;
  /** Whether the element still belongs to the owners that were asked for. */
  stillOwned?: () => boolean;
}

export interface Armed extends Watch {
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
  /** What the field held at the last input, before the page heard of it. */
  typed?: string;
  /** How many buttons and keys have come up. */
  releases: number;
  inserted: boolean;
  onProgress?: () => void;
  /** The gesture is through, and what follows is the page's own doing, such as a label clicking its input. */
  over: boolean;
}

let armed: Armed | undefined;
let guarded: Element | undefined;

function cancel(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function deliver(watch: Armed): void {
  if (!watch.delivered) reportDelivery();
  watch.delivered = true;
  watch.press?.drop();
}

function unchanged(watch: Armed): boolean {
  return changes().version === watch.version;
}

function isStillItself(watch: Armed): boolean {
  return unchanged(watch) || (meaningOf(watch.element) === watch.meaning && (watch.stillOwned?.() ?? true));
}

/** A list that sorts itself as one types may give the field's node to another row, with that row's value. */
function isReassigned(watch: Armed): boolean {
  const { element, typed, belonging } = watch;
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
function hasLeft({ element }: Armed, { clientX: x, clientY: y }: MouseEvent): boolean {
  const face = element.isConnected && visibleProxyOf(element);
  const box = face && boxOf(face);
  return !element.isConnected || (box ? x < box.left || x > box.right || y < box.top || y > box.bottom : false);
}

function isCaptured({ pointerId }: Partial<PointerEvent>, hit: Element | null): boolean {
  return pointerId !== undefined && hit?.hasPointerCapture(pointerId) === true;
}

/** The browser moves the focus once the press has been heard. A list that closes on that has not been chosen from. */
function noteBlur({ isTrusted }: Event): void {
  if (isTrusted && armed?.pressEvent?.eventPhase === Event.NONE && !armed.delivered) armed.press?.stop();
}

function onPointer(event: MouseEvent, watch: Armed): void {
  const hit = hitBy(event, watch.element);
  const onTarget = hit !== null && reaches(hit, watch.element);
  if (event.type === 'pointermove') watch.hovered = onTarget;
  if (watch.hovered && watch.kind === 'hover') deliver(watch);
  if (event.type === 'pointermove' || watch.kind === 'hover') return;

  const stopped = (): boolean => watch.gesture === 'cancelled' || watch.gesture === 'slipped';
  if (event.type === 'pointerdown' && !stopped()) {
    const second = watch.gesture === 'landed';
    const fits =
      onTarget &&
      !isDisabled(watch.element) &&
      (second ? belongingOf(watch.element) === watch.belonging : isStillItself(watch));
    watch.gesture = fits ? 'landed' : second ? 'slipped' : 'cancelled';
    watch.over = false;
    if (fits && !second && watch.kind === 'click') watch.press = new PressWatch(watch.element);
  } else if (event.type === 'pointerup' && watch.gesture === 'landed' && watch.kind === 'click') {
    const reused =
      onTarget && !unchanged(watch) && (belongingOf(watch.element) !== watch.belonging || isDisabled(watch.element));
    if (reused || (!onTarget && hasLeft(watch, event))) watch.gesture = 'slipped';
    if (watch.press) watch.press.released = watch.gesture === 'landed' && (onTarget || isCaptured(event, hit));
  }
  if (event.type === 'pointerdown' || event.type === 'mousedown') watch.pressEvent = event;
  if (watch.over) return;
  const completes = watch.kind === 'press' ? event.type === 'pointerdown' : /^(?:click|contextmenu)$/.test(event.type);
  if (completes && onTarget && watch.gesture === 'landed') deliver(watch);
  if (stopped() || (watch.resume && event.type === 'mousedown')) cancel(event);
  else if (watch.resume && event.type === 'pointerdown') event.stopImmediatePropagation();
  else if (event.type === 'click' && watch.gesture === 'landed') {
    const other = hit && !onTarget && closest(hit, isControl);
    if (other && !contains(other, watch.element)) cancel(event);
    watch.over = true;
  }
}

function onKey(event: Event, watch: Armed): void {
  if (watch.over || MODIFIERS.test((event as KeyboardEvent).key ?? '')) return;
  const active = focused();
  // A form that is drawn anew on every input gives the focus to the field's successor.
  if (active && !watch.element.isConnected && meaningOf(active) === watch.meaning) watch.element = active;
  const inPlace = active !== null && (watch.group ?? [watch.element]).some((element) => contains(element, active));
  if (event.type === 'keyup' && watch.gesture !== 'cancelled') return;
  if (!inPlace || isReassigned(watch) || (watch.gesture === 'unseen' && !isStillItself(watch)))
    watch.gesture = 'cancelled';
  if (watch.gesture === 'cancelled') cancel(event);
  else {
    watch.gesture = 'landed';
    watch.over = watch.kind === 'key';
    deliver(watch);
  }
}

function listen(event: Event): void {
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
  guarded = document.documentElement;
  listenAhead([...POINTER_EVENTS, ...KEY_EVENTS], listen);
  listenAhead(['input'], noteInput);
  listenAhead(['change', 'blur'], noteBlur);
}

export function arm(watch: Watch): void {
  // `document.open()` removes every listener, along with the root element.
  if (guarded !== document.documentElement) installGuard();
  armed?.press?.drop();
  const { element } = watch;
  const state = {
    meaning: meaningOf(element),
    belonging: belongingOf(element),
    version: changes().version,
    at: performance.now(),
  };
  armed = {
    ...watch,
    ...state,
    gesture: 'unseen',
    hovered: false,
    delivered: false,
    releases: 0,
    inserted: false,
    over: false,
  };
}

/** Resolves when the gesture has come to its end, or when told that no more of it will come. */
export function ended(end: GestureEnd): Promise<void> {
  const watch = armed;
  if (!watch) return Promise.resolve();
  return new Promise((resolve) => {
    watch.onProgress = () => (end === 'insertion' ? watch.inserted : watch.releases >= end) && resolve();
    watch.onProgress();
  });
}

export function noMoreInput(): void {
  if (!armed) return;
  armed.releases = Infinity;
  armed.inserted = true;
  armed.onProgress?.();
}

export function armedWatch(): Armed | undefined {
  return armed;
}

/** The press of a gesture whose click never arrived. */
export function lonePress(): GestureResult['press'] {
  return armed?.delivered ? undefined : armed?.press?.report();
}

export function isHovered(): boolean {
  return armed?.hovered ?? false;
}

export function disarm(): { element?: Element; group?: Element[]; gesture: GestureResult['gesture'] } {
  noMoreInput();
  const watch = armed;
  armed = undefined;
  watch?.press?.drop();
  if (watch?.kind === 'hover') return { ...watch, gesture: watch.hovered ? 'landed' : 'cancelled' };
  // What the node now holds says nothing of what was typed.
  if (watch && isReassigned(watch)) return { gesture: watch.gesture };
  return watch ?? { gesture: 'unseen' };
}
