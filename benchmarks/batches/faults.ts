// No row is written twice, whatever is killed. The site's own data is the judge.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { randomFrom } from '../../testing/mutations/random.mjs';
import { startRedis } from '../../testing/redis.mjs';
import { type Job, type Row, rowsOf } from './jobs.js';
import { CONCURRENCY, type Command, TaughtMemory } from './taught-memory.js';

export interface FaultOptions {
  rows: number;
  kills: number;
  expiries: number;
  seed: number;
}

/** A fault comes at any moment within so long after its row, and so at any point of another. */
const JITTER_MS = 1000;
const POLL_MS = 700;
const WORKERS = 3;
const ROWS_PER_WORKER = 2;

/** Calls each fault once the site holds its share of the rows, and then waits for the batch to end. */
async function inflict(
  job: Job,
  faults: [share: number, fault: () => unknown][],
  { rows, seed }: FaultOptions,
  batch: () => Command,
): Promise<void> {
  const random = randomFrom(seed);
  const isRunning = (): boolean => batch().child.exitCode === null;
  let written = 0;
  // A file that the site is rewriting cannot be read.
  const countWritten = async (): Promise<number> =>
    (written = (await job.written().catch(() => undefined))?.length ?? written);
  for (const [share, fault] of faults.toSorted(([a], [b]) => a - b)) {
    const before = await countWritten();
    while (isRunning() && (await countWritten()) <= Math.max(before, share * rows)) await sleep(POLL_MS);
    await sleep(random.between(0, JITTER_MS));
    assert.ok(isRunning(), 'The batch ended before all its faults.');
    await fault();
  }
  // The rows of earlier kills are listed at each start.
  console.error((await batch().ended).replace(/^Row .*unfinished.*is not known\n/gm, ''));
}

function atRandom(count: number, seed: number, fault: () => unknown): [number, () => unknown][] {
  const random = randomFrom(seed);
  return Array.from({ length: count }, () => [random.between(0, 800) / 1000, fault]);
}

async function judge(memory: TaughtMemory, rows: Row[], mostUnknown: number, faults: string): Promise<void> {
  const { key, name } = memory.job;
  const [written, results] = [await memory.job.written(), await memory.results()];
  const [held, given] = [written, rows].map((each) => new Set(each.map((row) => JSON.stringify(row))));
  const having = (status: RegExp): Row[] => rows.filter((_, index) => status.test(results[index]?.status ?? ''));
  const isHeld = (row: Row): boolean => held?.has(JSON.stringify(row)) === true;
  const [done, unknown] = [having(/^(?:done|skipped)$/), having(/^unknown$/)];
  const figures = {
    'written twice': written.length - new Set(written.map((row) => row[key])).size,
    'written otherwise': written.filter((row) => !given?.has(JSON.stringify(row))).length,
    'done, and not written': done.filter((row) => !isHeld(row)).length,
    'neither done nor unknown': rows.length - done.length - unknown.length,
  };
  console.log(`${name}, ${rows.length} rows, ${faults}`);
  console.log({
    done: done.length,
    unknown: unknown.length,
    'unknown, and written': unknown.filter(isHeld).length,
    ...figures,
  });
  assert.deepEqual(Object.values(figures), [0, 0, 0, 0]);
  assert.ok(unknown.length <= mostUnknown, `At most ${mostUnknown} rows were in flight at a kill.`);
}

export function measureKills(job: Job, options: FaultOptions): Promise<void> {
  const { kills, expiries, seed } = options;
  return TaughtMemory.with(job, undefined, async (memory) => {
    const rows = rowsOf(job, options.rows);
    await memory.writeRows(rows);
    let batch = memory.startBatch('kills');
    const kill = async (): Promise<void> => {
      batch.child.kill('SIGKILL');
      await batch.ended;
      batch = memory.startBatch('kills');
    };
    const faults = [...atRandom(kills, seed + 1, kill), ...atRandom(expiries, seed + 2, () => job.login?.end())];
    await inflict(job, faults, options, () => batch);
    await judge(memory, rows, kills * CONCURRENCY, `killed ${kills} times, signed out ${expiries} times`);
  });
}

export async function measureQueue(job: Job, options: FaultOptions): Promise<void> {
  const { expiries, seed } = options;
  const redis = await startRedis(['appendfsync always']);
  const workers: Command[] = [];
  await TaughtMemory.with(job, redis.url, async (memory) => {
    const rows = rowsOf(job, options.rows);
    await memory.writeRows(rows);
    while (workers.length < WORKERS) workers.push(memory.startWorker(ROWS_PER_WORKER));
    const batch = memory.startBatch('queue', '--queue');
    const faults = atRandom(expiries, seed + 2, () => job.login?.end());
    faults.push([0.5, () => workers[0]?.child.kill('SIGKILL')], [0.3, () => redis.kill().then(redis.start)]);
    await inflict(job, faults, options, () => batch);
    await judge(
      memory,
      rows,
      ROWS_PER_WORKER,
      `${WORKERS} workers, one killed, Redis killed once, signed out ${expiries} times`,
    );
  }).finally(async () => {
    for (const { child } of workers) child.kill('SIGINT');
    await Promise.all(workers.map(({ ended }) => ended));
    await redis.close();
  });
}
