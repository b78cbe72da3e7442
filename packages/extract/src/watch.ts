// Takes a snapshot once the page is ready, and again for as long as the data may still arrive.

import { poll, type ReadOptions, readSnapshot, type WorkTracker } from '@engram/dom';
import { THRESHOLDS, TIMEOUTS } from '@engram/protocol';
import { eachPart, type PageSnapshot } from '@engram/protocol/snapshot';
import type { InstructionContext } from '@engram/resolve';
import { notLoaded, stillLoading } from './errors.js';
import { inferTables } from './page/inferred-tables.js';

/** The share of a call's time that is kept back, so that it fails with `still_loading` and not a bare timeout. */
const RESERVE = 0.15;

export class PageWatcher {
  readonly options: Omit<ReadOptions, 'redactor'> = {};
  readonly #context: InstructionContext;
  /** Set by `poll`. */
  #work!: WorkTracker;

  constructor(context: InstructionContext) {
    this.#context = context;
  }

  get isFetching(): boolean {
    return this.#context.driver.network.has('request') || this.#work.has('parsing');
  }

  /** The page has no pending work. */
  get isAtRest(): boolean {
    return this.#work.idle || (this.#work.meets('drained') && !this.isFetching);
  }

  /** It has also been quiet for long enough to have heard from a socket. */
  get isIdle(): boolean {
    return this.#work.idle;
  }

  get hasOutwaitedSpinners(): boolean {
    return this.isIdle && this.#work.elapsedMs > Math.min(TIMEOUTS.spinner, this.#context.call.timeoutMs * 0.4);
  }

  /** Turns on a costlier option for later snapshots. False if it was already on. */
  widen(option: 'pierceClosedRoots' | 'unrolls'): boolean {
    const isNew = !this.options[option];
    this.options[option] = true;
    return isNew;
  }

  /** What a check gives while the data is known to be loading. It throws if the call is nearly out of time. */
  keepWaiting(): undefined {
    const { call } = this.#context;
    if (call.remainingMs < Math.max(call.timeoutMs * RESERVE, 350)) throw stillLoading();
  }

  /** Throws if the page shows a failure to load, which must not pass for an empty list. */
  async checkLoaded(): Promise<void> {
    const { call, driver, redactor } = this.#context;
    const failure = await driver.main.invoke(call, 'loadFailure');
    if (typeof failure === 'string') throw notLoaded(redactor.text(failure));
  }

  /** Runs `check` on a snapshot of the settled page, and on later ones for as long as it gives `undefined`. */
  poll<T>(check: (snapshot: PageSnapshot) => Promise<T | undefined>): Promise<T> {
    const { call, driver, redactor } = this.#context;
    return poll(call, driver, async (work) => {
      this.#work = work;
      const isUntouched = work.activity?.version === 0 && work.activity.quietMs >= THRESHOLDS.untouchedPage;
      const isReady = work.settled || (isUntouched && !work.has('timer') && !this.isFetching);
      const snapshot = isReady && (await readSnapshot(call, driver, { ...this.options, redactor }));
      if (!snapshot) return undefined;
      inferTables(snapshot.body);
      return check(snapshot);
    });
  }
}

/** Whether the page has a list that renders only some of its records. */
export function hasWindows({ body }: PageSnapshot): boolean {
  let found = false;
  eachPart(body, ({ window }) => {
    found ||= window !== undefined;
  });
  return found;
}
