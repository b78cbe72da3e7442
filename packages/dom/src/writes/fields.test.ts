import { expect, test } from 'vitest';
import { fieldsOf } from './fields.js';

async function read(content, type) {
  const response = new Response(content);
  const body = {
    type: type ?? response.headers.get('content-type') ?? '',
    bytes: new Uint8Array(await response.arrayBuffer()),
  };
  return (await fieldsOf({ body }))?.map(({ name, value }) => `${name}=${value}`);
}

test('a URL-encoded body keeps repeated names, also when it is labelled as text', async () => {
  expect(await read(new URLSearchParams('id=1&id=2&note=a+b'))).toEqual(['id=1', 'id=2', 'note=a b']);
  expect(await read('id=1&note=%C3%A9')).toEqual(['id=1', 'note=é']);
});

test('a JSON body gives its leaves by path, whatever its type, and rounds no id', async () => {
  const body = '{"id":90071992547409931,"lines":[{"qty":2.50}],"note":null,"text":"a \\"5\\"","on":true}';
  const fields = ['id=90071992547409931', 'lines.0.qty=2.50', 'note=', 'text=a "5"', 'on=true'];
  expect(await read(body)).toEqual(fields);
  expect(await read(body, 'application/x-www-form-urlencoded')).toEqual(fields);
});

test('a multipart body gives a file by its name, and the parts of a field that holds JSON', async () => {
  const form = new FormData();
  form.append('operations', '{"variables":{"id":7}}');
  form.append('scan', new File([new Uint8Array([0, 255])], 'deed.pdf'));
  expect(await read(form)).toEqual(['operations={"variables":{"id":7}}', 'operations.variables.id=7', 'scan=deed.pdf']);
});

test('other text is one field, no body is none, and a binary body cannot be read', async () => {
  expect(await read('overdue for Bob')).toEqual(['body=overdue for Bob']);
  expect(await read('')).toEqual([]);
  expect(await read(new Uint8Array([31, 139, 8, 0]))).toBeUndefined();
  expect(await read(new Uint8Array([0, 1, 65]))).toBeUndefined();
  expect(await fieldsOf({})).toBeUndefined();
});
