import { dirname } from 'node:path';
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { esbuildPageBundle } from './page-bundle.mjs';
import { ROOT } from './workspace.mjs';

/** The folders whose source is loaded with an entry. */
async function loadedWith(entry) {
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    tsconfig: 'tsconfig.json',
    bundle: true,
    write: false,
    metafile: true,
    format: 'esm',
    platform: 'node',
    external: ['ai', '@ai-sdk/*', 'ioredis', 'ws', 'zod*'],
    plugins: [esbuildPageBundle],
  });
  const loaded = new Set([entry]);
  for (const file of loaded)
    for (const { path, kind } of metafile.inputs[file]?.imports ?? [])
      if (kind === 'import-statement') loaded.add(path);

  const sources = [...loaded].filter((path) => path.startsWith('packages/'));
  return [...new Set(sources.map(dirname))].sort();
}

it('loads only the configuration, the launcher and the check of a TOTP seed before it starts a browser', async () => {
  expect(await loadedWith('packages/core/src/index.ts')).toEqual([
    'packages/base/src',
    'packages/cdp/src/launch',
    'packages/cdp/src/protocol',
    'packages/core/src',
    'packages/core/src/config',
    'packages/core/src/sign-in',
    'packages/protocol/src/masking',
    'packages/protocol/src/templates',
    'packages/protocol/src/text',
  ]);
});

it('loads nothing of tasks or extraction for a program that only acts', async () => {
  const folders = await loadedWith('packages/core/src/browser-host.ts');
  expect(folders).toContain('packages/resolve/src/act');
  expect(folders.filter((folder) => /^packages\/(?:replay|extract)/.test(folder))).toEqual([]);
});
