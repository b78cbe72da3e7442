import { cp, mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Server } from '../../app.js';
import { installPhp } from '../../setup/debian.js';
import { servePhp } from '../../setup/php.js';
import { appFolder, PHP_EXTENSIONS, phpOptions, runScript } from './install.js';

export interface Bookmark {
  title: string;
  /** Blank for a note. */
  url: string;
  description: string;
  tags: string[];
  private: boolean;
  pinned: boolean;
}

export interface Data {
  /** Oldest first. */
  bookmarks: Bookmark[];
  settings: Record<string, unknown>;
}

export async function start(folder: string, _version: string, scratch: string): Promise<Server<Data>> {
  await installPhp(PHP_EXTENSIONS);
  const reset = async (): Promise<void> => {
    await rm(join(scratch, 'data'), { recursive: true, force: true });
    await cp(join(folder, 'seed/data'), join(scratch, 'data'), { recursive: true });
  };
  await reset();
  for (const cache of ['tmp', 'cache', 'pagecache']) await mkdir(join(scratch, cache));
  const { url, stop } = await servePhp(appFolder(folder), phpOptions(folder, scratch));
  return { url, stop, reset, data: async () => JSON.parse(await runScript('dump.php', folder, scratch)) };
}
