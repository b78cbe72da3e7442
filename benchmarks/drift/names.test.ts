// Engram computes accessible names itself. Here they are compared with Chromium's own, on apps that others wrote.
import { Call } from '@engram/base';
import { CdpBrowser } from '@engram/cdp';
import { waitUntil } from '@engram/dom';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { WORLD } from '../../packages/cdp/src/driver/world.js';
import { OFFLINE_ARGS, startApp } from './apps/index.mjs';
import { install } from './apps/install.mjs';

const ADMIN_PAGES = [
  'index.html',
  'pages/forms/general.html',
  'pages/mailbox/mailbox.html',
  'pages/tables/simple.html',
];

const PAGES = [
  ...['3', '4', '5'].map((version) => ['swagger', version, ['']]),
  ['adminlte', '2', ADMIN_PAGES],
  ['adminlte', '3', ADMIN_PAGES],
  ['adminlte', '4', ['index.html', 'mailbox/inbox.html', 'tables/simple.html']],
  ...['4', '5', '6'].map((version) => ['verdaccio', version, ['']]),
  ...['vanillajs', 'react', 'vue', 'angularjs'].map((name) => ['todomvc', name, [`examples/${name}/`]]),
];

/**
 * Engram differs in three ways on purpose. It keeps the text's own case under `text-transform`. It drops the glyphs of
 * icon fonts, so a control whose whole name is a glyph falls back on its title. And it leaves out the state that
 * Chromium appends to a file input's name, which an upload changes.
 */
const COMPARE = `function (world) {
  const plain = (name) => name.replace(/[\\p{Co}\\u200b]/gu, '').replace(/\\s+/g, ' ').trim().toLowerCase();
  return [...document.querySelectorAll('a[href],button,input,select,textarea,summary,[role=button],[role=tab],h1,h2,h3,h4')]
    .filter((element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest('[aria-hidden=true],[inert]'))
    .map((element) => ({ ours: plain(globalThis[world].nodes.accessibleName(element)), theirs: plain(element.computedName.replace(/: No file chosen$/, '')) || (element.computedName.trim() && plain(element.title)), html: element.outerHTML.slice(0, 200) }));
}`;

beforeAll(install, 900_000);

it.each(PAGES)(
  'names agree with Chromium’s on %s %s',
  async (name, version, paths) => {
    const app = await startApp(name, version);
    onTestFinished(() => app.close());
    await Call.run('compare', { timeoutMs: 100_000 }, async (call) => {
      const args = [...OFFLINE_ARGS, '--enable-blink-features=ComputedAccessibilityInfo', '--window-size=1400,1000'];
      const browser = await CdpBrowser.launch({ args }, call);
      onTestFinished(() => browser.close());
      const driver = await browser.newPage(call);
      for (const path of paths) {
        await driver.goto(call, new URL(path, app.url).href);
        await waitUntil(call, driver, 'settled');
        const { value: names } = await driver.main.evaluate(call, `(${COMPARE})('${WORLD}')`, { returnByValue: true });
        expect(names.length, path).toBeGreaterThan(2);
        expect(
          names.filter(({ ours, theirs }) => ours !== theirs),
          path,
        ).toEqual([]);
      }
    });
  },
  120_000,
);
