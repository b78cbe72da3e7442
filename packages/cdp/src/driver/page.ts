// The Driver for one page, over CDP.

import type { Call, EngramBrowserError, Log } from '@engram/base';
import type { DialogAnswer, DialogAnswers, Driver, Frame, Input, PageEvent } from '@engram/dom';
import {
  type Answerer,
  answerFor,
  type EffectsTracker,
  type NetworkTracker,
  PageEvents,
  type TrackedDriver,
} from '@engram/dom/driver';
import { TIMEOUTS, WAIT_POLICIES, type WaitPolicies } from '@engram/protocol';
import type { Protocol } from 'devtools-protocol';
import type { Connection } from '../protocol/connection.js';
import type { Session } from '../protocol/session.js';
import { AUTO_ATTACH, resumeAndDetach } from './attach.js';
import { authenticate, type Logins, type SiteLogin } from './authentication.js';
import type { BrowserPolicy } from './browser-policy.js';
import type { ContextOptions, Credentials } from './context-options.js';
import { announceDownloads } from './downloads.js';
import { emulateEnvironment, emulateWindow, restoreWindow } from './emulation.js';
import { evaluate } from './evaluation.js';
import { FrameTree } from './frame-tree.js';
import { previousEntry } from './history.js';
import { CdpInput } from './input.js';
import { navigate } from './navigation.js';
import { trackNetwork } from './network.js';
import { originBlocked } from './origin-blocked.js';
import { CdpRecording } from './recording.js';
import { ResponseStatuses } from './response-statuses.js';

/** What a page needs of its browser context. */
export interface OwningContext {
  readonly id: string | undefined;
  readonly options: ContextOptions;
  readonly siteLogin: SiteLogin | undefined;
  /** Called for each URL that a frame shows. */
  visited(url: string): void;
}

export interface PageSettings {
  connection: Connection;
  log: Log;
  /** The browser was launched here, and so shares this machine's files. */
  local: boolean;
  platform: { mac: boolean };
  context: OwningContext;
  proxyLogin?: Credentials;
  policy(): BrowserPolicy | undefined;
}

export class CdpPage implements TrackedDriver {
  readonly targetId: string;
  readonly session: Session;
  readonly input: Input;
  readonly events: PageEvents;
  readonly network: NetworkTracker;
  readonly ready: Promise<unknown>;
  waitPolicies: WaitPolicies = WAIT_POLICIES;
  /** Its requests are fulfilled by an interceptor, so none may be continued to the server. */
  isOffline = false;

  readonly #settings: PageSettings;
  readonly #frames: FrameTree;
  readonly #statuses = new ResponseStatuses();
  readonly #sessions = new Set<Session>();
  readonly #hasOpener: boolean;
  /** Empty for a person's own tab, which is left as it is. */
  readonly #emulated: ContextOptions;
  #recording: CdpRecording | undefined;
  /** The dialog that is open. */
  #dialog: Protocol.Page.JavascriptDialogOpeningEvent | undefined;
  /** The last dialog that the policy undertook to answer. */
  #deferredDialog: Protocol.Page.JavascriptDialogOpeningEvent | undefined;
  /** Whether the caller has used the page. In a connected browser, the other tabs are a person's. */
  #driven: boolean;
  #leaving = false;
  #blockedError: EngramBrowserError | undefined;

  constructor(
    session: Session,
    { targetId, openerId }: Protocol.Target.TargetInfo,
    settings: PageSettings,
    ours: boolean,
  ) {
    this.session = session;
    this.targetId = targetId;
    this.#settings = settings;
    this.#driven = ours;
    this.#hasOpener = openerId !== undefined;
    this.#frames = new FrameTree(session, targetId, settings.local, (path) => settings.policy()?.checkFile(path));
    this.events = new PageEvents(this, targetId);
    this.network = this.events.network;
    this.input = new CdpInput(session, settings.platform, () => this.network.noteInput());
    session.on('Page.javascriptDialogOpening', (dialog) => {
      this.#dialog = dialog;
      if (!this.#recording || this.events.answers || this.#leaving || settings.policy()) this.#answer(dialog);
    });
    session.on('Page.javascriptDialogClosed', ({ result: accepted, userInput: text }) => {
      const dialog = this.#dialog;
      this.#dialog = undefined;
      if (dialog)
        this.events.emit({ kind: 'dialog', dialog: { type: dialog.type, message: dialog.message, accepted }, text });
    });
    session.onEnd(() => this.events.emit({ kind: 'closed' }));
    this.#emulated = ours ? settings.context.options : {};
    this.ready = this.#setUp(session, [
      emulateWindow(session, this.#emulated),
      session.send('Page.setPrerenderingAllowed', { isAllowed: false }),
      session.send('Inspector.enable'),
    ]);
  }

