import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Server } from '../../app.js';
import { installPhp } from '../../setup/debian.js';
import { servePhp } from '../../setup/php.js';
import type { Data } from './data.js';
import { appFolder, PHP_EXTENSIONS, runScript } from './install.js';

export async function start(folder: string, _version: string, scratch: string): Promise<Server<Data>> {
  await installPhp(PHP_EXTENSIONS);
  const state = join(scratch, 'wiki');
  const reset = async (): Promise<void> => {
    // The indexer, which each page view starts, may still be writing.
    await rm(state, { recursive: true, force: true, maxRetries: 5 });
    // DokuWiki takes a page file with a new time for an edit made outside it.
    await cp(join(folder, 'seed'), state, { recursive: true, preserveTimestamps: true });
  };
  await reset();
  const { url, stop } = await servePhp(appFolder(folder), {
    env: { DOKUWIKI_STATE: state },
    // The settings are PHP files, and a reset must take effect at once.
    ini: { 'session.save_path': scratch, 'opcache.revalidate_freq': '0' },
    readyPath: '/doku.php',
  });
  return { url, stop, reset, data: async () => JSON.parse(await runScript('dump.php', folder, state)) };
}
