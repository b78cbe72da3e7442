import { expect, it } from 'vitest';
import { templated } from '../stored/generalise.js';
import { fitsParts, LETTER_OR_DIGIT, occurrences, splitAtValues } from './occurrences.js';
import { affirms } from './verdicts.js';

const LONG = `${'Dear Ann (no. 4471), '.repeat(10_000)}bye`;

it('finds whole words in any case, at their own places', () => {
  const matching = { ignoreCase: true, apartFrom: LETTER_OR_DIGIT };
  expect(occurrences('Anna, İİ ANN and 𠀀ann', 'ann', matching)).toEqual([9]);
  expect(occurrences('ΟΔΟΣ', 'οδος', matching)).toEqual([0]);
  expect(occurrences('a.c abc', 'a.c')).toEqual([0]);
});

it('cuts at the earliest value, and then the longest', () => {
  expect(splitAtValues('to Ann Lee, Ann', ['Ann', '', 'Lee', 'Ann Lee'])).toEqual(['to ', 'Ann Lee', ', ', 'Ann', '']);
});

it.each([
  ['type x in Name', ['type ', ' in Name'], true],
  ['type  in Name', ['type ', ' in Name'], false],
  ['aba', ['ab', 'ba'], false],
  ['a1b2c', ['a', 'b', 'c'], true],
  ['ab', ['a'], false],
  [`${LONG}!`, [LONG, ''], true],
])('fits parts with a gap between them (%#)', (text, parts, fits) => {
  expect(fitsParts(text, parts, 1)).toBe(fits);
});

it('takes a value of any length', () => {
  expect(templated(`Re: ${LONG}`, new Map([['body', LONG]])).text).toBe('Re: {{body}}');
  expect(templated('Save', new Map([['body', LONG]])).text).toBe('Save');
  expect(affirms(`Sent\n${LONG}`, `Sent ${LONG}`)).toBe(true);
  expect(affirms(`Not sent ${LONG}`, `sent ${LONG}`)).toBe(false);
});
