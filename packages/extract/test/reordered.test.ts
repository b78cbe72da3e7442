// A recipe on a page whose values have changed places gives the right data or none.
import { describe, expect, test } from 'vitest';
import { learn } from '../src/learn/learn.js';
import { PageReader } from '../src/page-reader.js';
import { Unreadable } from '../src/run/unreadable.js';
import { compileSchema } from '../src/schema/compile.js';

const el = (tag, parts, ...marks) => ({ tag, parts, marks: marks.length > 0 ? marks : undefined });
const avatar = () => ({ tag: 'img', marks: ['avatar'] });
const plain = (text) => el('div', [text]);
const pictured = (text) => el('div', [avatar(), text]);
const people = (...rows) => rows.map((row) => row.split(' ')).map(([author, city, job]) => ({ author, city, job }));
const OLD = people('Ann Oslo Baker', 'Cy Rome Judge', 'Ed Bern Pilot');
const NEW = people('Gus Lima Nurse', 'Ivy Riga Tailor', 'Kim Baku Welder');

const title = () => ({ ...el('h1', ['Posts']), heading: 1 });
const list = (records, row) =>
  el('body', [
    title(),
    el(
      'ul',
      records.map((each, at) => ({ ...el('li', row(each, at)), role: 'item' })),
    ),
  ]);
const inOrder =
  (order, author = pictured, other = plain) =>
  (record) =>
    order.split(' ').map((key) => (key === 'author' ? author : other)(record[key]));
const only = (keys, records) => records.map((each) => Object.fromEntries(keys.map((key) => [key, each[key]])));

/** Learns `data` from `body`. The result reads another page, and says how. */
async function learned(body, data, optional = []) {
  const keys = [...new Set([data].flat().flatMap(Object.keys))];
  const properties = Object.fromEntries(keys.map((key) => [key, { type: 'string' }]));
  const record = { type: 'object', properties, required: keys.filter((key) => !optional.includes(key)) };
  const schema = await compileSchema(Array.isArray(data) ? { type: 'array', items: record } : record);
  const readerOf = (page) => new PageReader({ body: page, lang: 'en' }, { template: 'the posts', params: {} }, schema);
  const recipe = learn({ data, selected: false }, { hidden: [], whole: true }, readerOf(body).scope);
  const stored = JSON.parse(JSON.stringify({ recipe, tokens: 0 }));
  return async (page) => {
    const reader = readerOf(page);
    const outcome = await reader.read(stored);
    if (!(outcome instanceof Unreadable)) return { read: outcome.data };
    const healed = await reader.readByHealing([stored]);
    return healed ? { healed: healed.data } : 'refused';
  };
}

const PAIR = ['author', 'city'];
const ALL = [...PAIR, 'job'];
const classed = (text) => el('div', [text], 'author');
const cell = (text) => el('div', [text], 'cell');
const picturedCell = (text) => el('div', [avatar(), text], 'cell');

