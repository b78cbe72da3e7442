// A command is set up and verified with Playwright, and carried out by Engram, so both must hold one tab.
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { Engram, type EngramPage } from '@engram/core';
import { type BrowserContext, chromium, type Page } from 'playwright-core';
import type { Command } from '../app.js';
import { BROWSER_ARGS, BROWSER_PATH, SCRIPT_TIMEOUT_MS, signIn, VIEWPORT } from '../browser.js';
import { freePort } from '../setup/server.js';
import type { Site } from '../site.js';

/** An app that polls is never idle. */
const IDLE_TIMEOUT_MS = 3000;

export interface SharedBrowser {
  site: Site;
  context: BrowserContext;
  cdpUrl: string;
}

export async function withSharedBrowser<T>(site: Site, use: (browser: SharedBrowser) => Promise<T>): Promise<T> {
  const port = await freePort();
  // Engram opens its tabs in the default context, which Playwright shows only as a persistent one.
  const context = await chromium.launchPersistentContext('', {
    executablePath: BROWSER_PATH,
    args: [...BROWSER_ARGS, `--remote-debugging-port=${port}`],
    viewport: VIEWPORT,
  });
  try {
    context.setDefaultTimeout(SCRIPT_TIMEOUT_MS);
    return await use({ site, context, cdpUrl: `http://127.0.0.1:${port}` });
  } finally {
    await context.close();
  }
}

type UseTab<T> = (engramPage: EngramPage, page: Page) => Promise<T>;

/** Lends a tab with the seed data and a fresh login. Its memory is whatever `folder` holds. */
export async function withSignedInTab<T>(
  { site, context, cdpUrl }: SharedBrowser,
  folder: string,
  use: UseTab<T>,
): Promise<T> {
  await site.server.reset();
  const engram = await Engram.connect(cdpUrl, {
    cachePath: join(folder, 'memory.db'),
    downloadDir: folder,
    logLevel: 'silent',
  });
  const otherTabs = context.pages();
  try {
    const [page, engramPage] = await Promise.all([context.waitForEvent('page'), engram.newPage()]);
    await clearStorage(page, site.server.url);
    await signIn(site, page);
    // With no listener, Playwright would answer the dialogs that are Engram's to answer.
    page.on('dialog', () => {});
    return await use(engramPage, page);
  } finally {
    await engram.close();
    await Promise.all(context.pages().flatMap((page) => (otherTabs.includes(page) ? [] : page.close())));
  }
}

/** Lends such a tab on the screen that `start` and `before` lead to, with an empty memory. */
export async function withSharedTab<T>(
  browser: SharedBrowser,
  { start, before }: Pick<Command<unknown>, 'start' | 'before'>,
  use: UseTab<T>,
): Promise<T> {
  const { folder, server } = browser.site;
  return withSignedInTab(browser, await mkdtemp(join(folder, 'tab-')), async (engramPage, page) => {
    await page.goto(server.url + start);
    await before?.(page);
    // Engram's timeout is short here, and is not to be spent on the app's start.
    await page.waitForLoadState('networkidle', { timeout: IDLE_TIMEOUT_MS }).catch(() => {});
    return use(engramPage, page);
  });
}

async function clearStorage(page: Page, origin: string): Promise<void> {
  await page.context().clearCookies();
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' });
  await session.detach();
}
