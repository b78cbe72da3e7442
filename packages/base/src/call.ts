import { EngramError } from './errors.js';

export type LogFields = Record<string, unknown>;

export type Log = Record<'debug' | 'info' | 'warn' | 'error', (message: string, fields?: LogFields) => void>;

export interface CallOptions {
  /** Ends the call with the code `aborted`. */
  signal?: AbortSignal;
  /** Bounds the whole call. 30 seconds by default. */
  timeoutMs?: number;
}

const DEFAULT_TIMEOUT_MS = 30_000;
const MAX_TIMER_MS = 2 ** 31 - 1;

const ignore = (): void => {};
const SILENT: Log = { debug: ignore, info: ignore, warn: ignore, error: ignore };

/** One public call: its deadline, signal, log and request id. Every layer waits through it, so timeouts never stack. */
export class Call {
  readonly id: string = Math.random().toString(16).slice(2, 10).padEnd(8, '0');
  readonly log: Log;
  readonly timeoutMs: number;

  readonly #name: string;
  readonly #started = performance.now();
  #pausedMs = 0;
  #timer: NodeJS.Timeout | undefined;
  #pausedAt: number | undefined;
  readonly #pauses = new Set<symbol>();
  /** What has come while the call was paused. */
  readonly #deferred: (() => void)[] = [];
  readonly #waiters = new Set<(error: EngramError) => void>();
  readonly #stopListening: () => void;
  #controller: AbortController | undefined;
  #failure: EngramError | undefined;
  #explain: (() => EngramError) | undefined;
  #ended = false;

  /** `logFor` builds a log whose lines carry the given request id. */
  constructor(name: string, options: CallOptions = {}, logFor: (requestId: string) => Log = () => SILENT) {
    const { signal, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
    this.#name = name;
    this.timeoutMs = timeoutMs;
    this.log = logFor(this.id);

    this.#setTimer(timeoutMs);
    const abort = (): void =>
      this.fail(
        new EngramError('aborted', `${name} was cancelled by its signal`, {
          remedy: 'Call it again if it is still wanted.',
          cause: signal?.reason,
        }),
      );
    signal?.addEventListener('abort', abort);
    this.#stopListening = () => signal?.removeEventListener('abort', abort);
    if (signal?.aborted) abort();
  }

  /** Runs `work` in a new call, and ends the call after it. */
  static async run<T>(name: string, options: CallOptions, work: (call: Call) => Promise<T>): Promise<T> {
    const call = new Call(name, options);
    try {
      return await work(call);
    } finally {
      call.end();
    }
  }

  get elapsedMs(): number {
    return (this.#pausedAt ?? performance.now()) - this.#started - this.#pausedMs;
  }

  /** The length of the pauses that have ended. */
  get pausedMs(): number {
    return this.#pausedMs;
  }

  get remainingMs(): number {
    return Math.max(0, this.timeoutMs - this.elapsedMs);
  }

  /** Aborts at the deadline or with the caller's signal. For libraries that take a signal. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#failure) this.#controller.abort(this.#failure);
    return this.#controller.signal;
  }

  /** If the deadline comes while this is set, the call fails with this error and not with a bare timeout. */
  blockedBy(explain: (() => EngramError) | undefined): void {
    this.#explain = explain;
  }

  /** Stops the clock and the work, as while a person answers a question. Returns the function that ends this pause. */
  pause(): () => void {
    const pause = Symbol();
    this.#pauses.add(pause);
    clearTimeout(this.#timer);
    this.#pausedAt ??= performance.now();
    return () => {
      if (!this.#pauses.delete(pause) || this.#pauses.size > 0 || this.#pausedAt === undefined) return;
      this.#pausedMs += performance.now() - this.#pausedAt;
      this.#pausedAt = undefined;
      if (!this.#ended) this.#setTimer(this.remainingMs);
      for (const deliver of this.#deferred.splice(0)) deliver();
    };
  }

  /** Throws if the call is over. */
  check(): void {
    if (this.#failure) throw this.#failure;
  }

  /** Waits for `work`, but no longer than the call lasts. */
  race<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#failure) reject(this.#failure);
      else this.#waiters.add(reject);
      const forget = (): boolean => this.#waiters.delete(reject);
      const deliver = (value: T): void => {
        if (this.#pausedAt !== undefined) return void this.#deferred.push(() => deliver(value));
        resolve(value);
        forget();
      };
      work.then(deliver, reject);
      work.catch(forget);
    });
  }

  /** Ends the call with this error, unless it has failed already. */
  fail(error: EngramError): void {
    if (this.#failure) return;
    this.#failure = error;
    this.#controller?.abort(error);
    for (const reject of this.#waiters) reject(error);
    this.#waiters.clear();
  }

  /** Frees the timer and the listener. */
  end(): void {
    this.#ended = true;
    clearTimeout(this.#timer);
    this.#stopListening();
  }

  #setTimer(ms: number): void {
    this.#timer = setTimeout(() => this.fail(this.#timeout()), Math.min(ms, MAX_TIMER_MS));
  }

  #timeout(): EngramError {
    return (
      this.#explain?.() ??
      new EngramError('timeout', `${this.#name} did not finish within ${this.timeoutMs} ms`, {
        remedy: 'If the page or the model is slow, raise timeoutMs.',
        facts: { timeoutMs: this.timeoutMs },
      })
    );
  }
}
