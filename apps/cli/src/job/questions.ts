// What a job asks of a person at the terminal. Each function throws at once if nobody could be asked.
import { createInterface } from 'node:readline/promises';
import { setTimeout } from 'node:timers/promises';
import { askPerson, type Secret } from '@engram/base';
import type { Approver, TaskOptions } from '@engram/core';
import type { JobFlags } from '../commands/declare.js';
import { badInput } from '../failure.js';
import { interruption } from '../signals.js';
import { note } from '../terminal.js';
import { writeInLines } from './writes.js';

const TYPE_AHEAD_MS = 50;

/** Rows that run at once ask one after another. */
let turn: Promise<unknown> = Promise.resolve();

function needTerminal(flag: string, remedy = ''): void {
  if (!process.stdin.isTTY || !process.stderr.isTTY)
    throw badInput(`${flag} needs a terminal to ask on`, `Nothing was done. Run it in one${remedy}.`);
}

/** `undefined` if the input has ended. */
function ask(question: string, signal: AbortSignal, [heading, ...details]: string[] = []): Promise<string | undefined> {
  const asking = turn.then(async () => {
    // The terminal keeps its own line editing, so Ctrl-C stays a signal.
    const lines = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
    try {
      // What was typed before the question is read and dropped, since it is no answer to it.
      await setTimeout(TYPE_AHEAD_MS);
      note(heading ?? '', 'bold');
      for (const line of details) note(line);
      const ended = new Promise<undefined>((resolve) => lines.once('close', () => resolve(undefined)));
      return (await Promise.race([lines.question(question, { signal }), ended]))?.trim();
    } finally {
      lines.close();
    }
  });
  turn = asking.catch(() => {});
  return asking;
}

export function terminalApprover(): Approver {
  needTerminal('--approve', ', or see the first write with `engram replay --rehearse`');
  return async (write, { signal }) => {
    const [request = '', ...content] = writeInLines(write);
    return /^y(?:es)?$/i.test(
      (await ask('Send it? [y/N] ', signal, [`The page is about to send ${request}`, ...content])) ?? '',
    );
  };
}

export function terminalPauser({ headed, cdpUrl }: JobFlags): NonNullable<TaskOptions['pause']> {
  needTerminal('--pause');
  if (!headed && cdpUrl === undefined) throw badInput('--pause needs a browser that you can see', 'Add --headed.');
  return async ({ why }) => {
    const lines = [`It is stuck: ${why}`, 'Clear the way in the browser, and leave the rest of the job to Engram.'];
    return /^y(?:es)?$/i.test((await ask('Go on? [y/N] ', interruption(), lines).catch(() => '')) ?? '');
  };
}

export function terminalSecret(name: string): Secret {
  needTerminal('--ask');
  return askPerson(async () => {
    const answer = await ask(`${name}: `, interruption(), ['The page is waiting for a value.']);
    if (answer) return answer;
    throw new Error('nothing was typed');
  });
}
