// One browser context: the tabs that share cookies, storage and settings.
import { Call, EngramBrowserError, type Log } from '@engram/base';
import type { Driver } from '@engram/dom';
import { SiteLogin } from './authentication.js';
import type { BrowserPolicy } from './browser-policy.js';
import type { ContextOptions, StorageState } from './context-options.js';
import { directDownloads } from './downloads.js';
import type { CdpPage, PageSettings } from './page.js';
import { GRANTED_WITHOUT_PROMPT, grant } from './permissions.js';
import { type ContextStorage, loadStorage, readStorage } from './storage.js';
import type { Tabs } from './tabs.js';

/** A tab that an outside agent may drive through the relay. */
export interface RelayedTab {
  cdpUrl: string;
  targetId: string;
  /** How many agents are connected. */
  readonly clients: number;
  end(): Promise<void>;
}

export interface RelayHooks {
  /** Called for each tab that the agent opens, before the agent can use it. */
  onTab(page: Driver): Promise<void>;
  /** An agent has disconnected. The contexts that it made are closed after this. */
  onLeaving(): Promise<void>;
  /** Called before each of the agent's commands. If it returns a promise, the command waits for it. */
  onCommand(method: string, params: Record<string, unknown>): void | Promise<void>;
}

/** What a context needs of its browser. */
export interface ContextHost extends PageSettings {
  tabs: Tabs;
  /** It is the headless shell, and not a full Chrome. */
  isShell: boolean;
  closed(context: CdpContext): void;
}

export class CdpContext {
  /** Where the agents that have one of its tabs expect their downloads. */
  readonly agentFolders: Set<string> = new Set();
  /** Undefined for the browser's default context. */
  readonly id: string | undefined;
  /** @internal */
  readonly options: ContextOptions;
  /** @internal */
  readonly siteLogin: SiteLogin | undefined;

  readonly #host: ContextHost;
  /** Every origin that has been shown, whose storage may be worth saving. */
  readonly #origins = new Set<string>();
  /** Opened as the browser started, and unlisted until `newPage` hands it out. */
  #spareTab: string | undefined;
  #blankTab: Promise<CdpPage | undefined> | undefined;
  #closing: Promise<void> | undefined;

  /** @internal Use `browser.newContext()`. */
  constructor(host: ContextHost, id: string | undefined, options: ContextOptions, spareTab?: string) {
    this.#host = host;
    this.id = id;
    this.options = options;
    this.siteLogin = options.httpCredentials && new SiteLogin(options.httpCredentials);
    this.#spareTab = spareTab;
    if (spareTab) host.tabs.setListed(spareTab, false);
  }

  get policy(): BrowserPolicy | undefined {
    return this.#host.policy();
  }

