// Starts the runtime's recorder in every document of a page, and separates the caller's actions from the page's own.
import { basename } from 'node:path';
import { withTimeout } from '@engram/base';
import type { DriverRecording, Frame, ScriptAuthor } from '@engram/dom';
import { type BaseDriver, BaseRecording } from '@engram/dom/driver';
import { type RecorderMessage, TIMEOUTS } from '@engram/protocol';
import type { Frame as Native, Page } from 'playwright-core';
import type { Notice } from '../page/notices.js';
import { onNotice } from './binding.js';
import { despiteFrozenFrames } from './frozen-frames.js';
import type { CommittedNavigation } from './requests.js';
import { COMPANION, companionCall, RUNTIME, startRecordingCall } from './scripts.js';
import { onSideChannel } from './side-channels.js';

const ignore = (): void => {};

type InitScript = Awaited<ReturnType<Page['addInitScript']>>;

type RecordedPage = BaseDriver & { readonly page: Page };

export class PlaywrightRecording extends BaseRecording<RecordedPage> implements DriverRecording {
  readonly ready: Promise<unknown>;
  readonly #onStop: () => void;
  #script: Promise<InitScript | undefined> | undefined;
  /** The script is in place for every document to come. */
  #isPrepared = false;
  /** The page itself has started a navigation. A popup's first URL counts as that, since its opener chose it. */
  #pageIsNavigating: boolean;
  #callerIsNavigating = false;
  readonly #isNewPopup: boolean;
  readonly #subscriptions: (() => void)[];

  constructor(driver: RecordedPage, knownValues: readonly string[], isNewPopup: boolean, onStop: () => void) {
    super(driver, knownValues);
    this.#onStop = onStop;
    this.#isNewPopup = isNewPopup;
    this.#pageIsNavigating = isNewPopup && /^(?:about:blank)?$/.test(this.url);
    this.#subscriptions = [
      onNotice(driver.page.context(), ({ kind }) => {
        if (kind === 'outsideInput') this.unsupported('it used another page, which the recorded one had not opened');
      }),
      onSideChannel(driver.page.context(), (why) => this.unsupported(why)),
    ];
    this.ready = this.#listenEverywhere();
    for (const other of driver.page.context().pages())
      if (other !== driver.page) other.evaluate(COMPANION).catch(ignore);
  }

  setKnownValues(texts: readonly string[]): void {
    this.knownValues = texts;
    void this.#listenEverywhere();
  }

  /** Playwright itself dismisses a dialog that the caller does not listen for. */
  dismissOpenDialog(): boolean {
    return false;
  }

  stop(): void {
    this.#onStop();
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    remove(this.#script);
    for (const frame of this.driver.page.frames()) frame.evaluate(companionCall('stopRecording')).catch(ignore);
  }

  recorded(message: RecorderMessage, author: ScriptAuthor, frame: Frame): void {
    const gesture = message.kind === 'gesture' ? message.gesture : undefined;
    const isCallers = gesture !== undefined && this.driver.answers === undefined;
    // In other browsers, some of Playwright's input cannot be told from the page's own events, and would be lost.
    if (isCallers && (this.driver.page.context().browser()?.browserType().name() ?? 'chromium') !== 'chromium')
      this.unsupported("it used Playwright's own calls, which can be recorded only in Chromium");
    if (!this.forward(message, author, frame) || !isCallers || gesture.action !== 'upload') return;
    // A page knows only a file's name, and Playwright tells nobody the path.
    const isKnown = (name: string): boolean => this.knownValues.some((text) => basename(text) === name);
    if (!(gesture.values ?? []).every(isKnown))
      this.unsupported('it uploaded a file whose path is not one of the variables');
  }

  navigationRequested(): void {
    this.#pageIsNavigating = true;
  }

  navigatedByCaller({ url, sameDocument, isBack }: Extract<Notice, { kind: 'navigatedByCaller' }>): void {
    if (sameDocument) this.emit({ kind: 'goto', url, wentBack: Promise.resolve(isBack) });
    else this.#callerIsNavigating = true;
  }

  /** A new document that the page did not ask for is the caller's own `goto`. */
  navigated(frame: Native, navigation: CommittedNavigation | undefined): void {
    if (!this.#isPrepared) void this.#listenIn(frame);
    if (frame.parentFrame()) return;
    const current = frame.url();
    if (navigation || !current.startsWith('http')) {
      // A frame from another site can send the page away unannounced, but its request says where it came from.
      const isPages =
        this.#pageIsNavigating || (!this.#callerIsNavigating && navigation?.request.headers().referer !== undefined);
      const url = navigation?.isRedirected ? navigation.request.url() : current;
      const isReload = current === this.url && !navigation?.isRedirected && !this.#pageIsNavigating;
      if (navigation && isReload) this.emit({ kind: 'reload' });
      else if (!isPages && (navigation || current !== this.url))
        this.emit({ kind: 'goto', url, wentBack: cameBack(frame) });
      this.#pageIsNavigating = this.#callerIsNavigating = false;
    }
    this.url = current;
  }

  async #listenEverywhere(): Promise<void> {
    const { page, ready } = this.driver;
    const old = this.#script;
    const source = startRecordingCall(this.knownValues);
    this.#script = page.addInitScript(source).catch(() => undefined);
    remove(old);
    const present = page
      .frames()
      .map((frame) => (frame.parentFrame() ? despiteFrozenFrames(page, this.#listenIn(frame)) : this.#listenIn(frame)));
    await Promise.all([ready, despiteFrozenFrames(page, this.#script), ...present]);
    this.#isPrepared = true;
  }

  async #listenIn(frame: Native): Promise<void> {
    const source = startRecordingCall(this.knownValues);
    const listening = (async (): Promise<void> => {
      const missed = this.#isNewPopup ? undefined : await frame.evaluate(source);
      if (missed === undefined && (await frame.evaluate(`${RUNTIME}\n${source}`)) && this.#isNewPopup)
        this.unsupported('it acted in a popup before that could be recorded');
    })();
    await withTimeout(listening, TIMEOUTS.frame).catch(ignore);
  }
}

/** Whether the frame's document was reached by one step back. The page can tell only within one origin. */
function cameBack(frame: Native): Promise<boolean> {
  const test = `((a) => a?.navigationType === 'traverse' && a.from?.index === a.entry.index + 1)(globalThis.navigation?.activation)`;
  return frame.evaluate<boolean>(test).catch(() => false);
}

function remove(script: Promise<InitScript | undefined> | undefined): void {
  script?.then((added) => added?.dispose()).catch(ignore);
}
