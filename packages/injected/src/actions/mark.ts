// For a driver that can reach an element only by a selector. The element bears an attribute while the guard is armed.
import type { Point } from '@engram/protocol';
import { MARK } from '../changes.js';
import { listenAhead } from '../probe/ask.js';
import { closest, elementAt, isSealed } from '../tree.js';
import { type Armed, armedWatch } from './guard.js';

export interface Mark {
  /** It never matches another element, in this document or the next. */
  selector: string;
  /** It is on the element itself, and not on its label or on the host of its closed root. */
  exact: boolean;
  /** Where the pointer is to go, from the corner of the marked element's padding, and the border outside that. */
  pointer?: { offset: Point; border: Point };
}

/** `gone`: no gesture can reach the element now. `unknown`: the mark is another document's. */
export type Fate = 'waiting' | 'heard' | 'gone' | 'unknown';

const DOCUMENT = Math.random().toString(36).slice(2, 8);

let count = 0;
let latest: { watch: Armed; bearer: Element; mark: Mark } | undefined;

function bearerFor({ element, point }: Armed): Element {
  const holdsPoint = (at: Element): boolean => {
    const { left, right, top, bottom } = at.getBoundingClientRect();
    return !point || (point.x >= left && point.x <= right && point.y >= top && point.y <= bottom);
  };
  const start = point && !holdsPoint(element) ? (elementAt(point.x, point.y) ?? element) : element;
  return closest(start, (at) => !isSealed(at) && holdsPoint(at)) ?? document.documentElement;
}

function pointerOn(bearer: Element, point: Point): Mark['pointer'] {
  const { left, top } = bearer.getBoundingClientRect();
  const { borderLeftWidth, borderTopWidth } = getComputedStyle(bearer);
  const border = { x: Number.parseInt(borderLeftWidth, 10) || 0, y: Number.parseInt(borderTopWidth, 10) || 0 };
  return { border, offset: { x: point.x - left - border.x, y: point.y - top - border.y } };
}

/** By now the driver has its element, and a page that copies or sends its own markup must not find the mark in it. */
function unmark({ isTrusted }: Event): void {
  if (isTrusted && latest?.watch.gesture !== 'unseen') latest?.bearer.removeAttribute(MARK);
}

/** Moves the mark to whatever the guard is armed on now. Call it after each question. */
export function mark(): Mark | undefined {
  const watch = armedWatch();
  if (watch === latest?.watch) return latest?.mark;
  latest?.bearer.removeAttribute(MARK);
  if (!watch) return undefined;
  const [bearer, id] = [bearerFor(watch), `${DOCUMENT}-${++count}`];
  const pointer = watch.point && pointerOn(bearer, watch.point);
  bearer.setAttribute(MARK, id);
  listenAhead(['pointerdown', 'keydown', 'beforeinput'], unmark);
  latest = { watch, bearer, mark: { selector: `[${MARK}="${id}"]`, exact: bearer === watch.element, pointer } };
  return latest.mark;
}

/** What has come of a gesture that is slow to be sent. If its element has left, the guard cancels it from now on. */
export function fateOf(selector: string): Fate {
  if (!selector.includes(DOCUMENT)) return 'unknown';
  if (latest?.mark.selector !== selector || latest.watch.gesture !== 'unseen') return 'heard';
  if (latest.bearer.isConnected && latest.bearer.matches(selector)) return 'waiting';
  latest.watch.gesture = 'cancelled';
  return 'gone';
}
