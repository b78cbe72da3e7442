import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT, shippedPackages } from '../workspace.mjs';
import { pnpm } from './pnpm.mjs';
import { step } from './steps.mjs';

/** Inside node_modules, so that deleting the one deletes the other. */
const STAMP = join(ROOT, 'node_modules', '.engram-stamp');
const ABI = `${process.platform}-${process.arch}-${process.versions.modules}`;

/** Installs when a manifest or the lockfile has changed, and rebuilds the SQLite addon when Node has. */
export async function ensureDependencies() {
  const [installed, builtFor = ABI] = existsSync(STAMP) ? readFileSync(STAMP, 'utf8').split(' ') : [];
  useLocalHeaders();

  if (installed !== fingerprint()) {
    // With nobody to answer it, pnpm's question before it replaces a foreign node_modules would be an error.
    const args = ['install', '--config.confirmModulesPurge=false', '--reporter=append-only'];
    await step('Installing dependencies (a few minutes, if SQLite has to be compiled)', () => pnpm(args));
  }
  if (builtFor !== ABI) {
    await step(`Rebuilding SQLite for Node ${process.version}`, () => pnpm(['rebuild', '-r', 'better-sqlite3']));
  }
  writeFileSync(STAMP, `${fingerprint()} ${ABI}`);
}

function fingerprint() {
  const folders = [ROOT, join(ROOT, 'benchmarks'), ...shippedPackages().map(({ folder }) => folder)];
  const files = [
    ...['pnpm-lock.yaml', 'pnpm-workspace.yaml'].map((name) => join(ROOT, name)),
    ...folders.map((folder) => join(folder, 'package.json')),
  ];
  return files
    .filter(existsSync)
    .reduce((hash, file) => hash.update(readFileSync(file)), createHash('sha256'))
    .digest('hex');
}

/** Spares node-gyp a download, and makes sure that an addon is built for the Node that is running. */
function useLocalHeaders() {
  const prefix = dirname(dirname(process.execPath));
  if (existsSync(join(prefix, 'include', 'node', 'node.h'))) process.env.npm_config_nodedir = prefix;
}
