// The flags and the commands of jobs that run with nobody watching.
import { type Command, Option } from 'commander';
import {
  browserOptions,
  declare,
  failuresOption,
  jsonOption,
  repeatable,
  secretOptions,
  someText,
  storeOptions,
  wholeNumber,
  wholeUrl,
} from './declare.js';

function concurrencyOption(): Option {
  return new Option('--concurrency <count>', 'how many rows run at once (default: 4)').argParser(wholeNumber(1, 64));
}

export function signInOptions(): Option[] {
  return [
    new Option('--sign-in <task>', 'the remembered task that renews a lost login').argParser(someText),
    new Option('--sign-in-url <address>', 'where that starts, if not where it was recorded').argParser(wholeUrl),
    new Option('--pause', 'when a step is stuck, as at a CAPTCHA, wait for you to help'),
  ].map((option) => option.helpGroup('Signing in:'));
}

export function batchOptions(): Option[] {
  const once = new Option('--idempotency-key <key>', 'do a single job at most once for this key');
  return [
    new Option('--each <file>', 'do it for each row of a CSV, TSV or JSON Lines file; columns are variables'),
    repeatable('--key <column>', 'the column that tells the rows apart (default: all the values that are used)'),
    new Option('--id <name>', "the batch's name in the ledger (default: the task's or the flow's)").argParser(someText),
    new Option('--out <file>', "write each row's status, error and data to this CSV, TSV or JSON Lines file").conflicts(
      ['rehearse', 'dryRun'],
    ),
    concurrencyOption().conflicts('queue'),
    new Option('--rate <count>', 'begin at most so many rows a minute').argParser(wholeNumber(1)),
    new Option('--max-failures <count>', 'stop after so many like failures in a row (default: 5)').argParser(
      wholeNumber(1),
    ),
    new Option('--look-up <task>', 'a task that reads whether a row of unknown outcome was done')
      .argParser(someText)
      .conflicts('rehearse'),
    new Option('--queue', 'let `engram worker` do the rows, through the Redis of --store').conflicts([
      'rehearse',
      'approve',
      'pause',
      'ask',
      'headed',
      'cdpUrl',
    ]),
    once.argParser(someText).conflicts('each'),
  ].map((option) => option.helpGroup('Batches:'));
}

const worker = declare('worker', {
  summary: 'do the rows of batches that were started with --queue',
  details: 'It runs until it is stopped. Secrets never go on the queue, so give them here.',
  examples: [
    'engram worker --store redis://cache.internal',
    'engram worker --store redis://cache.internal --secret PASSWORD --concurrency 8',
  ],
  options: [concurrencyOption(), secretOptions(), browserOptions(), failuresOption(), storeOptions()],
}).action(async (flags) => (await import('../queue/worker.js')).work(flags));

const ledger = declare('ledger', {
  summary: 'list what batches have done, and settle the rows of unknown outcome',
  examples: [
    'engram ledger',
    'engram ledger refund',
    'engram ledger refund --done 1044 --not-done 1045',
    'engram ledger refund --prune 90',
  ],
  options: [
    repeatable('--done <key>', 'this row was done, so that it is skipped'),
    repeatable('--not-done <key>', 'this row was not done, so that the next run does it'),
    new Option('--all', 'list the rows that are done too'),
    new Option('--prune <days>', 'remove the entries that are older, but none whose outcome is unknown')
      .argParser(wholeNumber(0))
      .conflicts(['done', 'notDone', 'all']),
    jsonOption(),
    storeOptions(),
  ],
})
  .argument('[id]', "a batch's --id, which by default is its task's or its flow's name")
  .action(async (id, flags) => (await import('../batch/ledger.js')).ledger(id, flags));

export const UNATTENDED: Command[] = [ledger, worker];
