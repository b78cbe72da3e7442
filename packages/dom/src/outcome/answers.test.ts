import { expect, it } from 'vitest';
import { errorKeyIn } from './answers.js';

it.each([
  [{ data: { rename: null }, errors: [{ message: 'x' }] }, 'errors'],
  [{ data: { rename: { item: null, userErrors: [{ field: 'name' }] } } }, 'userErrors'],
  [{ success: false, id: 3 }, 'success'],
  [{ status: 'error', message: 'x' }, 'status'],
  [{ jsonrpc: '2.0', id: 1, error: { code: -1 } }, 'error'],
  [[{ result: {} }, { error: { code: 1 } }], 'error'],
  [{ errors: [], error: null }, undefined],
  [{ id: 3, status: 'failed', error: 'The build broke' }, undefined],
  [{ data: { rename: { id: 1 } }, errors: [{ path: ['avatar'] }] }, undefined],
])('finds the error of %j under %s', (answer, key) => {
  expect(errorKeyIn(answer)).toBe(key);
});
