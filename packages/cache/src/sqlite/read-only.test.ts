import { chmodSync, copyFileSync, readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { install, start } from '../../test/processes.js';
import { collect, folderContents, KEY, learnedFile, openStore, scratchFile } from '../../test/scratch.js';
import type { Write } from '../store.js';
import { SqliteStore } from './sqlite-store.js';

const READ_ONLY = { readOnly: true };
const HEAL: Write = { value: 'healed', reason: 'heal', after: 1 };

describe('a read-only store', () => {
  it('reads a missing file as empty, and creates neither it nor its folder', async () => {
    const folder = scratchFile('missing');
    const store = await openStore(join(folder, 'cache.db'), READ_ONLY);
    expect(await store.get(KEY)).toBeUndefined();
    expect(await collect(store.list())).toEqual([]);
    expect(readdirSync(dirname(folder))).toEqual([]);
  });

  it('gives hits, refuses writes, and leaves the folder as it was, even while open', async () => {
    const path = await learnedFile();
    const before = folderContents(path);
    const store = await openStore(path, READ_ONLY);
    await expect(store.put(KEY, HEAL)).rejects.toThrow(`the database at ${path} is read-only`);
    await expect(store.delete(KEY)).rejects.toMatchObject({ code: 'store_unavailable' });
    expect((await store.get(KEY))?.value).toBe('learned');
    expect(folderContents(path)).toEqual(before);
    await store.close();
    expect(folderContents(path)).toEqual(before);
  });

  it('sees each commit of a live writer in another process that came after it', async () => {
    const path = scratchFile();
    const store = await openStore(path, READ_ONLY);
    const script = `
      const store = await SqliteStore.open(path);
      say(await store.put(KEY, { value: 'learned', reason: 'first', after: 0 }));
      await go();
      say(await store.put(KEY, ${JSON.stringify(HEAL)}));
      await store.close();
    `;
    const writer = start(install(script), path);
    expect(await writer.heard()).toEqual(await store.get(KEY));
    writer.go();
    expect(await writer.heard()).toEqual(await store.get(KEY));
  });

  it('sees the work of writers that came and went between two reads', async () => {
    const path = await learnedFile();
    utimesSync(path, 1000, 1000);
    const store = await openStore(path, READ_ONLY);
    for (let after = 1; after < 6; after++) {
      const writer = await SqliteStore.open(path);
      await writer.put(KEY, { ...HEAL, after });
      await writer.close();
      expect((await store.get(KEY))?.revision).toBe(after + 1);
    }
  });

  it('finds a live writer through a link to the file', async () => {
    const path = await learnedFile();
    const link = scratchFile('link.db');
    symlinkSync(path, link);
    await (await openStore(path)).put(KEY, HEAL);
    expect((await (await openStore(link, READ_ONLY)).get(KEY))?.value).toBe('healed');
  });

  it('does not keep a closing writer’s work out of the main file', async () => {
    const path = await learnedFile();
    const writer = await SqliteStore.open(path);
    await openStore(path, READ_ONLY);
    await writer.put(KEY, HEAL);
    await writer.close();
    const copy = scratchFile();
    copyFileSync(path, copy);
    expect((await (await openStore(copy)).get(KEY))?.value).toBe('healed');
  });
});

describe.each([[['']], [['', '-wal']], [['', '-wal', '-shm']]])('a read-only folder with the files %j', (suffixes) => {
  it.each(['readOnly', 'default'])('gives hits and is not written to, when opened as %s', async (mode) => {
    const source = await learnedFile();
    await (await openStore(source)).put(KEY, HEAL);
    const path = scratchFile();
    for (const suffix of suffixes) {
      copyFileSync(source + suffix, path + suffix);
      chmodSync(path + suffix, 0o444);
    }
    const before = folderContents(path);
    const main = install(`
      // Permissions do not bind root, and the user that replaces it may not be able to read the addon.
      await (await SqliteStore.open(path + '.missing', { readOnly: true })).close();
      if (process.getuid?.() === 0) process.setuid(65534);
      const store = await SqliteStore.open(path, { readOnly: name === 'readOnly' });
      say([(await store.get(KEY)).value, await store.delete(KEY).catch((error) => error.code)]);
    `);

    chmodSync(dirname(path), 0o555);
    const heard = await start(main, path, mode)
      .heard()
      .finally(() => chmodSync(dirname(path), 0o700));
    expect(heard).toEqual([suffixes.includes('-wal') ? 'healed' : 'learned', 'store_unavailable']);
    expect(folderContents(path)).toEqual(before);
  });
});
