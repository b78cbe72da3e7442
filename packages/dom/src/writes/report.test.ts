import { Redactor } from '@engram/base';
import { expect, it } from 'vitest';
import { firstFailed } from './failures.js';
import { contentOfWrite, reportOfWrite } from './report.js';

const write = (url, text = '', status = 200) => ({
  ...{ method: 'POST', url, status, fate: 'sent' },
  body: { type: 'text/plain', bytes: Buffer.from(text) },
});

it.each([
  ['https://ada:pw@a.test/save#access_token=1', 'https://a.test/save'],
  [
    'https://a.test/save;jsessionid=A1?author=ada&apiKey=k',
    'https://a.test/save;jsessionid=[secret]?author=ada&apiKey=[secret]',
  ],
  [
    'https://a.test/f?X-Amz-Signature=s&user%5Bpw%5D=p',
    'https://a.test/f?X-Amz-Signature=[secret]&user%5Bpw%5D=[secret]',
  ],
  ['https://a.test/open%20sesame/go?postcode=N1', 'https://a.test/[secret]/go?postcode=N1'],
])('reports %s as %s', (url, shown) => {
  const redactor = new Redactor();
  redactor.add('open sesame');
  expect(reportOfWrite(write(url), redactor).url).toBe(shown);
});

it('masks a field by its value or its name, and JSON that holds such a field', async () => {
  const redactor = new Redactor();
  redactor.add('open sesame');
  const body = new URLSearchParams({ note: 'say open sesame', newPwd: 'a', code: 'N1', data: '{"token":"t","qty":2}' });
  const { fields } = await contentOfWrite(write('https://a.test/', String(body)), redactor);
  expect(Object.fromEntries(fields.map(({ name, value }) => [name, value]))).toEqual({
    note: 'say [secret]',
    newPwd: '[secret]',
    code: 'N1',
    data: '[secret]',
    'data.token': '[secret]',
    'data.qty': '2',
  });
  expect(await contentOfWrite({ body: undefined }, redactor)).toEqual({ unreadable: true });
});

it.each([
  [
    'the same again',
    [
      ['a=1', 503],
      ['a=1', 200],
    ],
    undefined,
  ],
  [
    'a renewed token',
    [
      ['csrf=1', 403],
      ['csrf=2', 200],
    ],
    undefined,
  ],
  ['a cancelled one', [['a=1', -1]], undefined],
  [
    'another record',
    [
      ['id=1', 500],
      ['id=2', 200],
    ],
    0,
  ],
  [
    'a retry that fails too',
    [
      ['a=1', 0],
      ['a=1', 502],
    ],
    1,
  ],
  [
    'an earlier success',
    [
      ['a=1', 200],
      ['a=1', 409],
    ],
    1,
  ],
])('finds the write that failed for good: %s', async (_, sent, index) => {
  const writes = sent.map(([body, status]) => write('https://a.test/save', body, status));
  expect(await firstFailed(writes)).toBe(writes[index]);
});
