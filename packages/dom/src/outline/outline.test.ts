import { describe, expect, it } from 'vitest';
import { buildOutline } from './build.js';
import { dataOutline } from './data-outline.js';
import { fold } from './fold.js';

const part = (tag, parts, more) => ({ tag, parts, ...more });
const node = (aria, parts, more) => ({ tag: 'div', aria, parts, ...more });
const element = (role, name, more) => node({ role, name, handle: 1, ...more });
const printed = (...parts) => fold(buildOutline(part('body', parts)), { maxChars: Infinity }).text.split('\n');

describe('of a data snapshot', () => {
  it('joins a sentence, drops wrappers, and keeps each repeated block together', () => {
    const card = (name, price) => part('div', [part('p', [name]), part('span', [price], { struck: true })]);
    const sentence = part('p', ['Only ', part('b', ['two'], { inline: true }), ' left']);
    expect(printed(part('main', [sentence]), card('Tea', '$2'), card('Jam', '$3'))).toEqual([
      '- text "Only two left"',
      '- group',
      '  - text "Tea"',
      '  - text "$2" [struck out]',
      '- group',
      '  - text "Jam"',
      '  - text "$3" [struck out]',
    ]);
  });

  it('keeps every cell in its column', () => {
    const table = { columns: [['Who'], ['Price', 'Net'], []], rows: [['Ada', null, '']] };
    expect(printed({ tag: 'table', table })).toEqual([
      '- table',
      '  - headers',
      '    - columnheader "Who"',
      '    - columnheader "Price / Net"',
      '    - columnheader',
      '  - row',
      '    - cell "Ada"',
      '    - cell [spanned]',
      '    - cell [empty]',
    ]);
  });

  it('says which rows were left out', () => {
    const rows = Array.from({ length: 60 }, (_, index) => [`Part ${index}`]);
    const body = { tag: 'table', table: { columns: [['Name']], rows } };
    expect(dataOutline(body, 50_000, '')).toMatchObject({ whole: true, hidden: new Set() });
    const { whole, hidden } = dataOutline(body, 50_000, 'part 30', 50);
    expect([whole, ...[0, 29, 30, 59].map((index) => hidden.has(rows[index]))]).toEqual([
      false,
      false,
      true,
      false,
      false,
    ]);
  });
});

describe('of an interactive snapshot', () => {
  it('gives a cell, an item or a heading the one line of the element in it, with the states of both', () => {
    const item = node({ role: 'listitem' }, [element('link', 'Inbox')], { marks: ['is chosen'] });
    const heading = node({ role: 'heading', name: 'Mail' }, [element('text', 'Mail')], { heading: 2 });
    const cell = node({ role: 'cell' }, [element('text', '$5')], { struck: true });
    expect(printed(heading, item, cell)).toEqual([
      '- heading "Mail" [level=2]',
      '- link "Inbox" [selected]',
      '- cell "$5" [struck out]',
    ]);
  });

  it('shows the controls in a control, and not the text that is already its name', () => {
    const parts = [element('text', 'Folder'), element('button', 'Rename')];
    expect(printed({ ...element('treeitem', 'Folder'), parts })).toEqual([
      '- treeitem "Folder"',
      '  - button "Rename"',
    ]);
  });
});

describe('folding', () => {
  const rows = Array.from({ length: 200 }, (_, index) => ({ role: 'row', name: `Order ${index}` }));

  it('keeps the ends of a list and the record that the focus names, and counts the rest', () => {
    const { text, whole } = fold(rows, { maxChars: 1000, focus: 'ship order 117' });
    expect(text).toMatch(/"Order 9"\n- … 107 rows not shown\n- row "Order 117"\n- … 79 rows not shown\n.*"Order 197"/);
    expect(whole).toBe(false);
  });

  it.each([40, 100, 300, 2000])('stays within %i characters, and lists exactly the lines that it shows', (maxChars) => {
    const nested = rows.slice(0, 30).reduce((children, row) => [{ ...row, children }], rows);
    const { text, shown } = fold(nested, { maxChars });
    expect(text.length).toBeLessThanOrEqual(maxChars);
    expect(text.split('\n').map((line) => line.includes('- row'))).toEqual(
      shown.map(({ line }) => line.role === 'row'),
    );
    expect(text).toContain('…');
  });
});
