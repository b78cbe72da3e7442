// The Driver for one page, over CDP.

import { type Call, EngramBrowserError, type Log, withTimeout } from '@engram/base';
import type { DialogAnswer, DialogAnswerer, DialogAnswers, Driver, DriverRecording, Frame, Input } from '@engram/dom';
import { BaseDriver, type EffectsTracker } from '@engram/dom/driver';
import { TIMEOUTS } from '@engram/protocol';
import type { Protocol } from 'devtools-protocol';
import type { Connection } from '../protocol/connection.js';
import type { Session } from '../protocol/session.js';
import { AUTO_ATTACH, resumeAndDetach } from './attach.js';
import { answerChallenges, type Logins, type SiteLogin } from './authentication.js';
import { type BrowserPolicy, originBlocked } from './browser-policy.js';
import type { ContextOptions, Credentials } from './context-options.js';
import { announceDownloads } from './downloads.js';
import { emulateEnvironment, emulateWindow, restoreWindow } from './emulation.js';
import { evaluate } from './evaluation.js';
import { FrameTree } from './frame-tree.js';
import { cdpInput } from './input.js';
import { mute } from './mute.js';
import { navigate } from './navigation.js';
import { trackNavigations } from './navigation-events.js';
import { PausedRequests, type PauseScope } from './paused-requests.js';
import { CdpRecording } from './recording.js';
import { CdpRequests } from './requests.js';
import type { SharedWorkers } from './shared-workers.js';
import { WorkerTasks } from './worker-tasks.js';

/** What a page needs of its browser context. */
export interface OwningContext {
  readonly agentFolders: ReadonlySet<string>;
  readonly id: string | undefined;
  readonly options: ContextOptions;
  readonly siteLogin: SiteLogin | undefined;
  /** Called for each URL that a frame shows. */
  visited(url: string): void;
}

/** What a page needs of its browser. */
export interface PageSettings {
  connection: Connection;
  log: Log;
  /** The browser was launched here, and so shares this machine's files. */
  local: boolean;
  platform: { mac: boolean };
  proxyLogin?: Credentials;
  policy(): BrowserPolicy | undefined;
}

/** Where a page stands among the browser's targets. */
interface PageTies {
  context: OwningContext;
  sharedWorkers: SharedWorkers;
  opener: CdpPage | undefined;
  /** It is no tab of a person's. */
  isOurs: boolean;
}

type Dialog = Protocol.Page.JavascriptDialogOpeningEvent;

export class CdpPage extends BaseDriver implements Driver {
  readonly targetId: string;
  readonly browserContextId: string | undefined;
  readonly session: Session;
  readonly input: Input;
  readonly context: OwningContext;
  readonly main: Frame;
  readonly ready: Promise<unknown>;
  /** Its requests are fulfilled by an interceptor, so none may be continued to the server. */
  isOffline = false;

  readonly #settings: PageSettings;
  readonly #frames: FrameTree;
  readonly #requests = new CdpRequests(this);
  /** One for each session of its frames. */
  readonly #paused = new Set<PausedRequests>();
  readonly #dedicatedWorkers = new Set<WorkerTasks>();
  readonly #sharedWorkers: SharedWorkers;
  readonly isPopup: boolean;
  /** Empty for a person's own tab, which is left as it is. */
  readonly #emulated: ContextOptions;
  #recording: CdpRecording | undefined;
  /** The dialog that is open. */
  #dialog: Dialog | undefined;
  /** The last dialog that the policy undertook to answer. */
  #deferredDialog: Dialog | undefined;
  /** Whether the caller has used the page. In a connected browser, the other tabs are a person's. */
  #isDriven: boolean;
  /** The caller is navigating it, so a leave-page warning is accepted. */
  #isNavigating = false;
  #blockedError: EngramBrowserError | undefined;

  constructor(
    session: Session,
    { targetId, openerId, browserContextId }: Protocol.Target.TargetInfo,
    settings: PageSettings,
    { context, sharedWorkers, opener, isOurs }: PageTies,
  ) {
    super(targetId);
    this.context = context;
    this.session = session;
    this.targetId = targetId;
    this.#settings = settings;
    this.#isDriven = isOurs;
    this.browserContextId = browserContextId;
    this.#sharedWorkers = sharedWorkers;
    this.isPopup = openerId !== undefined;
    this.#frames = new FrameTree(session, targetId, settings.local, (path) => settings.policy()?.checkFile(path));
    this.#frames.onDelivery = (frame) => this.emit({ kind: 'input', frame });
    this.main = this.#frames.main;
    this.input = cdpInput(session, this.network, settings.platform);
    session.on('Page.javascriptDialogOpening', (dialog) => {
      this.#dialog = dialog;
      if (!this.#recording || this.answers || this.#isNavigating || settings.policy()) this.#handleDialog(dialog);
    });
    session.on('Page.javascriptDialogClosed', ({ result: accepted, userInput: text }) => {
      const dialog = this.#dialog;
      this.#dialog = undefined;
      if (dialog) this.emit({ kind: 'dialog', dialog: { type: dialog.type, message: dialog.message, accepted }, text });
    });
    session.onEnd(() => this.emit({ kind: 'closed' }));
    this.#emulated = isOurs ? context.options : {};
    if (opener) this.openedBy(opener);
    this.ready = this.#setUp(session, [
      emulateWindow(session, this.#emulated),
      session.send('Page.setPrerenderingAllowed', { isAllowed: false }),
      session.send('Inspector.enable'),
    ]);
  }

