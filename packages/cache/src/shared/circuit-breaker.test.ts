import { chmodSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { EngramStoreError } from '@engram/base';
import { describe, expect, it, vi } from 'vitest';
import { install, start } from '../../test/processes.js';
import { clientOf, redisForTest, type Server } from '../../test/redis.js';
import { collect, KEY, scratchFile } from '../../test/scratch.js';
import { EVENTUALLY, worker, write } from '../../test/shared.js';
import { MemoryStore } from '../index.js';

const NEW = { ...KEY, id: 'new' };

type Change = (server: Server) => unknown;
const setting =
  (name: string, value: string): Change =>
  (server) =>
    clientOf(server).config('SET', name, value);
const becomeReplica: Change = async (server) => {
  const primary = await redisForTest();
  await primary.stop();
  await clientOf(server).replicaof('127.0.0.1', primary.port);
};

describe.each<[string, Change, Change, RegExp]>([
  ['down', (server) => server.stop(), (server) => server.start(), /cannot be used/],
  ['silent', (server) => server.pause(), (server) => server.resume(), /no answer/],
  ['full', setting('maxmemory', '1'), setting('maxmemory', '0'), /is full/],
  ['read-only', becomeReplica, (server) => clientOf(server).replicaof('NO', 'ONE'), /is read-only/],
])('a Redis that is %s', (_, fail, mend, cause) => {
  it('costs one warning, and gets what was learned meanwhile when it is back', async () => {
    const server = await redisForTest();
    const shared = await worker({ redis: server.url }, { signingKeys: ['key'], freshMs: 1 });
    await shared.put(KEY, write('known'));
    await fail(server);

    for (const after of [0, 1, 2]) {
      const lease = await shared.lease(NEW);
      expect((await shared.put(NEW, write(`try ${after}`, after)))?.revision).toBe(after + 1);
      await lease?.release();
      expect([(await shared.get(KEY))?.value, (await shared.get(NEW))?.value]).toEqual(['known', `try ${after}`]);
      shared.hit(KEY);
    }
    await expect(shared.direct.put(KEY, write('by hand', 1))).rejects.toBeInstanceOf(EngramStoreError);

    await mend(server);
    const other = await worker({ redis: server.url }, { signingKeys: ['key'] });
    await expect.poll(() => other.direct.get(NEW), EVENTUALLY).toMatchObject({ value: 'try 2', revision: 3 });
    expect(shared.warnings).toEqual([expect.stringMatching(cause)]);
  });
});

describe('when frozen', () => {
  it('a Redis that is down is an error, even for an entry that was read before, until it is back', async () => {
    const server = await redisForTest();
    await (await worker({ redis: server.url })).put(KEY, write('known'));
    const frozen = await worker({ redis: server.url }, { frozen: true, freshMs: 1 });
    await frozen.get(KEY);
    await server.stop();
    await expect(frozen.get(KEY)).rejects.toMatchObject({ name: 'EngramStoreError', code: 'store_unavailable' });
    await server.start();
    await expect.poll(() => frozen.get(KEY), EVENTUALLY).toMatchObject({ value: 'known' });
  });

  it('whatever a store of the caller’s throws is an EngramStoreError with no password', async () => {
    const get = () => Promise.reject(new Error('no route to postgres://ada:hunter2@db'));
    const frozen = await worker({ store: Object.assign(new MemoryStore(), { get }) }, { frozen: true });
    await expect(frozen.get(KEY)).rejects.toMatchObject({
      name: 'EngramStoreError',
      message: expect.stringContaining('no route to postgres://db'),
    });
  });
});

describe.each(['sqlite', 'files'] as const)('%s', (kind) => {
  it('that cannot be opened costs one warning, and is opened when it can be', async () => {
    const obstacle = scratchFile('folder');
    writeFileSync(obstacle, '');
    const backend = { [kind]: join(obstacle, 'memory') } as { sqlite: string };
    await expect(worker(backend, { frozen: true })).rejects.toBeInstanceOf(EngramStoreError);
    const shared = await worker(backend);
    await shared.put(KEY, write('learned'));
    expect((await shared.get(KEY))?.value).toBe('learned');
    rmSync(obstacle);
    await expect.poll(() => shared.direct.get(KEY), EVENTUALLY).toMatchObject({ value: 'learned' });
    expect(shared.warnings).toHaveLength(1);
  });

  it('in a read-only folder gives hits in silence, and one warning for what it cannot store', async () => {
    const path = scratchFile('memory');
    const writer = await worker({ [kind]: path } as { sqlite: string });
    await writer.put(KEY, write('known'));
    await writer.close();
    const main = install(`
      // Permissions do not bind root, and the user that replaces it may not be able to read the addon.
      await (await SqliteStore.open(path + '.missing', { readOnly: true })).close();
      if (process.getuid?.() === 0) process.setuid(65534);
      let warnings = 0;
      const shared = await SharedStore.open({ backend: { [name]: path }, log: { warn: () => warnings++, info() {} } });
      shared.hit(KEY);
      await shared.usage(KEY);
      const warm = [(await shared.get(KEY)).value, warnings];
      for (const after of [1, 2]) await shared.put(KEY, { value: 'healed', reason: 'heal', after });
      say([warm, [(await shared.get(KEY)).value, warnings]]);
      await shared.close();
    `);
    const names = (): string[] => readdirSync(dirname(path), { recursive: true }) as string[];
    const before = names();
    const chmodAll = (mode: number): void => {
      for (const name of ['', ...before]) chmodSync(join(dirname(path), name), mode);
    };
    chmodAll(0o555);
    const reader = start(main, path, kind);
    await reader.exited.finally(() => chmodAll(0o700));
    expect(await reader.heard()).toEqual([
      ['known', 0],
      ['healed', 1],
    ]);
    expect(names()).toEqual(before);
  });
});

describe('in an outage', () => {
  async function scene() {
    const store = new MemoryStore();
    await store.put(KEY, write('known'));
    const put = store.put.bind(store);
    const puts = vi.spyOn(store, 'put').mockRejectedValue(new Error('full'));
    return { store, put, puts, shared: await worker({ store }) };
  }

  it('only the first step waits for a store that never answers', async () => {
    const store = new MemoryStore();
    const reads = vi.spyOn(store, 'get').mockReturnValue(new Promise(() => {}));
    const shared = await worker({ store });
    for (let n = 0; n < 20; n++) expect(await shared.get(KEY)).toBeUndefined();
    expect(reads).toHaveBeenCalledOnce();
    expect(shared.warnings).toEqual([expect.stringContaining('did not answer')]);
  });

  it('revisions are still compared, and leases still hold within the process', async () => {
    const { shared } = await scene();
    await shared.put(KEY, write('healed', 1));
    expect(await shared.put(KEY, write('late', 1))).toBeUndefined();
    await shared.lease(KEY);
    await expect(shared.lease(KEY, AbortSignal.timeout(50))).rejects.toMatchObject({ name: 'TimeoutError' });
  });

  it('a lease that was taken before is still released, so that no other worker waits it out', async () => {
    const { store, shared } = await scene();
    const lease = await shared.lease(KEY);
    await shared.put(KEY, write('healed', 1));
    await lease?.release();
    await expect.poll(() => store.lease(KEY, 'other', 1)).toBe(true);
  });

  it('a write that waits gives way to another worker’s heal, and to a forget', async () => {
    const { store, put, shared } = await scene();
    await shared.put(KEY, write('mine', 1));
    await put(KEY, write('theirs', 1));
    expect((await shared.get(KEY))?.value).toBe('theirs');
    await shared.put(KEY, write('mine', 2));
    await store.delete(KEY);
    expect(await shared.get(KEY)).toBeUndefined();
  });

  it('a write that waits is stored on closing, unless it was deleted or overtaken', async () => {
    const { store, put, puts, shared } = await scene();
    await shared.put(KEY, write('mine', 1));
    await shared.put(NEW, write('kept'));
    await shared.put({ ...KEY, id: 'deleted' }, write('deleted'));
    expect(await shared.delete({ ...KEY, id: 'deleted' }, 1)).toBe(true);
    await put(KEY, write('theirs', 1));
    puts.mockRestore();
    await shared.close();
    expect((await collect(store.list())).map(({ value }) => value)).toEqual(['theirs', 'kept']);
  });

  it('a write that landed unconfirmed is not made twice, and the next one follows it', async () => {
    const { store, put, puts, shared } = await scene();
    puts.mockImplementation((...args) => put(...args).then(() => Promise.reject(new Error('no reply'))));
    await shared.put(KEY, write('second', 1));
    await shared.put(KEY, write('third', 2));
    expect((await shared.get(KEY))?.value).toBe('third');
    puts.mockRestore();
    await shared.close();
    expect((await store.history(KEY)).map(({ value }) => value)).toEqual(['third', 'second', 'known']);
  });

  it('at most a thousand writes wait', async () => {
    const { store, puts, shared } = await scene();
    for (let n = 0; n < 1100; n++) await shared.put({ ...KEY, kind: 'many', id: `${n}` }, write(n));
    puts.mockRestore();
    await shared.close();
    expect(await collect(store.list({ kind: 'many' }))).toHaveLength(1000);
  });
});

it.each(['sqlite', 'files'])('a frozen worker warns that there is no %s store at its path', async (kind) => {
  const shared = await worker({ [kind]: scratchFile('missing') } as never, { frozen: true });
  expect([await shared.get(KEY), shared.warnings]).toEqual([undefined, [expect.stringContaining('no memory at')]]);
});
