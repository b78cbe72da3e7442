// `Engram` loads this file, and through it most of the library, while its browser starts.
import type { CallOptions } from '@engram/base';
import type { CdpBrowser } from '@engram/cdp';
import type { Driver } from '@engram/dom';
import type { CallRunner } from './call-runner.js';
import type { Config } from './config/config.js';
import { CONTEXT_OPTIONS, contextOptionsFor } from './config/context-options.js';
import type { ContextOptions } from './config/options.js';
import { EngramContext } from './context.js';
import { Host } from './host/host.js';
import { PageHost } from './host/page-host.js';
import { EngramMemory, OpenMemory } from './memory/memory.js';
import { type EngramPage, pageOf } from './page.js';

export async function openMemory(config: Config): Promise<OpenMemory> {
  const host = new Host(config);
  await host.calls.run('openMemory', {}, {}, () => host.openStore());
  return new OpenMemory(host);
}

/** A host with a browser that Engram launched or joined. */
export class BrowserHost {
  readonly host: Host;
  readonly browser: CdpBrowser;
  readonly memory: EngramMemory;
  readonly defaultContext: EngramContext;
  #closing: Promise<void> | undefined;

  constructor(host: Host, browser: CdpBrowser) {
    this.host = host;
    this.browser = browser;
    this.memory = new EngramMemory(host);
    this.defaultContext = new EngramContext(browser.defaultContext, host);
  }

  /** Opens the browser and the store together. If either fails, the other is closed. */
  static async open(config: Config, calls: CallRunner, openBrowser: () => Promise<CdpBrowser>): Promise<BrowserHost> {
    const host = new Host(config, calls);
    const [browser, store] = await Promise.allSettled([openBrowser(), host.openStore()]);
    if (browser.status === 'fulfilled' && store.status === 'fulfilled') return new BrowserHost(host, browser.value);
    await Promise.all([browser.status === 'fulfilled' && browser.value.close(), host.closeStore()]);
    throw store.status === 'rejected' ? store.reason : (browser as PromiseRejectedResult).reason;
  }

  pageHostOf(driver: Driver): PageHost {
    return PageHost.of(driver, this.host, this.browser.contextOf(driver));
  }

  newContext(options: ContextOptions & CallOptions): Promise<EngramContext> {
    const { host, browser } = this;
    return host.calls.run('newContext', options, CONTEXT_OPTIONS, async (call) => {
      const settings = await contextOptionsFor(options, host.config, host.redactor);
      return new EngramContext(await browser.newContext(settings, call), host);
    });
  }

  pages(): EngramPage[] {
    return this.#pageHosts().map(pageOf);
  }

  close(options: CallOptions): Promise<void> {
    const { host, browser } = this;
    this.#closing ??= host.calls
      .run('close', options, {}, (call) => host.drain(call, this.#pageHosts()))
      .finally(() => Promise.all([browser.close(), host.closeStore()]));
    return this.#closing;
  }

  #pageHosts(): PageHost[] {
    return this.browser.pages().map((driver) => this.pageHostOf(driver));
  }
}