  /** @internal */
  async setUp(call: Call): Promise<void> {
    const { storageState } = this.options;
    await call.race(this.#configure(call.log));
    if (!storageState) return;
    await loadStorage(call, this.#storage(call), storageState);
    for (const { origin } of storageState.origins) this.#origins.add(origin);
  }

  /** @internal */
  visited(url: string): void {
    if (url.startsWith('http')) this.#origins.add(new URL(url).origin);
  }

  /** Oldest first. */
  pages(): Driver[] {
    return this.#host.tabs.list().filter((page) => page.context === this);
  }

  async newPage(call: Call): Promise<Driver> {
    this.#checkOpen();
    const opening = this.#takeSpare(call) ?? this.#host.tabs.open(call, this.id);
    const [page] = await Promise.all([opening, this.#keepOpen(call)]);
    return page;
  }

  /** Cookies and local storage, in Playwright's format. */
  storageState(call: Call): Promise<StorageState> {
    this.#checkOpen();
    return readStorage(call, this.#storage(call), [...this.#origins]);
  }

  /** Opens a loopback debugging port through which any CDP client can drive the page. */
  async lend(page: Driver, { onTab, onCommand, onLeaving }: RelayHooks): Promise<RelayedTab> {
    const { connection, tabs } = this.#host;
    const { targetId } = page as CdpPage;
    const { openRelay } = await import('../relay/relay.js');
    let wasUsed = false;
    const folders: string[] = [];
    const relay = await openRelay(connection, {
      targetId,
      browserContextId: this.id,
      onLeaving,
      // An agent deletes its folder as it leaves, and with it a download in progress. So it gets copies.
      onDownloadFolder: async (path) => {
        const { downloadDir } = this.options;
        if (!downloadDir || !this.#host.local) return;
        folders.push(path);
        this.agentFolders.add(path);
        await directDownloads(connection.root, this.id, downloadDir).catch(() => {});
      },
      onCommand(method, params) {
        wasUsed = true;
        return onCommand(method, params);
      },
      async onTab(id) {
        const opened = await Call.run('newPage', {}, (call) => tabs.awaitTab(call, id));
        if (opened) await onTab(opened);
      },
    });
    const end = async (): Promise<void> => {
      await relay.close();
      for (const path of folders) this.agentFolders.delete(path);
      // These settings are shared across sessions, and Chrome resets them when a client that changed them detaches.
      if (wasUsed) await Promise.allSettled([this.#configure(), (page as CdpPage).restore()]);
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
    return this.#host.connection.tap(listener);
  }

  /** Closes its tabs, and discards its cookies and storage. The default context ends only with its browser. */
  close(call: Call): Promise<void> {
    const { id: browserContextId } = this;
    const { connection, closed } = this.#host;
    if (browserContextId === undefined) return Promise.resolve();
    const dispose = async (): Promise<void> => {
      const ended = this.pages().map((page) => new Promise((resolve) => (page as CdpPage).session.onEnd(resolve)));
      // It fails only if the browser has gone, and the context with it.
      await connection.root.sendMayFail('Target.disposeBrowserContext', { browserContextId });
      await Promise.all(ended);
      closed(this);
    };
    this.#closing ??= dispose();
    return call.race(this.#closing);
  }

  #configure(log?: Log): Promise<unknown> {
    const { connection, isShell } = this.#host;
    const { downloadDir, permissions = [] } = this.options;
    const allow = (name: string): Promise<void> => grant(connection.root, this.id, name);
    return Promise.all([
      // Some hosted browsers keep downloads to themselves.
      downloadDir &&
        directDownloads(connection.root, this.id, downloadDir).catch(() =>
          log?.warn('this browser does not report downloads'),
        ),
      isShell && Promise.allSettled(GRANTED_WITHOUT_PROMPT.map(allow)),
      ...permissions.map(allow),
    ]);
  }

  #takeSpare(call: Call): Promise<CdpPage> | undefined {
    const { tabs } = this.#host;
    const spare = tabs.get(this.#spareTab ?? '');
    this.#spareTab = undefined;
    if (spare) tabs.setListed(spare.targetId, true);
    return spare && call.race(spare.ready).then(() => spare);
  }

  /** A full Chrome drops its profile's session cookies when the last tab closes, so a blank one stays open. */
  async #keepOpen(call: Call): Promise<void> {
    const { tabs, local, isShell } = this.#host;
    if (!local || isShell || this.id !== undefined) return;
    const reopen = (tab?: CdpPage): CdpPage | Promise<CdpPage | undefined> =>
      tab?.closed === false ? tab : tabs.open(call, undefined, { listed: false }).catch(() => undefined);
    this.#blankTab = Promise.resolve(this.#blankTab).then(reopen);
    await this.#blankTab;
  }

  #storage(call: Call): ContextStorage {
    const { connection, tabs } = this.#host;
    const openTab = (): Promise<CdpPage> => tabs.open(call, this.id, { listed: false });
    return { root: connection.root, browserContextId: this.id, openTab };
  }

  #checkOpen(): void {
    const remedy = 'Open another with newContext.';
    if (this.#closing) throw new EngramBrowserError('page_closed', 'the context was closed', { remedy });
  }
}
