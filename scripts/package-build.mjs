import { esbuildPageBundle } from './page-bundle.mjs';

/** The tsup settings that every package shares. */
export function packageBuild(overrides = {}) {
  return {
    entry: ['src/index.ts'],
    format: 'esm',
    target: 'node20',
    clean: true,
    removeNodeProtocol: false,
    // tsup sets `baseUrl`, which TypeScript 6 deprecates.
    dts: { compilerOptions: { ignoreDeprecations: '6.0' } },
    esbuildPlugins: [esbuildPageBundle],
    ...overrides,
  };
}
