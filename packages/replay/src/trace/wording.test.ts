import { expect, it } from 'vitest';
import { reportOf } from './wording.js';

it('does not give a record the other words of the one that was recorded', () => {
  const owner = { kind: 'row', binds: 'named', keys: [{ text: '{{user}} White', part: '{{user}}' }] };
  const step = { action: 'click', target: { role: 'button', name: 'Delete', owners: [owner] } };
  expect(reportOf(step, () => 'Dan').description).toBe('click the "Delete" button in the row for "Dan"');
});
