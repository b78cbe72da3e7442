// What callers give a batch and get from it, and the checks on what they give.
import { badOption, checkOptions, type OptionKind } from '@engram/base';
import type { TaskVariables } from '@engram/replay';
import { number, text } from '../config/kinds.js';
import type { AgentContext, TaskResult } from '../page.js';
import { checkTaskOptions, otherTask, TASK_OPTIONS, type TaskOptions } from '../task.js';

/** Its columns are variables. */
export type Row = TaskVariables;

export interface BatchAgentContext<R extends Row = Row> extends AgentContext {
  row: R;
}

export interface BatchOptions<R extends Row = Row>
  extends Omit<TaskOptions, 'dryRun' | 'cdpLog' | 'idempotencyKey' | 'resume'> {
  /** Names the batch in the ledger, so that a later run skips what this one did. By default, the task's name. */
  id?: string;
  /** The column, or columns, that tell the rows apart. By default, all the values that the task is given. */
  key?: string | string[];
  /** How many rows run at once. 4 by default. */
  concurrency?: number;
  rowsPerMinute?: number;
  /** So many like failures in a row stop the batch. 5 by default. */
  maxFailures?: number;
  /** Does the rows that memory cannot, and so teaches the task. */
  agent?: (context: BatchAgentContext<R>) => unknown;
  /** A remembered task that only reads, and whose one extraction says whether a row of unknown outcome was done. */
  lookUp?: { task: string; variables?: TaskVariables; url?: string };
  /** Stops the batch once the rows in flight have finished. */
  signal?: AbortSignal;
}

export interface RowResult<R extends Row = Row, Run = TaskResult> {
  row: R;
  /** Its place among the rows, from 0. Results come as rows finish, and so not in order. */
  index: number;
  /** What the ledger knows it by. */
  key: string;
  /** A row that has `failed` changed nothing. One that is `unknown` may have, and is never repeated. */
  status: 'done' | 'skipped' | 'failed' | 'unknown' | 'rehearsed';
  /** Of a row that was skipped, only `data` says anything. */
  run?: Run;
  error?: Error;
}

const { dryRun: _, cdpLog: __, idempotencyKey: ___, resume: ____, ...SHARED } = TASK_OPTIONS;

const OWN: Record<string, OptionKind> = {
  id: text,
  key: {
    wants: "a column's name, or a list of them",
    accepts: (value) => [value].flat().length > 0 && [value].flat().every(text.accepts),
  },
  concurrency: number(1, 64, true),
  rowsPerMinute: number(0.001, Infinity),
  maxFailures: number(1, Infinity, true),
  agent: { wants: 'a function', accepts: (value) => typeof value === 'function' },
  lookUp: otherTask,
};

/** Those of a batch's options that each row's task is given. */
export function taskOptionsIn(options: BatchOptions<never>): TaskOptions {
  return Object.fromEntries(Object.entries(options).filter(([name]) => name !== 'signal' && name in SHARED));
}

export function checkBatchOptions(options: BatchOptions<never>): void {
  checkOptions(options, { ...SHARED, ...OWN });
  checkTaskOptions(taskOptionsIn(options));
  if (options.lookUp && options.rehearse)
    throw badOption('lookUp', 'cannot go with "rehearse"', 'A rehearsal does not use the ledger. Leave one out.');
}
