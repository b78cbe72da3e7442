// Playwright sets a page up in each of its processes, and waits for all of them.
import { withTimeout } from '@engram/base';
import { TIMEOUTS } from '@engram/protocol';
import type { Page } from 'playwright-core';

/** Waits for such a set-up, but not for a frozen frame, which applies it when it wakes. */
export async function despiteFrozenFrames(page: Page, setUp: Promise<unknown>): Promise<unknown> {
  if (page.frames().length < 2) return setUp;
  if ((await withTimeout(setUp, TIMEOUTS.frameSetUp, 'late')) !== 'late') return undefined;
  // If the page is only slow, the set-up has reached it by the time that it answers an evaluation.
  return Promise.race([setUp, page.evaluate('0').catch(() => {})]);
}