  get closed(): boolean {
    return this.session.ended?.code === 'page_closed';
  }

  get frameUrls(): string[] {
    return this.#frames.urls;
  }

  /** A recording pauses requests too, since only a pause shows what a document sends as it unloads. */
  get isIntercepting(): boolean {
    return this.gate.isActive || this.isRecording;
  }

  get isRecording(): boolean {
    return this.#recording !== undefined;
  }

  yieldToWorkers(): Promise<unknown> | undefined {
    const workers = [...this.#dedicatedWorkers, ...this.#sharedWorkers.serving(this)];
    return workers.length > 0 ? Promise.all(workers.map((tasks) => tasks.run())) : undefined;
  }

  owns(frameId: string): boolean {
    return this.#frames.frame(frameId) !== undefined;
  }

  override watch(answers?: DialogAnswers): EffectsTracker {
    this.#isDriven = true;
    return super.watch(answers);
  }

  muteDocuments(call: Call): Promise<void> {
    return mute(call, this.#frames.all);
  }

  record(knownValues: readonly string[]): DriverRecording {
    const isNewPopup = this.isPopup && /^(?:about:blank)?$/.test(this.main.url);
    const recording = new CdpRecording(this, knownValues, this.#frames, isNewPopup);
    this.#recording = recording;
    this.#isDriven = true;
    const dismissOpenDialog = (): boolean => {
      if (this.#dialog) this.#handleDialog(this.#dialog);
      return this.#dialog !== undefined;
    };
    return {
      ready: Promise.all([this.intercept(), ...[...this.#frames.sessions].map((session) => recording.attach(session))]),
      setKnownValues: (texts) => recording.setKnownValues(texts),
      dismissOpenDialog,
      stop: () => {
        this.#recording = undefined;
        dismissOpenDialog();
        recording.stop();
        void this.intercept();
      },
    };
  }

  /** Restores the settings that another CDP client may have changed. */
  restore(): Promise<unknown> {
    return restoreWindow(this.session, this.#emulated);
  }

  /** Records that a URL is not allowed. Returns whether to block it: a person's own tab is not restricted. */
  refuse(url: string, frameId: string): boolean {
    if (frameId !== this.targetId) return this.#isDriven;
    this.#blockedError = originBlocked(url);
    this.failCalls(() => originBlocked(url));
    return this.#isDriven;
  }

  async goto(call: Call, url: string): Promise<void> {
    this.#settings.policy()?.checkAddress(url);
    this.#isDriven = true;
    this.#isNavigating = true;
    this.#blockedError = undefined;
    this.callerNavigates();
    // An origin that is opened only to restore its storage does not become trusted.
    const siteLogin = this.isOffline ? undefined : this.context.siteLogin;
    siteLogin?.trust(url);
    try {
      await navigate(call, this.session, this.network, url);
      siteLogin?.trust(this.main.url);
    } catch (error) {
      throw this.#blockedError ?? error;
    } finally {
      this.#isNavigating = false;
    }
  }

  async reload(call: Call): Promise<void> {
    const effects = this.watch(['accept']);
    this.callerNavigates();
    try {
      await call.race(this.session.send('Page.reload', {}));
      await this.network.changed.until(call, () => effects.requests > 0, TIMEOUTS.navigationStart);
      await effects.settle(call, { only: () => false });
    } finally {
      effects.end();
    }
  }

  async back(call: Call): Promise<void> {
    const { currentIndex, entries } = await call.race(this.session.send('Page.getNavigationHistory'));
    const entry = entries[currentIndex - 1];
    const remedy = 'Open the page by its address.';
    if (!entry) throw new EngramBrowserError('navigation_failed', 'this tab has no earlier page', { remedy });
    this.#settings.policy()?.checkAddress(entry.url);
    const from = this.main.url;
    const effects = this.watch();
    this.#isNavigating = true;
    try {
      await call.race(this.session.send('Page.navigateToHistoryEntry', { entryId: entry.id }));
      const hasStarted = (): boolean => effects.requests > 0 || this.main.url !== from;
      await this.network.changed.until(call, hasStarted, TIMEOUTS.navigationStart);
      await effects.settle(call);
    } finally {
      this.#isNavigating = false;
      effects.end();
    }
  }

  async evaluate(call: Call, expression: string): Promise<unknown> {
    this.#isDriven = true;
    return evaluate(call, this.session, expression);
  }

  async screenshot(call: Call, { fullPage = false } = {}): Promise<Uint8Array> {
    const size = fullPage ? (await call.race(this.session.send('Page.getLayoutMetrics'))).cssContentSize : undefined;
    const options = { captureBeyondViewport: fullPage, clip: size && { ...size, scale: 1 } };
    const { data } = await call.race(this.session.send('Page.captureScreenshot', options));
    return Buffer.from(data, 'base64');
  }

  async close(call: Call): Promise<void> {
    const { root } = this.#settings.connection;
    if (this.closed || root.ended) return;
    await call.race(root.sendMayFail('Target.closeTarget', { targetId: this.targetId }));
    await this.network.changed.until(call, () => this.session.ended !== undefined, TIMEOUTS.tabClose);
  }

  #authenticate(session: Session): void {
    const { siteLogin } = this.context;
    if (!siteLogin || !this.#emulated.httpCredentials) return;
    const site: Logins['site'] = ({ request: { url }, frameId, resourceType }) => {
      if (this.#isNavigating && frameId === this.targetId && resourceType === 'Document') siteLogin.trust(url);
      return siteLogin.for(url);
    };
    answerChallenges(session, { proxy: this.#settings.proxyLogin, site });
  }

  /** A frame or a worker that a script has frozen applies it when it wakes. */
  protected intercept(): Promise<unknown> {
    const [own, ...others] = [...this.#paused].map((paused) => paused.pause(this.#pauseScope));
    return Promise.all([
      own,
      withTimeout(Promise.all([...others, this.#sharedWorkers.intercept()]), TIMEOUTS.frameSetUp),
    ]);
  }

  get #pauseScope(): PauseScope {
    return this.#emulated.httpCredentials ? 'all' : this.isIntercepting ? 'data' : 'none';
  }

  /** A worker may start workers of its own. Its requests are paused in the session of its frame. */
  #setUpWorker(session: Session, worker: Protocol.Target.TargetInfo): void {
    const tasks = new WorkerTasks(session);
    this.#dedicatedWorkers.add(tasks);
    session.onEnd(() => this.#dedicatedWorkers.delete(tasks));
    void Promise.allSettled([this.#requests.listen({ session, worker }), ...this.#attachChildren(session)]);
  }

  /** Resumes the session, so it comes last in its set-up. */
  #attachChildren(session: Session): Promise<unknown>[] {
    session.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
      const child = this.#settings.connection.session(sessionId);
      if (!child) return;
      if (targetInfo.type === 'worker') return this.#setUpWorker(child, targetInfo);
      if (targetInfo.type !== 'iframe') return resumeAndDetach(session, child);
      this.#frames.adopt(child, targetInfo);
      void this.#setUp(child);
    });
    return [session.send('Target.setAutoAttach', AUTO_ATTACH), session.send('Runtime.runIfWaitingForDebugger')];
  }

  /** Every session of the page gets the same set-up, and is resumed only after it. */
  #setUp(session: Session, more: Promise<unknown>[] = []): Promise<unknown> {
    session.on('Page.windowOpen', ({ url }) => this.popupRequested(url));
    const paused = new PausedRequests({ session }, this.#requests, this);
    this.#paused.add(paused);
    session.onEnd(() => this.#paused.delete(paused));
    this.#authenticate(session);
    const commands = [
      ...more,
      emulateEnvironment(session, this.#emulated),
      paused.pause(this.#pauseScope),
      ...this.#frames.listen(session),
      this.#requests.listen({ session }),
      trackNavigations(session, this),
      announceDownloads(session, () => this.downloadRequested()),
      this.#recording?.attach(session),
      ...this.#attachChildren(session),
    ];
    session.on('Page.frameNavigated', ({ frame }) => {
      this.context.visited(frame.url);
      this.network.changed.notify();
    });
    return Promise.allSettled(commands);
  }

  #handleDialog(dialog: Dialog): void {
    if (!this.#isDriven || this.#deferredDialog === dialog) return;
    const { type, message } = dialog;
    const leaves = type === 'beforeunload' && this.#isNavigating;
    const answer = (given: DialogAnswer): void => {
      if (this.#dialog === dialog) this.#closeDialog(dialog, () => given);
    };
    if (type !== 'alert' && !leaves && this.#settings.policy()?.take({ page: this, type, message, answer }))
      this.#deferredDialog = dialog;
    else this.#closeDialog(dialog, leaves ? () => 'accept' : this.answers);
  }

  #closeDialog(dialog: Dialog, answerer: DialogAnswerer | undefined): void {
    const { report, text = dialog.defaultPrompt } = this.answerDialog(dialog, answerer);
    if (!answerer && !report.accepted)
      this.#settings.log.warn('dismissed a dialog that opened between calls', { type: dialog.type });
    void this.session.sendMayFail('Page.handleJavaScriptDialog', { accept: report.accepted, promptText: text });
  }
}
