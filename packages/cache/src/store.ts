/** Where an entry lives. `id` tells apart the entries of one kind on one site. */
export interface Key {
  scope: string;
  site: string;
  kind: string;
  id: string;
}

/** One revision of what is stored under a key. The store does not look inside `value`, which is plain JSON. */
export interface Entry {
  key: Key;
  /** Counts up from 1. */
  revision: number;
  value: unknown;
  /** Why this revision was written. */
  reason: string;
  /** Milliseconds since the epoch. */
  writtenAt: number;
  /** As it was written. The store does not check it. */
  signature?: string;
}

export interface Write {
  value: unknown;
  reason: string;
  /** The revision that the writer read, or 0 if it found none. */
  after: number;
  signature?: string;
  /** It must outlast a crash of the machine or the server, and never expire. A store that cannot promise that throws. */
  durable?: boolean;
}

/** How much an entry has been used. */
export interface HitCount {
  hits: number;
  /** Milliseconds since the epoch. */
  lastHitAt: number;
}

/** One day's sum of something that its writer counts. It outlives the entries that it is about. */
export interface Tally {
  scope: string;
  /** In UTC, such as `2026-03-09`. */
  day: string;
  site: string;
  subject: string;
  name: string;
  /** A whole number. */
  amount: number;
}

/** A versioned key-value store. Failures are `EngramStoreError`s. */
export interface Store {
  /** The newest revision. */
  get(key: Key): Promise<Entry | undefined>;
  /** Adds a revision. Writes nothing, and gives `undefined`, if the newest revision is not `write.after`. */
  put(key: Key, write: Write): Promise<Entry | undefined>;
  /** The revisions that are kept, newest first. */
  history(key: Key): Promise<Entry[]>;
  /** The newest revision of each key that has the given parts. */
  list(filter?: Partial<Key>): AsyncIterable<Entry>;
  /** Removes a key with its history and usage, and says whether it did. With `revision`, only if that is the newest. */
  delete(key: Key, revision?: number): Promise<boolean>;
  /** Takes or renews the lease on a key for `ms`. False while another holder has it. The key need have no entry. */
  lease(key: Key, holder: string, ms: number): Promise<boolean>;
  /** Ends a lease, if `holder` has it. */
  release(key: Key, holder: string): Promise<void>;
  /** Adds to the usage of those keys that have an entry. A store that counts nothing has neither this nor `usage`. */
  addHits?(hits: readonly (HitCount & { key: Key })[]): Promise<void>;
  /** `undefined` before the first hit. */
  usage?(key: Key): Promise<HitCount | undefined>;
  /** Adds each amount to the tally that has the same other parts. A store has both this and `tallies`, or neither. */
  addTallies?(tallies: readonly Tally[]): Promise<void>;
  /** A scope's tallies, in any order, or `undefined` if none are kept. Those over a year old may be gone. */
  tallies?(scope: string): Promise<Tally[] | undefined>;
  close(): Promise<void>;
}
