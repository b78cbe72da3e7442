// A folder with rows in it, and the site of payments.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { PASSWORD, startPayments } from '../../../testing/payments.js';
import { emptyFolder, engram } from './binary.js';

export const AGENT = ['--', process.execPath, fileURLToPath(new URL('payments-agent.mjs', import.meta.url))];
export const LOGIN = ['--var', 'user=ada', '--secret', 'PASSWORD'];

export const ordersOf = (count) => Array.from({ length: count }, (_, at) => `A-${1001 + at}`);
export const csvOf = (orders) => `Order;Amount\n${orders.map((order) => `${order};007,50`).join('\n')}`;

export async function paymentsFolder(files, { env = {}, ...options } = {}) {
  const site = await startPayments(options);
  onTestFinished(() => site.close());
  const where = { cwd: emptyFolder(), env: { PASSWORD, ...env } };
  const write = (name, content) => writeFileSync(join(where.cwd, name), content.replaceAll('SITE', site.url));
  for (const [name, content] of Object.entries(files)) write(name, content);
  const run = (...args) => engram(args, where);
  const record = async (name, path, ...flags) => {
    const { code, stderr } = await run('record', name, '--url', site.url + path, ...flags, ...AGENT);
    expect(code, stderr).toBe(0);
    site.paid.length = site.signIns.length = 0;
  };
  return { site, where, write, run, record };
}
