// The interface through which instructions, tasks and extractions use a store.
import type { Lease } from './shared/leases.js';
import type { Key, Store } from './store.js';

/** Gives the value of the next `revision`, or `undefined` to write nothing. It may be called more than once. */
export type EntryChange = (old: unknown, revision: number) => unknown;

/** Why a revision is written. */
export interface RevisionCause {
  /** A sentence for people. No program reads it. */
  reason: string;
  /** What had changed, if the revision repairs an entry that no longer fitted its site. */
  heal?: string;
}

/**
 * The optional `heal` field of a stored value. A rollback copies the value, so the mark names the revision that it is
 * about. No format's reader keeps the field, so the next write or an import drops it.
 */
export interface HealMark {
  revision: number;
  what: string;
}

/** A revision that was written, with the value that it replaced, so that it can be reverted. */
export interface AppliedChange {
  key: Key;
  revision: number;
  before: unknown;
}

export interface EntryStore extends Pick<Store, 'get' | 'list'> {
  hit(key: Key): void;
  lease(key: Key, signal?: AbortSignal): Promise<Lease | undefined>;
  /** Optimistic update: if another worker writes first, `change` is applied again to that worker's value. */
  revise(key: Key, reason: string, change: EntryChange): Promise<AppliedChange | undefined>;
  /** Restores the previous value, unless there has been another revision since. */
  revert(revised: AppliedChange, reason: string): Promise<void>;
}

/** A change that never writes an unchanged value, or an invalid one, for which `read` gives `undefined`. */
export function validatedChange<T>(
  read: (value: unknown) => T | undefined,
  change: (old: T | undefined) => T,
  heal?: string,
): EntryChange {
  return (stored, revision) => {
    const old = stored === undefined ? undefined : read(stored);
    const value = read(JSON.parse(JSON.stringify(change(old))));
    if (JSON.stringify(value) === JSON.stringify(old)) return undefined;
    return value && heal !== undefined ? { ...value, heal: { revision, what: heal } satisfies HealMark } : value;
  };
}
