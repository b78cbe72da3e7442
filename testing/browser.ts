// Stands in for `Engram.launch` with one browser for each test worker, and a context of it for each instance.
import { Call } from '@engram/base';
import { CdpBrowser } from '@engram/cdp';
import { Engram } from '@engram/core';
import { configure, Host } from '@engram/core/host';
import { BrowserHost } from '../packages/core/src/browser-host.js';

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
  const host = new Host(configure(options));
  const [browser] = await Promise.all([workersBrowser(), host.openStore()]);
  const hosted = new BrowserHost(host, browser);
  const context = await hosted.newContext({
    storageState: options.storageState,
    httpCredentials: options.httpCredentials,
  });
  let closing: Promise<void> | undefined;
  return {
    memory: hosted.memory,
    stats: () => host.stats,
    newContext: (given = {}) => hosted.newContext(given),
    newPage: (given) => context.newPage(given),
    batch: (name, rows, given) => context.batch(name, rows, given),
    pages: () => context.pages(),
    storageState: (given) => context.storageState(given),
    close: () => (closing ??= context.close().finally(() => host.closeStore())),
  };
}
