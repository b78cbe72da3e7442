// Native selects and pickers, and dropdowns that the page built itself.
import { type EngramError, EngramResolutionError } from '@engram/base';
import { holdsTyped, type Miss } from '@engram/protocol';
import { DETACHED } from '../driver/port.js';
import { mayHaveMissed, noEffect, untried } from '../errors.js';
import { findElement } from '../find/find-element.js';
import { type Located, type Missed, NOT_FOUND } from '../find/locate.js';
import { pollUntilSettled, waitUntil, yieldToPage } from '../wait/poll.js';
import { Attempt } from './attempt.js';
import { type } from './keyboard.js';
import type { ElementRef } from './plan.js';
import { clickOn } from './pointer.js';

function noOption(label: string, { code, seen }: Pick<Miss, 'code' | 'seen'>): EngramError {
  const summary =
    code === 'ambiguous' ? `more than one option of ${label} has that text` : `${label} has no such option`;
  return new EngramResolutionError(code, summary, {
    seen,
    remedy: 'Nothing was chosen. Give an option’s text as it is shown; if options load late, raise timeoutMs.',
    facts: { element: label, lookedFor: 'option' },
  });
}

/** Sets a value from within the page, and waits for an option that is yet to load. */
export async function setFromPage(attempt: Attempt, how: 'assign' | 'choose', texts: string[]): Promise<void> {
  for (;;) {
    const { scope, handle, label } = attempt.located;
    const before = scope.frame.deliveries;
    const result =
      how === 'assign'
        ? await attempt.invoke('assign', handle, texts[0] ?? '', attempt.typedCheck)
        : await attempt.invoke('choose', handle, texts);
    if (result === DETACHED && scope.frame.deliveries === before) throw mayHaveMissed(label);
    if (result === DETACHED || result.ok) return;
    const seen = [result.detail];
    if (result.why === 'refused' || result.why === 'unfit') {
      const error = noEffect(label, 'did not take the value', 'Give a value that it accepts.', seen);
      throw result.why === 'unfit' ? untried(error) : error;
    }
    if (result.why === 'ambiguous') throw noOption(label, { code: 'ambiguous', seen });
    await attempt.retry(() => noOption(label, { code: 'not_found', seen }));
    await attempt.ready();
  }
}

type Option = Located & { chosen: boolean };

async function lookForOption(control: Attempt, text: string, settled: boolean): Promise<Option | Missed> {
  const { scope, handle } = control.located;
  const result = await control.invoke('findOption', handle, text, settled);
  return { ...(result === DETACHED ? NOT_FOUND : result), scope };
}

/** Types the text into the list's filter, if it has one. Says whether it did. */
async function filterBy(control: Attempt, text: string): Promise<boolean> {
  const { scope, handle, label } = control.located;
  const filter = await control.invoke('filterOf', handle);
  if (filter === undefined || filter === DETACHED) return false;
  const typing = new Attempt(control.context, { located: { found: true, scope, handle: filter, label } }, 'fill');
  await type(typing, await typing.ready(), text, true, () => true);
  return true;
}

/** A filter drops its text as the focus leaves, and a field that only suggests keeps it. */
async function keepsTyped(control: Attempt, text: string): Promise<boolean> {
  const { call, driver } = control.context;
  const { scope, handle } = control.located;
  await control.invoke('leaveField', handle);
  await waitUntil(call, driver, 'settled', scope.frame);
  const { text: held } = await control.readBack('fill');
  return text !== '' && held !== undefined && holdsTyped(text, held);
}

/** Finds an option of the open list. `undefined` if it is chosen already, or if the field has taken it as text. */
function findOption(control: Attempt, text: string, allowsText: boolean): Promise<ElementRef | undefined> {
  const { call, driver } = control.context;
  const label = `that option of ${control.located.label}`;
  let isFiltered = false;
  return findElement<ElementRef | undefined>(call, driver, {
    async look(page) {
      const relocate = (): Promise<Option | Missed> => lookForOption(control, text, page.settled);
      const result = await relocate();
      if (result.found) return { match: result.chosen ? undefined : { located: { ...result, label }, relocate } };
      const refusal = (): EngramError => noOption(control.located.label, result);
      const isAmbiguous = result.code === 'ambiguous';
      call.blockedBy(refusal);
      if (!isFiltered && !(isAmbiguous && page.settled) && (await filterBy(control, text))) {
        isFiltered = true;
        page.restart();
        return this.look(page);
      }
      if (allowsText && isFiltered && page.settled && !isAmbiguous) {
        if (await keepsTyped(control, text)) return { match: undefined };
        throw refusal();
      }
      return { misses: [result], refusal, finalWhen: isAmbiguous ? 'settled' : undefined };
    },
  });
}

async function confirmOption(control: Attempt, { scope, handle }: Located, text: string): Promise<void> {
  const { call, driver } = control.context;
  const isTaken = async (): Promise<boolean> =>
    (await control.invoke('tookOption', control.located.handle, handle, text)) !== false;
  if (await pollUntilSettled(call, driver, isTaken, scope.frame)) return;
  const what = 'did not take the option that was clicked';
  throw noEffect(control.located.label, what, 'It was not clicked again. Check the page.');
}

/** Opens a dropdown and clicks each option. */
export async function chooseInDropdown(attempt: Attempt, texts: string[], allowsText = false): Promise<void> {
  const { context } = attempt;
  const { call, driver } = context;
  let control = attempt;
  for (const [index, text] of texts.entries()) {
    // A list that takes several options stays open, whether or not it says so.
    const isOpen =
      (index > 0 && (await lookForOption(control, text, false)).found) ||
      (await control.invoke('beforeOpening', control.located.handle)) === true;
    if (!isOpen) control = await clickOn(context, control.element);
    const option = await findOption(control, text, allowsText);
    if (option) await confirmOption(control, (await clickOn(context, option)).located, text);
  }
  if ((await control.invoke('isExpanded', control.located.handle)) === true) await driver.input.press(call, 'Escape');
  await yieldToPage(call, driver, attempt.located.scope.frame);
}
