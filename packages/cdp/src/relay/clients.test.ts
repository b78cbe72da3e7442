import { Call } from '@engram/base';
import { chromium } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { runSelenium } from '../../../../testing/selenium.js';
import { lendTab, sharedBrowser } from '../../test/lent-tab.js';
import { evaluate } from '../../test/raw-browser.js';
import { CdpBrowser } from '../driver/browser.js';
import { findBrowser } from '../launch/find.js';
import { connect } from '../protocol/connect.js';
import type { Connection } from '../protocol/connection.js';
import { openRelay } from './relay.js';

const SOON = { timeout: 10_000 };

/** As Engram's driver does, the lender attaches to every new tab, and resumes it. */
async function autoAttach(connection: Connection): Promise<void> {
  const { root } = connection;
  const resume = ({ sessionId }: { sessionId: string }): void =>
    void connection
      .session(sessionId)
      ?.send('Runtime.runIfWaitingForDebugger')
      .catch(() => {});
  onTestFinished(root.on('Target.attachedToTarget', resume));
  await root.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, flatten: true });
  onTestFinished(async () => {
    await root.send('Target.setAutoAttach', { autoAttach: false, waitForDebuggerOnStart: false, flatten: true });
  });
}

describe.each([
  ['the headless shell', true],
  ['a full browser', false],
])('on %s,', (_, headless) => {
  const browser = sharedBrowser({ browserPath: findBrowser({ headless }) ?? 'chromium' });

  it('Playwright works in the lent tab, its popup, its frame and a new context, and sees no other tab', async () => {
    const tabs: string[] = [];
    const { relay, site, tab } = await lendTab(browser(), { onTab: (id) => void tabs.push(id) });
    await autoAttach(browser());
    const agent = await chromium.connectOverCDP(relay.url);
    const [context] = agent.contexts();
    expect(context.pages().map((page) => page.url())).toEqual([`${site.url}/`]);
    const [page] = context.pages();
    await page.fill('#name', 'Zoë');
    await page.click('#save');
    const [popup] = await Promise.all([page.waitForEvent('popup'), page.click('#help')]);
    await popup.click('#ok');
    await page.goto(`${site.url}/framed`);
    await page.frameLocator('iframe').locator('#ok').click();
    const second = await (await agent.newContext()).newPage();
    await second.goto(site.url);
    await second.click('#save');
    await expect.poll(() => site.hits.toSorted(), SOON).toEqual(['popup', 'popup', 'saved ', 'saved Zoë', 'worker']);
    await agent.close();

    expect(tabs).toHaveLength(1);
    expect(await evaluate(tab, 'location.pathname')).toBe('/framed');
  });

  it('Puppeteer does the same, and its close() leaves the browser open', async () => {
    const tabs: string[] = [];
    const { relay, site, tab } = await lendTab(browser(), { onTab: (id) => void tabs.push(id) });
    await autoAttach(browser());
    const agent = await puppeteer.connect({ browserURL: relay.url });
    const [page, ...others] = await agent.pages();
    expect([page.url(), others]).toEqual([`${site.url}/`, []]);
    await page.type('#name', 'Ada');
    await page.click('#save');
    await page.click('#help');
    const popup = await (await agent.waitForTarget((target) => target.url().endsWith('/popup'))).asPage();
    await popup.locator('#ok').click();
    await page.bringToFront();
    await page.goto(`${site.url}/framed`);
    await (await page.waitForFrame((frame) => frame.url().endsWith('/popup'))).$eval('button', (ok) => ok.click());
    const second = await (await agent.createBrowserContext()).newPage();
    await second.goto(site.url);
    await second.click('#save');
    await expect.poll(() => site.hits.toSorted(), SOON).toEqual(['popup', 'popup', 'saved ', 'saved Ada', 'worker']);
    await agent.close();

    expect(tabs).toHaveLength(1);
    await expect.poll(() => relay.clients).toBe(0);
    expect(await evaluate(tab, 'location.pathname')).toBe('/framed');
  });

  it('Selenium starts in the lent tab, follows its popup and opens a tab', async () => {
    const tabs: string[] = [];
    const { relay, site, tab, targetId } = await lendTab(browser(), { onTab: (id) => void tabs.push(id) });
    await autoAttach(browser());
    const printed = await runSelenium(
      relay.url,
      `
      import os
      from selenium.webdriver.support.ui import WebDriverWait
      lent = driver.current_window_handle
      print(*driver.window_handles)
      driver.find_element(By.ID, 'name').send_keys(os.environ['NAME'])
      driver.find_element(By.ID, 'save').click()
      driver.find_element(By.ID, 'help').click()
      WebDriverWait(driver, 10, 0.05).until(lambda _: len(driver.window_handles) == 2)
      driver.switch_to.window(next(each for each in driver.window_handles if each != lent))
      WebDriverWait(driver, 10, 0.05).until(lambda _: driver.find_element(By.ID, 'ok')).click()
      driver.switch_to.new_window('tab')
      print(driver.current_window_handle)
      `,
      { NAME: 'Grace' },
    );
    await expect.poll(() => site.hits, SOON).toEqual(['saved Grace', 'popup']);
    expect(printed.split('\n')).toEqual([targetId, ...tabs]);
    expect(await evaluate(tab, 'document.title')).toBe('Shop');
  });

  it('the lent tab comes first for each client, though its popups are open already', async () => {
    const { relay, site, tab, targetId } = await lendTab(browser());
    await evaluate(tab, `for (let count = 0; count < 4; count++) void open('/popup')`);
    const { webSocketDebuggerUrl } = await (await fetch(`${relay.url}/json/version`)).json();
    const [playwright, byHttp, bySocket] = await Promise.all([
      chromium.connectOverCDP(webSocketDebuggerUrl),
      puppeteer.connect({ browserWSEndpoint: relay.url }),
      puppeteer.connect({ browserWSEndpoint: webSocketDebuggerUrl }),
    ]);
    expect(relay.clients).toBe(3);
    for (const pages of [playwright.contexts()[0].pages(), await byHttp.pages(), await bySocket.pages()]) {
      expect([pages.length, pages[0].url()]).toEqual([5, `${site.url}/`]);
    }
    const windows = 'print(driver.current_window_handle, driver.window_handles[0], len(driver.window_handles))';
    expect(await runSelenium(relay.url, windows)).toBe(`${targetId} ${targetId} 5`);
  });

  it("two relays on one browser do not see or stall each other's tabs", async () => {
    const [first, second] = [await lendTab(browser()), await lendTab(browser())];
    const playwright = await chromium.connectOverCDP(first.relay.url);
    const other = await puppeteer.connect({ browserURL: second.relay.url });
    const [context] = playwright.contexts();
    const [mine, theirs] = await Promise.all([context.newPage(), other.newPage()]);
    await Promise.all([mine.goto(`${first.site.url}/framed`), theirs.goto(`${second.site.url}/framed`)]);
    await evaluate(second.tab, `void open('/popup').addEventListener('load', () => hit('opened'))`);

    await expect.poll(() => second.site.hits.toSorted(), SOON).toEqual(['opened', 'worker']);
    await expect.poll(() => first.site.hits, SOON).toEqual(['worker']);
    expect(context.pages().map((page) => new URL(page.url()).origin)).toEqual(Array(2).fill(first.site.url));
    await expect
      .poll(async () => (await other.pages()).map((page) => new URL(page.url()).origin), SOON)
      .toEqual(Array(3).fill(second.site.url));
  });
});

describe('Engram itself', () => {
  const browser = sharedBrowser();

  it('joins a relay and finds only the lent tab', async () => {
    const { relay, site } = await lendTab(browser());
    await Call.run('join', {}, async (call) => {
      const joined = await CdpBrowser.connect(relay.url, {}, call);
      expect(joined.pages().map((page) => page.main.url)).toEqual([`${site.url}/`]);
      await joined.newPage(call);
      expect(joined.pages()).toHaveLength(2);
      await joined.close();
    });
  });

  it('lends a tab of a browser that it reaches by WebSocket', async () => {
    const { relay: port, site, targetId } = await lendTab(browser());
    const connection = await Call.run('connect', {}, (call) => connect(port.url, {}, call));
    const relay = await openRelay(connection, { targetId });
    const agent = await puppeteer.connect({ browserURL: relay.url });
    const [page] = await agent.pages();
    await page.$eval('button', (save) => save.click());
    await expect.poll(() => site.hits, SOON).toEqual(['saved ']);
    await connection.close();
    await expect.poll(() => agent.connected).toBe(false);
  });
});
