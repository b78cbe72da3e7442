// Records the hovers and scrolls that matter: those that brought something onto the page.
import { type Gesture, THRESHOLDS } from '@engram/protocol';
import { piecesIn } from '../read/pieces.js';
import { isVisible } from '../read/visibility.js';
import { contains, isElement } from '../tree.js';
import { gestureTargetOf, hitOf } from './event-targets.js';
import { report } from './reports.js';
import { Landing, noteArrival } from './spots.js';

/** An agent's pointer jumps to its target. A person's moves in small steps, across elements that it does not mean. */
const JUMP_PIXELS = 20;
const STOPS_KEPT = 40;
const MUTATIONS_KEPT = 30;
/** A list loads more a little before its end. */
const NEAR_END_PIXELS = 300;

interface PointerStop {
  hit: Element;
  /** What the page added or changed while the pointer was here. */
  mutated: Element[];
  reported?: { gesture: Gesture; subject: Element };
}

/** Where the pointer has been since the last press, oldest first. */
let stops: PointerStop[] = [];
let last: MouseEvent | undefined;
let glidedAt = -Infinity;
/** What was last scrolled, if it is near its end and the page has not yet reacted. */
let scrolledToEnd: Element | undefined;

/** A hover only prepares the next step, so its spot never holds a replay up. */
export function reportHover(subject: Element, hit: Element, scripted = false): Gesture {
  const { part } = new Landing(subject, hit, undefined).spot() ?? {};
  return report('hover', subject, { spot: part && { part, optional: true } }, scripted);
}

export function onMove(event: MouseEvent): void {
  const distance = last ? Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) : Infinity;
  // The page also moves under a pointer that is at rest.
  if (distance === 0) return;
  const glides = distance <= JUMP_PIXELS || event.timeStamp - glidedAt < THRESHOLDS.glide;
  if (glides) glidedAt = event.timeStamp;
  last = event;
  const hit = hitOf(event);
  // A frame's own listeners record what is under the pointer there.
  if (!hit || hit === stops.at(-1)?.hit || hit.matches('iframe,frame')) return;
  noteArrival(hit);
  const subject = glides ? undefined : gestureTargetOf(hit);
  const reported = subject && { subject, gesture: reportHover(subject, hit) };
  stops = [...stops.slice(-STOPS_KEPT), { hit, mutated: [], reported }];
}

/** Reports the hovers that revealed an element. Returns the id of one on the element itself, which the press replaces. */
export function hoversBefore(element: Element): number | undefined {
  const before = stops;
  [stops, scrolledToEnd] = [[], undefined];
  const openers: [subject: Element, hit: Element][] = [];
  let needed = element;
  for (const { hit, mutated, reported } of before.toReversed()) {
    if (reported && reported.subject !== element) break;
    if (contains(needed, hit) || !hit.isConnected || !mutated.some((node) => contains(node, needed))) continue;
    const subject = gestureTargetOf(hit);
    if (!subject || subject === needed || !isVisible(subject)) continue;
    openers.unshift([subject, hit]);
    needed = subject;
  }
  for (const opener of openers) reportHover(...opener);
  const own = before.at(-1)?.reported;
  return own?.subject === element && openers.length === 0 ? own.gesture.id : undefined;
}

export function onScroll({ target }: Event): void {
  const scroller = target instanceof Element ? target : document.scrollingElement;
  const isNearEnd =
    scroller &&
    scroller.scrollTop > 0 &&
    scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PIXELS;
  scrolledToEnd = isNearEnd ? scroller : undefined;
}

/** Typing scrolls too, and the changes that follow are not caused by the scroll. */
export function forgetScroll(): void {
  scrolledToEnd = undefined;
}

export function onMutations(records: MutationRecord[]): void {
  const mutated = stops.at(-1)?.mutated;
  for (const { type, target, addedNodes } of mutated ? records.slice(0, MUTATIONS_KEPT) : []) {
    const nodes = (type === 'attributes' ? [target] : [...addedNodes]).filter(isElement);
    if (mutated && mutated.length < MUTATIONS_KEPT) mutated.push(...nodes.filter((node) => !node.matches('html,body')));
  }
  const scroller = scrolledToEnd;
  const isReaction = ({ attributeName, addedNodes }: MutationRecord): boolean =>
    attributeName === 'disabled' || [...addedNodes].some(isElement);
  if (!scroller || !records.some(isReaction)) return;
  scrolledToEnd = undefined;
  const isPage = scroller === document.scrollingElement && window === top;
  const [first] = isPage ? [] : piecesIn(scroller, 1);
  report('scroll', first && (first.control ?? first.holder), { values: ['bottom'] });
}

export function forgetHovers(): void {
  [stops, last, scrolledToEnd] = [[], undefined, undefined];
}
