// What a record is called, where its markup or its neighbours' words could mislead.
import { describe, expect, it } from 'vitest';
import { BRIEFLY, refusal, scene } from './scene.js';
import { button, each } from './shapes.js';

const REMOVE = "click Delete in the '{{name}}' row";
const plain = (html) => html.replace(/<[^>]*>/g, '');
const remove = (html) => button('Delete', plain(html));
const row = (html) => `<tr><td>${html}<td>Member<td>${remove(html)}`;

const withRoles = (cell) => [cell('Carol', 'Editor'), cell('Bob', 'Editor'), cell('Ann', 'Admin')];

const LISTS = {
  table: (cells) => `<table><tr><th>Name<th>Role<th></tr>${each(cells, row)}</table>`,
  list: (cells) => `<ul>${each(cells, (html) => `<li><span class="name">${html}</span> ${remove(html)}`)}</ul>`,
  cards: (cells) => each(cells, (html) => `<div class="card"><h3>${html}</h3><p>Member</p>${remove(html)}</div>`),
  grid: (cells) =>
    `<div style="display: grid; grid-template-columns: 1fr 1fr">${each(cells, (html) => `<span>${html}</span>${remove(html)}`)}</div>`,
};

/** `name` is refused beside `other`, and found once it is there too: by the rules, and then from memory. */
async function expectApart(render, name, other) {
  const { page, show, hits } = await scene(render(['Carol', 'Bob', other]));
  const act = (who, options) => page.act(REMOVE, { variables: { name: who }, ...options });
  expect((await refusal(act(name, BRIEFLY))).code).toMatch(/owner_missing|not_found/);
  await act('Carol');
  expect((await refusal(act(name, BRIEFLY))).code).toBe('owner_missing');
  await show(render(['Carol', other, name]));
  expect((await act(name)).source).toBe('memory');
  await expect.poll(() => hits).toEqual(['Carol', name]);
}

describe('a record is not named by', () => {
  it.each(Object.entries(LISTS))('one word of a name that is in two elements, in a %s', (_, render) =>
    expectApart(render, 'Ann', '<span>Ann</span> <span>Lee</span>'),
  );

  it('one word of its heading, where other cards have names of one word', () =>
    expectApart(LISTS.cards, 'Ann', 'Ann Lee'));

  it.each([
    ['the start of a number', 'Order 10', '<span>Order 10</span><span>0</span>'],
    ['the start of a word', 'Ann', '<b>Ann</b><span>a</span>'],
    ['a highlighted word', 'Ann', '<span class="highlight">Ann</span> Lee'],
    ['a login with other joints', 'ann-lee', 'ann_lee'],
    ['its manager', 'Zed', '<div>Mike</div><small><span>Manager:</span> <a href="#">Zed</a></small>'],
    ['whom it reports to', 'Zed', '<b class="name">Mike</b> reports to <a href="#">Zed</a>'],
  ])('%s', (_, name, other) => expectApart(LISTS.table, name, other));

  it.each([
    ['in bold', ['Carol', 'Bob', '<b>Ann</b> <span>Admin</span>']],
    ['that is a link', ['Carol', 'Bob', '<a href="#ann">Ann</a> <span>Admin</span>']],
    ['in another colour', ['Carol', 'Bob', '<span>Ann</span> <span style="color: grey">Admin</span>']],
    ['in every record', withRoles((name, role) => `<span>${name}</span> <span>${role}</span>`)],
    [
      'that is tinted in every record',
      withRoles((name, role) => `<span style="color: navy">${name}</span> <span>${role}</span>`),
    ],
    ['that is lighter than its role', withRoles((name, role) => `${name} <b class="team">${role}</b>`)],
    [
      'whose class sounds like a badge',
      withRoles((name, role) => `<span class="account-label">${name}</span> <small>${role}</small>`),
    ],
  ])('the role after a name %s, once a name was learned', async (_, cells) => {
    const { page, hits } = await scene(LISTS.table(cells));
    const act = (name, options) => page.act(REMOVE, { variables: { name }, ...options });
    await act('Carol');
    expect((await refusal(act('Admin', BRIEFLY))).code).toBe('owner_missing');
    expect((await act('Ann')).source).toBe('memory');
    await expect.poll(() => hits).toEqual([plain(cells[0]), 'Ann Admin']);
  });

  it.each([
    ['div', (inner) => `<div class="card">${inner}</div>`],
    ['article', (inner) => `<article>${inner}</article>`],
    ['list item', (inner) => `<li>${inner}</li>`],
    [
      'div with a body',
      (inner) => `<div class="card">${inner.replace('</h3>', '</h3><div class="body">')}</div></div>`,
    ],
  ])('a subheading, in a %s', async (_, wrap) => {
    const card = (name, under) =>
      wrap(`<h3>${name}</h3>${under ? `<h4>${under}</h4>` : ''}<p>Member</p>${remove(name)}`);
    const { page, show, hits } = await scene(card('Carol') + card('Bob') + card('Mike', 'Zed'));
    const act = (name, options) => page.act(REMOVE, { variables: { name }, ...options });
    await act('Carol');
    expect((await refusal(act('Zed', BRIEFLY))).code).toBe('owner_missing');
    await show(card('Carol') + card('Mike', 'Zed') + card('Zed'));
    for (const name of ['Zed', 'Mike']) expect((await act(name)).source).toBe('memory');
    await expect.poll(() => hits).toEqual(['Carol', 'Zed', 'Mike']);
  });

  it('what a search has highlighted in every record', async () => {
    const found = (rest) => `<mark class="hit">Ann</mark><span class="">${rest}</span>`;
    const { page, hits } = await scene(LISTS.table([found('a'), found('ette')]));
    const error = await refusal(page.act("click Delete in the 'Ann' row", BRIEFLY));
    expect(error.message).toContain('"Anna", "Annette"');
    await page.act("click Delete in the 'Anna' row");
    await expect.poll(() => hits).toEqual(['Anna']);
  });

  it('the second line of the cell whose first line was learned', async () => {
    const pair = (name, other) => `<div>${name}</div><div>${other}</div>`;
    const { page, hits } = await scene(LISTS.table([pair('Carol', 'Bob'), pair('Bob', 'Zed')]));
    await page.act(REMOVE, { variables: { name: 'Carol' } });
    expect((await refusal(page.act(REMOVE, { variables: { name: 'Zed' }, ...BRIEFLY }))).code).toBe('owner_missing');
    await page.act(REMOVE, { variables: { name: 'Bob' } });
    await expect.poll(() => hits).toEqual(['CarolBob', 'BobZed']);
  });
});

