import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { installPhp, unpackDebian } from '../../setup/debian.js';
import { runProgram } from '../../setup/program.js';

export const PHP_EXTENSIONS = ['apcu', 'curl', 'intl', 'mbstring', 'sqlite3', 'xml'];
export const ADMIN = { username: 'Admin', password: 'clean-bench-9041' };

export const appFolder = (folder: string): string => join(folder, 'usr/share/mediawiki');
const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

/** For running the wiki in `folder` with its databases and uploads in `state`. */
export function environment(folder: string, state: string): Record<string, string> {
  return {
    MW_INSTALL_PATH: appFolder(folder),
    MW_CONFIG_FILE: beside('settings.php'),
    WIKI_MESSAGES: join(folder, 'messages'),
    WIKI_STATE: state,
  };
}

export async function install(folder: string): Promise<void> {
  await installPhp(PHP_EXTENSIONS);
  await unpackDebian(folder, ['mediawiki', 'mediawiki-classes']);
  const seed = join(folder, 'seed');
  const maintenance = (name: string): string => join(appFolder(folder), 'maintenance', name);
  // The settings that the installer writes are not used.
  const flags = ['--dbtype=sqlite', '--dbname=wiki', `--dbpath=${seed}`, `--confpath=${folder}`];
  await runProgram('php', [maintenance('install.php'), ...flags, `--pass=${ADMIN.password}`, 'Wiki', ADMIN.username]);
  for (const script of [beside('seed.php'), maintenance('runJobs.php')]) {
    await runProgram('php', [script], { env: environment(folder, seed) });
  }
}
