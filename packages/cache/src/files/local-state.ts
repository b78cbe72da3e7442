// What belongs to one checkout and is never committed: locks, leases and earlier revisions.

import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseJson } from '@engram/base';
import { unlessMissing } from '../fs.js';
import { entryInRecord, RECORD_FORMAT } from '../record.js';
import type { Entry, Key } from '../store.js';
import { textOf } from './entry-file.js';
import { locked, sweep } from './lock.js';
import { localNameOf } from './names.js';

type Subfolder = 'history' | 'leases';

export class LocalState {
  readonly folder: string;
  #swept = false;

  constructor(storeFolder: string) {
    this.folder = join(storeFolder, '.local');
  }

  /** Call before each write, since `git clean` may have removed the folder. */
  create(): void {
    const ignore = join(this.folder, '.gitignore');
    if (statSync(ignore, { throwIfNoEntry: false })?.size) return;
    mkdirSync(this.folder, { recursive: true });
    writeFileSync(ignore, '*\n');
  }

  /** Runs `work` under the key's lock. It must change files only by renames from or to the `staging` folder. */
  change<T>(key: Key, work: (staging: string) => T): Promise<T> {
    this.create();
    const locks = join(this.folder, 'locks');
    if (!this.#swept) sweep(locks);
    this.#swept = true;
    return locked(locks, localNameOf(key), work);
  }

  /** The revisions before `newest`. There are none if it came from elsewhere, as by a pull or a change of branch. */
  earlier(newest: Entry): Entry[] {
    const records = this.#read('history', newest.key);
    const entries = (Array.isArray(records) ? records : []).flatMap(
      (record) => entryInRecord(record, { key: newest.key }, `the history in ${this.folder}`) ?? [],
    );
    const text = textOf(newest);
    const at = entries.findIndex((entry) => textOf(entry) === text);
    return at < 0 ? [] : entries.slice(at + 1);
  }

  writeHistory(staging: string, key: Key, entries: Entry[]): void {
    const records = entries.map(({ key: _, ...entry }) => ({ format: RECORD_FORMAT, ...entry }));
    this.#write(staging, 'history', key, records);
  }

  /** Who holds a lease on `key` that has not expired. */
  holder(key: Key): string | undefined {
    const { holder, expiresAt = 0 } = (this.#read('leases', key) ?? {}) as { holder?: string; expiresAt?: number };
    return expiresAt > Date.now() ? holder : undefined;
  }

  writeLease(staging: string, key: Key, holder: string, ms: number): void {
    this.#write(staging, 'leases', key, { holder, expiresAt: Date.now() + ms });
  }

  remove(staging: string, subfolder: Subfolder, key: Key): void {
    unlessMissing(() => renameSync(this.#pathOf(subfolder, key), join(staging, subfolder)));
  }

  #read(subfolder: Subfolder, key: Key): unknown {
    return unlessMissing(() => parseJson(readFileSync(this.#pathOf(subfolder, key), 'utf8')));
  }

  #write(staging: string, subfolder: Subfolder, key: Key, data: unknown): void {
    const path = this.#pathOf(subfolder, key);
    writeFileSync(join(staging, subfolder), JSON.stringify(data));
    mkdirSync(dirname(path), { recursive: true });
    renameSync(join(staging, subfolder), path);
  }

  #pathOf(subfolder: Subfolder, key: Key): string {
    return join(this.folder, subfolder, localNameOf(key));
  }
}
