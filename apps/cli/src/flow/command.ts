// `engram run`.
import { unfinished } from '@engram/cache';
import { hostOf } from '@engram/core/host';
import { differenceFrom, digestsOf } from '@engram/core/jobs';
import { refuseBatchFlags } from '../batch/flags.js';
import type { BatchFlags, JobFlags } from '../commands/declare.js';
import { type Job, type JobResult, printResult, type Supervision, withJob } from '../job/job.js';
import { terminalPauser } from '../job/questions.js';
import { variablesFrom } from '../job/variables.js';
import { noteRehearsal, noteWrites } from '../job/writes.js';
import { counted, duration, note, paint, printable, printJson, printSteps, SOURCE_STYLES } from '../terminal.js';
import { bufferLearning } from './checks.js';
import type { Flow } from './flow.js';
import { loadFlow } from './load.js';
import { readText } from './read-text.js';
import { FlowRun, type StepOutcome } from './run.js';
import { FlowValues } from './values.js';

/** Indents a line as far as a step's label. */
const UNDER_LABEL = ' '.repeat(18);

function printProgress({ step, source, ms, writes }: StepOutcome): void {
  const how = source
    ? paint(SOURCE_STYLES[source], source.replace('skipped', 'skip').padEnd(6), process.stderr)
    : 'ok    ';
  const time = paint('dim', duration(ms).padStart(7), process.stderr);
  process.stderr.write(`  ${how} ${time}  ${printable(step.label).replaceAll('\n', ' ')}\n`);
  noteWrites(writes, UNDER_LABEL);
}

async function runOnce(job: Job, flow: Flow, supervision: Supervision, key: string | undefined): Promise<JobResult> {
  const [values, { host }] = [new FlowValues(flow), hostOf(job.engram)];
  const digests = digestsOf(values.variables, values.startUrl);
  const claim =
    key === undefined || supervision.rehearse ? undefined : await host.claim({ id: flow.name, key }, { digests });
  if (claim?.record?.status === 'unknown') throw unfinished(claim.record);
  if (claim?.record?.status === 'done') {
    const difference = differenceFrom(claim.record.digests, digests);
    if (difference) note(`The flow is skipped, though its key was done ${difference}.`, 'yellow');
    return { source: 'skipped', data: claim.record.data ?? {}, downloads: [], writes: [] };
  }
  const options = { ...supervision, claim, learning: bufferLearning(job.engram), onStep: printProgress };
  const result = await new FlowRun(job, flow, values, options).all();
  await claim?.end({ status: 'done', data: host.redactor.data(result.data) });
  return result;
}

export async function runFlow(path: string, flags: JobFlags & BatchFlags): Promise<void> {
  refuseBatchFlags(flags);
  const text = await readText(path);
  if (flags.each !== undefined)
    return (await import('../batch/command.js')).runEach({ command: 'run', path, text }, flags);
  const { flow, signIn, remarks } = await loadFlow({ path, text }, flags, variablesFrom(flags), false);
  for (const remark of remarks) note(remark, 'yellow');
  if (flags.dryRun) {
    const steps = flow.steps.map(({ kind, label, line }) => ({ action: kind, description: label, line }));
    return flags.json ? printJson({ name: flow.name, steps }) : printSteps(steps);
  }
  const supervision = { signIn, pause: flags.pause && terminalPauser(flags), rehearse: flags.rehearse };
  note(flow.name, 'bold');
  await withJob(flow.name, flags, {}, async (job) => {
    const result = await runOnce(job, flow, supervision, flags.idempotencyKey);
    const { modelCalls, tokens } = job.engram.stats();
    const cost =
      modelCalls === 0 ? 'no model call' : `${counted(modelCalls, 'model call')} and ${counted(tokens, 'token')}`;
    if (result.unreached) noteRehearsal(result.writes, result.unreached, flow.steps.length - result.unreached.length);
    note(
      result.unreached
        ? 'Rehearsed. Nothing was sent.'
        : result.source === 'skipped'
          ? 'Skipped, since it has been done for this key.'
          : `Done, with ${cost}.`,
    );
    printResult(result);
  });
}
