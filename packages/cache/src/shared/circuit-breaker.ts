import type { EngramError, Log } from '@engram/base';
import { isOutage } from './backend.js';

type Use = 'read' | 'write';

const PROBE_EVERY_MS = 1000;

/** While the store is down the breaker is open: no step waits for the store, and it is probed in the background. */
export class CircuitBreaker {
  readonly #probes: Record<Use, () => Promise<unknown>>;
  readonly #log: Log | undefined;
  readonly #open = { read: false, write: false };
  #warned = false;
  #timer: NodeJS.Timeout | undefined;
  #stopped = false;

  /** Each probe throws while that use of the store still fails. */
  constructor(probes: Record<Use, () => Promise<unknown>>, log: Log | undefined) {
    this.#probes = probes;
    this.#log = log;
  }

  isOpen(use: Use): boolean {
    return this.#open[use];
  }

  /** The result of `work`, or of `fallback` if the store is down. */
  async attempt<T>(use: Use, work: () => Promise<T>, fallback: () => T | Promise<T>): Promise<T> {
    if (this.#open[use]) return fallback();
    try {
      return await work();
    } catch (error) {
      if (!isOutage(error) || this.#stopped) throw error;
      this.trip(use, error);
      return fallback();
    }
  }

  trip(use: Use, error: EngramError): void {
    this.#open[use] = this.#open.write = true;
    if (!this.#warned) {
      const message = `the store cannot be ${use === 'read' ? 'read' : 'written'}, so work goes on without it until it is back`;
      this.#log?.warn(message, { error: error.message });
    }
    this.#warned = true;
    this.#probeSoon();
  }

  stop(): void {
    this.#stopped = true;
    this.#open.read = this.#open.write = false;
    clearTimeout(this.#timer);
  }

  #probeSoon(): void {
    if (!this.#stopped) this.#timer ??= setTimeout(() => this.#probe(), PROBE_EVERY_MS).unref();
  }

  async #probe(): Promise<void> {
    for (const use of ['read', 'write'] as const) {
      if (!this.#open[use]) continue;
      // Any other error closes the breaker, so that the next step meets that error and reports it.
      this.#open[use] = await this.#probes[use]().then(() => false, isOutage);
      if (this.#open[use]) break;
    }
    this.#timer = undefined;
    if (this.#open.read || this.#open.write) return this.#probeSoon();
    this.#warned = false;
    this.#log?.info('the store is back');
  }
}
