import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Call } from './call.js';

beforeEach(() => void vi.useFakeTimers({ toFake: ['performance', 'setTimeout', 'clearTimeout'] }));
afterEach(() => void vi.useRealTimers());

it('keeps its clock stopped until every pause has ended, however often one is ended', () => {
  const call = new Call('act', { timeoutMs: 100 });
  vi.advanceTimersByTime(40);
  const [first, second] = [call.pause(), call.pause()];
  first();
  first();
  vi.advanceTimersByTime(1000);
  expect(call.remainingMs).toBe(60);
  second();
  const third = call.pause();
  second();
  vi.advanceTimersByTime(1000);
  third();
  vi.advanceTimersByTime(59);
  call.check();
  vi.advanceTimersByTime(1);
  expect(() => call.check()).toThrow('did not finish within 100 ms');
});

it('sets no timer once it has ended', () => {
  const call = new Call('act');
  const resume = call.pause();
  call.end();
  resume();
  call.pause()();
  expect(vi.getTimerCount()).toBe(0);
});

it('holds its work back while it is paused, and can fail meanwhile', async () => {
  const [resumed, failed] = [new Call('act'), new Call('act')];
  const [resume] = [resumed.pause(), failed.pause()];
  const onValue = vi.fn();
  const [first, second] = [resumed, failed].map((call) => call.race(Promise.resolve(1)).then(onValue));
  await vi.advanceTimersByTimeAsync(60_000);
  failed.fail(new Error('declined'));
  await expect(second).rejects.toThrow('declined');
  expect(onValue).not.toHaveBeenCalled();
  resume();
  await first;
  expect(onValue).toHaveBeenCalledOnce();
});
