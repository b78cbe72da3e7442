import { randomUUID } from 'node:crypto';
import { invalidOption, type Log, parseJson } from '@engram/base';
import { DAY_MS, DAYS_KEPT, dayBefore } from '../days.js';
import { unavailable } from '../errors.js';
import { entryInRecord, RECORD_FORMAT } from '../record.js';
import { entryOf, passes, REVISIONS_KEPT, revisionFor } from '../revision.js';
import type { Entry, HitCount, Key, Store, Tally, Write } from '../store.js';
import { type Warn, warnOnce } from '../warn-once.js';
import { clientFor, type IoredisClient } from './client.js';
import { RedisConnection, repliesTo } from './connection.js';
import { checkDurable } from './durability.js';
import { keyNamed, nameOf, nameOfTallies, patternOf } from './names.js';
import { Replicas } from './replicas.js';
import { ADD_HITS, ADD_TALLY, DELETE, LEASE, PUT, RELEASE } from './scripts.js';
import { parseRedisUrl } from './url.js';

/** An ioredis `Redis` or `Cluster`. The type is structural, so that any copy of ioredis fits. */
export interface RedisClient {
  readonly isCluster: boolean;
  readonly status: string;
  pipeline(): unknown;
}

interface RedisStoreOptions {
  /** Comes before every key. `engram:` by default. */
  prefix?: string;
  /** An entry expires when it has been neither written nor hit for this long. By default it never does. */
  ttlSeconds?: number;
  /** Receives a warning for an entry that is not valid. */
  log?: Log;
}

/** What a compare-and-set reads first. */
interface CurrentState {
  /** As bytes, since it is compared exactly, and a damaged one may not be text. */
  newest: Buffer;
  earlier: string;
  replicas: number;
}

const SCAN_COUNT = 1000;
const REPLICA_WAIT_MS = 1000;

/** A store in Redis: one server, a primary that sentinels watch, or a cluster. */
export class RedisStore implements Store {
  readonly #connection: RedisConnection;
  readonly #prefix: string;
  readonly #ttlSeconds: number;
  readonly #warn: Warn;
  readonly #replicas: Replicas;
  #mustCountReplicas: boolean;

  private constructor(connection: RedisConnection, { prefix = 'engram:', ttlSeconds = 0, log }: RedisStoreOptions) {
    this.#connection = connection;
    this.#prefix = prefix;
    this.#ttlSeconds = ttlSeconds;
    this.#warn = warnOnce(log);
    this.#replicas = new Replicas(connection.shown, connection.hasSentinels);
    this.#mustCountReplicas = connection.hasSentinels;
  }

  /** Connects on first use, and again whenever it must. A client of the caller's is never closed. */
  static async open(server: string | RedisClient, options: RedisStoreOptions = {}): Promise<RedisStore> {
    const { prefix = '', ttlSeconds = 1 } = options;
    if (typeof prefix !== 'string')
      throw invalidOption('the Redis key prefix is not text', "Pass one such as 'engram:'.");
    if (!Number.isSafeInteger(ttlSeconds) || ttlSeconds < 1)
      throw invalidOption('the Redis TTL is not a whole number of seconds above 0', 'Leave it out to keep entries.');
    if (typeof server === 'string') {
      const url = parseRedisUrl(server);
      return new RedisStore(new RedisConnection(await clientFor(url), url.shown, true), options);
    }
    if (typeof server?.pipeline === 'function' && typeof server.status === 'string')
      return new RedisStore(new RedisConnection(server as IoredisClient, 'Redis', false), options);
    const problem = 'the Redis server is neither a URL nor an ioredis client';
    throw invalidOption(problem, 'Pass one such as redis://localhost.');
  }

