import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { startHeartbeat } from './heartbeat.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const quietLink = () => ({ bytesReceived: 0, bytesUnsent: 0, abandon: vi.fn() });

it('probes a silent peer once, then gives it up', () => {
  const [link, probe] = [quietLink(), vi.fn()];
  startHeartbeat(link, probe);
  vi.advanceTimersByTime(60_000);
  expect(probe).toHaveBeenCalledOnce();
  expect(link.abandon.mock.calls).toEqual([['it answered nothing for 8 seconds']]);
});

it('keeps an idle peer that answers its probes', () => {
  const link = quietLink();
  startHeartbeat(link, () => link.bytesReceived++);
  vi.advanceTimersByTime(600_000);
  expect(link.abandon).not.toHaveBeenCalled();
});

it('allows time for a large upload that the probe is queued behind', () => {
  const link = { ...quietLink(), bytesUnsent: 10_000_000 };
  startHeartbeat(link, () => {});
  vi.advanceTimersByTime(60_000);
  expect(link.abandon).not.toHaveBeenCalled();
});

it('leaves no timer once stopped', () => {
  startHeartbeat(quietLink(), () => {})();
  expect(vi.getTimerCount()).toBe(0);
});
