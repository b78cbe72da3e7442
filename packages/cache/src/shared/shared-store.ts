import { EngramConfigError, type Log } from '@engram/base';
import { type AppliedChange, type EntryChange, type EntryStore, revise } from '../entry-store.js';
import type { Entry, HitCount, Key, Tally, Write } from '../store.js';
import { Backend, type BackendOptions, isLocal, isOutage } from './backend.js';
import { Backlog } from './backlog.js';
import { CircuitBreaker } from './circuit-breaker.js';
import { Hits } from './hits.js';
import { type Lease, Leases } from './leases.js';
import { type PruneOptions, prune, resign, rollBack } from './maintenance.js';
import { ReadCache } from './read-cache.js';
import { Signer } from './signer.js';
import { type Tallied, Tallies } from './tallies.js';
import { type Entries, VerifiedStore } from './verified-store.js';

export interface SharedStoreOptions {
  backend: BackendOptions;
  /** The first signs, and all are accepted. With none, nothing is signed or checked. */
  signingKeys?: readonly string[];
  /** Writes nothing, and fails when the store does. */
  frozen?: boolean;
  /** How old this process's copy of an entry may be. 2 seconds by default, and 0 for a store on this machine. */
  freshMs?: number;
  /** Is told of outages, and of entries that are not trusted. */
  log?: Log;
}

const FRESH_MS = 2000;
/** No entry has this key. It is read and leased to see whether the store is back. */
const PROBE: Key = { scope: '', site: '', kind: 'probe', id: '' };

/**
 * A store as one worker among many uses it: signed, copied into the process, leased, and done without while it is out.
 * `get`, `put`, `delete`, `hit` and `lease` serve steps, and outlast an outage. The rest report every fault.
 */
export class SharedStore implements EntryStore {
  /** The store itself, with signatures, but with no copy and no allowance for an outage. */
  readonly direct: Entries;

