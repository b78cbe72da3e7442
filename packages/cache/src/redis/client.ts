// Makes the ioredis client for a URL. ioredis is loaded here, so a process that uses no Redis never pays for it.
import { isIP } from 'node:net';
import type { Cluster, Redis, RedisOptions } from 'ioredis';
import type { RedisUrl } from './url.js';

export type IoredisClient = Redis | Cluster;

/** A connection with no reply for this long is treated as dead, and is reopened. */
const SOCKET_TIMEOUT_MS = 3000;

function retryDelay(tries: number): number {
  return Math.min(tries * 50, 1000) + Math.random() * 50;
}

/** The commands of a `patient` client wait for as long as it takes, through outages too, as a queue's must. */
export async function clientFor(url: RedisUrl, { patient = false } = {}): Promise<IoredisClient> {
  const { Redis, Cluster } = (await import('ioredis')).default as unknown as typeof import('ioredis');
  const { topology, nodes, username, password, db, name, sentinelUsername, sentinelPassword } = url;
  const { host } = nodes[0];
  // Node sends no SNI name by default, and hosted services route by it.
  const tls = url.tls ? { servername: nodes.length === 1 && !isIP(host) ? host : undefined } : undefined;
  const common = {
    username,
    password,
    tls,
    // RESP3 would add nothing here, and not every proxy speaks it.
    protocol: 2,
    connectTimeout: SOCKET_TIMEOUT_MS,
    disconnectTimeout: 100,
    // Otherwise a command fails with its connection. If it were resent, it could take effect after its caller had seen it fail.
    ...(patient
      ? { maxRetriesPerRequest: null }
      : { socketTimeout: SOCKET_TIMEOUT_MS, maxRetriesPerRequest: 0, autoResendUnfulfilledCommands: false }),
  } satisfies RedisOptions;
  const queueing = { lazyConnect: true, enableOfflineQueue: patient };

  if (topology === 'cluster') {
    return new Cluster(nodes, {
      redisOptions: common,
      ...queueing,
      clusterRetryStrategy: retryDelay,
      // The certificate is for the host name, which ioredis would otherwise replace with its IP address.
      ...(tls && { dnsLookup: (hostname, done) => done(null, hostname) }),
    });
  }
  const single: RedisOptions = { ...common, ...queueing, db, retryStrategy: retryDelay };
  if (topology === 'single') return new Redis({ ...single, ...nodes[0] });
  return new Redis({
    ...single,
    sentinels: nodes,
    name,
    sentinelUsername,
    sentinelPassword,
    sentinelTLS: tls,
    enableTLSForSentinelMode: url.tls,
    sentinelCommandTimeout: 1000,
    // Leaves the old primary as soon as the sentinels announce a new one.
    failoverDetector: true,
    reconnectOnError: ({ message }) => message.startsWith('READONLY'),
  });
}
