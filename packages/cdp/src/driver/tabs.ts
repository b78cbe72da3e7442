// The tabs of a browser, in all its contexts.

import { type Call, withTimeout } from '@engram/base';
import { Condition } from '@engram/dom/driver';
import { TIMEOUTS } from '@engram/protocol';
import type { Protocol } from 'devtools-protocol';
import { AUTO_ATTACH, resumeAndDetach } from './attach.js';
import { CdpPage, type OwningContext, type PageSettings } from './page.js';
import { SharedWorkers } from './shared-workers.js';

export class Tabs {
  readonly #settings: PageSettings;
  readonly #pages = new Map<string, CdpPage>();
  /** Engram's own tabs, which no caller sees. */
  readonly #unlisted = new Set<string>();
  readonly #changed = new Condition();
  readonly #sharedWorkers = new SharedWorkers(() => [...this.#pages.values()]);
  #opening = 0;

  constructor(settings: PageSettings) {
    this.#settings = settings;
  }

  /** Attaches to the tabs that are open, and to each that opens from now on. */
  async follow(call: Call, contextOf: (browserContextId: string | undefined) => OwningContext): Promise<void> {
    const { root } = this.#settings.connection;
    root.on('Target.attachedToTarget', (event) => this.#attached(event, contextOf(event.targetInfo.browserContextId)));
    root.onEnd(() => this.#changed.notify());
    await call.race(root.send('Target.setAutoAttach', AUTO_ATTACH));
    const ready = Promise.all([...this.#pages.values()].map((page) => page.ready));
    await withTimeout(call.race(ready), TIMEOUTS.tabSetUp);
  }

  /** Oldest first. */
  list(): CdpPage[] {
    return [...this.#pages.values()].filter(({ targetId }) => !this.#unlisted.has(targetId));
  }

  get(targetId: string): CdpPage | undefined {
    return this.#pages.get(targetId);
  }

  owning(frameId: string): CdpPage | undefined {
    return [...this.#pages.values()].find((page) => page.owns(frameId));
  }

  setListed(targetId: string, listed: boolean): void {
    if (listed) this.#unlisted.delete(targetId);
    else this.#unlisted.add(targetId);
  }

  /** A tab that another client has just opened. */
  async awaitTab(call: Call, targetId: string): Promise<CdpPage | undefined> {
    await this.#changed.until(call, () => this.#pages.has(targetId), TIMEOUTS.tabSetUp);
    const page = this.#pages.get(targetId);
    await page?.ready;
    return page;
  }

  async open(call: Call, browserContextId: string | undefined, { listed = true } = {}): Promise<CdpPage> {
    const { root } = this.#settings.connection;
    this.#opening++;
    try {
      const { targetId } = await call.race(
        root.send('Target.createTarget', { url: 'about:blank', browserContextId, background: !listed }),
      );
      this.setListed(targetId, listed);
      await this.#changed.until(call, () => this.#pages.has(targetId) || root.ended !== undefined);
      const page = this.#pages.get(targetId);
      if (!page) throw root.ended;
      await call.race(page.ready);
      return page;
    } finally {
      this.#opening--;
    }
  }

  #attached(event: Protocol.Target.AttachedToTargetEvent, context: OwningContext): void {
    const { sessionId, targetInfo, waitingForDebugger } = event;
    const session = this.#settings.connection.session(sessionId);
    const sharedWorkers = this.#sharedWorkers;
    if (!session || sharedWorkers.adopt(session, targetInfo)) return;
    const { type, targetId, url, openerId, subtype } = targetInfo;
    if (type !== 'page' || subtype || /^(?:devtools|chrome-extension):/.test(url) || this.#pages.has(targetId)) {
      resumeAndDetach(this.#settings.connection.root, session);
      return;
    }
    const opener = this.#pages.get(openerId ?? '');
    const isOurs =
      this.#settings.local ||
      context.id !== undefined ||
      opener !== undefined ||
      (waitingForDebugger && this.#opening > 0);
    const page = new CdpPage(session, targetInfo, this.#settings, { context, sharedWorkers, opener, isOurs });
    this.#pages.set(targetId, page);
    context.visited(url);
    session.onEnd(() => {
      this.#pages.delete(targetId);
      this.#unlisted.delete(targetId);
      this.#changed.notify();
    });
    opener?.popupOpened(page);
    this.#changed.notify();
  }
}
