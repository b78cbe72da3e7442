import type { Socket } from 'node:net';
import type { CloseReason, Transport } from './transport.js';

const END_OF_MESSAGE = 0;

/** The transport of `--remote-debugging-pipe`: JSON texts, each ended by a NUL byte. */
export function pipeTransport(toBrowser: Socket, fromBrowser: Socket, explain: () => CloseReason): Transport {
  let unsent = '';
  const flush = (): void => {
    toBrowser.write(unsent);
    unsent = '';
  };
  toBrowser.unref();
  return {
    listen(receiver) {
      // Kept as bytes until the message is whole, since a chunk can end inside a character.
      const unfinished: Buffer[] = [];
      fromBrowser.on('data', (chunk: Buffer) => {
        let start = 0;
        for (let end = chunk.indexOf(END_OF_MESSAGE); end !== -1; end = chunk.indexOf(END_OF_MESSAGE, start)) {
          const last = chunk.subarray(start, end);
          const whole = unfinished.length === 0 ? last : Buffer.concat([...unfinished.splice(0), last]);
          start = end + 1;
          receiver.message(whole.toString());
        }
        if (start < chunk.length) unfinished.push(chunk.subarray(start));
      });
      for (const pipe of [toBrowser, fromBrowser]) pipe.on('error', () => fromBrowser.destroy());
      fromBrowser.on('close', () => receiver.closed(explain()));
    },
    send(text) {
      // Commands that are sent together go in one write, since each write wakes the browser.
      if (unsent === '') void Promise.resolve().then(flush);
      unsent += `${text}\0`;
    },
    keepProcessAlive: (wanted) => (wanted ? fromBrowser.ref() : fromBrowser.unref()),
    async close() {
      toBrowser.destroy();
      fromBrowser.destroy();
    },
  };
}
