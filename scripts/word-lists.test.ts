import { build } from 'esbuild';
import { expect, it } from 'vitest';
import * as lists from '../packages/protocol/src/words/index.js';
import { LAZY_UNICODE_PATTERNS } from './page-bundle.mjs';
import { ROOT } from './workspace.mjs';

it("leaves the word lists that only Node uses out of the page's bundle", async () => {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['packages/injected/src/runtime.ts'],
    tsconfig: 'tsconfig.json',
    bundle: true,
    write: false,
    format: 'esm',
    supported: LAZY_UNICODE_PATTERNS,
  });
  const uses = (name) => outputFiles[0].text.match(new RegExp(`\\b${name}\\b`, 'g'))?.length ?? 0;
  expect(uses('DECISIVE_WORDS')).toBeGreaterThan(1);
  expect(Object.keys(lists).filter((name) => uses(name) === 1)).toEqual([]);
});
