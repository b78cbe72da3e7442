import { createRequire } from 'node:module';
import { installed } from './install.mjs';
import { file, serve } from './serve.mjs';

const CDN = /https:\/\/cdn\.jsdelivr\.net\/npm\/(?:@([\w-]+)\/)?([\w-]+)@[\d.]+/g;
/** Version 3's demo script raises an alert after a second, unless this says that it has done so lately. */
const NO_ALERT = "<script>localStorage.setItem('AdminLTE:Demo:MessageShowed', 9e15)</script>";

function version3() {
  const root = installed('admin-lte-3');
  // `plugins/` is not published. The package's own build copies it from its dependencies, by this table.
  const plugins = createRequire(import.meta.url)(`${root}/build/npm/Plugins.js`);
  return (path) => {
    const copies = plugins
      .filter(({ to }) => path.startsWith(`/${to.replace(/\/$/, '')}/`) || path === `/${to}`)
      .map(({ from, to }) => `${from}/${path.slice(to.length + 1)}`.replace(/\/$/, ''));
    if (copies.length === 0) return file(root, path, (page) => page.replace('<head>', `<head>${NO_ALERT}`));
    // npm puts a dependency either inside the package or beside it.
    return Promise.any(copies.map((copy) => file(root, copy).catch(() => file(installed('..'), copy))));
  };
}

function version4() {
  const local = (page) =>
    page
      .replace(CDN, (_, scope, name) => `/cdn-${scope ? `${scope}-` : ''}${name}`)
      // The CDN minifies some files itself, so their hashes differ from the packages'.
      .replace(/\sintegrity="[^"]*"/g, '');
  return (path) =>
    path.startsWith('/cdn-') ? file(installed(), path) : file(installed('admin-lte-4/dist'), path, local);
}

const VERSIONS = { 2: () => (path) => file(installed('admin-lte-2'), path), 3: version3, 4: version4 };

export const adminlte = {
  versions: ['2', '3', '4'],
  start: (version) => serve(VERSIONS[version]()),
};
