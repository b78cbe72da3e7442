import { chromium } from 'playwright-core';
import type { Task, Values } from '../app.js';
import { SCRIPT_TIMEOUT_MS } from '../browser.js';

/** Runs a task's script, unchanged, in the tab that Engram is recording. */
export async function runAsAgent(cdpUrl: string, task: Task<unknown>, values: Values, version: string): Promise<void> {
  const browser = await chromium.connectOverCDP(cdpUrl);
  try {
    const page = browser.contexts()[0]?.pages()[0];
    if (!page) throw new Error('The agent was given no tab.');
    page.context().setDefaultTimeout(SCRIPT_TIMEOUT_MS);
    await task.script(page, values, version);
  } finally {
    await browser.close();
  }
}
