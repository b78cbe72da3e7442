// A flow as what a batch does with each row.
import { secret, type Variables } from '@engram/base';
import type { Engram } from '@engram/core';
import { isSecretColumn } from '@engram/core/jobs';
import { badInput } from '../failure.js';
import { bufferLearning, type Learning } from '../flow/checks.js';
import { loadFlow } from '../flow/load.js';
import { FlowRun } from '../flow/run.js';
import { FlowValues } from '../flow/values.js';
import { terminalPauser } from '../job/questions.js';
import { withoutSignIns } from '../job/sign-in.js';
import { variablesFrom } from '../job/variables.js';
import type { FileRow } from '../rows/rows-file.js';
import type { BatchPlan, BatchSource, PlanFlags } from './types.js';

/** An instance has one buffer, however many batches it runs. */
const learnings = new WeakMap<Engram, Learning>();

export async function flowPlan(
  source: BatchSource & { command: 'run' },
  flags: PlanFlags,
  secrets: Variables,
): Promise<BatchPlan> {
  const variables = variablesFrom(flags, secrets);
  const { flow, signIn, remarks } = await loadFlow(source, flags, variables, true);
  const pause = flags.pause && terminalPauser(flags);
  const valuesOf = (row: FileRow): FlowValues => {
    const own = flow.used.flatMap((name) => {
      const value = row[name];
      if (Array.isArray(value))
        throw badInput(`"${name}" is a list, which only a recorded task takes`, 'Give each item a key of its own.');
      return value === undefined ? [] : [[name, value && isSecretColumn(name) ? secret(value) : value]];
    });
    return new FlowValues(flow, Object.fromEntries(own));
  };
  return {
    ...{ name: flow.name, extracts: flow.extracts, signIn, remarks },
    required: flow.used.filter((name) => !Object.hasOwn(flow.variables, name)),
    optional: flow.used,
    given: Object.keys(withoutSignIns(variables, signIn, [])),
    inputFor(row) {
      const { variables: all, startUrl: url } = valuesOf(row);
      return { variables: Object.fromEntries(flow.used.map((name) => [name, all[name] ?? ''])), url };
    },
    perform(job, row, supervision) {
      const learning = learnings.get(job.engram) ?? bufferLearning(job.engram);
      learnings.set(job.engram, learning);
      return new FlowRun(job, flow, valuesOf(row), { ...supervision, pause, learning }).all();
    },
  };
}
