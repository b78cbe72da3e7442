import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { cp, mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Server } from '../../app.js';
import { installPhp } from '../../setup/debian.js';
import { servePhp } from '../../setup/php.js';
import { appFolder, PHP_EXTENSIONS, phpOptions, runScript } from './install.js';
import { OWNER } from './steps.js';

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

/** A cookie that is made from the password's salt would start a new session by itself, so the salt changes too. */
function endLogins(scratch: string): void {
  const file = join(scratch, 'data/config.json.php');
  const salt = randomUUID();
  const hash = createHash('sha1')
    .update(OWNER.password + OWNER.username + salt)
    .digest('hex');
  const config = readFileSync(file, 'utf8')
    .replace(/("salt": ?")[^"]*/, `$1${salt}`)
    .replace(/("hash": ?")[^"]*/, `$1${hash}`);
  writeFileSync(`${file}.new`, config);
  renameSync(`${file}.new`, file);
  for (const name of readdirSync(scratch)) if (name.startsWith('sess_')) rmSync(join(scratch, name), { force: true });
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
  return {
    url,
    stop,
    reset,
    endLogins: () => endLogins(scratch),
    data: async () => JSON.parse(await runScript('dump.php', folder, scratch)),
  };
}
