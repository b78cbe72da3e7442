// A driver with no browser, on a fake clock. Each read of the page's activity takes as long as it was asked to wait.
import { Call } from '@engram/base';
import { WAIT_POLICIES } from '@engram/protocol';
import { onTestFinished, vi } from 'vitest';

/** `busyUntil` gives, for each kind of pending work, the time at which it ends. */
export function scriptedPage(busyUntil = {}, { timeoutMs = 30_000, policies = {} } = {}) {
  vi.useFakeTimers();
  const call = new Call('test', { timeoutMs });
  onTestFinished(() => {
    call.end();
    vi.useRealTimers();
  });
  const now = () => call.elapsedMs;
  const isPending = (work) => now() < (busyUntil[work] ?? 0);
  const invoked = [];
  const answers = {
    activity(_version, ms) {
      vi.advanceTimersByTime(ms);
      const pending = Object.keys(busyUntil).filter((work) => /timer|parsing|animation/i.test(work) && isPending(work));
      return { version: 0, quietMs: Math.max(0, now() - (busyUntil.mutation ?? -60_000)), pending, redrawn: false };
    },
    windowedScrollers: () => [],
  };
  const main = {
    async invoke(_call, method, ...args) {
      call.check();
      invoked.push(method);
      return answers[method]?.(...args);
    },
  };
  const driver = { main, network: { has: isPending }, waitPolicies: { ...WAIT_POLICIES, ...policies } };
  return { call, driver, now, invoked };
}
