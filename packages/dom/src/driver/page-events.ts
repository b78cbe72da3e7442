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
  readonly #watchers = new Set<EffectsTracker>();
  readonly #listeners = new Set<(event: PageEvent) => void>();
  #unfinished: EffectsTracker | undefined;

  constructor(driver: Driver, mainFrameId: string) {
    this.#driver = driver;
    this.network = new NetworkTracker(mainFrameId, this.emit);
  }

  /** The answers of the latest call that is under way, if any is. */
  get answers(): Answerer | undefined {
    return [...this.#watchers].at(-1)?.answers;
  }

  readonly emit = (event: PageEvent): void => {
    for (const hear of [...this.#listeners]) hear(event);
  };

  listen(hear: (event: PageEvent) => void): () => void {
    this.#listeners.add(hear);
    return () => void this.#listeners.delete(hear);
  }

  watch(answers: DialogAnswers = [], onEnd?: () => void): EffectsTracker {
    this.network.beginStep();
    const watcher: EffectsTracker = new EffectsTracker(this.#driver, this.network, answers, () => {
      this.#watchers.delete(watcher);
      if (watcher.unheard) this.#unfinished = watcher;
      onEnd?.();
    });
    this.#watchers.add(watcher);
    return watcher;
  }

  async catchUp(call: Call): Promise<void> {
    const unfinished = this.#unfinished;
    this.#unfinished = undefined;
    await unfinished?.catchUp(call);
  }

  answered(dialog: DialogReport): void {
    for (const watcher of this.#watchers) watcher.dialogs.push(dialog);
  }

  /** Makes the calls that are under way fail when they next settle. */
  fail(error: () => Error): void {
    for (const watcher of this.#watchers) watcher.expect(() => Promise.reject(error()));
  }

  windowAsked(url: string): void {
    for (const watcher of this.#watchers) {
      watcher.windowsOwed++;
      watcher.expectsAddress = url !== '' && url !== 'about:blank';
    }
  }

  /** A window that was asked for will never show a document. */
  windowUnused(): void {
    for (const watcher of this.#watchers) watcher.windowsOwed--;
    this.network.changed.notify();
  }

  /** Credits a new window to the calls that are under way. */
  opened(popup: TrackedDriver): void {
    popup.waitPolicies = this.#driver.waitPolicies;
    this.emit({ kind: 'popup', page: popup });
    for (const watcher of this.#watchers) {
      watcher.windowsOwed--;
      // A window that only fetches a file never shows a document, and the file is its opener's.
      const inner = popup.watch(watcher.answers);
      watcher.own(inner);
      const isShown = (): boolean => {
        const { url } = popup.main;
        return url !== '' && (url !== 'about:blank' || !watcher.expectsAddress) && !popup.network.has('request');
      };
      watcher.expect(async (call) => {
        try {
          await call.race(popup.ready);
          const limitMs = Math.min(TIMEOUTS.popupLoad, call.remainingMs / 2);
          await popup.network.changed.until(call, () => popup.closed || inner.hasPending || isShown(), limitMs);
          if (inner.hasPending) await inner.settle(call);
          watcher.downloads.push(...inner.downloads);
          watcher.dialogs.push(...inner.dialogs);
          if (!popup.closed && inner.downloads.length === 0) watcher.popups.push(popup);
        } finally {
          inner.end();
        }
      });
    }
  }

  downloadAsked(): void {
    for (const watcher of this.#watchers) watcher.downloadsOwed++;
  }

  downloading(frameId: string, saved: Promise<Download>): void {
    this.emit({ kind: 'download', saved });
    for (const watcher of this.#watchers) watcher.downloadsOwed--;
    for (const watcher of this.#watchers)
      watcher.expect(async (call) => void watcher.downloads.push(await call.race(saved)));
    this.network.arrive(frameId);
  }
}
