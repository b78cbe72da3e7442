// Stands in for `Engram.launch` with one browser for each test worker, and a context of it for each instance.
import { Call } from '@engram/base';
import { CdpBrowser } from '@engram/cdp';
import { Engram } from '@engram/core';
import { Browsing } from '../packages/core/src/browsing.js';
import { configure } from '../packages/core/src/config/config.js';
import { Instance } from '../packages/core/src/instance.js';

const BROWSER_OPTIONS = ['allowedOrigins', 'browserArgs', 'browserPath', 'headless', 'proxy', 'userDataDir'];

// It ends with the worker, as its pipe closes.
let shared: Promise<CdpBrowser> | undefined;

function workersBrowser() {
  shared ??= Call.run('launch', {}, (call) => CdpBrowser.launch({ args: ['--window-size=1280,720'] }, call));
  return shared;
}

/** An option that only a whole browser can have gets one of its own. */
export async function launchShared(options) {
  if (BROWSER_OPTIONS.some((name) => name in options)) return Engram.launch(options);
  const instance = new Instance(configure(options));
  const [browser] = await Promise.all([workersBrowser(), instance.openMemory()]);
  const browsing = new Browsing(instance, browser);
  const context = await browsing.newContext({
    storageState: options.storageState,
    httpCredentials: options.httpCredentials,
  });
  let closing: Promise<void> | undefined;
  return {
    memory: browsing.memory,
    stats: () => instance.stats,
    newContext: (given = {}) => browsing.newContext(given),
    newPage: (given) => context.newPage(given),
    pages: () => context.pages(),
    storageState: (given) => context.storageState(given),
    close: () => (closing ??= context.close().finally(() => instance.closeMemory())),
  };
}
