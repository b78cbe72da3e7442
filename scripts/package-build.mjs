import { readFileSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { esbuildPageBundle, LAZY_UNICODE_PATTERNS } from './page-bundle.mjs';
import { manifestOf } from './workspace.mjs';

/** Zod's licence goes wherever its code does. */
const zodLicence = {
  name: 'zod-licence',
  setup(bundler) {
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]core[\\/]core\.js$/ }, ({ path }) => {
      const licence = readFileSync(resolve(path, '../../../LICENSE'), 'utf8');
      return { contents: `/*! Zod\n\n${licence}*/\n${readFileSync(path, 'utf8')}` };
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
    esbuildPlugins: [esbuildPageBundle, zodLicence],
    esbuildOptions(options) {
      options.supported = { ...options.supported, ...LAZY_UNICODE_PATTERNS };
    },
    ...overrides,
  };
}
