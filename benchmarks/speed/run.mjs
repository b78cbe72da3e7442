// Warm `act` beside hand-written Playwright and raw CDP, interleaved, and judged by what the server received.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { cpus, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { findBrowser } from '@engram/cdp';
import { engram, playwright, rawProtocol } from './contenders.mjs';
import { JOBS } from './jobs.mjs';

const WARM_UP_ROUNDS = 3;
const LEAST_RATIO = 2;
/** Lets one browser finish drawing before the next is timed. */
const BETWEEN_RUNS_MS = 60;

const { values: flags } = parseArgs({
  options: { rounds: { type: 'string', default: '30' }, only: { type: 'string', default: '' } },
});

const server = createServer(async (request, response) => {
  if (request.method === 'POST') server.emit('done', await text(request));
  const job = JOBS[Number(request.url.slice(1))];
  response
    .writeHead(200, { 'content-type': 'text/html' })
    .end(job ? `<!doctype html><link rel="icon" href="data:,">${job.html}` : '');
});
await once(server.listen(0, '127.0.0.1'), 'listening');

/** From the first step until the script has ended and the server has the result. */
async function time(open, job) {
  const run = await open(`http://127.0.0.1:${server.address().port}/${JOBS.indexOf(job)}`, job);
  await pause(BETWEEN_RUNS_MS);
  const done = once(server, 'done', { signal: AbortSignal.timeout(30_000) });
  const started = performance.now();
  const [[received]] = await Promise.all([done, run()]);
  const ms = performance.now() - started;
  if (received !== job.expected) throw new Error(`The server received "${received}", not "${job.expected}"`);
  await pause(BETWEEN_RUNS_MS);
  return ms;
}

const quantile = (times, share) => times.toSorted((a, b) => a - b)[Math.round((times.length - 1) * share)];

const browserPath = process.env.ENGRAM_BROWSER ?? findBrowser({ headless: true });
const folder = mkdtempSync(join(tmpdir(), 'engram-bench-'));
const contenders = [
  await rawProtocol(browserPath),
  await engram(browserPath, join(folder, 'cache.db')),
  await playwright(browserPath),
];
const scripts = contenders.flatMap((contender) => Object.entries(contender.scripts));
console.log(
  `${basename(browserPath)}, Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model}, ${flags.rounds} rounds`,
);

try {
  for (const job of JOBS.filter(({ title }) => title.toLowerCase().includes(flags.only.toLowerCase()))) {
    const times = new Map(scripts.map(([name]) => [name, []]));
    for (let round = -WARM_UP_ROUNDS; round < Number(flags.rounds); round++) {
      // The order turns, so that no contender always follows the same one.
      for (const index of scripts.keys()) {
        const [name, open] = scripts[(index + round + WARM_UP_ROUNDS) % scripts.length];
        const ms = await time(open, job);
        if (round >= 0) times.get(name).push(ms);
      }
    }
    const median = (name) => quantile(times.get(name), 0.5);
    const ratio = Math.min(median('Playwright, by id'), median('Playwright, by role')) / median('Engram');
    console.log(`\n${job.title}`);
    for (const [name, all] of times) {
      const [low, middle, high] = [0.25, 0.5, 0.75].map((share) => quantile(all, share).toFixed(1));
      console.log(`  ${name.padEnd(20)} ${middle.padStart(7)} ms   (${low} to ${high})`);
    }
    console.log(
      `  Engram is ${ratio.toFixed(2)} times as fast as the faster Playwright script, and takes ${(median('Engram') / median('Raw CDP')).toFixed(2)} times the floor.`,
    );
    if (ratio < LEAST_RATIO) process.exitCode = 1;
  }
} finally {
  await Promise.all(contenders.map((contender) => contender.close()));
  server.close().closeAllConnections();
  rmSync(folder, { recursive: true, force: true });
}
