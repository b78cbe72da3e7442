// Reads and writes the ledger's entries. Unlike the memory, it has no cache, no signatures and no way to do without its store.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isRecord, type Log } from '@engram/base';
import { LocalState } from '../files/local-state.js';
import { checkFormat } from '../record.js';
import { Backend, type BackendOptions, isOutage } from '../shared/backend.js';
import type { Entry, Key, Store } from '../store.js';

/** Something that must be done at most once. */
export interface JobKey {
  /** A batch's id, or a task's name. */
  id: string;
  key: string;
}

export interface LedgerRecord extends JobKey {
  /** `unknown` from before its first write until its outcome is known. A job that has `failed` changed nothing. */
  status: 'unknown' | 'done' | 'failed';
  /** Tells a writer's own entry from another's, after a write whose reply was lost. */
  attempt?: string;
  /** Which run of a batch made the attempt, and with which of its rows, counted from 1. */
  run?: string;
  row?: number;
  /** A digest of each plain value that it was given. */
  digests?: Record<string, string>;
  /** What it extracted. */
  data?: Record<string, unknown>;
  error?: string;
}

export interface StoredRecord extends LedgerRecord {
  revision: number;
  writtenAt: number;
}

const FORMAT = 1;
const KIND = 'ledger';
/** Long enough for a Redis to restart. */
const OUTAGE_TIMEOUT_MS = 5000;
const RETRY_EVERY_MS = 200;

/** An entry that cannot be read may be that of a job that was done. */
function recordIn({ key, value, revision, writtenAt }: Entry): StoredRecord {
  checkFormat(value, FORMAT, 'a ledger entry');
  const { format: _, ...record } = isRecord(value) ? value : { format: FORMAT };
  const status = record.status === 'done' || record.status === 'failed' ? record.status : 'unknown';
  return { id: key.site, key: key.id, ...record, status, revision, writtenAt };
}

export class LedgerRecords {
  readonly #backend: Backend;
  /** Apart from the memory's, so that no listing, export or prune of that meets it. */
  readonly #scope: string;
  readonly #local: LocalState | undefined;

  constructor(backend: BackendOptions, scope: string, log?: Log) {
    // A folder of files is meant to be committed, and a ledger is not.
    this.#local = 'files' in backend ? new LocalState(backend.files) : undefined;
    this.#backend = new Backend(this.#local ? { sqlite: join(this.#local.folder, 'ledger.db') } : backend, false, log);
    this.#scope = `${scope}/${KIND}`;
  }

  async get(job: JobKey): Promise<StoredRecord | undefined> {
    const entry = await this.#use((store) => store.get(this.#keyOf(job)));
    return entry && recordIn(entry);
  }

  /** Writes nothing, and gives `undefined`, if the entry is no longer at the revision `after`. */
  async put(job: JobKey, record: LedgerRecord, after = 0): Promise<StoredRecord | undefined> {
    const write = { value: { format: FORMAT, ...record }, reason: record.status, after, durable: true };
    const entry = await this.#use((store) => store.put(this.#keyOf(job), write));
    return entry && recordIn(entry);
  }

  delete(job: JobKey): Promise<boolean> {
    return this.#use((store) => store.delete(this.#keyOf(job)));
  }

  /** Each with a way to remove it, unless it has changed meanwhile. */
  async *list(id?: string): AsyncIterable<[record: StoredRecord, remove: () => Promise<boolean>]> {
    this.#local?.create();
    for await (const entry of this.#backend.list({ scope: this.#scope, site: id, kind: KIND }))
      yield [recordIn(entry), () => this.#use((store) => store.delete(entry.key, entry.revision))];
  }

  close(): Promise<void> {
    return this.#backend.close();
  }

  #keyOf({ id, key }: JobKey): Key {
    return {
      scope: this.#scope,
      site: id,
      kind: KIND,
      id: createHash('sha256').update(key).digest('hex').slice(0, 32),
    };
  }

  async #use<T>(work: (store: Store) => Promise<T>): Promise<T> {
    this.#local?.create();
    for (const deadline = performance.now() + OUTAGE_TIMEOUT_MS; ; await sleep(RETRY_EVERY_MS)) {
      try {
        return await this.#backend.write(work);
      } catch (error) {
        if (!isOutage(error) || this.#backend.isClosed || performance.now() > deadline) throw error;
      }
    }
  }
}
