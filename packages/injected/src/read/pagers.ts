// The controls that lead on through a list or a calendar.
import { hasLetters, squash } from '@engram/protocol/text';
import { EARLIER_LABEL, LATER_LABEL, YEAR_STEP } from '@engram/protocol/words';
import { classOf, contains, lineage, queryAll } from '../tree.js';
import { calendarsOnPage } from './calendars.js';
import { looksClickable, nameOf } from './names.js';
import { isControl } from './roles.js';
import { isDisabled } from './state.js';
import { isVisible } from './visibility.js';

/** A calendar's header lies this near to its days. */
const CALENDAR_DEPTH = 5;

function isUsable(control: Element): boolean {
  return (
    isVisible(control) && !isDisabled(control) && !lineage(control, 2).some((at) => /\bdisabled\b/.test(classOf(at)))
  );
}

/** Whether a list on the page goes on beyond what it shows. */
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
  const turnsMonth = (control: Element): boolean =>
    calendarsOnPage().some((days) => lineage(days, CALENDAR_DEPTH).some((box) => contains(box, control)));
  return queryAll('a[href],button,[role=button],[role=link]', root).some(
    (each) => leadsOn(each) && isUsable(each) && !turnsMonth(each),
  );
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
