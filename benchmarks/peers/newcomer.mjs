// A new process that loads one tool, and takes one step in each of some new pages. It prints what each added page cost it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';

const { tool, url, step, pages, browserPath, folder, modelUrl } = JSON.parse(process.argv[2]);

/** Loads nothing but Node's own modules. */
function bareProtocol() {
  const flags = ['--headless', '--no-first-run', '--no-startup-window', '--remote-debugging-pipe'];
  flags.push(
    // Of Engram's flags, the one that shortens a start.
    '--enable-features=NetworkServiceInProcess2',
    `--user-data-dir=${mkdtempSync(join(folder, 'profile-'))}`,
    ...(process.getuid?.() ? [] : ['--no-sandbox']),
  );
  const browser = spawn(browserPath, flags, { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
  let [sent, unread] = [0, ''];
  browser.stdio[4].on('data', (chunk) => {
    const messages = (unread + chunk).split('\0');
    unread = messages.pop();
    for (const { id, method, result } of messages.map((text) => JSON.parse(text))) browser.emit(method ?? id, result);
  });
  const send = async (method, params, sessionId) => {
    browser.stdio[3].write(`${JSON.stringify({ id: ++sent, method, params, sessionId })}\0`);
    return (await once(browser, sent))[0];
  };
  return {
    async visit() {
      const { targetId } = await send('Target.createTarget', { url: 'about:blank' });
      const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
      await send('Page.enable', {}, sessionId);
      await Promise.all([once(browser, 'Page.loadEventFired'), send('Page.navigate', { url }, sessionId)]);
      for (const type of ['mousePressed', 'mouseReleased'])
        await send('Input.dispatchMouseEvent', { type, ...step.point, button: 'left', clickCount: 1 }, sessionId);
    },
    close: () => Promise.all([send('Browser.close'), once(browser, 'exit')]),
  };
}

const inNewPages = (owner, perform, closable = owner) => ({
  async visit() {
    const page = await owner.newPage();
    await page.goto(url);
    await perform(page);
  },
  close: () => closable.close(),
});

const TOOLS = {
  'Raw CDP': bareProtocol,
  async Engram() {
    const { Engram } = await import('@engram/core');
    const engram = await Engram.launch({ browserPath, cachePath: join(folder, 'cache.db') });
    return inNewPages(engram, (page) => page.act(step.instruction));
  },
  async Playwright() {
    const { chromium } = await import('playwright-core');
    const browser = await chromium.launch({ executablePath: browserPath });
    return inNewPages(await browser.newContext(), (page) => page.click(step.selector), browser);
  },
  async Puppeteer() {
    const { launchPuppeteer, perform } = await import('./puppeteer.mjs');
    return inNewPages(await launchPuppeteer(browserPath), (page) => perform(page, step));
  },
  async Stagehand() {
    const { launchStagehand, perform } = await import('./stagehand.mjs');
    const stagehand = await launchStagehand({ browserPath, cacheDir: join(folder, 'stagehand'), modelUrl });
    return inNewPages(stagehand.context, (page) => perform(stagehand, page, step), stagehand);
  },
};

function bytesHeld() {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

const { visit, close } = await TOOLS[tool]();
await visit();
if (pages > 0) {
  // The first few also compile code, which is no cost of a page.
  for (let page = 0; page < pages / 2; page++) await visit();
  const before = bytesHeld();
  for (let page = 0; page < pages; page++) await visit();
  console.log((bytesHeld() - before) / pages);
}
// A browser that closes straight after a click may never send what the click asked for.
await once(process.stdin.resume(), 'end');
await close();
