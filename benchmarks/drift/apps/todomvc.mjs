import { installed } from './install.mjs';
import { file, serve } from './serve.mjs';

/** A version is a framework, and its page is `/examples/VERSION/`. */
export const todomvc = {
  versions: ['vanillajs', 'react', 'vue', 'angularjs', 'backbone', 'emberjs', 'knockoutjs', 'mithril', 'dojo', 'spine'],
  start: () => serve((path) => file(installed('todomvc'), path)),
};
