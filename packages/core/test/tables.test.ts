// `act`, `extract` and the outline read a table by one model, so they agree on which cell is under which header.
import { expect, it } from 'vitest';
import * as z from 'zod';
import { scene } from './scene.js';

const ROWS = [
  { name: 'Ada', home: 'Oslo', work: 'Bergen' },
  { name: 'Bob', home: 'Paris', work: 'Lyon' },
];
const Cities = z.array(z.object({ home: z.string(), work: z.string() }));
const HEAD = '<th>Name<th>Home<th>Work';

const link = (text) => `<a href="#" onclick="hit('${text}')">${text}</a>`;
const cells = ({ name, home, work }, between = '') => `<td>${name}${between}<td>${link(home)}<td>${link(work)}`;
const body = (cellsOf) => ROWS.map((row, index) => `<tr>${cellsOf(row, index)}</tr>`).join('');
const ariaRow = (role, texts) =>
  `<div role="row" style="display: flex; gap: 1em">${texts.map((text) => `<div role="${role}" ${text === 'Name' ? 'aria-colspan="2"' : ''}>${text}</div>`).join('')}</div>`;

it.each([
  ['a hidden cell that has no header', `<thead><tr>${HEAD}</thead>${body((row) => cells(row, '<td hidden>17'))}`],
  [
    'a cell that a style sheet hides by its place',
    `<style>td:nth-child(2) { display: none }</style><thead><tr>${HEAD}</thead>${body((row) => cells(row, '<td>17'))}`,
  ],
  [
    'an invisible cell, which keeps its column',
    `<thead><tr><th>Name<th>Note<th>Home<th>Work</thead>${body((row) => cells(row, '<td style="visibility: hidden">Draft'))}`,
  ],
  [
    'a column that is hidden along with the whole head',
    `<thead hidden><tr><th>Name<th hidden>Id<th>Home<th>Work</thead>${body((row) => cells(row, '<td hidden>17'))}`,
  ],
  [
    'cells that a script merged, leaving hidden ones behind',
    `<thead><tr><th>Name<th>Team<th>Home<th>Work</thead>${body((row, index) => cells(row, `<td ${index ? 'hidden' : 'rowspan="2"'}>Red`))}`,
  ],
  ['a title row and no thead', `<tr><th colspan="3">People</tr><tr>${HEAD}</tr>${body((row) => cells(row))}`],
  [
    'ARIA spans',
    `<div role="grid">${ariaRow('columnheader', ['Name', 'Home', 'Work'])}${ROWS.map(({ name, home, work }) =>
      ariaRow('gridcell', [name, '', link(home), link(work)]),
    ).join('')}</div>`,
  ],
])('reads and acts in the same column of a table with %s', async (_, html) => {
  const { page, hits } = await scene(html.startsWith('<div') ? html : `<table>${html}</table>`);
  expect(await page.extract('all rows', Cities)).toEqual(ROWS.map(({ home, work }) => ({ home, work })));
  await page.act("click the link in the 'Home' column in the 'Bob' row");
  expect(hits).toEqual(['Paris']);
});

it('takes every header row of a table that has no thead', async () => {
  const head = '<tr><th rowspan="2">Name<th colspan="2">City<tr><th>Home<th>Work';
  const { page, hits } = await scene(`<table>${head}${body((row) => cells(row))}</table>`);
  const homes = await page.extract('all rows', z.array(z.object({ cityHome: z.string() })));
  expect(homes).toEqual([{ cityHome: 'Oslo' }, { cityHome: 'Paris' }]);
  await page.act("click the link in the 'Work' column in the 'Bob' row");
  expect(hits).toEqual(['Lyon']);
});

it('does not count the header of a matrix as its first row', async () => {
  const row = (name) => `<tr><th>${name}<td><button onclick="hit('${name}')">Open</button><td>Yes`;
  const { page, hits } = await scene(
    `<table><tr><td><th>File<th>Shared${['Ada', 'Bob', 'Cy'].map(row).join('')}</table>`,
  );
  await page.act('click Open in the second row');
  expect(hits).toEqual(['Bob']);
});

it('names a field by the label beside it, and not by the title over its table', async () => {
  const { page } = await scene(
    '<table><tr><th colspan="2">Account<tr><td>Email<td><input><tr><td>City<td><input></table>',
  );
  expect((await page.outline()).match(/textbox "\w*"/g)).toEqual(['textbox "Email"', 'textbox "City"']);
});

it('shows a model that acts the empty, icon-only and struck-out cells that it would show one that reads', async () => {
  const { page } = await scene(`<table><tr><th>Name<th>Note<th>Paid<th>Price
    <tr class="selected"><td>Ada<td><td><i class="fa fa-check"></i><td><del>$5</del></table>`);
  expect(
    (await page.outline())
      .replace(/ \[ref=e\d+\]/g, '')
      .split('\n')
      .slice(-5),
  ).toEqual([
    '  - row [selected]',
    '    - cell "Ada"',
    '    - cell [empty]',
    '    - cell [icon="check"]',
    '    - cell "$5" [struck out]',
  ]);
});
