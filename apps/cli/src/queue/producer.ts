// Puts a batch's rows on the queue, and collects what the workers make of them.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { EngramError } from '@engram/base';
import { configure, hostOf } from '@engram/core/host';
import type { Queue } from 'bullmq';
import { keyOf } from '../batch/check.js';
import type { Batch, BatchRunner } from '../batch/types.js';
import type { FileRow } from '../rows/rows-file.js';
import { optionsFrom, readMemory } from '../store.js';
import { note } from '../terminal.js';
import { connect, type QueueConnection, redisUrlOf } from './connection.js';
import {
  messageOf,
  type Outcome,
  outcomeIn,
  type QueuedBatch,
  type ResultMessage,
  type RowMessage,
  sharedFlags,
} from './messages.js';

/** So many of a batch's rows are on the queue at once. */
const WINDOW = 1000;
/** Results are polled for, since an event can be missed while Redis restarts. */
const POLL_MS = 100;
const QUIET_MS = 3000;
const DAY_SECONDS = 86_400;
const JOB_OPTIONS = {
  attempts: 6,
  backoff: { type: 'exponential', delay: 1000 },
  // For the results of a batch whose command was killed.
  removeOnComplete: { age: DAY_SECONDS },
  removeOnFail: { age: DAY_SECONDS },
};

interface Pending {
  message: RowMessage;
  key: string;
  isAdded: boolean;
  settle(outcome: Outcome | undefined): void;
}

class QueueRunner implements BatchRunner {
  readonly width = WINDOW;
  readonly #batch: Batch;
  readonly #queued: QueuedBatch;
  readonly #queue: Queue<RowMessage, ResultMessage | null>;
  readonly #signingKeys: string[];
  /** By job id. */
  readonly #pending = new Map<string, Pending>();
  #polling: Promise<void> | undefined;
  #isStopped = false;
  #hasWarned = false;

  constructor(batch: Batch, { bullmq, name, options, signingKeys }: QueueConnection) {
    const { id, source, flags, file } = batch;
    const secrets = [...(flags.secret ?? []), ...(flags.totp ?? [])];
    this.#batch = batch;
    this.#queued = { id, run: randomUUID(), source, flags: sharedFlags(flags), keys: file.keys, secrets };
    this.#queue = new bullmq.Queue(name, options);
    this.#queue.on('error', () => {});
    this.#signingKeys = signingKeys;
  }

  async keyOf(row: FileRow): Promise<string> {
    return keyOf(row, this.#batch.plan, this.#batch.file.keys);
  }

  async run(row: FileRow, index: number): ReturnType<BatchRunner['run']> {
    const [key, message] = [await this.keyOf(row), messageOf({ batch: this.#queued, row, index }, this.#signingKeys)];
    const outcome = await new Promise<Outcome | undefined>((settle) => {
      this.#pending.set(`${this.#queued.run}-${index}`, { message, key, isAdded: false, settle });
      this.#polling ??= this.#poll();
    });
    return outcome && { ...outcome, row, index };
  }

  stop(): void {
    this.#isStopped = true;
  }

  async close(): Promise<void> {
    await this.#polling;
    await this.#liftRate();
    await this.#queue.close();
  }

  /** Takes off what an earlier run of this batch has left, so that only today's file counts, and sets the rate. */
  async prepare(): Promise<void> {
    const [queue, { id, flags }] = [this.#queue, this.#batch];
    for (const job of await queue.getJobs(['waiting', 'delayed']))
      if (job?.name === id) await queue.remove(job.id ?? '');
    await this.#liftRate();
    const gapMs = flags.rate ? Math.ceil(60_000 / flags.rate) : 0;
    if (gapMs > ((await queue.getGlobalRateLimit())?.duration ?? 0)) await queue.setGlobalRateLimit(1, gapMs);
  }

  /** The rate is the whole queue's, so it stays while another batch has rows there. */
  async #liftRate(): Promise<void> {
    if ((await this.#queue.count()) === 0) await this.#queue.removeGlobalRateLimit();
  }

  async #poll(): Promise<void> {
    for (let heardAt = performance.now(); ; ) {
      await sleep(POLL_MS);
      if (this.#pending.size === 0) break;
      const isQuiet = performance.now() - heardAt > QUIET_MS;
      // A command that fails is made again at the next turn.
      const hasHeard = await this.#exchange(isQuiet).catch(() => false);
      if (hasHeard || isQuiet) heardAt = performance.now();
    }
    this.#polling = undefined;
  }

  /** After a quiet spell all rows are added again, since a Redis that has restarted may have lost some. One that it has stays as it is. */
  async #exchange(isQuiet: boolean): Promise<boolean> {
    const [queue, pending] = [this.#queue, this.#pending];
    const own = (ids: string[]): string[] => ids.filter((id) => pending.has(id));
    const finished = own(await queue.getRanges(['completed', 'failed'], 0, -1));
    await Promise.all(finished.map((id) => this.#collect(id)));
    if (this.#isStopped) {
      // A job that a worker holds cannot be removed, unless that worker has died.
      await Promise.all(
        [...pending.keys()].map(async (id) => (await this.#takeBack(id)) && this.#settle(id, undefined)),
      );
      return true;
    }
    const due = [...pending].filter(([, { isAdded }]) => isQuiet || !isAdded);
    if (due.length > 0)
      await queue.addBulk(
        due.map(([jobId, { message }]) => ({ name: this.#batch.id, data: message, opts: { ...JOB_OPTIONS, jobId } })),
      );
    for (const [, each] of due) each.isAdded = true;
    if (isQuiet && !this.#hasWarned && (await queue.getActiveCount()) + (await queue.getWorkersCount()) === 0) {
      this.#hasWarned = true;
      note('No worker has taken a row. Start one with `engram worker`, and the same --store and --scope.', 'yellow');
    }
    return finished.length > 0;
  }

  /** Says whether it is off the queue with no result. */
  async #takeBack(id: string): Promise<boolean> {
    const state = await this.#queue.getJobState(id);
    return state === 'unknown' || (state !== 'completed' && state !== 'failed' && (await this.#queue.remove(id)) === 1);
  }

  async #collect(id: string): Promise<void> {
    const { returnvalue, failedReason = '' } = (await this.#queue.getJob(id)) ?? {};
    const error = new EngramError('store_unavailable', `no worker could finish the row: ${failedReason}`, {
      remedy: "Look at the workers' output, and run it again: what is done is skipped.",
    });
    this.#settle(
      id,
      returnvalue ? outcomeIn(returnvalue) : { key: this.#pending.get(id)?.key ?? '', status: 'unknown', error },
    );
    await this.#queue.remove(id);
  }

  #settle(id: string, outcome: Outcome | undefined): void {
    this.#pending.get(id)?.settle(outcome);
    this.#pending.delete(id);
  }
}

export async function withQueueRunner(batch: Batch, work: (runner: BatchRunner) => Promise<void>): Promise<void> {
  redisUrlOf(configure(optionsFrom(batch.flags)));
  const connection = await readMemory(batch.flags, (memory) => connect(hostOf(memory)));
  try {
    const runner = new QueueRunner(batch, connection);
    await runner.prepare();
    await work(runner);
  } finally {
    connection.options.connection.disconnect();
  }
}
