import { copyFileSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { EngramStoreError } from '@engram/base';
import Database from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { collect, folderContents, KEY, learnedFile, openStore, scratchFile } from '../../test/scratch.js';
import type { Write } from '../store.js';
import { SqliteStore } from './sqlite-store.js';

const PAGE = 4096;
const HEAL: Write = { value: 'healed', reason: 'heal', after: 1 };
const INVOICES = 'CREATE TABLE invoices (scan); INSERT INTO invoices VALUES (zeroblob(99999));';

function fileWith(bytes: string): string {
  const path = scratchFile();
  writeFileSync(path, bytes);
  return path;
}

function afterSql(path: string, sql: string): string {
  new Database(path).exec(sql).close();
  return path;
}

/** The files that a process would leave if it were killed after `sql`. */
function killedAfterSql(source: string, sql: string, suffixes: string[]): string {
  const path = scratchFile();
  const db = new Database(source).exec(sql);
  for (const suffix of ['', ...suffixes]) copyFileSync(source + suffix, path + suffix);
  db.close();
  return path;
}

/** Destroys the page that holds the entry "other 150". */
function scribbled(path: string): string {
  const bytes = readFileSync(path);
  const start = Math.floor(bytes.indexOf('value 150;') / PAGE) * PAGE;
  writeFileSync(path, bytes.fill(0xee, start, start + PAGE));
  return path;
}

async function truncated(): Promise<string> {
  const path = await learnedFile(50);
  truncateSync(path, 3 * PAGE);
  return path;
}

/** The `-shm` file is SQLite's shared memory. It holds no data, and every reader marks its place in it. */
function dataBeside(path: string): Record<string, string> {
  const { 'cache.db-shm': _, ...data } = folderContents(path);
  return data;
}

const UNUSABLE: [string, () => string | Promise<string>, string, RegExp][] = [
  ['a text file', () => fileWith('Dear diary,\n'.repeat(500)), 'store_corrupt', /not a SQLite database/],
  ['a file of one byte', () => fileWith('\n'), 'store_corrupt', /not a SQLite database/],
  ['a truncated database', truncated, 'store_corrupt', /is corrupt/],
  ['someone else’s database', () => afterSql(scratchFile(), INVOICES), 'store_corrupt', /another application/],
  [
    'someone else’s WAL database',
    () => afterSql(scratchFile(), `PRAGMA journal_mode = WAL; ${INVOICES}`),
    'store_corrupt',
    /another application/,
  ],
  [
    'someone else’s empty database',
    () => afterSql(scratchFile(), 'PRAGMA application_id = 7'),
    'store_corrupt',
    /another application/,
  ],
  [
    'someone else’s database with a log still to fold in',
    () => killedAfterSql(scratchFile(), `PRAGMA journal_mode = WAL; ${INVOICES}`, ['-wal', '-shm']),
    'store_corrupt',
    /another application/,
  ],
  [
    'someone else’s database in mid-transaction',
    () =>
      killedAfterSql(
        scratchFile(),
        `${INVOICES} PRAGMA cache_size = 1; BEGIN; UPDATE invoices SET scan = randomblob(99999)`,
        ['-journal'],
      ),
    'store_corrupt',
    /another application/,
  ],
  [
    'a newer schema',
    async () => afterSql(await learnedFile(), 'PRAGMA user_version = 99'),
    'store_too_new',
    /version 99.*Upgrade Engram/s,
  ],
];

describe.each([false, true])('with readOnly %s', (readOnly) => {
  it.each(UNUSABLE)('%s is refused by name and left byte for byte', async (_, make, code, cause) => {
    const path = await make();
    const before = dataBeside(path);
    const error = await SqliteStore.open(path, { readOnly }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(EngramStoreError);
    expect(error).toMatchObject({ code, facts: { path }, message: expect.stringMatching(cause) });
    expect(error.message).toContain(path);
    expect(error.remedy).toContain('left as it is');
    expect(dataBeside(path)).toEqual(before);
  });

  it.each<[string, (path: string) => string]>([
    ['a destroyed page', scribbled],
    [
      'a destroyed page under a log still to fold in',
      (path) =>
        scribbled(killedAfterSql(path, 'UPDATE revisions SET written_at = 1 WHERE rowid = 1', ['-wal', '-shm'])),
    ],
    ['an entry that is not JSON', (path) => afterSql(path, `UPDATE revisions SET json = '{' WHERE id = 'other 150'`)],
  ])('%s, met on a later read, stops all further use and is left byte for byte', async (_, damage) => {
    const path = damage(await learnedFile(200));
    const before = dataBeside(path);
    const store = await SqliteStore.open(path, { readOnly });
    expect((await store.get(KEY))?.value).toBe('learned');

    const corrupt = { code: 'store_corrupt', message: expect.stringContaining(path) };
    await expect(store.get({ ...KEY, id: 'other 150' })).rejects.toMatchObject(corrupt);
    await expect(store.put(KEY, HEAL)).rejects.toMatchObject(corrupt);
    await expect(collect(store.list())).rejects.toMatchObject(corrupt);
    await store.close();
    expect(dataBeside(path)).toEqual(before);
  });

  it('a newer release’s migration of an open file is not taken for damage', async () => {
    const path = await learnedFile();
    await openStore(path);
    const store = await openStore(path, { readOnly });
    afterSql(path, 'ALTER TABLE revisions RENAME TO entries; PRAGMA user_version = 99');
    await expect(store.get(KEY)).rejects.toMatchObject({ code: 'store_too_new' });
  });
});

describe('a write', () => {
  it('never lands in a file with damage that no read has met', async () => {
    const path = scribbled(await learnedFile(200));
    const before = folderContents(path);
    const store = await SqliteStore.open(path);
    await expect(store.put(KEY, HEAL)).rejects.toMatchObject({ code: 'store_corrupt' });
    await store.close();
    expect(folderContents(path)).toEqual(before);
  });

  it('never lands in a file that a newer release migrated after it was opened', async () => {
    const path = await learnedFile();
    const store = await openStore(path);
    afterSql(path, 'PRAGMA user_version = 99');
    await expect(store.put(KEY, HEAL)).rejects.toMatchObject({ code: 'store_too_new' });
  });
});
