import { invalidOption, type Log } from '@engram/base';
import type { AppliedChange, EntryChange, EntryStore } from '../entry-store.js';
import type { Entry, HitCount, Key, Tally, Write } from '../store.js';
import { Backend, type BackendOptions, isLocal, isOutage } from './backend.js';
import { Backlog } from './backlog.js';
import { CircuitBreaker } from './circuit-breaker.js';
import { Counters, type TallySubject } from './counters.js';
import { type Lease, Leases } from './leases.js';
import { type PruneOptions, prune, resign, rollBack } from './maintenance.js';
import { ReadCache } from './read-cache.js';
import { Signer } from './signer.js';
import { type EntryAccess, VerifiedStore } from './verified-store.js';

export interface SharedStoreOptions {
  backend: BackendOptions;
  /** The first signs, and all are accepted. With none, nothing is signed or checked. */
  signingKeys?: readonly string[];
  /** Writes nothing, and fails when the store does. */
  frozen?: boolean;
  /** How stale a cached read may be. 2 seconds by default, and 0 for a store on this machine. */
  freshMs?: number;
  /** Receives warnings about outages, and about entries that fail verification. */
  log?: Log;
}

const FRESH_MS = 2000;
const WRITE_TRIES = 5;
/** No entry has this key. It is read and leased to see whether the store is back. */
const PROBE: Key = { scope: '', site: '', kind: 'probe', id: '' };

/**
 * A store for one worker among many. It adds signatures, a read cache, leases and tolerance of outages. `get`, `put`,
 * `delete`, `hit` and `lease` serve steps, and keep working in an outage. The other methods throw.
 */
export class SharedStore implements EntryStore {
  /** The store with signatures only: no read cache, and no tolerance of outages. */
  readonly direct: EntryAccess;

  readonly #frozen: boolean;
  readonly #log: Log | undefined;
  readonly #backend: Backend;
  readonly #signer: Signer;
  readonly #verified: VerifiedStore;
  readonly #cache: ReadCache;
  readonly #breaker: CircuitBreaker;
  readonly #leases: Leases;
  readonly #counters: Counters;
  readonly #backlog = new Backlog();
  #draining: Promise<void> | undefined;
  #closing: Promise<void> | undefined;

  private constructor({ backend, signingKeys = [], frozen = false, freshMs, log }: SharedStoreOptions) {
    if (freshMs !== undefined && !(Number.isFinite(freshMs) && freshMs >= 0))
      throw invalidOption('freshMs is not a time', 'Pass 0 or more milliseconds.');
    this.#frozen = frozen;
    this.#log = log;
    this.#backend = new Backend(backend, frozen, log);
    this.#signer = new Signer(signingKeys);
    this.#verified = new VerifiedStore(this.#backend, this.#signer, log);
    this.#cache = new ReadCache(freshMs ?? (isLocal(backend) ? 0 : FRESH_MS));
    this.#breaker = new CircuitBreaker(
      { read: () => this.#backend.read((store) => store.get(PROBE)), write: () => this.#resumeWriting() },
      log,
    );
    this.#leases = new Leases(this.#backend, this.#breaker);
    this.#counters = new Counters(
      () => (this.#breaker.isOpen('write') ? undefined : this.#backend),
      'redis' in backend ? backend.ttlSeconds : undefined,
    );
    this.direct = {
      get: (key) => this.#verified.get(key),
      history: (key) => this.#verified.history(key),
      list: (filter) => this.#verified.list(filter),
      put: (key, write) => this.#invalidateAfter(key, this.#verified.put(key, write)),
      delete: (key, revision) => this.#invalidateAfter(key, this.#verified.delete(key, revision)),
    };
  }

