import { setTimeout as sleep } from 'node:timers/promises';
import type { ChainableCommander, Cluster, Redis } from 'ioredis';
import { within } from '../deadline.js';
import { storeClosed } from '../errors.js';
import type { IoredisClient } from './client.js';
import { explain, isDropped, unreachable } from './errors.js';

const ANSWER_WITHIN_MS = 2000;
const PAUSE_MS = 20;

/** A client, ours or the caller's, behind one rule: every exchange ends soon, in an answer or an `EngramStoreError`. */
export class RedisConnection {
  /** The server, for messages. */
  readonly shown: string;
  readonly #client: IoredisClient;
  readonly #owned: boolean;
  #lastError: unknown;
  /** Why the present connection, which may yet say that it is ready, must not be used. */
  #refusal: Error | undefined;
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
      this.#refusal = error;
      client.disconnect(true);
    });
    client.on('connect', () => {
      this.#refusal = undefined;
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

  /** For commands that may be sent twice. A connection that drops, as an idle one may, is no outage if it comes back. */
  send<T>(work: (client: IoredisClient) => Promise<T>): Promise<T> {
    return this.#exchange(work, true);
  }

  sendOnce<T>(work: (client: IoredisClient) => Promise<T>): Promise<T> {
    return this.#exchange(work, false);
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

  async #exchange<T>(work: (client: IoredisClient) => Promise<T>, repeatable: boolean): Promise<T> {
    let late = false;
    const attempt = async (): Promise<T> => {
      if (this.#closed) throw storeClosed();
      if (this.#client.status !== 'ready') await this.#ready();
      if (this.#refusal) throw this.#refusal;
      // Nothing is sent once the caller has been told that it failed.
      if (late) throw new Error('it connected too late');
      return work(this.#client).catch(async (error) => {
        if (!repeatable || late || !isDropped(error)) throw error;
        await sleep(PAUSE_MS);
        return attempt();
      });
    };
    try {
      return await within(ANSWER_WITHIN_MS, attempt(), () => {
        late = true;
        return (this.#lastError as Error) ?? unreachable(this.shown, `no answer within ${ANSWER_WITHIN_MS} ms`);
      });
    } catch (error) {
      throw explain(this.#refusal ?? error, this.shown);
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

/** The replies to commands that went together on one connection. Any but the first may be the error that it met. */
export async function repliesTo(commands: ChainableCommander): Promise<unknown[]> {
  const replies = (await commands.exec()) ?? [];
  if (replies[0]?.[0]) throw replies[0][0];
  return replies.map(([error, reply]) => error ?? reply);
}

/** ioredis forgets a node that is down, and a list that left it out would be short with no sign of it. */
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
