// Hears the hovers and scrolls that matter: those that brought something onto the page.
import type { Gesture } from '@engram/protocol';
import { piecesIn } from '../read/pieces.js';
import { isVisible } from '../read/visibility.js';
import { contains, isElement } from '../tree.js';
import { hitOf, subjectOf } from './event-targets.js';
import { report } from './reports.js';

/** An agent's pointer jumps to what it means. A person's glides, and passes over much that it does not mean. */
const JUMP_PIXELS = 20;
const GLIDE_MS = 100;
const RESTS_KEPT = 40;
const TOUCHES_KEPT = 30;
/** A list loads more a little before its end. */
const NEAR_END_PIXELS = 300;

interface Rest {
  hit: Element;
  /** What the page added or changed while the pointer was here. */
  touched: Element[];
  told?: { gesture: Gesture; subject: Element };
}

/** Where the pointer has been since the last press, oldest first. */
let rests: Rest[] = [];
let last: MouseEvent | undefined;
let glidedAt = -Infinity;
/** What was last scrolled, if it is near its end and nothing has come of that yet. */
let atItsEnd: Element | undefined;

export function onMove(event: MouseEvent): void {
  const distance = last ? Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) : Infinity;
  // The page also moves under a pointer that is at rest.
  if (distance === 0) return;
  const glides = distance <= JUMP_PIXELS || event.timeStamp - glidedAt < GLIDE_MS;
  if (glides) glidedAt = event.timeStamp;
  last = event;
  const hit = hitOf(event);
  // A frame's own document hears what the pointer is on.
  if (!hit || hit === rests.at(-1)?.hit || hit.matches('iframe,frame')) return;
  const subject = glides ? undefined : subjectOf(hit);
  const told = subject && { subject, gesture: report('hover', subject, {}) };
  rests = [...rests.slice(-RESTS_KEPT), { hit, touched: [], told }];
}

/** Reports the hovers that revealed an element. Gives the id of one on the element itself, which the press replaces. */
export function hoversBefore(element: Element): number | undefined {
  const before = rests;
  [rests, atItsEnd] = [[], undefined];
  const openers: Element[] = [];
  let needed = element;
  for (const { hit, touched, told } of before.toReversed()) {
    if (told && told.subject !== element) break;
    if (contains(needed, hit) || !hit.isConnected || !touched.some((node) => contains(node, needed))) continue;
    const subject = subjectOf(hit);
    if (!subject || subject === needed || !isVisible(subject)) continue;
    openers.unshift(subject);
    needed = subject;
  }
  for (const opener of openers) report('hover', opener, {});
  const own = before.at(-1)?.told;
  return own?.subject === element && openers.length === 0 ? own.gesture.id : undefined;
}

export function onScroll({ target }: Event): void {
  const scroller = target instanceof Element ? target : document.scrollingElement;
  const isNearEnd =
    scroller &&
    scroller.scrollTop > 0 &&
    scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PIXELS;
  atItsEnd = isNearEnd ? scroller : undefined;
}

/** Typing scrolls too, and what follows it is no answer to the scroll. */
export function forgetScroll(): void {
  atItsEnd = undefined;
}

export function onMutations(records: MutationRecord[]): void {
  const touched = rests.at(-1)?.touched;
  for (const { type, target, addedNodes } of touched ? records.slice(0, TOUCHES_KEPT) : []) {
    const nodes = (type === 'attributes' ? [target] : [...addedNodes]).filter(isElement);
    if (touched && touched.length < TOUCHES_KEPT) touched.push(...nodes.filter((node) => !node.matches('html,body')));
  }
  const scroller = atItsEnd;
  const answers = ({ attributeName, addedNodes }: MutationRecord): boolean =>
    attributeName === 'disabled' || [...addedNodes].some(isElement);
  if (!scroller || !records.some(answers)) return;
  atItsEnd = undefined;
  const isPage = scroller === document.scrollingElement && window === top;
  const [first] = isPage ? [] : piecesIn(scroller, 1);
  report('scroll', first && (first.control ?? first.holder), { values: ['bottom'] });
}

export function forgetHovers(): void {
  [rests, last, atItsEnd] = [[], undefined, undefined];
}
