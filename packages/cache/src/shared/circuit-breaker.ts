import type { EngramError, Log } from '@engram/base';
import { isOutage } from './backend.js';

type Use = 'read' | 'write';

const PROBE_EVERY_MS = 1000;

/** Knows whether the store is out. While it is, no step waits for it, and it is tried in the background. */
export class CircuitBreaker {
  readonly #probes: Record<Use, () => Promise<unknown>>;
  readonly #log: Log | undefined;
  readonly #out = { read: false, write: false };
  #warned = false;
  #timer: NodeJS.Timeout | undefined;
  #stopped = false;

  /** Each probe throws while that use of the store still fails. */
  constructor(probes: Record<Use, () => Promise<unknown>>, log: Log | undefined) {
    this.#probes = probes;
    this.#log = log;
  }

  isOut(use: Use): boolean {
    return this.#out[use];
  }

  /** What `work` gives, or what `instead` does if the store is out. */
  async attempt<T>(use: Use, work: () => Promise<T>, instead: () => T | Promise<T>): Promise<T> {
    if (this.#out[use]) return instead();
    try {
      return await work();
    } catch (error) {
      if (!isOutage(error) || this.#stopped) throw error;
      this.begin(use, error);
      return instead();
    }
  }

  begin(use: Use, error: EngramError): void {
    this.#out[use] = this.#out.write = true;
    if (!this.#warned) {
      const message = `the store cannot be ${use === 'read' ? 'read' : 'written'}, so work goes on without it until it is back`;
      this.#log?.warn(message, { error: error.message });
    }
    this.#warned = true;
    this.#probeSoon();
  }

  stop(): void {
    this.#stopped = true;
    this.#out.read = this.#out.write = false;
    clearTimeout(this.#timer);
  }

  #probeSoon(): void {
    if (!this.#stopped) this.#timer ??= setTimeout(() => this.#probe(), PROBE_EVERY_MS).unref();
  }

  async #probe(): Promise<void> {
    for (const use of ['read', 'write'] as const) {
      if (!this.#out[use]) continue;
      // A fault of another kind ends the outage, so that the next step meets it and reports it.
      this.#out[use] = await this.#probes[use]().then(() => false, isOutage);
      if (this.#out[use]) break;
    }
    this.#timer = undefined;
    if (this.#out.read || this.#out.write) return this.#probeSoon();
    this.#warned = false;
    this.#log?.info('the store is back');
  }
}
