// `--each`: a task or a flow, once for each row of a file.
import { EngramError, secret } from '@engram/base';
import type { RowResult } from '@engram/core';
import { hostOf } from '@engram/core/host';
import { RowRunner, runBatch } from '@engram/core/jobs';
import { badInput, EXIT } from '../failure.js';
import { launch } from '../job/job.js';
import { noteWrites } from '../job/writes.js';
import { type FileRow, RowsFile } from '../rows/rows-file.js';
import { interruption } from '../signals.js';
import { counted, duration, note, printJson } from '../terminal.js';
import { type CheckedRows, checkRows } from './check.js';
import { planOf, rowJobOf } from './plan.js';
import { Progress } from './progress.js';
import { checkResultsPath, errorInWords, ResultsFile } from './results.js';
import type { Batch, BatchPlan, BatchRunner, BatchSource, PlanFlags, RowResultRun } from './types.js';

async function withLocalRunner(
  { id, flags, plan, file }: Batch,
  work: (runner: BatchRunner) => Promise<void>,
): Promise<void> {
  const { rate: rowsPerMinute, rehearse, timeout: timeoutMs } = flags;
  const engram = await launch(flags, {});
  const options = {
    id,
    key: file.keys.length > 0 ? file.keys : undefined,
    rowsPerMinute,
    rehearse,
    timeoutMs,
    signIn: plan.signIn,
    lookUp: plan.lookUp,
  };
  try {
    const { host, defaultContext } = hostOf(engram);
    await work(new RowRunner(host, defaultContext, rowJobOf(plan, engram, flags), options));
  } finally {
    await engram.close();
  }
}

function noteResult({ index, key, status, error, run }: RowResult<FileRow, RowResultRun>, hasKey: boolean): void {
  const row = `Row ${index + 1}${hasKey ? ` (${key})` : ''}`;
  if (error)
    note(
      `${row} ${status === 'failed' ? status : `is ${status}`}: ${errorInWords(error)}`,
      status === 'failed' ? 'red' : 'yellow',
    );
  if (status !== 'rehearsed') return;
  note(run?.writes?.length ? `${row} would send:` : `${row} makes no write.`);
  noteWrites(run?.writes ?? []);
}

async function* rowsOf(file: RowsFile): AsyncGenerator<FileRow> {
  for await (const { row } of file.rows()) yield row;
}

async function follow(
  { id, flags, plan, file }: Batch,
  runner: BatchRunner,
  { count, secrets }: CheckedRows,
  signal: AbortSignal,
): Promise<void> {
  const { concurrency, maxFailures, rehearse, approve, pause, ask, out } = flags;
  const results = out === undefined ? undefined : new ResultsFile(out, file, plan.extracts, secrets);
  const progress = new Progress(count, process.stderr.isTTY && !(rehearse || approve || pause || ask));
  const [startedAt, rehearsed] = [performance.now(), [] as object[]];
  const options = { concurrency: concurrency ?? (approve || pause ? 1 : undefined), maxFailures, rehearse, signal };
  try {
    for await (const result of runBatch(runner, rowsOf(file), options)) {
      progress.add(result.status);
      noteResult(result, file.keys.length > 0);
      if (rehearse)
        rehearsed.push({ row: result.index + 1, writes: result.run?.writes, unreached: result.run?.unreached });
      await results?.add(result);
    }
  } catch (error) {
    if (!(error instanceof EngramError)) throw error;
    Object.assign(error.facts, progress.counts, { pending: progress.pending });
    throw Object.assign(error, { wrote: progress.counts.unknown > 0 ? 'maybe' : undefined });
  } finally {
    progress.end();
    const pending = progress.pending > 0 && !rehearse && `${progress.pending.toLocaleString('en')} not begun`;
    note(
      `${[progress.inWords, pending].filter(Boolean).join(', ') || 'No rows'}, in ${duration(performance.now() - startedAt)}.${rehearse ? ' No row was written.' : ''}`,
      'bold',
    );
    if (progress.counts.unknown > 0)
      note(
        `A row that is unknown is never repeated. Look for it on the site, and settle it with \`engram ledger ${/^[\w.-]+$/.test(id) ? id : JSON.stringify(id)}\`.`,
        'yellow',
      );
    await results?.close();
  }
  const { rehearsed: _, ...counts } = progress.counts;
  printJson(rehearse ? { id, rows: count, rehearsed } : { id, rows: count, ...counts });
  process.exitCode ??= counts.unknown > 0 ? EXIT.partlyDone : counts.failed > 0 ? EXIT.failed : 0;
}

/** A queue's workers have the secrets, so only their names count here. */
function planFor(source: BatchSource, flags: PlanFlags): Promise<BatchPlan> {
  if (!flags.queue) return planOf(source, flags);
  if (source.command === 'replay' && source.program)
    throw badInput(
      'workers run no program',
      'Teach the task first, with `engram record` or a few rows and no --queue.',
    );
  const names = [...(flags.secret ?? []), ...(flags.totp ?? [])];
  return planOf(
    source,
    { ...flags, secret: [], totp: [] },
    Object.fromEntries(names.map((name) => [name, secret(() => '')])),
  );
}

export async function runEach(source: BatchSource, flags: PlanFlags): Promise<void> {
  const plan = await planFor(source, flags);
  const file = await RowsFile.open(flags.each ?? '', {
    required: plan.required,
    optional: plan.optional,
    keys: flags.key ?? [],
  });
  try {
    if (flags.out !== undefined) checkResultsPath(flags.out, file);
    const checked = await checkRows(file, plan);
    const batch = { id: flags.id ?? plan.name, source, flags, plan, file };
    const [used, unused] = [true, false].map((isUsed) =>
      file.columns.filter(({ heading, variable }) => heading && (variable !== undefined) === isUsed),
    );
    const columns = used?.map(({ variable }) => variable) ?? [];
    for (const remark of plan.remarks) note(remark, 'yellow');
    note(`${batch.id}: ${counted(checked.count, 'row')}, with ${columns.join(', ')}`, 'bold');
    if (unused?.length)
      note(`These columns are not used: ${unused.map(({ heading }) => heading).join(', ')}`, 'yellow');
    if (flags.dryRun) return printJson({ id: batch.id, rows: checked.count, columns });

    const [secretColumn] = checked.secrets;
    if (flags.queue && secretColumn)
      throw badInput(
        `the column "${secretColumn}" holds secrets, which never go on a queue`,
        'Run it without --queue.',
      );
    const signal = interruption({ patient: true });
    signal.addEventListener('abort', () =>
      note('Finishing the rows in flight. Press Ctrl-C again to leave them unknown.', 'yellow'),
    );
    const withRunner = flags.queue ? (await import('../queue/producer.js')).withQueueRunner : withLocalRunner;
    await withRunner(batch, (runner) => follow(batch, runner, checked, signal));
  } finally {
    await file.text.close();
  }
}
