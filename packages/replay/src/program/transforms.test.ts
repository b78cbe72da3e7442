import { expect, it } from 'vitest';
import { readSum } from './sources.js';
import { formsOf, transformed } from './transforms.js';

it.each([
  ['Crème Brûlée, 2nd', 'slug', 'creme-brulee-2nd'],
  ['Crème Brûlée', 'slug with accents', 'crème-brûlée'],
  ['Große Straße', 'ASCII slug', 'gro-e-stra-e'],
  ["O'Brien & Sons", 'slug without punctuation', 'obrien-sons'],
  ['a&b c', 'URL-encoded', 'a%26b%20c'],
  ['1234.567', '1,234.50', '1,234.567'],
  ['$1,200.00', '1234,5', '1200'],
  ['2032-02-29', 'EEEE, MMMM do, yyyy', 'Sunday, February 29th, 2032'],
  ['3 May 2031', 'dd.MM.yyyy', '03.05.2031'],
  ['May 2031', 'yyyy-MM', '2031-05'],
])('writes %s as %s', (text, as, form) => {
  expect(transformed(text, as)).toBe(form);
  expect(formsOf(text)).toContainEqual({ as, text: form });
});

it.each([
  ['03/04/2031', 'yyyy-MM-dd'],
  ['2031-02-30', 'dd.MM.yyyy'],
  ['May 2031', 'd'],
  ['1,200', '1234.5'],
  ['Ada', 'last word'],
  ['Ada', 'constructor'],
])('has no form of %s as %s', (text, as) => {
  expect(transformed(text, as)).toBeUndefined();
});

it('adds decimals exactly, and nothing that is no plain number', () => {
  const sums = [
    ['0.1', '0.2'],
    ['7', '-9'],
    ['', '1'],
    ['1e3', '1'],
  ].map(([held, added]) => readSum({ sign: 1 }, held, added));
  expect(sums).toEqual(['0.3', '-2', undefined, undefined]);
});
