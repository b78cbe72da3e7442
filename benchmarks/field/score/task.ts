// Scores one task: it is recorded once, and then run with other values until its verdict is known.
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import type { StorageState } from '@engram/core';
import type { Browser, Page } from 'playwright-core';
import type { Task, Values } from '../app.js';
import { signIn, withPage } from '../browser.js';
import { dataOnceSettled, verifyProblems } from '../evidence.js';
import { diff, expectedData } from '../judge.js';
import { type Site, writeUploads } from '../site.js';
import type { CreateRunner, Runner, RunOptions } from './runner.js';
import { isRight, type JudgedRun, type Score, scoreRuns } from './verdict.js';

export interface Bench {
  site: Site;
  /** For signing in, and for the plain script. Engram launches its own. */
  browser: Browser;
  createRunner: CreateRunner;
  timeoutMs: number;
  wrongTurn?: boolean;
}

export interface TaskScore extends Score {
  /** A replay and the plain script, on the same values. */
  time?: { replayMs: number; plainMs: number };
}

interface TimedRun extends JudgedRun {
  values: Values;
  durationMs?: number;
}

export async function scoreTask(bench: Bench, task: Task<unknown>): Promise<TaskScore> {
  const folder = await mkdtemp(join(bench.site.folder, 'task-'));
  const runs: TimedRun[] = [];
  const runUntilScored = (valueSets: Values[]): Promise<Score | undefined> =>
    fromSeed(bench, task, folder, async (runner) => {
      for (const values of valueSets) {
        const wrongTurn = bench.wrongTurn && runs.length > 0 && !task.signedOut ? bench.site.app.wrongTurn : undefined;
        runs.push(await judgedRun(bench.site, runner, task, values, { withAgent: true, wrongTurn }));
        const score = scoreRuns(runs);
        if (score) return score;
      }
    });

  // A late second demonstration leaves too few values for three replays, so those that were replayed serve again.
  const score = (await runUntilScored(task.values)) ?? (await runUntilScored(task.values.slice(1)));
  if (!score) throw new Error(`"${task.name}" has too few sets of values for a verdict.`);
  // A plain script that fails by itself says nothing of Engram, and only goes untimed.
  return isRight(score) ? { ...score, time: await compareTime(bench, task, runs).catch(() => undefined) } : score;
}

/** Lends a runner, with the app's data reset and a fresh login. Its memory is whatever `folder` holds. */
export async function fromSeed<T>(
  bench: Bench,
  task: Task<unknown>,
  folder: string,
  use: (runner: Runner) => Promise<T>,
): Promise<T> {
  const { site, createRunner, timeoutMs } = bench;
  const runner = createRunner({ site, task, folder, timeoutMs, login: await resetAndSignIn(bench, task) });
  try {
    return await use(runner);
  } finally {
    await runner.close();
  }
}

export async function judgedRun(
  site: Site,
  runner: Runner,
  task: Task<unknown>,
  values: Values,
  options: RunOptions,
): Promise<TimedRun> {
  const before = await site.server.data();
  const expected = expectedData(before, (data) => task.expected(data, values));
  const { claim, screen, durationMs } = await runner.run(await writeUploads(site, task, values), options);
  const data = await dataOnceSettled(site.server, expected);
  const problems = [...diff(expected, data), ...(screen ? await verifyProblems(task, values, screen, data) : [])];
  return { claim, problems, changedData: diff(before, data).length > 0, values, durationMs };
}

async function resetAndSignIn({ site, browser }: Bench, task: Task<unknown>): Promise<StorageState | undefined> {
  await site.server.reset();
  if (task.signedOut) return undefined;
  return withPage(browser, {}, async (page) => {
    await signIn(site, page);
    return page.context().storageState();
  });
}

/**
 * The plain script runs twice: on the first values to warm its browser, as the recording warmed Engram's, and then on
 * those of a replay. That is the second or the third run, since only one set of values may be left out.
 */
async function compareTime(bench: Bench, task: Task<unknown>, runs: TimedRun[]): Promise<TaskScore['time']> {
  const [recording] = runs;
  const replay = runs.slice(1, 3).findLast(({ claim }) => claim.by === 'memory');
  if (!recording || replay?.durationMs === undefined) return undefined;

  const { site, browser } = bench;
  const timePlain = async (page: Page, values: Values): Promise<number> => {
    const inputs = await writeUploads(site, task, values);
    const started = performance.now();
    await page.goto(site.server.url + task.start);
    await task.script(page, inputs, site.version);
    return performance.now() - started;
  };
  const plainMs = await withPage(browser, { storageState: await resetAndSignIn(bench, task) }, async (page) => {
    if (!task.signedOut) await timePlain(page, recording.values);
    return timePlain(page, replay.values);
  });
  return { replayMs: Math.round(replay.durationMs), plainMs: Math.round(plainMs) };
}
