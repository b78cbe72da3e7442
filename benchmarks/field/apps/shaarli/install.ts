import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { installPhp, unpackDebian } from '../../setup/debian.js';
import { runProgram } from '../../setup/program.js';

export const PHP_EXTENSIONS = ['intl', 'mbstring', 'xml'];

const LIBRARIES = `arthurhoaro-web-thumbnailer gettext-languages klogger malkusch-lock netscape-bookmark-parser
  nikic-fast-route oscarotero-gettext parsedown parsedown-extra pimple psr-container psr-http-message psr-log
  pubsubhubbub-publisher slim text-template`.split(/\s+/);

export const appFolder = (folder: string): string => join(folder, 'usr/share/shaarli');

/** How to run the Shaarli in `folder` with its data and caches in `state`. */
export function phpOptions(folder: string, state: string): Record<'env' | 'ini', Record<string, string>> {
  return {
    env: { SHAARLI_STATE: state },
    ini: {
      include_path: `.:${appFolder(folder)}:${join(folder, 'usr/share/php')}`,
      auto_prepend_file: fileURLToPath(new URL('prepend.php', import.meta.url)),
      'session.save_path': state,
      // Shaarli fetches each new link to find its title. With these two off, it has no way to.
      allow_url_fopen: '0',
      disable_functions: 'curl_init',
    },
  };
}

/** Runs one of the PHP scripts beside this file, and gives what it prints. */
export function runScript(name: string, folder: string, state: string): Promise<string> {
  const { env, ini } = phpOptions(folder, state);
  const settings = Object.entries(ini).map(([name, value]) => `-d${name}=${value}`);
  return runProgram('php', [...settings, fileURLToPath(new URL(name, import.meta.url))], { env });
}

export async function install(folder: string): Promise<void> {
  await installPhp(PHP_EXTENSIONS);
  await unpackDebian(folder, ['shaarli', 'fonts-fork-awesome', ...LIBRARIES.map((name) => `php-${name}`)]);
  // Debian writes its own paths into these files.
  for (const name of ['index.php', 'init.php', 'application/config/ConfigManager.php']) {
    const file = join(appFolder(folder), name);
    const source = (await readFile(file, 'utf8'))
      .replaceAll("'/usr/share/shaarli/", "__DIR__ . '/")
      .replaceAll(/'\/var\/(lib|cache)\/shaarli\//g, "SHAARLI_STATE . '/");
    await writeFile(file, source);
  }
  await mkdir(join(folder, 'seed/data'), { recursive: true });
  await runScript('seed.php', folder, join(folder, 'seed'));
}
