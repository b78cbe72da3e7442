// Playwright sets a page up in each of its processes, and waits for all of them.
import { setTimeout as sleep } from 'node:timers/promises';
import { TIMEOUTS } from '@engram/protocol';
import type { Page } from 'playwright-core';

/** Waits for such a set-up, but not for a frozen frame, which applies it when it wakes. */
export function despiteFrozenFrames(page: Page, setUp: Promise<unknown>): Promise<unknown> {
  if (page.frames().length < 2) return setUp;
  // If the page is only slow, the set-up has reached it by the time that it answers an evaluation.
  const timeout = sleep(TIMEOUTS.frameSetUp, undefined, { ref: false });
  let isDone = false;
  const done = setUp.finally(() => {
    isDone = true;
  });
  return Promise.race([done, timeout.then(() => isDone || page.evaluate('0').catch(() => {}))]);
}
