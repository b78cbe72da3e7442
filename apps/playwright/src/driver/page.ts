// The Driver for a Playwright page. It uses Playwright's public API, and no CDP.
import { type Call, EngramBrowserError, withTimeout } from '@engram/base';
import type { DialogAnswers, Driver, DriverRecording, Input } from '@engram/dom';
import { BaseDriver, type EffectsTracker, navigationFailed, originOf } from '@engram/dom/driver';
import { POLL_INTERVALS, TIMEOUTS } from '@engram/protocol';
import type { Download, Frame, Page } from 'playwright-core';
import type { Notice } from '../page/notices.js';
import { installCompanion, onNotice } from './binding.js';
import { followRequests } from './context-requests.js';
import { Dialogs } from './dialogs.js';
import { save } from './downloads.js';
import { PlaywrightFrame, type PlaywrightFrameHost } from './frame.js';
import { despiteFrozenFrames } from './frozen-frames.js';
import { playwrightInput } from './input.js';
import { PlaywrightRecording } from './recording.js';
import { Requests } from './requests.js';
import { Routes } from './routes.js';
import { COMPANION, companionCall, RUNTIME } from './scripts.js';

const MAIN_FRAME_ID = 'main';
const ignore = (): void => {};

export class PlaywrightPage extends BaseDriver implements Driver, PlaywrightFrameHost {
  readonly page: Page;
  readonly main: PlaywrightFrame;
  readonly input: Input;
  readonly requests: Requests;
  readonly ready: Promise<unknown>;
  /** Called when the caller changes the page by its own means, between calls. */
  onInterrupted: ((by: 'script' | 'navigation') => void) | undefined;

  /** A call is waiting for the caller's overlay handlers. */
  isRunningHandlers = false;

  readonly #frames = new WeakMap<Frame, PlaywrightFrame>();
  readonly #dialogs: Dialogs;
  readonly #routes = new Routes(this);
  readonly #stops: (() => unknown)[] = [];
  readonly #isPopup: boolean;
  #recording: PlaywrightRecording | undefined;
  #frameCount = 0;
  #crashed = false;
  #handledAt = -Infinity;

  /** `adopt` gives the driver for a page that this one opens. */
  constructor(page: Page, downloadDir: string, adopt: (popup: Page) => PlaywrightPage, isPopup: boolean) {
    super(MAIN_FRAME_ID);
    this.page = page;
    this.#isPopup = isPopup;
    this.main = new PlaywrightFrame(MAIN_FRAME_ID, page.mainFrame(), this);
    this.#frames.set(page.mainFrame(), this.main);
    this.input = playwrightInput(this.main, this.network);
    this.requests = new Requests(this, (frame) => this.frameFor(frame).id);
    this.#dialogs = new Dialogs(page, this);

    const stopFollowing = followRequests(this);
    this.#stops.push(stopFollowing, () => this.#routes.pause(false));
    const ended = (): void => {
      stopFollowing();
      void this.#routes.pause(false);
      this.emit({ kind: 'closed' });
      this.network.changed.notify();
    };
    this.#subscribe({
      framenavigated: (frame: Frame) => {
        const navigation = this.requests.navigated(frame);
        if (navigation) this.#handledAt = -Infinity;
        this.#recording?.navigated(frame, navigation);
        if (navigation && !frame.parentFrame() && !this.answers) this.onInterrupted?.('navigation');
        this.network.changed.notify();
      },
      framedetached: (frame: Frame) => this.network.frameDetached(this.frameFor(frame).id),
      domcontentloaded: () => this.network.endNavigation(this.main.id),
      popup: (popup: Page) => {
        // One with no URL has only fetched a file, which Playwright gives to its opener.
        if (popup.url() === '') this.popupAbandoned();
        else if (this.#isFollowed) this.#adoptPopup(adopt(popup));
      },
      download: (download: Download) => {
        if (!this.#isFollowed) return;
        const saved = save(download, downloadDir);
        saved.catch(ignore);
        this.downloadStarted(this.main.id, saved);
      },
      close: ended,
      crash: () => {
        this.#crashed = true;
        ended();
      },
    });
    this.#stops.push(onNotice(page, (notice, frame) => this.#onNotice(notice, this.frameFor(frame))));

    const script = page.addInitScript(RUNTIME);
    this.#stops.push(() => script.then((added) => added.dispose()).catch(ignore));
    // The documents that are already there get the runtime when it is first called.
    for (const frame of page.frames()) frame.evaluate(COMPANION).catch(ignore);
    this.ready = despiteFrozenFrames(page, Promise.allSettled([installCompanion(page.context()), script]));
  }

