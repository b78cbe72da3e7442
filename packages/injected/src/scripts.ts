/// <reference path="./bundle.d.ts" />

import probe from './probe/index.ts?bundle';
import hooks from './recorder/hooks.ts?bundle';
import runtime from './runtime.ts?bundle';

/**
 * The scripts that a driver puts in every document. `runtime` defines the global `name`, with `call(method, json)`,
 * and belongs in an isolated world. It calls the global `${name}Delivered`, which is for the driver to define, as each
 * gesture arrives. `probe` watches timers and listeners, belongs in the page's own world, and defines nothing.
 */
export function pageScripts(name: string): { runtime: string; probe: string } {
  const key = JSON.stringify(name);
  return {
    runtime: `globalThis[${key}] ??= (() => { ${runtime}; return bundle.install(${key}); })();`,
    probe: `(() => { ${probe}; bundle.install(${key}); })();`,
  };
}

/** What a driver adds to the page's own world while it records. `binding` is the name that `startListening` is given. */
export function recordingHooks(binding: string): string {
  return `(() => { ${hooks}; bundle.install(${JSON.stringify(binding)}); })();`;
}
