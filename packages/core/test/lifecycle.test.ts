import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { MemoryStore } from '@engram/cache';
import { findBrowser } from '@engram/cdp';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startSite } from '../../../testing/site.js';
import { Engram, EngramBrowserError, EngramConfigError, EngramStoreError } from '../src/index.js';
import { LOGIN, refusal, scene, temporaryFolder } from './scene.js';

const SAVE = `<title>Notes</title><button onclick="hit('save')">Save</button>`;

async function closedPort() {
  const site = await startSite({});
  await site.close();
  return site.url;
}

describe('each failure names its cause and its remedy', () => {
  it('a missing browser', async () => {
    const error = await refusal(Engram.launch({ browserPath: join(temporaryFolder(), 'chrome'), mode: 'off' }));
    expect(error).toBeInstanceOf(EngramBrowserError);
    expect(error).toMatchObject({ code: 'browser_not_found', remedy: expect.stringContaining('browserPath') });
  });

  it('a bad option, to launch or to a call', async () => {
    const error = await refusal(Engram.launch({ headles: true }));
    expect(error).toBeInstanceOf(EngramConfigError);
    expect(error.message).toMatch(/"headles" is unknown.*Did you mean "headless"/s);
    const { page } = await scene(SAVE);
    expect((await refusal(page.act('click Save', { timeout: 5 }))).message).toContain('timeoutMs');
  });

  it('a dead address, to open or to join', async () => {
    const { page, site } = await scene(SAVE);
    const dead = await closedPort();
    const error = await refusal(page.goto(`${dead}/?key=hunter2`));
    expect(error).toMatchObject({ code: 'navigation_failed', remedy: expect.stringContaining('server is running') });
    const joining = await refusal(Engram.connect(`${dead}/?key=hunter2`, { mode: 'off' }));
    expect(joining.code).toBe('connect_failed');
    expect(error.stack + joining.stack).not.toContain('hunter2');
    await page.goto(site.url);
    expect((await page.act('click Save')).source).toBe('rules');
  });

  it('a server that never answers', async () => {
    const { page, site } = await scene({ '/': SAVE, '/slow': () => {} });
    expect((await refusal(page.goto(`${site.url}/slow`, { timeoutMs: 500 }))).message).toMatch(
      /did not load within 500 ms/,
    );
    expect(await page.title()).toBe('Notes');
  });

  it('a crashed tab, after which another works', async () => {
    const { page, engram, site } = await scene(SAVE);
    await page.goto('chrome://crash').catch(() => {});
    await expect
      .poll(async () => (await refusal(page.act('click Missing', { timeoutMs: 500 }))).code)
      .toBe('page_crashed');
    await page.close();
    const next = await engram.newPage();
    await next.goto(site.url);
    expect((await next.act('click Save')).source).toBe('rules');
  });

  it('a closed page and a closed browser', async () => {
    const { page, engram } = await scene(SAVE, { ownBrowser: true });
    await page.close();
    expect((await refusal(page.act('click Save'))).code).toBe('page_closed');
    expect(engram.pages()).toEqual([]);
    await engram.close();
    expect((await refusal(engram.newPage())).code).toBe('disconnected');
  });

  it('a corrupt database, which is left as it was', async () => {
    const cachePath = join(temporaryFolder(), 'cache.db');
    const bytes = 'SQLite format 3\0 but then only noise'.repeat(200);
    writeFileSync(cachePath, bytes);
    const error = await refusal(Engram.launch({ cachePath }));
    expect(error).toBeInstanceOf(EngramStoreError);
    expect(error).toMatchObject({ code: 'store_corrupt', message: expect.stringContaining(cachePath) });
    expect(readFileSync(cachePath, 'utf8')).toBe(bytes);
  });

  it('a script that throws', async () => {
    const { page } = await scene(SAVE);
    expect(await refusal(page.evaluate('missing.name'))).toMatchObject({
      code: 'evaluation_failed',
      message: expect.stringContaining('missing is not defined'),
    });
  });
});

describe('a page', () => {
  it('gives its address, title, picture and values', async () => {
    const { page, site, folder, engram } = await scene(SAVE, { ownBrowser: true });
    const path = join(folder, 'shots', 'page.png');
    expect([page.url(), await page.title()]).toEqual([`${site.url}/`, 'Notes']);
    expect((await page.screenshot({ path })).subarray(1, 4).toString()).toBe('PNG');
    expect(readFileSync(path).length).toBeGreaterThan(100);
    const text = '`"</script>';
    expect(await page.evaluate(async (given) => [given.text, innerWidth], { text })).toEqual([text, 1280]);
    expect(engram.pages()).toEqual([page]);
  });

  it('is listed only once it has been asked for, and two that are asked for at once are two', async () => {
    const engram = await Engram.launch({ mode: 'off' });
    onTestFinished(() => engram.close());
    expect(engram.pages()).toEqual([]);
    const [first, second] = await Promise.all([engram.newPage(), engram.newPage()]);
    await first.goto('data:text/html,<title>First</title>');
    expect(await Promise.all([first.title(), second.title()])).toEqual(['First', '']);
    expect(engram.pages()).toHaveLength(2);
  });

  it('takes the viewport that was asked for', async () => {
    const { page } = await scene(SAVE, { viewport: { width: 400, height: 300 }, ownBrowser: true });
    expect(await page.evaluate(() => [innerWidth, innerHeight])).toEqual([400, 300]);
  });

  it('runs calls that overlap in the order in which they were made', async () => {
    const { page, hits } = await scene(LOGIN);
    await Promise.all(
      ["type 'ada' in Email", "type 'x1' in Password", 'click the Sign in button'].map((instruction) =>
        page.act(instruction),
      ),
    );
    expect(hits).toEqual(['email=ada&password=x1']);
  });

  it('works where the page has tampered with its own world, and shows it no global', async () => {
    const html = `${SAVE}<script>Element.prototype.getBoundingClientRect = Document.prototype.querySelectorAll = JSON.stringify = null;</script>`;
    const { page, hits } = await scene(html);
    await page.act('click Save');
    expect(hits).toEqual(['save']);
    expect(
      await page.evaluate(() => Object.keys(window).filter((key) => /^w[\da-f]{12}$|bundle|engram/i.test(key))),
    ).toEqual([]);
  });

  it('sends a save that is behind a debounce before it closes', async () => {
    const { page, engram, hits } = await scene(
      `<label>Note <input oninput="clearTimeout(window.t); t = setTimeout(() => hit(this.value), 400)"></label>`,
      { ownBrowser: true },
    );
    await page.act("type 'draft' in Note");
    await engram.close();
    expect(hits).toEqual(['draft']);
  });
});

