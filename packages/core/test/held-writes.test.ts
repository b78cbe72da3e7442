// What a driver must do with writes: see each kind, hold it, and release or abort it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hostOf } from '@engram/core/host';
import { isWrite } from '@engram/dom';
import { expect, it, onTestFinished, vi } from 'vitest';
import { DRIVER, refusal, scene } from './scene.js';
import { playwright } from './task-scene.js';

const script =
  (text) =>
  ({ response }) =>
    void response.writeHead(200, { 'content-type': 'text/javascript' }).end(text);
const json = ({ response }) => void response.writeHead(201, { 'content-type': 'application/json' }).end('{"id":7}');
const POST = `({ data }) => fetch('/save', { method: 'POST', body: data })`;

/** The handler that sends each kind of write, and how that is reported. */
const KINDS = {
  fetch: [`post('fetch')`, 'script'],
  keepalive: [`fetch('/save', { method: 'POST', body: 'keepalive', keepalive: true })`, 'script'],
  xhr: [`const xhr = new XMLHttpRequest(); xhr.open('POST', '/save'); xhr.send('xhr')`, 'script'],
  large: [`post('large' + ' '.repeat(2e6))`, 'script'],
  redirected: [`post('redirected', '/moved')`, 'script'],
  beacon: [`navigator.sendBeacon('/save', 'beacon')`, 'beacon'],
  dedicated: [`worker.postMessage('dedicated')`, DRIVER === 'cdp' ? 'worker' : 'script'],
  service: [`navigator.serviceWorker.controller.postMessage('service')`, 'worker'],
  relayed: [`post('relayed', '/save?relay')`, expect.any(String)],
  ...(DRIVER === 'cdp' && { shared: [`shared.port.postMessage('shared')`, 'worker'] }),
};

const ROUTES = {
  '/save': json,
  '/moved': ({ response }) => void response.writeHead(307, { location: '/save' }).end(),
  '/worker.js': script(`onmessage = ${POST}`),
  '/shared.js': script(`onconnect = ({ ports }) => (ports[0].onmessage = ${POST})`),
  '/service.js': script(`onactivate = (event) => event.waitUntil(clients.claim()); onmessage = ${POST};
    onfetch = (event) => void (event.request.url.endsWith('relay') && event.respondWith(fetch(event.request)));`),
  '/': `${Object.entries(KINDS)
    .map(([name, [code]]) => `<button onclick="${code}">Send ${name}</button>`)
    .join('')}
    <script>
      const post = (body, url = '/save') => fetch(url, { method: 'POST', body }).then((reply) => reply.text());
      const [worker, shared] = [new Worker('/worker.js'), new SharedWorker('/shared.js')];
      navigator.serviceWorker.register('/service.js');
    </script>`,
};

const textOf = ({ body }) => Buffer.from(body.bytes).toString().trim();

function hold(page, verdict) {
  const judged = [];
  const held = hostOf(page).driver.holdWrites(async (write) => {
    judged.push(write);
    return verdict(write);
  });
  onTestFinished(held.end);
  return held.ready.then(() => ({ judged, end: held.end }));
}

function writesOf(page) {
  const writes = [];
  hostOf(page).driver.listen(({ request }) => request && isWrite(request) && writes.push(request));
  return writes;
}

const controlled = (page) =>
  vi.waitFor(async () => expect(await page.evaluate('!!navigator.serviceWorker.controller')).toBe(true), 10_000);
const eventually = (check) => vi.waitFor(check, 10_000);

