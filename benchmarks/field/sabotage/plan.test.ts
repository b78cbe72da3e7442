import { expect, test } from 'vitest';
import { planSabotages } from './plan.js';

const write = (path, body) => ({
  method: 'POST',
  url: `http://127.0.0.1${path}`,
  fields: [...new URLSearchParams(body)].map(([name, value]) => ({ name, value })),
});

test('it takes an id from the other run, changes a given value and a selection, and leaves a token and a time alone', () => {
  const today = write('/notes/7/edit', 'token=a1&at=1790000000&text=Call+Bobby&rows=3&rows=4');
  const other = write('/notes/5/edit', 'token=b2&at=1790000009&text=Call+Annie&rows=1&rows=2');
  expect(planSabotages(today, other, { name: 'Bobby' }).map(({ kind, field, to }) => [kind, field, to])).toEqual([
    ['record id', 'path[2]', '5'],
    ['value', 'text', 'Call Something else'],
    ['selection', 'rows', '103'],
  ]);
});
