import type { Socket } from 'node:net';
import type { CloseReason, Receiver, Transport } from './transport.js';

const END_OF_MESSAGE = 0;

/** The transport of `--remote-debugging-pipe`: JSON texts, each ended by a NUL byte. */
export class PipeTransport implements Transport {
  readonly #toBrowser: Socket;
  readonly #fromBrowser: Socket;
  readonly #explain: () => CloseReason;
  #unsent = '';

  constructor(toBrowser: Socket, fromBrowser: Socket, explain: () => CloseReason) {
    this.#toBrowser = toBrowser;
    this.#fromBrowser = fromBrowser;
    this.#explain = explain;
    toBrowser.unref();
  }

  listen(receiver: Receiver): void {
    // Kept as bytes until the message is whole, since a chunk can end inside a character.
    let unfinished: Buffer[] = [];
    this.#fromBrowser.on('data', (chunk: Buffer) => {
      let start = 0;
      for (let end = chunk.indexOf(END_OF_MESSAGE); end !== -1; end = chunk.indexOf(END_OF_MESSAGE, start)) {
        const last = chunk.subarray(start, end);
        const whole = unfinished.length === 0 ? last : Buffer.concat([...unfinished, last]);
        unfinished = [];
        start = end + 1;
        receiver.message(whole.toString());
      }
      if (start < chunk.length) unfinished.push(chunk.subarray(start));
    });

    for (const pipe of [this.#toBrowser, this.#fromBrowser]) pipe.on('error', () => this.#fromBrowser.destroy());
    this.#fromBrowser.on('close', () => receiver.closed(this.#explain()));
  }

  send(text: string): void {
    // Commands that are sent together go in one write, since each write wakes the browser.
    if (this.#unsent === '') void Promise.resolve().then(this.#flush);
    this.#unsent += `${text}\0`;
  }

  keepProcessAlive(wanted: boolean): void {
    if (wanted) this.#fromBrowser.ref();
    else this.#fromBrowser.unref();
  }

  async close(): Promise<void> {
    this.#toBrowser.destroy();
    this.#fromBrowser.destroy();
  }

  readonly #flush = (): void => {
    this.#toBrowser.write(this.#unsent);
    this.#unsent = '';
  };
}
