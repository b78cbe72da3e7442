import type { Call } from '@engram/base';
import type { AppliedChange, EntryStore } from './entry-store.js';
import type { Key } from './store.js';

/** Why a revision is written. */
export interface RevisionCause {
  /** A sentence for people. No program reads it. */
  reason: string;
  /** What had changed, if the revision repairs an entry that no longer fitted its site. */
  heal?: string;
}

/**
 * The optional fields of a stored value that is a heal. A rollback copies the value, so the mark names the revision that it is
 * about. No format's reader keeps them, so the next write or an import drops them.
 */
export interface HealMark {
  /** What had changed. */
  heal: string;
  healRevision: number;
}

/** Checks a stored value against its format. It returns `undefined` for one that is not valid. */
type Reader<T> = (value: unknown) => T | undefined;

const MAX_VALIDATED = 500;

/** Reads and writes values of known formats. A value that is not valid is neither returned nor written. */
export class ValidatedStore {
  readonly entries: EntryStore;
  /** Validating a value costs more than reading it, so each revision is validated once. */
  readonly #validated = new Map<string, unknown>();

  constructor(entries: EntryStore) {
    this.entries = entries;
  }

  async get<T>(call: Call, key: Key, read: Reader<T>): Promise<T | undefined> {
    const entry = await call.race(this.entries.get(key));
    if (!entry) return undefined;
    const id = [key.site, key.kind, key.id, entry.revision, entry.writtenAt].join(' ');
    if (this.#validated.size > MAX_VALIDATED) this.#validated.clear();
    if (!this.#validated.has(id)) this.#validated.set(id, read(entry.value));
    const value = this.#validated.get(id) as T | undefined;
    if (!value) call.log.warn('a stored entry is not valid, and was not run', { id: key.id });
    return value;
  }

  /** Writes nothing if `change` leaves the value as it was. */
  revise<T>(
    call: Call,
    key: Key,
    read: Reader<T>,
    { reason, heal }: RevisionCause,
    change: (old: T | undefined) => T,
  ): Promise<AppliedChange | undefined> {
    const writing = this.entries.revise(key, reason, (stored, revision) => {
      const old = stored === undefined ? undefined : read(stored);
      const value = read(JSON.parse(JSON.stringify(change(old))));
      if (JSON.stringify(value) === JSON.stringify(old)) return undefined;
      return value && heal !== undefined
        ? { ...value, ...({ heal, healRevision: revision } satisfies HealMark) }
        : value;
    });
    return call.race(writing);
  }
}
