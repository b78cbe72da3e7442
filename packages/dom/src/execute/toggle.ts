// Checks and unchecks: clicks a toggle that is not in the wanted state, and sees that it gets there.
import type { Action, Actionable } from '@engram/protocol';
import { noEffect } from '../errors.js';
import { pollUntilSettled } from '../wait/poll.js';
import type { Attempt } from './attempt.js';
import type { StepInput } from './plan.js';
import { click } from './pointer.js';

/**
 * Clicks, and gives the first of the states that the toggle comes to. Some change only once the server agrees. One that
 * is gone counts as changed, and a partly checked one is in neither state.
 */
async function clickInto(attempt: Attempt, ready: Actionable, states: Action[]): Promise<Action | false> {
  const { call, driver } = attempt.context;
  if ((await click(attempt, ready)).holds !== false) return attempt.intent.action;
  const reached = async (): Promise<Action | false> => {
    for (const state of states) if ((await attempt.readBack(state)).holds !== false) return state;
    return false;
  };
  return pollUntilSettled(call, driver, reached, attempt.located.scope.frame);
}

export async function toggle(attempt: Attempt, ready: Actionable, { mayShowNothing }: StepInput): Promise<void> {
  if (ready.how === 'done') return;
  const wanted = attempt.intent.action;
  const other = wanted === 'check' ? 'uncheck' : 'check';
  const first = await clickInto(attempt, ready, ready.mixed ? [wanted, other] : [wanted]);
  if (first === false && mayShowNothing) return;
  // The page chooses where a partly checked box goes first. A click from the new state is no repeat.
  const clicksTwice = first === other;
  if ((clicksTwice ? await clickInto(attempt, await attempt.ready(), [wanted]) : first) === wanted) return;

  const isMixed = (await attempt.readBack(other)).holds === false;
  const what =
    isMixed && (clicksTwice || !ready.mixed)
      ? `is partly checked after ${clicksTwice ? 'two clicks' : 'a click'}`
      : clicksTwice
        ? `went from partly checked to ${other}ed, and a second click did not change it`
        : 'did not change when it was clicked';
  throw noEffect(attempt.located.label, what, 'It was not clicked again. The page may have refused the change.');
}
