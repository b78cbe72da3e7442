// Watches what one call sets off, and waits for it.

import type { Call, Wrote } from '@engram/base';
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
import { isWrite } from './writes.js';

type TrackedPage = Pick<Driver, 'main' | 'closed' | 'listen'> & { network: NetworkTracker };

export class EffectsTracker implements ActionEffects {
  readonly dialogs: DialogReport[] = [];
  readonly downloads: Download[] = [];
  readonly popups: Driver[] = [];
  readonly answers: DialogAnswerer;
  /** The trackers of the popups that opened meanwhile. What they write, the call has written. */
  readonly inner: EffectsTracker[] = [];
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
  readonly #before: { started: number; writes: number };
  readonly #since = performance.now();
  readonly #pending = new Set<(call: Call) => Promise<void>>();
  readonly #writes: Write[] = [];
  #waitedFor: number;
  #files: number;
  #only: SettleOptions['only'];

  constructor(driver: TrackedPage, answers: DialogAnswers) {
    const { network } = driver;
    const unused = typeof answers === 'function' ? [] : [...answers];
    this.answers = typeof answers === 'function' ? answers : () => unused.shift();
    this.#driver = driver;
    this.#network = network;
    this.#before = { started: network.started, writes: network.writes };
    this.#waitedFor = network.started;
    this.#files = network.files;
    this.onEnd(
      driver.listen((event) => event.kind === 'request' && isWrite(event.request) && this.#writes.push(event.request)),
    );
  }

  get writes(): Write[] {
    return [...this.#writes.filter(({ background }) => !background), ...this.inner.flatMap(({ writes }) => writes)];
  }

  get wrote(): Wrote {
    const hasWritten = this.#network.writes > this.#before.writes || this.inner.some(({ wrote }) => wrote === 'yes');
    return hasWritten ? 'yes' : 'no';
  }

  get requests(): number {
    return this.#network.started - this.#before.started;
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
    while (
      network.started !== this.#waitedFor ||
      this.#pending.size > 0 ||
      this.pendingPopups > 0 ||
      this.pendingDownloads > 0
    ) {
      this.#waitedFor = network.started;
      await this.#navigation(call);
      giveUpAt ??= call.elapsedMs + Math.min(TIMEOUTS.request, call.remainingMs / 2);
      const inTime = await this.#requests(call, giveUpAt - call.elapsedMs, headersOnly);
      await this.#popupsAndDownloads(call, headersOnly);
      if (this.#driver.closed) return;
      if (!inTime || call.elapsedMs > giveUpAt) return this.#giveUp(call);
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

  /** Lets the page run its handlers for the responses, which may start more requests. It waits for no change. */
  async #yieldToPage(call: Call): Promise<void> {
    this.isUnhandled = false;
    const activity = await this.#driver.main.invoke(call, 'activity', -1, 0).catch((error: unknown) => {
      if (!this.#driver.closed) throw error;
    });
    if (activity === DETACHED) this.#waitedFor = -1;
  }

  #requests(call: Call, limitMs: number, headersOnly: boolean): Promise<boolean> {
    const [network, only] = [this.#network, this.#only];
    const isAwaited = ({ reported }: OpenRequest): boolean => !only || (reported !== undefined && only(reported));
    const framesLoad = (): boolean => !only && [...network.navigating.values()].some((at) => at >= this.#since);
    return network.changed.until(
      call,
      () => this.#driver.closed || (!network.openSince(this.#since, headersOnly).some(isAwaited) && !framesLoad()),
      limitMs,
    );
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