it('sees, aborts and releases every kind that a script sends', async () => {
  const { page, hits, site } = await scene(ROUTES);
  await controlled(page);
  // Its workers stop, and start again.
  await page.goto(site.url);
  const names = Object.keys(KINDS);
  const received = () => [...new Set(hits.splice(0).map((body) => body.trim()))];
  const sendAll = async (seen, isOver) => {
    for (const [index, name] of names.entries()) {
      await page.act(`click Send ${name}`, { checkWrites: false });
      await eventually(() => expect([name, isOver(seen[index])]).toEqual([name, true]));
    }
    return seen.map((write) => [textOf(write), write.via, write.fate, write.status]);
  };
  const expected = (fate, status) => names.map((name) => [name, KINDS[name][1], fate, status]);

  const seen = writesOf(page);
  expect(await sendAll(seen, (write) => write?.status > 0)).toEqual(expected('sent', 201));
  expect(await Promise.all(seen.splice(0).map((write) => write.answer()))).toEqual(names.map(() => ({ id: 7 })));
  expect(received()).toEqual(names);

  let verdict = 'abort';
  const { judged } = await hold(page, () => verdict);
  expect(await sendAll(judged, (write) => write?.fate === 'aborted')).toEqual(expected('aborted', -1));
  expect(received()).toEqual([]);

  verdict = 'release';
  judged.length = 0;
  expect(await sendAll(judged, (write) => write?.status > 0)).toEqual(expected('sent', 201));
  expect(received()).toEqual(names);
  expect(seen).toHaveLength(2 * names.length);
});

it('holds forms, with their files, in frames and popups', async () => {
  const form = (name, more = '') =>
    `<form method="post" action="/done" ${more}><input type="hidden" name="from" value="${name}"><button>Send ${name}</button></form>`;
  const { page, hits, site, show, folder } = await scene({ '/near': form('near'), '/far': form('far') });
  await show(`${form('page')}${form('popup', 'target="_blank"')}
    <form method="post" action="/done" enctype="multipart/form-data"><input name="from" value="upload">
      <label>Scan <input type="file" name="scan"></label><button>Send upload</button></form>
    <button onclick="fetch('/done', { method: 'POST', body: new Blob(['blob']) })">Send blob</button>
    <iframe src="/near"></iframe><iframe src="${site.crossSiteUrl}/far"></iframe>`);
  writeFileSync(join(folder, 'scan.txt'), 'scanned');
  await page.act(`upload '${join(folder, 'scan.txt')}' to Scan`);
  let verdict = 'abort';
  const { judged } = await hold(page, () => verdict);
  const names = ['near', 'far', 'popup', 'blob', 'upload', 'page'];
  for (const name of names) {
    const { writes } = await page.act(`click Send ${name}`, { timeoutMs: 4500 });
    expect([name, writes]).toMatchObject([name, [{ sent: false }]]);
    expect(hostOf(page).driver.network.has('navigation')).toBe(false);
  }
  expect(judged.map(textOf)).toEqual(names.map((name) => expect.stringContaining(name)));
  expect(hits).toEqual([]);

  verdict = 'release';
  for (const name of names.slice(0, -1))
    expect([name, (await page.act(`click Send ${name}`)).writes]).toMatchObject([name, [{ status: 200 }]]);
  expect(hits).toEqual(['from=near', 'from=far', 'from=popup', 'blob', expect.stringContaining('scanned')]);
});

it('waits for a slow judge, keeps the page until it has decided, and holds no other tab', async () => {
  const { page, hits, site, engram } = await scene({
    ...ROUTES,
    '/order': `<button onclick="hit('order'); location = '/thanks'">Order</button>`,
    '/thanks': 'Thanks',
  });
  await controlled(page);
  const other = await engram.newPage();
  await other.goto(site.url);
  await page.goto(`${site.url}/order`);
  const { judged } = await hold(page, () => sleep(3300, 'release'));
  const ordering = page.act('click Order');
  await eventually(() => expect(judged).toHaveLength(1));
  for (const name of ['fetch', 'relayed', 'service']) await other.act(`click Send ${name}`);
  await ordering;
  await eventually(() => expect(hits.toSorted()).toEqual(['fetch', 'order', 'relayed', 'service']));
  expect(judged.map(textOf)).toEqual(['order']);
  expect(await page.url()).toMatch(/thanks$/);
});

