import { inspect } from 'node:util';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { EngramConfigError, EngramError, EngramStoreError, fill, literal, secret } from './index.js';

it('a secret prints as a mask', () => {
  const value = secret('hunter2');
  expect([`${value}`, JSON.stringify(value), inspect(value)]).toEqual(['[secret]', '"[secret]"', '[secret]']);
});

it('text that is put in a template stays text', () => {
  const texts = fc.string({ unit: fc.constantFrom(...'{}a ') });
  fc.assert(
    fc.property(texts, (text) => fill(literal(text), () => 'filled') === text),
    { seed: 1 },
  );
});

it('an error is known by its class, and shows its code', () => {
  const error = new EngramConfigError('invalid_option', 'bad', { remedy: 'Mend it.' });
  expect([EngramError, EngramConfigError, EngramStoreError].map((kind) => error instanceof kind)).toEqual([
    true,
    true,
    false,
  ]);
  expect(String(error)).toBe('EngramConfigError [invalid_option]: bad\n  Mend it.');
});
