// Asks the caller before each write leaves.
import { type Call, EngramError, type WriteReport, writeInWords } from '@engram/base';
import { type Write, waitUntil } from '@engram/dom';
import { endpointOf } from '../trace/requests.js';
import { concernsTask, type ReviewContext, type Reviewer, type Verdict } from './reviewer.js';

/** `signal` aborts if the task ends before the answer. */
export type Approver = (write: WriteReport, options: { signal: AbortSignal }) => boolean | Promise<boolean>;

export class Approval implements Reviewer {
  readonly #context: ReviewContext;
  readonly #approve: Approver;
  readonly #ended = new AbortController();
  readonly #withdrawn = new Promise<false>((resolve) => {
    this.#ended.signal.addEventListener('abort', () => resolve(false));
  });
  #queue: Promise<unknown> = Promise.resolve();

  constructor(context: ReviewContext, approve: Approver) {
    this.#context = context;
    this.#approve = approve;
  }

  /** One question at a time, in the order in which the page sent its writes. */
  async judge(write: Write): Promise<Verdict> {
    // A beacon to another site counts as background, but one that holds a value of the task may be its write.
    if (write.background && !(write.telemetry && (await concernsTask(write, this.#context)))) return 'release';
    const verdict = this.#queue.then(() => this.#context.calls.pausedFor(() => this.#review(write)));
    this.#queue = verdict.catch(() => {});
    return verdict;
  }

  listed(): Write[] {
    return this.#context.log.writes;
  }

  /** A write that waits behind a timer would otherwise leave unasked. */
  async conclude(call: Call): Promise<void> {
    for (const tab of this.#context.log.tabs)
      await waitUntil(call, tab, 'drained').catch((error: unknown) => {
        if (!tab.closed) throw error;
      });
    call.check();
  }

  end(): void {
    this.#ended.abort();
  }

  async #review(write: Write): Promise<Verdict> {
    const { log, calls } = this.#context;
    const { signal } = this.#ended;
    if (calls.isStopped || signal.aborted) return 'abort';
    const { sent: _, ...report } = await log.reportInFull(write);
    const words = writeInWords(report);
    try {
      const answer = await Promise.race([this.#approve(report, { signal }), this.#withdrawn]);
      if (signal.aborted) return 'abort';
      if (answer !== true) calls.stop(() => declined(`${words} was not approved`));
      else if (wasGivenUp(write, log.writes)) calls.stop(() => givenUp(words));
    } catch (cause) {
      if (!signal.aborted) calls.stop(() => declined(`${words} was not approved, since approve threw`, cause));
    }
    return calls.isStopped || signal.aborted ? 'abort' : 'release';
  }
}

/** A page may have a time limit of its own. A beacon outlives its page, and a write that was replaced by a newer one is not lost. */
function wasGivenUp(write: Write, all: Write[]): boolean {
  const isReplaced = all.slice(all.indexOf(write) + 1).some((later) => endpointOf(later) === endpointOf(write));
  return write.status !== undefined && write.via !== 'beacon' && !isReplaced;
}

function declined(summary: string, cause?: unknown): EngramError {
  return new EngramError('write_declined', summary, {
    seen: cause instanceof Error ? [cause.message] : [],
    remedy: 'It was not sent, and the task went no further.',
    cause,
  });
}

function givenUp(words: string): EngramError {
  return new EngramError('write_failed', `the page gave up on ${words} while it waited for approval`, {
    remedy: 'It was not sent, and the task went no further. Run it again, and answer sooner.',
  });
}
