import type { Call } from '@engram/base';
import type { PolicyName } from '@engram/protocol';
import type { Driver, Frame } from '../driver/port.js';
import { WorkTracker } from './work-tracker.js';

/**
 * Runs `check` at once, and again whenever the page may have changed, until it gives something other than `undefined`.
 * To give up before the call's deadline, it throws once its `page` meets a policy.
 */
export async function poll<T>(
  call: Call,
  driver: Driver,
  check: (page: WorkTracker) => T | undefined | Promise<T | undefined>,
  frame?: Frame,
  intervalMs?: number,
): Promise<T> {
  for (const page = new WorkTracker(call, driver); ; await page.next(frame, intervalMs)) {
    const result = await check(page);
    if (result !== undefined) return result;
  }
}

/** Polls until `check` gives something other than `false`. A page that has settled without that gives `false`. */
export function pollUntilSettled<T>(
  call: Call,
  driver: Driver,
  check: () => Promise<T | false>,
  frame?: Frame,
): Promise<T | false> {
  return poll(call, driver, async (page) => (await check()) || (page.settled ? false : undefined), frame);
}

export function waitUntil(call: Call, driver: Driver, policy: PolicyName, frame?: Frame): Promise<WorkTracker> {
  return poll(call, driver, (page) => (page.meets(policy) ? page : undefined), frame);
}

/** Lets the page run the tasks that it has queued, such as the handlers of an input or an answer. */
export async function yieldToPage(call: Call, driver: Driver, frame: Frame = driver.main): Promise<void> {
  if (!driver.closed) await frame.invoke(call, 'activity', -1, 0);
}