  get closed(): boolean {
    return this.page.isClosed();
  }

  get frameUrls(): string[] {
    return this.page.frames().map((frame) => frame.url());
  }

  yieldToWorkers(): Promise<unknown> | undefined {
    const origins = this.frameUrls.map(originOf);
    const serving = this.page
      .context()
      .serviceWorkers()
      .filter((worker) => origins.includes(originOf(worker.url())));
    const turns = [...this.page.workers(), ...serving].map((worker) =>
      worker.evaluate('new Promise((done) => setTimeout(done))'),
    );
    return turns.length > 0 ? Promise.allSettled(turns) : undefined;
  }

  /** Playwright neither reports nor routes what a document sends as it unloads. */
  async muteDocuments(call: Call): Promise<void> {
    const muted = this.page.frames().map((frame) => frame.evaluate(companionCall('mute')));
    await call.race(despiteFrozenFrames(this.page, Promise.allSettled(muted)));
  }

  protected intercept(): Promise<unknown> {
    return this.#routes.pause(this.gate.isActive);
  }

  frameFor(native: Frame): PlaywrightFrame {
    const frame = this.#frames.get(native) ?? new PlaywrightFrame(`frame-${++this.#frameCount}`, native, this);
    this.#frames.set(native, frame);
    return frame;
  }

  checkAlive(): void {
    const remedy = 'Open a new page, and wrap that.';
    if (this.#crashed) throw new EngramBrowserError('page_crashed', 'the page has crashed', { remedy });
    if (this.closed)
      throw new EngramBrowserError('page_closed', 'the page has been closed', { remedy: 'Wrap a page that is open.' });
  }

  override watch(answers?: DialogAnswers): EffectsTracker {
    const effects = super.watch(answers);
    effects.onEnd(this.#dialogs.update);
    this.#dialogs.update();
    return effects;
  }

  record(knownValues: readonly string[]): DriverRecording {
    const isNewPopup = this.#isPopup && !this.network.hadInput;
    this.#recording = new PlaywrightRecording(this, knownValues, isNewPopup, () => {
      this.#recording = undefined;
    });
    return this.#recording;
  }

  /** Playwright runs the handlers of `addLocatorHandler` before it waits for any locator. */
  async dismissOverlays(call: Call): Promise<void> {
    if (
      performance.now() - this.#handledAt < POLL_INTERVALS.overlayHandlers ||
      this.main.mark ||
      this.isRunningHandlers
    )
      return;
    const root = this.page.locator(':root').describe('overlay handlers');
    this.isRunningHandlers = true;
    try {
      await this.main.unlessDetached(call, root.waitFor({ state: 'attached', timeout: 0, signal: call.signal }));
    } finally {
      this.isRunningHandlers = false;
    }
    this.#handledAt = performance.now();
  }

  goto(call: Call, url: string): Promise<void> {
    return this.#load(call, url, (options) => this.page.goto(url, options));
  }

  reload(call: Call): Promise<void> {
    return this.#load(call, this.main.url, (options) => this.page.reload(options));
  }

  back(call: Call): Promise<void> {
    return this.#load(call, this.main.url, (options) => this.page.goBack(options));
  }

