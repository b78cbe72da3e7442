// One browser with one tab. Playwright sets each scene up in it, and Engram joins it over CDP.
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findBrowser } from '@engram/cdp';
import { chromium } from 'playwright-core';
import { OFFLINE_ARGS, startApp } from './apps/index.mjs';
import { witness } from './judge.mjs';

/** Runs in the page: resolves once the DOM has been still for a moment, and nothing finite is animating. */
function stillness() {
  return new Promise((resolve) => {
    const start = performance.now();
    let changed = start;
    const observer = new MutationObserver(() => {
      changed = performance.now();
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    const moving = ({ playState, effect }) => playState === 'running' && effect.getTiming().iterations !== Infinity;
    const timer = setInterval(() => {
      const now = performance.now();
      if ((now - changed < 300 || document.getAnimations().some(moving)) && now - start < 4000) return;
      clearInterval(timer);
      observer.disconnect();
      resolve();
    }, 50);
  });
}

export class Stage {
  #servers = new Map();
  #showing;

  static async open() {
    const stage = new Stage();
    stage.folder = await mkdtemp(join(tmpdir(), 'engram-drift-'));
    const profile = join(stage.folder, 'profile');
    const context = await chromium.launchPersistentContext(profile, {
      executablePath: process.env.ENGRAM_BROWSER ?? findBrowser(),
      viewport: { width: 1400, height: 900 },
      args: [...OFFLINE_ARGS, '--remote-debugging-port=0'],
    });
    context.setDefaultTimeout(20_000);
    // TodoMVC and the themes keep their state here, and each load must start alike.
    await context.addInitScript(() => window === top && location.host && localStorage.clear());
    await context.addInitScript(witness);
    const [port] = (await readFile(join(profile, 'DevToolsActivePort'), 'utf8')).split('\n');
    return Object.assign(stage, { page: context.pages()[0], cdpUrl: `http://127.0.0.1:${port}` });
  }

  /** Shows one side of a target. The page is loaded only if it shows something else, or has been spoiled. */
  async show({ app, version, screen, path, setUp, hover }) {
    const { page } = this;
    const server = `${app} ${version}`;
    if (this.#showing !== screen) {
      if (!this.#servers.has(server)) this.#servers.set(server, await startApp(app, version));
      // A goto that differs only in its fragment would not load the page again.
      if (page.url().includes('#')) await page.goto('about:blank');
      await page.goto(this.#servers.get(server).url + (typeof path === 'function' ? path(version) : path));
      await setUp?.(page, version);
      // A field that the set-up filled sends `change` when it loses focus, which must not fall within an attempt.
      await page.evaluate(() => document.activeElement?.blur());
      await page.mouse.move(0, 0);
      await page.evaluate(stillness);
      this.#showing = screen;
    }
    await (hover ? page.hover(hover) : page.mouse.move(0, 0));
  }

  spoil() {
    this.#showing = undefined;
  }

  /** The elements that a side lists. Each selector must match exactly one that is visible. */
  elements({ screen, selectors }) {
    return Promise.all(
      selectors.map(async (selector) => {
        const found = await this.page.locator(selector).filter({ visible: true }).elementHandles();
        if (found.length === 1) return found[0];
        throw new Error(`${screen}: ${selector} matches ${found.length} visible elements`);
      }),
    );
  }

  async close() {
    await this.page.context().close();
    await Promise.all([...this.#servers.values()].map((server) => server.close()));
    await rm(this.folder, { recursive: true, force: true });
  }
}

/** Orders sides so that the fewest pages are loaded. */
export const byScene = (a, b) => a.screen.localeCompare(b.screen);
