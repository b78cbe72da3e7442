// Maintenance commands: rolling back, pruning, and signing with a new key.

import { EngramConfigError } from '@engram/base';
import { badArgument, unavailable } from '../errors.js';
import type { Entry, Key } from '../store.js';
import type { Backend } from './backend.js';
import type { Signer } from './signer.js';
import type { EntryAccess } from './verified-store.js';

export interface PruneOptions {
  /** Milliseconds since the epoch. What has been written or hit since then stays. */
  before: number;
  filter?: Partial<Key>;
  /** Says what would go, and removes nothing. */
  dryRun?: boolean;
  signal?: AbortSignal;
}

const ROLL_BACK_TRIES = 10;

export async function rollBack(entries: EntryAccess, key: Key, revision: number | undefined): Promise<Entry> {
  for (let tries = 0; tries < ROLL_BACK_TRIES; tries++) {
    const after = (await entries.get(key))?.revision ?? 0;
    const history = await entries.history(key);
    // If the newest revision fails verification, the history starts with the one before it.
    const wanted = history.find((entry) =>
      revision ? entry.revision === revision : entry.revision < (after || Infinity),
    );
    if (!wanted || revision === 0) throw notKept(revision, history);
    if (wanted.revision === after) return wanted;
    const reason = `rolled back to revision ${wanted.revision}`;
    const written = await entries.put(key, { value: wanted.value, reason, after });
    if (written) return written;
    revision = wanted.revision;
  }
  const remedy = 'Try again when fewer workers are writing to it.';
  throw unavailable('the entry kept changing while it was being rolled back', remedy);
}

export async function prune(backend: Backend, entries: EntryAccess, options: PruneOptions): Promise<Key[]> {
  const { before, filter, dryRun, signal } = options;
  if (typeof before !== 'number' || Number.isNaN(before))
    throw badArgument('"before" is not a time', 'Pass milliseconds since the epoch, as Date.now() gives them.');
  const pruned: Key[] = [];
  for await (const { key, revision, writtenAt } of backend.list(filter)) {
    signal?.throwIfAborted();
    if (writtenAt >= before) continue;
    const usage = await backend.read((store) => store.usage?.(key));
    if (usage && usage.lastHitAt >= before) continue;
    if (dryRun || (await entries.delete(key, revision))) pruned.push(key);
  }
  return pruned;
}

export async function resign(entries: EntryAccess, signer: Signer, filter: Partial<Key> | undefined): Promise<number> {
  let count = 0;
  for await (const listed of entries.list(filter)) {
    // Retried after a conflict, since the other writer may have used the old key too.
    for (let entry: Entry | undefined = listed; entry && signer.signedBy(entry) > 0; ) {
      const write = { value: entry.value, reason: 'signed with a new key', after: entry.revision };
      const written = await entries.put(listed.key, write);
      if (written) count++;
      entry = written ?? (await entries.get(listed.key));
    }
  }
  return count;
}

function notKept(revision: number | undefined, history: Entry[]): EngramConfigError {
  const kept = history.map((entry) => entry.revision);
  const problem = revision === undefined ? 'has no earlier revision' : `has no revision ${revision}`;
  return new EngramConfigError('invalid_argument', `the entry ${problem} to roll back to`, {
    seen: [kept.length > 0 ? `The revisions that are kept: ${kept.join(', ')}.` : 'Nothing is stored under its key.'],
    remedy: 'Name one that is kept, or forget the entry. In a file store, version control has the older ones.',
    facts: { kept },
  });
}
