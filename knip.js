import { manifestOf, ROOT } from './scripts/workspace.mjs';

const USED_AT_THE_ROOT = ['@ai-sdk/openai-compatible', 'ai', 'ioredis', 'ws', 'zod'];

const ENTRIES = ['src/index.ts', 'src/*/index.ts'];

export default {
  // A type is exported so that the signatures that use it can be named, whether or not another file does yet.
  ignoreExportsUsedInFile: { interface: true, type: true },
  workspaces: {
    '.': {
      // `scripts/git-bundle.mjs` builds the first, and `.ci/` starts the others.
      entry: ['scripts/git-entry.ts', 'scripts/check-install.mjs', 'scripts/api-report.mjs', '.ci/sqlite-13.mjs'],
      // The compiler finds each beside its `.mjs`.
      ignore: ['testing/mutations/random.d.mts', 'testing/redis.d.mts'],
      ignoreBinaries: ['openssl'],
      ignoreDependencies: [
        // For the bundle that a git URL installs. `scripts/manifests.test.ts` keeps these exact.
        ...Object.keys(manifestOf(ROOT).dependencies).filter((name) => !USED_AT_THE_ROOT.includes(name)),
        '@exodus/bytes',
        'fastest-levenshtein',
        '@playwright/test',
        '@types/better-sqlite3',
        '@types/pngjs',
        // Run by `.ci/run` and `scripts/run.mjs`.
        '@biomejs/biome',
        'dependency-cruiser',
        'publint',
        'turbo',
      ],
    },
    'packages/*': { entry: ENTRIES },
    'packages/cache': { entry: ['faults/*.ts'], ignoreBinaries: ['openssl'] },
    // The owners are started as programs, not imported.
    'packages/cdp': { entry: [...ENTRIES, 'test/*-owner.ts'] },
    // These are imported as `?bundle`, and called from inside the page.
    'packages/injected': { entry: [...ENTRIES, 'src/runtime.ts', 'src/probe/index.ts', 'src/recorder/hooks.ts'] },
    // A test serves its files by path.
    'packages/core': { entry: ENTRIES, ignoreDependencies: ['swagger-ui-dist'] },
    // The last is imported as `?bundle`.
    'apps/playwright': { entry: ['src/{index,test,reporter}.ts', 'src/page/index.ts'] },
    'examples/playwright': { ignoreDependencies: [/^swagger-ui-/] },
    // Its tests open a terminal with this.
    'apps/cli': { ignoreBinaries: ['script'] },
    'apps/mcp': { ignoreDependencies: ['swagger-ui-dist'] },
    benchmarks: {
      // `peers/package.json` has it.
      ignoreDependencies: ['@browserbasehq/stagehand'],
      // The browser code of a field app or a widget's page is bundled at its install, with packages that the workspace does not have.
      ignore: ['field/apps/*/client/**', 'widgets/pages/**'],
      entry: [
        'run.mjs',
        'speed/{run,lists}.mjs',
        'peers/{run,agent,newcomer}.mjs',
        'tasks/run.mjs',
        'playwright/run.mjs',
        'extract/apps.mjs',
        'extract/speed.mjs',
        'stores/run.mjs',
        'stores/load.mjs',
        'mutations.mjs',
        'properties/{recorder,programs}.ts',
        // Node calls its exports.
        'typescript.mjs',
        'drift/run.mjs',
        'drift/check.mjs',
        'drift/*.ts',
        'drift/apps/index.mjs',
        'field/run.ts',
        'field/sabotage/run.ts',
        'field/score/agent-program.ts',
        'field/apps/*/index.ts',
        'field/**/*.test.ts',
        'field/vitest.config.ts',
        'widgets/{run,data}.ts',
        'batches/run.ts',
        'mcp/run.mjs',
      ],
    },
  },
};
