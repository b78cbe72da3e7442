// Rows a second beside a hand-written Playwright loop. Each contender starts its own browser and signs in, on the clock.
import assert from 'node:assert/strict';
import { startRedis } from '../../testing/redis.mjs';
import { VIEWPORT, withBrowser } from '../field/browser.js';
import { type Job, type Row, rowsOf } from './jobs.js';
import { CONCURRENCY, TASK, TaughtMemory } from './taught-memory.js';

type Contender = (rows: Row[], id: string) => Promise<unknown>;

const PEER = 'Playwright loop';

function loopOf(job: Job): Contender {
  return (rows) =>
    withBrowser(async (browser) => {
      const context = await browser.newContext({ viewport: VIEWPORT });
      const pages = await Promise.all(Array.from({ length: CONCURRENCY }, () => context.newPage()));
      if (job.login && pages[0]) {
        await pages[0].goto(job.login.url);
        await job.login.script(pages[0]);
      }
      const left = rows.values();
      await Promise.all(
        pages.map(async (page) => {
          for (const row of left) {
            await page.goto(job.url.replace(/\{\{(\w+)\}\}/g, (_, column) => row[column] ?? ''));
            await job.script(page, row);
          }
        }),
      );
    });
}

function contendersOf(local: TaughtMemory, shared: TaughtMemory): Record<string, Contender> {
  return {
    [PEER]: loopOf(local.job),
    async 'engram.batch'(rows, id) {
      const engram = await local.launch();
      try {
        for await (const { error } of engram.batch(TASK, rows, { ...local.batchOptions, id })) if (error) throw error;
      } finally {
        await engram.close();
      }
    },
    'replay --each': (_, id) => local.startBatch(id).ended,
    async '--queue, one worker'(_, id) {
      const worker = shared.startWorker(CONCURRENCY);
      await shared.startBatch(id, '--queue').ended;
      worker.child.kill('SIGINT');
      await worker.ended;
    },
  };
}

export async function measureSpeed(job: Job, count: number, rounds: number, only: RegExp): Promise<void> {
  const rows = rowsOf(job, count);
  const redis = await startRedis(['appendfsync always']);
  const rates = new Map<string, number[]>();
  const race = async (local: TaughtMemory, shared: TaughtMemory): Promise<void> => {
    await Promise.all([local.writeRows(rows), shared.writeRows(rows)]);
    const contenders = Object.entries(contendersOf(local, shared)).filter(([name]) => name === PEER || only.test(name));
    for (let round = 0; round < rounds; round++)
      for (const [name, run] of round % 2 ? contenders.toReversed() : contenders) {
        await job.reset();
        const startedAt = performance.now();
        await run(rows, `${name} ${round}`);
        rates.set(name, [...(rates.get(name) ?? []), (count * 1000) / (performance.now() - startedAt)]);
        const [written, wanted] = [await job.written(), rows].map((each) =>
          each.map((row) => JSON.stringify(row)).sort(),
        );
        assert.deepEqual(written, wanted, `${name} did not write each row once.`);
      }
  };
  await TaughtMemory.with(job, undefined, (local) =>
    TaughtMemory.with(job, redis.url, (shared) => race(local, shared)),
  ).finally(() => redis.close());

  const median = (name: string): number => rates.get(name)?.toSorted((a, b) => a - b)[rounds >> 1] ?? 0;
  console.log(`${job.name}: ${count} rows, ${CONCURRENCY} at once, the median of ${rounds} rounds`);
  for (const name of rates.keys())
    console.log(
      `  ${name.padEnd(22)}${median(name).toFixed(2).padStart(7)} rows/s  ${(median(name) / median(PEER)).toFixed(2)}×`,
    );
}
