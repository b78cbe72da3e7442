// The BullMQ queue on the memory's Redis. Each scope has one.
import { createHash } from 'node:crypto';
import { EngramConfigError } from '@engram/base';
import { clientFor, type IoredisClient, parseRedisUrl } from '@engram/cache';
import type { Host } from '@engram/core/host';
import { badInput } from '../failure.js';

export interface QueueConnection {
  bullmq: typeof import('bullmq');
  name: string;
  options: { connection: IoredisClient; prefix: string };
  signingKeys: string[];
}

export function redisUrlOf({ cacheBackend, redisUrl }: Host['config']): string {
  if (cacheBackend === 'redis' && redisUrl) return redisUrl;
  throw badInput('a queue needs the memory to be in Redis', 'Pass --store redis://HOST, or set ENGRAM_REDIS_URL.');
}

export async function loadBullmq(): Promise<QueueConnection['bullmq']> {
  return import('bullmq').catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== 'ERR_MODULE_NOT_FOUND') throw cause;
    throw new EngramConfigError('invalid_option', 'a queue needs the package bullmq', {
      remedy: 'Install it beside Engram: npm install bullmq',
      cause,
    });
  });
}

/** Throws if Redis is out, or would not keep the ledger. From then on, its commands wait through any outage. */
export async function connect({ config, ledger }: Host): Promise<QueueConnection> {
  const [url, bullmq] = [redisUrlOf(config), await loadBullmq()];
  await ledger.checkDurable();
  const connection = await clientFor(parseRedisUrl(url), { patient: true });
  connection.on('error', () => {});
  // The braces put all of a queue's keys on one node of a cluster.
  const name = `{${createHash('sha256').update(config.scope).digest('hex').slice(0, 16)}}`;
  const prefix = `${config.redisKeyPrefix ?? 'engram:'}queue`;
  return { bullmq, name, options: { connection, prefix }, signingKeys: [config.signingKey ?? []].flat() };
}
