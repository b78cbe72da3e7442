import { findBrowser } from '@engram/cdp';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import type { Site } from './site.js';

export const BROWSER_PATH = process.env.ENGRAM_BROWSER ?? findBrowser({ headless: true });
/** An app's fonts, avatars and update checks fail at once, so a result never depends on the network. */
export const BROWSER_ARGS = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'];
export const VIEWPORT = { width: 1280, height: 720 };
/** For each call in a script. */
export const SCRIPT_TIMEOUT_MS = 15_000;

export async function withBrowser<T>(use: (browser: Browser) => Promise<T>): Promise<T> {
  const browser = await chromium.launch({ executablePath: BROWSER_PATH, args: BROWSER_ARGS });
  try {
    return await use(browser);
  } finally {
    await browser.close();
  }
}

/** Lends a page in a context of its own. */
export async function withPage<T>(
  browser: Browser,
  options: BrowserContextOptions,
  use: (page: Page) => Promise<T>,
): Promise<T> {
  const context = await browser.newContext({ viewport: VIEWPORT, ...options });
  try {
    context.setDefaultTimeout(SCRIPT_TIMEOUT_MS);
    return await use(await context.newPage());
  } finally {
    await context.close();
  }
}

export async function signIn({ app, server }: Site, page: Page): Promise<void> {
  await app.signIn?.(page, server.url);
}
