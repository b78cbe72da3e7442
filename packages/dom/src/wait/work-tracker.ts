import type { Call } from '@engram/base';
import type { PageActivity } from '@engram/protocol';
import { DETACHED, type Driver, type Frame } from '../driver/port.js';
import type { Missed } from '../find/locate.js';

/** The DOM must have been still for this long. */
const QUIET_MS = 120;
/** Longer before the model is paid, for what neither requests nor timers show, such as a WebSocket. */
const LONG_QUIET_MS = 2200;
/** A page that never rests counts as settled once it has had this long for each kind of work. */
const PATIENCE_MS = { churn: 2000, timers: 5000, requests: 10_000 };
/** Styles and other frames change without a mutation here, so they are polled. */
const POLL_MS = { busy: 40, settled: 250 };

/** Waits on a page for as long as something is missing from it: a slow page is not a changed page. */
export class Wait {
  /** The page has finished what it was doing. */
  settled = false;
  /** It has also been quiet for a good while. */
  idle = false;
  activity: PageActivity | undefined;

  readonly #call: Call;
  readonly #driver: Driver;
  readonly #started = performance.now();
  readonly #budgetMs: number;
  #rounds = 0;

  constructor(call: Call, driver: Driver) {
    this.#call = call;
    this.#driver = driver;
    this.#budgetMs = call.remainingMs;
  }

  get elapsedMs(): number {
    return performance.now() - this.#started;
  }

  /** Returns when the page may be worth another look. The first time, that is at once. */
  async next(frame: Frame = this.#driver.main): Promise<void> {
    // A page that changes without pause is looked at once a frame.
    if (this.#rounds > 3) await frame.invoke(this.#call, 'nextFrame');
    if (this.#rounds > 0) await this.#driver.dismissOverlays?.(this.#call);
    const ms = this.#rounds++ === 0 ? 0 : this.settled ? POLL_MS.settled : POLL_MS.busy;
    const answer = await frame.invoke(this.#call, 'activity', this.activity?.version ?? -1, ms);
    if (answer === DETACHED && frame !== this.#driver.main) return this.next();
    const activity = answer === DETACHED ? undefined : answer;
    this.activity = activity;

    // A short deadline still leaves time for the later tiers.
    const waited = (limitMs: number, share = 0.5): boolean =>
      this.elapsedMs >= Math.min(limitMs, this.#budgetMs * share);
    this.settled =
      activity !== undefined &&
      (activity.quietMs >= QUIET_MS || waited(PATIENCE_MS.churn)) &&
      (activity.timersMs === 0 || waited(PATIENCE_MS.timers)) &&
      (!(activity.loading || this.#driver.network.loading) || waited(PATIENCE_MS.requests));
    this.idle =
      this.settled &&
      ((activity?.quietMs ?? 0) >= LONG_QUIET_MS || waited(LONG_QUIET_MS, 0.4)) &&
      ((activity?.longTimersMs === 0 && !this.#driver.network.framesAreLate) || waited(PATIENCE_MS.requests, 0.4));
  }

  /** As `next`, after a search in vain. The page that was just searched is not worth a second look at once. */
  async afterMiss({ scope, version }: Missed): Promise<void> {
    const isFirst = this.#rounds === 0;
    await this.next(scope?.frame);
    if (isFirst && !this.settled && this.activity?.version === version) await this.next(scope?.frame);
  }

  async untilSettled(): Promise<void> {
    do await this.next();
    while (!this.settled);
  }

  /** Waits for what the last gesture is still to bring: its timers, and the requests that follow them. */
  async untilAnswered(frame?: Frame): Promise<void> {
    const { network } = this.#driver;
    await this.while(({ gestureTimersMs }) => gestureTimersMs > 0 || network.loading, PATIENCE_MS.timers, frame);
  }

  /** Waits while `busy` holds, but no longer than `limitMs`, and never into the deadline. */
  async while(busy: (activity: PageActivity) => boolean, limitMs: number, frame?: Frame): Promise<void> {
    do await this.next(frame);
    while (this.activity && busy(this.activity) && this.elapsedMs < Math.min(limitMs, this.#budgetMs * 0.7));
  }
}
