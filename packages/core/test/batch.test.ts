import { setTimeout as sleep } from 'node:timers/promises';
import { MemoryStore } from '@engram/cache';
import { EngramStoreError, secret } from '@engram/core';
import { describe, expect, it } from 'vitest';
import { all, payAgent, paymentsOf, paymentsScene, rowsOf } from './payments-scene.js';
import { BRIEFLY, refusal } from './scene.js';

const statuses = (results) => results.map(({ status }) => status);

describe('a batch', () => {
  it('is taught by its first row, runs the rest at once, and skips them all the next time', async () => {
    const { engram, site, url, storedBytes } = await paymentsScene({ hasLogin: false, isTaught: false });
    const rows = rowsOf(7).map((row) => ({ ...row, note: 'x' }));
    let [inFlight, most] = [0, 0];
    site.onPaid = async () => {
      most = Math.max(most, ++inFlight);
      for (let waits = 0; site.paid.length > 2 && most < 2 && waits < 100; waits++) await sleep(50);
      inFlight--;
    };
    const options = {
      key: 'order',
      url,
      agent: payAgent,
      concurrency: 3,
      variables: { token: secret('hunter2-token') },
    };
    const first = await all(engram.batch('pay', rows, options));
    expect(first.map(({ run }) => run.source)).toEqual(['agent', ...Array(6).fill('memory')]);
    expect(most).toBeGreaterThan(1);

    const changed = rows.with(2, { ...rows[2], amount: '99' });
    const again = await all(engram.batch('pay', changed, options));
    expect(statuses(again)).toEqual(Array(7).fill('skipped').with(2, 'failed'));
    expect(again[2].error.message).toContain('with another "amount"');
    expect(again[6].run.data).toEqual({ receipt: 'R-A-1007' });
    expect(site.paid.sort()).toEqual(paymentsOf(rows));
    expect(storedBytes()).not.toContain('hunter2');
    expect(engram.pages()).toHaveLength(1);
    expect(await engram.memory.ledger.prune({ olderThanDays: 0 })).toBe(7);
  });

  it('tries again what wrote nothing, and never what may have been written, until that is marked or looked up', async () => {
    const { engram, page, site } = await paymentsScene({ hasLogin: false });
    const find = async () => {
      await page.act('type {{order}} in Order');
      await page.act('click the Find button');
      await page.extract('the payments', { type: 'number' });
    };
    await page.task('find', find, { url: `${site.url}/find`, variables: { order: 'T-900' } });
    const rows = rowsOf(4);
    let views = 0;
    site.before = ({ url, body, request, response }) => {
      const isLost =
        url.pathname === '/paid'
          ? /100[23]/.test(url.search)
          : request.method === 'POST'
            ? body.includes('1004')
            : ++views === 1;
      if (isLost) response.writeHead(500).end('Broken');
    };
    const options = { key: 'order', concurrency: 1, ...BRIEFLY };
    expect(statuses(await all(engram.batch('pay', rows, options)))).toEqual([
      'failed',
      'unknown',
      'unknown',
      'unknown',
    ]);
    site.before = undefined;
    const second = await all(engram.batch('pay', rows, options));
    expect([statuses(second), second[1].error.code]).toEqual([['done', 'unknown', 'unknown', 'unknown'], 'unfinished']);
    expect(await engram.memory.ledger.prune({ olderThanDays: 0, dryRun: true })).toBe(1);

    await engram.memory.ledger.mark('pay', 'A-1002', 'done');
    const third = await all(engram.batch('pay', rows, { ...options, lookUp: { task: 'find' } }));
    expect(statuses(third)).toEqual(['skipped', 'skipped', 'skipped', 'done']);
    expect(site.paid.sort()).toEqual(paymentsOf(rows));
  });

  it('lets no write leave while the store is down, and stops', async () => {
    const { open, site, url } = await paymentsScene({ hasLogin: false, isTaught: false });
    const store = new MemoryStore();
    const { engram } = await open({ cacheBackend: store, cachePath: undefined });
    await all(engram.batch('pay', rowsOf(1), { url, agent: payAgent }));
    const put = store.put.bind(store);
    store.put = (key, write) =>
      write.reason === 'unknown'
        ? Promise.reject(new EngramStoreError('store_corrupt', 'it is broken', { remedy: '' }))
        : put(key, write);
    expect((await refusal(all(engram.batch('pay', rowsOf(3, 2), { url })))).code).toBe('store_corrupt');
    expect(site.paid).toEqual(paymentsOf(rowsOf(1)));
  });

  it('stops after a run of like failures, or when asked, with the rows in flight finished', async () => {
    const { engram, site } = await paymentsScene({ hasLogin: false });
    const bad = rowsOf(5).map((row) => ({ ...row, order: `bad-${row.order}` }));
    const error = await refusal(all(engram.batch('pay', bad, { maxFailures: 2, ...BRIEFLY })));
    expect([error.code, site.hits.filter((hit) => hit.includes('bad-')).length]).toEqual(['batch_stopped', 2]);

    const [stop, seen] = [new AbortController(), []];
    site.onPaid = () => site.paid.length === 2 && stop.abort();
    const collect = async () => {
      for await (const { status } of engram.batch('pay', rowsOf(20), { concurrency: 2, signal: stop.signal }))
        seen.push(status);
    };
    expect((await refusal(collect())).code).toBe('aborted');
    expect(seen).toEqual(site.paid.map(() => 'done'));
    expect(seen.length).toBeLessThan(5);
  });

  it('waits as long as a 429 asks, keeps to its rate, and sends nothing in a rehearsal', async () => {
    const { engram, site } = await paymentsScene({ hasLogin: false });
    const rehearsed = await all(engram.batch('pay', rowsOf(9), { rehearse: true }));
    expect([statuses(rehearsed), site.paid]).toEqual([Array(3).fill('rehearsed'), []]);
    expect(rehearsed[1].run.writes[0].fields).toContainEqual({ name: 'order', value: 'A-1002' });

    const times = [];
    site.before = ({ request, response }) => {
      if (request.method === 'POST' && times.push(performance.now()) === 1)
        response.writeHead(429, { 'retry-after': '1' }).end('Slow down');
    };
    const started = performance.now();
    expect(statuses(await all(engram.batch('pay', rowsOf(3), { rowsPerMinute: 60 })))).toEqual(Array(3).fill('done'));
    expect(times[1] - times[0]).toBeGreaterThan(1000);
    expect(times[3] - started).toBeGreaterThan(3000);
    expect(site.paid.sort()).toEqual(paymentsOf(rowsOf(3)));
  });

  it('fails a row whose field did not take its value, and goes on one at a time once a row has missed its message', async () => {
    const { engram, site } = await paymentsScene({ hasLogin: false });
    const [form, receipt] = [site.routes['/pay'], site.routes['/paid']];
    site.routes['/pay'] = async (visit) =>
      (await form(visit))?.replace('name="amount"', `$& oninput="value = value.replace('lots', '')"`);
    const [unfit] = await all(engram.batch('pay', [{ order: 'A-1', amount: 'lots' }], BRIEFLY));
    expect([unfit.status, unfit.error.wrote, site.paid]).toEqual(['failed', 'no', []]);

    site.routes['/paid'] = (visit) =>
      visit.url.search.includes('1002') ? '<title>Paid</title><h1>Paid</h1>' : receipt(visit);
    let [inFlight, mostSince, hasMissed] = [0, 0, false];
    site.onPaid = async () => {
      inFlight++;
      await sleep(400);
      if (hasMissed) mostSince = Math.max(mostSince, inFlight);
      inFlight--;
    };
    const options = { concurrency: 2, expect: { text: 'Receipt' }, ...BRIEFLY };
    let after = 0;
    for await (const { status } of engram.batch('pay', rowsOf(40), options)) {
      // The other row that was in flight ends next.
      if (after > 0 || status === 'unknown') hasMissed = ++after > 1;
      if (after === 5) break;
    }
    expect([after, mostSince]).toEqual([5, 1]);
  });

  it('refuses rows with one key before it does any', async () => {
    const { engram, site } = await paymentsScene({ hasLogin: false });
    const error = await refusal(all(engram.batch('pay', [...rowsOf(2), ...rowsOf(1)], { key: 'order' })));
    expect([error.summary, site.paid]).toEqual(['rows 1 and 3 have the same key, "A-1001"', []]);
    const secretKey = await refusal(all(engram.batch('pay', [{ password: 'tiger-lily' }], { key: 'password' })));
    expect(secretKey.summary).toContain('holds secrets');
  });
});

it('a task with an idempotency key is done once, however many race for it', async () => {
  const { page, open, site, url } = await paymentsScene({ hasLogin: false });
  const options = { url, variables: rowsOf(1)[0], idempotencyKey: 'invoice-1' };
  const other = await open();
  const raced = await Promise.allSettled([page.task('pay', options), other.page.task('pay', options)]);
  expect(raced.filter(({ value }) => value?.source === 'memory')).toHaveLength(1);
  expect(await other.page.task('pay', options)).toMatchObject({ source: 'skipped', data: { receipt: 'R-A-1001' } });
  expect(site.paid).toEqual(paymentsOf(rowsOf(1)));
});
