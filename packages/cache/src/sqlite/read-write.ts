import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf } from '../fs.js';
import type { Addon, Database } from './addon.js';
import { connect, type Preparer, preparer, refuseStub, runQuery, type SqliteConnection, sizeOf } from './connection.js';
import { damaged, foreign } from './errors.js';
import { migrate, pendingMigrations } from './schema.js';

const PAGE_BYTES = 4096;

/** A connection that may write, and does so only to a file that it has found to be ours and sound. */
export class ReadWriteConnection implements SqliteConnection {
  readonly #addon: Addon;
  readonly #path: string;
  readonly #db: Database;
  readonly #prepare: Preparer;
  #verified = false;
  #syncs = false;

  constructor(addon: Addon, path: string) {
    mkdirSync(dirname(path), { recursive: true });
    refuseStub(path, sizeOf(path));
    refuseInterrupted(addon, path);

    this.#addon = addon;
    this.#path = path;
    this.#db = connect(addon, path, 'write');
    this.#prepare = preparer(this.#db);
    try {
      this.#prepareFile();
    } catch (error) {
      this.abandon();
      throw error;
    }
  }

  read<T>(query: (prepare: Preparer) => T): T {
    return runQuery(this.#db, this.#path, () => query(this.#prepare));
  }

  write<T>(change: (prepare: Preparer) => T, isDurable = false): T {
    this.#verify();
    if (isDurable !== this.#syncs) this.#db.pragma(`synchronous = ${isDurable ? 'FULL' : 'NORMAL'}`);
    this.#syncs = isDurable;
    const guarded = (): T => {
      // A newer release may have migrated the file since it was opened.
      pendingMigrations(this.#db, this.#path);
      return change(this.#prepare);
    };
    return this.#db.transaction(guarded).immediate();
  }

  close(): void {
    try {
      // A read-only connection that closes last cannot checkpoint the log, and people copy the main file alone.
      if (this.#verified) this.#db.pragma('wal_checkpoint(PASSIVE)');
    } finally {
      this.#db.close();
    }
  }

  abandon(): void {
    // The last connection to close folds the log into the file, unless it is read-only. So a read-only one goes last.
    let last: Database | undefined;
    try {
      if (sizeOf(`${this.#path}-wal`) > 0) {
        last = connect(this.#addon, this.#path, 'read');
        last.pragma('user_version');
      }
    } catch {
      // The read is only there to take a lock. What is wrong with the file has been reported already.
    } finally {
      this.#db.close();
      last?.close();
    }
  }

  #prepareFile(): void {
    const outdated = pendingMigrations(this.#db, this.#path).length > 0;
    if (outdated || this.#db.pragma('journal_mode', { simple: true }) !== 'wal') {
      this.#verify();
      this.#db.pragma('journal_mode = WAL');
      migrate(this.#db, this.#path);
    }
    // In WAL mode this survives any crash of the process. A power cut may cost the last writes, but not the file.
    this.#db.pragma('synchronous = NORMAL');
  }

  /** Reads the whole file once, before the first write, so that no write lands beside damage not yet seen. */
  #verify(): void {
    if (this.#verified) return;
    const report = String(this.#db.pragma('quick_check(1)', { simple: true }));
    if (report !== 'ok') throw damaged(this.#path, `SQLite reports: ${report.split('\n').at(-1)}`);
    this.#verified = true;
  }
}

/**
 * Opening a database for writing rolls back its interrupted transaction, before we can see whose it is. Ours use a
 * rollback journal only for their first page, so a longer file that needs rolling back is someone else's.
 */
function refuseInterrupted(addon: Addon, path: string): void {
  if (sizeOf(`${path}-journal`) === 0 || sizeOf(path) <= PAGE_BYTES) return;
  const db = connect(addon, path, 'read');
  try {
    pendingMigrations(db, path);
  } catch (error) {
    throw codeOf(error) === 'SQLITE_READONLY_ROLLBACK' ? foreign(path) : error;
  } finally {
    db.close();
  }
}