describe('values that changed places', () => {
  test.each([
    ['two that swap', PAIR, 'author city', 'city author', [], 'healed'],
    ['two that swap, one with a class', PAIR, 'author city', 'city author', [classed], 'refused'],
    ['two that swap, of one class', PAIR, 'author city', 'city author', [picturedCell, cell], 'refused'],
    ['three that rotate left', ALL, 'author city job', 'city job author', [], 'refused'],
    ['three that rotate right', ALL, 'author city job', 'job author city', [], 'refused'],
    ['three that rotate, one not asked for', PAIR, 'author city job', 'city job author', [], 'refused'],
    ['two that swap, one not asked for', ['city'], 'author city', 'city author', [classed], 'refused'],
  ])('%s', async (_, keys, before, after, markup, outcome) => {
    const read = await learned(list(OLD, inOrder(before, ...markup)), only(keys, OLD));
    expect(await read(list(NEW, inOrder(before, ...markup)))).toEqual({ read: only(keys, NEW) });
    const expected = outcome === 'healed' ? { healed: only(keys, NEW) } : outcome;
    expect(await read(list(NEW, inOrder(after, ...markup)))).toEqual(expected);
  });

  test('in one record only', async () => {
    const read = await learned(list(OLD, inOrder('author city')), only(PAIR, OLD));
    expect(await read(list(NEW, (each, at) => inOrder(at === 1 ? 'city author' : 'author city')(each)))).toBe(
      'refused',
    );
  });

  test('in a long list with optional fields', async () => {
    const many = (word) => people(...[...'abcdefghijklmn'].map((letter) => `${word}${letter} ${letter}${word}ton`));
    const row = (order) => inOrder(order, picturedCell, cell);
    const read = await learned(list(many('Al'), inOrder('author city')), only(PAIR, many('Al')), PAIR);
    expect(await read(list(many('Jo'), inOrder('city author')))).toEqual({ healed: only(PAIR, many('Jo')) });
    const readCells = await learned(list(many('Al'), row('author city')), only(PAIR, many('Al')), ['author']);
    expect(await readCells(list(many('Jo'), row('city author')))).toBe('refused');
  });

  test('in a single object', async () => {
    const page = (record, order) => el('body', [title(), el('section', inOrder(order, classed)(record))]);
    const read = await learned(page(OLD[0], 'author city'), only(PAIR, OLD)[0]);
    expect(await read(page(NEW[0], 'author city'))).toEqual({ read: only(PAIR, NEW)[0] });
    expect(await read(page(NEW[0], 'city author'))).toBe('refused');
  });

  test('while another field is healed', async () => {
    const row = (order, mark) => (each) => [...inOrder(order, classed)(each), el('div', [each.job], mark)];
    const read = await learned(list(OLD, row('author city', 'job')), OLD);
    expect(await read(list(NEW, row('author city', 'job-name')))).toEqual({ healed: NEW });
    expect(await read(list(NEW, row('city author', 'job-name')))).toEqual({ healed: NEW });
  });

  test('are not accepted along with the heal of another field', async () => {
    const row = (order, mark) => (each) => [...inOrder(order, picturedCell, cell)(each), el('div', [each.job], mark)];
    const read = await learned(list(OLD, row('author city', 'job')), OLD);
    expect(await read(list(NEW, row('author city', 'job-name')))).toEqual({ healed: NEW });
    expect(await read(list(NEW, row('city author', 'job-name')))).toBe('refused');
  });

  test('are healed by the values that they had', async () => {
    const read = await learned(list(OLD, inOrder('author city job', classed)), OLD);
    expect(await read(list(OLD, inOrder('city job author', classed)))).toEqual({ healed: OLD });
  });
});

describe('a page that is read as before', () => {
  test('two fields have equal texts', async () => {
    const same = people('Paris Paris', 'Sofia Sofia');
    const read = await learned(list(OLD, inOrder('author city')), only(PAIR, OLD));
    expect(await read(list(same, inOrder('author city')))).toEqual({ read: only(PAIR, same) });
  });

  test('two fields have always shared an element', async () => {
    const twice = (records) => records.map(({ author, city }) => ({ author, signature: author, city }));
    const read = await learned(list(OLD, inOrder('author city')), twice(OLD));
    expect(await read(list(NEW, inOrder('author city')))).toEqual({ read: twice(NEW) });
  });

  test('one element has the classes of two fields', async () => {
    const data = OLD.map(({ author, job }) => ({ author, editor: job }));
    const apart = ({ author, editor }) => [classed(author), el('div', [editor], 'editor')];
    const read = await learned(list(data, apart), data);
    const row = (each, at) => (at === 0 ? [el('div', ['Gus'], 'author', 'editor')] : apart(each));
    expect(await read(list(data, row))).toEqual({ read: data.with(0, { author: 'Gus', editor: 'Gus' }) });
  });

  test('a neighbour has lost its avatar', async () => {
    const read = await learned(list(OLD, inOrder('author city')), only(['city'], OLD));
    expect(await read(list(NEW, inOrder('author city', plain)))).toEqual({ read: only(['city'], NEW) });
  });

  test('two values before the field have swapped', async () => {
    const read = await learned(list(OLD, inOrder('author job city')), only(PAIR, OLD));
    expect(await read(list(NEW, inOrder('job author city')))).toEqual({ read: only(PAIR, NEW) });
  });
});
