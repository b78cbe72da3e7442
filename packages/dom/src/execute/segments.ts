// A date field that is drawn as a spin button for each of its parts, in the order of the page's language.
import { DETACHED } from '../driver/port.js';
import { noEffect, untried } from '../errors.js';
import { yieldToPage } from '../wait/poll.js';
import type { Attempt } from './attempt.js';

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
