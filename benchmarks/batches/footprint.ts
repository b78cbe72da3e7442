// How much memory `replay --each` holds as its rows go by. It reads Linux's /proc.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, rowsOf } from './jobs.js';
import { TaughtMemory } from './taught-memory.js';

const PARTS = 10;
const POLL_MS = 3000;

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
    let [part, engram, browser] = [1, 0, 0];
    const report = (): void =>
      console.log(`  up to row ${(part * count) / PARTS}: Engram ${engram}, the browser ${browser}`);
    console.log(`${job.name}: the most megabytes held`);
    for (; child.exitCode === null; await sleep(POLL_MS)) {
      [engram, browser] = [Math.max(engram, megabytesOf([pid])), Math.max(browser, megabytesOf(descendantsOf(pid)))];
      if ((await job.written()).length <= (part * count) / PARTS) continue;
      report();
      [part, engram, browser] = [part + 1, 0, 0];
    }
    report();
    assert.equal(child.exitCode, 0, await ended);
  });
}
