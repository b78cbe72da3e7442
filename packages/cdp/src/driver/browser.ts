// A browser's pages, whether it was launched here or joined.
import { Call } from '@engram/base';
import type { Download, Driver } from '@engram/dom';
import { Signal } from '@engram/dom/internal';
import type { Protocol } from 'devtools-protocol';
import { type LaunchedBrowser, type LaunchOptions, launch } from '../launch/launch.js';
import { connect } from '../protocol/connect.js';
import type { Connection } from '../protocol/connection.js';
import { AUTO_ATTACH, letGo } from './attach.js';
import { directDownloads, saveDownloads } from './downloads.js';
import { openGate } from './gate.js';
import { CdpPage, type PageSettings } from './page.js';
import type { Steward } from './steward.js';
import { loadStorage, readStorage, type StorageState } from './storage.js';

export interface BrowserOptions {
  viewport?: { width: number; height: number };
  /** An absolute path. Without it, downloads are left to the browser. */
  downloadDir?: string;
  storageState?: StorageState;
  /** Whether a page or frame may show this address. It holds for redirects and popups too. */
  allows?: (url: string) => boolean;
}

/** A tab that an outside agent may drive. */
export interface Loan {
  cdpUrl: string;
  targetId: string;
  /** How many agents are connected. */
  readonly clients: number;
  end(): Promise<void>;
}

export interface Borrower {
  /** Told of each tab that the agent opens, before the agent can use it. */
  onTab(page: Driver): Promise<void>;
  /** An agent has disconnected. The contexts that it made are closed after this. */
  onLeaving(): Promise<void>;
  /** Sees each of the agent's commands. The command waits for a promise. */
  onCommand(method: string, params: Record<string, unknown>): void | Promise<void>;
}

type ProxyOptions = NonNullable<LaunchOptions['proxy']> & { username?: string; password?: string };

/** A tab that is asleep or frozen does not hold up joining the browser. */
const EXISTING_TAB_PATIENCE_MS = 2000;

export class CdpBrowser {
  steward: Steward | undefined;
  readonly #connection: Connection;
  readonly #release: () => Promise<void>;
  readonly #pages = new Map<string, CdpPage>();
  readonly #pagesChanged = new Signal();
  /** Every origin that has been shown, whose storage may be worth saving. */
  readonly #origins = new Set<string>();
  /** It is unlisted until `newPage` hands it out. */
  #spareTab: string | undefined;
  #opening = 0;
  #downloadDir: string | undefined;

  private constructor(connection: Connection, release: () => Promise<void>, spareTab?: string) {
    this.#spareTab = spareTab;
    this.#connection = connection;
    this.#release = release;
  }

  static async launch(
    options: BrowserOptions & Omit<LaunchOptions, 'proxy'> & { proxy?: ProxyOptions },
    call: Call,
  ): Promise<CdpBrowser> {
    return CdpBrowser.adopt(await launch(options, call), options, call);
  }

