import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startRedis } from '../../../testing/redis.mjs';
import { inTerminal, start } from './binary.js';
import { AGENT, csvOf, LOGIN, ordersOf, paymentsFolder } from './payments.js';

const FLOW = `name: pay
url: SITE/pay
steps:
  - act: type {{order}} in Order
  - act: type {{amount}} in Amount
  - act: click Pay
  - extract: the receipt
    schema: { type: string }
    as: receipt
`;
const EACH = ['--each', 'rows.csv', '--key', 'order'];
const paymentsOf = (orders) => orders.map((order) => `${order}=007,50`);

describe('--each', () => {
  it('is taught by a program, and writes results in which no text is a formula', async () => {
    const orders = ['A-1001', '=1+1', '@x', 'bad-1'];
    const { site, run, where } = await paymentsFolder(
      { 'rows.csv': csvOf(orders), 'schema.yaml': 'type: string' },
      { hasLogin: false },
    );
    const extract = ['--extract', 'the receipt', '--schema', 'schema.yaml', '--as', 'receipt'];
    const { code, stdout, stderr } = await run(
      'replay',
      'pay',
      '--url',
      `${site.url}/pay`,
      ...EACH,
      ...extract,
      '--out',
      'out.csv',
      ...AGENT,
    );
    expect([code, JSON.parse(stdout)], stderr).toEqual([
      4,
      { id: 'pay', rows: 4, done: 3, skipped: 0, failed: 0, unknown: 1 },
    ]);
    expect(site.paid.sort()).toEqual(paymentsOf(orders.slice(0, 3)).sort());
    expect(readFileSync(join(where.cwd, 'out.csv'), 'utf8').split('\n')).toEqual([
      '\ufeffOrder,Amount,status,error,receipt',
      'A-1001,"007,50",done,,R-A-1001',
      `'=1+1,"007,50",done,,R-=1+1`,
      `'@x,"007,50",done,,R-@x`,
      expect.stringMatching(/^bad-1,"007,50",unknown,"diverged: .*no such order.*\.html\)",$/),
      '',
    ]);
  });

  it.each([
    ['Order\n1', [], 'rows.csv has no column "amount"'],
    [csvOf(['1', '2', '1']), [], 'rows.csv:4: this row has the same key as line 2'],
    [csvOf(['1', '']), [], 'rows.csv:3: a row has nothing in its key column'],
    ['Order,Note,Amount\n1,a,5\nTotal,,5', [], 'rows.csv:3: this is a row of totals'],
    [csvOf(['1']), ['--var', 'amount=5'], 'both a column of rows.csv and a flag'],
    [csvOf(['1']), ['--out', 'rows.csv'], 'would overwrite the rows'],
    [csvOf(['1']), ['--queue'], 'a queue needs the memory to be in Redis'],
  ])('refuses %j with %j before any browser starts', async (rows, flags, message) => {
    const { run, where } = await paymentsFolder(
      { 'rows.csv': rows, 'flow.yaml': FLOW },
      { env: { ENGRAM_BROWSER: '/none' } },
    );
    const { code, stderr } = await run('run', 'flow.yaml', ...EACH, ...flags);
    expect([code, stderr, existsSync(join(where.cwd, '.engram'))]).toEqual([
      2,
      expect.stringContaining(message),
      false,
    ]);
  });

  it('rehearses a flow, runs it through a lost login and a 429, and on Ctrl-C finishes the rows in flight', async () => {
    const orders = ordersOf(8);
    const SEED = 'JBSWY3DPEHPK3PXPJBSWY3DP';
    const { site, run, record, where } = await paymentsFolder(
      { 'rows.csv': csvOf(orders), 'flow.yaml': FLOW },
      { env: { CODE: SEED }, acceptsCode: (code) => /^\d{6}$/.test(code) },
    );
    await record('sign in', '/login', ...LOGIN, '--totp', 'CODE');
    const batch = [
      'run',
      'flow.yaml',
      ...EACH,
      '--sign-in',
      'sign in',
      ...LOGIN,
      '--totp',
      'CODE',
      '--concurrency',
      '1',
    ];
    const rehearsal = await run(...batch, '--rehearse');
    expect([rehearsal.code, site.paid], rehearsal.stderr).toEqual([0, []]);
    expect(rehearsal.stderr).toContain('order = "A-1003"');

    const { child, ended } = start([...batch, '--out', 'out.tsv'], where);
    let posts = 0;
    site.before = ({ request, response }) => {
      if (request.method === 'POST' && ++posts === 2) site.expire();
      if (request.method === 'POST' && posts === 4) response.writeHead(429).end('Slow down');
    };
    site.onPaid = () => site.paid.length === 4 && child.kill('SIGINT') && sleep(300);
    const { code, stderr } = await ended;
    expect([code, site.paid], stderr).toEqual([130, paymentsOf(orders.slice(0, 4))]);
    expect(
      readFileSync(join(where.cwd, 'out.tsv'), 'utf8')
        .match(/done|pending/g)
        .join(),
    ).toMatch(/^(done,){4}pending/);

    site.onPaid = () => sleep(300);
    const { stdout } = await inTerminal(batch, [], where);
    expect(stdout).toMatch(/█.*\d\/8 {2}\d done, 4 skipped/);
    expect(site.paid).toEqual(paymentsOf(orders));
  });

  it('tries a row of a flow again if it had only typed', async () => {
    const { site, run, write } = await paymentsFolder(
      { 'rows.csv': csvOf(['A-1']), 'flow.yaml': FLOW.replace('click Pay', 'click Send') },
      { hasLogin: false },
    );
    const first = await run('run', 'flow.yaml', ...EACH, '--timeout', '2500');
    expect([first.code, first.stderr]).toEqual([1, expect.stringContaining('flow.yaml:6')]);
    write('flow.yaml', FLOW);
    expect([(await run('run', 'flow.yaml', ...EACH)).code, site.paid]).toEqual([0, paymentsOf(['A-1'])]);
  });
});

