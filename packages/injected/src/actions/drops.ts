// Where a drag ends, and whether the page took it.
import type { Point, Spot } from '@engram/protocol';
import { forgetReadings } from '../memo.js';
import { boxOf, hasVisibleBox } from '../read/visibility.js';
import { headingsOver } from '../structure/sections.js';
import { childrenOf, contains, lineage, parentOf, queryAll } from '../tree.js';
import { aimAt } from './spots.js';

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

let dragging: { native: boolean; dropped: boolean; before: string } | undefined;

/** A sortable list moves its item while it is dragged, or when the drag ends, and may take no drop at all. */
function arrangement(): string {
  const places = queryAll('[draggable=true]').map((item) => [boxOf(item).left, boxOf(item).top].map(Math.round));
  return JSON.stringify([places, queryAll('*').length, document.body.textContent]);
}

function noteDrag({ type, isTrusted }: Event): void {
  if (dragging && isTrusted) dragging[type === 'drop' ? 'dropped' : 'native'] = true;
}

/** Whether the last drag was the browser's own, and ended with no drop and nothing moved. */
export function wasDropRejected(): boolean {
  return dragging?.native === true && !dragging.dropped && dragging.before === arrangement();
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
  dragging = { native: false, dropped: false, before: arrangement() };
  for (const type of ['dragenter', 'dragover', 'drop']) addEventListener(type, noteDrag, true);
  return aim?.point ?? zonePoint(element);
}
