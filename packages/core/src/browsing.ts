// An instance with a browser of its own, and the pages of the two. `Engram` loads this while that browser starts.
import type { Call, CallOptions } from '@engram/base';
import type { BrowserOptions, CdpBrowser, StorageState } from '@engram/cdp';
import type { Driver } from '@engram/dom';
import type { Calls } from './calls.js';
import type { Config } from './config/config.js';
import { text } from './config/kinds.js';
import { writeStorageState } from './config/storage-state.js';
import { Instance } from './instance.js';
import { EngramMemory, OpenMemory } from './memory/memory.js';
import { EngramPage } from './page.js';
import { AgentSession } from './task/session.js';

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
  readonly #pages = new WeakMap<Driver, EngramPage>();
  #closing: Promise<void> | undefined;

  private constructor(instance: Instance, browser: CdpBrowser) {
    this.instance = instance;
    this.browser = browser;
    this.memory = new EngramMemory(instance);
  }

  static async open({ config, calls }: Opening, openBrowser: () => Promise<CdpBrowser>): Promise<Browsing> {
    const instance = new Instance(config, calls);
    const [browser, memory] = await Promise.allSettled([openBrowser(), instance.openMemory()]);
    if (browser.status === 'fulfilled' && memory.status === 'fulfilled') return new Browsing(instance, browser.value);
    await Promise.all([browser.status === 'fulfilled' && browser.value.close(), instance.closeMemory()]);
    throw memory.status === 'rejected' ? memory.reason : (browser as PromiseRejectedResult).reason;
  }

  readonly pageFor = (driver: Driver): EngramPage => {
    const page = this.#pages.get(driver) ?? new EngramPage(driver, this.instance, this.browser, this.pageFor);
    this.#pages.set(driver, page);
    return page;
  };

  newPage(options: CallOptions): Promise<EngramPage> {
    return this.instance.call('newPage', options, {}, async (call) => {
      const driver = await this.browser.newPage(call);
      // A tab that a task's agent opens is part of the task.
      const session = AgentSession.current;
      if (session && [...this.instance.runs].some((run) => run.session === session))
        await call.race(session.take.recorder.add(driver));
      return this.pageFor(driver);
    });
  }

  pages(): EngramPage[] {
    return this.browser.pages().map(this.pageFor);
  }

  storageState(options: CallOptions & { path?: string }): Promise<StorageState> {
    return this.instance.call('storageState', options, { path: text }, async (call) => {
      const state = await this.browser.storageState(call);
      if (options.path !== undefined) await writeStorageState(options.path, state);
      return state;
    });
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
