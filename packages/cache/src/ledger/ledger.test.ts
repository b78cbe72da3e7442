import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startRedis } from '../../../../testing/redis.mjs';
import { Ledger } from './ledger.js';

const JOB = { id: 'refund', key: '1044' };
const folder = () => mkdtempSync(join(tmpdir(), 'ledger-'));

async function redis(lines) {
  const server = await startRedis(lines);
  onTestFinished(() => server.close());
  return server;
}

function open(backend) {
  const ledger = new Ledger(backend, 'default');
  onTestFinished(() => ledger.close());
  return ledger;
}

describe.each([
  ['SQLite', async () => ({ sqlite: join(folder(), 'cache.db') })],
  ['a folder', async () => ({ files: folder() })],
  ['Redis', async () => ({ redis: (await redis()).url })],
])('in %s', (_, backendOf) => {
  it('one of the attempts that race may write, and a loser does not undo its entry', async () => {
    const backend = await backendOf();
    const claims = [];
    for (let count = 0; count < 4; count++) claims.push(await open(backend).claim(JOB, JOB));
    const begun = await Promise.allSettled(claims.map((claim) => claim.begin()));
    expect(begun.map(({ status, reason }) => reason?.code ?? status).sort()).toEqual([
      'fulfilled',
      ...Array(3).fill('unfinished'),
    ]);
    await claims.find(({ isOwn }) => !isOwn).end({ status: 'failed' });

    const ledger = open(backend);
    expect((await ledger.claim(JOB, JOB)).record.status).toBe('unknown');
    expect(await ledger.prune({ before: Infinity })).toBe(0);
    await ledger.mark(JOB, false);
    await expect((await ledger.claim(JOB, JOB)).begin()).resolves.toBeUndefined();
  });
});

it('an entry in Redis has no TTL, and outlives a crash', async () => {
  const server = await redis(['appendfsync always']);
  const ledger = open({ redis: server.url, ttlSeconds: 60 });
  await (await ledger.claim(JOB, JOB)).begin();
  await server.kill();
  await server.start();
  expect((await ledger.claim(JOB, JOB)).record.status).toBe('unknown');
  const client = new Redis(server.url);
  onTestFinished(() => client.disconnect());
  expect(await Promise.all((await client.keys('*')).map((key) => client.ttl(key)))).toEqual([-1]);
});

it.each([
  [['appendonly no'], 'a restart would lose the ledger'],
  [['maxmemory 100mb', 'maxmemory-policy allkeys-lru'], 'may evict'],
])('a Redis with %j is refused', async (lines, message) => {
  await expect(open({ redis: (await redis(lines)).url }).claim(JOB, JOB)).rejects.toThrow(message);
});