it('lives with the routes of its caller, or of an agent, and with a password', async () => {
  const guarded = ({ request, response }) =>
    request.headers.authorization || DRIVER !== 'cdp'
      ? 'Saved'
      : void response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
  const { page, site, hits } = await scene(
    { '/': `<button onclick="fetch('/guarded', { method: 'POST', body: 'a' })">Save</button>`, '/guarded': guarded },
    DRIVER === 'cdp' ? { httpCredentials: { username: 'ada', password: 'lovelace' } } : {},
  );
  const saveThrough = async (tab) => {
    await tab.route('**/guarded', (route) => route.continue());
    let verdict = 'abort';
    const { judged } = await hold(page, () => verdict);
    await Promise.all([tab.waitForEvent('requestfailed'), tab.getByText('Save').click()]);
    expect(hits).toEqual([]);
    verdict = 'release';
    await Promise.all([tab.waitForEvent('requestfinished'), tab.getByText('Save').click()]);
    await eventually(() =>
      expect(judged.map(({ fate, status }) => `${fate} ${status}`)).toEqual(['aborted -1', 'sent 200']),
    );
  };
  if (DRIVER === 'cdp') await page.task('save', playwright(saveThrough), { url: site.url });
  else await saveThrough(hostOf(page).driver.page);
});

it('says that a failed act wrote nothing only when that is proved', async () => {
  const { page, site, show } = await scene({
    '/shared.js': ROUTES['/shared.js'],
    '/hang': () => {},
    '/found': 'Found',
  });
  const wroteAfter = async (html) => {
    await show(`${html}<script>(function tick() { setTimeout(tick, 100) })(); setInterval(() => {}, 100)</script>`);
    return (await refusal(page.act('click Go, then click Missing'))).wrote;
  };
  const post = (url, body, more = '') => `fetch('${url}', { method: 'POST', body: ${body}, ${more} })`;
  const button = (code) => `<button onclick="${code}">Go</button>`;
  const harmless = [
    post('/graphql', `JSON.stringify({ query: '{ orders { id } }' })`),
    `navigator.sendBeacon('${site.crossSiteUrl}/hang', 'clicked')`,
    post('/lock', `'open'`),
  ];
  expect(await wroteAfter(`${button(harmless.join(';'))}<script>${harmless[2]}</script>`)).toBe('no');
  expect(await wroteAfter('<form action="/found"><input name="q"><button>Go</button></form>')).toBe('no');
  expect(
    await wroteAfter(
      `${button(`shared.port.postMessage('paid')`)}<script>shared = new SharedWorker('/shared.js')</script>`,
    ),
  ).not.toBe('no');
  expect(await wroteAfter(button(`setTimeout(hit, 20000, 'late')`))).toBe('maybe');
  expect(await wroteAfter(`${button(post('/lock', `'paid'`))}<script>${harmless[2]}</script>`)).toBe('yes');
});

it('starts an agent afresh on a page that had a write pending, and sends nothing twice', async () => {
  const seen = [];
  const visit =
    (answer) =>
    ({ url, response }) => {
      seen.push(url.pathname + url.search);
      return answer(response);
    };
  let last = 'Close';
  const { page, site, hits } = await scene({
    '/': '<form action="/found"><input name="q" value="ada"><button>Search</button></form>',
    '/found': visit(() => '<a href="/grant">Grant</a>'),
    '/grant': ({ response }) => void response.writeHead(302, { location: '/bonus?days=2' }).end(),
    '/bonus': visit((response) => void response.writeHead(302, { location: '/granted?ok=1' }).end()),
    '/granted': visit(
      () => `<h1>Déjà</h1><button onclick="setTimeout(hit, 20000, 'timer'); onpagehide = () => navigator.sendBeacon('/hit', 'parting')">Archive</button>
        <button onclick="hit(document.querySelector('h1').textContent)">${last}</button>`,
    ),
  });
  const run = () =>
    page.task('grant', () => page.act(`click Search, then click Grant, then click Archive, then click ${last}`), {
      url: site.url,
    });
  await run();
  await page.goto(site.url);
  await eventually(() => expect(hits).toEqual(['Déjà', 'parting']));
  [seen.length, hits.length, last] = [0, 0, 'Notify the team'];
  expect((await run()).source).toBe('agent');
  expect(seen).toEqual(['/found?q=ada', '/bonus?days=2', '/granted?ok=1', '/found?q=ada']);
  expect(hits).toEqual(['Déjà']);
});

