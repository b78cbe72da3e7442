// The interface through which instructions, tasks and extractions use a store.
import type { Lease } from './shared/leases.js';
import type { Key, Store } from './store.js';

/** Gives the value of the next `revision`, or `undefined` to write nothing. It may be called more than once. */
export type EntryChange = (old: unknown, revision: number) => unknown;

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
