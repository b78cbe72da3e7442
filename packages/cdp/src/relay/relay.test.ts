import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { lendTab, type RawClient, rawClient, sharedBrowser } from '../../test/lent-tab.js';
import { evaluate, failureOf, launchForTest, openTab, scratchFolder, visit } from '../../test/raw-browser.js';
import { openRelay, type Relay } from './relay.js';

const SOON = { timeout: 10_000 };
const PAUSE_NEW_TARGETS = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true };
const FOREVER = { expression: 'new Promise(() => {})', awaitPromise: true };

const browser = sharedBrowser();
const pageClient = (relay: Relay, id: string): Promise<RawClient> => rawClient(`${relay.url}/devtools/page/${id}`);
const json = async (url: string, method = 'GET') => (await fetch(url, { method })).json();
const fromHere = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

async function attach(client: RawClient, targetId: string): Promise<string> {
  return (await client.send('Target.attachToTarget', { targetId, flatten: true })).result.sessionId;
}

function gate(): { opened: Promise<void>; open(): void } {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

describe('messages', () => {
  it('reach the client that asked, though every client and the lender count ids alike', async () => {
    const { relay, tab, targetId } = await lendTab(browser());
    const clients = [await pageClient(relay, targetId), await pageClient(relay, targetId)];
    const numbers = Array.from({ length: 100 }, (_, index) => index);
    const ask = (client: RawClient, name: number): Promise<unknown>[] =>
      numbers.map((n) => client.send('Runtime.evaluate', { expression: `'${name}:${n}'` }));
    const [own] = await Promise.all([Promise.all(numbers.map((n) => evaluate(tab, `${n}`))), ...clients.flatMap(ask)]);

    expect(own).toEqual(numbers);
    for (const [name, { heard }] of clients.entries()) {
      const result = (n: number): object => ({ result: { type: 'string', value: `${name}:${n}` } });
      expect(heard).toEqual(numbers.map((n) => ({ id: n + 1, result: result(n) })));
    }
  });

  it("never reach the lender's listeners, but a tap sees them", async () => {
    const { relay, targetId } = await lendTab(browser());
    const [listener, tap] = [vi.fn(), vi.fn()];
    onTestFinished(browser().root.on('Target.attachedToTarget', listener));
    onTestFinished(browser().root.on('Target.detachedFromTarget', listener));
    const untap = browser().tap(tap);
    const client = await rawClient(relay.url);
    const sessionId = await attach(client, targetId);
    await client.send('Runtime.evaluate', { expression: '6 * 7' }, sessionId);
    await relay.close();
    await browser().root.send('Browser.getVersion');
    untap();
    await browser().root.send('Target.getTargets');

    expect(listener).not.toHaveBeenCalled();
    expect(browser().session(sessionId)).toBeUndefined();
    expect(tap).toHaveBeenCalledWith('sent', expect.stringContaining('6 * 7'));
    expect(tap).toHaveBeenCalledWith('received', expect.stringContaining('"value":42'));
    expect(tap).toHaveBeenCalledWith('sent', expect.stringContaining('Browser.getVersion'));
    expect(tap).not.toHaveBeenCalledWith('sent', expect.stringContaining('Target.getTargets'));
  });

  it("for a session that is unknown, detached, the lender's or another client's get -32001", async () => {
    const { relay, tab, targetId } = await lendTab(browser());
    const [client, other] = [await rawClient(relay.url), await rawClient(relay.url)];
    const detached = await attach(client, targetId);
    const inFlight = client.send('Runtime.evaluate', FOREVER, detached);
    void client.send('Target.detachFromTarget', { sessionId: detached });
    for (const sessionId of [detached, detached, 'unknown', tab.id, await attach(other, targetId)]) {
      expect(await client.send('Page.enable', {}, sessionId)).toMatchObject({ error: { code: -32001 } });
    }
    expect(await inFlight).toHaveProperty('error');
    expect(await evaluate(tab, '1')).toBe(1);
  });

  it('that are malformed get an error, and the client goes on', async () => {
    const { relay } = await lendTab(browser());
    const client = await rawClient(relay.url);
    const frames = [
      ...['', '{', 'null', '[]', '\0', '{"method":"Page.enable"}', '{"id":"1","method":"Page.enable"}', '{"id":90}'],
      '{"id":91,"method":"Browser.getVersion","params":7}',
      '{"id":92,"method":"Browser.getVersion","sessionId":{}}',
      '{"id":93,"method":"No.such\\u0000"}',
      '{"id":94,"method":"Target.createTarget"}',
      '{"id":95,"method":"Target.getTargets","params":{"filter":7}}',
      `{"id":96,"method":"Browser.getVersion","params":{"a":${'['.repeat(400)}${']'.repeat(400)}}}`,
      `{"id":97,"method":"Target.setAutoAttach","params":{"a":${'['.repeat(50_000)}${']'.repeat(50_000)}}}`,
      Buffer.from([0xff, 0x00]),
    ];
    for (const frame of frames) client.socket.send(frame);
    await expect.poll(() => client.heard.filter(({ error }) => error)).toHaveLength(frames.length);
    expect(await client.send('Browser.getVersion')).toHaveProperty('result.product');
  });

  it('that break the WebSocket protocol end only that client', async () => {
    const { relay, tab } = await lendTab(browser());
    const client = await rawClient(relay.url);
    client.socket.send(Buffer.from([0xff]), { binary: false });
    await client.closed;
    await expect.poll(() => relay.clients).toBe(0);
    expect(await evaluate(tab, '1')).toBe(1);
  });
});

describe('the hooks', () => {
  it('hold a command and those behind it, in order', async () => {
    const { opened, open } = gate();
    const seen: unknown[] = [];
    const { relay, tab, targetId } = await lendTab(browser(), {
      onCommand: (method, params, target) => (seen.push([method, params, target]) === 2 ? opened : undefined),
    });
    const client = await rawClient(relay.url);
    const sessionId = await attach(client, targetId);
    const [, second] = [`order = ['first']`, `order.push('second')`].map((expression) =>
      client.send('Runtime.evaluate', { expression }, sessionId),
    );
    await expect
      .poll(() => seen)
      .toEqual([
        ['Target.attachToTarget', { targetId, flatten: true }, undefined],
        ['Runtime.evaluate', { expression: `order = ['first']` }, targetId],
      ]);
    expect(await evaluate(tab, 'typeof order')).toBe('undefined');
    open();
    await second;
    expect(await evaluate(tab, 'order')).toEqual(['first', 'second']);
  });

  it('refuse a command by failing', async () => {
    const { relay, tab, targetId } = await lendTab(browser(), {
      onCommand(method) {
        if (method === 'Page.close') throw new Error('not this tab');
        return method === 'Page.crash' ? Promise.reject(new Error('nor that')) : undefined;
      },
    });
    const client = await pageClient(relay, targetId);
    expect(await client.send('Page.close')).toHaveProperty('error.message', 'not this tab');
    expect(await client.send('Page.crash')).toHaveProperty('error.message', 'nor that');
    expect(await client.send('Page.enable')).toHaveProperty('result');
    expect(await evaluate(tab, 'document.title')).toBe('Shop');
  });

  it("hear of a new tab's page before its creator has the reply, while other messages pass", async () => {
    const { opened, open } = gate();
    const onTab = vi.fn((_targetId: string) => opened);
    const { relay } = await lendTab(browser(), { onTab });
    const client = await rawClient(relay.url);
    const created = client.send('Target.createTarget', { url: 'about:blank', forTab: true });
    await expect.poll(() => onTab).toHaveBeenCalledOnce();
    const page = await client.send('Target.getTargetInfo', { targetId: onTab.mock.calls[0][0] });
    expect(page.result.targetInfo.type).toBe('page');
    expect(client.heard).toEqual([page]);
    open();
    expect(await created).toHaveProperty('result.targetId');
  });
});

describe('other tabs', () => {
  it('are in no list or event, with their frames and workers, and cannot be reached by id', async () => {
    const { relay, site, tab } = await lendTab(browser());
    const client = await rawClient(relay.url);
    await client.send('Target.setDiscoverTargets', { discover: true, filter: [{}] });
    await client.send('Target.setAutoAttach', PAUSE_NEW_TARGETS);
    const other = await openTab(browser(), `${site.url}/framed?private`);
    await expect.poll(() => site.hits, SOON).toEqual(['worker']);

    for (const method of ['Target.attachToTarget', 'Target.closeTarget', 'Target.getTargetInfo']) {
      expect(await client.send(method, { targetId: other.targetId })).toHaveProperty('error.code', -32602);
    }
    expect((await fetch(`${relay.url}/json/close/${other.targetId}`)).status).toBe(404);
    await expect(pageClient(relay, other.targetId)).rejects.toThrow('404');
    await browser().root.send('Target.closeTarget', { targetId: other.targetId });
    const types = async (): Promise<string[]> => {
      const { result } = await client.send('Target.getTargets', { filter: [{ type: 'browser', exclude: true }, {}] });
      return result.targetInfos.map(({ type }: { type: string }) => type).sort();
    };
    expect(await types()).toEqual(['page', 'tab']);
    expect(JSON.stringify(client.heard)).not.toMatch(new RegExp(`private|popup|worker|${other.targetId}`));

    await visit(tab, `${site.url}/framed`);
    await expect.poll(types, SOON).toEqual(['iframe', 'page', 'tab', 'worker']);
  });

  it("keep their service workers to themselves, and running, while the lent tab's is shown", async () => {
    const { relay, site, tab } = await lendTab(browser());
    const other = await openTab(browser(), `${site.crossSiteUrl}/private`);
    const register = `navigator.serviceWorker.register('/worker.js').then(() => {})`;
    await evaluate(tab, register);
    const client = await rawClient(relay.url);
    await client.send('Target.setAutoAttach', PAUSE_NEW_TARGETS);
    await evaluate(other.tab, register);
    await expect.poll(() => site.hits, SOON).toEqual(['worker', 'worker']);
    const attached = client.heard.filter(({ method }) => method === 'Target.attachedToTarget');
    expect(attached.map(({ params }) => params.targetInfo.url)).toEqual([`${site.url}/`, `${site.url}/worker.js`]);
  });

  it("do not include a popup's popup whose opener has closed", async () => {
    const { relay, site, tab } = await lendTab(browser());
    site.routes['/hop'] = `<script>open('/popup'); close()</script>`;
    await evaluate(tab, `void open('/hop')`);
    const urls = async (): Promise<string[]> =>
      (await json(`${relay.url}/json`)).map(({ url }: { url: string }) => url);
    await expect.poll(urls, SOON).toEqual([`${site.url}/`, `${site.url}/popup`]);
  });
});

describe('the /json addresses', () => {
  it('describe the browser and the lent tab, with or without a slash', async () => {
    const { relay, site, targetId } = await lendTab(browser());
    const { product } = await browser().root.send('Browser.getVersion');
    for (const path of ['/json/version', '/json/version/']) {
      expect(await json(relay.url + path)).toMatchObject({ Browser: product });
    }
    for (const path of ['/json', '/json/', '/json/list', '/json/list/', '/json/list?for_tab']) {
      expect(await json(relay.url + path)).toMatchObject([{ id: targetId, type: 'page', url: `${site.url}/` }]);
    }
    expect((await fetch(`${relay.url}/elsewhere`)).status).toBe(404);
  });

  it("open, activate and close a tab, which ends that tab's client", async () => {
    const onTab = vi.fn();
    const { relay, site } = await lendTab(browser(), { onTab });
    site.routes['/new'] = '<script>hit(location.search)</script>';
    const address = `${relay.url}/json/new?${encodeURIComponent(`${site.url}/new?a=1&b=2`)}`;
    expect((await fetch(address)).status).toBe(405);
    const { id, webSocketDebuggerUrl } = await json(address, 'PUT');
    expect(onTab.mock.calls).toEqual([[id]]);
    await expect.poll(() => site.hits, SOON).toEqual(['?a=1&b=2']);

    const client = await rawClient(webSocketDebuggerUrl);
    expect(await (await fetch(`${relay.url}/json/activate/${id}`)).text()).toBe('Target activated');
    expect(await (await fetch(`${relay.url}/json/close/${id}`)).text()).toBe('Target is closing');
    await client.closed;
    await expect.poll(() => json(`${relay.url}/json`)).toHaveLength(1);
  });
});

describe('a web page', () => {
  it('cannot use the relay by socket, fetch, image, frame or link', async () => {
    const { relay, site, tab, targetId } = await lendTab(browser());
    const close = `${relay.url}/json/close/${targetId}`;
    site.routes['/try'] = `<script>
      const embed = (tag) => new Promise((done) =>
        document.documentElement.append(Object.assign(document.createElement(tag), { src: '${close}', onload: done, onerror: done })));
      const socket = new WebSocket('${relay.url.replace('http', 'ws')}/devtools/page/${targetId}');
      Promise.all([
        new Promise((done) => { socket.onopen = () => done('open'); socket.onerror = () => done('refused'); }),
        fetch('${relay.url}/json/list').then(() => 'read', () => 'refused'),
        fetch('${close}', { mode: 'no-cors' }), embed('img'), embed('iframe'),
      ]).then((outcomes) => hit(outcomes.slice(0, 2)));
    </script>`;
    const other = await openTab(browser(), `${site.crossSiteUrl}/try`);
    await expect.poll(() => site.hits, SOON).toEqual(['refused,refused']);
    await visit(other.tab, close);
    expect(await evaluate(other.tab, 'document.body.innerText')).toBe('Web pages may not use this address.');
    expect(await evaluate(tab, 'document.title')).toBe('Shop');
  });

  it('is told from a program by its headers', async () => {
    const { relay } = await lendTab(browser());
    const { port } = new URL(relay.url);
    const cases: [Record<string, string>, number][] = [
      [{ host: '127.0.0.1' }, 200],
      [{ origin: relay.url }, 200],
      [{ host: `localhost:${port}`, origin: `http://localhost:${port}` }, 200],
      [{ host: `rebound.example:${port}` }, 403],
      [{ host: `localhost.rebound.example:${port}` }, 403],
      [{ host: 'localhost', origin: 'http://localhost' }, 403],
      [{ origin: 'http://127.0.0.1:1' }, 403],
      [{ origin: 'null' }, 403],
      [{ 'sec-fetch-site': 'same-origin' }, 403],
      [{ 'sec-fetch-site': 'none', 'sec-fetch-dest': 'empty', 'user-agent': 'Mozilla/5.0' }, 403],
    ];
    for (const [headers, status] of cases) {
      const [response] = await once(get(`${relay.url}/json/version`, { headers }), 'response');
      const upgraded = await rawClient(relay.url, headers).then(() => '200', String);
      expect([headers, response.resume().statusCode, upgraded.slice(-3)]).toEqual([headers, status, `${status}`]);
      expect(Object.keys(response.headers).join()).not.toContain('access-control');
    }
  });
});

describe('the end', () => {
  it.each(['Browser.close', 'Browser.crash', 'Browser.crashGpuProcess'])(
    'that %s asks for is only that of its client',
    async (method) => {
      const { relay, tab, targetId } = await lendTab(browser());
      const [whole, page, wrapping, bystander] = await Promise.all(
        ['', `/devtools/page/${targetId}`, '', ''].map((path) => rawClient(relay.url + path)),
      );
      expect(await Promise.all([whole.send(method), page.send(method)])).toEqual(Array(2).fill({ id: 1, result: {} }));
      const { sessionId } = (await wrapping.send('Target.attachToTarget', { targetId })).result;
      await wrapping.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id: 1, method }) });
      await Promise.all([whole.closed, page.closed, wrapping.closed]);
      await expect.poll(() => relay.clients).toBe(1);
      expect(await bystander.send('Browser.getVersion')).toHaveProperty('result');
      expect(await evaluate(tab, '1')).toBe(1);
    },
  );

  it('of a client resumes the worker, popup, request and script that it left paused', async () => {
    const { relay, site, tab, targetId } = await lendTab(browser());
    site.routes['/greet'] = `<script>hit('popup')</script>`;
    const client = await rawClient(relay.url);
    await client.send('Target.setAutoAttach', PAUSE_NEW_TARGETS);
    const sessionId = await attach(client, targetId);
    await client.send('Target.setAutoAttach', PAUSE_NEW_TARGETS, sessionId);
    await client.send('Fetch.enable', { patterns: [{ urlPattern: '*/hit' }] }, sessionId);
    await client.send('Debugger.enable', {}, sessionId);
    const paused = (): number =>
      client.heard.filter(({ method, params }) => /paused$/i.test(method) || params?.waitingForDebugger).length;
    await evaluate(tab, `new Worker('/worker.js'); void hit('request'); void open('/greet', '', 'noopener')`);
    await expect.poll(paused, SOON).toBe(3);
    await evaluate(tab, `setTimeout(() => { debugger; hit('script'); })`);
    await expect.poll(paused, SOON).toBe(4);
    expect(site.hits).toEqual([]);

    client.socket.terminate();
    await expect.poll(() => site.hits.toSorted(), SOON).toEqual(['popup', 'request', 'script', 'worker']);
  });

  it('of the relay disconnects everyone, detaches every session and closes the port', async () => {
    const { root } = browser();
    const { targetId } = await root.send('Target.createTarget', { url: 'about:blank' });
    const relay = await openRelay(browser(), { targetId });
    const [client, deaf] = [await pageClient(relay, targetId), await pageClient(relay, targetId)];
    void client.send('Runtime.evaluate', FOREVER);
    deaf.socket.pause();
    const port = Number(new URL(relay.url).port);
    const silent = connect(port, '127.0.0.1').on('error', () => {});
    await once(silent, 'connect');
    const late = pageClient(relay, targetId).catch(() => {});

    await Promise.all([relay.close(), relay.close(), client.closed, late]);
    expect(relay.clients).toBe(0);
    expect((await root.send('Target.getTargetInfo', { targetId })).targetInfo.attached).toBe(false);
    await expect(once(connect(port, '127.0.0.1'), 'connect')).rejects.toThrow('ECONNREFUSED');
  });

  it('of the browser disconnects the clients and closes the relay', async () => {
    const { connection, pid } = await launchForTest();
    const { targetId } = await openTab(connection);
    const relay = await openRelay(connection, { targetId });
    const client = await rawClient(relay.url);
    process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL');
    await client.closed;
    await expect(fetch(`${relay.url}/json`)).rejects.toThrow();
    expect(await failureOf(openRelay(connection, { targetId }))).toMatchObject({ code: 'disconnected' });
  });

  it('of the process waits for the relay to close, and for nothing that a client left', async () => {
    const outfile = join(scratchFolder(), 'owner.mjs');
    await build({
      entryPoints: [fromHere('../../test/relay-owner.ts')],
      alias: { '@engram/base': fromHere('../../../base/src/index.ts') },
      // For `ws`, which is CommonJS.
      banner: { js: `const require = (await import('node:module')).createRequire(import.meta.url);` },
      bundle: true,
      platform: 'node',
      format: 'esm',
      outfile,
    });
    const owner = spawn(process.execPath, [outfile], { stdio: ['ignore', 'pipe', 'inherit'] });
    onTestFinished(() => void owner.kill('SIGKILL'));
    const exit = once(owner, 'exit');
    const [{ webSocketDebuggerUrl }] = await json(`${await once(owner.stdout, 'data')}/json`);
    const client = await rawClient(webSocketDebuggerUrl);
    void client.send('Runtime.evaluate', FOREVER);
    void client.send('Test.finish');
    expect(await exit).toEqual([0, null]);
  });
});

it('a tab that does not exist cannot be lent', async () => {
  expect(await failureOf(openRelay(browser(), { targetId: 'gone' }))).toMatchObject({ code: 'protocol_error' });
});
