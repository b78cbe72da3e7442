// Many replays in one process, with what it holds counted as they go.
import { setTimeout as pause } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { CdpBrowser } from '@engram/cdp';
import { Engram } from '@engram/core';
import { browserPath } from '../speed/harness.mjs';
import { JOBS } from '../speed/jobs.mjs';
import { replayer } from './replay.mjs';

const SAMPLES = 5;
/** The engine compiles more as it warms, and bounded tables fill. */
const WARM_UP_REPLAYS = 600;
const MOST_GROWTH_BYTES = 500_000;

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

/** Opens a page, and counts the protocol's sessions and the subscriptions that are made on them from then on. */
async function watchedPage(engram) {
  const counts = { listeners: 0, sessions: 1 };
  const { newPage } = CdpBrowser.prototype;
  let driver;
  CdpBrowser.prototype.newPage = async function (call) {
    driver = await newPage.call(this, call);
    this.tap((_, text) => {
      counts.sessions +=
        text.startsWith('{"method":"Target.attachedToTarget"') -
        text.startsWith('{"method":"Target.detachedFromTarget"');
    });
    return driver;
  };
  const page = await engram.newPage();
  CdpBrowser.prototype.newPage = newPage;
  for (const [object, name] of [
    [driver.session, 'on'],
    [driver.session, 'onEnd'],
    [driver, 'listen'],
  ]) {
    const subscribe = object[name].bind(object);
    object[name] = (...args) => {
      const unsubscribe = subscribe(...args);
      counts.listeners++;
      return () => {
        counts.listeners--;
        unsubscribe();
      };
    };
  }
  return { page, counts, session: driver.session };
}

export async function leaks({ urlOf, judged, cachePath }, { replays }) {
  const [job] = JOBS;
  const engram = await Engram.launch({ browserPath, cachePath, scope: 'leaks' });
  const samples = [];
  try {
    const { page, counts, session } = await watchedPage(engram);
    const open = replayer(page);
    const repeat = async (count) => {
      for (let index = 0; index < count; index++) await judged(job, await open(urlOf(job), job));
    };
    for (let sample = 0; sample <= SAMPLES; sample++) {
      await repeat(sample === 0 ? WARM_UP_REPLAYS : replays / SAMPLES);
      await session.send('HeapProfiler.collectGarbage');
      await pause(100);
      collect();
      const { jsEventListeners, documents } = await session.send('Memory.getDOMCounters');
      samples.push({
        replays: (sample * replays) / SAMPLES,
        heapBytes: process.memoryUsage().heapUsed,
        ...counts,
        pageListeners: jsEventListeners,
        documents,
      });
    }
  } finally {
    await engram.close();
  }
  console.log(`\n${replays} replays of "${job.title}", after ${WARM_UP_REPLAYS} to warm up`);
  console.table(samples);
  const growth = (key) => samples.at(-1)[key] - samples[0][key];
  return (
    growth('heapBytes') < MOST_GROWTH_BYTES &&
    ['listeners', 'sessions', 'pageListeners', 'documents'].every((key) => growth(key) <= 0)
  );
}
