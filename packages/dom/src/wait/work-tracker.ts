// Tracks a page's pending work, and judges it by the driver's wait policies.
import type { Call, EngramError } from '@engram/base';
import { NETWORK_WORK, type PageActivity, type PendingWork, POLL_INTERVALS, type PolicyName } from '@engram/protocol';
import { DETACHED, type Driver, type Frame } from '../driver/port.js';

/** After so many rounds, a page that changes without pause is looked at once an animation frame. */
const EAGER_ROUNDS = 3;

/** One wait's view of a page. It is a snapshot, which only `next` renews. Before the first, no policy is met. */
export class WorkTracker {
  /** Absent while the frame is between two documents. */
  activity: PageActivity | undefined;
  /** How long the wait had lasted at the snapshot. */
  elapsedMs = 0;

  readonly #call: Call;
  readonly #driver: Driver;
  /** By the call's clock, which stands still while a person is asked something. */
  #startedAt: number;
  #budgetMs: number;
  #pending: readonly PendingWork[] = [];
  #rounds = 0;

  constructor(call: Call, driver: Driver) {
    this.#call = call;
    this.#driver = driver;
    this.#startedAt = call.elapsedMs;
    this.#budgetMs = call.remainingMs;
  }

  get settled(): boolean {
    return this.meets('settled');
  }

  get idle(): boolean {
    return this.meets('idle');
  }

  has(...kinds: PendingWork[]): boolean {
    return kinds.some((work) => this.#pending.includes(work));
  }

  meets(name: PolicyName): boolean {
    if (this.#rounds === 0) return false;
    const { awaits, quietMs = 0, share } = this.#driver.waitPolicies[name];
    const isPending = (work: PendingWork): boolean => (work === 'mutation' ? this.#quietMs < quietMs : this.has(work));
    return Object.entries(awaits).every(
      ([work, capMs]) => !isPending(work as PendingWork) || this.elapsedMs >= Math.min(capMs, this.#budgetMs * share),
    );
  }

  /** Takes a snapshot when the page may be worth another look. The first time, that is at once. */
  async next(frame: Frame = this.#driver.main, intervalMs?: number): Promise<void> {
    const [call, { main, network }] = [this.#call, this.#driver];
    if (this.#rounds > EAGER_ROUNDS) await frame.invoke(call, 'nextFrame');
    if (this.#rounds > 0) await this.#driver.dismissOverlays?.(call);
    const ms = this.#rounds === 0 ? 0 : (intervalMs ?? POLL_INTERVALS[this.settled ? 'settled' : 'busy']);
    const activity = await frame.invoke(call, 'activity', this.activity?.version ?? -1, ms);
    if (activity === DETACHED && frame !== main) return this.next();
    this.#rounds++;
    this.activity = activity === DETACHED ? undefined : activity;
    this.elapsedMs = call.elapsedMs - this.#startedAt;
    this.#pending = [
      ...(this.activity?.pending ?? ['parsing' as const]),
      ...NETWORK_WORK.filter((work) => network.has(work)),
    ];
  }

  async until(policy: PolicyName, frame?: Frame): Promise<void> {
    do await this.next(frame);
    while (!this.meets(policy));
  }

  /**
   * As `next`, for a step that is held up. If the call runs out of time meanwhile, or the policies give up on the page,
   * it fails with `refusal`. `searched` is a version of the page that is not worth a second look at once.
   */
  async retry(refusal: () => EngramError, frame?: Frame, searched?: number): Promise<void> {
    const { giveUpAfterMs = Infinity } = this.#driver.waitPolicies;
    if (Math.min(this.#quietMs, this.elapsedMs) >= giveUpAfterMs && !this.has('longTimer', 'request', 'slowFrame'))
      throw refusal();
    this.#call.blockedBy(refusal);
    await this.next(frame);
    const isUnchanged = searched !== undefined && this.activity?.version === searched;
    if (this.#rounds === 1 && isUnchanged && !this.settled) await this.next(frame);
  }

  /** Begins the wait again, after something has been done to the page. */
  restart(): void {
    this.#startedAt = this.#call.elapsedMs;
    this.#budgetMs = this.#call.remainingMs;
    this.#rounds = 0;
    this.elapsedMs = 0;
  }

  get #quietMs(): number {
    return this.activity?.quietMs ?? 0;
  }
}
