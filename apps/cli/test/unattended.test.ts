// The short forms of the benchmark `batches`: no row is written twice, whatever is killed.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { startRedis } from '../../../testing/redis.mjs';
import { start } from './binary.js';
import { csvOf, LOGIN, ordersOf, paymentsFolder } from './payments.js';

const ORDERS = ordersOf(16);
const SIGN_IN = ['--sign-in', 'sign in', ...LOGIN];
const BATCH = ['replay', 'pay', '--each', 'rows.csv', '--key', 'order', '--out', 'out.jsonl', ...SIGN_IN];

async function taught(env) {
  const made = await paymentsFolder({ 'rows.csv': csvOf(ORDERS) }, { env });
  await made.record('sign in', '/login', ...LOGIN);
  await made.record('pay', '/pay', '--var', 'order=T-900', '--var', 'amount=9.25', ...SIGN_IN);
  return made;
}

/** Gives the rows that are unknown. */
function checkResults({ site, where }) {
  const rows = readFileSync(join(where.cwd, 'out.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);
  const having = (pattern) => rows.filter(({ status }) => pattern.test(status)).map(({ Order }) => Order);
  expect(having(/done|skipped|unknown/)).toEqual(ORDERS);
  expect(new Set(site.paid).size).toBe(site.paid.length);
  expect(site.paid).toEqual(expect.arrayContaining(having(/done|skipped/).map((order) => `${order}=007,50`)));
  return having(/unknown/);
}

it('a batch that is killed twice, and loses its login, writes each row once or lists it as unknown', async () => {
  const made = await taught();
  const { site, where, run } = made;
  for (const killAt of [3, 7]) {
    const { child, ended } = start([...BATCH, '--concurrency', '2'], where);
    site.onPaid = () => site.paid.length >= killAt && child.kill('SIGKILL');
    await ended;
  }
  site.onPaid = undefined;
  let posts = 0;
  site.before = ({ request }) => request.method === 'POST' && ++posts === 3 && site.expire();
  const last = await run(...BATCH, '--concurrency', '1');
  const unknown = checkResults(made);
  expect([last.code, unknown.length >= 2 && unknown.length <= 4, site.signIns.length], last.stderr).toEqual([
    4,
    true,
    4,
  ]);

  const flagOf = (order) => (site.paid.includes(`${order}=007,50`) ? '--done' : '--not-done');
  await run('ledger', 'pay', ...unknown.flatMap((order) => [flagOf(order), order]));
  expect((await run(...BATCH)).code).toBe(0);
  expect([checkResults(made), site.paid.length]).toEqual([[], ORDERS.length]);
});

it('so does a queue, when a worker is killed and Redis restarts', async () => {
  const redis = await startRedis(['appendfsync always']);
  onTestFinished(() => redis.close());
  const made = await taught({ ENGRAM_REDIS_URL: redis.url });
  const { site, where } = made;
  const worker = () => {
    const started = start(['worker', '--secret', 'PASSWORD', '--concurrency', '1'], where);
    onTestFinished(() => void started.child.kill('SIGKILL'));
    return started;
  };
  const first = worker();
  const others = [];
  site.onPaid = async () => {
    if (site.paid.length === 2 && first.child.kill('SIGKILL')) others.push(worker(), worker());
    if (site.paid.length === 8) await redis.kill().then(redis.start);
  };
  const { code, stderr } = await start([...BATCH, '--queue'], { ...where, env: { ...where.env, PASSWORD: '' } }).ended;
  expect([code, checkResults(made), site.paid.length], stderr).toEqual([4, ['A-1002'], ORDERS.length]);
  for (const { child } of others) child.kill('SIGINT');
  expect((await Promise.all(others.map(({ ended }) => ended))).map((each) => each.code)).toEqual([130, 130]);
});
