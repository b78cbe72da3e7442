// Runs rows through a `Runner`, several at once, and gives each result as it comes.
import { EngramError, invalidArgument } from '@engram/base';
import { FailureStreak } from './failure-streak.js';
import type { BatchOptions, Row, RowResult } from './options.js';
import { duplicate, type RowOutcome } from './row-runner.js';

const DEFAULT_CONCURRENCY = 4;
const ROWS_REHEARSED = 3;

type Rows<R> = Iterable<R> | AsyncIterable<R>;

/** Does rows, here or through a queue. */
export interface Runner<R extends Row, Run> {
  /** How many rows it takes from the start. By default one, until one has run with no agent and no model. */
  readonly width?: number;
  keyOf(row: R): Promise<string>;
  /** It never rejects. `undefined` if the batch was stopped before the row's turn. */
  run(row: R, index: number): Promise<RowOutcome<R, Run> | undefined>;
  /** The rows that wait for their turn give up. Those in flight go on. */
  stop(): void;
  close(): Promise<void>;
}

/** Rows that are streamed are checked as they come. */
async function checkRows<R extends Row>(rows: Rows<R>, runner: Runner<R, unknown>): Promise<void> {
  if (typeof rows !== 'object' || rows === null || !(Symbol.iterator in rows || Symbol.asyncIterator in rows))
    throw invalidArgument('the rows are not a list', 'Pass an array of objects, or anything that yields them.');
  const firsts = new Map<string, number>();
  for (const [index, row] of Array.isArray(rows) ? rows.entries() : []) {
    const key = await runner.keyOf(row);
    if (firsts.has(key)) throw duplicate(key, firsts.get(key) ?? 0, index);
    firsts.set(key, index);
  }
}

async function* numbered<R>(rows: Rows<R>, most: number): AsyncGenerator<[row: R, index: number]> {
  let index = 0;
  for await (const row of rows) {
    yield [row, index++];
    if (index >= most) return;
  }
}

export function batchAborted(cause?: unknown): EngramError {
  const remedy = 'Run it again to go on: what is done is skipped.';
  return new EngramError('aborted', 'the batch was stopped, and the rows in flight were finished', { remedy, cause });
}

/** However it ends, the rows in flight are finished first. */
export async function* runBatch<R extends Row, Run extends { source: string }>(
  runner: Runner<R, Run>,
  rows: Rows<R>,
  options: Pick<BatchOptions, 'concurrency' | 'maxFailures' | 'signal' | 'rehearse' | 'approve' | 'pause'>,
): AsyncGenerator<RowResult<R, Run>> {
  const {
    signal,
    rehearse,
    approve,
    pause,
    concurrency = rehearse || approve || pause ? 1 : DEFAULT_CONCURRENCY,
  } = options;
  await checkRows(rows, runner);
  const source = numbered(rows, rehearse ? ROWS_REHEARSED : Infinity);
  const running = new Set<Promise<void>>();
  const finished: (RowOutcome<R, Run> | undefined)[] = [];
  let wake = (): void => {};
  const streak = new FailureStreak(options.maxFailures);
  // What the first rows learn serves the rest.
  let width = runner.width ?? 1;
  let widest = concurrency;
  let failure: unknown;
  const stop = (why: unknown): void => {
    failure ??= why;
    runner.stop();
  };
  const onAbort = (): void => stop(batchAborted(signal?.reason));
  signal?.addEventListener('abort', onAbort);
  if (signal?.aborted) onAbort();
  try {
    for (;;) {
      // A result may stop the batch, so each is looked at before another row begins.
      while (!failure && finished.length === 0 && running.size < width) {
        const next = await source.next().catch(stop);
        if (!next || next.done || failure) break;
        const row: Promise<void> = runner.run(...next.value).then((outcome) => {
          running.delete(row);
          finished.push(outcome);
          wake();
        });
        running.add(row);
      }
      if (running.size + finished.length === 0) break;
      if (finished.length === 0) await new Promise<void>((resolve) => (wake = resolve));
      const outcome = finished.shift();
      if (!outcome) continue;
      const { wasTried, failedBefore: _, ...result } = outcome;
      // Many sites show a login's next message in whichever of its tabs loads first, and then a row misses its own.
      if (result.status === 'unknown' && result.error instanceof EngramError && result.error.facts.atEnd) widest = 1;
      const isWarm = wasTried && result.run && !/^(?:agent|model)$/.test(result.run.source);
      width = runner.width ?? (isWarm ? widest : Math.min(width, widest));
      const reason = streak.add(outcome);
      if (reason) stop(reason);
      yield result;
    }
  } finally {
    signal?.removeEventListener('abort', onAbort);
    runner.stop();
    await Promise.all([...running, source.return(undefined)]);
    await runner.close();
  }
  if (failure) throw failure;
}
