// Where a drag ends.
import type { Point } from '../../messages.js';
import { forgetReadings } from '../memo.js';
import { headingsOver } from '../owners/sections.js';
import { boxOf, hasPresence } from '../read/visibility.js';
import { childrenOf, contains, lineage, parentOf } from '../tree.js';

/** A heading names the area under it, and that is where things are dropped. */
function zoneFor(element: Element): Element {
  for (const branch of lineage(element).slice(0, 3)) {
    const parent = parentOf(branch);
    const under = parent
      ? childrenOf(parent).filter(
          (child) =>
            child !== branch &&
            hasPresence(child) &&
            headingsOver(parent, child)
              .slice(0, 1)
              .some((heading) => contains(heading.element, element)),
        )
      : [];
    if (under.length > 0)
      return under.reduce((largest, child) => (boxOf(child).height > boxOf(largest).height ? child : largest));
  }
  return element;
}

export function dropPoint(element: Element): Point {
  const zone = zoneFor(element);
  zone.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  forgetReadings();
  const box = boxOf(zone);
  const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
  return { x: (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2, y: (top + bottom) / 2 };
}