  readonly #frozen: boolean;
  readonly #log: Log | undefined;
  readonly #backend: Backend;
  readonly #signer: Signer;
  readonly #trusted: VerifiedStore;
  readonly #copy: ReadCache;
  readonly #outage: CircuitBreaker;
  readonly #leases: Leases;
  readonly #hits: Hits;
  readonly #tallies = new Tallies(async (batch) =>
    this.#outage.isOut('write') ? undefined : this.#backend.addTallies(batch),
  );
  readonly #backlog = new Backlog();
  #draining: Promise<void> | undefined;
  #closing: Promise<void> | undefined;

  private constructor({ backend, signingKeys = [], frozen = false, freshMs, log }: SharedStoreOptions) {
    if (freshMs !== undefined && !(Number.isFinite(freshMs) && freshMs >= 0)) {
      throw new EngramConfigError('invalid_option', 'freshMs is not a time', {
        remedy: 'Pass 0 or more milliseconds.',
      });
    }
    this.#frozen = frozen;
    this.#log = log;
    this.#backend = new Backend(backend, frozen, log);
    this.#signer = new Signer(signingKeys);
    this.#trusted = new VerifiedStore(this.#backend, this.#signer, log);
    this.#copy = new ReadCache(freshMs ?? (isLocal(backend) ? 0 : FRESH_MS));
    this.#outage = new CircuitBreaker(
      { read: () => this.#backend.get(PROBE), write: () => this.#resumeWriting() },
      log,
    );
    this.#leases = new Leases(this.#backend, this.#outage);
    this.#hits = new Hits(
      async (hits) => (this.#outage.isOut('write') ? undefined : this.#backend.addHits(hits)),
      'redis' in backend ? backend.ttlSeconds : undefined,
    );
    this.direct = {
      get: (key) => this.#trusted.get(key),
      history: (key) => this.#trusted.history(key),
      list: (filter) => this.#trusted.list(filter),
      put: (key, write) => this.#overrule(key, this.#trusted.put(key, write)),
      delete: (key, revision) => this.#overrule(key, this.#trusted.delete(key, revision)),
    };
  }

  /** Fails for a store that is corrupt or too new. One that is out fails only when frozen. */
  static async open(options: SharedStoreOptions): Promise<SharedStore> {
    const shared = new SharedStore(options);
    await shared.#backend.open().catch((error) => {
      if (shared.#frozen || !isOutage(error)) throw error;
      shared.#outage.begin('read', error);
    });
    return shared;
  }

  /** The newest revision, as it was at most `freshMs` ago. In an outage, as it was last seen. */
  async get(key: Key): Promise<Entry | undefined> {
    const read = (): Promise<Entry | undefined> => this.#copy.get(key, this.direct.get);
    if (this.#frozen) return read();
    const stored = await this.#outage.attempt('read', read, () => this.#copy.last(key));
    if (!stored && !this.#outage.isOut('read') && !this.#draining) this.#backlog.dropIfRevising(key);
    return this.#backlog.over(key, stored);
  }

  /** As on a `Store`. In an outage the write waits in this process, which reads it back, until the store takes it. */
  async put(key: Key, write: Write): Promise<Entry | undefined> {
    if (this.#frozen) return this.direct.put(key, write);
    const hold = (): Entry | undefined => this.#backlog.add(key, write);
    return this.#outage.attempt('write', () => this.#write(key, write), hold);
  }

  /** As on a `Store`. In an outage it removes only what waits in this process. */
  async delete(key: Key, revision?: number): Promise<boolean> {
    if (this.#frozen) return this.direct.delete(key, revision);
    const remove = (): Promise<boolean> => this.direct.delete(key, revision);
    return this.#outage.attempt('write', remove, () => this.#backlog.drop(key, revision));
  }

  revise(key: Key, reason: string, change: EntryChange): Promise<AppliedChange | undefined> {
    return revise(this, key, reason, change);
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
    if (!this.#frozen && !this.#closing) this.#hits.add(key);
  }

  /** Adds to today's tallies, by their names. Nothing is waited for. */
  tally(tallied: Tallied, amounts: Record<string, number>): void {
    if (!this.#frozen && !this.#closing) this.#tallies.add(tallied, amounts);
  }

  /** `undefined` in a store that keeps none. */
  async tallies(scope: string): Promise<Tally[] | undefined> {
    await this.#tallies.flush();
    return this.#backend.tallies(scope);
  }

  /**
   * Waits for the turn to learn what belongs under `key`, or gives `undefined` once another worker has written there.
   * Either way the answer may be in the store by now, so the caller looks again, and that look passes the copy by.
   */
  async lease(key: Key, signal?: AbortSignal): Promise<Lease | undefined> {
    if (this.#frozen) return { release: async () => {} };
    const version = async (): Promise<string> => {
      this.#copy.expire(key);
      const entry = await this.get(key);
      return `${entry?.revision} ${entry?.writtenAt}`;
    };
    const lease = await this.#leases.take(key, version, signal);
    this.#copy.expireSite(key);
    return lease;
  }

  /** `undefined` before the first hit, and in a store that counts none. */
  async usage(key: Key): Promise<HitCount | undefined> {
    await this.#hits.flush();
    return this.#backend.usage(key);
  }

  /** Writes an earlier revision's value as a new one. By default, that of the revision before the newest. */
  rollBack(key: Key, revision?: number): Promise<Entry> {
    return rollBack(this.direct, key, revision);
  }

  /** Removes the entries that have been neither written nor hit lately, trusted or not, and gives their keys. */
  async prune(options: PruneOptions): Promise<Key[]> {
    await this.#hits.flush();
    const backend = this.#backend;
    return prune(
      { list: (filter) => backend.list(filter), usage: (key) => backend.usage(key), delete: this.direct.delete },
      options,
    );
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
    await Promise.all([drained, this.#hits.flush(), this.#tallies.flush(), this.#leases.releaseAll()]);
    if (this.#backlog.size > 0) this.#log?.info('some entries were never stored', { entries: this.#backlog.size });
    this.#outage.stop();
    await this.#backend.close();
  }

  async #write(key: Key, write: Write): Promise<Entry | undefined> {
    if (this.#backlog.has(key)) await this.#drain();
    const askedAt = performance.now();
    // Revisions count from 1 again after a delete, so the number that the copy gave may now be another entry's.
    const copied = this.#copy.last(key);
    const replaced = copied?.revision === write.after && (await this.#trusted.get(key))?.writtenAt !== copied.writtenAt;
    const written = replaced ? undefined : await this.#trusted.put(key, write);
    if (written) this.#copy.set(key, written, askedAt);
    else this.#copy.expire(key);
    return written;
  }

  /** A change made straight in the store outdates whatever this process holds for the key. */
  async #overrule<T extends Entry | undefined | boolean>(key: Key, change: Promise<T>): Promise<T> {
    const changed = await change.finally(() => this.#copy.expire(key));
    if (!changed) return changed;
    this.#backlog.drop(key);
    this.#copy.set(key, changed === true ? undefined : changed, -Infinity);
    return changed;
  }

  async #resumeWriting(): Promise<void> {
    await this.#backend.lease(PROBE, 'probe', 1);
    await this.#backend.release(PROBE, 'probe');
    await this.#drain();
  }

  #drain(): Promise<void> {
    this.#draining ??= this.#backlog
      .drain(async (key, write) => {
        const written = (await this.#trusted.put(key, write)) ?? (await this.#landed(key, write));
        if (written) this.#copy.set(key, written, -Infinity);
        else this.#copy.expire(key);
        return written !== undefined;
      })
      .finally(() => {
        this.#draining = undefined;
      });
    return this.#draining;
  }

  /** A write whose answer never came may have been made all the same. */
  async #landed(key: Key, { after, value }: Write): Promise<Entry | undefined> {
    const entry = await this.#trusted.get(key);
    return entry?.revision === after + 1 && JSON.stringify(entry.value) === JSON.stringify(value) ? entry : undefined;
  }
}
