// Apps that others wrote, each in several versions, served on loopback.
import { adminlte } from './adminlte.mjs';
import { install } from './install.mjs';
import { swagger } from './swagger.mjs';
import { todomvc } from './todomvc.mjs';
import { verdaccio } from './verdaccio.mjs';

export const APPS = { swagger, adminlte, verdaccio, todomvc };

/** Browser flags that stop whatever a page's scripts and styles still ask of other hosts. */
export const OFFLINE_ARGS = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];

/**
 * Starts one version of an app, and installs the apps first if need be.
 * @returns {Promise<{ url: string, close(): Promise<void> }>}
 */
export async function startApp(name, version) {
  if (!APPS[name]?.versions.includes(String(version))) throw new Error(`There is no app ${name} ${version}`);
  install();
  return APPS[name].start(version);
}
