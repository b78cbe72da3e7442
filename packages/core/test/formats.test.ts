// What format 1 stored must run in every later release. The fixture is never written again: a new format adds another.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { productTable, TUESDAY } from './reading.js';
import { refusal, scene } from './scene.js';

const FIXTURE = join(import.meta.dirname, 'fixtures', 'memory-1.json');
const PRODUCTS = {
  type: 'array',
  items: {
    type: 'object',
    properties: { name: { type: 'string' }, price: { type: 'number' }, stock: { type: 'integer' } },
    required: ['name', 'price', 'stock'],
  },
};
const PAGE = `${productTable(TUESDAY)}<label>Note <input id="note"></label> <button onclick="hit('save ' + note.value)">Save</button>`;
const NOTICE = `<div role="dialog" aria-label="Newsletter" style="position:fixed;inset:0;background:#fff">Join our newsletter <button onclick="parentNode.remove()">No thanks</button></div>`;

test('an entry of each kind in format 1 is imported, and runs frozen', async () => {
  const { engram, open, hits } = await scene(PAGE);
  expect(await engram.memory.import(readFileSync(FIXTURE))).toMatchObject({ skipped: [] });
  expect(new Set((await engram.memory.list()).map(({ kind }) => kind))).toEqual(
    new Set(['act', 'exists', 'extract', 'observe', 'popups', 'task']),
  );

  const { page, show } = await open({ mode: 'frozen' });
  await page.act('keep my work');
  expect(await page.exists('the Note field')).toBe(true);
  expect(await page.extract('all products', PRODUCTS)).toEqual(TUESDAY);
  expect(await page.observe('keep my work')).toMatchObject([{ description: expect.stringContaining('Save') }]);
  await show(PAGE + NOTICE);
  expect(await page.task('note', { variables: { text: 'again' } })).toMatchObject({
    source: 'memory',
    data: { products: TUESDAY },
  });
  expect(hits).toEqual(['save ', 'save again']);
});

test('a task in a .vcr file of format 1 is imported, and runs frozen', async () => {
  const { engram, open, hits } = await scene(PAGE);
  await engram.memory.import(readFileSync(join(FIXTURE, '../task-1.vcr')));
  const { page } = await open({ mode: 'frozen' });
  expect(await page.task('note', { variables: { text: 'again' } })).toMatchObject({ data: { products: TUESDAY } });
  expect(hits).toEqual(['save again']);
});

test('a key that format 1 stored under the next column, past a hidden cell, still means its own row', async () => {
  const reviews = (...pairs) =>
    `<table><tr><th>Author<th>Reviewer<th>Actions</tr>${pairs
      .map(
        ([author, reviewer]) =>
          `<tr><td hidden>7<td>${author}<td>${reviewer}<td><button onclick="hit('${author}')">Remove</button>`,
      )
      .join('')}</table>`;
  const { engram, open, hits } = await scene(reviews(['Bob', 'Ada'], ['Ada', 'Cy'], ['Di', 'Ed']));
  await engram.memory.import(readFileSync(join(FIXTURE, '../hidden-cell-1.json')));
  const { page } = await open({ mode: 'frozen' });
  await page.act("click Remove in the 'Ada' row");
  expect((await refusal(page.act("click Remove in the 'Ed' row"))).code).toBe('owner_missing');

  // One that is learned today is not moved.
  const fresh = await open();
  for (const name of ['Di', 'Ada']) await fresh.page.act(`press Remove in the '${name}' row`);
  expect(hits).toEqual(['Ada', 'Di', 'Ada']);
});

// A recipe stores digests of the markup that it saw, and takes a value to be absent only if a record shows none that is
// new. So a change to what these lists match makes stored recipes refuse the very page that they were learned on.
test.each([
  ['STAND_IN_TEXT', 'the speakers', '<p class="room">TBD</p>'],
  ['CHOSEN_TEXT', 'the members', '<p class="status active">Active</p>'],
  ['AVATAR_CLASS', 'the guests', '<p class="host"><img class="avatar" width="9" height="9">Di</p>'],
])('%s: a recipe of format 1 for %s finds nothing new beside a missing value', async (_, intent, extra) => {
  const people = [{ name: 'Ada', city: 'Oslo' }, { name: 'Bob' }, { name: 'Cy', city: 'Rome' }];
  const card = ({ name, city }) =>
    `<div class="card"><h3>${name}</h3>${city ? `<p class="city">${city}</p>` : ''}${extra}</div>`;
  const { engram, open } = await scene(`<h1>People</h1><div>${people.map(card).join('')}</div>`);
  await engram.memory.import(readFileSync(join(FIXTURE, '../known-markup-1.json')));
  const { page } = await open({ mode: 'frozen' });
  const properties = { name: { type: 'string' }, city: { type: 'string' } };
  const schema = { type: 'array', items: { type: 'object', properties, required: ['name'] } };
  expect(await page.extract(intent, schema)).toEqual(people);
});
