import { expect, it } from 'vitest';
import { KEY } from '../test/scratch.js';
import { worker } from '../test/shared.js';
import { BufferedStore } from './buffered-store.js';
import { MemoryStore } from './index.js';

const adding = (item: string) => (old) => ({ format: 1, items: [...(old?.items ?? []), item] });

async function scene() {
  const shared = await worker({ store: new MemoryStore() });
  return { shared, held: new BufferedStore(shared) };
}

it('shows its writes only to itself, until they are committed', async () => {
  const { shared, held } = await scene();
  await held.revise(KEY, 'learned', adding('a'));
  expect([(await held.get(KEY))?.value.items, await shared.get(KEY)]).toEqual([['a'], undefined]);
  await held.commit();
  await held.commit();
  expect(await shared.get(KEY)).toMatchObject({ revision: 1, reason: 'learned', value: { items: ['a'] } });
});

it("commits on top of another worker's write", async () => {
  const { shared, held } = await scene();
  await held.revise(KEY, 'learned', adding('mine'));
  await shared.revise(KEY, 'learned', adding('theirs'));
  await held.commit();
  expect((await shared.get(KEY))?.value.items).toEqual(['theirs', 'mine']);
});

it('never commits a write that was taken back', async () => {
  const { shared, held } = await scene();
  await held.revise(KEY, 'learned', adding('kept'));
  await held.revert(await held.revise(KEY, 'healed', adding('doubted')));
  await held.commit();
  expect((await shared.get(KEY))?.value.items).toEqual(['kept']);
});
