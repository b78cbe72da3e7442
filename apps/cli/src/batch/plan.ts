// What a batch does with each row, as its flags and the memory say. The command and a queue's workers both make a plan.
import type { Variables } from '@engram/base';
import type { Engram, EngramPage } from '@engram/core';
import type { RowJob } from '@engram/core/jobs';
import { badInput } from '../failure.js';
import { jobOn, type Supervision } from '../job/job.js';
import { helperTask } from '../job/sign-in.js';
import { taskVariablesFrom } from '../job/variables.js';
import type { FileRow } from '../rows/rows-file.js';
import { readMemory } from '../store.js';
import { flowPlan } from './flow-plan.js';
import { taskPlan } from './task-plan.js';
import type { BatchPlan, BatchSource, PlanFlags, RowResultRun } from './types.js';

async function withLookUp(plan: BatchPlan, task: string, flags: PlanFlags, secrets: Variables): Promise<BatchPlan> {
  const stored = await readMemory(flags, (memory) => helperTask(memory, task, flags.url ?? flags.site));
  const given = taskVariablesFrom(flags, secrets).variables;
  const { required = [], declared = [], extracts = [] } = stored.requirements(given) ?? {};
  if (extracts.length !== 1)
    throw badInput(
      `the task ${JSON.stringify(task)} cannot look a row up`,
      'It must extract one list, number or boolean. Record it with --extract.',
    );
  const own = Object.entries(given).filter(([name]) => declared.includes(name) && !plan.optional?.includes(name));
  return {
    ...plan,
    lookUp: { task, variables: Object.fromEntries(own) },
    required: [
      ...new Set([...plan.required, ...required.map(({ name }) => name).filter((name) => !Object.hasOwn(given, name))]),
    ],
    optional: plan.optional && [...plan.optional, ...declared],
  };
}

/** `secrets` are given besides those of the flags. */
export async function planOf(source: BatchSource, flags: PlanFlags, secrets: Variables = {}): Promise<BatchPlan> {
  const plan = await (source.command === 'run'
    ? flowPlan(source, flags, secrets)
    : readMemory(flags, (memory) => taskPlan(memory, source, flags, secrets)));
  return flags.lookUp === undefined ? plan : withLookUp(plan, flags.lookUp, flags, secrets);
}

export function rowJobOf(
  plan: BatchPlan,
  engram: Engram,
  { timeout, rehearse }: PlanFlags,
  exclusively?: Supervision['exclusively'],
): RowJob<FileRow, RowResultRun> {
  const { name, signIn, inputFor } = plan;
  return {
    name,
    inputFor,
    perform(tab: EngramPage, row, { claim, throttle }) {
      // A row that has begun is finished, whatever stops the batch.
      const job = jobOn(engram, tab, { signal: new AbortController().signal, timeoutMs: timeout });
      return plan.perform(job, row, { claim, throttle, signIn, rehearse, exclusively });
    },
    skipped: (data) => ({ source: 'skipped', data }),
  };
}
