// Native selects and pickers, and dropdowns that the page built itself.
import { type EngramError, EngramResolutionError } from '@engram/base';
import type { Miss, SetValueResult } from '@engram/protocol';
import { DETACHED } from '../driver/port.js';
import { mayHaveMissed, noEffect, untried } from '../errors.js';
import { type Located, type Missed, NOT_FOUND } from '../find/locate.js';
import { Uncover } from '../find/reveal.js';
import { Wait } from '../wait/work-tracker.js';
import { Attempt } from './attempt.js';
import { type } from './keyboard.js';
import { clickOn } from './pointer.js';

function noOption(label: string, { code, seen }: Pick<Miss, 'code' | 'seen'>): EngramError {
  const summary =
    code === 'ambiguous' ? `more than one option of ${label} has that text` : `${label} has no such option`;
  return new EngramResolutionError(code, summary, {
    seen,
    remedy: 'Nothing was chosen. Give an option’s text as it is shown; if options load late, raise timeoutMs.',
    facts: { element: label },
  });
}

/** Sets a value from within the page, and waits for an option that is yet to load. */
export async function set(attempt: Attempt, how: 'assign' | 'choose', texts: string[]): Promise<void> {
  for (;;) {
    const { scope, handle, label } = attempt.located;
    const before = scope.frame.deliveries;
    const result: SetValueResult | typeof DETACHED =
      how === 'assign'
        ? await attempt.ask('assign', handle, texts[0] ?? '')
        : await attempt.ask('choose', handle, texts);
    if (result === DETACHED && scope.frame.deliveries === before) throw mayHaveMissed(label);
    if (result === DETACHED || result.ok) return;
    const seen = [result.detail];
    if (result.why === 'refused' || result.why === 'unfit') {
      const error = noEffect(label, 'did not take the value', 'Give a value that it accepts.', seen);
      throw result.why === 'unfit' ? untried(error) : error;
    }
    if (result.why === 'ambiguous') throw noOption(label, { code: 'ambiguous', seen });
    await attempt.waitOr(() => noOption(label, { code: 'not_found', seen }));
    await attempt.ready();
  }
}

async function findOption(
  control: Attempt,
  text: string,
): Promise<Located & { chosen: boolean; again: () => Promise<Located | Missed> }> {
  const { stage } = control;
  const { scope, handle, label } = control.located;
  const wait = new Wait(stage.call, stage.driver);
  const uncover = new Uncover(stage.call, stage.driver);
  const look = async () => {
    const result = await control.ask('findOption', handle, text, wait.settled);
    return { ...(result === DETACHED ? NOT_FOUND : result), scope };
  };
  for (let filtered = false; ; ) {
    const result = await look();
    if (result.found) return { ...result, again: look };
    if (result.code === 'ambiguous' && wait.settled) throw noOption(label, result);
    stage.call.blockedBy(() => noOption(label, result));
    const filter = filtered ? undefined : await control.ask('filterOf', handle);
    if (filter !== undefined && filter !== DETACHED) {
      filtered = true;
      const typing = new Attempt(stage, { located: { found: true, scope, handle: filter, label } }, 'fill');
      await type(typing, await typing.ready(), text, true, () => true);
      wait.settled = false;
    } else if (!wait.settled || !(await uncover.byScrolling(async () => (await look()).found, scope.frame)))
      await wait.next(scope.frame);
  }
}

/** Opens a dropdown and clicks each option. */
export async function chooseInDropdown(attempt: Attempt, texts: string[]): Promise<void> {
  const { stage } = attempt;
  let control = attempt;
  let listed = false;
  for (const text of texts) {
    // A list that takes several options stays open, whether or not it says so.
    const stillOpen = listed && (await control.ask('findOption', control.located.handle, text, false));
    if (
      !(stillOpen && stillOpen !== DETACHED && stillOpen.found) &&
      (await control.ask('beforeOpening', control.located.handle)) !== true
    ) {
      control = await clickOn(stage, control.subject);
    }
    const option = await findOption(control, text);
    listed = true;
    if (option.chosen) continue;
    const { located } = await clickOn(stage, {
      located: { ...option, label: `that option of ${control.located.label}` },
      again: option.again,
    });
    const took = async (): Promise<boolean> =>
      (await control.ask('tookOption', control.located.handle, located.handle, text)) !== false;
    for (const wait = new Wait(stage.call, stage.driver); !(await took()); await wait.next(located.scope.frame)) {
      if (wait.settled)
        throw noEffect(
          control.located.label,
          'did not take the option that was clicked',
          'It was not clicked again. Check the page.',
        );
    }
  }
  if ((await control.ask('isExpanded', control.located.handle)) === true)
    await stage.driver.input.press(stage.call, 'Escape');
}
