// What a driver has seen of one page, for the calls that watch it and the tasks that listen.

import type { Call } from '@engram/base';
import { TIMEOUTS } from '@engram/protocol';
import type { Answerer } from './dialogs.js';
import { EffectsTracker } from './effects-tracker.js';
import { NetworkTracker } from './network-tracker.js';
import type { DialogAnswers, DialogReport, Download, Driver, PageEvent } from './port.js';

/** A driver that keeps a lookout. */
export interface TrackedDriver extends Driver {
  readonly network: NetworkTracker;
  /** Settles when the page is set up. It never rejects: a page that died says so when it is used. */
  readonly ready: Promise<unknown>;
  watch(answers?: DialogAnswers): EffectsTracker;
}

export class PageEvents {
  readonly network: NetworkTracker;
  readonly #driver: Driver;
  readonly #trackers = new Set<EffectsTracker>();
  readonly #listeners = new Set<(event: PageEvent) => void>();
  #unfinished: EffectsTracker | undefined;

  constructor(driver: Driver, mainFrameId: string) {
    this.#driver = driver;
    this.network = new NetworkTracker(mainFrameId, this.emit);
  }

  /** The answers of the latest call that is under way, if any is. */
  get answers(): Answerer | undefined {
    return [...this.#trackers].at(-1)?.answers;
  }

  readonly emit = (event: PageEvent): void => {
    for (const listener of [...this.#listeners]) listener(event);
  };

  listen(listener: (event: PageEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  watch(answers: DialogAnswers = [], onEnd?: () => void): EffectsTracker {
    this.network.beginStep();
    const tracker: EffectsTracker = new EffectsTracker(this.#driver, this.network, answers, () => {
      this.#trackers.delete(tracker);
      if (tracker.isUnhandled) this.#unfinished = tracker;
      onEnd?.();
    });
    this.#trackers.add(tracker);
    return tracker;
  }

  async catchUp(call: Call): Promise<void> {
    const unfinished = this.#unfinished;
    this.#unfinished = undefined;
    await unfinished?.catchUp(call);
  }

  answered(dialog: DialogReport): void {
    for (const tracker of this.#trackers) tracker.dialogs.push(dialog);
  }

  /** Makes the calls that are under way fail when they next settle. */
  fail(error: () => Error): void {
    for (const tracker of this.#trackers) tracker.expect(() => Promise.reject(error()));
  }

  windowAsked(url: string): void {
    for (const tracker of this.#trackers) {
      tracker.pendingPopups++;
      tracker.expectsUrl = url !== '' && url !== 'about:blank';
    }
  }

  /** A window that was asked for will never show a document. */
  windowUnused(): void {
    for (const tracker of this.#trackers) tracker.pendingPopups--;
    this.network.changed.notify();
  }

  /** Credits a new window to the calls that are under way. */
  opened(popup: TrackedDriver): void {
    popup.waitPolicies = this.#driver.waitPolicies;
    this.emit({ kind: 'popup', page: popup });
    for (const tracker of this.#trackers) {
      tracker.pendingPopups--;
      // A window that only fetches a file never shows a document, and the file is its opener's.
      const inner = popup.watch(tracker.answers);
      tracker.own(inner);
      const isShown = (): boolean => {
        const { url } = popup.main;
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

  downloadAsked(): void {
    for (const tracker of this.#trackers) tracker.pendingDownloads++;
  }

  downloading(frameId: string, saved: Promise<Download>): void {
    this.emit({ kind: 'download', saved });
    for (const tracker of this.#trackers) tracker.pendingDownloads--;
    for (const tracker of this.#trackers)
      tracker.expect(async (call) => void tracker.downloads.push(await call.race(saved)));
    this.network.endNavigation(frameId);
  }
}
