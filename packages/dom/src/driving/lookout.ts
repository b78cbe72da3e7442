// What a driver has seen of one page, for the calls that watch it and the tasks that listen.
import type { Call } from '@engram/base';
import type { DialogAnswers, DialogReport, Download, Driver, News } from '../driver.js';
import type { Answerer } from './dialogs.js';
import { Traffic } from './traffic.js';
import { Watcher } from './watcher.js';

const POPUP_LOAD_PATIENCE_MS = 10_000;

/** A driver that keeps a lookout. */
export interface WatchedDriver extends Driver {
  readonly traffic: Traffic;
  /** Settles when the page is set up. It never rejects: a page that died says so when it is used. */
  readonly ready: Promise<unknown>;
  watch(answers?: DialogAnswers): Watcher;
}

export class Lookout {
  readonly traffic: Traffic;
  readonly #driver: Driver;
  readonly #watchers = new Set<Watcher>();
  readonly #listeners = new Set<(news: News) => void>();
  #unfinished: Watcher | undefined;

  constructor(driver: Driver, mainFrameId: string) {
    this.#driver = driver;
    this.traffic = new Traffic(mainFrameId, this.tell);
  }

  /** The answers of the latest call that is under way, if any is. */
  get answers(): Answerer | undefined {
    return [...this.#watchers].at(-1)?.answers;
  }

  readonly tell = (news: News): void => {
    for (const hear of [...this.#listeners]) hear(news);
  };

  listen(hear: (news: News) => void): () => void {
    this.#listeners.add(hear);
    return () => void this.#listeners.delete(hear);
  }

  watch(answers: DialogAnswers = [], onEnd?: () => void): Watcher {
    this.traffic.beginStep();
    const watcher: Watcher = new Watcher(this.#driver, this.traffic, answers, () => {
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
    this.traffic.changed.raise();
  }

  /** Credits a new window to the calls that are under way. */
  opened(popup: WatchedDriver): void {
    this.tell({ kind: 'popup', page: popup });
    for (const watcher of this.#watchers) {
      watcher.windowsOwed--;
      // A window that only fetches a file never shows a document, and the file is its opener's.
      const inner = popup.watch(watcher.answers);
      watcher.own(inner);
      const isShown = (): boolean => {
        const { url } = popup.main;
        return url !== '' && (url !== 'about:blank' || !watcher.expectsAddress) && !popup.traffic.loading;
      };
      watcher.expect(async (call) => {
        try {
          await call.race(popup.ready);
          const limitMs = Math.min(POPUP_LOAD_PATIENCE_MS, call.remainingMs / 2);
          await popup.traffic.changed.until(call, () => popup.closed || inner.hasPending || isShown(), limitMs);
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
    this.tell({ kind: 'download', saved });
    for (const watcher of this.#watchers) watcher.downloadsOwed--;
    for (const watcher of this.#watchers)
      watcher.expect(async (call) => void watcher.downloads.push(await call.race(saved)));
    this.traffic.arrive(frameId);
  }
}
