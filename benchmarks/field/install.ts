import { createHash } from 'node:crypto';
import { mkdirSync, realpathSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type ListedApp, sourceFolder } from './catalog.js';

const CACHE = fileURLToPath(new URL('../../.tools/field', import.meta.url));

/** Gives the folder that holds a version of an app, and installs it there unless that has been done. */
export async function ensureInstalled(app: ListedApp, version: string): Promise<string> {
  const folder = installFolder(app, version);
  // The stamp is written last, so an install that was interrupted is done again.
  const stampFile = join(folder, '.stamp');
  const stamp = await fingerprint(app, folder);
  if ((await readFile(stampFile, 'utf8').catch(() => '')) === stamp) return folder;

  console.error(`Installing ${app.name} ${version}...`);
  await uninstall(app, version);
  await mkdir(folder, { recursive: true });
  await app.install(folder, version);
  await writeFile(stampFile, stamp);
  return folder;
}

export async function uninstall(app: ListedApp, version: string): Promise<void> {
  await rm(installFolder(app, version), { recursive: true, force: true });
}

/** By its real path, so that checkouts can share their installs through a link. */
function installFolder(app: ListedApp, version: string): string {
  mkdirSync(CACHE, { recursive: true });
  return join(realpathSync(CACHE), `${app.id}-${version}`);
}

/** It covers the folder's own path, because a virtual environment cannot be moved. A change to a task leaves it alone. */
async function fingerprint(app: ListedApp, folder: string): Promise<string> {
  const hash = createHash('sha256').update(folder);
  const names = await readdir(sourceFolder(app.id), { recursive: true });
  for (const name of names.filter((name) => /^(install|seed)/.test(name)).sort()) {
    const file = join(sourceFolder(app.id), name);
    if ((await stat(file)).isFile()) hash.update(await readFile(file));
  }
  return hash.digest('hex');
}
