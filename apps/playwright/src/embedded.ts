// Engram on pages that Playwright drives. The pages of one `wrap` share it.
import { badOption, type Call } from '@engram/base';
import type { EngramMemory, EngramOptions } from '@engram/core';
import { configure, Host, memoryOf, PageHost } from '@engram/core/host';
import type { Driver } from '@engram/dom';
import { type Heal, targetInWords } from '@engram/protocol';
import type { BrowserContext, Page } from 'playwright-core';
import { PlaywrightPage } from './driver/page.js';

const BROWSER_OPTIONS = [
  'headless',
  'browserPath',
  'userDataDir',
  'proxy',
  'storageState',
  'httpCredentials',
  'ignoreHTTPSErrors',
  'locale',
  'timezoneId',
  'permissions',
  'viewport',
  'browserArgs',
  'headers',
  'allowedOrigins',
] as const;

/** Engram's options, less those for a browser of its own. */
export type WrapOptions = Omit<EngramOptions, (typeof BROWSER_OPTIONS)[number]>;

/** A heal, without secrets. That of an extraction, or of a task that its agent took over, has no targets. */
export interface HealReport extends Heal {
  /** The instruction's template, or the task's name. */
  instruction: string;
  /** The targets in words. */
  from?: string;
  to?: string;
}

/** What the test fixture adds to a plain `wrap`. */
export interface FixtureHooks {
  /** Nothing is written until `close`, which the fixture calls once it knows whether the test passed. */
  buffersWrites?: boolean;
  /** The default of `act`'s option. */
  checkWrites?: boolean;
  /** Where a task's relative `url` starts. */
  baseURL?: string;
  onHeal?(heal: HealReport): void;
}

export class EmbeddedEngram {
  readonly host: Host;
  readonly memory: EngramMemory;
  readonly hooks: FixtureHooks;
  readonly #drivers = new Map<Page, PlaywrightPage>();
  readonly #buffer: ReturnType<Host['bufferWrites']>;
  #releasing: Promise<void> | undefined;
  #closing: Promise<void> | undefined;

  private constructor(host: Host, hooks: FixtureHooks) {
    const { buffersWrites, onHeal } = hooks;
    this.host = host;
    this.memory = memoryOf(host);
    this.hooks = hooks;
    this.#buffer = buffersWrites ? host.bufferWrites() : undefined;
    host.settings.onHeal =
      onHeal &&
      ((instruction, heal): void => {
        const [from, to] = [heal.before, heal.after].map((target) => target && `the ${targetInWords(target)}`);
        onHeal(host.redactor.data({ instruction, from, to, ...heal }));
      });
  }

  static async open(options: WrapOptions, hooks: FixtureHooks = {}): Promise<EmbeddedEngram> {
    const config = configure(options);
    // `allowedOrigins` is refused even from the environment, since a restriction must not be ignored silently.
    const unsupported = BROWSER_OPTIONS.find(
      (name) => (name === 'allowedOrigins' ? config : (options as EngramOptions))[name] !== undefined,
    );
    if (unsupported)
      throw badOption(
        unsupported,
        'applies only to a browser that Engram launches or joins',
        'Set it up in Playwright.',
      );
    const host = new Host(config);
    await host.calls.run('wrap', {}, {}, () => host.openStore());
    return new EmbeddedEngram(host, hooks);
  }

  get isClosed(): boolean {
    return this.#releasing !== undefined;
  }

  driverFor(page: Page, isPopup = false): PlaywrightPage {
    const { downloadDir } = this.host.config;
    const known = this.#drivers.get(page);
    if (known) return known;
    const driver = new PlaywrightPage(page, downloadDir, (popup) => this.driverFor(popup, true), isPopup);
    // A long-lived `wrap` may see any number of pages, so closed ones are forgotten.
    for (const each of this.#drivers.keys()) if (each.isClosed()) this.#drivers.delete(each);
    this.#drivers.set(page, driver);
    return driver;
  }

  pageHostOf(driver: PlaywrightPage): PageHost {
    const page = PageHost.of(driver, this.host, { newPage: (call) => this.#newPage(call, driver.page.context()) });
    driver.onInterrupted = (by) => page.resolver.interrupted(by);
    return page;
  }

  /** Waits for what the last steps have yet to send, and detaches from the pages, which stay open. */
  release(): Promise<void> {
    const pages = (): PageHost[] => [...this.#drivers.values()].map((driver) => this.pageHostOf(driver));
    this.#releasing ??= this.host.calls
      .run('close', {}, {}, (call) => this.host.drain(call, pages()))
      .finally(() => Promise.all([...this.#drivers.values()].map((each) => each.release())));
    return this.#releasing;
  }

  /** Without `commits`, buffered writes are dropped. */
  close(commits = true): Promise<void> {
    const buffer = commits ? this.#buffer : undefined;
    this.#closing ??= this.release()
      .then(() => buffer && this.host.calls.run('close', {}, {}, (call) => call.race(buffer.commit())))
      .finally(() => this.host.closeStore());
    return this.#closing;
  }

  async #newPage(call: Call, context: BrowserContext): Promise<Driver> {
    const driver = this.driverFor(await call.race(context.newPage()));
    await call.race(driver.ready);
    return driver;
  }
}
