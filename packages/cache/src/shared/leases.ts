import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { MemoryStore } from '../memory-store.js';
import type { Key } from '../store.js';
import type { Backend } from './backend.js';
import type { CircuitBreaker } from './circuit-breaker.js';

/** The exclusive right to learn one key's entry. It is renewed until it is released. */
export interface Lease {
  /** Never fails, and may be called twice. */
  release(): Promise<void>;
}

const LEASE_MS = 10_000;
const RENEW_EVERY_MS = 2500;
const FIRST_PAUSE_MS = 20;
const MAX_PAUSE_MS = 250;

/** Takes, renews and releases leases. During an outage they hold only within this process. */
export class Leases {
  readonly #backend: Backend;
  readonly #breaker: CircuitBreaker;
  readonly #local = new MemoryStore();
  readonly #held = new Set<Lease>();

  constructor(backend: Backend, breaker: CircuitBreaker) {
    this.#backend = backend;
    this.#breaker = breaker;
  }

  /** Waits for the lease. Gives up, with `undefined`, once `version` gives another answer than it first did. */
  async take(key: Key, version: () => Promise<string>, signal: AbortSignal | undefined): Promise<Lease | undefined> {
    const holder = randomUUID();
    let first: string | undefined;
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 1.5, MAX_PAUSE_MS)) {
      signal?.throwIfAborted();
      if (await this.#try(key, holder)) {
        const lease = this.#hold(key, holder);
        if (signal?.aborted) await lease.release();
        signal?.throwIfAborted();
        return lease;
      }
      const now = await version();
      first ??= now;
      if (now !== first) return undefined;
      // An abort is reported above, with its own reason.
      await sleep(pause * (0.5 + Math.random() / 2), undefined, { signal }).catch(() => {});
    }
  }

  async releaseAll(): Promise<void> {
    await Promise.all([...this.#held].map((lease) => lease.release()));
  }

  async #try(key: Key, holder: string): Promise<boolean> {
    if (!(await this.#local.lease(key, holder, LEASE_MS))) return false;
    const lease = (): Promise<boolean> => this.#lease(key, holder);
    let taken = false;
    try {
      taken = await this.#breaker.attempt('write', lease, () => true);
      return taken;
    } finally {
      if (!taken) await this.#local.release(key, holder);
    }
  }

  #lease(key: Key, holder: string): Promise<boolean> {
    return this.#backend.write((store) => store.lease(key, holder, LEASE_MS));
  }

  #hold(key: Key, holder: string): Lease {
    // A lease that cannot be renewed or released expires, and revisions still keep a late write from doing harm.
    const quietly = (work: () => Promise<unknown>): Promise<unknown> =>
      this.#breaker.attempt('write', work, () => {}).catch(() => {});
    const release = (): Promise<void> => this.#backend.write((store) => store.release(key, holder));
    let last: Promise<unknown> = Promise.resolve();
    const timer = setInterval(() => {
      void this.#local.lease(key, holder, LEASE_MS);
      last = last.then(() => quietly(() => this.#lease(key, holder)));
    }, RENEW_EVERY_MS).unref();

    const lease: Lease = {
      release: async () => {
        if (this.#held.delete(lease)) {
          clearInterval(timer);
          // After any renewal that is under way, which would otherwise take the lease again.
          last = last.then(async () => {
            // A full store can still delete a lease, which spares other workers a wait. The result is not awaited.
            if (this.#breaker.isOpen('write')) release().catch(() => {});
            else await quietly(release);
            await this.#local.release(key, holder);
          });
        }
        await last;
      },
    };
    this.#held.add(lease);
    return lease;
  }
}
