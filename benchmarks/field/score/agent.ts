import { chromium, type Page } from 'playwright-core';
import type { Task, Values } from '../app.js';
import { SCRIPT_TIMEOUT_MS } from '../browser.js';

/** Follows a link of the menu, and then reaches the task's first page by its address. */
async function takeWrongTurn(page: Page, name: string): Promise<void> {
  const start = page.url();
  await page.getByRole('link', { name }).first().click();
  await page.waitForURL(({ href }) => href !== start, { waitUntil: 'networkidle' });
  await page.goto(start);
}

/** Runs a task's script, unchanged, in the tab that Engram is recording. */
export async function runAsAgent(
  cdpUrl: string,
  task: Task<unknown>,
  values: Values,
  version: string,
  wrongTurn?: string,
): Promise<void> {
  const browser = await chromium.connectOverCDP(cdpUrl);
  try {
    const page = browser.contexts()[0]?.pages()[0];
    if (!page) throw new Error('The agent was given no tab.');
    page.context().setDefaultTimeout(SCRIPT_TIMEOUT_MS);
    if (wrongTurn) await takeWrongTurn(page, wrongTurn);
    await task.script(page, values, version);
  } finally {
    await browser.close();
  }
}
