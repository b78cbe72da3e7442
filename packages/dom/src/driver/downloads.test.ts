import { expect, it } from 'vitest';
import { safeName } from './downloads.js';

it.each([
  ['отчёт 報告.csv', 'отчёт 報告.csv'],
  ['../../etc/passwd', '_.._etc_passwd'],
  ['.env', 'env'],
  ['a:b?.txt. ', 'a_b_.txt'],
  ['invoice\u202efdp.exe', 'invoice_fdp.exe'],
  ['con.txt', 'con_.txt'],
  ['..', 'download'],
  [`${'a'.repeat(300)}.pdf`, `${'a'.repeat(196)}.pdf`],
  [`${'報'.repeat(100)}.pdf`, `${'報'.repeat(62)}.pdf`],
])('saves a download that is called %j under a safe name', async (suggested, name) => {
  expect(await safeName(suggested)).toBe(name);
});
