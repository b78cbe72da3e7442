import { cp, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { installPhp, unpackDebian } from '../../setup/debian.js';
import { runProgram } from '../../setup/program.js';

export const PHP_EXTENSIONS = ['mbstring', 'xml'];

const LIBRARIES = [
  'libjs-jquery',
  'libjs-jquery-cookie',
  'libjs-jquery-ui',
  'libphp-simplepie',
  'php-geshi',
  'php-phpseclib',
];
const FILES_WITH_DEBIAN_PATHS = [
  'inc/load.php',
  'inc/parserutils.php',
  'lib/exe/jquery.php',
  'lib/exe/js.php',
  'vendor/composer/autoload_static.php',
];
/** Each of these can call dokuwiki.org. */
const ONLINE_PLUGINS = ['extension', 'popularity'];
const DATA_FOLDERS = 'attic cache index locks log media media_attic media_meta meta pages tmp'.split(' ');

export const appFolder = (folder: string): string => join(folder, 'usr/share/dokuwiki');

/** Runs one of the PHP scripts beside this file on the wiki in `state`, and gives what it prints. */
export function runScript(name: string, folder: string, state: string): Promise<string> {
  const script = fileURLToPath(new URL(name, import.meta.url));
  return runProgram('php', [script], { cwd: appFolder(folder), env: { DOKUWIKI_STATE: state } });
}

export async function install(folder: string): Promise<void> {
  await installPhp(PHP_EXTENSIONS);
  await unpackDebian(folder, ['dokuwiki', ...LIBRARIES]);
  await relocate(folder);
  for (const name of ONLINE_PLUGINS) await rm(join(appFolder(folder), 'lib/plugins', name), { recursive: true });

  const seed = join(folder, 'seed');
  await cp(join(folder, 'etc/dokuwiki'), join(seed, 'conf'), {
    recursive: true,
    // These are links to the system's folders. The seed writes its own.
    filter: (source) => !source.endsWith('.auth.php'),
  });
  for (const name of DATA_FOLDERS) await mkdir(join(seed, 'data', name), { recursive: true });
  await runScript('seed-config.php', folder, seed);
  await runScript('seed-pages.php', folder, seed);
}

/** Debian spreads the app over `/usr`, `/var` and `/etc`, and joins the parts by absolute paths. */
async function relocate(folder: string): Promise<void> {
  const app = appFolder(folder);
  for (const name of ['lib/plugins', 'lib/tpl']) {
    await rm(join(app, name));
    await rename(join(folder, 'var/lib/dokuwiki', name), join(app, name));
  }
  for (const name of FILES_WITH_DEBIAN_PATHS) {
    const source = await readFile(join(app, name), 'utf8');
    await writeFile(join(app, name), source.replaceAll("'/usr/share/", `'${folder}/usr/share/`));
  }
  await writeFile(join(app, 'inc/preload.php'), "<?php\ndefine('DOKU_CONF', getenv('DOKUWIKI_STATE') . '/conf/');\n");
}