  /** Drives a browser that `launch` has started. */
  static adopt(
    { connection, close, spareTab, version }: LaunchedBrowser,
    options: BrowserOptions & { proxy?: ProxyOptions },
    call: Call,
  ): Promise<CdpBrowser> {
    const { username, password = '' } = options.proxy ?? {};
    return new CdpBrowser(connection, close, spareTab).#start(
      call,
      options,
      version,
      username === undefined ? undefined : { username, password },
    );
  }

  static async connect(
    url: string,
    options: BrowserOptions & { headers?: Record<string, string> },
    call: Call,
  ): Promise<CdpBrowser> {
    const connection = await connect(url, { headers: options.headers }, call);
    return new CdpBrowser(connection, () => connection.close()).#start(call, options);
  }

  /** The connection has ended, as it does when a person quits the browser. */
  get isGone(): boolean {
    return this.#connection.root.ended !== undefined;
  }

  pages(): Driver[] {
    return [...this.#pages.values()].filter(({ targetId }) => targetId !== this.#spareTab);
  }

  async toFront(call: Call, page: Driver): Promise<void> {
    await call.race((page as CdpPage).session.send('Page.bringToFront'));
  }

  async newPage(call: Call): Promise<Driver> {
    const spare = this.#pages.get(this.#spareTab ?? '');
    this.#spareTab = undefined;
    if (!spare) return this.#open(call);
    await call.race(spare.ready);
    return spare;
  }

  /** Opens a loopback address at which any CDP client can drive the page. */
  async lend(page: Driver, { onTab, onCommand, onLeaving }: Borrower): Promise<Loan> {
    const { targetId } = page as CdpPage;
    const { root } = this.#connection;
    const { openRelay } = await import('../relay/relay.js');
    let wasUsed = false;
    const relay = await openRelay(this.#connection, {
      targetId,
      onLeaving,
      onCommand(method, params) {
        wasUsed = true;
        return onCommand(method, params);
      },
      onTab: async (id) => {
        await Call.run('newPage', {}, (call) =>
          this.#pagesChanged.until(call, () => this.#pages.has(id), EXISTING_TAB_PATIENCE_MS),
        );
        const opened = this.#pages.get(id);
        if (opened) await opened.ready.then(() => onTab(opened));
      },
    });
    const end = async (): Promise<void> => {
      await relay.close();
      // The browser has one setting for each of these, and a client that leaves takes its own away.
      if (wasUsed)
        await Promise.allSettled([
          this.#downloadDir && directDownloads(root, this.#downloadDir),
          (page as CdpPage).restore(),
        ]);
    };
    return {
      cdpUrl: relay.url,
      targetId,
      end,
      get clients() {
        return relay.clients;
      },
    };
  }

  /** Shows `listener` every message to and from the browser. Returns the function that unsubscribes. */
  tap(listener: (direction: 'sent' | 'received', text: string) => void): () => void {
    return this.#connection.tap(listener);
  }

  /** Cookies and local storage, in Playwright's format. */
  storageState(call: Call): Promise<StorageState> {
    return readStorage(call, this.#connection.root, [...this.#origins], () => this.#open(call, true));
  }

  /** Ends a browser that was launched here, and leaves one that was joined. */
  close(): Promise<void> {
    return this.#release();
  }

  #pageOf(frameId: string): CdpPage | undefined {
    return [...this.#pages.values()].find((page) => page.owns(frameId));
  }

  async #open(call: Call, unlisted = false): Promise<CdpPage> {
    const { root } = this.#connection;
    this.#opening++;
    try {
      const { targetId } = await call.race(
        root.send('Target.createTarget', { url: 'about:blank', background: unlisted }),
      );
      await this.#pagesChanged.until(call, () => this.#pages.has(targetId) || root.ended !== undefined);
      const page = this.#pages.get(targetId);
      if (!page) throw root.ended;
      if (unlisted) this.#pages.delete(targetId);
      await call.race(page.ready);
      return page;
    } finally {
      this.#opening--;
    }
  }

  async #start(
    call: Call,
    options: BrowserOptions,
    launchedAs?: LaunchedBrowser['version'],
    proxyLogin?: { username: string; password: string },
  ): Promise<this> {
    const connection = this.#connection;
    const { root } = connection;
    const local = launchedAs !== undefined;
    this.#downloadDir = options.downloadDir;
    try {
      const { userAgent, product } = launchedAs ?? (await call.race(root.send('Browser.getVersion')));
      const visited = (url: string): void => void (url.startsWith('http') && this.#origins.add(new URL(url).origin));
      const settings = {
        connection,
        log: call.log,
        local,
        platform: { mac: userAgent.includes('Macintosh') },
        viewport: options.viewport,
        visited,
        steward: (): Steward | undefined => this.steward,
      };
      root.on('Target.attachedToTarget', (event) => this.#attached(event, settings));
      root.onEnd(() => this.#pagesChanged.raise());
      const downloading = (frameId: string, saved: Promise<Download>): void =>
        this.#pageOf(frameId)?.lookout.downloading(frameId, saved);
      const { allows } = options;
      const admits =
        allows &&
        ((url: string, frameId: string): boolean =>
          allows(url) || (this.#pageOf(frameId)?.refuse(url, frameId) ?? true) === false);
      await call.race(
        Promise.all([
          root.send('Target.setAutoAttach', AUTO_ATTACH),
          // Some hosted browsers keep downloads to themselves.
          options.downloadDir &&
            saveDownloads(root, options.downloadDir, local, downloading).catch(() =>
              call.log.warn('this browser does not report downloads'),
            ),
          openGate(root, { proxyLogin, admits, savePdfs: local && !product.startsWith('HeadlessChrome/') }, (frameId) =>
            this.#pages.has(frameId),
          ),
        ]),
      );
      let ready = false;
      void Promise.all([...this.#pages.values()].map((page) => page.ready)).then(() => {
        ready = true;
        this.#pagesChanged.raise();
      });
      await this.#pagesChanged.until(call, () => ready, EXISTING_TAB_PATIENCE_MS);
      if (options.storageState) {
        await loadStorage(call, root, options.storageState, () => this.#open(call, true));
        for (const { origin } of options.storageState.origins) this.#origins.add(origin);
      }
      return this;
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  #attached(
    { sessionId, targetInfo, waitingForDebugger }: Protocol.Target.AttachedToTargetEvent,
    settings: PageSettings,
  ): void {
    const session = this.#connection.session(sessionId);
    if (!session) return;
    const { type, targetId, url, openerId, subtype } = targetInfo;
    if (type !== 'page' || subtype || /^(?:devtools|chrome-extension):/.test(url) || this.#pages.has(targetId)) {
      letGo(this.#connection.root, session);
      return;
    }
    const opener = this.#pages.get(openerId ?? '');
    const page = new CdpPage(
      session,
      targetInfo,
      settings,
      settings.local || opener !== undefined || (waitingForDebugger && this.#opening > 0),
    );
    this.#pages.set(targetId, page);
    settings.visited(url);
    session.onEnd(() => {
      this.#pages.delete(targetId);
      this.#pagesChanged.raise();
    });
    opener?.lookout.opened(page);
    this.#pagesChanged.raise();
  }
}
