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
}

export interface Write {
  value: unknown;
  reason: string;
  /** The revision that the writer read, or 0 if it found none. */
  after: number;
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
  /** Removes a key with its history, and says whether it was there. */
  delete(key: Key): Promise<boolean>;
  close(): Promise<void>;
}
