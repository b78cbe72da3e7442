import { statSync } from 'node:fs';
import { memoised } from '@engram/base';
import type { Statement } from 'better-sqlite3';
import { codeOf } from '../fs.js';
import type { Revision } from '../revision.js';
import type { Addon, Database } from './addon.js';
import { notDatabase } from './errors.js';
import { pendingMigrations } from './schema.js';

export type Preparer = <Row = Revision>(sql: string) => Statement<[object], Row>;

/** A connection to a database file. Its methods are synchronous, and throw SQLite's own errors. */
export interface SqliteConnection {
  read<T>(query: (prepare: Preparer) => T): T;
  /** Runs `change` in a transaction that holds the write lock. */
  write<T>(change: (prepare: Preparer) => T, isDurable?: boolean): T;
  close(): void;
  /** Closes without changing a byte of the file. */
  abandon(): void;
}

/** SQLite's own wait for a lock blocks the event loop, so it is kept short and the store waits between tries. */
const BLOCKING_WAIT_MS = 20;
const SMALLEST_PAGE = 512;

export function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

/** SQLite takes a file of one byte for an empty database, and would write over it. */
export function refuseStub(path: string, size: number): void {
  if (size > 0 && size < SMALLEST_PAGE) throw notDatabase(path);
}

export function connect(addon: Addon, path: string, access: 'read' | 'write'): Database {
  return new addon(path, { readonly: access === 'read', timeout: BLOCKING_WAIT_MS });
}

/** Prepares each statement once, when it is first needed. */
export function preparer(db: Database): Preparer {
  return memoised((sql) => db.prepare(sql)) as Preparer;
}

/** A missing table may mean that a newer release has migrated the file, which must not be reported as corruption. */
export function runQuery<T>(db: Database, path: string, query: () => T): T {
  try {
    return query();
  } catch (error) {
    if (codeOf(error) === 'SQLITE_ERROR') pendingMigrations(db, path);
    throw error;
  }
}
