// A browser and its contexts, whether it was launched here or connected to.
import type { Call } from '@engram/base';
import type { Driver } from '@engram/dom';
import { type LaunchedBrowser, type LaunchOptions, launch } from '../launch/launch.js';
import { connect } from '../protocol/connect.js';
import type { BrowserPolicy } from './browser-policy.js';
import { CdpContext, type ContextHost, type RelayedTab, type RelayHooks } from './context.js';
import type { ContextOptions, Credentials } from './context-options.js';
import { followDownloads } from './downloads.js';
import { interceptRequests } from './interception.js';
import type { CdpPage, PageSettings } from './page.js';
import { Tabs } from './tabs.js';

/** The options of a context apply to the default one. */
export interface BrowserOptions extends ContextOptions {
  /** Whether a page or frame may load this URL. It applies to redirects and popups too, in every context. */
  allows?: (url: string) => boolean;
}

type ProxyOptions = NonNullable<LaunchOptions['proxy']> & Partial<Credentials>;

/** A browser on a connection, with what is known of it at the start. */
interface Connected extends Pick<LaunchedBrowser, 'connection' | 'close' | 'version' | 'spareTab'> {
  local: boolean;
  proxyLogin?: Credentials;
}

export class CdpBrowser {
  policy: BrowserPolicy | undefined;
  /** The profile's own context. A tab in a context that Engram did not make counts as one of its tabs. */
  readonly defaultContext: CdpContext;

  readonly #close: () => Promise<void>;
  readonly #host: ContextHost;
  readonly #contexts = new Map<string | undefined, CdpContext>();

  private constructor(browser: Connected, options: ContextOptions, { log }: Call) {
    const { connection, local, proxyLogin, close, version, spareTab } = browser;
    const platform = { mac: version.userAgent.includes('Macintosh') };
    const settings: PageSettings = { connection, local, proxyLogin, log, platform, policy: () => this.policy };
    this.#close = close;
    this.#host = {
      ...settings,
      tabs: new Tabs(settings),
      isShell: version.product.startsWith('HeadlessChrome/'),
      closed: ({ id }) => this.#contexts.delete(id),
    };
    this.defaultContext = new CdpContext(this.#host, undefined, options, spareTab);
  }

  static async launch(
    options: BrowserOptions & Omit<LaunchOptions, 'proxy'> & { proxy?: ProxyOptions },
    call: Call,
  ): Promise<CdpBrowser> {
    return CdpBrowser.adopt(await launch(options, call), options, call);
  }

  /** Drives a browser that `launch` has started. */
  static adopt(
    browser: LaunchedBrowser,
    options: BrowserOptions & { proxy?: ProxyOptions },
    call: Call,
  ): Promise<CdpBrowser> {
    const { username, password = '' } = options.proxy ?? {};
    const proxyLogin = username === undefined ? undefined : { username, password };
    return new CdpBrowser({ ...browser, local: true, proxyLogin }, options, call).#start(call, options);
  }

  static async connect(
    url: string,
    options: BrowserOptions & { headers?: Record<string, string> },
    call: Call,
  ): Promise<CdpBrowser> {
    const connection = await connect(url, { headers: options.headers }, call);
    const close = (): Promise<void> => connection.close();
    const version = await call.race(connection.root.send('Browser.getVersion')).catch(async (error: unknown) => {
      await close();
      throw error;
    });
    return new CdpBrowser({ connection, close, version, local: false }, options, call).#start(call, options);
  }

  /** The connection has ended, as it does when a person quits the browser. */
  get isGone(): boolean {
    return this.#host.connection.root.ended !== undefined;
  }

  /** A context with cookies and storage of its own. It lasts until it is closed, or this connection is. */
  async newContext(options: ContextOptions, call: Call): Promise<CdpContext> {
    const { root } = this.#host.connection;
    const { browserContextId } = await call.race(root.send('Target.createBrowserContext', { disposeOnDetach: true }));
    const context = new CdpContext(this.#host, browserContextId, options);
    this.#contexts.set(browserContextId, context);
    try {
      await context.setUp(call);
      return context;
    } catch (error) {
      await context.close(call).catch(() => {});
      throw error;
    }
  }

  contextOf(page: Driver): CdpContext {
    return (page as CdpPage).context as CdpContext;
  }

  /** The tabs of every context, oldest first. */
  pages(): Driver[] {
    return this.#host.tabs.list();
  }

  /** Opens a tab in the default context. */
  newPage(call: Call): Promise<Driver> {
    return this.defaultContext.newPage(call);
  }

  /** Opens a loopback debugging port through which any CDP client can drive the page. */
  lend(page: Driver, hooks: RelayHooks): Promise<RelayedTab> {
    return this.contextOf(page).lend(page, hooks);
  }

  async toFront(call: Call, page: Driver): Promise<void> {
    await call.race((page as CdpPage).session.send('Page.bringToFront'));
  }

  /** Closes a browser that was launched here, and disconnects from any other. */
  close(): Promise<void> {
    return this.#close();
  }

  async #start(call: Call, { allows }: BrowserOptions): Promise<this> {
    const { connection, tabs, local, isShell, proxyLogin } = this.#host;
    const admits =
      allows &&
      ((url: string, frameId: string): boolean => allows(url) || tabs.owning(frameId)?.refuse(url, frameId) === false);
    followDownloads(
      connection.root,
      local,
      (frameId) => {
        const { options, agentFolders } = tabs.owning(frameId)?.context ?? this.defaultContext;
        return { folder: options.downloadDir, agentFolders };
      },
      (frameId, saved) => tabs.owning(frameId)?.downloadStarted(frameId, saved),
    );
    try {
      const isTopFrame = (frameId: string): boolean => tabs.get(frameId) !== undefined;
      await Promise.all([
        tabs.follow(call, (id) => this.#contexts.get(id) ?? this.defaultContext),
        call.race(interceptRequests(connection.root, { proxyLogin, admits, savePdfs: local && !isShell }, isTopFrame)),
        this.defaultContext.setUp(call),
      ]);
      return this;
    } catch (error) {
      await this.close();
      throw error;
    }
  }
}
