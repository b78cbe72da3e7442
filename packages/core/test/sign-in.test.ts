import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { askPerson, secret, totp } from '@engram/core';
import { TOTP } from 'otpauth';
import { describe, expect, it } from 'vitest';
import { PASSWORD } from '../../../testing/payments.js';
import { all, paymentsOf, paymentsScene, rowsOf } from './payments-scene.js';
import { BRIEFLY, refusal } from './scene.js';

const SEED = 'JBSWY3DPEHPK3PXPJBSWY3DP';

describe('a lost login', () => {
  it('is named, and with signIn is renewed at the start or at the write, which is made once', async () => {
    const { page, site, url, signIn } = await paymentsScene();
    const [first, second] = rowsOf(2);
    site.expire();
    const error = await refusal(page.task('pay', { url, variables: first }));
    expect([error.facts.reason, error.wrote]).toEqual(['signed_out', 'no']);
    expect(readFileSync(error.facts.report, 'utf8')).toContain('Nothing was written');

    await page.task('pay', { url, variables: first, signIn });
    site.before = ({ request }) => request.method === 'POST' && site.signIns.length === 1 && site.expire();
    expect((await page.task('pay', { url, variables: second, signIn })).data).toEqual({ receipt: 'R-A-1002' });
    expect([site.paid, site.signIns.length]).toEqual([paymentsOf([first, second]), 2]);
  });

  it('is seen behind a bare 403, which alone leaves the outcome unknown', async () => {
    const { engram, site, signIn } = await paymentsScene();
    const refusals = { 'A-1001': site.expire, 'A-1002': () => {} };
    site.before = ({ body, response }) => {
      const order = new URLSearchParams(body).get('order');
      if (!refusals[order]) return;
      refusals[order]();
      delete refusals[order];
      response.writeHead(403).end('Wrong token');
    };
    const results = await all(engram.batch('pay', rowsOf(2), { signIn, concurrency: 1 }));
    expect([results.map(({ status }) => status), site.paid]).toEqual([['done', 'unknown'], paymentsOf(rowsOf(1))]);
  });

  it('does not bring a write again that went through just before', async () => {
    const { engram, site, signIn } = await paymentsScene();
    site.onPaid = site.expire;
    const [{ status }] = await all(engram.batch('pay', rowsOf(1), { signIn, ...BRIEFLY }));
    expect([status, site.paid]).toEqual(['unknown', paymentsOf(rowsOf(1))]);
  });

  it('is renewed once for all the tabs of a batch, with a one-time code', async () => {
    const acceptsCode = (token) => new TOTP({ secret: SEED }).validate({ token }) !== null;
    const { engram, site, signIn, storedBytes } = await paymentsScene({ acceptsCode, code: totp(SEED) });
    site.before = ({ url }) => url.pathname === '/paid' && site.paid.length === 1 && setImmediate(site.expire);
    const results = await all(engram.batch('pay', rowsOf(5), { signIn }));
    expect(results.map(({ status }) => status)).toEqual(Array(5).fill('done'));
    expect([site.paid.sort(), site.signIns]).toEqual([paymentsOf(rowsOf(5)), [PASSWORD]]);
    expect(storedBytes()).not.toMatch(new RegExp(`${SEED}|${PASSWORD}`));
  });

  it('is not renewed twice with a password that the site has turned down', async () => {
    const { engram, page, site, url } = await paymentsScene();
    const signIn = { task: 'sign in', variables: { user: 'ada', pw: secret('wrong-pony-1') } };
    site.expire();
    const error = await refusal(all(engram.batch('pay', rowsOf(5), { signIn, ...BRIEFLY })));
    const again = await refusal(page.task('pay', { url, variables: rowsOf(1)[0], signIn }));
    expect([error.code, again.code, site.signIns, site.paid]).toEqual([
      'sign_in_failed',
      'sign_in_failed',
      ['wrong-pony-1'],
      [],
    ]);
    expect(readFileSync(error.facts.report, 'utf8')).not.toContain('wrong-pony');
  });
});

describe('a person', () => {
  it('may take longer over a code than a step may take', async () => {
    const { page, site } = await paymentsScene({
      acceptsCode: (code) => /^[14]\d{5}$/.test(code),
      code: secret('123456'),
      isTaught: false,
    });
    const { timeoutMs } = BRIEFLY;
    const code = askPerson(() => sleep(timeoutMs + 200, '445566'));
    await page.task('sign in', {
      url: `${site.url}/login`,
      variables: { user: 'ada', pw: secret(PASSWORD), code },
      timeoutMs,
    });
    expect(site.hits.at(-1)).toContain('code=445566');
  });

  it('can clear the way for a replay that is stuck', async () => {
    const { page, site, url } = await paymentsScene({ hasLogin: false });
    let isHuman = false;
    site.routes['/human'] = () => String(isHuman);
    const challenge = `<h1>Are you human?</h1><script>setInterval(async () => /true$/.test(await (await fetch('/human')).text()) && location.reload(), 300)</script>`;
    site.before = ({ response }) => isHuman || response.writeHead(200, { 'content-type': 'text/html' }).end(challenge);
    const pause = async () => {
      isHuman = true;
      return true;
    };
    const { source } = await page.task('pay', { url, variables: rowsOf(1)[0], pause, ...BRIEFLY });
    expect([source, site.paid]).toEqual(['memory', paymentsOf(rowsOf(1))]);
  });
});
