// Watches what one call sets off, and waits for it.

import { type Call, type Wrote, withTimeout } from '@engram/base';
import { TIMEOUTS } from '@engram/protocol';
import type { NetworkTracker, OpenRequest } from './network-tracker.js';
import {
  type ActionEffects,
  DETACHED,
  type DialogAnswerer,
  type DialogAnswers,
  type DialogReport,
  type Download,
  type Driver,
  type SettleOptions,
  type Write,
} from './port.js';
import type { RequestReporter } from './request-reporter.js';
import type { WriteGate } from './write-gate.js';
import { WriteLedger } from './write-ledger.js';
import { isIncidental } from './writes.js';

interface TrackedPage extends Pick<Driver, 'main' | 'closed' | 'listen'> {
  readonly network: NetworkTracker;
  readonly gate: WriteGate;
  readonly reporter: RequestReporter;
  yieldToWorkers(): Promise<unknown> | undefined;
}

export class EffectsTracker implements ActionEffects {
  readonly dialogs: DialogReport[] = [];
  readonly downloads: Download[] = [];
  readonly popups: Driver[] = [];
  readonly answers: DialogAnswerer;
  /** Popups that the page has requested, and that have not appeared yet. */
  pendingPopups = 0;
  /** The last of them was given a URL to load. */
  expectsUrl = false;
  /** Downloads that the page has requested, and that have not begun. */
  pendingDownloads = 0;
  /** Requests have been answered, and the page has not yet been given its turn to handle that. */
  isUnhandled = false;

  readonly #driver: TrackedPage;
  readonly #network: NetworkTracker;
  readonly #onEnd: (() => void)[] = [];
  readonly #startedBefore: number;
  readonly #since = performance.now();
  readonly #pending = new Set<(call: Call) => Promise<void>>();
  readonly #ledger = new WriteLedger();
  #writeCountAtEnd = Infinity;
  #yieldedToWorkersAt = performance.now();
  #waitedFor: number;
  #files: number;
  #only: SettleOptions['only'];

  constructor(driver: TrackedPage, answers: DialogAnswers) {
    const { network } = driver;
    const unused = typeof answers === 'function' ? [] : [...answers];
    this.answers = typeof answers === 'function' ? answers : () => unused.shift();
    this.#driver = driver;
    this.#network = network;
    this.#startedBefore = network.started;
    this.#waitedFor = network.started;
    this.#files = network.files;
    this.#ledger.follow(driver);
    this.onEnd(() => {
      this.#ledger.end();
      this.#writeCountAtEnd = driver.reporter.writeCount;
    });
  }

  get writes(): Write[] {
    return this.#ledger.writes;
  }

  /** It stays true after the call has ended, when a later step asks whether this one may be repeated. */
  get wrote(): Wrote {
    return this.#driver.reporter.writeCount > this.#writeCountAtEnd ? 'yes' : this.#ledger.wrote;
  }

  finalWrote(): Promise<Wrote> {
    return this.#ledger.finalWrote();
  }

  get requests(): number {
    return this.#network.started - this.#startedBefore;
  }

  get hasPending(): boolean {
    return this.#pending.size > 0;
  }

  /** Adds something that `settle` must wait for. */
  expect(work: (call: Call) => Promise<void>): void {
    this.#pending.add(work);
    this.#network.changed.notify();
  }

