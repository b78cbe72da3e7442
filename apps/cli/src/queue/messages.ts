// What goes on the queue, and what comes back. Neither holds a secret.
import { createHmac, timingSafeEqual } from 'node:crypto';
import { EngramError } from '@engram/base';
import { checkFormat } from '@engram/cache';
import type { RowOutcome } from '@engram/core/jobs';
import type { BatchSource, PlanFlags, RowResultRun } from '../batch/types.js';
import { badInput } from '../failure.js';
import type { FileRow } from '../rows/rows-file.js';

const FORMAT = 1;

/** The other flags are each worker's own. */
const SHARED_FLAGS = [
  'var',
  'url',
  'site',
  'timeout',
  'signIn',
  'signInUrl',
  'lookUp',
  'maxFailures',
  'expectText',
  'expectUrl',
] as const;

export interface QueuedBatch {
  id: string;
  /** Tells this run of the batch from others. */
  run: string;
  source: BatchSource;
  flags: PlanFlags;
  keys: string[];
  /** The names of the secrets that a worker must have. */
  secrets: string[];
}

export interface QueuedRow {
  batch: QueuedBatch;
  row: FileRow;
  index: number;
}

export interface RowMessage {
  format: number;
  /** A `QueuedRow`, as JSON. */
  body: string;
  signature?: string;
}

export type Outcome = Omit<RowOutcome<FileRow, RowResultRun>, 'row' | 'index'>;

export interface ResultMessage extends Omit<Outcome, 'error'> {
  error?: Pick<EngramError, 'code' | 'summary' | 'seen' | 'remedy' | 'facts'>;
}

const signatureOf = (body: string, key: string): string =>
  createHmac('sha256', key).update(`queue\n${body}`).digest('hex');

export function sharedFlags(flags: PlanFlags): PlanFlags {
  return Object.fromEntries(SHARED_FLAGS.map((name) => [name, flags[name]]));
}

export function messageOf(row: QueuedRow, [key]: string[]): RowMessage {
  const body = JSON.stringify(row);
  return { format: FORMAT, body, signature: key && signatureOf(body, key) };
}

/** With signing keys, whoever can write to Redis still cannot give a worker a job. */
export function rowIn(message: RowMessage, signingKeys: string[]): QueuedRow {
  checkFormat(message, FORMAT, 'a row on the queue');
  const given = Buffer.from(String(message.signature));
  const fits = (key: string): boolean =>
    given.length === 64 && timingSafeEqual(given, Buffer.from(signatureOf(message.body, key)));
  if (signingKeys.length > 0 && !signingKeys.some(fits))
    throw badInput(
      "the row is not signed with one of the worker's keys",
      'Give the batch and the workers the same ENGRAM_CACHE_SIGNING_KEY.',
    );
  const row: QueuedRow = JSON.parse(message.body);
  const { source, flags } = row.batch;
  return {
    ...row,
    batch: {
      ...row.batch,
      flags: sharedFlags(flags),
      source: source.command === 'run' ? source : { ...source, program: undefined },
    },
  };
}

export function resultOf({ key, status, wasTried, failedBefore, run, error }: Outcome): ResultMessage {
  const { code, summary, seen, remedy, facts } =
    error instanceof EngramError ? error : new EngramError('internal', String(error), { remedy: '' });
  return {
    key,
    status,
    wasTried,
    failedBefore,
    run: run && { source: run.source, data: run.data },
    error: error && { code, summary, seen, remedy, facts },
  };
}

export function outcomeIn({ error, ...outcome }: ResultMessage): Outcome {
  return {
    ...outcome,
    error: error && new EngramError(error.code, error.summary, { ...error, seen: [...error.seen] }),
  };
}
