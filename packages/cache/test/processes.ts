import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { onTestFinished } from 'vitest';
import { KEY, scratchFile } from './scratch.js';

export interface Worker {
  process: ChildProcessWithoutNullStreams;
  /** The next value that the script passed to `say`. */
  heard(): Promise<unknown>;
  /** Lets the script past its `await go()`. */
  go(): void;
  exited: Promise<unknown>;
}

const PRELUDE = `
  import { once } from 'node:events';
  import { FileStore, RedisStore, SharedStore, SqliteStore } from './cache.mjs';
  const KEY = ${JSON.stringify(KEY)};
  const [path, name] = process.argv.slice(2);
  const say = (value) => console.log(JSON.stringify(value));
  const go = () => once(process.stdin, 'data').then(() => process.stdin.destroy());
`;

function folderOf(name: string): string {
  return dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
}

/** Installs the package's source and `script` in a new folder, beside the real better-sqlite3 or these files. */
export function install(script: string, addonFiles?: Record<string, string>): string {
  const main = scratchFile('main.mjs');
  const addon = join(dirname(main), 'node_modules', 'better-sqlite3');
  mkdirSync(addonFiles ? addon : dirname(addon), { recursive: true });
  if (addonFiles) for (const [name, text] of Object.entries(addonFiles)) writeFileSync(join(addon, name), text);
  else symlinkSync(folderOf('better-sqlite3'), addon, 'junction');
  symlinkSync(folderOf('ioredis'), join(dirname(addon), 'ioredis'), 'junction');

  buildSync({
    entryPoints: [fileURLToPath(new URL('../src/index.ts', import.meta.url))],
    outfile: join(dirname(main), 'cache.mjs'),
    alias: {
      '@engram/base': fileURLToPath(new URL('../../base/src/index.ts', import.meta.url)),
    },
    external: ['better-sqlite3', 'ioredis'],
    bundle: true,
    format: 'esm',
    platform: 'node',
  });
  writeFileSync(main, PRELUDE + script);
  return main;
}

/** Runs an installed script in a process of its own. */
export function start(main: string, path: string, name = ''): Worker {
  const child = spawn(process.execPath, [main, path, name]);
  onTestFinished(() => void child.kill());
  const exited = new Promise((resolve) => child.on('close', resolve));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let stderr = '';
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
  });
  return {
    process: child,
    exited,
    go: () => child.stdin.write('go\n'),
    async heard(): Promise<unknown> {
      const { value, done } = await lines.next();
      if (!done) return JSON.parse(value);
      throw new Error(`The worker ended with ${await exited}: ${stderr}`);
    },
  };
}
