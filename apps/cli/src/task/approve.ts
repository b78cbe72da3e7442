// A person at the terminal as a task's `approve`.
import { createInterface } from 'node:readline/promises';
import { setTimeout } from 'node:timers/promises';
import type { Approver } from '@engram/core';
import { badInput } from '../failure.js';
import { writeInLines } from '../job/writes.js';
import { note } from '../terminal.js';

const TYPE_AHEAD_MS = 50;

/** Throws at once if nobody could be asked. */
export function terminalApprover(): Approver {
  if (!process.stdin.isTTY || !process.stderr.isTTY)
    throw badInput(
      '--approve needs a terminal to ask on',
      'Nothing was done. Run it in one, or see the first write with `engram replay --rehearse`.',
    );
  return async (write, { signal }) => {
    // The terminal keeps its own line editing, so Ctrl-C stays a signal.
    const lines = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
    try {
      // What was typed before the question is read and dropped, since it is no answer to it.
      await setTimeout(TYPE_AHEAD_MS);
      const [request = '', ...content] = writeInLines(write);
      note(`The page is about to send ${request}`, 'bold');
      for (const line of content) note(line);
      const ended = new Promise<string>((resolve) => lines.once('close', () => resolve('')));
      return /^y(?:es)?$/i.test((await Promise.race([lines.question('Send it? [y/N] ', { signal }), ended])).trim());
    } finally {
      lines.close();
    }
  };
}
