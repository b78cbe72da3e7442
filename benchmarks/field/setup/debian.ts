import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { runProgram } from './program.js';
import { withTemporaryFolder } from './temporary-folder.js';

/** Unpacks these packages, without their dependencies, as if `folder` were `/`. Nothing of theirs is run. */
export async function unpackDebian(folder: string, packages: string[]): Promise<void> {
  await withTemporaryFolder('debs', async (downloads) => {
    await aptGet(['download', ...packages], downloads);
    for (const file of await readdir(downloads)) await runProgram('dpkg', ['-x', join(downloads, file), folder]);
  });
}

/**
 * Makes sure that `php` is on the path with these extensions, by Debian's names: `sqlite3`, `mbstring`, `xml`.
 * They are the system's and not in the cache, so call this when an app starts too. It is quick if they are there.
 */
export async function installPhp(extensions: string[]): Promise<void> {
  // With `php-cli` named, apt does not choose Apache's module to satisfy the extensions.
  const packages = ['cli', ...extensions].map((name) => `php-${name}`);
  if (await areInstalled(packages)) return;
  if (process.getuid?.() !== 0) {
    throw new Error(`This app needs PHP. Run: sudo apt-get install --no-install-recommends ${packages.join(' ')}`);
  }
  await aptGet(['install', '--yes', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=300', ...packages]);
}

async function areInstalled(packages: string[]): Promise<boolean> {
  const status = await runProgram('dpkg-query', ['--status', ...packages]).catch(() => '');
  return status.match(/^Status: install ok installed$/gm)?.length === packages.length;
}

async function aptGet(args: string[], cwd?: string): Promise<void> {
  const run = () => runProgram('apt-get', args, { cwd, env: { DEBIAN_FRONTEND: 'noninteractive' } });
  // A new machine has no package lists, and an old one has lists of versions that are gone.
  await run().catch(() => runProgram('apt-get', ['update']).then(run));
}
