import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const STAMP = join(ROOT, 'node_modules', '.installed');

/** A path inside the installed apps. */
export const installed = (...path) => join(ROOT, 'node_modules', ...path);

/** Installs the apps, unless they are there already. */
export function install() {
  const wanted = JSON.stringify(JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).dependencies);
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === wanted) return;
  console.error('Installing the apps of the drift benchmark (about 700 MB, once).');
  // The old versions' peer ranges conflict with each other, and a lockfile would name the registry.
  execSync('npm install --ignore-scripts --no-package-lock --legacy-peer-deps --no-audit --no-fund --loglevel=error', {
    cwd: ROOT,
    stdio: ['ignore', 2, 2],
  });
  writeFileSync(STAMP, wanted);
}
