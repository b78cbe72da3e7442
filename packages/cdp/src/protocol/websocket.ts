import type { Socket } from 'node:net';
import type { WebSocket } from 'ws';
import type { MonitoredSocket } from './heartbeat.js';
import type { Receiver, Transport } from './transport.js';

const CLOSE_TIMEOUT_MS = 500;

/** The transport to a browser that someone else started. `socket` is the one beneath `webSocket`. */
export class WebSocketTransport implements Transport, MonitoredSocket {
  readonly #webSocket: WebSocket;
  readonly #socket: Socket;
  #reason: string | undefined;

  constructor(webSocket: WebSocket, socket: Socket) {
    this.#webSocket = webSocket;
    this.#socket = socket;
  }

  get bytesReceived(): number {
    return this.#socket.bytesRead;
  }

  get bytesUnsent(): number {
    return this.#webSocket.bufferedAmount;
  }

  listen(receiver: Receiver): void {
    this.#webSocket.on('message', (data: Buffer) => receiver.message(data.toString()));
    // Only codes are reported: a peer's message may quote the URL, and with it the API key.
    this.#webSocket.on('error', ({ code }: NodeJS.ErrnoException) => {
      this.#reason ??= `its socket failed (${code ?? 'no code'})`;
    });
    this.#webSocket.on('close', (code: number) =>
      receiver.closed({ reason: this.#reason ?? `its socket closed (WebSocket code ${code})` }),
    );
  }

  send(text: string): void {
    this.#webSocket.send(text);
  }

  keepProcessAlive(wanted: boolean): void {
    if (wanted) this.#socket.ref();
    else this.#socket.unref();
  }

  abandon(reason: string): void {
    this.#reason ??= reason;
    this.#webSocket.terminate();
  }

  close(): Promise<void> {
    return closeWebSocket(this.#webSocket);
  }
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