it('starts no agent afresh after a link of which there is no copy', async () => {
  let [last, exports] = ['Close', 0];
  const { page, site } = await scene({
    '/': () => `<a href="/export?mark=sent">Export</a><button onclick="this.remove()">${last}</button>`,
    '/export': ({ response }) =>
      void response.writeHead(200, { 'content-disposition': 'attachment' }).end(`${++exports}`),
  });
  const run = () => page.task('export', () => page.act(`click Export, then click ${last}`), { url: site.url });
  await run();
  last = 'Notify the team';
  expect([(await refusal(run())).wrote, exports]).toEqual(['maybe', 2]);
});

it.runIf(DRIVER !== 'cdp')('holds a write whatever routes its caller adds or removes meanwhile', async () => {
  const { page, hits } = await scene(`<button onclick="hit('saved')">Save</button>`);
  const tab = hostOf(page).driver.page;
  let verdict = 'abort';
  await hold(page, () => verdict);
  await Promise.all([tab.unrouteAll(), tab.context().unrouteAll()]);
  let routed = 0;
  await tab.route('**/hit', (route) => route.continue(void routed++));
  await Promise.all([tab.waitForEvent('requestfailed'), tab.getByText('Save').click()]);
  verdict = 'release';
  await Promise.all([tab.waitForEvent('requestfinished'), tab.getByText('Save').click()]);
  expect([hits, routed]).toEqual([['saved'], 1]);
});

it.each([
  ['reads', `fetch('/save', { method: 'POST' }).then((reply) => reply.json()).then(leave)`],
  ['ignores', `fetch('/save', { method: 'POST' }).then(() => setTimeout(leave, 20))`],
  ['never reads', `fetch('/save', { method: 'POST' })`],
  ['gets by XHR', `const xhr = new XMLHttpRequest(); xhr.open('POST', '/save'); xhr.onload = leave; xhr.send()`],
])('judges an answer that the page %s, though it may move on at once', async (_, handler) => {
  const { page, site } = await scene({
    '/': `<button onclick="${handler}">Save</button><script>leave = () => (location = 'about:blank')</script>`,
    '/save'({ response }) {
      // The page has gone before this process hears of the answer.
      const stall = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
      response
        .writeHead(200, { 'content-type': 'application/json', 'cache-control': 'no-store' })
        .end('{"error":"busy"}', stall);
    },
  });
  const task = page.task('save', () => page.act('click Save'), { url: site.url });
  expect((await refusal(task)).message).toContain('reports a failure');
});

it('judges the answer on which a popup closes itself', async () => {
  const { page, site } = await scene({
    '/': `<button onclick="window.open('/popup')">Open</button>`,
    '/popup': `<button onclick="fetch('/save', { method: 'POST' }).then((reply) => reply.json()).then(() => window.close())">Save</button>`,
    '/save'({ response }) {
      const stall = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
      response
        .writeHead(200, { 'content-type': 'application/json', 'cache-control': 'no-store' })
        .end('{"error":"busy"}', stall);
    },
  });
  const agent = async () => (await page.act('click Open')).pages[0].act('click Save');
  expect((await refusal(page.task('save', agent, { url: site.url }))).message).toContain('reports a failure');
});

it('acts on a page whose worker is still fetching its script', async () => {
  const { page, hits } = await scene({
    '/': `<button onclick="new Worker('/slow.js'); hit('started')">Start</button><button onclick="hit('saved')">Save</button>`,
    '/slow.js': (visit) => void setTimeout(script(''), 1000, visit),
  });
  await page.act('click Start, then click Save');
  expect(hits).toEqual(['started', 'saved']);
});
