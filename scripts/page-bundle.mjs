// `import source from './entry.ts?bundle'` gives page-side code as one string. The plugin comes in two
// shapes, so that the build (esbuild) and the tests (Vite) run the same bundle.
import { dirname, join, relative, resolve } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './workspace.mjs';

const SUFFIX = /\?bundle$/;

/**
 * V8 builds the character sets of every literal with a `\p{…}` as it reads a script, which was half of the time that the
 * page's script took to load. With this, esbuild writes `new RegExp`, and only those that are used are built.
 */
export const LAZY_UNICODE_PATTERNS = { 'regexp-unicode-property-escapes': false };

async function asModule(id) {
  const { outputFiles } = await build({
    entryPoints: [id.replace(SUFFIX, '')],
    bundle: true,
    // It leads to the source of `@engram/protocol`.
    tsconfig: join(ROOT, 'tsconfig.json'),
    write: false,
    format: 'iife',
    globalName: 'bundle',
    target: 'es2022',
    supported: LAZY_UNICODE_PATTERNS,
    minify: true,
  });
  return `export default ${JSON.stringify(outputFiles[0].text)};`;
}

export const esbuildPageBundle = {
  name: 'page-bundle',
  setup(bundler) {
    // The path names the module, so it must be unique, and is printed in the output, so it must not be absolute.
    bundler.onResolve({ filter: SUFFIX }, ({ path, importer }) => ({
      path: relative('.', resolve(dirname(importer), path)),
      namespace: 'page-bundle',
    }));
    bundler.onLoad({ filter: SUFFIX, namespace: 'page-bundle' }, async ({ path }) => ({
      contents: await asModule(resolve(path)),
    }));
  },
};

export const vitePageBundle = {
  name: 'page-bundle',
  enforce: 'pre',
  load: (id) => (SUFFIX.test(id) ? asModule(id) : null),
};