  evaluate(call: Call, expression: string): Promise<unknown> {
    return call.race(this.page.evaluate(expression));
  }

  screenshot(call: Call, { fullPage = false } = {}): Promise<Uint8Array> {
    return call.race(this.page.screenshot({ fullPage }));
  }

  close(call: Call): Promise<void> {
    return call.race(this.page.close());
  }

  /** Removes Engram's listeners and scripts. The page stays open. */
  async release(): Promise<void> {
    this.#recording?.stop();
    await withTimeout(Promise.all(this.#stops.splice(0).map((stop) => stop())), TIMEOUTS.frameSetUp);
  }

  /** Between calls, the page's popups and downloads are left to the caller. */
  get #isFollowed(): boolean {
    return this.answers !== undefined || this.#recording !== undefined || this.gate.isActive;
  }

  #adoptPopup(popup: PlaywrightPage): void {
    popup.openedBy(this);
    void popup.intercept();
    this.popupOpened(popup);
  }

  #subscribe(listeners: Record<string, (subject: never) => unknown>): void {
    for (const [event, listener] of Object.entries(listeners)) {
      this.page.on(event as 'close', listener as () => void);
      this.#stops.push(() => void this.page.off(event as 'close', listener as () => void));
    }
  }

  #onNotice(notice: Notice, frame: PlaywrightFrame): void {
    const recording = frame === this.main ? this.#recording : undefined;
    const { kind } = notice;
    if (kind === 'navigationRequested' && !notice.sameDocument) {
      this.navigationRequested(frame.id);
      recording?.navigationRequested();
    } else if (kind === 'navigatedByCaller') recording?.navigatedByCaller(notice);
    else if (kind === 'delivered') {
      frame.deliveries++;
      this.emit({ kind: 'input', frame });
    } else if (kind === 'formSubmitted') this.reporter.formSubmitted(notice.url);
    else if (kind === 'message')
      this.reporter.reportMessage(
        notice.via,
        notice.url,
        notice.text === undefined ? undefined : Buffer.from(notice.text),
      );
    else if (kind === 'popupRequested') this.popupRequested(notice.url);
    else if (kind === 'downloadRequested') this.downloadRequested();
    else if (kind === 'readingBody') this.requests.readingBody(notice.url);
    else if (kind === 'answer') this.requests.keepAnswer(notice.url, notice.text);
    else if (kind === 'dialog') this.#dialogs.closed(notice.dialog, notice.text);
    else if (kind === 'scriptedRequest') this.requests.expectScripted(notice.url, notice.author);
    else if (kind === 'recorded') this.#recording?.recorded(JSON.parse(notice.json), notice.author, frame);
    else if (kind === 'outsideInput') {
      this.reporter.background.noteInput();
      if (!this.answers) this.onInterrupted?.('script');
    }
  }

  async #load(
    call: Call,
    url: string,
    go: (options: { waitUntil: 'domcontentloaded'; timeout: 0; signal: AbortSignal }) => Promise<unknown>,
  ): Promise<void> {
    const effects = this.watch(({ type }) => (type === 'beforeunload' ? 'accept' : undefined));
    this.callerNavigates();
    try {
      const loading = go({ waitUntil: 'domcontentloaded', timeout: 0, signal: call.signal });
      const reason = await call.race(loading.then(ignore, (error: Error) => error.message));
      this.checkAlive();
      if (reason && /download is starting/i.test(reason)) return;
      if (reason && !/interrupted by another|HTTP_RESPONSE_CODE/.test(reason))
        throw navigationFailed(url, /\b(?:net::|NS_)\w+/.exec(reason)?.[0] ?? 'the browser could not load it');
      const timeout = Math.max(1, Math.min(TIMEOUTS.load, call.remainingMs / 2));
      await this.main.unlessDetached(call, this.page.waitForLoadState('load', { timeout }));
    } finally {
      effects.end();
    }
  }
}
