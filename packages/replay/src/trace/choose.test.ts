import { secret } from '@engram/base';
import { expect, it } from 'vitest';
import { chooseTrace } from './choose.js';
import { sha } from './values.js';

const HERE = 'https://shop.test/orders';
const typing = (name) => ({ action: 'fill', values: [`{{${name}}}`] });
const trace = (more) => ({ origin: 'https://shop.test', start: '/orders', variables: [], steps: [], end: {}, ...more });
const pinned = (value) => trace({ variables: [{ name: 'plan', pin: { digest: sha(value), why: 'so' } }] });

it('takes the trace whose pin holds, and prefers one that began on this page', () => {
  const [elsewhere, here] = [{ ...pinned('gold'), start: '/home' }, pinned('gold')];
  expect(chooseTrace([pinned('free'), elsewhere, here], { plan: 'gold' }, HERE).trace).toBe(here);
  expect(chooseTrace([pinned('free'), elsewhere], { plan: 'gold' }, HERE).trace).toBe(elsewhere);
});

it.each([
  [[], {}, { kind: 'unknown_task' }],
  [[pinned('free')], { plan: 'gold' }, { kind: 'pinned', variable: 'plan', why: 'so' }],
  [[pinned('free')], {}, { kind: 'pinned', variable: 'plan', why: 'so' }],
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
  expect(chooseTrace([{ ...pinned('free'), steps: [typing('plan')] }], {}, HERE).miss).toBeUndefined();
});
