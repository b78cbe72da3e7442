// How much memory `replay --each` holds as its rows go by. It reads Linux's /proc.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, rowsOf } from './jobs.js';
import { TaughtMemory } from './taught-memory.js';

const PARTS = 10;

/** A process may end at any moment. */
function orNothing<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}

function descendantsOf(pid: number): number[] {
  const children = orNothing(() =>
    readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [],
    ),
  );
  return children.map(Number).flatMap((child) => [child, ...descendantsOf(child)]);
}

/** The proportional set size, in which pages that processes share count once. */
function megabytesOf(pids: number[]): number {
  const sizes = pids.flatMap((pid) =>
    orNothing(() => [...readFileSync(`/proc/${pid}/smaps`, 'utf8').matchAll(/^Pss: +(\d+)/gm)]),
  );
  return Math.round(sizes.reduce((sum, [, kilobytes]) => sum + Number(kilobytes), 0) / 1024);
}

export function measureFootprint(job: Job, count: number): Promise<void> {
  return TaughtMemory.with(job, undefined, async (memory) => {
    await memory.writeRows(rowsOf(job, count));
    const { child, ended } = memory.startBatch('footprint');
    const { pid = 0 } = child;
    const peaks: Record<number, { engram: number; browser: number }> = {};
    for (; child.exitCode === null; await sleep(1000)) {
      const part = Math.ceil(((await job.written()).length * PARTS) / count) || 1;
      const { engram = 0, browser = 0 } = peaks[(part * count) / PARTS] ?? {};
      peaks[(part * count) / PARTS] = {
        engram: Math.max(engram, megabytesOf([pid])),
        browser: Math.max(browser, megabytesOf(descendantsOf(pid))),
      };
    }
    assert.equal(child.exitCode, 0, await ended);
    console.log(`${job.name}: the most megabytes held in each tenth of ${count} rows`);
    console.table(peaks);
  });
}
