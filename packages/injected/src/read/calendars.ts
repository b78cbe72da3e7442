// The grids of days that a page shows.

import { OTHER_MONTH_CLASS } from '@engram/protocol/words';
import { nextFrame } from '../changes.js';
import { forgetReadings, memo } from '../memo.js';
import { contains, focused, lineage, queryAll } from '../tree.js';
import { piecesIn, textIn } from './pieces.js';
import { hasVisibleBox, styleOf } from './visibility.js';

const DAYS = ` ${Array.from({ length: 28 }, (_, at) => at + 1).join(' ')} `;
/** Six weeks, and their headers. */
const MOST_CALENDAR_TEXTS = 80;
const DAY_DEPTH = 7;

/** A month's grid is filled up with days of the months beside it, which only their classes tell from its own. */
export function isDayOfOtherMonth(element: Element): boolean {
  if (element.childElementCount > 2 || !/^\s*[0-3]?\d\s*$/.test(element.textContent ?? '')) return false;
  const isMarked = (part: Element): boolean =>
    part.matches('[data-outside=true],[data-outside-month]') ||
    // A utility class with a condition, as in `data-[outside]:dim`, is on every day.
    [...part.classList].some((name) => !name.includes(':') && OTHER_MONTH_CLASS.test(name));
  return lineage(element, 2).some(isMarked);
}

/** The smallest elements that show the days from 1 to 28 in order. */
export const calendarsOnPage = memo((): Element[] => {
  const daysIn = (box: Element): string => ` ${textIn(box, MOST_CALENDAR_TEXTS).replace(/\b0(?=\d)/g, '')} `;
  const fifteenths = queryAll('td,button,a,span,div').filter(
    (each) => each.childElementCount === 0 && each.textContent?.trim() === '15' && hasVisibleBox(each),
  );
  const boxes = fifteenths.flatMap((day) => lineage(day, DAY_DEPTH).find((box) => daysIn(box).includes(DAYS)) ?? []);
  return [...new Set(boxes)];
});

/** Whether it is a calendar's day of the month that shows: from the first 1 up to the next. */
export function isOwnDay(element: Element): boolean {
  const calendar = calendarsOnPage().find((each) => contains(each, element));
  const days = calendar
    ? piecesIn(calendar, MOST_CALENDAR_TEXTS).filter(({ text, joined }) => !joined && /^\d\d?$/.test(text))
    : [];
  const numbers = days.map(({ text }) => Number(text));
  const first = numbers.indexOf(1);
  const at = days.findIndex(({ holder }) => contains(element, holder));
  return at >= first && at - first + 1 === numbers[at];
}

/** Whether the field that is being typed in has a calendar open. */
export async function hasOpenPicker(field: Element): Promise<boolean> {
  await nextFrame().then(nextFrame);
  forgetReadings();
  const isPopup = (days: Element): boolean =>
    lineage(days).some((at) => /absolute|fixed/.test(styleOf(at).position) && !contains(at, field));
  return focused() === field && (field.matches('[aria-haspopup=dialog]') || calendarsOnPage().some(isPopup));
}
