import { afterEach, describe, expect, it, vi } from 'vitest';
import { collect, KEY } from '../../test/scratch.js';
import { worker, write } from '../../test/shared.js';
import { MemoryStore } from '../index.js';

afterEach(() => void vi.useRealTimers());

describe('a rollback', () => {
  it('writes the revision before the newest, or the one that is named, as a new one', async () => {
    const shared = await worker({ store: new MemoryStore() });
    for (const [after, value] of ['a', 'b', 'c'].entries()) await shared.put(KEY, write(value, after));
    expect(await shared.rollBack(KEY)).toMatchObject({ revision: 4, value: 'b', reason: 'rolled back to revision 2' });
    expect(await shared.rollBack(KEY, 1)).toMatchObject({ revision: 5, value: 'a' });
    expect(await shared.rollBack(KEY, 5)).toEqual(await shared.get(KEY));
  });

  it('says which revisions there are, when it has not the one that it needs', async () => {
    const shared = await worker({ store: new MemoryStore() });
    await expect(shared.rollBack(KEY)).rejects.toThrow('Nothing is stored');
    await shared.put(KEY, write('a'));
    for (const revision of [undefined, 0, 7, Number.NaN]) {
      await expect(shared.rollBack(KEY, revision)).rejects.toMatchObject({
        name: 'EngramConfigError',
        code: 'invalid_argument',
        facts: { kept: [1] },
      });
    }
  });
});

describe('pruning', () => {
  it('removes what was neither written nor hit since then, trusted or not, within the filter', async () => {
    const store = new MemoryStore();
    const shared = await worker({ store }, { signingKeys: ['key'] });
    const keyOf = (id: string) => ({ ...KEY, id });
    vi.setSystemTime(1000);
    for (const id of ['idle', 'hit', 'healed']) await shared.put(keyOf(id), write(id));
    await store.put(keyOf('unsigned'), write(1));
    await shared.put({ ...keyOf('theirs'), scope: 'other' }, write(1));
    vi.setSystemTime(3000);
    shared.hit(keyOf('hit'));
    await shared.put(keyOf('healed'), write('again', 1));

    const options = { before: 2000, filter: { scope: KEY.scope } };
    expect(await shared.prune({ ...options, dryRun: true })).toEqual(['idle', 'unsigned'].map(keyOf));
    expect(await shared.prune(options)).toEqual(['idle', 'unsigned'].map(keyOf));
    expect((await collect(store.list())).map(({ key }) => key.id)).toEqual(['hit', 'healed', 'theirs']);
  });

  it('spares an entry that is healed while it runs, and needs a time', async () => {
    const store = new MemoryStore();
    const shared = await worker({ store });
    await shared.put(KEY, write(1));
    store.usage = async () => void (await store.put(KEY, write(2, 1)));
    expect(await shared.prune({ before: Infinity })).toEqual([]);
    await expect(shared.prune({ before: Number.NaN })).rejects.toMatchObject({ code: 'invalid_argument' });
    expect((await shared.get(KEY))?.value).toBe(2);
  });
});
