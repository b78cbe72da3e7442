import type { WriteReport } from './writes.js';

/** Every code that Engram throws. A code keeps its meaning in every release; `docs/errors.md` explains each. */
export type ErrorCode =
  // Finding and acting
  | 'not_found'
  | 'owner_missing'
  | 'ambiguous'
  | 'not_remembered'
  | 'not_understood'
  | 'stale_ref'
  | 'disabled'
  | 'covered'
  | 'unstable'
  | 'wrong_kind'
  | 'no_effect'
  | 'secret_blocked'
  // Reading data
  | 'unreadable'
  | 'invalid_data'
  | 'incomplete'
  | 'still_loading'
  // Tasks
  | 'diverged'
  | 'expectation_failed'
  | 'agent_failed'
  | 'sign_in_failed'
  | 'unfinished'
  | 'batch_stopped'
  // Writes
  | 'write_failed'
  | 'write_declined'
  // The model
  | 'low_confidence'
  | 'bad_model_answer'
  | 'model_auth'
  | 'model_rejected'
  | 'model_unavailable'
  | 'budget_exceeded'
  // The browser
  | 'browser_not_found'
  | 'launch_failed'
  | 'profile_in_use'
  | 'connect_failed'
  | 'disconnected'
  | 'page_closed'
  | 'page_crashed'
  | 'navigation_failed'
  | 'origin_blocked'
  | 'evaluation_failed'
  | 'download_failed'
  | 'protocol_error'
  // The caller's input
  | 'invalid_option'
  | 'invalid_argument'
  | 'missing_variable'
  | 'file_not_found'
  // The store
  | 'store_corrupt'
  | 'store_too_new'
  | 'store_unavailable'
  // Any call
  | 'timeout'
  | 'aborted'
  | 'internal';

/** Whether a call sent the site something that changes it: a form, or a request other than GET, HEAD or OPTIONS. */
export type Wrote = 'no' | 'yes' | 'maybe';

/** A step as results and errors report it. It never holds a value that was typed. */
export interface StepReport {
  action: string;
  /** The step in plain words: `click the "Delete" button in the row for "Alice"`. */
  description: string;
}

export interface ErrorDetails {
  /** What to do next. */
  remedy: string;
  /** What was seen, in sentences, shown between the summary and the remedy. */
  seen?: readonly string[];
  /** The same for programs. */
  facts?: Record<string, unknown>;
  cause?: unknown;
}

export type ErrorWording = Pick<EngramError, 'summary' | 'seen' | 'remedy'>;

const KINDS = Symbol.for('engram.error.kinds');

/** The base of every failure: a stable code, the facts, and what to do next. */
export class EngramError extends Error {
  protected static readonly kind: string = 'EngramError';

  readonly code: ErrorCode;
  /** What went wrong, in one sentence. The message is this, then `seen`, then `remedy`. */
  declare readonly summary: string;
  /** What was seen, in sentences. */
  declare readonly seen: readonly string[];
  readonly remedy: string;
  readonly facts: Record<string, unknown>;
  /** The id that the call's log lines carry. */
  declare requestId?: string;
  /** From `act` and `task`: the steps that were finished before the failure. */
  declare done?: StepReport[];
  /** From `act` and `task`. */
  declare wrote?: Wrote;
  /** From `act` and `task`: the writes that were sent or stopped before the failure. */
  declare writes?: WriteReport[];

  constructor(code: ErrorCode, summary: string, { remedy, seen = [], facts = {}, cause }: ErrorDetails) {
    super(messageOf({ summary, seen, remedy }, facts), cause === undefined ? undefined : { cause });
    this.code = code;
    this.remedy = remedy;
    this.facts = facts;
    // These are not enumerable, so that a logged error does not repeat its message.
    for (const [key, value] of Object.entries({ name: new.target.kind, summary, seen }))
      Object.defineProperty(this, key, { value, configurable: true, writable: true });
    Object.defineProperty(this, KINDS, { value: ['EngramError', new.target.kind] });
    this.stack = this.stack?.replace(/^\w+/, `${this.name} [${code}]`);
  }

  /** Changes what it says, and keeps what it carries. */
  amend({ summary = this.summary, seen = this.seen, remedy = this.remedy }: Partial<ErrorWording>): this {
    const message = messageOf({ summary, seen, remedy }, this.facts);
    return Object.assign(this, {
      summary,
      seen,
      remedy,
      message,
      stack: this.stack?.replace(this.message, () => message),
    });
  }

  /** Makes `instanceof` hold across duplicate copies of this package. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: `this` is the subclass on the right of `instanceof`
    const [asked, kind] = [this, this.kind];
    if (!Object.hasOwn(asked, 'kind')) return Object.prototype.isPrototypeOf.call(asked.prototype, value as object);
    return (value as { [KINDS]?: string[] } | null | undefined)?.[KINDS]?.includes(kind) ?? false;
  }

  override toString(): string {
    return `${this.name} [${this.code}]: ${this.message}`;
  }
}

function messageOf({ summary, seen, remedy }: ErrorWording, { report }: EngramError['facts']): string {
  return [summary, ...seen, ...(report ? [`Report: ${report}`] : []), remedy].join('\n  ');
}

/** Wraps any thrown value in an `EngramError`, so that it can carry `done` and `wrote`. */
export function asEngramError(name: string, thrown: unknown): EngramError {
  if (thrown instanceof EngramError) return thrown;
  // `String` itself throws for an object with no prototype.
  const words = typeof thrown === 'object' && !(thrown instanceof Error) ? 'what it threw is no error' : String(thrown);
  return new EngramError('internal', `${name} failed unexpectedly: ${words}`, {
    remedy: 'Its cause has the details. If that is not your own code, please report it.',
    cause: thrown,
  });
}

/** Whether the call wrote before it failed. An internal error may have come at any point, so its answer is `maybe`. */
export function wroteBefore({ wrote, code }: EngramError): Wrote {
  return wrote ?? (code === 'internal' ? 'maybe' : 'no');
}

/** An instruction could not be turned into one safe action. */
export class EngramResolutionError extends EngramError {
  protected static override readonly kind = 'EngramResolutionError';
}

/** The browser, the connection or the page failed. */
export class EngramBrowserError extends EngramError {
  protected static override readonly kind = 'EngramBrowserError';
}

/** Data could not be read in the shape asked for. */
export class EngramExtractionError extends EngramError {
  protected static override readonly kind = 'EngramExtractionError';
}

/** A remembered task could not be repeated. */
export class EngramReplayError extends EngramError {
  protected static override readonly kind = 'EngramReplayError';
}

/** The budget of model calls is spent. */
export class EngramBudgetError extends EngramError {
  protected static override readonly kind = 'EngramBudgetError';
}

/** An option, an argument or a key is wrong. */
export class EngramConfigError extends EngramError {
  protected static override readonly kind = 'EngramConfigError';
}

/** The memory could not be read or written. */
export class EngramStoreError extends EngramError {
  protected static override readonly kind = 'EngramStoreError';
}

/** The error for a value that the caller should not have passed. */
export function invalidArgument(summary: string, remedy: string, facts?: Record<string, unknown>): EngramConfigError {
  return new EngramConfigError('invalid_argument', summary, { remedy, facts });
}
