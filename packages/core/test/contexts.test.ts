import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { findBrowser } from '@engram/cdp';
import { describe, expect, it } from 'vitest';
import { selfSignedSite } from '../../../testing/https-site.js';
import { refusal, scene } from './scene.js';
import { playwright } from './task-scene.js';

const BROWSERS = [
  ['the headless shell', true],
  ['a full browser', false],
];

const app = () => ({
  '/': `<button onclick="hit(document.cookie || 'nobody')">Save</button> <a href="/" target="_blank">Again</a>
    <a href="/file" download="report.txt">Export</a>`,
  '/enter': ({ url, response }) => response.setHeader('set-cookie', `user=${url.search.slice(1)}`) && 'Welcome',
  '/file': ({ request, response }) => void response.end(request.headers.cookie),
});

async function signedIn(opener, site, user) {
  const page = await opener.newPage();
  await page.goto(`${site.url}/enter?${user}`);
  await page.goto(site.url);
  return page;
}

describe.each(BROWSERS)('in %s', (_, headless) => {
  const browserPath = findBrowser({ headless });

  it('two contexts hold two logins, in their popups and downloads too, and share one memory', async () => {
    const { engram, page, site, hits } = await scene(app(), { browserPath });
    const contexts = [await engram.newContext(), await engram.newContext()];
    const [ada, bob] = [await signedIn(contexts[0], site, 'ada'), await signedIn(contexts[1], site, 'bob')];
    const [popup] = (await bob.act('click Again')).pages;
    const sources = [];
    for (const each of [ada, bob, popup, page]) sources.push((await each.act('click Save')).source);
    expect(sources).toEqual(['rules', 'memory', 'memory', 'memory']);
    expect(hits).toEqual(['user=ada', 'user=bob', 'user=bob', 'nobody']);
    expect(readFileSync((await ada.act('click Export')).downloads[0].path, 'utf8')).toBe('user=ada');
    expect([contexts[1].pages(), engram.pages()]).toEqual([
      [bob, popup],
      [page, ada, bob, popup],
    ]);

    const copy = await engram.newContext({ storageState: await contexts[1].storageState() });
    await contexts[1].close();
    expect([engram.pages(), (await engram.storageState()).cookies]).toEqual([[page, ada], []]);
    expect((await refusal(bob.act('click Save'))).code).toBe('page_closed');
    expect((await refusal(contexts[1].newPage())).message).toContain('context was closed');
    const again = await copy.newPage();
    await again.goto(site.url);
    expect(await again.evaluate('document.cookie')).toBe('user=bob');
  });

  it('a login outlasts the last tab, whoever closes it, and a Copy button works', async () => {
    const routes = {
      ...app(),
      '/copy': `<button onclick="navigator.clipboard.writeText('A-1').then(() => 'copied', String).then(hit)">Copy</button>`,
    };
    const { engram, page, site, hits } = await scene(routes, { browserPath });
    await page.close();
    for (const opener of [engram, await engram.newContext()]) {
      const first = await signedIn(opener, site, 'ada');
      const [popup] = (await first.act('click Again')).pages;
      await first.close();
      await popup.evaluate('setTimeout(close)');
      await expect.poll(() => engram.pages()).toEqual([]);
      await sleep(400);
      const next = await opener.newPage();
      await next.goto(`${site.url}/copy`);
      await next.act('click Copy');
      expect(await next.evaluate('document.cookie')).toBe('user=ada');
      await expect.poll(() => hits.splice(0)).toEqual(['copied']);
      await next.close();
    }
  });
});

