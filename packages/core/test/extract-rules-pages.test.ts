// What `extract` reads with no model beyond a plain table, and how it follows a list over several pages.
import { describe, expect, it } from 'vitest';
import { BRIEFLY, refusal, scene } from './scene.js';

const strings = (...keys) => ({
  type: 'array',
  items: {
    type: 'object',
    properties: Object.fromEntries(keys.map((key) => [key, { type: 'string' }])),
    required: keys,
  },
});
const table = (headers, rows) =>
  `<table><tr><th>${headers.join('<th>')}${rows.map((row) => `<tr><td>${row.join('<td>')}`).join('')}</table>`;

it('reads cards by their headings and classes', async () => {
  const card = (title, author) =>
    `<div class="card"><h3>${title}</h3><p class="card__author">${author}</p><p>On the shelf</p></div>`;
  const { page } = await scene(`<h1>Books</h1><div>${card('Salt', 'Ada')}${card('Roads', 'Bea')}</div>`);
  expect(await page.extract('all books', strings('title', 'author'))).toEqual([
    { title: 'Salt', author: 'Ada' },
    { title: 'Roads', author: 'Bea' },
  ]);
});

it('reads a cell without its badge or its small print, and two equal lines as one', async () => {
  const row = (name, town) => [
    `<div>${name}</div><div class="text-muted">Since 2020</div>`,
    `Open <span class="badge">3</span>`,
    `<div>Quay 1</div><div>${town}</div>`,
  ];
  const { page } = await scene(
    `<h1>Members</h1>${table(['Name', 'State', 'Address'], [row('Ada', 'Oslo'), row('Bea', 'Riga')])}`,
  );
  expect(await page.extract('all members', strings('name', 'state', 'address'))).toEqual([
    { name: 'Ada', state: 'Open', address: 'Quay 1 Oslo' },
    { name: 'Bea', state: 'Open', address: 'Quay 1 Riga' },
  ]);
});

it('takes no row by a cell that refers to another record, and no kind of record for all', async () => {
  const { page } = await scene(
    table(
      ['Name', 'Manager', 'Town', 'Role'],
      [
        ['Ada', 'Cy', 'Oslo', 'Site admin'],
        ['Bea', 'Ada', 'Riga', 'Guest'],
      ],
    ),
  );
  expect(await page.extract("the town of 'Ada'", { type: 'string' })).toBe('Oslo');
  await refusal(page.extract("the town of 'Cy'", { type: 'string' }, BRIEFLY));
  await refusal(page.extract('every admin', strings('name'), BRIEFLY));
});

it('takes no section for a card, no label for its value, no tags for a badge, and no remark for a record', async () => {
  const { page, show } = await scene(
    '<h1>Guide</h1><div><div><h2>Intro</h2><p>Some text</p></div><div><h2>More</h2><p>Other text</p></div></div>',
  );
  await refusal(page.extract('the titles of the pages', { type: 'array', items: { type: 'string' } }, BRIEFLY));
  const card = (name) => `<div class="card"><span class="name">Name</span> <span>${name}</span></div>`;
  await show(`<h1>Users</h1><div>${card('Ada')}${card('Bea')}</div>`);
  await refusal(page.extract('all users', strings('name'), BRIEFLY));
  await show(`<h1>Users</h1>${table(['User'], [['Ada'], ['Bea'], ['<div>Showing 1-2</div><div>of 2</div>']])}`);
  await refusal(page.extract('all users', strings('user'), BRIEFLY));
  await show(
    `<h1>Users</h1>${table(['Groups'], [['<b class="tag">red</b> <b class="tag">blue</b> <i class="more">and 2 more</i>']])}`,
  );
  expect(await page.extract('all users', strings('groups'))).toEqual([{ groups: 'red blue and 2 more' }]);
});

it('asks no model for a table whose headers are the keys, and asks once for what is not there', async () => {
  const { page, asked } = await scene(`<h1>Staff</h1>${table(['Name'], [['Ada'], ['Bea']])}`, {
    answer: () => ({ data: null, selected: false }),
  });
  expect(await page.extract('all staff', strings('name'))).toEqual([{ name: 'Ada' }, { name: 'Bea' }]);
  expect([(await refusal(page.extract('the fax number', { type: 'string' }))).code, asked.length]).toEqual([
    'not_found',
    1,
  ]);
});

describe('pages', () => {
  const SHIPS = [
    ['Petrel', 'Oslo'],
    ['Osprey', 'Riga'],
    ['Tern', 'Oslo'],
    ['Gull', 'Oslo'],
  ];
  const ports = async ({ page }, options) =>
    (await page.extract('all ships', strings('port'), options)).map(({ port }) => port).join();
  /** Each page begins with the last record of the one before, as when a record has been added meanwhile. */
  const paged = (pager) => ({
    '/'({ url }) {
      const at = Number(url.searchParams.get('page') ?? 1);
      return `<h1>Ships</h1>${table(['Name', 'Port'], SHIPS.slice(at - 1, at + 1))}${pager(at)}`;
    },
  });

  it.each([
    ['Next', (at) => (at < 3 ? `<a href="?page=${at + 1}">Next</a>` : '<a href="#" aria-disabled="true">Next</a>')],
    [
      'numbers',
      (at) =>
        `<p>${[1, 2, 3].map((each) => (each === at ? `<b>${at}</b>` : `<a href="?page=${each}">${each}</a>`)).join(' ')}</p>`,
    ],
  ])('follows %s, and gives each record once, though some have one value', async (_, pager) => {
    const at = await scene(paged(pager));
    expect(await ports(at, { pages: 'all' })).toBe('Oslo,Riga,Oslo,Oslo');
    await at.page.goto(at.site.url);
    expect(await ports(at, { pages: 2 })).toBe('Oslo,Riga,Oslo');
  });

  it('follows Load more, and fails if that brings nothing', async () => {
    const more = `document.querySelector('tbody').insertAdjacentHTML('beforeend', '<tr><td>Tern<td>Oslo'); this.onclick = null`;
    const at = await scene(
      `<h1>Ships</h1>${table(['Name', 'Port'], SHIPS.slice(0, 2))}<button onclick="${more}">Load more</button>`,
    );
    expect(await ports(at, { pages: 2 })).toBe('Oslo,Riga,Oslo');
    expect((await refusal(ports(at, { pages: 'all' }))).code).toBe('incomplete');
  });

  it('sends no form', async () => {
    const at = await scene(paged(() => '<form method="post"><button>Next</button></form>'));
    expect([(await refusal(ports(at, { pages: 'all' }))).code, at.hits]).toEqual(['incomplete', []]);
  });
});

it('gives no key a column that the intent names for another, and none to two keys', async () => {
  const { page } = await scene(
    `<h1>Staff</h1>${table(
      ['User', 'Real Name', 'Price'],
      [
        ['ab', 'Ada Berg', 'low'],
        ['bo', 'Bo Lund', 'high'],
      ],
    )}`,
  );
  const { message } = await refusal(
    page.extract('the login and real name of all staff', strings('login', 'name'), { timeoutMs: 4000 }),
  );
  expect(message).toContain('"login", among "User", "Real Name", "Price"');
  await refusal(page.extract('all staff', strings('price', 'cost'), BRIEFLY));
  await refusal(page.extract('all staff', strings('user', 'name'), BRIEFLY));
  expect(await page.extract('the user and real name of all staff', strings('user', 'name'))).toEqual([
    { user: 'ab', name: 'Ada Berg' },
    { user: 'bo', name: 'Bo Lund' },
  ]);
});
