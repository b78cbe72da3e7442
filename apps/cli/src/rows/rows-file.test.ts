import { appendFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { emptyFolder } from '../../test/binary.js';
import { RowsFile } from './rows-file.js';

const WANTED = { required: ['orderId', 'note'], optional: [], keys: [] };
const ROWS = [
  { orderId: '007', note: 'Café, "late"; sorry' },
  { orderId: '8', note: 'true' },
];
const CSV = 'orderId,note\n007,"Café, ""late""; sorry"\n8,true\n';
const SEMICOLONS = 'orderId;note\n007;"Café, ""late""; sorry"\n8;true\n';

function pathOf(content) {
  const path = join(emptyFolder(), 'rows.csv');
  writeFileSync(path, content);
  return path;
}

async function rowsIn(file) {
  onTestFinished(() => file.text.close());
  const rows = [];
  for await (const { row } of file.rows()) rows.push(row);
  return rows;
}

const read = async (content, wanted = WANTED) => rowsIn(await RowsFile.open(pathOf(content), wanted));

describe('rows read the same', () => {
  it.each([
    ['plainly', CSV],
    ['with a BOM and CRLF', `\ufeff${CSV.replaceAll('\n', '\r\n')}`],
    ['with semicolons', SEMICOLONS],
    ['with their separator named', `sep=;\n${SEMICOLONS}`],
    [
      "as Excel's Unicode text",
      Buffer.from('\ufefforderId\tnote\r\n007\t"Café, ""late""; sorry"\r\n8\tTRUE\r\n', 'utf16le'),
    ],
    ['under a title', `Refunds, May\nNote;\n;\n${SEMICOLONS}`],
    ['with empty rows and columns', ',orderId,note,\n,,,\n,007,"Café, ""late""; sorry",\n\n,8,true,\n'],
    ['with other headings', CSV.replace('orderId,note', ' Order ID , NOTE')],
    ['with zeros kept by a formula', CSV.replace('007', '="007"')],
    ['with the header twice', CSV.replace('8,', 'orderId,note\n8,')],
    [
      'as JSON Lines',
      `{"order_id":"007","note":${JSON.stringify(ROWS[0].note)},"more":{}}\r\n\r\n{"order_id":8,"note":true}`,
    ],
  ])('%s', async (_, content) => expect(await read(content)).toEqual(ROWS));

  it('for a task that has yet to be taught', async () => {
    const rows = await read('Refunds\n\nOrder ID;Amount;#\n1;2,50;a\n2;3,50;b', { required: [], keys: [] });
    expect(rows).toEqual([
      { order_id: '1', amount: '2,50' },
      { order_id: '2', amount: '3,50' },
    ]);
  });

  it('where a character lies across two chunks', async () => {
    const rows = await read(`orderId,note\n${'1,ééé\n'.repeat(20_000)}`);
    expect([rows.length, new Set(rows.map(({ note }) => note))]).toEqual([20_000, new Set(['ééé'])]);
  });
});

describe('a file is refused, with the cause', () => {
  it.each([
    ['orderId,ntoe\n1,a', /no column "note".*Did you mean "ntoe"/s],
    ['orderId,note,Note\n1,a,b', /two columns for "note"/],
    ['orderId,note\n1,a\n2,1,50', /:3: this row has 3 cells.*quotes/s],
    ['orderId,note\n1,a\nExported on Monday', /:3: this row has 1 cell/],
    ['orderId,note\n1,a\n2,"b\n3,c', /after line 2, a quote is not closed/],
    ['orderId,note\n1.23457E+15,a', /:2: "orderId" is a long number/],
    ['orderId,note\n1,#N/A', /:2: "note" is a spreadsheet's error/],
    ['{"orderId":12345678901234567890,"note":""}', /:1: "orderId" is too long/],
    ['{"orderId":1,"note":""}\n{"orderId":2}', /:2: "note" is missing/],
    ['[{"orderId":1,"note":""}]', /:1: this line is not a whole JSON object/],
    [Buffer.from(CSV, 'latin1'), /CSV UTF-8/],
    ['\n\n', /is empty/],
  ])('%j', (content, message) => expect(read(content)).rejects.toThrow(message));

  it('if it is over the limit, or changes while it is in use', async () => {
    const [large, path] = [pathOf(CSV), pathOf(CSV)];
    truncateSync(large, 101 * 2 ** 20);
    await expect(RowsFile.open(large, WANTED)).rejects.toThrow('over the limit of 100 MB');
    const file = await RowsFile.open(path, WANTED);
    appendFileSync(path, '9,x');
    await expect(rowsIn(file)).rejects.toThrow('was changed');
  });
});
