import { existsSync, statSync } from 'node:fs';
import { codeOf } from '../fs.js';
import type { Addon, Database } from './addon.js';
import { connect, type Preparer, preparer, runQuery, type SqliteConnection } from './connection.js';
import { cannotUse } from './errors.js';
import { migrate, pendingMigrations } from './schema.js';
import { imageOf, openImage, serialize } from './snapshot.js';

interface ReadOnlyView {
  db: Database;
  prepare: Preparer;
  isCurrent(): boolean;
}

/** File times have limited resolution. A file this new could change again and keep the same time. */
const CLOCK_TICK_MS = 20;

/**
 * A connection that writes nothing and creates nothing.
 *
 * SQLite reads a WAL database only through its `-wal` and `-shm` files, and creates them if it must, even when it is
 * read-only. So while they exist, which is while some process has the file open, this joins in. Otherwise it reads a
 * copy in memory, and takes a new one when the file changes.
 */
export class ReadOnlyConnection implements SqliteConnection {
  readonly #addon: Addon;
  readonly #path: string;
  #view: ReadOnlyView;

  constructor(addon: Addon, path: string) {
    this.#addon = addon;
    this.#path = path;
    this.#view = this.#openView();
  }

  read<T>(query: (prepare: Preparer) => T): T {
    if (!this.#view.isCurrent()) {
      const stale = this.#view;
      this.#view = this.#openView();
      stale.db.close();
    }
    return runQuery(this.#view.db, this.#path, () => query(this.#view.prepare));
  }

  write(): never {
    const remedy = 'To store entries, open it for writing, as a user who may write to the file and its folder.';
    throw cannotUse(this.#path, 'is read-only', remedy);
  }

  close(): void {
    this.#view.db.close();
  }

  abandon(): void {
    this.close();
  }

  #openView(): ReadOnlyView {
    const path = this.#path;
    for (;;) {
      // The plain read below is safe only past this test: closing any descriptor of a file drops every lock that the
      // process holds on it, those of other connections too.
      if (this.#inUse()) return this.#join();

      const { stamp, settled } = stampOf(path);
      const unchanged = (): boolean => !this.#inUse() && stampOf(path).stamp === stamp;
      try {
        const image = imageOf(this.#addon, path);
        if (unchanged()) return this.#viewOf(image, () => settled && unchanged());
      } catch (error) {
        if (codeOf(error) !== 'ENOENT' || unchanged()) throw error;
      }
    }
  }

  #inUse(): boolean {
    return existsSync(`${this.#path}-shm`) && existsSync(`${this.#path}-wal`) && existsSync(this.#path);
  }

  #join(): ReadOnlyView {
    const db = connect(this.#addon, this.#path, 'read');
    let view: ReadOnlyView | undefined;
    try {
      // An older schema is migrated in a copy, which is good for one read.
      view =
        pendingMigrations(db, this.#path).length > 0
          ? this.#viewOf(serialize(db), () => false)
          : { db, prepare: preparer(db), isCurrent: () => true };
      return view;
    } finally {
      if (view?.db !== db) db.close();
    }
  }

  #viewOf(image: Buffer, isCurrent: () => boolean): ReadOnlyView {
    const db = openImage(this.#addon, image);
    try {
      migrate(db, this.#path);
      return { db, prepare: preparer(db), isCurrent };
    } catch (error) {
      db.close();
      throw error;
    }
  }
}

/** A stamp that differs once the file or its log has changed, provided that the file had `settled`. */
function stampOf(path: string): { stamp: string; settled: boolean } {
  const file = statSync(path, { throwIfNoEntry: false });
  return {
    stamp: `${file?.ino} ${file?.size} ${file?.mtimeMs} ${existsSync(`${path}-wal`)}`,
    settled: Math.abs(Date.now() - (file?.mtimeMs ?? 0)) > CLOCK_TICK_MS,
  };
}
