import { fileURLToPath } from 'node:url';
import { defineConfig, mergeConfig } from 'vitest/config';
import { vitePageBundle } from './scripts/page-bundle.mjs';
import { LongestFirst } from './testing/sequencer.js';

const packages = fileURLToPath(new URL('packages', import.meta.url));

/** These run on every driver: what a driver must do, and then what is built on it. */
const CONFORMANCE = ['actions', 'gestures', 'frames', 'frame-states', 'files', 'timing', 'unlanded', 'long-values'];
const MATCHING = ['wrong-element', 'healing', 'widgets'];

/** What the slow suites, which have configurations of their own, share with this one. */
export const shared = defineConfig({
  plugins: [vitePageBundle],
  resolve: {
    alias: [
      { find: /^@engram\/(\w+)\/internal$/, replacement: `${packages}/$1/src/internal.ts` },
      { find: /^@engram\/(?!playwright$|mcp$)(\w+)$/, replacement: `${packages}/$1/src/index.ts` },
    ],
  },
  // The limit only ends a test that hangs. On an overloaded machine, the longest ones take a minute.
  test: {
    testTimeout: 120_000,
    hookTimeout: 60_000,
    maxWorkers: 2,
    globalSetup: fileURLToPath(new URL('testing/temporary-root.ts', import.meta.url)),
  },
});

export default mergeConfig(shared, {
  test: {
    // A test spends most of its time waiting for a page, so two cores keep six busy.
    maxWorkers: 6,
    sequence: { sequencer: LongestFirst },
    // A worker keeps its modules and its browser from one file to the next.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    unstubGlobals: true,
    projects: [
      {
        extends: true,
        test: { name: 'all', include: ['{packages,apps}/*/{src,test}/**/*.test.ts', 'scripts/**/*.test.ts'] },
      },
      {
        extends: true,
        test: {
          name: 'playwright-driver',
          include: [...CONFORMANCE, ...MATCHING].map((name) => `packages/core/test/${name}.test.ts`),
          env: { TEST_DRIVER: 'playwright' },
        },
      },
    ],
  },
});
