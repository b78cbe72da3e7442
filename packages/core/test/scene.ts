// One test's site, browser context, store and stand-in model. All of it is cleared away when the test ends.

import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { SqliteStore } from '@engram/cache';
import { Engram, EngramError } from '@engram/core';
import { hostOf } from '@engram/core/host';
import { WAIT_POLICIES } from '@engram/protocol';
import { expect, onTestFinished } from 'vitest';
import { launchShared } from '../../../testing/browser.js';
import { startModelServer } from '../../../testing/model-server.js';
import { startSite } from '../../../testing/site.js';

export { clicks, refOf, step } from '../../../testing/answers.js';

// A developer's own key or settings must not reach the tests.
for (const name of Object.keys(process.env)) {
  if (/^(ENGRAM_(?!BROWSER$)|ANTHROPIC_)/.test(name)) delete process.env[name];
}

/** `vitest.config.ts` says which tests run on both drivers. */
export const DRIVER = process.env.TEST_DRIVER ?? 'cdp';

/** How many times slower than with this suite alone the machine now is. */
const slowdown = () => Math.min(3, Math.max(1, loadavg()[0] / (4 * availableParallelism())));

/** A page that has been still for a moment counts as idle, and a step that it holds up is then refused. */
const QUICK_WAITS = {
  ...WAIT_POLICIES,
  idle: { ...WAIT_POLICIES.idle, quietMs: 300 },
  giveUpAfterMs: 400,
};

/** For calls that are meant to be refused on a page that is never still. It must leave time for a verdict. */
export const BRIEFLY = {
  get timeoutMs() {
    return Math.round(1500 * slowdown());
  },
};

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'engram-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

async function launcher(ownBrowser) {
  if (DRIVER === 'playwright') return (await import('../../../testing/playwright.js')).launchOnPlaywright;
  return ownBrowser ? Engram.launch : launchShared;
}

/**
 * `answer` stands in for the model. Without it, none is configured. The test gets a context of its worker's browser,
 * unless it is about a browser's life and asks for its `ownBrowser`. One that is about waiting gives its own `waits`.
 */
export async function scene(routes, { answer, ownBrowser = false, waits = QUICK_WAITS, ...options } = {}) {
  const folder = temporaryFolder();
  const site = await startSite(typeof routes === 'string' ? { '/': routes } : routes);
  const model = answer && (await startModelServer(answer));
  onTestFinished(() => Promise.all([site.close(), model?.close()]));
  const settings = {
    cachePath: join(folder, 'cache.db'),
    downloadDir: join(folder, 'downloads'),
    logLevel: 'silent',
    // A picture of each refusal would cost more than most tests do.
    failureDir: false,
    ...(model && { model: 'openai-compatible/stand-in', baseUrl: model.url }),
    ...options,
  };

  /** Another instance on the same memory. */
  const open = async (more = {}) => {
    const launch = await launcher(ownBrowser);
    const engram = await launch({ ...settings, ...more });
    onTestFinished(() => engram.close());
    const page = await engram.newPage();
    hostOf(page).driver.waitPolicies = waits;
    if (site.routes['/']) await page.goto(site.url);
    /** Serves new HTML at the root, and loads it. */
    const show = async (html) => {
      site.routes['/'] = html;
      await page.goto(site.url);
    };
    return { engram, page, show };
  };

  const entries = async () => {
    const store = await SqliteStore.open(settings.cachePath, { readOnly: true });
    const found = [];
    for await (const entry of store.list()) found.push(entry);
    await store.close();
    return found;
  };

  /** Every byte of the database and its journals. */
  const storedBytes = () =>
    readdirSync(folder)
      .filter((name) => name.startsWith('cache.db'))
      .map((name) => readFileSync(join(folder, name), 'utf8'))
      .join('\n');

  return {
    site,
    hits: site.hits,
    asked: model?.requests,
    folder,
    settings,
    open,
    entries,
    storedBytes,
    ...(await open()),
  };
}

/** The error that a call must fail with. */
export async function refusal(call) {
  const outcome = await call.then(
    (result) => new Error(`It was not refused: ${JSON.stringify(result)}`),
    (error) => error,
  );
  if (!(outcome instanceof EngramError)) throw outcome;
  return outcome;
}

/** Runs instructions on a fresh page twice, and expects the rules first and memory after. */
export async function twice({ page, site, hits }, instructions, options) {
  const received = [];
  for (const source of ['rules', 'memory']) {
    await page.goto(site.url);
    for (const instruction of instructions)
      expect([instruction, (await page.act(instruction, options)).source]).toEqual([instruction, source]);
    received.push(hits.splice(0));
  }
  expect(received[1]).toEqual(received[0]);
  return received[0];
}

export function table(names, button = 'Delete') {
  const row = (name) =>
    `<tr><td>${name}</td><td>${name.toLowerCase().replaceAll(' ', '.')}@example.test</td><td><button onclick="hit('${button} ${name}')">${button}</button></td></tr>`;
  return `<table><thead><tr><th>Name</th><th>Email</th><th></th></tr></thead><tbody>${names.map(row).join('')}</tbody></table>`;
}

export const LOGIN = `<h1>Sign in</h1><form method="post" action="/session">
  <label>Email <input name="email"></label>
  <label>Password <input name="password" type="password"></label>
  <button>Sign in</button></form>`;
