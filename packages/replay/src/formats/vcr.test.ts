import { Redactor } from '@engram/base';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { showVcr, taskFromVcr, taskToVcr } from '../index.js';
import { CdpLog } from './cdp-log.js';

function fileWith(text = 'Ada') {
  const target = { role: 'textbox', name: text, owners: [] };
  const screen = { route: '/', query: { __type__: 'a' }, headline: [], shape: '' };
  const steps = [
    { action: 'fill', target, values: [text, '{{name}}'], screen },
    { action: 'press', values: ['Enter'], effects: { address: '/done' } },
  ];
  const trace = { origin: 'https://shop.test', start: '/', variables: [{ name: 'name' }], steps, end: {}, tokens: 42 };
  return {
    site: 'https://shop.test',
    task: { format: 1, task: 'greet', traces: [trace, { ...trace, start: '/other' }] },
  };
}

const linesOf = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const fileOf = (lines) => lines.map((line) => JSON.stringify(line)).join('\n');

it('carries any text through a round trip', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      expect(taskFromVcr(taskToVcr(fileWith(text)))).toEqual(fileWith(text));
    }),
    { seed: 4 },
  );
});

it('writes what Agent VCR requires: one session, its id on each frame, and rising times with a zone', () => {
  const text = taskToVcr(fileWith('a\u2028b'));
  const [session, ...frames] = linesOf(text);
  const times = frames.map(({ data }) => data.timestamp);
  expect(session).toMatchObject({ type: 'session', data: { frame_count: 4, total_tokens: 42 } });
  expect(frames.map(({ data }) => [data.session_id, data.node_name, data.metadata.latency_ms])).toEqual(
    ['fill', 'press', 'fill', 'press'].map((action) => [session.data.session_id, `tool:${action}`, 0]),
  );
  expect([...new Set(times)].sort()).toEqual(times);
  expect(times[0]).toMatch(/\.\d{6}\+00:00$/);
  expect(text).not.toMatch(/"__type__"|\u2028/);
});

it.each([
  ['a BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['blank lines and other types', (text) => `\n${text}\n{"type":"note"}\n`],
  ['its lines in another order', (text) => fileOf(linesOf(text).reverse())],
])('reads a file with %s', (_, change) => {
  expect(taskFromVcr(change(taskToVcr(fileWith('Åse'))))).toEqual(fileWith('Åse'));
});

it.each([
  ['is cut short', (text) => text.slice(0, -40), 'line 5'],
  ['has lost a line', (text) => fileOf(linesOf(text).slice(0, -1)), 'should have 4 frames'],
  ['has an unknown action', (text) => text.replace('"action":"press"', '"action":"eval"'), 'not valid'],
  ['is from a later release', (text) => text.replace('"format":1', '"format":99'), 'format 99'],
  ['is empty', () => '', '0 session lines'],
])('refuses a file that %s', (_, change, message) => {
  expect(() => taskFromVcr(change(taskToVcr(fileWith())))).toThrow(message);
});

it("shows terx's dialect without what it typed, and will not replay it", () => {
  const frame = (method, params) => ({
    type: 'frame',
    data: {
      node_name: 'step',
      input_state: { cdp_method: method, cdp_params: params, frame_index: 0 },
      output_state: { cdp_result: {} },
    },
  });
  const file = fileOf([
    { type: 'session', data: { session_id: 'x', task: 'pay' } },
    frame('Input.insertText', { text: 'hunter2' }),
    frame('Input.dispatchMouseEvent', { type: 'mousePressed', x: 4, y: 9 }),
  ]);
  expect(showVcr(file)).toEqual({
    title: 'pay',
    replayable: false,
    lines: ['Input.insertText', 'Input.dispatchMouseEvent type="mousePressed" x=4 y=9'],
  });
  expect(() => taskFromVcr(file)).toThrow('say nothing of the elements');
});

it('logs each command with its answer, and neither keys, cookies nor a secret that became known later', () => {
  const [log, redactor] = [new CdpLog(), new Redactor()];
  log.onMessage(
    'sent',
    JSON.stringify({ id: 1, method: 'Page.navigate', params: { url: 'https://shop.test/?pw=hunter2' } }),
  );
  log.onMessage(
    'sent',
    JSON.stringify({
      id: 2,
      method: 'Input.dispatchKeyEvent',
      params: { type: 'keyDown', key: 'Q', text: 'Q', windowsVirtualKeyCode: 81 },
    }),
  );
  log.onMessage(
    'received',
    JSON.stringify({ method: 'Network.requestWillBeSentExtraInfo', params: { headers: { Cookie: 'sid=QQ' } } }),
  );
  log.onMessage('received', JSON.stringify({ id: 1, result: { frameId: 'F' } }));
  redactor.add('hunter2');
  const frames = linesOf(log.toVcr('pay', redactor))
    .slice(1)
    .map(({ data }) => [data.input_state, data.output_state]);
  expect(frames[0]).toEqual([
    { cdp_method: 'Page.navigate', cdp_params: { url: 'https://shop.test/?pw=[secret]' } },
    { cdp_result: { frameId: 'F' } },
  ]);
  expect(JSON.stringify(frames)).not.toMatch(/Q|81/);
});
