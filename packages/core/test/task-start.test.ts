import { expect, it } from 'vitest';
import { scene } from './scene.js';
import { acts, dryRun, record, replay } from './task-scene.js';

it('starts each run on a fresh page, also when its url has a route in the hash', async () => {
  const at = await scene(`<script>let items = 0</script>
    <button onclick="items++">Add</button><button onclick="hit('items=' + items)">Order</button>`);
  const url = `${at.site.url}#/cart`;
  expect(await record(at, acts('click Add', 'click Order'), { url })).toEqual(['items=1']);
  expect(await replay(at, { url })).toEqual(['items=1']);
});

it('lists a task in a dry run while an agent works on the same page', async () => {
  const at = await scene(`<button onclick="hit('added')">Add</button><button onclick="hit('ordered')">Order</button>`);
  await record(at, acts('click Add'));
  const other = await at.page.startTask('another task');
  expect(await dryRun(at)).toEqual(['click the "Add" button']);
  await at.page.act('click Order');
  expect(await other.finish({ success: true })).toMatchObject({ saved: true, steps: { length: 1 } });
  expect(at.hits).toEqual(['ordered']);
});
