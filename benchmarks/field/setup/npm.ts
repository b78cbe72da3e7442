import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runProgram } from './program.js';

// A lockfile would name the registry.
const FLAGS = ['--no-package-lock', '--prefer-offline', '--legacy-peer-deps', '--no-audit', '--no-fund'];

/** Installs these pinned packages, such as `verdaccio@6.8.0`, into `folder/node_modules`. */
export async function installNpm(folder: string, packages: string[], { scripts = false } = {}): Promise<void> {
  // With no manifest here, npm would install into the nearest folder above that has one.
  await writeFile(join(folder, 'package.json'), '{ "private": true }\n');
  await runProgram('npm', ['install', ...FLAGS, `--ignore-scripts=${!scripts}`, ...packages], { cwd: folder });
}
