import { fileURLToPath } from 'node:url';
import { defaultExclude, defineConfig, mergeConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { vitePageBundle } from './scripts/page-bundle.mjs';
import { LongestFirst } from './testing/sequencer.js';

const packages = fileURLToPath(new URL('packages', import.meta.url));

/**
 * These run on every driver: what a driver must do, and then what is built on it. `npm test` runs them all on CDP, and
 * only the first group on Playwright.
 */
const INPUT_GUARDS = ['gestures', 'unlanded'];
const CONFORMANCE = ['actions', 'frames', 'frame-states', 'files', 'timing', 'long-values', 'held-writes'];
const MATCHING = ['wrong-element', 'healing', 'widgets', 'typed-values'];

/** Fleets, dying processes, other parties' clients, large pages, examples, most tests that start a command for each step, and the longest lists of cases. `npm run test:slow` runs them. */
const SLOW = [
  'apps/cli/test/{batch,demo,export,export-records,export-twins,import,programs,run,shell,tasks}.test.ts',
  'apps/mcp/test/{lifecycle,size,swagger,tasks}.test.ts',
  'apps/playwright/test/{example,fixture,locate,task}.test.ts',
  'packages/cdp/src/{launch/launch,launch/supervise,relay/clients,relay/relay}.test.ts',
  'packages/core/test/{extract-meanings,extract-recipes,late-screens,match-rules,names,short-cuts,timing}.test.ts',
  'packages/core/test/{model-reuse,program-values,upkeep}.test.ts',
  'packages/core/test/task-{agents,fields,recording,rejections,replay,screens,variables}.test.ts',
  'packages/core/test/{contexts,deep-pages,extract-properties,extract-trust,frame-states,long-values,observe,swagger,team}.test.ts',
  'scripts/readme-examples.test.ts',
];

const onPlaywright = (name: string, files: string[]): TestProjectInlineConfiguration => ({
  extends: true,
  test: {
    name,
    include: files.map((file) => `packages/core/test/${file}.test.ts`),
    env: { TEST_DRIVER: 'playwright' },
  },
});

/** What the suites with configurations of their own share with this one. */
export const shared = defineConfig({
  plugins: [vitePageBundle],
  resolve: {
    alias: [{ find: /^@engram\/(?!playwright|mcp)(\w+)(\/\w+)?$/, replacement: `${packages}/$1/src$2/index.ts` }],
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
        test: {
          name: 'all',
          include: ['{packages,apps}/*/{src,test}/**/*.test.ts', 'scripts/**/*.test.ts'],
          exclude: [...defaultExclude, ...SLOW],
        },
      },
      onPlaywright('playwright-driver', INPUT_GUARDS),
      { extends: true, test: { name: 'slow', include: SLOW } },
      onPlaywright('slow-playwright-driver', [...CONFORMANCE, ...MATCHING]),
    ],
  },
});