  async get(key: Key): Promise<Entry | undefined> {
    // Counts the replicas early, so that even the first write can tell that one has left.
    if (this.#mustCountReplicas) this.#find(key).catch(() => {});
    this.#mustCountReplicas = false;
    return this.#entryIn(key, await this.#connection.send((client) => client.hget(this.#nameOf(key), 'newest')));
  }

  async put(key: Key, write: Write): Promise<Entry | undefined> {
    const next = entryOf(revisionFor(key, write));
    const [found, info] = await Promise.all([this.#find(key), write.durable && this.#info(key)]);
    if (info) checkDurable(this.#connection.shown, info, found.replicas);
    const current = this.#entryIn(key, String(found.newest));
    if ((current?.revision ?? 0) !== write.after) return undefined;

    const { key: _, ...fields } = next;
    const record = JSON.stringify({ format: RECORD_FORMAT, ...fields });
    const earlier = current ? [found.newest, ...linesOf(found.earlier)].slice(0, REVISIONS_KEPT - 1) : [];
    const values = [record, earlier.join('\n'), randomUUID(), write.durable ? 0 : this.#ttlSeconds];
    return (await this.#change(key, found, PUT, values)) ? next : undefined;
  }

  async history(key: Key): Promise<Entry[]> {
    const [newest, earlier] = await this.#fields(key, 'newest', 'earlier');
    const current = this.#entryIn(key, newest);
    return current ? [current, ...linesOf(earlier).flatMap((line) => this.#entryIn(key, line) ?? [])] : [];
  }

  async *list(filter: Partial<Key> = {}): AsyncIterable<Entry> {
    const prefix = this.#connection.clientPrefix + this.#prefix;
    const pattern = patternOf(prefix, filter);
    // SCAN may give a name twice.
    const seen = new Set<string>();
    for (const node of await this.#connection.primaries()) {
      let cursor = '0';
      do {
        const [next, names] = await this.#connection.send(() =>
          node.scan(cursor, 'MATCH', pattern, 'COUNT', SCAN_COUNT),
        );
        const unseen = [...new Set(names)].filter((name) => !seen.has(name));
        for (const name of unseen) seen.add(name);
        const keys = unseen.flatMap((name) => keyNamed(prefix, name) ?? []);
        const entries = await Promise.all(keys.filter((key) => passes(key, filter)).map((key) => this.get(key)));
        yield* entries.filter((entry) => entry !== undefined);
        cursor = next;
      } while (cursor !== '0');
    }
  }

  async delete(key: Key, revision?: number): Promise<boolean> {
    for (;;) {
      const found = await this.#find(key);
      const current = this.#entryIn(key, String(found.newest));
      if (found.newest.length === 0 || (revision !== undefined && current?.revision !== revision)) return false;
      if (await this.#change(key, found, DELETE, [])) return true;
    }
  }

  async lease(key: Key, holder: string, ms: number): Promise<boolean> {
    const name = nameOf(this.#prefix, 'lease', key);
    return Number(await this.#connection.send((client) => client.eval(LEASE, 1, name, holder, Math.ceil(ms)))) === 1;
  }

  async release(key: Key, holder: string): Promise<void> {
    await this.#connection.send((client) => client.eval(RELEASE, 1, nameOf(this.#prefix, 'lease', key), holder));
  }

  async addHits(hits: readonly (HitCount & { key: Key })[]): Promise<void> {
    const calls = hits.map(({ key, hits, lastHitAt }) => [this.#nameOf(key), hits, lastHitAt, this.#ttlSeconds]);
    await this.#evalEach(ADD_HITS, calls);
  }

  async usage(key: Key): Promise<HitCount | undefined> {
    const [hits, lastHitAt] = await this.#fields(key, 'hits', 'lastHitAt');
    return hits ? { hits: Number(hits), lastHitAt: Number(lastHitAt) } : undefined;
  }

  async addTallies(tallies: readonly Tally[]): Promise<void> {
    const seconds = Math.min(this.#ttlSeconds || Infinity, (DAYS_KEPT * DAY_MS) / 1000);
    const calls = tallies.map(({ scope, day, site, subject, name, amount }) => {
      const field = JSON.stringify([site, subject, name]);
      return [nameOfTallies(this.#prefix, scope, day), field, amount, seconds];
    });
    await this.#evalEach(ADD_TALLY, calls);
  }

  async tallies(scope: string): Promise<Tally[]> {
    const days = Array.from({ length: DAYS_KEPT }, (_, back) => dayBefore(back));
    const hashes = await this.#connection.send((client) =>
      Promise.all(days.map((day) => client.hgetall(nameOfTallies(this.#prefix, scope, day)))),
    );
    return days.flatMap((day, index) =>
      Object.entries(hashes[index] ?? {}).map(([field, amount]) => {
        const [site, subject, name] = JSON.parse(field);
        return { scope, day, site, subject, name, amount: Number(amount) };
      }),
    );
  }

  async close(): Promise<void> {
    this.#connection.close();
  }

  #fields(key: Key, ...names: string[]): Promise<(string | null)[]> {
    return this.#connection.send((client) => client.hmget(this.#nameOf(key), ...names));
  }

  /** Runs a script that counts, and so is never sent twice. Each call is a key and its arguments. */
  #evalEach(script: string, calls: (string | number)[][]): Promise<unknown> {
    return this.#connection.sendOnce((client) => Promise.all(calls.map((args) => client.eval(script, 1, ...args))));
  }

  /** Of the server that has the key. `undefined` for a user who may not ask. */
  async #info(key: Key): Promise<string | undefined> {
    const [, ...sections] = await this.#connection.send((client) =>
      repliesTo(client.pipeline().hexists(this.#nameOf(key), 'newest').info('persistence').info('memory')),
    );
    return sections.every((section) => typeof section === 'string') ? sections.join('') : undefined;
  }

  async #find(key: Key, tries = 1): Promise<CurrentState> {
    const [fields, info] = await this.#connection.send((client) =>
      repliesTo(client.pipeline().hmgetBuffer(this.#nameOf(key), 'newest', 'earlier').info('replication')),
    );
    // After a failover in a cluster, the read is sent on to the new primary, and INFO is answered by the old one.
    if (tries === 1 && /^role:slave/m.test(String(info))) return this.#find(key, 2);
    const [newest, earlier] = fields as (Buffer | null)[];
    // A user who may not ask INFO gets an error here, and so waits for no replica.
    const replicas = typeof info === 'string' ? this.#replicas.needed(info) : 0;
    return { newest: newest ?? Buffer.alloc(0), earlier: String(earlier ?? ''), replicas };
  }

  /** Runs a script that acts only if the entry is still as it was found. Then waits for the replicas. */
  async #change(key: Key, found: CurrentState, script: string, values: (string | number)[]): Promise<boolean> {
    const [done, replicas] = await this.#connection.sendOnce((client) => {
      const commands = client.pipeline().eval(script, 1, this.#nameOf(key), found.newest, ...values);
      // WAIT covers only the writes of its own connection.
      return repliesTo(found.replicas > 0 ? commands.wait(found.replicas, REPLICA_WAIT_MS) : commands);
    });
    if (Number(done) !== 1) return false;
    if (found.replicas === 0 || Number(replicas) >= found.replicas) return true;
    const problem = `took a write that a replica did not confirm within ${REPLICA_WAIT_MS} ms, so a failover could lose it`;
    throw unavailable(`${this.#connection.shown} ${problem}`, 'Check its replicas, and that this user may send WAIT.');
  }

  /** An invalid entry counts as a miss, so that the next write repairs it for every worker. */
  #entryIn(key: Key, record: string | null | undefined): Entry | undefined {
    if (!record) return undefined;
    const name = this.#nameOf(key);
    const entry = entryInRecord(parseJson(record), { key }, `the Redis key ${name}`);
    if (!entry) this.#warn('a stored entry is not valid, and was not run', { name });
    return entry;
  }

  #nameOf(key: Key): string {
    return nameOf(this.#prefix, 'entry', key);
  }
}

function linesOf(text: string | null | undefined): string[] {
  return text ? text.split('\n') : [];
}
