import { expect, it } from 'vitest';
import { isRewording } from './rewording.js';

const notation = { decimal: () => '.', languages: ['en', 'de'] };

it.each([
  ['sw1a1aa', 'SW1A 1AA'],
  ['Crème brûlée', 'creme-brulee'],
  ['Ada Lovelace', 'Lovelace, Ada'],
  ['Bergen', 'Bergen, NO'],
  ['example.org', 'https://example.org/'],
  ['1500', '$1,500.00'],
  ['030 123456', '+49 30 123456'],
  ['4242424242424242', '•••• 4242'],
  ['2031-01-04', '04/01/2031'],
  ['2031-01-04', 'Saturday, January 4th, 2031'],
  ['2031-03-04', '4. März 31'],
  ['4/1/2031', '04/01/2031'],
  ['14:00', '2:00 PM'],
  ['9am', '09:00'],
])('takes %s as %s', (typed, now) => {
  expect(isRewording(typed, now, notation)).toBe(true);
});

it.each([
  ['Perth, Scotland', 'Perth, Australia'],
  ['York', 'New York'],
  ['Ann', 'Anna'],
  ['Altstadt', 'Altst'],
  ['50', '10'],
  ['1.5', '15'],
  ['A-12', 'A-13'],
  ['030 123456', '+49 30 654321'],
  ['2031-01-04', '2031-04-01'],
  ['2031-01-04', '6 Jan 2031'],
  ['14:00', '2:00 AM'],
])('does not take %s as %s', (typed, now) => {
  expect(isRewording(typed, now, notation)).toBe(false);
});
