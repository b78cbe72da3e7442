import type { Socket } from 'node:net';
import type { WebSocket } from 'ws';
import type { MonitoredSocket } from './heartbeat.js';
import type { Receiver, Transport } from './transport.js';

const GOODBYE_MS = 500;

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
    // Only codes are repeated: a peer's own words may quote the address, and so the key.
    this.#webSocket.on('error', ({ code }: NodeJS.ErrnoException) => {
      this.#reason ??= `its socket failed (${code ?? 'no code'})`;
    });
    this.#webSocket.on('close', (code: number) =>
      receiver.hangup({ reason: this.#reason ?? `its socket closed (WebSocket code ${code})` }),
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
    if (this.#webSocket.readyState === this.#webSocket.CLOSED) return Promise.resolve();
    return new Promise((resolve) => {
      // A dead peer never returns the closing handshake.
      const timer = setTimeout(() => this.#webSocket.terminate(), GOODBYE_MS);
      this.#webSocket.once('close', () => {
        clearTimeout(timer);
        resolve();
      });
      this.#webSocket.close(1000);
    });
  }
}
