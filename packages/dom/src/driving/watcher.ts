// Watches what one call sets off, and waits for it.
import type { Call, Wrote } from '@engram/base';
import {
  type Aftermath,
  type DialogAnswers,
  type DialogReport,
  type Download,
  type Driver,
  LOST,
  type Settling,
} from '../driver.js';
import { type Answerer, answererFor } from './dialogs.js';
import type { Request, Traffic } from './traffic.js';

/** A step waits this long for its requests. A stream or a long poll can hold it up no longer. */
const REQUEST_PATIENCE_MS = 3000;
/** A navigation that was asked for starts within moments, or never. */
const DEPARTURE_PATIENCE_MS = 1000;
const FETCHED_FILE_PATIENCE_MS = 1000;
const POPUP_PATIENCE_MS = 5000;
const DOWNLOAD_PATIENCE_MS = 20_000;

export class Watcher implements Aftermath {
  readonly dialogs: DialogReport[] = [];
  readonly downloads: Download[] = [];
  readonly popups: Driver[] = [];
  readonly answers: Answerer;
  /** Windows that the page has asked for, and that have not appeared yet. */
  windowsOwed = 0;
  /** The last of them was given an address to load. */
  expectsAddress = false;
  /** Downloads that the page has asked for, and that have not begun. */
  downloadsOwed = 0;
  /** Requests have been answered, and the page has not yet been given its turn to handle that. */
  unheard = false;

  readonly #driver: Driver;
  readonly #traffic: Traffic;
  readonly #onEnd: (() => void)[];
  readonly #before: { started: number; writes: number };
  readonly #since = performance.now();
  readonly #pending = new Set<(call: Call) => Promise<void>>();
  #waitedFor: number;
  #files: number;
  #only: Settling['only'];

  constructor(driver: Driver, traffic: Traffic, answers: DialogAnswers, onEnd: () => void) {
    this.#driver = driver;
    this.#traffic = traffic;
    this.#onEnd = [onEnd];
    this.answers = answererFor(answers);
    this.#before = { started: traffic.started, writes: traffic.writes };
    this.#waitedFor = traffic.started;
    this.#files = traffic.files;
  }

  get wrote(): Wrote {
    return this.#traffic.writes > this.#before.writes ? 'yes' : 'no';
  }

  get requests(): number {
    return this.#traffic.started - this.#before.started;
  }

  get hasPending(): boolean {
    return this.#pending.size > 0;
  }

  /** Adds something that `settle` must wait for. */
  expect(work: (call: Call) => Promise<void>): void {
    this.#pending.add(work);
    this.#traffic.changed.raise();
  }

  async settle(call: Call, { until = 'handled', only }: Settling = {}): Promise<void> {
    const briefly = until === 'answered';
    this.#only = only;
    const traffic = this.#traffic;
    let giveUpAt: number | undefined;
    while (
      traffic.started !== this.#waitedFor ||
      this.#pending.size > 0 ||
      this.windowsOwed > 0 ||
      this.downloadsOwed > 0
    ) {
      this.#waitedFor = traffic.started;
      await this.#navigation(call);
      giveUpAt ??= performance.now() + Math.min(REQUEST_PATIENCE_MS, call.remainingMs / 2);
      const inTime = await this.#requests(call, giveUpAt - performance.now(), briefly, only);
      await this.#windowsAndDownloads(call, briefly);
      if (this.#driver.closed) return;
      if (!inTime || performance.now() > giveUpAt) return this.#giveUp(call);
      this.unheard = until !== 'received';
      if (until !== 'handled' && traffic.started === this.#waitedFor) return;
      if (until === 'handled') await this.#hear(call);
    }
  }

  /** Finishes a wait that was cut short. */
  async catchUp(call: Call): Promise<void> {
    // Going round once more waits for the answers' bodies, and then for the page.
    this.#waitedFor = -1;
    await this.settle(call, { only: this.#only });
  }

  /** Ends `inner` with this one at the latest, whether or not the call got as far as waiting for it. */
  own(inner: Watcher): void {
    this.#onEnd.push(() => inner.end());
  }

  end(): void {
    for (const end of this.#onEnd.splice(0)) end();
  }

  /** Lets the page handle the answers, which may start more. */
  async #hear(call: Call): Promise<void> {
    this.unheard = false;
    const heard = await this.#driver.main.ask(call, 'activity', -1, 0).catch((error: unknown) => {
      if (!this.#driver.closed) throw error;
    });
    if (heard === LOST) this.#waitedFor = -1;
  }

  #requests(call: Call, limitMs: number, briefly: boolean, only: Settling['only']): Promise<boolean> {
    const traffic = this.#traffic;
    const isAwaited = ({ exchange }: Request): boolean => !only || (exchange !== undefined && only(exchange));
    const framesLoad = (): boolean => !only && [...traffic.navigating.values()].some((at) => at >= this.#since);
    return traffic.changed.until(
      call,
      () => this.#driver.closed || (!traffic.openSince(this.#since, briefly).some(isAwaited) && !framesLoad()),
      limitMs,
    );
  }

  async #windowsAndDownloads(call: Call, briefly: boolean): Promise<void> {
    const { changed } = this.#traffic;
    await changed.until(call, () => this.windowsOwed <= 0, POPUP_PATIENCE_MS);
    // A script that has fetched a file takes a moment to offer it.
    if (!briefly && this.#traffic.files > this.#files)
      await changed.until(call, () => this.#pending.size > 0, FETCHED_FILE_PATIENCE_MS);
    this.#files = this.#traffic.files;
    await changed.until(call, () => this.downloadsOwed <= 0, Math.min(DOWNLOAD_PATIENCE_MS, call.remainingMs * 0.8));
    this.windowsOwed = 0;
    this.downloadsOwed = 0;
    for (const work of this.#pending) {
      this.#pending.delete(work);
      await work(call);
    }
  }

  #giveUp(call: Call): Promise<void> {
    const traffic = this.#traffic;
    for (const request of traffic.openSince(this.#since)) request.overdue = true;
    for (const [frameId, at] of traffic.navigating)
      if (at >= this.#since && frameId !== traffic.mainFrameId) traffic.arrive(frameId);
    this.#waitedFor = traffic.started;
    return this.#navigation(call);
  }

  /** The page's own navigation is waited for in full: nothing can be done until it ends. */
  async #navigation(call: Call): Promise<void> {
    const traffic = this.#traffic;
    const arrived = (): boolean => this.#driver.closed || !traffic.navigating.has(traffic.mainFrameId);
    while (!(await traffic.changed.until(call, arrived, DEPARTURE_PATIENCE_MS))) {
      const isOn = [...traffic.requests.values()].some(
        ({ type }) => type === 'document' || type === 'script' || type === 'stylesheet',
      );
      if (!isOn) traffic.arrive(traffic.mainFrameId);
    }
  }
}
