// `import source from './entry.ts?bundle'` gives page-side code as one string. The plugin comes in two
// shapes, so that the build (esbuild) and the tests (Vite) run the same bundle.
import { dirname, relative, resolve } from 'node:path';
import { build } from 'esbuild';

const SUFFIX = /\?bundle$/;

async function asModule(id) {
  const { outputFiles } = await build({
    entryPoints: [id.replace(SUFFIX, '')],
    bundle: true,
    write: false,
    format: 'iife',
    globalName: 'bundle',
    target: 'es2022',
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
