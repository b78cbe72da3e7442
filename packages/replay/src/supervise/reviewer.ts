// What decides on the writes that a task holds.
import { type Call, plainText, type Redactor, type Variables } from '@engram/base';
import { fieldsOf, isOwnSite, type Write } from '@engram/dom';
import type { Trace } from '../trace/trace.js';
import type { SupervisedCalls } from './supervised-calls.js';
import type { WriteLog } from './write-log.js';

export type Verdict = 'release' | 'abort';

export interface ReviewContext {
  log: WriteLog;
  calls: SupervisedCalls;
  variables: Variables;
  redactor: Redactor;
}

export interface Reviewer {
  /** Is asked about each write, until it stops the `calls`. */
  judge(write: Write): Promise<Verdict>;
  /** The writes that the result lists. */
  listed(): Write[];
  /** The page must be left, even if no write was stopped. */
  readonly holdsUnsentChanges?: boolean;
  /** A replay is about to make this step's gesture. */
  onStep?(trace: Trace, step: number): void | Promise<void>;
  /** The task is about to report success. It may wait, or throw. */
  conclude(call: Call): Promise<void>;
  end?(): void;
}

/** Whether a write goes to the site of one of the task's tabs, or holds one of the task's values. */
export async function concernsTask(write: Write, { log, variables, redactor }: ReviewContext): Promise<boolean> {
  if (log.tabs.some(({ main }) => isOwnSite(write, main.url))) return true;
  const values = Object.values(variables).flatMap((value) => plainText(value)?.toLowerCase() || []);
  const fields = (await fieldsOf(write)) ?? [];
  return fields.some(({ value }) => values.includes(value.toLowerCase()) || redactor.finds(value));
}
