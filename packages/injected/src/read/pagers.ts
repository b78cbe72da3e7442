// The controls that lead on through a list or a calendar.

import { hasLetters, squash } from '@engram/protocol/text';
import { CURRENT_CLASS, EARLIER_LABEL, LATER_LABEL, YEAR_STEP } from '@engram/protocol/words';
import { classOf, contains, lineage, queryAll } from '../tree.js';
import { tooltipOf } from './accessible-name.js';
import { calendarsOnPage } from './calendars.js';
import { looksClickable, nameOf } from './names.js';
import { textIn } from './pieces.js';
import { isControl } from './roles.js';
import { isDisabled } from './state.js';
import { boxOf, isVisible } from './visibility.js';

/** A calendar's header lies this near to its days. */
const CALENDAR_DEPTH = 5;
const CONTROLS = 'a[href],button,[role=button],[role=link]';

function isUsable(control: Element): boolean {
  return (
    isVisible(control) && !isDisabled(control) && !lineage(control, 2).some((at) => /\bdisabled\b/.test(classOf(at)))
  );
}

const isInCalendar = (control: Element): boolean =>
  calendarsOnPage().some((days) => lineage(days, CALENDAR_DEPTH).some((box) => contains(box, control)));

/** The item of a pager that stands for the page that is showing is marked, or else is no control. */
function isCurrentPage(item: Element): boolean {
  const parts = [item, ...item.querySelectorAll('*')];
  const isMarked = (part: Element): boolean =>
    part.matches('[aria-current]:not([aria-current=false])') || CURRENT_CLASS.test(classOf(part));
  return parts.some(isMarked) || !parts.some((part) => part.matches(CONTROLS));
}

/** In a row of page numbers, the one after that of the page that is showing. */
export function nextPageNumber(root: Element): string | undefined {
  const textOf = (element: Element): string => squash(element.textContent ?? '');
  const follows = (control: Element): boolean =>
    lineage(control, 2).some(
      ({ previousElementSibling: before }) =>
        before && textOf(before) === String(Number(textOf(control)) - 1) && isCurrentPage(before),
    );
  // The steps of a wizard are numbered too.
  const isInPager = (control: Element): boolean =>
    /\d/.test(control.getAttribute('href') ?? '') || control.closest('nav,[class*=pag i]:not(body)') !== null;
  const next = queryAll(CONTROLS, root).find(
    (each) => /^\d+$/.test(textOf(each)) && follows(each) && isInPager(each) && isUsable(each) && !isInCalendar(each),
  );
  return next && textOf(next);
}

/** Whether a control such as "Next" leads on through a list. */
export function hasNextPage(root: Element): boolean {
  // Names are costly, and a long list has thousands of controls.
  const mayBe = ({ textContent }: Element): boolean =>
    !hasLetters(textContent ?? '') || LATER_LABEL.test(squash(textContent ?? ''));
  const isInLongList = (control: Element): boolean => Boolean(control.closest('tr,[role=row]')?.nextElementSibling);
  const leadsOn = (control: Element): boolean =>
    control.matches('[rel~=next]') ||
    ((mayBe(control) || control.hasAttribute('aria-label')) &&
      !isInLongList(control) &&
      LATER_LABEL.test(nameOf(control)));
  return queryAll(CONTROLS, root).some((each) => leadsOn(each) && isUsable(each) && !isInCalendar(each));
}

/** The controls that lead to the next page of a list, or to the one before. A link that says so itself comes first. */
export function pageTurners(way: 'later' | 'earlier'): Element[] {
  const [relation, label] = way === 'later' ? ['[rel~=next]', LATER_LABEL] : ['[rel~=prev]', EARLIER_LABEL];
  const controls = queryAll(CONTROLS).filter(
    (each) => isUsable(each) && !each.closest('tr,[role=row]')?.nextElementSibling,
  );
  const declared = controls.filter((control) => control.matches(relation));
  const leadsOn = (control: Element): boolean => [nameOf(control), tooltipOf(control)].some((text) => label.test(text));
  return declared.length > 0 ? declared : controls.filter((control) => leadsOn(control) && !isInCalendar(control));
}

/** The controls with this number that stand on one line with the number before or after it, as a column of ids does not. */
export function linksToPage(number: string): Element[] {
  const hasNeighbour = (control: Element): boolean =>
    lineage(control, 4)
      .slice(1)
      .some(
        (row) =>
          boxOf(row).height < boxOf(control).height * 3 &&
          textIn(row, 40)
            .split(/\D+/)
            .some((each) => each !== '' && Math.abs(Number(each) - Number(number)) === 1),
      );
  return queryAll(`${CONTROLS},li[tabindex]`).filter(
    (each) =>
      squash(each.textContent ?? '') === number &&
      isUsable(each) &&
      !each.closest('td,[role=gridcell]') &&
      !isInCalendar(each) &&
      hasNeighbour(each),
  );
}

/** What brings more of a list: "Next", "Load more", or else the next number. A bar is often there twice. */
export function nextPageControl(): Element | undefined {
  const number = nextPageNumber(document.body);
  return pageTurners('later').at(-1) ?? (number === undefined ? undefined : linksToPage(number).at(-1));
}

/** The control that turns the page's only calendar by one month. */
export function monthButton(way: 'later' | 'earlier'): Element | undefined {
  const [days, another] = calendarsOnPage();
  const label = way === 'later' ? LATER_LABEL : EARLIER_LABEL;
  const turns = (control: Element): boolean => {
    const texts = [nameOf(control), ...[...control.classList].flatMap((name) => name.split(/[-_]/))];
    return texts.some((text) => label.test(text)) && !texts.some((text) => YEAR_STEP.test(text));
  };
  for (const box of days && !another ? lineage(days, CALENDAR_DEPTH) : []) {
    const isDay = (control: Element): boolean => /^\s*\d+\s*$/.test(control.textContent ?? '');
    const controls = queryAll('*', box).filter((each) => (isControl(each) || looksClickable(each)) && !isDay(each));
    const buttons = controls.filter((each) => turns(each) && isUsable(each));
    const outer = buttons.filter((each) => !buttons.some((other) => other !== each && contains(other, each)));
    if (outer.length > 0) return outer.length === 1 ? outer[0] : undefined;
  }
  return undefined;
}
