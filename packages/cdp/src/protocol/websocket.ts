import type { Socket } from 'node:net';
import type { WebSocket } from 'ws';
import type { MonitoredSocket } from './heartbeat.js';
import type { Transport } from './transport.js';

const CLOSE_TIMEOUT_MS = 500;

export type WebSocketTransport = Transport & MonitoredSocket;

/** The transport to a browser that someone else started. `socket` is the one beneath `webSocket`. */
export function webSocketTransport(webSocket: WebSocket, socket: Socket): WebSocketTransport {
  let reason: string | undefined;
  return {
    get bytesReceived() {
      return socket.bytesRead;
    },
    get bytesUnsent() {
      return webSocket.bufferedAmount;
    },
    listen(receiver) {
      webSocket.on('message', (data: Buffer) => receiver.message(data.toString()));
      // Only codes are reported: a peer's message may quote the URL, and with it the API key.
      webSocket.on('error', ({ code }: NodeJS.ErrnoException) => {
        reason ??= `its socket failed (${code ?? 'no code'})`;
      });
      webSocket.on('close', (code) =>
        receiver.closed({ reason: reason ?? `its socket closed (WebSocket code ${code})` }),
      );
    },
    send: (text) => webSocket.send(text),
    keepProcessAlive: (wanted) => (wanted ? socket.ref() : socket.unref()),
    abandon(why) {
      reason ??= why;
      webSocket.terminate();
    },
    close: () => closeWebSocket(webSocket),
  };
}

/** A peer that is dead or stuck never returns the closing handshake, and is then cut off. */
export function closeWebSocket(webSocket: WebSocket): Promise<void> {
  if (webSocket.readyState === webSocket.CLOSED) return Promise.resolve();
  return new Promise((resolve) => {
    const timer = setTimeout(() => webSocket.terminate(), CLOSE_TIMEOUT_MS);
    webSocket.once('close', () => resolve(clearTimeout(timer)));
    webSocket.close(1000);
  });
}
