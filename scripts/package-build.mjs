import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { esbuildPageBundle, LAZY_UNICODE_PATTERNS } from './page-bundle.mjs';
import { manifestOf } from './workspace.mjs';

/** One file that is in use from each library that is bundled. The library's licence goes wherever that code does. */
const LICENSED =
  /node_modules[\\/](zod(?=.v4.core.core\.js$)|@exodus.bytes(?=.fallback.encoding\.api\.js$)|fastest-levenshtein)/;

const licences = {
  name: 'licences',
  setup(bundler) {
    // esbuild's own filters have no lookahead.
    bundler.onLoad({ filter: /node_modules/ }, ({ path }) => {
      const { 0: folder, 1: name, index } = LICENSED.exec(path) ?? {};
      if (!folder) return undefined;
      const root = path.slice(0, index) + folder;
      const licence = readFileSync(
        join(
          root,
          readdirSync(root).find((file) => file.startsWith('LICENSE')),
        ),
        'utf8',
      );
      return { contents: `/*! ${name}\n\n${licence}*/\n${readFileSync(path, 'utf8')}` };
    });
  },
};

/** The tsup settings that every package shares. The entry of `@engram/x/y` is `src/y/index.ts`. */
export function packageBuild(overrides = {}) {
  return {
    entry: Object.keys(manifestOf('.').exports ?? {}).map((subpath) => posix.join('src', subpath, 'index.ts')),
    format: 'esm',
    target: 'node20',
    clean: true,
    removeNodeProtocol: false,
    // Node would read all of its files, a quarter of Engram's load time. Bundled, only the parts in use remain.
    noExternal: [/^zod\/mini$/],
    // tsup sets `baseUrl`, which TypeScript 6 deprecates. Types are checked once, by `tsc`, and not again in each package.
    dts: { compilerOptions: { ignoreDeprecations: '6.0', noCheck: true } },
    esbuildPlugins: [esbuildPageBundle, licences],
    esbuildOptions(options) {
      // `fastest-levenshtein` has an ES module only under this field.
      options.mainFields = ['module', 'main'];
      options.supported = { ...options.supported, ...LAZY_UNICODE_PATTERNS };
    },
    ...overrides,
  };
}
