// A client's WebSocket, from its upgrade request to its end.

import { type IncomingMessage, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { WebSocket } from 'ws';
import { closeWebSocket } from '../protocol/websocket.js';
import { RelayClient, type RelayState } from './client.js';
import { refusalOf } from './guard.js';

const MEBIBYTE = 2 ** 20;
/** Chrome drops the connection on a message of 100 MiB, and that connection is Engram's own. */
const MAX_COMMAND = 96 * MEBIBYTE;
/** The browser's connection is shared and cannot be throttled, so a client that stops reading is dropped. */
const MAX_BACKLOG = 512 * MEBIBYTE;

const SOCKET_PATH = /^\/(?:devtools\/(?:browser(?:\/[^/?]*)?|page\/([^/?]+)))?\/?(?:\?.*)?$/;

type Upgrade = [request: IncomingMessage, socket: Duplex, head: Buffer];

/** Serves a client, which is in `connected` meanwhile. Resolves when it has gone and its sessions are detached. */
export async function serveSocket(relay: RelayState, connected: Set<WebSocket>, ...upgrade: Upgrade): Promise<void> {
  const [request, socket, head] = upgrade;
  const gone = new Promise((resolve) => socket.on('error', () => socket.destroy()).once('close', resolve));
  const refusal = refusalOf(request);
  if (refusal) return refuse(socket, 403, refusal);
  const [path, targetId] = SOCKET_PATH.exec(request.url ?? '') ?? [];
  if (!path || (targetId !== undefined && !(await relay.scope.showsId(targetId)))) {
    return refuse(socket, 404, 'No such target. See /json/list.');
  }

  const { WebSocketServer } = await import('ws');
  let webSocket: WebSocket | undefined;
  // A Host with no port is the only sign that Chromedriver gives of itself.
  const info = { targetId, isChromedriver: !/:\d+$/.test(request.headers.host ?? '') };
  const client = await RelayClient.open(relay, info, {
    write: (text) => (webSocket && webSocket.bufferedAmount < MAX_BACKLOG ? webSocket.send(text) : socket.destroy()),
    end: () => (webSocket ? void closeWebSocket(webSocket) : socket.destroy()),
  });
  const server = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: MAX_COMMAND });
  server.handleUpgrade(request, socket, head, (accepted) => {
    webSocket = accepted;
    connected.add(accepted);
    accepted.on('message', (data: Buffer) => client.receive(data.toString()));
    accepted.on('error', () => void closeWebSocket(accepted));
  });
  await gone;
  if (webSocket) connected.delete(webSocket);
  await client.close();
}

function refuse(socket: Duplex, status: number, reason: string): void {
  const headers = `Connection: close\r\nContent-Type: text/plain\r\nContent-Length: ${Buffer.byteLength(reason)}`;
  socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${reason}`, () => socket.destroy());
}
