// For a driver that can reach an element only by a selector. The element has an attribute while the guard is armed.
import type { Point } from '@engram/protocol';
import { MARK } from '../changes.js';
import { listenAhead } from '../probe/client.js';
import { closest, elementAt, isSealed } from '../tree.js';
import { type ArmedGuard, armedGuard } from './guard.js';

export interface ElementMark {
  /** It never matches another element, in this document or the next. */
  selector: string;
  /** It is on the element itself, and not on its label or on the host of its closed root. */
  exact: boolean;
  /** Where the pointer is to go, from the corner of the marked element's padding, and the border outside that. */
  pointer?: { offset: Point; border: Point };
}

/** `gone`: no gesture can reach the element now. `unknown`: the mark is another document's. */
export type MarkStatus = 'waiting' | 'received' | 'gone' | 'unknown';

const DOCUMENT = Math.random().toString(36).slice(2, 8);

let count = 0;
let latest: { guard: ArmedGuard; marked: Element; mark: ElementMark } | undefined;

function elementToMark({ element, point }: ArmedGuard): Element {
  const holdsPoint = (at: Element): boolean => {
    const { left, right, top, bottom } = at.getBoundingClientRect();
    return !point || (point.x >= left && point.x <= right && point.y >= top && point.y <= bottom);
  };
  const start = point && !holdsPoint(element) ? (elementAt(point.x, point.y) ?? element) : element;
  return closest(start, (at) => !isSealed(at) && holdsPoint(at)) ?? document.documentElement;
}

function pointerOn(marked: Element, point: Point): ElementMark['pointer'] {
  const { left, top } = marked.getBoundingClientRect();
  const { borderLeftWidth, borderTopWidth } = getComputedStyle(marked);
  const border = { x: Number.parseInt(borderLeftWidth, 10) || 0, y: Number.parseInt(borderTopWidth, 10) || 0 };
  return { border, offset: { x: point.x - left - border.x, y: point.y - top - border.y } };
}

/** By now the driver has its element, and a page that copies or sends its own markup must not find the mark in it. */
function unmark({ isTrusted }: Event): void {
  if (isTrusted && latest?.guard.gesture !== 'unseen') latest?.marked.removeAttribute(MARK);
}

/** Moves the mark to whatever the guard is armed on now. Call it after each call into the runtime. */
export function mark(): ElementMark | undefined {
  const guard = armedGuard();
  if (guard === latest?.guard) return latest?.mark;
  latest?.marked.removeAttribute(MARK);
  if (!guard) return undefined;
  const [marked, id] = [elementToMark(guard), `${DOCUMENT}-${++count}`];
  const pointer = guard.point && pointerOn(marked, guard.point);
  marked.setAttribute(MARK, id);
  listenAhead(['pointerdown', 'keydown', 'beforeinput'], unmark);
  latest = { guard, marked, mark: { selector: `[${MARK}="${id}"]`, exact: marked === guard.element, pointer } };
  return latest.mark;
}

/** What has come of a gesture that is slow to be sent. If its element has left, the guard cancels it from now on. */
export function markStatus(selector: string): MarkStatus {
  if (!selector.includes(DOCUMENT)) return 'unknown';
  if (latest?.mark.selector !== selector || latest.guard.gesture !== 'unseen') return 'received';
  if (latest.marked.isConnected && latest.marked.matches(selector)) return 'waiting';
  latest.guard.gesture = 'cancelled';
  return 'gone';
}
