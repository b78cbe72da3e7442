import { expect, test } from 'vitest';
import { withoutDrafts } from './drafts.js';

const post = (text, more) => ({
  method: 'POST',
  url: 'http://app.test/',
  navigates: false,
  via: 'script',
  fate: 'sent',
  status: 200,
  body: { type: 'application/x-www-form-urlencoded', bytes: Buffer.from(`text=${text}`) },
  ...more,
});
const form = post('Hello', { navigates: true, via: 'form', status: 303 });
const landing = { method: 'GET', url: 'http://app.test/done', navigates: true, status: 200 };
const write = post('Hello');

test.each([
  ['before its form', [write, form, landing], []],
  [
    'before a form that has it in its address',
    [write, { ...form, url: 'http://app.test/?title=Hello', body: undefined }],
    [],
  ],
  ['while its form is on its way', [form, write, landing], []],
  ['by the page that the form led to', [form, landing, write], [write]],
  ['before a form that came back', [write, { ...form, status: 200 }], [write]],
])('a write of typed text that is sent %s', async (_, sent, left) => {
  expect(await withoutDrafts([write], sent, ['Hello'])).toEqual(left);
});
