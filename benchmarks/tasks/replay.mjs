// A replay beside the same steps as warm `act` calls.
import { Engram } from '@engram/core';
import { DRAWN, engram, VIEWPORT } from '../speed/contenders.mjs';
import { browserPath, race } from '../speed/harness.mjs';
import { JOBS } from '../speed/jobs.mjs';

/** Records the job the first time, and only replays it after that. */
export function replayer(page) {
  const recorded = new Set();
  return async (url, job) => {
    await page.goto(url);
    await page.evaluate(DRAWN);
    const agent = async () => {
      if (recorded.has(job)) throw new Error(`"${job.title}" was not replayed`);
      recorded.add(job);
      for (const { instruction } of job.steps) await page.act(instruction);
    };
    return () => page.task(job.title, agent, { variables: job.secrets });
  };
}

export async function replay(site, { rounds }) {
  const acting = await engram(browserPath, site.cachePath);
  const instance = await Engram.launch({ browserPath, cachePath: site.cachePath, viewport: VIEWPORT });
  const page = await instance.newPage();
  const alone = { 'Warm act': acting.scripts.Engram, Replay: replayer(page) };
  // `act` returns when the server has answered, and leaves the page's handling of that answer to the next call.
  const andNext = (open, tab) => async (url, job) => {
    const run = await open(url, job);
    return () => run().then(() => tab.title());
  };
  const scripts = {
    ...alone,
    'Warm act, and next': andNext(alone['Warm act'], acting.page),
    'Replay, and next': andNext(alone.Replay, page),
  };
  const ratios = [];
  try {
    for (const job of JOBS) {
      const median = await race(site, job, scripts, rounds);
      const [returned, next] = ['', ', and next'].map((more) => median[`Replay${more}`] / median[`Warm act${more}`]);
      ratios.push(returned);
      console.log(
        `  A replay takes ${returned.toFixed(2)} times as long as warm act, or ${next.toFixed(2)} with the call that follows.`,
      );
    }
  } finally {
    await Promise.all([acting.close(), instance.close()]);
  }
  return ratios.every((ratio) => ratio <= 1);
}