describe('a context', () => {
  it('sets the language, time zone, size and permissions of its pages and their cross-site frames', async () => {
    const report = `<script>navigator.permissions.query({ name: 'notifications' }).then(() =>
      hit([navigator.language, (1234.5).toLocaleString(), new Date(0).getHours()]))</script>`;
    const languages = [];
    const { engram, site, hits, page } = await scene(
      {
        '/outer': () => `${report}<iframe src="${site.crossSiteUrl}/inner"></iframe>`,
        '/inner': ({ request }) => languages.push(request.headers['accept-language']) && report,
      },
      { locale: 'de-DE', timezoneId: 'asia/tokyo', ownBrowser: true },
    );
    const options = { locale: 'fr-CA', viewport: { width: 500, height: 400 }, permissions: ['geolocation'] };
    const other = await (await engram.newContext(options)).newPage();
    const seen = [];
    for (const each of [page, other]) {
      await each.goto(`${site.url}/outer`);
      await expect.poll(() => hits).toHaveLength(2);
      const state = `navigator.permissions.query({ name: 'geolocation' }).then(({ state }) => [innerWidth, state === 'granted'])`;
      seen.push([...new Set(hits.splice(0))], await each.evaluate(state));
    }
    expect(seen).toEqual([['de-DE,1.234,5,9'], [1280, false], ['fr-CA,1\u00a0234,5,9'], [500, true]]);
    expect(languages.map((header) => header.slice(0, 5))).toEqual(['de-DE', 'fr-CA']);
  });

  it('accepts a self-signed certificate only if told to, and the refusal names the option', async () => {
    const url = await selfSignedSite((_, response) => response.end('<title>Staging</title>'));
    const { engram, page } = await scene({});
    await using context = await engram.newContext({ ignoreHTTPSErrors: true });
    const trusting = await context.newPage();
    await trusting.goto(url);
    expect(await trusting.title()).toBe('Staging');
    expect((await refusal(page.goto(url))).remedy).toContain('ignoreHTTPSErrors');
  });

  it('gives its password to the site that was opened, and to no other that asks', async () => {
    const offered = new Set();
    const guarded =
      (html) =>
      ({ url, request: { headers }, response }) => {
        if (headers.authorization) offered.add(url.hostname);
        if (headers.authorization === `Basic ${btoa('ada:zq-marker')}`) return html();
        response.writeHead(401, { 'www-authenticate': 'Basic realm="Staging"' }).end('<title>Who?</title>');
      };
    const { engram, site, hits } = await scene({
      '/away': ({ response }) => void response.writeHead(302, { location: `${site.url}/home` }).end(),
      '/home': guarded(
        () => `<iframe src="${site.crossSiteUrl}/other"></iframe><a href="${site.crossSiteUrl}/other">Other</a>
          <button onclick="hit('saved')">Save</button>`,
      ),
      '/other': guarded(() => '<title>Other</title>'),
    });
    const pageWith = async (more) => {
      const context = await engram.newContext({ httpCredentials: { username: 'ada', password: 'zq-marker', ...more } });
      return context.newPage();
    };
    const page = await pageWith({});
    await page.goto(`${site.url}/away`);
    await page.act('click Save');
    await page.act('click Other');
    expect([hits, [...offered]]).toEqual([['saved'], ['127.0.0.1']]);

    offered.clear();
    const [elsewhere, wrong] = [await pageWith({ origin: site.crossSiteUrl }), await pageWith({ password: 'wrong' })];
    await elsewhere.goto(`${site.url}/home`).catch(() => {});
    expect([...offered]).toEqual([]);
    await elsewhere.goto(`${site.crossSiteUrl}/other`);
    await wrong.goto(`${site.url}/home`);
    expect([await elsewhere.title(), await wrong.title()]).toEqual(['Other', 'Who?']);
  });

  it('restores and reads its storage beside a password, and asks no server for that', async () => {
    const visits = [];
    const { engram, site } = await scene({});
    site.routes['/'] = ({ url }) => visits.push(url.pathname) && 'Home';
    const storageState = {
      cookies: [],
      origins: [{ origin: site.url, localStorage: [{ name: 'theme', value: 'dark' }] }],
    };
    await using context = await engram.newContext({
      storageState,
      httpCredentials: { username: 'ada', password: 'zq-marker' },
    });
    expect([await context.storageState(), visits]).toEqual([storageState, []]);
  });

  it('names a bad option, and a stored cookie or item that the browser refuses, without its value', async () => {
    const { engram, site } = await scene({});
    const cookie = { name: 'fine', value: 'zq-marker', domain: '127.0.0.1' };
    const stored = (...cookies) => ({ storageState: { cookies: [cookie, ...cookies] } });
    const localStorage = [{ name: 'big', value: 'zq-marker'.repeat(1_000_000) }];
    for (const [options, words] of [
      [{ locale: 'not a tag' }, '"locale"'],
      [{ locale: 'german' }, '"locale"'],
      [{ timezoneId: 'Mars/Olympus' }, '"timezoneId"'],
      [{ permissions: ['telepathy'] }, '"telepathy"'],
      [{ httpCredentials: { user: 'ada', password: 'zq-marker' } }, '"httpCredentials"'],
      [{ headless: true }, '"headless" is unknown'],
      [stored({ ...cookie, name: 'a\nb' }), 'cookie (number 2'],
      [stored({ ...cookie, value: 'zq-marker;x' }), 'cookie (number 2'],
      [stored({ ...cookie, domain: '' }), 'cookie (number 2'],
      [{ storageState: { origins: [{ origin: site.url, localStorage }] } }, 'local storage'],
    ]) {
      const { code, message } = await refusal(engram.newContext(options));
      expect([code, message]).toEqual(['invalid_option', expect.stringContaining(words)]);
      expect(message).not.toContain('zq-marker');
    }
  });
});

