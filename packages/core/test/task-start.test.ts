import { expect, it } from 'vitest';
import { scene } from './scene.js';
import { acts, record, replay } from './task-scene.js';

it('starts each run on a fresh page, also when its url has a route in the hash', async () => {
  const at = await scene(`<script>let items = 0</script>
    <button onclick="items++">Add</button><button onclick="hit('items=' + items)">Order</button>`);
  const url = `${at.site.url}#/cart`;
  expect(await record(at, acts('click Add', 'click Order'), { url })).toEqual(['items=1']);
  expect(await replay(at, { url })).toEqual(['items=1']);
});
