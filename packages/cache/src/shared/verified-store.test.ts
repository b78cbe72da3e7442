import { describe, expect, it } from 'vitest';
import { collect, KEY } from '../../test/scratch.js';
import { worker, write } from '../../test/shared.js';
import { type Entry, type Key, MemoryStore, SharedStore, type Write } from '../index.js';

const SIGNED = { signingKeys: ['the key'] };
const VALUE = { format: 1, steps: [{ name: 'Save', role: 'button' }] };

async function signedEntry(signingKeys = SIGNED.signingKeys): Promise<Entry> {
  return (await (await worker({ store: new MemoryStore() }, { signingKeys })).put(KEY, write(VALUE))) as Entry;
}

describe('with a signing key', () => {
  it.each<[string, Partial<Key>, Partial<Write>]>([
    ['unsigned', {}, { signature: undefined }],
    ['signed with nothing', {}, { signature: '' }],
    ['altered', {}, { value: { format: 1, steps: [{ name: 'Delete', role: 'button' }] } }],
    ['given another reason', {}, { reason: 'approved' }],
    ['moved under another id', { id: 'click Delete' }, {}],
    ['moved to another scope', { scope: 'team' }, {}],
    ['moved to another site', { site: 'https://bank.test' }, {}],
    ['moved to another kind', { kind: 'exists' }, {}],
  ])('an entry that is %s is a miss, logged once, and can be learned again', async (_, moved, changed) => {
    const [store, key] = [new MemoryStore(), { ...KEY, ...moved }];
    await store.put(key, { ...(await signedEntry()), after: 0, ...changed });
    const shared = await worker({ store }, SIGNED);
    expect([await shared.get(key), await shared.direct.get(key)]).toEqual([undefined, undefined]);
    expect([await collect(shared.list()), await shared.direct.history(key)]).toEqual([[], []]);
    expect(shared.warnings).toEqual([expect.stringMatching(/was not run/)]);

    await shared.put(key, write('learned again'));
    expect(await shared.get(key)).toMatchObject({ revision: 2, value: 'learned again' });
    await expect(shared.rollBack(key, 1)).rejects.toThrow('has no revision 1');
  });

  it('an entry outlasts a change in the order of its names, and what JSON drops', async () => {
    const store = new MemoryStore();
    const value = { steps: [{ role: 'button', name: 'Save' }], format: 1 };
    await store.put(KEY, { ...(await signedEntry()), value, after: 0 });
    const shared = await worker({ store }, SIGNED);
    expect((await shared.get(KEY))?.value).toEqual(VALUE);
    await shared.put(KEY, write({ gone: undefined, at: new Date(0), list: [undefined] }, 1));
    expect((await shared.get(KEY))?.revision).toBe(2);
  });

  it('a writer that found nothing still loses to one that came between', async () => {
    const shared = await worker({ store: new MemoryStore() }, SIGNED);
    await shared.put(KEY, write('first'));
    expect(await shared.put(KEY, write('late'))).toBeUndefined();
  });

  it('an untrusted entry in a later format is not written over', async () => {
    const store = new MemoryStore();
    await store.put(KEY, write({ format: 2 }));
    await expect((await worker({ store }, SIGNED)).put(KEY, write(VALUE))).rejects.toMatchObject({
      code: 'store_too_new',
    });
    expect(await store.history(KEY)).toHaveLength(1);
  });

  it('a rollback restores the last trusted revision from under an untrusted one', async () => {
    const store = new MemoryStore();
    const shared = await worker({ store }, SIGNED);
    await shared.put(KEY, write('good'));
    await store.put(KEY, write('planted', 1));
    expect(await shared.rollBack(KEY)).toMatchObject({ revision: 3, value: 'good' });
  });

  it('keys are rotated with no entry lost', async () => {
    const store = new MemoryStore();
    const withKeys = (...signingKeys: string[]) => worker({ store }, { signingKeys });
    await (await withKeys('old')).put(KEY, write(VALUE));
    await store.put({ ...KEY, id: 'unsigned' }, write(VALUE));
    const [both, onlyNew] = [await withKeys('new', 'old'), await withKeys('new')];
    expect([(await both.get(KEY))?.value, await onlyNew.get(KEY)]).toEqual([VALUE, undefined]);
    expect([await both.resign(), await both.resign()]).toEqual([1, 0]);
    expect(await collect(onlyNew.list())).toMatchObject([{ key: KEY, value: VALUE }]);
    expect(await (await withKeys('old')).get(KEY)).toBeUndefined();
  });

  it.each([[['']], [['key', ' ']], ['key'], [[7]]])('the keys %j are refused', async (keys) => {
    const options = { backend: { store: new MemoryStore() }, signingKeys: keys as string[] };
    await expect(SharedStore.open(options)).rejects.toMatchObject({ code: 'invalid_option' });
  });
});

describe('with no signing key', () => {
  it('a signed entry is read, with one warning that the key is missing', async () => {
    const store = new MemoryStore();
    await store.put(KEY, { ...(await signedEntry()), after: 0 });
    const shared = await worker({ store });
    for (const _ of [1, 2]) expect((await shared.get(KEY))?.value).toEqual(VALUE);
    expect(shared.warnings).toEqual([expect.stringContaining('no signingKey is set')]);
  });

  it.each([{ revision: 'one' }, { value: undefined }, { key: { ...KEY, scope: 'other' } }])(
    'an entry with %j from a store of the caller’s is a logged miss',
    async (flaw) => {
      const entry = { ...(await signedEntry()), ...flaw };
      const shared = await worker({ store: Object.assign(new MemoryStore(), { get: async () => entry }) });
      expect(await shared.get(KEY)).toBeUndefined();
      expect(shared.warnings).toHaveLength(1);
    },
  );
});
