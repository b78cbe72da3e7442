import { accessSync, constants, existsSync, realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { EngramStoreError } from '@engram/base';
import { DAYS_KEPT, dayBefore } from '../days.js';
import { badArgument, storeClosed } from '../errors.js';
import { isFolder } from '../fs.js';
import { entryOf, revisionFor } from '../revision.js';
import type { Entry, HitCount, Key, Store, Tally, Write } from '../store.js';
import { loadAddon } from './addon.js';
import type { Preparer, SqliteConnection } from './connection.js';
import { cannotUse, explain, isBusy, isUnusable } from './errors.js';
import * as SQL from './queries.js';
import { ReadOnlyConnection } from './read-only.js';
import { ReadWriteConnection } from './read-write.js';

const LOCK_TIMEOUT_MS = 10_000;
const MAX_PAUSE_MS = 20;

/** A store in one SQLite file, which any number of processes on one machine may share. */
export class SqliteStore implements Store {
  readonly #path: string;
  /** The connection, or the reason why there no longer is one. */
  #connection: SqliteConnection | (() => EngramStoreError);

  private constructor(path: string, connection: SqliteConnection) {
    this.#path = path;
    this.#connection = connection;
  }

  /**
   * Opens the file, and creates it and its folders if need be. With `readOnly`, nothing is written or created, and a
   * missing file reads as empty. A file that this user may not write to is opened read-only in any case.
   */
  static async open(path: string, { readOnly = false }: { readOnly?: boolean } = {}): Promise<SqliteStore> {
    // The addon trims a path, so it would open another file than the one that was checked.
    if (typeof path !== 'string' || path === '' || path !== path.trimEnd())
      throw badArgument(
        'the path of the database is empty, or ends in a space',
        'Name a file, such as .engram/cache.db.',
      );
    const addon = loadAddon();
    const file = resolve(path);
    const connection = await retryWhileBusy(file, () => {
      if (isFolder(file)) throw cannotUse(file, 'is a folder', 'Name a file in it, such as cache.db.');
      // SQLite keeps its log beside the real file, not beside a link to it.
      const real = existsSync(file) ? realpathSync(file) : file;
      return readOnly || isWriteProtected(real)
        ? new ReadOnlyConnection(addon, real)
        : new ReadWriteConnection(addon, real);
    });
    return new SqliteStore(file, connection);
  }

  get(key: Key): Promise<Entry | undefined> {
    return this.#read((prepare) => {
      const newest = prepare(SQL.NEWEST).get(partsOf(key));
      return newest && entryOf(newest);
    });
  }

  async put(key: Key, write: Write): Promise<Entry | undefined> {
    const next = revisionFor(key, write);
    return this.#write((prepare) => {
      if ((prepare(SQL.NEWEST).get(next)?.revision ?? 0) !== next.revision - 1) return undefined;
      prepare(SQL.INSERT).run(next);
      prepare(SQL.TRIM).run(next);
      return entryOf(next);
    }, write.durable);
  }

  history(key: Key): Promise<Entry[]> {
    return this.#read((prepare) => prepare(SQL.HISTORY).all(partsOf(key)).map(entryOf));
  }

  async *list(filter: Partial<Key> = {}): AsyncIterable<Entry> {
    // Pages, not a cursor: an open cursor would block the writes that a caller makes as it goes.
    for (let after: Key | undefined; ; ) {
      const [sql, parts] = [SQL.pageAfter(filter, after), partsOf(after ?? filter)];
      const page = sql ? await this.#read((prepare) => prepare(sql).all(parts).map(entryOf)) : [];
      const last = page.at(-1);
      if (!last) return;
      after = { ...last.key };
      yield* page;
    }
  }

  delete(key: Key, revision?: number): Promise<boolean> {
    return this.#write((prepare) => {
      if (revision !== undefined && prepare(SQL.NEWEST).get(partsOf(key))?.revision !== revision) return false;
      prepare(SQL.DELETE_USAGE).run(partsOf(key));
      return prepare(SQL.DELETE).run(partsOf(key)).changes > 0;
    });
  }

  lease(key: Key, holder: string, ms: number): Promise<boolean> {
    return this.#write((prepare) => {
      const now = Date.now();
      prepare(SQL.EXPIRE).run({ now });
      return prepare(SQL.LEASE).run({ ...partsOf(key), holder, expiresAt: Math.ceil(now + ms) }).changes > 0;
    });
  }

  async release(key: Key, holder: string): Promise<void> {
    await this.#write((prepare) => prepare(SQL.RELEASE).run({ ...partsOf(key), holder }));
  }

  addHits(counts: readonly (HitCount & { key: Key })[]): Promise<void> {
    return this.#write((prepare) => {
      for (const { key, hits, lastHitAt } of counts) prepare(SQL.ADD_HITS).run({ ...partsOf(key), hits, lastHitAt });
    });
  }

  usage(key: Key): Promise<HitCount | undefined> {
    return this.#read((prepare) => prepare<HitCount>(SQL.USAGE).get(partsOf(key)));
  }

  addTallies(tallies: readonly Tally[]): Promise<void> {
    return this.#write((prepare) => {
      for (const tally of tallies) prepare(SQL.ADD_TALLY).run({ ...tally });
      for (const scope of new Set(tallies.map((each) => each.scope)))
        prepare(SQL.TRIM_TALLIES).run({ scope, day: dayBefore(DAYS_KEPT) });
    });
  }

  tallies(scope: string): Promise<Tally[]> {
    return this.#read((prepare) => prepare<Tally>(SQL.TALLIES).all({ scope }));
  }

  async close(): Promise<void> {
    const connection = this.#connection;
    this.#connection = storeClosed;
    try {
      if (typeof connection !== 'function') connection.close();
    } catch (error) {
      throw explain(error, this.#path);
    }
  }

  #read<T>(query: (prepare: Preparer) => T): Promise<T> {
    return retryWhileBusy(this.#path, () => this.#use((connection) => connection.read(query)));
  }

  #write<T>(change: (prepare: Preparer) => T, isDurable?: boolean): Promise<T> {
    return retryWhileBusy(this.#path, () => this.#use((connection) => connection.write(change, isDurable)));
  }

  #use<T>(work: (connection: SqliteConnection) => T): T {
    const connection = this.#connection;
    if (typeof connection === 'function') throw connection();
    try {
      return work(connection);
    } catch (error) {
      const fault = explain(error, this.#path);
      if (!isUnusable(fault)) throw error;
      // At once, because a connection that is still open when the process exits is closed in the ordinary way.
      connection.abandon();
      this.#connection = () => fault;
      throw fault;
    }
  }
}

/** The addon binds only plain objects, and a caller's key may be any object. */
function partsOf({ scope, site, kind, id }: Partial<Key>): Partial<Key> {
  return { scope, site, kind, id };
}

/** Retries while another connection holds a lock. SQLite's own timeout skips some locks, such as the switch to WAL. */
async function retryWhileBusy<T>(path: string, work: () => T): Promise<T> {
  const deadline = performance.now() + LOCK_TIMEOUT_MS;
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!isBusy(error) || performance.now() > deadline) throw explain(error, path);
    }
    await sleep(Math.random() * MAX_PAUSE_MS);
  }
}

function isWriteProtected(file: string): boolean {
  if (!existsSync(file)) return false;
  try {
    for (const path of [file, dirname(file)]) accessSync(path, constants.W_OK);
    return false;
  } catch {
    return true;
  }
}
