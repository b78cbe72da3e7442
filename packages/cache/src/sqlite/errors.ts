import { EngramStoreError } from '@engram/base';
import { corrupt, unavailable } from '../errors.js';
import { codeOf } from '../fs.js';

/** The file cannot be used as it is, and must not be touched after this error. */
export function isUnusable(error: unknown): error is EngramStoreError {
  return error instanceof EngramStoreError && (error.code === 'store_corrupt' || error.code === 'store_too_new');
}

/** Another connection holds a lock for now. */
export function isBusy(error: unknown): boolean {
  return /^SQLITE_(?:BUSY|PROTOCOL|READONLY_RECOVERY)/.test(codeOf(error));
}

export function damaged(path: string, detail: string, cause?: unknown): EngramStoreError {
  const remedy = 'Restore a backup, or move it and its -wal and -shm files away to start afresh.';
  const facts = { path, reason: 'damaged' };
  return corrupt(`the database at ${path} is corrupt`, remedy, { seen: [`${detail}.`], facts, cause });
}

export function notDatabase(path: string): EngramStoreError {
  const remedy = 'Choose another cachePath, or move the file away to start afresh.';
  const facts = { path, reason: 'not_a_database' };
  return corrupt(`the file at ${path} is not a SQLite database, or its header is corrupt`, remedy, { facts });
}

export function foreign(path: string): EngramStoreError {
  const remedy = 'Choose another cachePath: Engram needs a file of its own.';
  const facts = { path, reason: 'foreign' };
  return corrupt(`the SQLite database at ${path} belongs to another application`, remedy, { facts });
}

export function tooNew(path: string, version: number, supported: number): EngramStoreError {
  return new EngramStoreError('store_too_new', `the database at ${path} was written by a newer Engram`, {
    seen: [`Its schema is version ${version}, and this release reads up to version ${supported}.`],
    remedy: 'It was left as it is. Upgrade Engram, or choose another cachePath.',
    facts: { path, version, supported },
  });
}

export function cannotUse(path: string, problem: string, remedy: string, cause?: unknown): EngramStoreError {
  return unavailable(`the database at ${path} ${problem}`, remedy, { facts: { path }, cause });
}

/** Translates an error from SQLite or the file system into an `EngramStoreError` with a remedy. */
export function explain(error: unknown, path: string): EngramStoreError {
  if (error instanceof EngramStoreError) return error;
  const code = codeOf(error);
  const { message } = error as Error;

  // JSON's own message would quote the entry.
  if (error instanceof SyntaxError) return damaged(path, 'An entry in it is not valid JSON');
  if (code === 'SQLITE_NOTADB') return notDatabase(path);
  if (code.startsWith('SQLITE_CORRUPT') || /^(?:no such (?:table|column)|unsupported file format)/.test(message))
    return damaged(path, `SQLite reports: ${message}`, error);
  if (isBusy(error))
    return cannotUse(path, 'stayed locked', 'Close the program that holds a transaction open on it.', error);
  if (code === 'SQLITE_FULL' || code === 'ENOSPC')
    return cannotUse(path, 'is on a full disk', 'Free some space, or choose another cachePath.', error);
  const remedy =
    'Check that the path names a file, in a folder that this user may write to, or choose another cachePath.';
  return cannotUse(path, `cannot be used: ${message}`, remedy, error);
}
