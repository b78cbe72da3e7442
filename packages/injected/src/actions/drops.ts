// Where a drag ends, and whether the page took it.
import { type DragState, type Point, type Spot, TIMEOUTS } from '@engram/protocol';
import { digest, withoutTimes } from '@engram/protocol/text';
import { nextFrame, nextTask } from '../changes.js';
import { forgetReadings } from '../memo.js';
import { ownText } from '../read/pieces.js';
import { fieldState } from '../read/state.js';
import { boxOf, hasVisibleBox } from '../read/visibility.js';
import { headingsOver } from '../structure/sections.js';
import { childrenOf, contains, lineage, parentOf, queryAll } from '../tree.js';
import { aimAt, pictureOf } from './spots.js';

/** A heading names the area under it, and that is where things are dropped. */
export function zoneFor(element: Element): Element {
  for (const branch of lineage(element).slice(0, 3)) {
    const parent = parentOf(branch);
    if (!parent) break;
    const under = childrenOf(parent).filter((child) => {
      const [heading] = child !== branch && hasVisibleBox(child) ? headingsOver(parent, child) : [];
      return heading && contains(heading.element, element);
    });
    if (under.length > 0)
      return under.reduce((largest, child) => (boxOf(child).height > boxOf(largest).height ? child : largest));
  }
  return element;
}

/** A library announces every drag in a live region, taken or not. */
const CONTENT = 'body :not([aria-live],[aria-live] *)';

const NATIVE_EVENTS = ['dragenter', 'dragover', 'drop'];

/** `undefined` unless the last drag was the browser's own, which has a drop only if the page accepts one. */
let hasDropped: boolean | undefined;

function noteDrag({ type, isTrusted }: Event): void {
  if (isTrusted) hasDropped ||= type === 'drop';
}

export function nativeDrag(): 'dropped' | 'refused' | 'none' {
  return hasDropped === undefined ? 'none' : hasDropped ? 'dropped' : 'refused';
}

function isBrief({ playState, effect }: Animation): boolean {
  return playState === 'running' && Number(effect?.getComputedTiming().endTime) <= TIMEOUTS.motion;
}

function unscrolledBox(element: Element): string {
  let { left, top, width, height } = boxOf(element);
  for (const { scrollLeft, scrollTop } of lineage(element).slice(1)) [left, top] = [left + scrollLeft, top + scrollTop];
  return [left, top, width, height].map(Math.round).join();
}

export function dragStateNow(dragged: Element | undefined): DragState {
  const content = queryAll(CONTENT).map((node) => [
    withoutTimes(ownText(node)),
    node.matches('input,textarea,select') ? fieldState(node) : (node.getAttribute('src') ?? pictureOf(node)),
  ]);
  return {
    content: digest(content.join()),
    box: dragged && hasVisibleBox(dragged) ? unscrolledBox(dragged) : undefined,
  };
}

/** An item that was turned down may glide back to its place, so that is waited for. */
export async function dragState(dragged: Element | undefined): Promise<DragState> {
  await nextTask();
  const gliding = document.getAnimations().filter(isBrief);
  while (gliding.some(isBrief)) await nextFrame();
  forgetReadings();
  return dragStateNow(dragged);
}

/** The middle of what is in view of the element's zone. */
export function zonePoint(element: Element): Point {
  const box = boxOf(zoneFor(element));
  const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
  return { x: (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2, y: (top + bottom) / 2 };
}

/** `undefined` if the page no longer has the spot. */
export function dropPoint(element: Element, spot: Spot | null): Point | undefined {
  zoneFor(element).scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  forgetReadings();
  const aim = spot ? aimAt(element, spot, true) : undefined;
  if (aim && 'how' in aim) return undefined;
  hasDropped = undefined;
  for (const type of NATIVE_EVENTS) addEventListener(type, noteDrag, true);
  return aim?.point ?? zonePoint(element);
}
