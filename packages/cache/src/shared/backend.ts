import { existsSync } from 'node:fs';
import { EngramError, type EngramStoreError, invalidOption, type Log } from '@engram/base';
import { within } from '../deadline.js';
import { storeClosed, storeReadOnly, unavailable } from '../errors.js';
import { FileStore } from '../files/file-store.js';
import { MemoryStore } from '../memory-store.js';
import { type RedisClient, RedisStore } from '../redis/redis-store.js';
import { SqliteStore } from '../sqlite/sqlite-store.js';
import type { Entry, Key, Store } from '../store.js';

/** Which store to open. A store or a client that the caller supplies is never closed. */
export type BackendOptions =
  | { sqlite: string }
  | { files: string }
  | { redis: string | RedisClient; prefix?: string; ttlSeconds?: number }
  | { store: Store };

const TIMEOUT_MS = 3000;

/** The store may be back later, unlike one that is corrupt or too new. */
export function isOutage(error: unknown): error is EngramStoreError {
  return error instanceof EngramError && error.code === 'store_unavailable';
}

/** Whether a read needs no network round trip. */
export function isLocal(options: BackendOptions): boolean {
  if ('store' in options)
    return [MemoryStore, SqliteStore, FileStore].some((kind) => options.store instanceof (kind as never));
  return !('redis' in options);
}

/** Opens the store, and retries on later calls if that fails. Adds a timeout, and throws only `EngramError`s. */
export class Backend {
  readonly #options: BackendOptions;
  readonly #readOnly: boolean;
  readonly #log: Log | undefined;
  #opening: Promise<Store> | undefined;
  #closed = false;

  constructor(options: BackendOptions, readOnly: boolean, log: Log | undefined) {
    if (['sqlite', 'files', 'redis', 'store'].filter((name) => name in Object(options)).length !== 1) {
      throw invalidOption(
        'the backend does not name one store',
        'Pass { sqlite: path }, { files: folder }, { redis: url } or { store }.',
      );
    }
    this.#options = options;
    this.#readOnly = readOnly;
    this.#log = log;
  }

  get isClosed(): boolean {
    return this.#closed;
  }

  open(): Promise<Store> {
    this.#opening ??= this.#openStore().catch((error) => {
      this.#opening = undefined;
      throw error;
    });
    return this.#opening;
  }

  async read<T>(work: (store: Store) => Promise<T> | T): Promise<T> {
    if (this.#closed) throw storeClosed();
    return within(TIMEOUT_MS, this.open().then(work), timedOut).catch((error) => Promise.reject(explain(error)));
  }

  async write<T>(work: (store: Store) => Promise<T> | T): Promise<T> {
    if (this.#readOnly) throw storeReadOnly('a frozen store');
    return this.read(work);
  }

  /** Scanning a large store may take any time, so only this method has no timeout. */
  async *list(filter?: Partial<Key>): AsyncIterable<Entry> {
    const store = await this.read((opened) => opened);
    try {
      yield* store.list(filter);
    } catch (error) {
      throw explain(error);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    const store = await this.#opening?.catch(() => undefined);
    if (!('store' in this.#options)) await store?.close();
  }

  async #openStore(): Promise<Store> {
    const [options, readOnly, log] = [this.#options, this.#readOnly, this.#log];
    const path = 'sqlite' in options ? options.sqlite : 'files' in options ? options.files : undefined;
    if (readOnly && path && !existsSync(path))
      log?.warn('the mode is frozen, and there is no memory at this path: check cacheBackend and cachePath', { path });
    if ('sqlite' in options) return SqliteStore.open(options.sqlite, { readOnly });
    if ('files' in options) return FileStore.open(options.files, { readOnly, log });
    if ('redis' in options) return RedisStore.open(options.redis, { ...options, log });
    return options.store;
  }
}

function timedOut(): EngramStoreError {
  const remedy = 'Check that it is running, and that no other program keeps it locked.';
  return unavailable(`the store did not answer within ${TIMEOUT_MS} ms`, remedy);
}

function explain(error: unknown): EngramError {
  if (error instanceof EngramError) return error;
  const message = String((error as Error | undefined)?.message ?? error).replace(/(:\/\/)\S*@/g, '$1');
  return unavailable(`the store failed: ${message}`, 'Check the Store that was passed as cacheBackend.');
}
