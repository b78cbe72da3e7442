import { existsSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { EngramStoreError, type Log } from '@engram/base';
import { badArgument, storeClosed, storeReadOnly, unavailable } from '../errors.js';
import { codeOf, isFolder, unlessMissing } from '../fs.js';
import { entryOf, KEY_PARTS, REVISIONS_KEPT, revisionFor } from '../revision.js';
import type { Entry, Key, Store, Write } from '../store.js';
import { type Warn, warnOnce } from '../warn-once.js';
import { readEntryFile, writeEntryFile } from './entry-file.js';
import { LocalState } from './local-state.js';
import { fileOf, nameOf } from './names.js';

interface FileStoreOptions {
  readOnly?: boolean;
  /** Receives a warning for a file whose path does not match its key. */
  log?: Log;
}

/** A store with one JSON file for each entry, in a folder that is meant to be committed. It counts no hits. */
export class FileStore implements Store {
  readonly #folder: string;
  readonly #readOnly: boolean;
  readonly #local: LocalState;
  readonly #warn: Warn;
  #closed = false;

  private constructor(folder: string, { readOnly = false, log }: FileStoreOptions) {
    this.#folder = folder;
    this.#readOnly = readOnly;
    this.#warn = warnOnce(log);
    this.#local = new LocalState(folder);
  }

  /** Creates nothing before the first write. A missing folder reads as empty. */
  static async open(folder: string, options: FileStoreOptions = {}): Promise<FileStore> {
    if (typeof folder !== 'string' || folder === '')
      throw badArgument('the path of the memory folder is empty', 'Name a folder, such as .engram/memory.');
    const store = new FileStore(resolve(folder), options);
    await store.#use(() => {
      if (isFolder(folder) === false) throw new Error('it is a file');
    });
    return store;
  }

  get(key: Key): Promise<Entry | undefined> {
    return this.#use(() => this.#read(fileOf(this.#folder, key)));
  }

  async put(key: Key, write: Write): Promise<Entry | undefined> {
    const next = entryOf(revisionFor(key, write));
    const path = fileOf(this.#folder, key);
    return this.#change(key, (staging) => {
      const newest = this.#read(path);
      if ((newest?.revision ?? 0) !== write.after) return undefined;
      const draft = join(staging, 'entry');
      const written = { ...next, writtenAt: writeEntryFile(draft, next) };
      // The history goes first, and holds both revisions, so it is right whether or not the rename follows.
      if (newest) this.#local.writeHistory(staging, key, [written, ...this.#history(newest)]);
      mkdirSync(dirname(path), { recursive: true });
      renameSync(draft, path);
      return written;
    });
  }

  history(key: Key): Promise<Entry[]> {
    return this.#use(() => {
      const newest = this.#read(fileOf(this.#folder, key));
      return newest ? this.#history(newest) : [];
    });
  }

  list(filter: Partial<Key> = {}): AsyncIterable<Entry> {
    return this.#walk(this.#folder, KEY_PARTS, filter);
  }

  delete(key: Key, revision?: number): Promise<boolean> {
    const path = fileOf(this.#folder, key);
    return this.#change(key, (staging) => {
      const newest = this.#read(path);
      if (revision === undefined ? !existsSync(path) : newest?.revision !== revision) return false;
      renameSync(path, join(staging, 'entry'));
      this.#local.remove(staging, 'history', key);
      return true;
    });
  }

  async lease(key: Key, holder: string, ms: number): Promise<boolean> {
    const isTaken = (): boolean => (this.#local.holder(key) ?? holder) !== holder;
    // Waiters take no lock, so they cannot block the lease's holder.
    if (await this.#use(isTaken)) return false;
    return this.#change(key, (staging) => {
      if (isTaken()) return false;
      this.#local.writeLease(staging, key, holder, ms);
      return true;
    });
  }

  release(key: Key, holder: string): Promise<void> {
    return this.#change(key, (staging) => {
      if ((this.#local.holder(key) ?? holder) === holder) this.#local.remove(staging, 'leases', key);
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
  }

  #read(path: string): Entry | undefined {
    const entry = readEntryFile(path);
    if (!entry) return undefined;
    const belongsAt = fileOf(this.#folder, entry.key);
    if (belongsAt === path) return entry;
    this.#warn('a stored entry was moved from its own key, and was not run', { path, belongsAt });
    return undefined;
  }

  #history(newest: Entry): Entry[] {
    return [newest, ...this.#local.earlier(newest)].slice(0, REVISIONS_KEPT);
  }

  async *#walk(folder: string, [part, ...below]: readonly (keyof Key)[], filter: Partial<Key>): AsyncIterable<Entry> {
    if (!part) {
      const entry = await this.#use(() => this.#read(folder));
      if (entry) yield entry;
      return;
    }
    const wanted = filter[part];
    const names = wanted === undefined ? await this.#use(() => namesIn(folder, part)) : [nameOf(part, wanted)];
    for (const name of names) yield* this.#walk(join(folder, name), below, filter);
  }

  #change<T>(key: Key, work: (staging: string) => T): Promise<T> {
    return this.#use(() => {
      if (this.#readOnly) throw storeReadOnly(`the memory folder ${this.#folder}`);
      return this.#local.change(key, work);
    });
  }

  async #use<T>(work: () => T | Promise<T>): Promise<T> {
    if (this.#closed) throw storeClosed();
    try {
      return await work();
    } catch (error) {
      throw error instanceof EngramStoreError ? error : explain(error, this.#folder);
    }
  }
}

/** Skips any other files that people and tools keep in the folder. */
function namesIn(folder: string, part: keyof Key): string[] {
  return (unlessMissing(() => readdirSync(folder, { withFileTypes: true })) ?? [])
    .filter(({ name }) => !name.startsWith('.'))
    .filter((item) => (part === 'id' ? item.name.endsWith('.json') : item.isDirectory()))
    .map(({ name }) => name)
    .sort();
}

function explain(cause: unknown, path: string): EngramStoreError {
  const [folder, details] = [`the memory folder ${path}`, { facts: { path }, cause }];
  if (['ENOSPC', 'EDQUOT'].includes(codeOf(cause)))
    return unavailable(`${folder} is on a full disk`, 'Free some space, or choose another cachePath.', details);
  const remedy = 'Check that the path names a folder that this user may write to, or choose another cachePath.';
  return unavailable(`${folder} cannot be used: ${(cause as Error).message}`, remedy, details);
}
