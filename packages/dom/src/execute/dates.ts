// Date fields that a page has built itself.
import { DETACHED } from '../driver/port.js';
import { noEffect, untried } from '../errors.js';
import { waitUntil, yieldToPage } from '../wait/poll.js';
import type { Attempt } from './attempt.js';

/** A picker takes what was typed only as Tab leaves its field, and puts back its old date if it cannot read that. */
export async function commitDate(attempt: Attempt, text: string): Promise<void> {
  const { handle, label } = attempt.located;
  if ((await attempt.invoke('hasOpenPicker', handle)) !== true) return;
  const { call, driver } = attempt.context;
  await driver.input.press(call, 'Tab');
  attempt.hasLeft = true;
  await waitUntil(call, driver, 'settled', attempt.located.scope.frame);
  const { text: held } = await attempt.readBack('fill');
  // The picker may reorder the figures, shorten the year, spell out the month or add a time.
  const figuresIn = (date: string): number[] => date.match(/\d+/g)?.map((figure) => Number(figure) % 100) ?? [];
  const shown = held?.value ?? text;
  const isLost = !/\p{L}/u.test(shown) && !figuresIn(text).every((figure) => figuresIn(shown).includes(figure));
  if (isLost) throw noEffect(label, 'did not keep the date', 'Give it in the form that the field shows.');
}

/** For a field that is drawn as a spin button for each part, in the order of the page's language. */
export async function typeInSegments(attempt: Attempt, text: string): Promise<void> {
  const { call, driver } = attempt.context;
  const { scope, handle, label } = attempt.located;
  const [, year, month, day] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(text.trim()) ?? [];
  if (!year || !month || !day)
    throw untried(noEffect(label, 'did not take the value', 'Give it a date as YYYY-MM-DD.'));
  // The year and the month say how many days there are.
  for (const [part, digits] of [
    ['year', year],
    ['month', month],
    ['day', day],
  ] as const) {
    if ((await attempt.invoke('focusSegment', handle, part)) !== true)
      throw noEffect(label, `has no ${part} to type in`, 'Check the page.');
    for (const digit of digits) await driver.input.type(call, '', digit);
    await yieldToPage(call, driver, scope.frame);
  }
  const held = await attempt.invoke('dateInSegments', handle);
  if (held === DETACHED || held !== text.trim())
    throw noEffect(label, 'does not hold what was typed', 'Give a date that it accepts.');
}
