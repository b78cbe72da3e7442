import { setTimeout as sleep } from 'node:timers/promises';
import type { ChainableCommander, Cluster, Redis } from 'ioredis';
import { within } from '../deadline.js';
import { storeClosed } from '../errors.js';
import type { IoredisClient } from './client.js';
import { explain, isDropped, unreachable } from './errors.js';

const TIMEOUT_MS = 2000;
const PAUSE_MS = 20;

/** Wraps an ioredis client, so that every command soon ends in a reply or an `EngramStoreError`. */
export class RedisConnection {
  /** The server, for messages. */
  readonly shown: string;
  readonly #client: IoredisClient;
  readonly #owned: boolean;
  #lastError: unknown;
  /** SELECT failed, so this connection must not be used even if it reports that it is ready. */
  #selectError: Error | undefined;
  #connecting: Promise<void> | undefined;
  #stopWaiting: ((error: unknown) => void) | undefined;
  #closed = false;

  constructor(client: IoredisClient, shown: string, owned: boolean) {
    this.#client = client;
    this.shown = shown;
    this.#owned = owned;
    if (!owned) return;
    client.on('error', (error: Error & { command?: { name: string } }) => {
      this.#lastError = error;
      if (error.command?.name !== 'select') return;
      // ioredis would carry on in database 0, which may be another tenant's.
      this.#selectError = error;
      client.disconnect(true);
    });
    client.on('connect', () => {
      this.#selectError = undefined;
    });
    client.on('ready', () => {
      this.#lastError = undefined;
    });
  }

  /** What the caller's client puts before every key, except in SCAN. */
  get clientPrefix(): string {
    const { keyPrefix, redisOptions } = this.#client.options as Cluster['options'];
    return String(keyPrefix || redisOptions?.keyPrefix || '');
  }

  get hasSentinels(): boolean {
    return Boolean((this.#client as Redis).options.sentinels);
  }

  /** For idempotent commands. They are retried if the connection drops, as an idle one may. */
  send<T>(work: (client: IoredisClient) => Promise<T>): Promise<T> {
    return this.#send(work, true);
  }

  sendOnce<T>(work: (client: IoredisClient) => Promise<T>): Promise<T> {
    return this.#send(work, false);
  }

  /** The servers that hold the keys between them. */
  primaries(): Promise<Redis[]> {
    return this.send(async (client) => (client.isCluster ? primariesOf(client as Cluster) : [client as Redis]));
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#stopWaiting?.(storeClosed());
    if (this.#owned) this.#client.disconnect();
  }

  async #send<T>(work: (client: IoredisClient) => Promise<T>, repeatable: boolean): Promise<T> {
    let late = false;
    const attempt = async (): Promise<T> => {
      if (this.#closed) throw storeClosed();
      if (this.#client.status !== 'ready') await this.#ready();
      if (this.#selectError) throw this.#selectError;
      // Nothing is sent once the caller has been told that it failed.
      if (late) throw new Error('it connected too late');
      return work(this.#client).catch(async (error) => {
        if (!repeatable || late || !isDropped(error)) throw error;
        await sleep(PAUSE_MS);
        return attempt();
      });
    };
    try {
      return await within(TIMEOUT_MS, attempt(), () => {
        late = true;
        return (this.#lastError as Error) ?? unreachable(this.shown, `no answer within ${TIMEOUT_MS} ms`);
      });
    } catch (error) {
      throw explain(this.#selectError ?? error, this.shown);
    }
  }

  /** Settles with the next attempt to connect. One set of listeners serves all who wait. */
  #ready(): Promise<void> {
    const client = this.#client;
    if (client.status === 'end' && !this.#owned) throw new Error('its client has been closed');
    this.#connecting ??= new Promise<void>((resolve, reject) => {
      const settle = (error?: unknown): void => {
        client.off('ready', settle).off('error', settle);
        this.#connecting = this.#stopWaiting = undefined;
        if (error) reject(error);
        else resolve();
      };
      this.#stopWaiting = settle;
      client.on('ready', settle).on('error', settle);
      // Its failure comes as an event too.
      if (client.status === 'wait' || client.status === 'end') client.connect().catch(() => {});
    });
    return this.#connecting;
  }
}

/** The replies to a pipeline. An error in the first is thrown, and any later one is returned as a value. */
export async function repliesTo(commands: ChainableCommander): Promise<unknown[]> {
  const replies = (await commands.exec()) ?? [];
  if (replies[0]?.[0]) throw replies[0][0];
  return replies.map(([error, reply]) => error ?? reply);
}

/** Throws if a primary is down. ioredis just omits such a node, which would make `list` silently incomplete. */
async function primariesOf(cluster: Cluster): Promise<Redis[]> {
  await new Promise<void>((resolve, reject) =>
    cluster.refreshSlotsCache((error) => (error ? reject(error) : resolve())),
  );
  const nodes = new Map(cluster.nodes().map((node) => [`${node.options.host}:${node.options.port}`, node]));
  return [...new Set(cluster.slots.flatMap((holders) => holders.slice(0, 1)))].map((address) => {
    const node = nodes.get(address);
    if (!node) throw new Error(`its node ${address} is down`);
    return node;
  });
}
