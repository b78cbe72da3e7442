import { expect, it } from 'vitest';
import { diff, expectedData } from './judge.js';

const [printer, scanner, router] = ['Printer', 'Scanner', 'Router'].map((title) => ({ title, open: true }));

it('finds no difference between equal data, whatever the order of keys', () => {
  expect(diff({ a: 1, b: [printer] }, { b: [{ open: true, title: 'Printer' }], a: 1 })).toEqual([]);
});

it('takes a key that holds undefined as absent', () => {
  expect(diff([{ a: 1, b: undefined }], [{ a: 1 }])).toEqual([]);
});

it('names the field that differs', () => {
  expect(diff({ tickets: [printer, scanner] }, { tickets: [printer, { ...scanner, open: false }] })).toEqual([
    'data.tickets[1].open: expected true, found false',
  ]);
});

it('reports a missing record, and not those after it', () => {
  expect(diff([printer, scanner, router], [scanner, router])).toEqual([
    "data: missing { title: 'Printer', open: true }",
  ]);
});

it('sees a record that was made twice', () => {
  expect(diff([printer], [printer, printer])).toEqual(["data: unexpected { title: 'Printer', open: true }"]);
});

it('sees a change of order', () => {
  expect(diff([printer, scanner], [scanner, printer])).toEqual(['data: the same items in another order']);
});

it('reports keys that only one side has', () => {
  expect(diff({ 'Old page': 'a' }, { New: 'a' })).toEqual([
    `data["Old page"]: missing 'a'`,
    "data.New: unexpected 'a'",
  ]);
});

it.each([
  [1, '1'],
  ['', null],
  [[], {}],
  [new Set([1]), new Set([2])],
])('tells %o from %o', (expected, actual) => {
  expect(diff(expected, actual)).toHaveLength(1);
});

it('works out the expected data on a copy', () => {
  const before = { tickets: [printer] };
  expect(expectedData(before, (data) => data.tickets.pop())).toEqual({ tickets: [] });
  expect(before.tickets).toHaveLength(1);
});
