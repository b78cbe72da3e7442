// Lends a tab to another program through a debugging port of our own, since Chrome cannot open one after launch.

import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import type { WebSocket } from 'ws';
import type { Connection } from '../protocol/connection.js';
import { closeWebSocket } from '../protocol/websocket.js';
import type { RelayState } from './client.js';
import { Contexts } from './contexts.js';
import { discover, type HttpAnswer } from './discovery.js';
import { refusalOf } from './guard.js';
import type { RelayOptions } from './options.js';
import { TargetScope } from './scope.js';
import { serveSocket } from './socket.js';

export interface Relay {
  /** `http://127.0.0.1:PORT` */
  readonly url: string;
  /** How many clients are connected now. */
  readonly clients: number;
  /** Disconnects the clients and detaches their sessions. Their tabs stay open. */
  close(): Promise<void>;
}

const LOOPBACK = '127.0.0.1';

/** The relay holds the Node process open until it is closed, which it does by itself if the browser goes. */
export async function openRelay(connection: Connection, options: RelayOptions): Promise<Relay> {
  let browserGone: (() => void) | undefined;
  const scope = await TargetScope.open(connection, options.targetId, () => browserGone?.());
  const state: RelayState = { connection, scope, options, contexts: new Contexts(options.browserContextId) };
  const connected = new Set<WebSocket>();
  const serving = new Map<Duplex, Promise<void>>();

  const server = createServer((request, response) => void respond(state, request, response));
  server.on('upgrade', (request, socket, head) => {
    const served = serveSocket(state, connected, request, socket, head)
      .catch(() => void socket.destroy())
      .finally(() => serving.delete(socket));
    serving.set(socket, served);
  });

  const shutDown = async (): Promise<void> => {
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    await Promise.all([...connected].map(closeWebSocket));
    // Those that are left were still in their handshake.
    for (const socket of serving.keys()) socket.destroy();
    await Promise.all([...serving.values(), scope.close(), closed]);
  };
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= shutDown());

  try {
    await once(server.listen(0, LOOPBACK), 'listening');
    if (connection.root.ended) throw connection.root.ended;
  } catch (error) {
    await close();
    throw error;
  }
  browserGone = () => void close();
  // A failure to accept one connection, for want of file descriptors, is no reason to end the process.
  server.on('error', () => {});
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    get clients(): number {
      return connected.size;
    },
    close,
  };
}

async function respond(state: RelayState, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { method = 'GET', url = '/', socket } = request;
  const refusal = refusalOf(request);
  const [status, body]: HttpAnswer = refusal
    ? [403, refusal]
    : await discover(state, `${LOOPBACK}:${socket.localPort}`, method, url).catch((error) => [500, String(error)]);
  const [type, text] = typeof body === 'string' ? ['text/plain', body] : ['application/json', JSON.stringify(body)];
  response.writeHead(status, {
    'Content-Type': `${type}; charset=UTF-8`,
    'Content-Length': Buffer.byteLength(text),
    'X-Content-Type-Options': 'nosniff',
  });
  response.end(text);
}
