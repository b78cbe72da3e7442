// Asks the site whether a job of unknown outcome was done.
import { setTimeout as sleep } from 'node:timers/promises';
import { EngramError } from '@engram/base';
import { type Claim, type StoredRecord, unfinished } from '@engram/cache';
import type { TaskVariables } from '@engram/replay';
import { PageTask } from '../host/page-task.js';
import { StoredTask } from '../host/stored-task.js';
import { type EngramPage, pageHostOf, resultOf, type TaskResult } from '../page.js';
import type { BatchOptions } from './options.js';

interface LookUpOptions extends Pick<BatchOptions, 'signIn' | 'timeoutMs'> {
  variables: TaskVariables;
  signal: AbortSignal;
  near?: string;
}

/** A write that was begun so lately may still be on its way. */
const IN_FLIGHT_MS = 30_000;

/** Text proves nothing, since "No results" is text too. */
function verdictIn({ data }: TaskResult): boolean | undefined {
  const [answer, another] = Object.values(data);
  if (another !== undefined) return undefined;
  if (Array.isArray(answer)) return answer.length > 0;
  if (typeof answer === 'number') return answer > 0;
  return typeof answer === 'boolean' ? answer : undefined;
}

/** Makes the entry `done` or `failed`, or throws `unfinished`. Any write of the task is declined. */
export async function lookUp(
  tab: EngramPage,
  task: NonNullable<BatchOptions['lookUp']>,
  claim: Claim,
  { signIn, timeoutMs, signal, variables, near }: LookUpOptions,
): Promise<TaskResult> {
  const record = claim.record as StoredRecord;
  try {
    const stored = await StoredTask.find(pageHostOf(tab).host, task.task, task.url ?? near);
    const input = stored.inputFor(variables, task.variables, task.url);
    const options = { ...input, signIn, timeoutMs, approve: () => false, hasAgent: false, isAuxiliary: true };
    const ask = async (): Promise<TaskResult> => {
      const asking = new PageTask(pageHostOf(tab), options);
      return resultOf(pageHostOf(tab), asking, await asking.perform(task.task));
    };
    const leftMs = record.writtenAt + (timeoutMs ?? IN_FLIGHT_MS) - Date.now();
    let run = await ask();
    if (verdictIn(run) === false && leftMs > 0) run = await sleep(leftMs, undefined, { signal }).then(ask);
    const isDone = verdictIn(run);
    if (isDone === undefined) throw new Error('it does not extract one list, number or boolean');
    await claim.settle(isDone);
    return run;
  } catch (cause) {
    const error = unfinished(record);
    const why = cause instanceof EngramError ? cause.summary : (cause as Error).message;
    throw error.amend({ seen: [...error.seen, `The task ${JSON.stringify(task.task)} could not tell: ${why}`] });
  }
}
