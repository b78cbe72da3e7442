import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Server } from '../../app.js';
import { installPhp } from '../../setup/debian.js';
import { servePhp } from '../../setup/php.js';
import { restoreSqlite } from '../../setup/sqlite.js';
import { type Data, readData } from './data.js';
import { appFolder, environment, PHP_EXTENSIONS } from './install.js';

export async function start(folder: string, _version: string, scratch: string): Promise<Server<Data>> {
  await installPhp(PHP_EXTENSIONS);
  const reset = async (): Promise<void> => {
    for (const name of ['wiki.sqlite', 'wikicache.sqlite']) {
      await restoreSqlite(join(folder, 'seed', name), join(scratch, name));
    }
    await rm(join(scratch, 'uploads'), { recursive: true, force: true });
  };
  await reset();
  const { url, stop } = await servePhp(appFolder(folder), {
    env: environment(folder, scratch),
    // Minified scripts are kept in APCu, and the editors' are large.
    ini: { 'apc.shm_size': '128M' },
    readyPath: '/index.php?title=Main_Page',
  });
  return { url, stop, reset, data: async () => readData(scratch) };
}
