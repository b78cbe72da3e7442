// Stands in for `Engram.launch`, so that core's tests can run on the Playwright driver.
import { pageOf } from '@engram/core/host';
import { chromium } from 'playwright-core';
import { EmbeddedEngram } from '../apps/playwright/src/embedded.js';
import { findBrowser } from '../packages/cdp/src/index.js';

export const browserPath = () => process.env.ENGRAM_BROWSER ?? findBrowser({ headless: true });

function launchChromium(options = {}) {
  return chromium.launch({ executablePath: browserPath(), ...options });
}

let shared: ReturnType<typeof launchChromium> | undefined;

/** One for each test worker. It ends with the worker, as its pipe closes. */
export function sharedChromium() {
  shared ??= launchChromium({ handleSIGTERM: false });
  return shared;
}

export async function launchOnPlaywright({ viewport, browserArgs: args, browserPath: executablePath, ...options }) {
  const own = (args ?? executablePath) && launchChromium({ args, executablePath: executablePath ?? browserPath() });
  const [embedded, browser] = await Promise.all([EmbeddedEngram.open(options), own ?? sharedChromium()]);
  const context = await browser.newContext({ viewport });
  const pageFor = (page) => pageOf(embedded.pageHostOf(embedded.driverFor(page)));
  return {
    memory: embedded.memory,
    stats: () => embedded.host.stats,
    pages: () => context.pages().map(pageFor),
    async newPage() {
      const page = await context.newPage();
      await embedded.driverFor(page).ready;
      return pageFor(page);
    },
    close: () => embedded.close().finally(() => (own ? browser : context).close()),
  };
}
