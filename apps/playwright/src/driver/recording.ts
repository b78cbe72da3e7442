// Starts the runtime's recorder in every document of a page, and separates the caller's actions from the page's own.
import { basename } from 'node:path';
import { Call } from '@engram/base';
import type { DriverRecording, Frame, PageEvent } from '@engram/dom';
import { attributeToAgent, type PageEvents } from '@engram/dom/driver';
import { type RecorderEvent, TIMEOUTS } from '@engram/protocol';
import type { Frame as Native, Page } from 'playwright-core';
import type { Author, Notice } from '../page/notices.js';
import { onNotice } from './binding.js';
import { despiteFrozenFrames } from './frozen-frames.js';
import type { CommittedNavigation } from './requests.js';
import { COMPANION, companionCall, RUNTIME, startRecordingCall } from './scripts.js';

const ignore = (): void => {};

type Script = Awaited<ReturnType<Page['addInitScript']>>;

interface RecordedPage {
  readonly page: Page;
  readonly main: Frame;
  readonly events: PageEvents;
  readonly ready: Promise<unknown>;
}

export class PlaywrightRecording implements DriverRecording {
  readonly ready: Promise<unknown>;
  readonly #driver: RecordedPage;
  readonly #onStop: () => void;
  #given: readonly string[];
  #script: Promise<Script | undefined> | undefined;
  /** The script is in place for every document to come. */
  #isPrepared = false;
  /** The page itself has started a navigation. A popup's first URL counts as that, since its opener chose it. */
  #isLeaving: boolean;
  #isSent = false;
  #url: string;
  readonly #isNewPopup: boolean;
  readonly #unsubscribe: () => void;

  constructor(driver: RecordedPage, given: readonly string[], isNewPopup: boolean, onStop: () => void) {
    this.#driver = driver;
    this.#given = given;
    this.#onStop = onStop;
    this.#isNewPopup = isNewPopup;
    this.#url = driver.main.url;
    this.#isLeaving = isNewPopup && /^(?:about:blank)?$/.test(this.#url);
    this.#unsubscribe = onNotice(driver.page.context(), ({ kind }) => {
      if (kind === 'used')
        this.#notify({ kind: 'unsupported', why: 'it used another page, which the recorded one had not opened' });
    });
    this.ready = this.#listenEverywhere();
    for (const other of driver.page.context().pages())
      if (other !== driver.page) other.evaluate(COMPANION).catch(ignore);
  }

  setKnownValues(texts: readonly string[]): void {
    this.#given = texts;
    void this.#listenEverywhere();
  }

  /** Playwright itself dismisses a dialog that the caller does not listen for. */
  dismissOpenDialog(): boolean {
    return false;
  }

  stop(): void {
    this.#onStop();
    this.#unsubscribe();
    remove(this.#script);
    for (const frame of this.#driver.page.frames()) frame.evaluate(companionCall('stopRecording')).catch(ignore);
  }

  heard(json: string, author: Author, frame: Frame): void {
    const { top: _, ...report } = JSON.parse(json);
    if (report.kind === 'gesture') this.#checkBrowser();
    const heard = attributeToAgent(report, author);
    if (heard?.kind === 'parsed')
      Call.run('pierceClosedRoots', {}, (call) => frame.pierceClosedRoots(call)).catch(ignore);
    if (heard) this.#notify(heard, frame);
    if (heard?.kind === 'gesture' && heard.gesture.action === 'upload') this.#checkFiles(heard.gesture.values);
  }

  leaving(): void {
    this.#isLeaving = true;
  }

  sent({ url, sameDocument, isBack }: Extract<Notice, { kind: 'sent' }>): void {
    if (sameDocument) this.#notify({ kind: 'goto', url, wentBack: Promise.resolve(isBack) });
    else this.#isSent = true;
  }

  /** A new document that the page did not ask for is the caller's own `goto`. */
  navigated(frame: Native, navigation: CommittedNavigation | undefined): void {
    if (!this.#isPrepared) void this.#listenIn(frame);
    if (frame.parentFrame()) return;
    const current = frame.url();
    if (navigation || !current.startsWith('http')) {
      // A frame from another site can send the page away unannounced, but its request says where it came from.
      const isPages = this.#isLeaving || (!this.#isSent && navigation?.request.headers().referer !== undefined);
      const url = navigation?.isRedirected ? navigation.request.url() : current;
      const isReload = current === this.#url && !navigation?.isRedirected && !this.#isLeaving;
      if (navigation && isReload) this.#notify({ kind: 'reload' });
      else if (!isPages && (navigation || current !== this.#url))
        this.#notify({ kind: 'goto', url, wentBack: cameBack(frame) });
      this.#isLeaving = this.#isSent = false;
    }
    this.#url = current;
  }

  /** In other browsers, some of Playwright's input cannot be told from the page's own events, and would be lost. */
  #checkBrowser(): void {
    const { page, events } = this.#driver;
    const name = page.context().browser()?.browserType().name() ?? 'chromium';
    if (name !== 'chromium' && events.answers === undefined)
      this.#notify({
        kind: 'unsupported',
        why: "it used Playwright's own calls, which can be recorded only in Chromium",
      });
  }

  /** A page knows only a file's name, and Playwright tells nobody the path. */
  #checkFiles(names: readonly string[] = []): void {
    const isGiven = (name: string): boolean => this.#given.some((text) => basename(text) === name);
    if (this.#driver.events.answers === undefined && !names.every(isGiven))
      this.#notify({ kind: 'unsupported', why: 'it uploaded a file whose path is not one of the variables' });
  }

  #notify(heard: Exclude<RecorderEvent, { kind: 'traversal' }>, frame: Frame = this.#driver.main): void {
    this.#driver.events.emit({ ...heard, frame, address: this.#url } satisfies PageEvent);
  }

  async #listenEverywhere(): Promise<void> {
    const { page, ready } = this.#driver;
    const old = this.#script;
    const source = startRecordingCall(this.#given);
    this.#script = page.addInitScript(source).catch(() => undefined);
    remove(old);
    await Promise.all([
      ready,
      despiteFrozenFrames(page, this.#script),
      ...page
        .frames()
        .map((frame) =>
          frame.parentFrame() ? despiteFrozenFrames(page, this.#listenIn(frame)) : this.#listenIn(frame),
        ),
    ]);
    this.#isPrepared = true;
  }

  async #listenIn(frame: Native): Promise<void> {
    const source = startRecordingCall(this.#given);
    const listening = (async (): Promise<void> => {
      const missed = this.#isNewPopup ? undefined : await frame.evaluate(source);
      if (missed === undefined && (await frame.evaluate(`${RUNTIME}\n${source}`)) && this.#isNewPopup)
        this.#notify({ kind: 'unsupported', why: 'it acted in a popup before that could be recorded' });
    })();
    await Call.run('record', { timeoutMs: TIMEOUTS.frame }, (call) => call.race(listening)).catch(ignore);
  }
}

/** Whether the frame's document was reached by one step back. The page can tell only within one origin. */
function cameBack(frame: Native): Promise<boolean> {
  const test = `((a) => a?.navigationType === 'traverse' && a.from?.index === a.entry.index + 1)(globalThis.navigation?.activation)`;
  return frame.evaluate<boolean>(test).catch(() => false);
}

function remove(script: Promise<Script | undefined> | undefined): void {
  script?.then((added) => added?.dispose()).catch(ignore);
}
