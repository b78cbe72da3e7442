// A month's grid is filled up with days of the months beside it, which only their classes tell from its own.

import { OTHER_MONTH_CLASS } from '@engram/protocol/words';
import { lineage } from '../tree.js';

export function isDayOfOtherMonth(element: Element): boolean {
  if (element.childElementCount > 2 || !/^\s*[0-3]?\d\s*$/.test(element.textContent ?? '')) return false;
  const isMarked = (part: Element): boolean =>
    part.matches('[data-outside=true],[data-outside-month]') ||
    // A utility class with a condition, as in `data-[outside]:dim`, is on every day.
    [...part.classList].some((name) => !name.includes(':') && OTHER_MONTH_CLASS.test(name));
  return lineage(element, 2).some(isMarked);
}
