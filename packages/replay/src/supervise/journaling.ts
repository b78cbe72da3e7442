// Lets no write leave until the ledger has the job's entry.
import { asEngramError, type Call } from '@engram/base';
import type { Claim } from '@engram/cache';
import type { Write } from '@engram/dom';
import { clicksOrPresses, confirmsLink, type Trace } from '../trace/trace.js';
import { concernsTask, type ReviewContext, type Reviewer, type Verdict } from './reviewer.js';

/** It has the last word: `inner`, if there is one, is asked first. */
export class Journaling implements Reviewer {
  readonly #context: ReviewContext;
  readonly #claim: Claim;
  readonly #inner: Reviewer | undefined;

  constructor(context: ReviewContext, claim: Claim, inner: Reviewer | undefined) {
    this.#context = context;
    this.#claim = claim;
    this.#inner = inner;
  }

  async judge(write: Write): Promise<Verdict> {
    if ((await this.#inner?.judge(write)) === 'abort') return 'abort';
    if (write.background && !(write.telemetry && (await concernsTask(write, this.#context)))) return 'release';
    return (await this.#begin()) ? 'release' : 'abort';
  }

  /** What a GET changes cannot be held, so the entry goes before a step that may change something so. */
  async onStep(trace: Trace, index: number): Promise<void> {
    const step = trace.steps[index];
    const writesUnseen = !trace.writes?.length && !trace.readings?.length;
    if (step && (confirmsLink(step) || (writesUnseen && clicksOrPresses(step)))) await this.#begin();
  }

  listed(): Write[] {
    return this.#inner?.listed() ?? this.#context.log.writes;
  }

  async conclude(call: Call): Promise<void> {
    await this.#inner?.conclude(call);
  }

  end(): void {
    this.#inner?.end?.();
  }

  #begin(): Promise<boolean> {
    const { calls } = this.#context;
    return this.#claim.begin().then(
      () => !calls.isStopped,
      (error: unknown) => {
        calls.stop(() => asEngramError('task', error));
        return false;
      },
    );
  }
}
