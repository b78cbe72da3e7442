// What every driver has in common. A subclass reports its page's events, and they reach the calls in progress.
import type { Call } from '@engram/base';
import { TIMEOUTS, WAIT_POLICIES, type WaitPolicies } from '@engram/protocol';
import { EffectsTracker } from './effects-tracker.js';
import { NetworkTracker } from './network-tracker.js';
import type {
  DialogAnswerer,
  DialogAnswers,
  DialogReport,
  Download,
  Driver,
  Frame,
  PageEvent,
  ResponseCopy,
  WriteHold,
  WriteJudge,
} from './port.js';
import { RequestReporter } from './request-reporter.js';
import { WriteGate } from './write-gate.js';

export abstract class BaseDriver {
  abstract readonly main: Frame;
  abstract readonly closed: boolean;
  /** Settles when the page is set up. It never rejects: a page that died says so when it is used. */
  abstract readonly ready: Promise<unknown>;
  readonly network: NetworkTracker;
  readonly gate: WriteGate;
  readonly reporter: RequestReporter = new RequestReporter(this);
  waitPolicies: WaitPolicies = WAIT_POLICIES;

  readonly #trackers = new Set<EffectsTracker>();
  readonly #listeners = new Set<(event: PageEvent) => void>();
  #unfinished: EffectsTracker | undefined;
  #nextDocumentBy: 'page' | 'caller' = 'caller';

  constructor(mainFrameId: string) {
    this.network = new NetworkTracker(mainFrameId, (event) => this.emit(event));
    this.gate = new WriteGate(this.network, () => this.intercept());
  }

  /** The dialog answers of the latest call in progress. `undefined` between calls. */
  get answers(): DialogAnswerer | undefined {
    return [...this.#trackers].at(-1)?.answers;
  }

  emit(event: PageEvent): void {
    if (event.kind === 'input') this.reporter.noteInput(event.text);
    else if (event.kind === 'gesture')
      this.reporter.noteInput(event.gesture.action === 'fill' ? event.gesture.values?.[0] : '');
    for (const listener of [...this.#listeners]) listener(event);
  }

  listen(listener: (event: PageEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  watch(answers: DialogAnswers = []): EffectsTracker {
    this.network.beginStep();
    const tracker = new EffectsTracker(this, answers);
    this.#trackers.add(tracker);
    tracker.onEnd(() => {
      this.#trackers.delete(tracker);
      if (tracker.isUnhandled) this.#unfinished = tracker;
    });
    return tracker;
  }

  holdWrites(judge: WriteJudge): WriteHold {
    return this.gate.add({ judge });
  }

  answerOnce(copies: readonly ResponseCopy[]): WriteHold {
    return this.gate.add({ copies: [...copies] });
  }

  /** Resolves once the page's workers have handled the messages that they have. `undefined` if it has none. */
  abstract yieldToWorkers(): Promise<unknown> | undefined;

  /** Starts or stops the pausing of requests, to follow `gate.isActive`. It never rejects. */
  protected abstract intercept(): Promise<unknown>;

  /** The page itself has asked for a frame's next document. */
  navigationRequested(frameId: string): void {
    if (frameId === this.network.mainFrameId) this.#nextDocumentBy = 'page';
    this.network.startNavigation(frameId);
  }

  /** The caller is about to open a page. One that the page had asked for may never have come. */
  protected callerNavigates(): void {
    this.#nextDocumentBy = 'caller';
  }

  /** A frame has a new document. */
  committed(frameId: string, loaderId: string): void {
    this.network.committed(frameId, loaderId);
    if (frameId !== this.network.mainFrameId || !this.main.url.startsWith('http')) return;
    this.reporter.background.noteDocument(this.#nextDocumentBy);
    this.#nextDocumentBy = 'caller';
  }

  /** Call before a popup is set up. What it sends as it loads is the work of the input that opened it. */
  protected openedBy(opener: BaseDriver): void {
    this.gate.inherit(opener.gate);
    this.reporter.background.noteInput();
    if (!this.main.url.startsWith('http')) this.#nextDocumentBy = 'page';
  }

  async catchUp(call: Call): Promise<void> {
    const unfinished = this.#unfinished;
    this.#unfinished = undefined;
    await unfinished?.catchUp(call);
  }

  /** Decides a dialog's answer, which the driver must then send. One that nobody expected is never accepted. */
  answerDialog(
    { type, message }: Omit<DialogReport, 'accepted'>,
    answerer: DialogAnswerer | undefined,
  ): { report: DialogReport; text?: string } {
    const answer = type === 'alert' ? 'accept' : (answerer?.({ type, message }) ?? 'dismiss');
    const report = { type, message, accepted: answer !== 'dismiss' };
    this.dialogAnswered(report);
    if (type === 'beforeunload' && !report.accepted) this.network.endNavigation(this.network.mainFrameId);
    return { report, text: typeof answer === 'object' ? answer.text : undefined };
  }

  dialogAnswered(dialog: DialogReport): void {
    for (const tracker of this.#trackers) tracker.dialogs.push(dialog);
  }

  /** Makes the calls in progress fail when they next settle. */
  failCalls(error: () => Error): void {
    for (const tracker of this.#trackers) tracker.expect(() => Promise.reject(error()));
  }

  popupRequested(url: string): void {
    for (const tracker of this.#trackers) {
      tracker.pendingPopups++;
      tracker.expectsUrl = url !== '' && url !== 'about:blank';
    }
  }

  /** A popup that was requested will never show a document. */
  popupAbandoned(): void {
    for (const tracker of this.#trackers) tracker.pendingPopups--;
    this.network.changed.notify();
  }

  popupOpened(popup: BaseDriver & Driver): void {
    popup.waitPolicies = this.waitPolicies;
    this.emit({ kind: 'popup', page: popup });
    for (const tracker of this.#trackers) {
      tracker.pendingPopups--;
      // A popup that only fetches a file never shows a document, and the file is its opener's.
      const inner: EffectsTracker = popup.watch(tracker.answers);
      tracker.onEnd(() => inner.end());
      const isShown = (): boolean => {
        const { url } = popup.main;
        if (inner.writes.some(({ navigates, fate }) => navigates && fate === 'aborted')) return true;
        return url !== '' && (url !== 'about:blank' || !tracker.expectsUrl) && !popup.network.has('request');
      };
      tracker.expect(async (call) => {
        try {
          await call.race(popup.ready);
          const limitMs = Math.min(TIMEOUTS.popupLoad, call.remainingMs / 2);
          await popup.network.changed.until(call, () => popup.closed || inner.hasPending || isShown(), limitMs);
          if (inner.hasPending) await inner.settle(call);
          tracker.downloads.push(...inner.downloads);
          tracker.dialogs.push(...inner.dialogs);
          if (!popup.closed && inner.downloads.length === 0) tracker.popups.push(popup);
        } finally {
          inner.end();
        }
      });
    }
  }

  downloadRequested(): void {
    this.emit({ kind: 'downloadRequested' });
    for (const tracker of this.#trackers) tracker.pendingDownloads++;
  }

  downloadStarted(frameId: string, saved: Promise<Download>): void {
    this.emit({ kind: 'download', saved });
    for (const tracker of this.#trackers) {
      tracker.pendingDownloads--;
      tracker.expect(async (call) => void tracker.downloads.push(await call.race(saved)));
    }
    this.network.endNavigation(frameId);
  }
}