it('a flow runs a task, uses what it extracted, takes a step only if it applies, and is done once for a key', async () => {
  const flow = `url: SITE/find
steps:
  - task: pay
    variables: { amount: 5 }
    as: payment
  - goto: /pay
  - act: click Pay
    if: the Delete button
  - act: type {{payment.receipt}} in Order
    unless: the Delete button
  - act: click Pay
`;
  const { site, run, record } = await paymentsFolder(
    { 'flow.yaml': flow, 'schema.yaml': 'type: string' },
    { hasLogin: false },
  );
  await record(
    'pay',
    '/pay',
    '--var',
    'order=T-900',
    '--var',
    'amount=9.25',
    '--extract',
    'the receipt',
    '--schema',
    'schema.yaml',
    '--as',
    'receipt',
  );
  const command = ['run', 'flow.yaml', '--var', 'order=A-1', '--idempotency-key', 'one'];
  const rehearsal = await run(...command, '--rehearse');
  expect([JSON.parse(rehearsal.stdout).writes[0].fields, site.paid]).toEqual([
    [
      { name: 'order', value: 'A-1' },
      { name: 'amount', value: '5' },
    ],
    [],
  ]);
  const [first, second] = [await run(...command), await run(...command)];
  expect(site.paid, first.stderr).toEqual(['A-1=5', 'R-A-1=']);
  expect(JSON.parse(second.stdout)).toMatchObject({ source: 'skipped', data: { payment: { receipt: 'R-A-1' } } });
});

it("a queue's workers try a wrong password once, and take no row that is signed otherwise", async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.close());
  const env = { ENGRAM_REDIS_URL: redis.url, ENGRAM_CACHE_SIGNING_KEY: 'k'.repeat(32) };
  const { site, run, record, where } = await paymentsFolder(
    { 'rows.csv': csvOf(ordersOf(30)), 'flow.yaml': FLOW },
    { env },
  );
  await record('sign in', '/login', ...LOGIN);
  for (const _ of [1, 2]) {
    const { child } = start(['worker', '--secret', 'PASSWORD'], {
      ...where,
      env: { ...env, PASSWORD: 'wrong-pony-1' },
    });
    onTestFinished(() => void child.kill('SIGKILL'));
  }
  const { stderr } = await run('run', 'flow.yaml', ...EACH, '--queue', '--sign-in', 'sign in', ...LOGIN);
  expect([stderr, site.signIns]).toEqual([expect.stringContaining('error [sign_in_failed]'), ['wrong-pony-1']]);
  const unsigned = await start(['run', 'flow.yaml', ...EACH, '--queue'], {
    ...where,
    env: { ENGRAM_REDIS_URL: redis.url },
  }).ended;
  expect([unsigned.code, unsigned.stderr, site.paid]).toEqual([2, expect.stringContaining('is not signed'), []]);
});
