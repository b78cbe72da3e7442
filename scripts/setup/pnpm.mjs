import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { manifestOf, ROOT } from '../workspace.mjs';
import { node, quietly, step } from './steps.mjs';

const TOOLS = join(ROOT, '.tools');
const HOME = join(TOOLS, 'node_modules', 'pnpm');
const ENTRY = join(HOME, 'bin', 'pnpm.cjs');

/** Installs the pinned pnpm inside the checkout. Corepack is not used, as many builds of Node lack it. */
export async function ensurePnpm() {
  const [, version] = manifestOf(ROOT).packageManager.split('@');
  if (!existsSync(ENTRY) || manifestOf(HOME).version !== version) {
    mkdirSync(TOOLS, { recursive: true });
    writeFileSync(join(TOOLS, 'package.json'), JSON.stringify({ private: true, dependencies: { pnpm: version } }));
    await step(`Fetching pnpm ${version}`, () => npmInstall(TOOLS));
  }
  // Turbo looks for pnpm on PATH.
  process.env.PATH = [join(TOOLS, 'node_modules', '.bin'), process.env.PATH].join(delimiter);
}

export function pnpm(args, options) {
  return node(ENTRY, args, options);
}

function npmInstall(cwd) {
  const args = ['install', '--prefix=.', '--no-audit', '--no-fund', '--no-package-lock'];
  return quietly(`npm ${args.join(' ')}`, [], { cwd, shell: true });
}
