// Agents for tests of tasks.
import { chromium } from 'playwright-core';
import { expect } from 'vitest';

/** An outside agent: a Playwright script that is given only the address. */
export function playwright(script) {
  return async (context) => {
    const browser = await chromium.connectOverCDP(context.cdpUrl);
    try {
      const [page] = browser.contexts()[0].pages();
      page.setDefaultTimeout(10_000);
      await script(page, { ...context, browser });
    } finally {
      await browser.close();
    }
  };
}

/** An agent that calls `act`. */
export function acts(...instructions) {
  return async ({ page }) => {
    for (const instruction of instructions) await page.act(instruction);
  };
}

export function unwanted() {
  throw new Error('The agent was called');
}

/** Records a task at the site's root, and gives what the server received. */
export async function record({ page, site, hits }, agent, options) {
  const run = await page.task('the task', agent, { url: site.url, ...options });
  expect(run.unsaved).toBeUndefined();
  expect(run.source).toBe('agent');
  return hits.splice(0);
}

/** Replays it with no agent, and gives what the server received. */
export async function replay({ page, site, hits }, { source = 'memory', ...options } = {}) {
  const run = await page.task('the task', { url: site.url, timeoutMs: 8000, ...options });
  expect([run.source, run.miss].slice(0, source === 'memory' ? 2 : 1)).toEqual(
    source === 'memory' ? [source, undefined] : [source],
  );
  return hits.splice(0);
}

export async function dryRun({ page, site }, variables) {
  const { steps } = await page.task('the task', { url: site.url, variables, dryRun: true });
  return steps.map(({ description }) => description);
}