describe('the options', () => {
  it('take a store of the caller’s, and do the job when it cannot be written', async () => {
    const store = new MemoryStore();
    const { page, hits } = await scene(SAVE, { cacheBackend: store });
    await page.act('click Save');
    expect((await page.act('click Save')).source).toBe('memory');
    store.put = () => Promise.reject(new Error('full'));
    expect((await page.act('click the Save button')).source).toBe('rules');
    expect(hits).toHaveLength(3);
  });

  it('send traffic through a proxy with a password, which no site is given', async () => {
    const carried = [];
    const proxy = createServer((incoming, response) => {
      if (incoming.headers['proxy-authorization'] !== `Basic ${btoa('ada:p@ss word')}`)
        return void response.writeHead(407, { 'proxy-authenticate': 'Basic realm="proxy"' }).end();
      if (!incoming.url.startsWith('http://127.0.0.1:')) return void response.writeHead(403).end();
      carried.push(new URL(incoming.url).pathname);
      incoming.pipe(
        request(incoming.url, { method: incoming.method, headers: incoming.headers }, (reply) =>
          reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
        ),
      );
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => proxy.close().closeAllConnections());
    const server = `127.0.0.1:${proxy.address().port}`;
    const offered = [];
    const guarded = ({ request: { headers }, response }) => {
      offered.push(headers.authorization);
      response.writeHead(401, { 'www-authenticate': 'Basic realm="site"' }).end('Who?');
    };
    const { page, hits, site, open } = await scene(
      { '/': SAVE, '/guarded': guarded },
      { proxy: `http://ada:p%40ss%20word@${server}` },
    );
    await page.act('click Save');
    await page.goto(`${site.url}/guarded`).catch(() => {});
    expect([hits, carried.slice(0, 2), offered]).toEqual([['save'], ['/', '/hit'], [undefined]]);
    const error = await refusal(open({ proxy: { server, username: 'ada', password: 'wrong' } }));
    expect(error).toMatchObject({ code: 'navigation_failed', remedy: expect.stringContaining('password') });
  });

  it('hold pages to the allowed origins, through redirects and links', async () => {
    const visits = [];
    const { page, site, show } = await scene(
      { '/there': ({ url }) => visits.push(url.hostname) && 'There' },
      { allowedOrigins: ['http://127.0.0.1'] },
    );
    const there = `${site.crossSiteUrl}/there`;
    site.routes['/away'] = ({ response }) => void response.writeHead(302, { location: there }).end();
    await show(`<a href="${there}">Away</a><a href="${there}" target="_blank">Beside</a>`);
    const attempts = [
      () => page.goto(there),
      () => page.goto(`${site.url}/away`),
      () => page.goto('file:///'),
      () => page.act('click Away'),
      () => page.act('click Beside'),
    ];
    for (const attempt of attempts) expect((await refusal(attempt())).code).toBe('origin_blocked');
    expect(visits).toEqual([]);
  });
});

describe('Engram.connect', () => {
  it('works in a running browser, tabs that were open included, and leaves it running', async () => {
    const site = await startSite({ '/': SAVE });
    const flags = [
      '--headless',
      '--remote-debugging-port=0',
      `--user-data-dir=${temporaryFolder()}`,
      '--disable-background-networking',
      '--disable-component-update',
    ];
    const browser = spawn(findBrowser(), [...flags, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), site.url], {
      detached: true,
    });
    onTestFinished(async () => {
      process.kill(-browser.pid, 'SIGKILL');
      await Promise.all([once(browser, 'close'), site.close()]);
    });
    let output = '';
    browser.stderr.on('data', (chunk) => {
      output += chunk;
    });
    await expect.poll(() => output, { timeout: 20_000 }).toMatch(/ws:\/\/\S+\s/);
    const socket = /ws:\/\/\S+/.exec(output)[0];

    const cacheBackend = new MemoryStore();
    for (const [url, source] of [
      [socket, 'rules'],
      [`http://${new URL(socket).host}`, 'memory'],
    ]) {
      const engram = await Engram.connect(url, { cacheBackend, headers: { 'x-key': 'k' } });
      await expect.poll(() => engram.pages().map((page) => page.url())).toEqual([`${site.url}/`]);
      expect((await engram.pages()[0].act('click Save')).source).toBe(source);
      await engram.close();
    }
    expect(site.hits).toEqual(['save', 'save']);
    expect(browser.exitCode).toBeNull();
  });
});
