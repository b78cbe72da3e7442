// Decides when a batch has failed often enough, and alike enough, to stop.
import { EngramError, EngramReplayError, type ErrorCode } from '@engram/base';
import type { Row } from './options.js';
import type { RowOutcome } from './row-runner.js';

/** No later row could fare better. */
const FATAL: ReadonlySet<ErrorCode> = new Set([
  'store_unavailable',
  'store_corrupt',
  'store_too_new',
  'invalid_option',
  'disconnected',
  'sign_in_failed',
  'budget_exceeded',
]);

function kindOf(error: Error): string {
  if (!(error instanceof EngramError)) return error.name;
  const { reason, step, line } = error.facts;
  return [error.code, reason, step, line].join();
}

export class FailureStreak {
  readonly #most: number;
  #kind = '';
  #length = 0;

  constructor(most = 5) {
    this.#most = most;
  }

  /** Gives the error that the batch must stop with, if it must. */
  add({ status, error, wasTried, failedBefore }: RowOutcome<Row, unknown>): Error | undefined {
    if (error instanceof EngramError && FATAL.has(error.code)) return error;
    if (wasTried && !error) this.#length = 0;
    // The bad rows of a file come one after another in a rerun, which must still get past them.
    const isOld = failedBefore && status === 'failed' && (error as EngramError).facts?.reason !== 'signed_out';
    if (!error || !wasTried || isOld) return undefined;
    this.#length = kindOf(error) === this.#kind ? this.#length + 1 : 1;
    this.#kind = kindOf(error);
    if (this.#length < this.#most) return undefined;
    const count = this.#length === 1 ? 'a row' : `${this.#length} rows in a row`;
    return new EngramReplayError('batch_stopped', `the batch was stopped, since ${count} failed alike`, {
      seen: [`The last: ${error instanceof EngramError ? error.summary : error.message}`],
      remedy:
        'Put that right, and run it again: what is done is skipped. If only those rows are bad, raise maxFailures.',
      cause: error,
    });
  }
}
