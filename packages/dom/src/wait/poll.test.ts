import { describe, expect, it } from 'vitest';
import { scriptedPage } from '../../test/scripted-driver.js';
import { poll, waitUntil } from './poll.js';

async function timeUntil(policy, busyUntil, options) {
  const { call, driver, now } = scriptedPage(busyUntil, options);
  await waitUntil(call, driver, policy);
  return now();
}

describe('a policy', () => {
  it.each([
    ['settled', {}, 0],
    ['settled', { request: 800 }, 800],
    ['settled', { mutation: 400 }, 520],
    ['settled', { longTimer: 8000, slowFrame: 8000 }, 0],
    ['drained', { longTimer: 8000 }, 8000],
    ['idle', { slowFrame: 4000 }, 4000],
    ['answered', { gestureTimer: 200, request: 600, mutation: 5000 }, 600],
    ['flushed', { request: 5000 }, 0],
    ['hydrated', { script: 400, startupTimer: 1000 }, 1000],
  ])('%s, with the work %j, is met after %i ms', async (policy, busyUntil, ms) => {
    expect(await timeUntil(policy, busyUntil)).toBe(ms);
  });

  it.each([
    ['mutation', 2000],
    ['timer', 5000],
    ['request', 10_000],
  ])('lets an endless %s hold things up for %i ms', async (work, ms) => {
    expect(await timeUntil('settled', { [work]: Infinity })).toBe(ms);
  });

  it('leaves a short call half of its time', async () => {
    expect(await timeUntil('settled', { request: Infinity }, { timeoutMs: 2000 })).toBe(1000);
  });

  it('is the driver’s to replace', async () => {
    const policies = { settled: { awaits: { request: 200 }, share: 1 } };
    expect(await timeUntil('settled', { request: Infinity }, { policies })).toBe(200);
  });
});

describe('poll', () => {
  it('costs no round trip when the first check has its answer, and takes false for one', async () => {
    const { call, driver, invoked } = scriptedPage();
    expect([await poll(call, driver, (page) => page.settled), invoked]).toEqual([false, []]);
  });

  it('ends at the call’s deadline', async () => {
    const { call, driver } = scriptedPage({}, { timeoutMs: 1000 });
    await expect(poll(call, driver, () => undefined)).rejects.toMatchObject({ code: 'timeout' });
  });
});
