// Makes the ioredis client for a URL. ioredis is loaded here, so a process that uses no Redis never pays for it.
import { isIP } from 'node:net';
import type { Cluster, Redis, RedisOptions } from 'ioredis';
import type { RedisUrl } from './url.js';

export type IoredisClient = Redis | Cluster;

/** A connection that owes an answer for this long is taken for dead, and is made anew. */
const SILENCE_MS = 3000;

function retryDelay(tries: number): number {
  return Math.min(tries * 50, 1000) + Math.random() * 50;
}

export async function clientFor(address: RedisUrl): Promise<IoredisClient> {
  const { Redis, Cluster } = (await import('ioredis')).default as unknown as typeof import('ioredis');
  const { topology, nodes, username, password, db, name, sentinelUsername, sentinelPassword } = address;
  const { host } = nodes[0];
  // Node sends no server name unasked, and hosted services route by it.
  const tls = address.tls ? { servername: nodes.length === 1 && !isIP(host) ? host : undefined } : undefined;
  const common = {
    username,
    password,
    tls,
    // RESP3 would add nothing here, and not every proxy speaks it.
    protocol: 2,
    connectTimeout: SILENCE_MS,
    socketTimeout: SILENCE_MS,
    disconnectTimeout: 100,
    // A command fails with its connection. Sent again later, it would land after its caller was told that it had not.
    maxRetriesPerRequest: 0,
    autoResendUnfulfilledCommands: false,
  } satisfies RedisOptions;

  if (topology === 'cluster') {
    return new Cluster(nodes, {
      redisOptions: common,
      lazyConnect: true,
      enableOfflineQueue: false,
      clusterRetryStrategy: retryDelay,
      // A certificate is for the name, which ioredis would otherwise replace with its address.
      ...(tls && { dnsLookup: (hostname, done) => done(null, hostname) }),
    });
  }
  const single: RedisOptions = {
    ...common,
    db,
    lazyConnect: true,
    enableOfflineQueue: false,
    retryStrategy: retryDelay,
  };
  if (topology === 'single') return new Redis({ ...single, ...nodes[0] });
  return new Redis({
    ...single,
    sentinels: nodes,
    name,
    sentinelUsername,
    sentinelPassword,
    sentinelTLS: tls,
    enableTLSForSentinelMode: address.tls,
    sentinelCommandTimeout: 1000,
    // Leaves the old primary as soon as the sentinels announce a new one.
    failoverDetector: true,
    reconnectOnError: ({ message }) => message.startsWith('READONLY'),
  });
}