  async settle(call: Call, { until = 'handled', only }: SettleOptions = {}): Promise<void> {
    const headersOnly = until === 'answered';
    this.#only = only;
    const network = this.#network;
    let giveUpAt: number | undefined;
    await this.#yieldToWorkers(call);
    while (
      this.#isHeld() ||
      network.started !== this.#waitedFor ||
      this.#pending.size > 0 ||
      this.pendingPopups > 0 ||
      this.pendingDownloads > 0
    ) {
      this.#waitedFor = network.started;
      const heldMs = await this.#judges(call);
      if (giveUpAt !== undefined) giveUpAt += heldMs;
      await this.#navigation(call);
      giveUpAt ??= call.elapsedMs + Math.min(TIMEOUTS.request, call.remainingMs / 2);
      const outcome = await this.#requests(call, giveUpAt - call.elapsedMs, headersOnly);
      await this.#popupsAndDownloads(call, headersOnly);
      if (this.#driver.closed) return;
      if (outcome === 'held') {
        this.#waitedFor = -1;
        continue;
      }
      if (outcome === 'late' || call.elapsedMs > giveUpAt) return this.#giveUp(call);
      this.isUnhandled = until !== 'received';
      if (until !== 'handled' && network.started === this.#waitedFor) return;
      if (until === 'handled') await this.#yieldToPage(call);
    }
  }

  /** Finishes a wait that was cut short. */
  async catchUp(call: Call): Promise<void> {
    // This forces one more pass of `settle`, which waits for the responses' bodies and then for the page.
    this.#waitedFor = -1;
    await this.settle(call, { only: this.#only });
  }

  onEnd(callback: () => void): void {
    this.#onEnd.push(callback);
  }

  end(): void {
    for (const end of this.#onEnd.splice(0)) end();
  }

  /** Waits for the verdicts on the writes that are held, and says how long that took. It is none of the server's time. */
  async #judges(call: Call): Promise<number> {
    const before = call.elapsedMs;
    await this.#network.changed.until(call, () => this.#driver.closed || !this.#isHeld());
    return call.elapsedMs - before;
  }

  #isHeld(): boolean {
    return [...this.#driver.gate.undecided].some((write) => write.fate === 'held' && !isIncidental(write));
  }

  /** A worker that a gesture has sent a message to may be about to write. */
  async #yieldToWorkers(call: Call): Promise<void> {
    if (this.#driver.reporter.background.inputAt < this.#yieldedToWorkersAt) return;
    this.#yieldedToWorkersAt = performance.now();
    const handled = this.#driver.yieldToWorkers();
    if (handled) await call.race(withTimeout(handled, TIMEOUTS.worker));
  }

  /** Lets the page run its handlers for the responses, which may start more requests. It waits for no change. */
  async #yieldToPage(call: Call): Promise<void> {
    this.isUnhandled = false;
    const activity = await this.#driver.main.invoke(call, 'activity', -1, 0).catch((error: unknown) => {
      if (!this.#driver.closed) throw error;
    });
    if (activity === DETACHED) this.#waitedFor = -1;
  }

  async #requests(call: Call, limitMs: number, headersOnly: boolean): Promise<'ended' | 'held' | 'late'> {
    const [network, only] = [this.#network, this.#only];
    const isAwaited = ({ reported }: OpenRequest): boolean => !only || (reported !== undefined && only(reported));
    const framesLoad = (): boolean => !only && [...network.navigating.values()].some((at) => at >= this.#since);
    const haveEnded = (): boolean =>
      this.#driver.closed || (!network.openSince(this.#since, headersOnly).some(isAwaited) && !framesLoad());
    let wasHeld = false;
    const isOver = (): boolean => {
      wasHeld ||= this.#isHeld();
      return wasHeld || haveEnded();
    };
    const inTime = await network.changed.until(call, isOver, limitMs);
    return wasHeld ? 'held' : inTime ? 'ended' : 'late';
  }

  async #popupsAndDownloads(call: Call, headersOnly: boolean): Promise<void> {
    const { changed } = this.#network;
    await changed.until(call, () => this.pendingPopups <= 0, TIMEOUTS.popup);
    if (!headersOnly && this.#network.files > this.#files)
      await changed.until(call, () => this.#pending.size > 0, TIMEOUTS.fetchedFile);
    this.#files = this.#network.files;
    await changed.until(call, () => this.pendingDownloads <= 0, Math.min(TIMEOUTS.download, call.remainingMs * 0.8));
    this.pendingPopups = 0;
    this.pendingDownloads = 0;
    for (const work of this.#pending) {
      this.#pending.delete(work);
      await work(call);
    }
  }

  #giveUp(call: Call): Promise<void> {
    const network = this.#network;
    for (const request of network.openSince(this.#since)) request.overdue = true;
    for (const [frameId, at] of network.navigating)
      if (at >= this.#since && frameId !== network.mainFrameId) network.endNavigation(frameId);
    this.#waitedFor = network.started;
    return this.#navigation(call);
  }

  /** The page's own navigation is waited for in full: nothing can be done until it ends. */
  async #navigation(call: Call): Promise<void> {
    const network = this.#network;
    const arrived = (): boolean => this.#driver.closed || !network.navigating.has(network.mainFrameId);
    while (!(await network.changed.until(call, arrived, TIMEOUTS.navigationStart))) {
      const isLoading = [...network.requests.values()].some(
        ({ type }) => type === 'document' || type === 'script' || type === 'stylesheet',
      );
      if (!isLoading) network.endNavigation(network.mainFrameId);
    }
  }
}
