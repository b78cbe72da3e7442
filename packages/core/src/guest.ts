// An instance on pages that another library drives.

import type { Call, CallOptions, Log, Variables } from '@engram/base';
import { badOption, checkOptions } from '@engram/base';
import { BufferedStore } from '@engram/cache';
import type { Driver } from '@engram/dom';
import type { Heal } from '@engram/protocol';
import { targetInWords } from '@engram/protocol';
import type { Find } from '@engram/resolve';
import { CALL_OPTIONS } from './calls.js';
import { type Config, configure } from './config/config.js';
import { boolean } from './config/kinds.js';
import type { EngramOptions } from './config/options.js';
import { Instance } from './instance.js';
import { subjectOf } from './ledger.js';
import { EngramMemory } from './memory/memory.js';
import { EngramPage } from './page.js';
import type { TaskBrowser } from './task/browser.js';
import { VARIABLES } from './task/options.js';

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

export type GuestOptions = Omit<EngramOptions, (typeof BROWSER_OPTIONS)[number]>;

/** A heal, without secrets. An extraction's, and a task's that its agent took over, have no targets. */
export interface HealReport extends Heal {
  /** The instruction's template, or the task's name. */
  instruction: string;
  /** The targets in words. */
  from?: string;
  to?: string;
}

export interface GuestHabits {
  /** Nothing is written until `commit`. */
  holds?: boolean;
  onHeal?(heal: HealReport): void;
}

export interface FindOptions extends CallOptions {
  /** The values of the description's `{{placeholders}}`. */
  variables?: Variables;
  /** Does not wait: if the element is not there, gives the one that is remembered. */
  allowAbsent?: boolean;
}

export class Guest {
  readonly instance: Instance;
  readonly memory: EngramMemory;
  readonly #pages = new Map<Driver, EngramPage>();
  #held: BufferedStore | undefined;

  private constructor(config: Config) {
    this.instance = new Instance(config);
    this.memory = new EngramMemory(this.instance);
  }

  static async open(options: GuestOptions, { holds, onHeal }: GuestHabits = {}): Promise<Guest> {
    const config = configure(options);
    // A fence that was asked for must not quietly be missing.
    const foreign = BROWSER_OPTIONS.find(
      (name) => (name === 'allowedOrigins' ? config : (options as EngramOptions))[name] !== undefined,
    );
    if (foreign)
      throw badOption(foreign, 'applies only to a browser that Engram launches or joins', 'Set it up in Playwright.');
    const guest = new Guest(config);
    const { instance } = guest;
    instance.settings.onHeal =
      onHeal &&
      ((instruction, heal): void => {
        const [from, to] = [heal.before, heal.after].map((target) => target && `the ${targetInWords(target)}`);
        onHeal(instance.settings.redactor.data({ instruction, from, to, ...heal }));
      });
    await instance.call('wrap', {}, {}, () =>
      instance.openMemory((store) => {
        guest.#held = holds ? new BufferedStore(store) : undefined;
        return guest.#held ?? store;
      }),
    );
    return guest;
  }

  get log(): Log {
    return this.instance.logger.forCall('driver');
  }

  pageFor(driver: Driver, browser: TaskBrowser): EngramPage {
    const known = this.#pages.get(driver);
    if (known) return known;
    const page = new EngramPage(driver, this.instance, browser, (other) => this.pageFor(other, browser));
    for (const each of this.#pages.keys()) if (each.closed) this.#pages.delete(each);
    this.#pages.set(driver, page);
    return page;
  }

  /** The same page with a queue of its own, for a call that one of the page's own calls is waiting for. */
  aside({ host: { driver, browser } }: EngramPage): EngramPage {
    return new EngramPage(driver, this.instance, browser, (other) => this.pageFor(other, browser));
  }

  driverOf(page: EngramPage): Driver {
    return page.host.driver;
  }

  /** The caller has changed the page by its own means. */
  interrupted({ host }: EngramPage, by: 'script' | 'navigation'): void {
    host.resolverFor(host.driver).interrupted(by);
  }

  /** Finds the element that a description means, and hands it to `use` within the same call. */
  async find<T>(
    page: EngramPage,
    description: string,
    options: FindOptions,
    use: (call: Call, found: Find) => Promise<T | undefined>,
  ): Promise<T> {
    checkOptions(options, { variables: VARIABLES, allowAbsent: boolean, ...CALL_OPTIONS });
    const { signal, timeoutMs, allowAbsent } = options;
    const { driver, resolverFor } = page.host;
    return page.inTurn('locate', { signal, timeoutMs }, async (call) => {
      const variables = { ...this.instance.runOn(driver)?.variables, ...options.variables };
      // The page may draw the element anew in between, and then `use` gives nothing.
      for (;;) {
        const found = await this.instance.counted(subjectOf('locate', driver, description), () =>
          resolverFor(driver).find(call, description, { variables, allowAbsent }),
        );
        const result = await use(call, found);
        if (result !== undefined) return result;
      }
    });
  }

  /** Writes what has been held. */
  async commit(): Promise<void> {
    await this.instance.call('close', {}, {}, async (call) => this.#held && call.race(this.#held.commit()));
  }

  /** Waits for what the last steps still owe. The pages stay open. */
  async finish(options: CallOptions = {}): Promise<void> {
    await this.instance.call('close', options, {}, async (call) => {
      await Promise.allSettled([...this.instance.runs].map((run) => run.release()));
      await Promise.all([...this.#pages.values()].map((page) => page.finish(call)));
    });
  }
}
