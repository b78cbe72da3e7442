import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Call, type EngramError } from '@engram/base';
import { onTestFinished } from 'vitest';
import { type LaunchedBrowser, type LaunchOptions, launch } from '../src/launch/launch.js';
import type { Connection } from '../src/protocol/connection.js';
import type { Session } from '../src/protocol/session.js';

// What the tests below the driver share. Everything made here goes away when the test ends.

export async function launchForTest(options: LaunchOptions = {}): Promise<LaunchedBrowser> {
  const browser = await Call.run('launch', {}, (call) => launch(options, call));
  onTestFinished(browser.close);
  return browser;
}

export async function openTab(connection: Connection, url?: string): Promise<{ tab: Session; targetId: string }> {
  const { targetId } = await connection.root.send('Target.createTarget', { url: 'about:blank' });
  const { sessionId } = await connection.root.send('Target.attachToTarget', { targetId, flatten: true });
  const tab = connection.session(sessionId) as Session;
  if (url) await visit(tab, url);
  return { tab, targetId };
}

export async function visit(tab: Session, url: string): Promise<void> {
  await tab.send('Page.enable');
  const loaded = new Promise((resolve) => tab.on('Page.loadEventFired', resolve));
  await tab.send('Page.navigate', { url });
  await loaded;
}

export async function evaluate(tab: Session, expression: string): Promise<unknown> {
  return (await tab.send('Runtime.evaluate', { expression, returnByValue: true, awaitPromise: true })).result.value;
}

export async function serve(listener?: RequestListener): Promise<{ server: Server; host: string; port: number }> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  const sockets: Socket[] = [];
  server.on('connection', (socket: Socket) => sockets.push(socket.on('error', () => {})));
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  return { server, host: `127.0.0.1:${port}`, port };
}

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'e-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export function failureOf(work: Promise<unknown>): Promise<EngramError> {
  return work.then(
    () => Promise.reject(new Error('expected a failure')),
    (error: EngramError) => error,
  );
}
