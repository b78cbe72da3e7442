import { expect, it } from 'vitest';
import { formsOf, withoutValues } from './value-forms.js';
import { doubtsIn } from './verdicts.js';

it.each([
  'Imported 12 rows, 0 errors.',
  'Saved without errors',
  'Rows added: 4. Failed: 0',
  'Sent, no reply required',
  'Deleted. This cannot be undone.',
  'Do not close this window',
])('finds no failure in "%s"', (text) => {
  expect(doubtsIn(text)).toEqual([]);
});

it.each([
  'Not saved',
  'Could not save',
  'Saved. 10 errors.',
  'Saved 0 rows, 3 failed',
  'No invitation sent',
  'Pedido no guardado',
  'A name is required',
])('finds a failure in "%s"', (text) => {
  expect(doubtsIn(text)).not.toEqual([]);
});

it.each([
  ['Café opening', '/events/cafe-opening', true],
  ['annual report', 'AnnualReport.pdf', true],
  ['Notes from the winter meeting', 'Notes from the wi…', true],
  ['Notes from the winter meeting', 'Notes from the summer…', false],
  ['Order 100', 'order-1001', false],
  ['Ann', 'Anna', false],
  ['1.50', '150', false],
])('takes "%s" to be shown by "%s": %s', (value, text, isShown) => {
  expect(formsOf(value, text).length > 0).toBe(isShown);
});

it('takes a value out of a message only where it stands whole', () => {
  expect(withoutValues('Not saved: not_my_fault', ['Not my fault']).trim()).toBe('Not saved:');
});
