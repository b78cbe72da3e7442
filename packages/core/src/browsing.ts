// An instance with a browser of its own, and the pages of the two. `Engram` loads this while that browser starts.
import type { Call, CallOptions } from '@engram/base';
import type { BrowserOptions, CdpBrowser } from '@engram/cdp';
import type { Driver } from '@engram/dom';
import type { Calls } from './calls.js';
import type { Config } from './config/config.js';
import { CONTEXT_OPTIONS, contextOptionsFor } from './config/context-options.js';
import type { ContextOptions } from './config/options.js';
import { EngramContext } from './context.js';
import { Instance } from './instance.js';
import { EngramMemory, OpenMemory } from './memory/memory.js';
import { EngramPage } from './page.js';

export interface Opening {
  config: Config;
  calls: Calls;
  call: Call;
  browserOptions: BrowserOptions;
}

export async function openMemory(config: Config): Promise<OpenMemory> {
  const instance = new Instance(config);
  await instance.call('openMemory', {}, {}, () => instance.openMemory());
  return new OpenMemory(instance);
}

export class Browsing {
  readonly instance: Instance;
  readonly browser: CdpBrowser;
  readonly memory: EngramMemory;
  readonly defaultContext: EngramContext;
  readonly #pages = new WeakMap<Driver, EngramPage>();
  #closing: Promise<void> | undefined;

  constructor(instance: Instance, browser: CdpBrowser) {
    this.instance = instance;
    this.browser = browser;
    this.memory = new EngramMemory(instance);
    this.defaultContext = new EngramContext(browser.defaultContext, instance, this.pageFor);
  }

  static async open({ config, calls }: Opening, openBrowser: () => Promise<CdpBrowser>): Promise<Browsing> {
    const instance = new Instance(config, calls);
    const [browser, memory] = await Promise.allSettled([openBrowser(), instance.openMemory()]);
    if (browser.status === 'fulfilled' && memory.status === 'fulfilled') return new Browsing(instance, browser.value);
    await Promise.all([browser.status === 'fulfilled' && browser.value.close(), instance.closeMemory()]);
    throw memory.status === 'rejected' ? memory.reason : (browser as PromiseRejectedResult).reason;
  }

  readonly pageFor = (driver: Driver): EngramPage => {
    const page =
      this.#pages.get(driver) ?? new EngramPage(driver, this.instance, this.browser.contextOf(driver), this.pageFor);
    this.#pages.set(driver, page);
    return page;
  };

  newContext(options: ContextOptions & CallOptions): Promise<EngramContext> {
    const { instance, browser, pageFor } = this;
    return instance.call('newContext', options, CONTEXT_OPTIONS, async (call) => {
      const settings = await contextOptionsFor(options, instance.config, instance.settings.redactor);
      return new EngramContext(await browser.newContext(settings, call), instance, pageFor);
    });
  }

  pages(): EngramPage[] {
    return this.browser.pages().map(this.pageFor);
  }

  close(options: CallOptions): Promise<void> {
    const release = (): Promise<unknown> => Promise.all([this.browser.close(), this.instance.closeMemory()]);
    const finish = async (call: Call): Promise<void> => {
      await Promise.allSettled([...this.instance.runs].map((run) => run.release()));
      await Promise.all(this.pages().map((page) => page.finish(call)));
    };
    this.#closing ??= this.instance
      .call('close', options, {}, finish)
      .finally(release)
      .then(() => {});
    return this.#closing;
  }
}