  /** Throws if the store is corrupt or too new. If it is only down, it throws only when frozen. */
  static async open(options: SharedStoreOptions): Promise<SharedStore> {
    const shared = new SharedStore(options);
    await shared.#backend.open().catch((error) => {
      if (shared.#frozen || !isOutage(error)) throw error;
      shared.#breaker.trip('read', error);
    });
    return shared;
  }

  /** The newest revision, as it was at most `freshMs` ago. In an outage, as it was last seen. */
  async get(key: Key): Promise<Entry | undefined> {
    const read = (): Promise<Entry | undefined> => this.#cache.get(key, this.direct.get);
    if (this.#frozen) return read();
    const stored = await this.#breaker.attempt('read', read, () => this.#cache.last(key));
    if (!stored && !this.#breaker.isOpen('read') && !this.#draining) this.#backlog.dropIfRevising(key);
    return this.#backlog.over(key, stored);
  }

  /** As on a `Store`. In an outage the write waits in this process, which reads it back, until the store takes it. */
  async put(key: Key, write: Write): Promise<Entry | undefined> {
    if (this.#frozen) return this.direct.put(key, write);
    const hold = (): Entry | undefined => this.#backlog.add(key, write);
    return this.#breaker.attempt('write', () => this.#write(key, write), hold);
  }

  /** As on a `Store`. In an outage it removes only what waits in this process. */
  async delete(key: Key, revision?: number): Promise<boolean> {
    if (this.#frozen) return this.direct.delete(key, revision);
    const remove = (): Promise<boolean> => this.direct.delete(key, revision);
    return this.#breaker.attempt('write', remove, () => this.#backlog.drop(key, revision));
  }

  async revise(key: Key, reason: string, change: EntryChange): Promise<AppliedChange | undefined> {
    for (let tries = 0; tries < WRITE_TRIES; tries++) {
      const old = await this.get(key);
      const value = change(old?.value, (old?.revision ?? 0) + 1);
      if (value === undefined) break;
      const written = await this.put(key, { value, reason, after: old?.revision ?? 0 });
      if (written) return { key, revision: written.revision, before: old?.value };
    }
    return undefined;
  }

  async revert({ key, revision, before }: AppliedChange, reason: string): Promise<void> {
    if (before === undefined) await this.delete(key, revision);
    else await this.put(key, { value: before, reason, after: revision });
  }

  list(filter?: Partial<Key>): AsyncIterable<Entry> {
    return this.direct.list(filter);
  }

  /** Counts a use of an entry, which also keeps it from expiring and from being pruned. Nothing is waited for. */
  hit(key: Key): void {
    if (!this.#frozen && !this.#closing) this.#counters.hit(key);
  }

  /** Adds to today's tallies, by their names. Nothing is waited for. */
  tally(about: TallySubject, amounts: Record<string, number>): void {
    if (!this.#frozen && !this.#closing) this.#counters.tally(about, amounts);
  }

  /** `undefined` in a store that keeps none. */
  async tallies(scope: string): Promise<Tally[] | undefined> {
    await this.#counters.flush();
    return this.#backend.read((store) => store.tallies?.(scope));
  }

  /**
   * Waits for the lease on `key`, or gives `undefined` once another worker has written there. Either way the store may
   * now have the answer, so the caller reads again, and that read bypasses the cache.
   */
  async lease(key: Key, signal?: AbortSignal): Promise<Lease | undefined> {
    if (this.#frozen) return { release: async () => {} };
    const version = async (): Promise<string> => {
      this.#cache.expire(key);
      const entry = await this.get(key);
      return `${entry?.revision} ${entry?.writtenAt}`;
    };
    const lease = await this.#leases.take(key, version, signal);
    this.#cache.expireSite(key);
    return lease;
  }

  /** `undefined` before the first hit, and in a store that counts none. */
  async usage(key: Key): Promise<HitCount | undefined> {
    await this.#counters.flush();
    return this.#backend.read((store) => store.usage?.(key));
  }

  /** Writes an earlier revision's value as a new one. By default, that of the revision before the newest. */
  rollBack(key: Key, revision?: number): Promise<Entry> {
    return rollBack(this.direct, key, revision);
  }

  /** Removes the entries that have been neither written nor hit lately, trusted or not, and gives their keys. */
  async prune(options: PruneOptions): Promise<Key[]> {
    await this.#counters.flush();
    return prune(this.#backend, this.direct, options);
  }

  /** Signs with the first key what another of the keys has signed, and says how many entries that was. */
  resign(filter?: Partial<Key>): Promise<number> {
    return resign(this.direct, this.#signer, filter);
  }

  /** Writes the counters, releases the leases, and closes the store if it opened it. May be called twice. */
  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  async #close(): Promise<void> {
    // A store that came back a moment ago gets one last chance.
    const drained = this.#backlog.size > 0 ? this.#drain().catch(() => {}) : undefined;
    await Promise.all([drained, this.#counters.flush(), this.#leases.releaseAll()]);
    if (this.#backlog.size > 0) this.#log?.info('some entries were never stored', { entries: this.#backlog.size });
    this.#breaker.stop();
    await this.#backend.close();
  }

  async #write(key: Key, write: Write): Promise<Entry | undefined> {
    if (this.#backlog.has(key)) await this.#drain();
    const askedAt = performance.now();
    // Revisions count from 1 again after a delete, so the cached revision number may now belong to another entry.
    const cached = this.#cache.last(key);
    const replaced =
      cached?.revision === write.after && (await this.#verified.get(key))?.writtenAt !== cached.writtenAt;
    const written = replaced ? undefined : await this.#verified.put(key, write);
    if (written) this.#cache.set(key, written, askedAt);
    else this.#cache.expire(key);
    return written;
  }

  /** A direct change invalidates the cache and the backlog for its key. */
  async #invalidateAfter<T extends Entry | undefined | boolean>(key: Key, change: Promise<T>): Promise<T> {
    const changed = await change.finally(() => this.#cache.expire(key));
    if (!changed) return changed;
    this.#backlog.drop(key);
    this.#cache.set(key, changed === true ? undefined : changed, -Infinity);
    return changed;
  }

  async #resumeWriting(): Promise<void> {
    await this.#backend.write((store) => store.lease(PROBE, 'probe', 1));
    await this.#backend.write((store) => store.release(PROBE, 'probe'));
    await this.#drain();
  }

  #drain(): Promise<void> {
    this.#draining ??= this.#backlog
      .drain(async (key, write) => {
        const written = (await this.#verified.put(key, write)) ?? (await this.#wasWritten(key, write));
        if (written) this.#cache.set(key, written, -Infinity);
        else this.#cache.expire(key);
        return written !== undefined;
      })
      .finally(() => {
        this.#draining = undefined;
      });
    return this.#draining;
  }

  /** A write that got no reply may still have taken effect. */
  async #wasWritten(key: Key, { after, value }: Write): Promise<Entry | undefined> {
    const entry = await this.#verified.get(key);
    return entry?.revision === after + 1 && JSON.stringify(entry.value) === JSON.stringify(value) ? entry : undefined;
  }
}
