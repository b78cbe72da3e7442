import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type Key, SqliteStore } from '../src/index.js';

export const KEY: Key = { scope: 'default', site: 'https://shop.test', kind: 'act', id: 'click Save' };

/** A path in a new folder that lasts as long as the test. */
export function scratchFile(name = 'cache.db'): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'engram-cache-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, name);
}

/** Opens a store that is closed when the test ends. */
export async function openStore(path: string, options?: { readOnly: boolean }): Promise<SqliteStore> {
  const store = await SqliteStore.open(path, options);
  onTestFinished(() => store.close());
  return store;
}

/** A closed database that holds `KEY`, with the value "learned", and after it `others` more keys. */
export async function learnedFile(others = 0): Promise<string> {
  const path = scratchFile();
  const store = await SqliteStore.open(path);
  await store.put(KEY, { value: 'learned', reason: 'first', after: 0 });
  for (let n = 0; n < others; n++) {
    await store.put({ ...KEY, id: `other ${n}` }, { value: `value ${n};`.repeat(100), reason: 'first', after: 0 });
  }
  await store.close();
  return path;
}

/** A hash of every file beside `path`, by name. */
export function folderContents(path: string): Record<string, string> {
  const hash = (name: string): string =>
    createHash('sha256')
      .update(readFileSync(join(dirname(path), name)))
      .digest('hex');
  return Object.fromEntries(readdirSync(dirname(path)).map((name) => [name, hash(name)]));
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}