  get main(): Frame {
    return this.#frames.main;
  }

  get context(): OwningContext {
    return this.#settings.context;
  }

  get closed(): boolean {
    return this.session.ended?.code === 'page_closed';
  }

  owns(frameId: string): boolean {
    return this.#frames.frame(frameId) !== undefined;
  }

  watch(answers?: DialogAnswers): EffectsTracker {
    this.#driven = true;
    return this.events.watch(answers);
  }

  listen(hear: (event: PageEvent) => void): () => void {
    return this.events.listen(hear);
  }

  record(given: readonly string[]): ReturnType<Driver['record']> {
    const isNewPopup = this.#hasOpener && /^(?:about:blank)?$/.test(this.main.url);
    const recording = new CdpRecording(this.#frames, given, this.events.emit, isNewPopup);
    this.#recording = recording;
    this.#driven = true;
    const unfreeze = (): boolean => {
      if (this.#dialog) this.#answer(this.#dialog);
      return this.#dialog !== undefined;
    };
    return {
      ready: Promise.all([...this.#sessions].map((session) => recording.attach(session))),
      setKnownValues: (texts) => recording.give(texts),
      dismissOpenDialog: unfreeze,
      stop: () => {
        this.#recording = undefined;
        unfreeze();
        recording.stop();
      },
    };
  }

  catchUp(call: Call): Promise<void> {
    return this.events.catchUp(call);
  }

  /** Restores the settings that another CDP client may have changed. */
  restore(): Promise<unknown> {
    return restoreWindow(this.session, this.#emulated);
  }

  /** Records that a URL is not allowed. Returns whether to block it: a person's own tab is not restricted. */
  refuse(url: string, frameId: string): boolean {
    if (frameId !== this.targetId) return this.#driven;
    this.#blockedError = originBlocked(url);
    this.events.fail(() => originBlocked(url));
    return this.#driven;
  }

  async goto(call: Call, url: string): Promise<void> {
    this.#settings.policy()?.checkAddress(url);
    this.#driven = true;
    this.#leaving = true;
    this.#blockedError = undefined;
    // An origin that is opened only to restore its storage does not become trusted.
    const siteLogin = this.isOffline ? undefined : this.context.siteLogin;
    siteLogin?.trust(url);
    try {
      await navigate(call, this.session, this.network, url);
      siteLogin?.trust(this.main.url);
    } catch (error) {
      throw this.#blockedError ?? error;
    } finally {
      this.#leaving = false;
    }
  }

  async reload(call: Call): Promise<void> {
    const effects = this.watch(['accept']);
    try {
      await call.race(this.session.send('Page.reload', {}));
      await this.network.changed.until(call, () => effects.requests > 0, TIMEOUTS.navigationStart);
      await effects.settle(call, { only: () => false });
    } finally {
      effects.end();
    }
  }

  async back(call: Call): Promise<void> {
    const { id: entryId, url } = await previousEntry(call, this.session);
    this.#settings.policy()?.checkAddress(url);
    const from = this.main.url;
    const effects = this.watch();
    this.#leaving = true;
    try {
      await call.race(this.session.send('Page.navigateToHistoryEntry', { entryId }));
      await this.network.changed.until(
        call,
        () => effects.requests > 0 || this.main.url !== from,
        TIMEOUTS.navigationStart,
      );
      await effects.settle(call);
    } finally {
      this.#leaving = false;
      effects.end();
    }
  }

  async evaluate(call: Call, expression: string): Promise<unknown> {
    this.#driven = true;
    return evaluate(call, this.session, expression);
  }

  async screenshot(call: Call, { fullPage = false } = {}): Promise<Uint8Array> {
    const size = fullPage ? (await call.race(this.session.send('Page.getLayoutMetrics'))).cssContentSize : undefined;
    const { data } = await call.race(
      this.session.send('Page.captureScreenshot', {
        captureBeyondViewport: fullPage,
        clip: size && { ...size, scale: 1 },
      }),
    );
    return Buffer.from(data, 'base64');
  }

  async close(call: Call): Promise<void> {
    const { root } = this.#settings.connection;
    if (this.closed || root.ended) return;
    await call.race(root.send('Target.closeTarget', { targetId: this.targetId }).catch(() => {}));
    await this.network.changed.until(call, () => this.session.ended !== undefined, 5000);
  }

  #authenticate(session: Session): Promise<unknown> | undefined {
    const { siteLogin } = this.context;
    if (!siteLogin || !this.#emulated.httpCredentials) return undefined;
    const site: Logins['site'] = ({ request: { url }, frameId, resourceType }) => {
      if (this.#leaving && frameId === this.targetId && resourceType === 'Document') siteLogin.trust(url);
      return siteLogin.for(url);
    };
    return authenticate(session, { proxy: this.#settings.proxyLogin, site }, () => !this.isOffline);
  }

  /** Every session of the page gets the same set-up, and is resumed only after it. */
  #setUp(session: Session, more: Promise<unknown>[] = []): Promise<unknown> {
    this.#sessions.add(session);
    session.onEnd(() => this.#sessions.delete(session));
    session.on('Target.attachedToTarget', (event) => {
      const child = this.#settings.connection.session(event.sessionId);
      if (!child) return;
      if (event.targetInfo.type !== 'iframe') return resumeAndDetach(session, child);
      this.#frames.adopt(child, event.targetInfo);
      void this.#setUp(child);
    });
    session.on('Page.windowOpen', ({ url }) => this.events.windowAsked(url));
    const commands = [
      ...more,
      emulateEnvironment(session, this.#emulated),
      this.#authenticate(session),
      ...this.#frames.listen(session),
      trackNetwork(session, this.events, this.#statuses),
      announceDownloads(session, () => this.events.downloadAsked()),
      this.#recording?.attach(session),
      session.send('Target.setAutoAttach', AUTO_ATTACH),
      session.send('Runtime.runIfWaitingForDebugger'),
    ];
    session.on('Page.frameNavigated', ({ frame }) => {
      this.context.visited(frame.url);
      this.network.changed.notify();
    });
    return Promise.allSettled(commands);
  }

  #answer(dialog: Protocol.Page.JavascriptDialogOpeningEvent): void {
    if (!this.#driven || this.#deferredDialog === dialog) return;
    const { type, message } = dialog;
    const leaves = type === 'beforeunload' && this.#leaving;
    const answer = (given: DialogAnswer): void => {
      if (this.#dialog === dialog) this.#reply(dialog, () => given);
    };
    if (type !== 'alert' && !leaves && this.#settings.policy()?.take({ page: this, type, message, answer }))
      this.#deferredDialog = dialog;
    else this.#reply(dialog, leaves ? () => 'accept' : this.events.answers);
  }

  #reply(dialog: Protocol.Page.JavascriptDialogOpeningEvent, answerer: Answerer | undefined): void {
    const { report, text = dialog.defaultPrompt } = answerFor(dialog, answerer);
    this.events.answered(report);
    if (!answerer && !report.accepted)
      this.#settings.log.warn('dismissed a dialog that opened between calls', { type: dialog.type });
    this.session.send('Page.handleJavaScriptDialog', { accept: report.accepted, promptText: text }).catch(() => {});
    if (dialog.type === 'beforeunload' && !report.accepted) this.network.endNavigation(this.targetId);
  }
}
