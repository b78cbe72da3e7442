import { describe, expect, it } from 'vitest';
import {
  bareLabel,
  headingAt,
  headingsAlong,
  headsBy,
  LEAD_IN_LEVEL,
  labelledValue,
  relationIn,
  resemblanceOf,
  TITLE_LEVEL,
} from './index.js';

const el = (name, ...content) => {
  const [tag, ...marks] = name.split('.');
  return { tag, marks, content };
};
const textOf = (node) => (typeof node === 'string' ? node : node.content.map(textOf).join(' '));
const tree = {
  tagOf: ({ tag }) => tag,
  marksOf: ({ marks }) => marks,
  childrenOf: ({ content }) => content.filter((each) => each.tag),
  textOf,
  isValue: (node) => /^\d+$/.test(textOf(node)),
  firstHeading: (element) =>
    /^h\d$/.test(element.tag)
      ? { element, level: Number(element.tag[1]) }
      : element.content?.[0] && tree.firstHeading(element.content[0]),
  showsOnly: (node, heading) => textOf(node) === textOf(heading),
};

describe('a label', () => {
  it('is firm only if it is short, plain and set off by a space', () => {
    expect(labelledValue('Status: on hold')).toEqual({ text: 'Status', value: 'on hold', isFirm: true });
    expect(labelledValue('Line 2: Oslo')).toEqual({ text: 'Line 2', value: 'Oslo', isFirm: false });
    expect(labelledValue('名前：田中')).toEqual({ text: '名前', value: '田中', isFirm: false });
  });

  it.each(['10:30', 'https://example.com', 'Status:', 'Alice'])('is not split off %s', (text) => {
    expect(labelledValue(text)).toBeUndefined();
  });

  it('may stand alone, before its value', () => {
    expect(bareLabel('Status :')).toEqual({ text: 'Status', isFirm: true });
    expect(bareLabel('These orders are still waiting for you:').isFirm).toBe(false);
    expect(bareLabel('Status')).toBeUndefined();
  });

  it('may say that the next text names another record', () => {
    expect(['Manager:', 'reports to', 'City:', 'Manager'].map(relationIn)).toEqual([
      'Manager',
      'reports to',
      undefined,
      undefined,
    ]);
  });
});

describe('a heading', () => {
  const levelAt = (node, isBeforeList) => headingAt(tree, node, isBeforeList)?.level;

  it('applies beyond a header or a mere wrapper, but not beyond a card', () => {
    expect(levelAt(el('div', el('h2', 'Orders')))).toBe(2);
    expect(levelAt(el('div.card-header', el('h3', 'Orders'), el('p', 'This week')))).toBe(3);
    expect(levelAt(el('div', el('h3', 'Order 1'), el('p', 'Paid')), true)).toBeUndefined();
  });

  it('may be a title, or the words before a list', () => {
    expect(levelAt(el('legend', 'Billing'))).toBe(TITLE_LEVEL);
    expect(levelAt(el('p', 'Members'), true)).toBe(LEAD_IN_LEVEL);
    expect(levelAt(el('p', 'Members'))).toBeUndefined();
  });

  const along = (levels, outer = []) =>
    headingsAlong(
      levels.map((level) => level && { level }),
      outer.map((level) => ({ level })),
    ).map((over) => over.map(({ level }) => level).join(''));

  it('applies until the next of its level, even a nested one', () => {
    expect(along([2, undefined, 3, 2], [2, 1])).toEqual(['21', '21', '321', '21']);
  });

  it('ends a title beside it, but not one over its parent', () => {
    expect(along([TITLE_LEVEL, 2], [TITLE_LEVEL])).toEqual(['77', '27']);
  });

  it('applies to one list only, if it is a lead-in', () => {
    expect(along([LEAD_IN_LEVEL, undefined, undefined], [1])).toEqual(['81', '81', '1']);
  });
});

describe('two elements', () => {
  const shape = (marks, more) => ({
    tag: 'div',
    marks,
    isNamed: marks.length > 0,
    start: 'h3',
    isLeaf: false,
    ...more,
  });
  const holding = (...marks) => shape([], { innerMarks: () => new Set(marks) });
  const leaf = shape([], { start: undefined, isLeaf: true });

  it.each([
    ['class', 'with one class and start', shape(['card']), shape(['card'])],
    ['shape', 'with one class and different starts', shape(['card']), shape(['card'], { start: 'img' })],
    ['shape', 'with no class and one start', shape([]), shape([])],
    ['loose', 'if only one has a class', shape(['sold']), shape([])],
    ['loose', 'if their descendants share classes', holding('name', 'price'), holding('name', 'stock')],
    ['loose', 'if both are bare texts', leaf, leaf],
    ['none', 'if their descendants share no class', holding('name'), holding('logo')],
    ['none', 'with different classes', shape(['card']), shape(['pager'])],
    ['none', 'with different tags', shape(['card']), shape(['card'], { tag: 'a' })],
  ])('have the resemblance %s %s', (expected, _, a, b) => {
    expect(resemblanceOf(a, b)).toBe(expected);
  });
});

describe('the first line of a table of divs', () => {
  const line = (name, ...texts) => ({ cells: texts.map((text) => el(name, text)) });
  const rows = [line('div', 'Ada', 'Oslo', '3'), line('div', 'Bob', 'Rome', '5')];

  it('has evidence in its type, its class, or its words over figures', () => {
    expect(headsBy(tree, line('b', 'Name', 'City', 'Qty'), rows.slice(1))).toBe('evidence');
    expect(headsBy(tree, { ...line('div', 'Name', 'City', 'Qty'), element: el('div.thead') }, rows.slice(1))).toBe(
      'evidence',
    );
    expect(headsBy(tree, line('div', 'Name', 'City', 'Qty'), rows)).toBe('evidence');
  });

  it('has only its position if it looks like the rows', () => {
    expect(headsBy(tree, line('div', 'Cy', 'Pisa', '7'), rows)).toBe('position');
    expect(headsBy(tree, line('b', 'Ada', 'Oslo'), [line('b', 'Bob', 'Rome')])).toBe('position');
  });

  it('heads no rows of another width', () => {
    expect(headsBy(tree, line('b', 'Name', 'City'), rows)).toBeUndefined();
    expect(headsBy(tree, line('b', 'Name', 'City'), [])).toBeUndefined();
  });
});
