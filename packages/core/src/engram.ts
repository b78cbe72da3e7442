// This file loads little, so that the browser is started first and the rest of Engram loads while it comes up.

import type { CallOptions } from '@engram/base';
import { badOption, isRecord } from '@engram/base';
import type { StorageState } from '@engram/cdp';
import { launch } from '@engram/cdp/launch';
import type { Browsing, Opening } from './browsing.js';
import { Calls } from './calls.js';
import { configure } from './config/config.js';
import { contextOptionsFor } from './config/context-options.js';
import type { ContextOptions, EngramOptions } from './config/options.js';
import { originChecker } from './config/sites.js';
import type { EngramContext } from './context.js';
import type { Stats } from './instance.js';
import type { EngramMemory, OpenMemory } from './memory/memory.js';
import type { EngramPage } from './page.js';

/** Without a size, a headless window is so narrow that many sites fold their menus away. */
const HEADLESS_WINDOW = '--window-size=1280,720';

const theRest = (): Promise<typeof import('./browsing.js')> => import('./browsing.js');

/** A browser with a memory. */
export class Engram implements AsyncDisposable {
  readonly memory: EngramMemory;
  readonly #parts: Browsing;

  private constructor(parts: Browsing) {
    this.memory = parts.memory;
    this.#parts = parts;
  }

  /** Starts a browser, which `close` ends. */
  static launch(options: EngramOptions & CallOptions = {}): Promise<Engram> {
    return Engram.#start('launch', options, async (opening) => {
      const { headless, browserPath, userDataDir, proxy, headers, browserArgs = [] } = opening.config;
      if (headers) throw badOption('headers', 'applies only to Engram.connect', 'Leave it out when launching.');
      const args = [...(headless ? [HEADLESS_WINDOW] : []), ...browserArgs];
      const launching = launch({ headless, browserPath, userDataDir, proxy, args, spareTab: headless }, opening.call);
      const launched = launching.catch(() => undefined);
      try {
        // The driver comes first, so that the browser sets up its tab while the rest loads.
        const { CdpBrowser } = await import('@engram/cdp');
        const adopting = launching.then((browser) =>
          CdpBrowser.adopt(browser, { ...opening.browserOptions, proxy }, opening.call),
        );
        adopting.catch(() => {});
        return await (await theRest()).Browsing.open(opening, () => adopting);
      } catch (error) {
        await (await launched)?.close();
        throw error;
      }
    });
  }

  /** Opens a memory with no browser, to look after it or to move it. */
  static async openMemory(options: EngramOptions = {}): Promise<OpenMemory> {
    const config = configure(options);
    return (await theRest()).openMemory(config);
  }

  /** Joins a running browser at an `http`, `https`, `ws` or `wss` address. `close` leaves it running. */
  static connect(cdpUrl: string, options: EngramOptions & CallOptions = {}): Promise<Engram> {
    return Engram.#start('connect', options, async (opening) => {
      // Traffic that was meant to go through a proxy must not quietly go without.
      if (options.proxy)
        throw badOption('proxy', 'applies only to Engram.launch', 'Set the proxy where the browser is started.');
      const { config, browserOptions, call } = opening;
      const [{ CdpBrowser }, { Browsing }] = await Promise.all([import('@engram/cdp'), theRest()]);
      return Browsing.open(opening, () =>
        CdpBrowser.connect(cdpUrl, { ...browserOptions, headers: config.headers }, call),
      );
    });
  }

  static async #start(
    name: string,
    options: EngramOptions & CallOptions,
    open: (opening: Opening) => Promise<Browsing>,
  ): Promise<Engram> {
    const { signal, timeoutMs, ...rest } = isRecord(options as unknown) ? options : (configure(options) as never);
    const config = configure(rest);
    const calls = new Calls(config);
    return calls.run(name, { signal, timeoutMs }, {}, async (call) => {
      const allows = config.allowedOrigins && originChecker(config.allowedOrigins);
      const browserOptions = { ...(await contextOptionsFor(config, config, calls.redactor)), allows };
      return new Engram(await open({ config, calls, call, browserOptions }));
    });
  }

  /** Opens a tab in the browser's default context. */
  newPage(options: CallOptions = {}): Promise<EngramPage> {
    return this.#parts.defaultContext.newPage(options);
  }

  /** Opens a context with a login of its own. It shares this instance's memory. */
  newContext(options: ContextOptions & CallOptions = {}): Promise<EngramContext> {
    return this.#parts.newContext(options);
  }

  /** The open tabs of every context, oldest first. */
  pages(): EngramPage[] {
    return this.#parts.pages();
  }

  stats(): Stats {
    return this.#parts.instance.stats;
  }

  /** The default context's cookies and local storage, in Playwright's format. With `path`, they are also written there. */
  storageState(options: CallOptions & { path?: string } = {}): Promise<StorageState> {
    return this.#parts.defaultContext.storageState(options);
  }

  /** Closes a browser that was launched, and leaves one that was joined. It may be called more than once. */
  close(options: CallOptions = {}): Promise<void> {
    return this.#parts.close(options);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** @internal */
  get parts(): Browsing {
    return this.#parts;
  }
}
