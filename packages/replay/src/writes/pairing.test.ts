import { expect, test } from 'vitest';
import { keyed, keyOf } from './fields.js';
import { WritePairing } from './pairing.js';

const SAVE = {
  method: 'POST',
  address: '/api',
  step: 1,
  fields: ['title', 'text'].map(keyOf),
  values: [{ source: { kind: 'entered', step: 0 }, fields: [keyOf('title')], match: 'each' }],
};
const SEARCH = { method: 'POST', address: '/api', timing: 'paced', fields: ['filter'].map(keyOf) };
const run = { steps: [{ texts: ['Harvest'] }], variables: new Map() };

/** Gives the function that says what becomes of each write in turn. */
function replaying(recorded) {
  const pairing = new WritePairing();
  return (body, { step = 1, hasInput = true, status = 200 } = {}) => {
    const fields = Object.entries(body).map(([name, value]) => keyed({ name, value }));
    const { mismatch } = pairing.pair({ status }, fields, recorded, { step, hasInput, runFor: () => run });
    return mismatch?.source?.kind ?? mismatch ?? 'released';
  };
}

test('another call to the same endpoint neither fails a step’s write nor stands in for it', () => {
  const send = replaying([SAVE, SEARCH]);
  expect(send({ filter: 'all' })).toBe('released');
  expect(send({ title: 'Spring', text: '' })).toBe('entered');
  expect(send({ title: 'Harvest', text: '' })).toBe('released');
  expect(send({ title: 'Harvest', text: '' })).toBe('repeated');
});

test('a write that failed may be tried again', () => {
  const send = replaying([SAVE]);
  expect(send({ title: 'Harvest', text: '' }, { status: 401 })).toBe('released');
  expect(send({ title: 'Harvest', text: '' })).toBe('released');
});

test('a preview that comes before the gesture is not held to the step’s values, unlike what follows it', () => {
  const send = replaying([SAVE, { ...SEARCH, fields: SAVE.fields }]);
  expect(send({ title: 'Harv', text: '' }, { hasInput: false })).toBe('released');
  expect(send({ title: 'Harv', text: '' })).toBe('entered');
});

test('a write that needs a later step’s value is stopped', () => {
  expect(replaying([SAVE])({ title: '', text: '' }, { step: -1 })).toBe('unrecorded');
});
