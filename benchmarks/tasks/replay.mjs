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
  const scripts = { 'Warm act': acting.scripts.Engram, Replay: replayer(await instance.newPage()) };
  const ratios = [];
  try {
    for (const job of JOBS) {
      const median = await race(site, job, scripts, rounds);
      ratios.push(median.Replay / median['Warm act']);
      console.log(`  A replay takes ${ratios.at(-1).toFixed(2)} times as long as warm act.`);
    }
  } finally {
    await Promise.all([acting.close(), instance.close()]);
  }
  return ratios.every((ratio) => ratio <= 1);
}
