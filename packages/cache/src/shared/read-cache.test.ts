import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { KEY } from '../../test/scratch.js';
import { worker, write } from '../../test/shared.js';
import { MemoryStore, RedisStore } from '../index.js';

beforeEach(() => void vi.useFakeTimers({ toFake: ['performance', 'Date', 'setTimeout', 'clearTimeout'] }));
afterEach(() => void vi.useRealTimers());

async function scene() {
  const store = new MemoryStore();
  await store.put(KEY, write(['learned']));
  const read = store.get.bind(store);
  return { store, read, reads: vi.spyOn(store, 'get'), shared: await worker({ store }, { freshMs: 2000 }) };
}

describe('the copy', () => {
  it('spares the store a second read, of an entry or of its absence, and shares no object', async () => {
    const { shared, reads } = await scene();
    const [first] = await Promise.all([shared.get(KEY), shared.get(KEY), shared.get({ ...KEY, id: 'none' })]);
    (first?.value as string[] | undefined)?.push('changed');
    expect((await shared.get(KEY))?.value).toEqual(['learned']);
    expect(await shared.get({ ...KEY, id: 'none' })).toBeUndefined();
    expect(reads).toHaveBeenCalledTimes(2);
  });

  it('shows another worker’s heal, and its forget, once freshMs has passed', async () => {
    const { store, shared } = await scene();
    await shared.get(KEY);
    await store.put(KEY, write('healed', 1));
    vi.advanceTimersByTime(2000);
    expect((await shared.get(KEY))?.value).toBe('healed');
    await store.delete(KEY);
    vi.advanceTimersByTime(2000);
    expect(await shared.get(KEY)).toBeUndefined();
  });

  it('is renewed in the background while it is in steady use', async () => {
    const { store, shared } = await scene();
    await shared.get(KEY);
    await store.put(KEY, write('healed', 1));
    vi.advanceTimersByTime(1500);
    expect((await shared.get(KEY))?.revision).toBe(1);
    await vi.advanceTimersByTimeAsync(1);
    expect((await shared.get(KEY))?.revision).toBe(2);
  });

  it('shows this process’s own changes at once, even past a slow read', async () => {
    const { shared, read, reads } = await scene();
    let answer = (): void => {};
    const old = await read(KEY);
    reads.mockImplementationOnce(() => new Promise((resolve) => (answer = () => resolve(old))));
    const slow = shared.get(KEY);
    await shared.put(KEY, write('healed', 1));
    answer();
    await slow;
    expect((await shared.get(KEY))?.value).toBe('healed');
    await shared.direct.delete(KEY);
    expect(await shared.get(KEY)).toBeUndefined();
  });

  it.each([
    ['healed', 2],
    ['forgotten and learned again', 1],
  ])('does not let a worker write over an entry that was %s behind it', async (_, revision) => {
    const { store, shared } = await scene();
    await shared.get(KEY);
    vi.advanceTimersByTime(10);
    if (revision === 1) await store.delete(KEY);
    await store.put(KEY, write('newer', revision - 1));
    expect(await shared.put(KEY, write('stale', 1))).toBeUndefined();
    expect(await shared.get(KEY)).toMatchObject({ value: 'newer', revision });
  });

  it.each([
    [2000, 'small'],
    [17, 'x'.repeat(1_000_000)],
  ])('gives up the entry that was used longest ago, after %i more', async (count, value) => {
    const { shared, reads } = await scene();
    const kept = { ...KEY, id: 'kept' };
    await shared.get(KEY);
    for (let n = 0; n < count; n++) {
      await shared.get(kept);
      await shared.put({ ...KEY, id: `${n}` }, write(value));
    }
    reads.mockClear();
    await Promise.all([shared.get(kept), shared.get(KEY)]);
    expect(reads.mock.calls).toEqual([[KEY]]);
  });
});

describe('hits', () => {
  it('are written in one batch, later, and the rest on closing', async () => {
    const { store, shared } = await scene();
    const batches = vi.spyOn(store, 'addHits');
    for (let n = 0; n < 3; n++) shared.hit(KEY);
    await vi.advanceTimersByTimeAsync(4000);
    expect(batches).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(1000);
    expect(batches).toHaveBeenCalledOnce();
    shared.hit(KEY);
    await shared.close();
    expect(await store.usage(KEY)).toEqual({ hits: 4, lastHitAt: Date.now() });
  });

  it('are written well before a short TTL has run out', async () => {
    const opening = vi.spyOn(RedisStore, 'open');
    onTestFinished(() => opening.mockRestore());
    const { store } = await scene();
    opening.mockResolvedValue(store as never);
    (await worker({ redis: 'redis://unused', ttlSeconds: 3 })).hit(KEY);
    await vi.advanceTimersByTimeAsync(300);
    expect((await store.usage(KEY))?.hits).toBe(1);
  });

  it('are not written when frozen, and nor is anything else', async () => {
    const { store } = await scene();
    const frozen = await worker({ store }, { frozen: true });
    frozen.hit(KEY);
    await frozen.lease(KEY);
    await expect(frozen.put(KEY, write(2, 1))).rejects.toThrow('is read-only');
    await expect(frozen.prune({ before: Infinity })).rejects.toThrow('is read-only');
    expect(await store.lease(KEY, 'other', 1000)).toBe(true);
    await frozen.close();
    expect([await store.usage(KEY), (await store.get(KEY))?.revision]).toEqual([undefined, 1]);
  });
});
