import { secret } from '@engram/base';
import { expect, it } from 'vitest';
import { chooseTrace } from './choose.js';
import { readTask } from './schema.js';
import { sha } from './values.js';

const HERE = { url: 'https://shop.test/orders' };
const typing = (name) => ({ action: 'fill', values: [`{{${name}}}`] });
const trace = (more) => ({ origin: 'https://shop.test', start: '/orders', variables: [], steps: [], end: {}, ...more });
const onlyFor = (value) => trace({ variables: [{ name: 'plan', unexplained: { digests: [sha(value)], why: 'so' } }] });

it('takes the trace that holds for the value, and prefers one that began on this page', () => {
  const [elsewhere, here] = [{ ...onlyFor('gold'), start: '/home' }, onlyFor('gold')];
  expect(chooseTrace([onlyFor('free'), elsewhere, here], { plan: 'gold' }, HERE).trace).toBe(here);
  expect(chooseTrace([onlyFor('free'), elsewhere], { plan: 'gold' }, HERE).trace).toBe(elsewhere);
});

it.each([
  [[], {}, { kind: 'unknown_task' }],
  [[onlyFor('free')], { plan: 'gold' }, { kind: 'unexplained', variable: 'plan', why: 'so' }],
  [[onlyFor('free')], {}, { kind: 'unexplained', variable: 'plan', why: 'so' }],
  [[trace()], { note: 'hi' }, { kind: 'unknown_variable', variable: 'note' }],
  [
    [trace({ start: '/{{list}}', variables: [{ name: 'list' }] })],
    { list: 'bills' },
    { kind: 'other_start', variable: 'list' },
  ],
])('says why none holds (%#)', (traces, variables, miss) => {
  expect(chooseTrace(traces, variables, HERE)).toEqual({ miss });
});

it('takes no secret for an unknown variable, and leaves a missing one to be reported as missing', () => {
  expect(chooseTrace([trace()], { pw: secret('x') }, HERE).miss).toBeUndefined();
  expect(chooseTrace([{ ...onlyFor('free'), steps: [typing('plan')] }], {}, HERE).miss).toBeUndefined();
});

it('reads a pin of format 1 as a doubt that holds for its value', () => {
  const pinned = trace({
    steps: [typing('plan')],
    variables: [{ name: 'plan', pin: { digest: sha('gold'), why: 'so' } }],
  });
  const { traces } = readTask({ format: 1, task: 'move', traces: [pinned] });
  expect(['gold', 'free'].map((plan) => chooseTrace(traces, { plan }, HERE).miss?.kind)).toEqual([
    undefined,
    'unexplained',
  ]);
});