it.each([
  ['a role that every record has', ['Carol', 'Ann Lee'].map((name) => `<span>${name}</span> <span>Admin</span>`)],
  ['a badge', ['Carol', '<span>Ann Lee</span><span class="badge">new</span>']],
  ['an address', ['Carol', '<span>Ann Lee</span> <span>ann@example.test</span>']],
  ['a note in another colour', ['Carol', '<span>Ann Lee</span> <span style="color: grey">away</span>']],
  ['a label before it', ['Carol', '<b style="background: gold">Guest</b> <span>Ann Lee</span>']],
  ['a word before it in another colour', ['Carol', '<span style="color: red">Guest</span> <span>Ann Lee</span>']],
  ['a word before its link', ['Carol', '<span>Guest</span> <a href="#ann">Ann Lee</a>']],
  ['initials', ['Carol', '<div>AL</div><div>Ann Lee</div>']],
])('a name stands apart from %s', async (_, cells) => {
  const { page, hits } = await scene(LISTS.table(cells));
  for (const name of ['Carol', 'Ann Lee']) await page.act(REMOVE, { variables: { name } });
  await expect.poll(() => hits).toEqual(cells.map(plain));
});

it('takes the address beside a name for that record', async () => {
  const { page, hits } = await scene(LISTS.table(['Carol', '<b>Ann</b> <span>ann@example.test</span>']));
  for (const name of ['Carol', 'ann@example.test']) await page.act(REMOVE, { variables: { name } });
  await expect.poll(() => hits).toEqual(['Carol', 'Ann ann@example.test']);
});

it('follows a card that became a subheading in a group, even a group of one', async () => {
  const group = (title, names) =>
    `<div class="team"><h2>${title}</h2>${each(names, (name) => `<h3>${name}</h3><p>Member</p>${remove(name)}`)}</div>`;
  const { page, show, hits } = await scene(LISTS.cards(['Carol', 'Bob', 'Ann']));
  await page.act(REMOVE, { variables: { name: 'Carol' } });
  await show(group('Sales', ['Carol', 'Bob']) + group('Support', ['Ann']));
  for (const name of ['Bob', 'Ann']) await page.act(REMOVE, { variables: { name } });
  await expect.poll(() => hits).toEqual(['Carol', 'Bob', 'Ann']);
});

it('waits for the record with the whole name before it takes a short name for a longer one', async () => {
  const { page, show, hits } = await scene(LISTS.table(['Alice Smith', 'Bob Roe']));
  await page.act(REMOVE, { variables: { name: 'Alice' } });
  const add = `document.querySelector('tbody').insertAdjacentHTML('beforeend', ${JSON.stringify(row('Ann'))})`;
  await show(`${LISTS.table(['Ann Lee', 'Bob Roe'])}<script>setTimeout(() => ${add}, 600)</script>`);
  await page.act(REMOVE, { variables: { name: 'Ann' } });
  await show(LISTS.table(['Ann Lee', 'Bob Roe']));
  expect((await page.act(REMOVE, { variables: { name: 'Bob' } })).source).toBe('memory');
  await expect.poll(() => hits).toEqual(['Alice Smith', 'Ann', 'Bob Roe']);
});
