// Serves the jobs, and times contenders in turn. Each run is judged by what the server received.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { cpus, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { findBrowser } from '@engram/cdp';
import { JOBS } from './jobs.mjs';

const WARM_UP_ROUNDS = 3;
/** Lets one browser finish drawing before the next is timed. */
const BETWEEN_RUNS_MS = 60;

export const browserPath = process.env.ENGRAM_BROWSER ?? findBrowser({ headless: true });

export function describeMachine(rounds) {
  console.log(
    `${basename(browserPath)}, Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model}, ${rounds} rounds`,
  );
}

/** Gives `work` the jobs' server and a path for a store. */
export async function withSite(work) {
  const server = createServer(async (request, response) => {
    if (request.method === 'POST') server.emit('done', await text(request));
    const job = JOBS[Number(request.url.slice(1))];
    response
      .writeHead(200, { 'content-type': 'text/html' })
      .end(job ? `<!doctype html><link rel="icon" href="data:,">${job.html}` : '');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const folder = mkdtempSync(join(tmpdir(), 'engram-bench-'));
  const urlOf = (job) => `http://127.0.0.1:${server.address().port}/${JOBS.indexOf(job)}`;

  /** From the first step until the script has ended and the server has the result. */
  async function judged(job, run) {
    const done = once(server, 'done', { signal: AbortSignal.timeout(60_000) });
    const started = performance.now();
    const [[received]] = await Promise.all([done, run()]);
    if (received !== job.expected) throw new Error(`The server received "${received}", not "${job.expected}"`);
    return performance.now() - started;
  }

  try {
    await work({ urlOf, judged, cachePath: join(folder, 'cache.db') });
  } finally {
    server.close().closeAllConnections();
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Prints each script's times, and gives the medians by name. A script opens the page, and gives what is timed. */
export async function race({ urlOf, judged }, job, named, rounds, title = job.title) {
  const scripts = Object.entries(named);
  const times = new Map(scripts.map(([name]) => [name, []]));
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    // The order turns, so that no contender always follows the same one.
    for (const index of scripts.keys()) {
      const [name, open] = scripts[(index + round + WARM_UP_ROUNDS) % scripts.length];
      const run = await open(urlOf(job), job);
      await pause(BETWEEN_RUNS_MS);
      const ms = await judged(job, run);
      await pause(BETWEEN_RUNS_MS);
      if (round >= 0) times.get(name).push(ms);
    }
  }
  const quantile = (all, share) => all.toSorted((a, b) => a - b)[Math.round((all.length - 1) * share)];
  console.log(`\n${title}`);
  for (const [name, all] of times) {
    const [low, middle, high] = [0.25, 0.5, 0.75].map((share) => quantile(all, share).toFixed(1));
    console.log(`  ${name.padEnd(20)} ${middle.padStart(7)} ms   (${low} to ${high})`);
  }
  return Object.fromEntries([...times].map(([name, all]) => [name, quantile(all, 0.5)]));
}
