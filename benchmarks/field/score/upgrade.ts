// Whether a task that was recorded on an app's first version still replays on its last. The two are one site to
// Engram, which ignores the port on loopback.
import type { Task, Values } from '../app.js';
import { type Bench, fromSeed, judgedRun } from './task.js';
import { failureOf, type Score } from './verdict.js';

/** Gives a score only if there is nothing to replay. */
export async function recordBeforeUpgrade(
  bench: Bench,
  task: Task<unknown>,
  folder: string,
): Promise<Score | undefined> {
  const run = await fromSeed(bench, task, folder, (runner) =>
    judgedRun(bench.site, runner, task, task.values[0] as Values, { withAgent: true }),
  );
  const failure = failureOf(run, true);
  return failure && { ...failure, causes: failure.causes.map((cause) => `on ${bench.site.version}: ${cause}`) };
}

export async function replayAfterUpgrade(bench: Bench, task: Task<unknown>, folder: string): Promise<Score> {
  const run = await fromSeed(bench, task, folder, (runner) =>
    judgedRun(bench.site, runner, task, task.values[1] as Values, { withAgent: false }),
  );
  return failureOf(run) ?? { verdict: 'right', causes: [] };
}