describe('a task’s agent', () => {
  it('stays in the task’s context when it opens a tab, and so does the replay', async () => {
    const { engram, site, hits } = await scene(app(), { ownBrowser: true });
    await signedIn(engram, site, 'root');
    const [ada, bob] = await Promise.all(
      ['ada', 'bob'].map(async (user) => signedIn(await engram.newContext(), site, user)),
    );
    const agent = playwright(async (tab) => {
      hits.push((await tab.context().cookies()).map(({ value }) => value).join());
      const second = await tab.context().newPage();
      await second.goto(site.url);
      await Promise.all([second.waitForResponse('**/hit'), second.getByText('Save').click()]);
    });
    expect((await ada.task('save', agent, { url: site.url })).unsaved).toBeUndefined();
    expect((await bob.task('save', { url: site.url })).source).toBe('memory');
    expect(hits).toEqual(['ada', 'user=ada', 'user=bob']);
  });

  it('can neither read nor clear the cookies of a site that the task has not opened', async () => {
    const { engram, page, site } = await scene({
      ...app(),
      '/bank': ({ response }) =>
        response.setHeader('set-cookie', 'login=zq-marker; HttpOnly; Secure; SameSite=None') && 'Accounts',
    });
    await page.goto(`${site.crossSiteUrl}/bank`);
    await page.goto(`${site.url}/enter?ada`);
    const heard = [];
    let afterOpening = [];
    const agent = playwright(async (tab) => {
      const cdp = await tab.context().newCDPSession(tab);
      cdp.on('event', (event) => heard.push(event));
      cdp.on('Fetch.requestPaused', ({ requestId }) => cdp.send('Fetch.continueRequest', { requestId }));
      await Promise.all([cdp.send('Network.enable'), cdp.send('Fetch.enable')]);
      const bank = `${site.crossSiteUrl}/bank`;
      await tab.evaluate((url) => fetch(url, { mode: 'no-cors', credentials: 'include' }).then(() => {}), bank);
      heard.push(await tab.context().storageState(), await cdp.send('Network.getCookies', { urls: [bank, site.url] }));
      await cdp.detach();
      await tab.context().clearCookies();
      await tab.goto(`${site.crossSiteUrl}/`);
      afterOpening = await tab.context().cookies();
    });
    await page.task('look', agent, { url: site.url });
    expect(JSON.stringify(heard)).toContain('"value":"ada"');
    expect(heard.map((each) => JSON.stringify(each)).filter((text) => text.includes('zq-marker'))).toEqual([]);
    for (const cookies of [afterOpening, (await engram.storageState()).cookies])
      expect(cookies.map(({ value }) => value)).toEqual(['zq-marker']);
  });
});
