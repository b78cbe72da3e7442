// This file loads little, so that the browser is started first and the rest of Engram loads while it comes up.
import { badOption, type Call, type CallOptions, isRecord } from '@engram/base';
import type { BrowserOptions, StorageState } from '@engram/cdp';
import { launch } from '@engram/cdp/launch';
import type { BatchOptions, Row, RowResult } from './batch/options.js';
import type { BrowserHost } from './browser-host.js';
import { CallRunner } from './call-runner.js';
import { type Config, configure } from './config/config.js';
import { contextOptionsFor } from './config/context-options.js';
import type { ContextOptions, EngramOptions } from './config/options.js';
import { originChecker } from './config/sites.js';
import type { EngramContext } from './context.js';
import type { Stats } from './host/stats.js';
import { HOSTS } from './hosts.js';
import type { EngramMemory, OpenMemory } from './memory/memory.js';
import type { EngramPage } from './page.js';

interface Startup {
  config: Config;
  calls: CallRunner;
  call: Call;
  browserOptions: BrowserOptions;
}

/** Without a size, a headless window is so narrow that many sites fold their menus away. */
const HEADLESS_WINDOW = '--window-size=1280,720';

const loadRest = (): Promise<typeof import('./browser-host.js')> => import('./browser-host.js');

/** A browser with a memory. */
export class Engram implements AsyncDisposable {
  readonly memory: EngramMemory;
  readonly #browser: BrowserHost;

  private constructor(browser: BrowserHost) {
    this.memory = browser.memory;
    this.#browser = browser;
    HOSTS.set(this, browser);
  }

  /** Starts a browser, which `close` ends. */
  static launch(options: EngramOptions & CallOptions = {}): Promise<Engram> {
    return Engram.#start('launch', options, async ({ config, calls, call, browserOptions }) => {
      const { headless, browserPath, userDataDir, proxy, headers, browserArgs = [] } = config;
      if (headers) throw badOption('headers', 'applies only to Engram.connect', 'Leave it out when launching.');
      const args = [...(headless ? [HEADLESS_WINDOW] : []), ...browserArgs];
      const launching = launch({ headless, browserPath, userDataDir, proxy, args, spareTab: headless }, call);
      const launched = launching.catch(() => undefined);
      try {
        // The driver comes first, so that the browser sets up its tab while the rest loads.
        const { CdpBrowser } = await import('@engram/cdp');
        const adopting = launching.then((browser) => CdpBrowser.adopt(browser, { ...browserOptions, proxy }, call));
        adopting.catch(() => {});
        return await (await loadRest()).BrowserHost.open(config, calls, () => adopting);
      } catch (error) {
        await (await launched)?.close();
        throw error;
      }
    });
  }

  /** Opens a memory with no browser, to maintain, export or import it. */
  static async openMemory(options: EngramOptions = {}): Promise<OpenMemory> {
    const config = configure(options);
    return (await loadRest()).openMemory(config);
  }

  /** Joins a running browser at an `http`, `https`, `ws` or `wss` URL. `close` leaves it running. */
  static connect(cdpUrl: string, options: EngramOptions & CallOptions = {}): Promise<Engram> {
    return Engram.#start('connect', options, async ({ config, calls, call, browserOptions }) => {
      // Traffic that was meant to go through a proxy must not quietly go without.
      if (options.proxy)
        throw badOption('proxy', 'applies only to Engram.launch', 'Set the proxy where the browser is started.');
      const [{ CdpBrowser }, { BrowserHost }] = await Promise.all([import('@engram/cdp'), loadRest()]);
      return BrowserHost.open(config, calls, () =>
        CdpBrowser.connect(cdpUrl, { ...browserOptions, headers: config.headers }, call),
      );
    });
  }

  static async #start(
    name: string,
    options: EngramOptions & CallOptions,
    open: (startup: Startup) => Promise<BrowserHost>,
  ): Promise<Engram> {
    const { signal, timeoutMs, ...rest } = isRecord(options as unknown) ? options : (configure(options) as never);
    const config = configure(rest);
    const calls = new CallRunner(config);
    return calls.run(name, { signal, timeoutMs }, {}, async (call) => {
      const allows = config.allowedOrigins && originChecker(config.allowedOrigins);
      const browserOptions = { ...(await contextOptionsFor(config, config, calls.redactor)), allows };
      return new Engram(await open({ config, calls, call, browserOptions }));
    });
  }

  /** Opens a tab in the browser's default context. */
  newPage(options: CallOptions = {}): Promise<EngramPage> {
    return this.#browser.defaultContext.newPage(options);
  }

  /** Opens a context with a login of its own. It shares this instance's memory. */
  newContext(options: ContextOptions & CallOptions = {}): Promise<EngramContext> {
    return this.#browser.newContext(options);
  }

  /** Does a task once for each row, in tabs that share the default context's login. A ledger keeps any row from being done twice. */
  batch<R extends Row>(
    name: string,
    rows: Iterable<R> | AsyncIterable<R>,
    options: BatchOptions<R> = {},
  ): AsyncGenerator<RowResult<R>> {
    return this.#browser.defaultContext.batch(name, rows, options);
  }

  /** The open tabs of every context, oldest first. */
  pages(): EngramPage[] {
    return this.#browser.pages();
  }

  stats(): Stats {
    return this.#browser.host.stats;
  }

  /** The default context's cookies and local storage, in Playwright's format. With `path`, they are also written there. */
  storageState(options: CallOptions & { path?: string } = {}): Promise<StorageState> {
    return this.#browser.defaultContext.storageState(options);
  }

  /** Closes a browser that was launched, and leaves one that was joined. It may be called more than once. */
  close(options: CallOptions = {}): Promise<void> {
    return this.#browser.close(options);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
