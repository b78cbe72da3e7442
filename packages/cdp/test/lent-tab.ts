// What the relay's tests share. Everything made here goes away when the test ends.
import { once } from 'node:events';
import { Call } from '@engram/base';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { type Site, startSite } from '../../../testing/site.js';
import { type LaunchedBrowser, type LaunchOptions, launch } from '../src/launch/launch.js';
import type { Connection } from '../src/protocol/connection.js';
import type { Session } from '../src/protocol/session.js';
import { openRelay, type Relay, type RelayOptions } from '../src/relay/relay.js';
import { openTab } from './raw-browser.js';

export interface LentTab {
  relay: Relay;
  site: Site;
  targetId: string;
  /** The lender's own session with the tab. */
  tab: Session;
}

/** One browser for the tests of a suite. */
export function sharedBrowser(options: LaunchOptions = {}): () => Connection {
  let browser: LaunchedBrowser;
  beforeAll(async () => {
    browser = await Call.run('launch', {}, (call) => launch(options, call));
  });
  afterAll(() => browser.close());
  return () => browser.connection;
}

async function startShop(): Promise<Site> {
  const site = await startSite({
    '/': `<title>Shop</title><input id="name">
      <button id="save" onclick="hit('saved ' + document.querySelector('#name').value)">Save</button>
      <a id="help" href="/popup" target="_blank">Help</a>`,
    '/popup': `<title>Help</title><button id="ok" onclick="hit('popup')">OK</button>`,
    '/private': '<title>Private</title>',
    '/framed': () => `<iframe src="${site.crossSiteUrl}/popup"></iframe><script>new Worker('/worker.js')</script>`,
    '/worker.js': ({ response }) =>
      void response
        .writeHead(200, { 'content-type': 'text/javascript' })
        .end(`fetch('/hit', { method: 'POST', body: 'worker' })`),
  });
  onTestFinished(site.close);
  return site;
}

/** Lends a tab that has a private one on either side of it, in whatever order the browser lists them. */
export async function lendTab(connection: Connection, hooks: Omit<RelayOptions, 'targetId'> = {}): Promise<LentTab> {
  const site = await startShop();
  const before = await openTab(connection, `${site.crossSiteUrl}/private`);
  const { tab, targetId } = await openTab(connection, site.url);
  // As the driver does. A full browser draws no frames for a tab in the background, and clients wait for them.
  await tab.send('Emulation.setFocusEmulationEnabled', { enabled: true });
  const after = await openTab(connection, `${site.crossSiteUrl}/private`);
  const relay = await openRelay(connection, { targetId, ...hooks });
  onTestFinished(async () => {
    await relay.close();
    const closing = [before.targetId, targetId, after.targetId].map((id) =>
      connection.root.send('Target.closeTarget', { targetId: id }),
    );
    await Promise.allSettled(closing);
  });
  return { relay, site, targetId, tab };
}

// biome-ignore lint/suspicious/noExplicitAny: a test reads whatever the browser sent.
type Message = Record<string, any>;

export interface RawClient {
  socket: WebSocket;
  /** Every message so far, in order. */
  heard: Message[];
  closed: Promise<unknown>;
  /** Resolves to the whole reply, even if it is an error. Every client counts its ids from 1. */
  send(method: string, params?: object, sessionId?: string): Promise<Message>;
}

export async function rawClient(url: string, headers: Record<string, string> = {}): Promise<RawClient> {
  const socket = new WebSocket(url, { headers });
  await once(socket, 'open');
  onTestFinished(() => socket.terminate());
  const heard: Message[] = [];
  const waiting = new Map<number, (reply: Message) => void>();
  socket.on('message', (data) => {
    const message = JSON.parse(String(data));
    heard.push(message);
    waiting.get(message.id)?.(message);
  });
  const send: RawClient['send'] = (method, params, sessionId) =>
    new Promise((resolve) => {
      const id = waiting.size + 1;
      waiting.set(id, resolve);
      socket.send(JSON.stringify({ id, method, params, sessionId }));
    });
  return { socket, heard, send, closed: new Promise((resolve) => socket.on('error', () => {}).on('close', resolve)) };
}
