import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import puppeteer, { type Browser } from 'puppeteer-core';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { findBrowser } from '../../../packages/cdp/src/index.js';
import { emptyFolder, engram, start } from './binary.js';
import { account, invoices, shop } from './shop.js';

const AGENT = ['--', process.execPath, fileURLToPath(new URL('agent.mjs', import.meta.url))];
const values = (customer: string, note = 'first rent'): string[] => [
  '--var',
  `customer=${customer}`,
  '--var',
  `note=${note}`,
];
const json = async (args: string[], cwd: string) => JSON.parse((await engram([...args, '--json'], { cwd })).stdout);

function said(child: ReturnType<typeof start>['child'], pattern: RegExp): Promise<RegExpExecArray> {
  return new Promise((resolve) =>
    child.stderr.on('data', (chunk) => {
      const match = pattern.exec(String(chunk));
      if (match) resolve(match);
    }),
  );
}

async function outsideBrowser(): Promise<Browser> {
  const executablePath = process.env.ENGRAM_BROWSER ?? findBrowser();
  const browser = await puppeteer.launch({ executablePath, args: ['--no-sandbox'], defaultViewport: null });
  onTestFinished(() => browser.close());
  return browser;
}

describe('record and replay', () => {
  it('record a program, and replay it from the recorded address with other values', async () => {
    const site = await shop();
    site.routes['/'] = ({ url }) => (url.searchParams.get('desk') === 'north' ? invoices() : 'Choose a desk');
    const where = { cwd: emptyFolder(), env: { PASSWORD: 'hunter2!x' } };
    const secret = ['--secret', 'PASSWORD'];
    const recorded = await engram(
      [
        'record',
        'pay',
        '--url',
        `${site.url}/?desk=north`,
        ...values('Ada'),
        ...secret,
        '--expect-text',
        'Paid',
        ...AGENT,
        'pay',
      ],
      where,
    );
    expect([recorded.code, recorded.stdout], recorded.stderr).toEqual([
      0,
      expect.stringMatching(/^\{"source":"agent","data":\{\},"downloads":\[\],"writes":\[.*\]\}\n$/),
    ]);
    expect(recorded.stderr).toContain('starts after 0 steps');

    const listed = await engram(['replay', 'pay', ...values('Grace', '007'), ...secret, '--dry-run'], where);
    expect(listed.stdout).toMatch(/^1\. .*"007"\n2\. .*\[secret\].*\n3\. click .*"Grace".*\n$/);
    const replayed = await engram(['replay', 'pay', ...values('Grace', '007'), ...secret], where);
    expect(JSON.parse(replayed.stdout).source).toBe('memory');
    expect(site.hits.filter((hit) => hit.startsWith('pay'))).toEqual(['pay Ada first rent', 'pay Grace 007']);

    const lacking = await engram(['replay', 'pay', '--var', 'custmer=Ada', '--var', 'note=x'], where);
    expect(lacking.code).toBe(2);
    expect(lacking.stderr).toMatch(/Did you mean "custmer".*--var customer=.*--secret PASSWORD/s);
    const shown = await engram(['show', 'pay'], where);
    expect(shown.stdout).toMatch(
      /3\. click the "Pay" button .*\{\{customer\}\}.*4\. expect the text "Paid".*PASSWORD \(secret\).*1 .* recorded/s,
    );
    expect(shown.stdout + recorded.stderr + readFileSync(join(where.cwd, '.engram/cache.db'), 'latin1')).not.toContain(
      'hunter2',
    );
    const { totals, days } = await json(['stats'], where.cwd);
    expect(totals).toMatchObject({ hits: 1, misses: 1, tokensSaved: 1000 });
    expect([totals.msSaved === 0, days[0].day]).toEqual([false, expect.stringMatching(/^\d{4}-\d\d-\d\d$/)]);

    const refused = await engram(
      ['replay', 'pay', ...values('Alan'), ...secret, '--timeout', '2500', '--screenshots', 'shots'],
      where,
    );
    expect([refused.code, refused.stdout, readdirSync(join(where.cwd, 'shots')).length]).toEqual([4, '', 2]);
    expect(refused.stderr).toContain('error [diverged]');
    expect(site.hits.filter((hit) => hit.startsWith('pay'))).toHaveLength(2);
  });

  it('hold a program that takes over to what the recording expected and read', async () => {
    const site = await shop();
    const page = (button: string, answer: string): string =>
      invoices()
        .replaceAll('>Pay<', `>${button}<`)
        .replaceAll("'Paid'", `'${answer}'`)
        .replace('<table>', `${account(5)}$&`);
    const cwd = emptyFolder();
    writeFileSync(join(cwd, 'number.json'), '{ "type": "number" }');
    const flags = ['--url', site.url, '--expect-text', 'Paid', '--extract', 'the balance', '--schema', 'number.json'];
    site.routes['/'] = page('Pay', 'Paid');
    const recorded = await engram(['record', 'pay', ...flags, ...values('Ada'), ...AGENT, 'pay'], { cwd });
    expect(recorded.code, recorded.stderr).toBe(0);
    const replay = (...rest: string[]) =>
      engram(['replay', 'pay', ...values('Grace'), '--timeout', '8000', ...rest], { cwd });

    site.routes['/'] = page('Settle', 'Not Paid');
    const failed = await replay(...AGENT, 'pay');
    expect([failed.code, failed.stderr]).toEqual([4, expect.stringContaining('does not show "Paid"')]);
    site.routes['/'] = page('Settle', 'Paid');
    expect(JSON.parse((await replay(...AGENT, 'pay')).stdout)).toMatchObject({ source: 'agent', data: { answer: 5 } });
    expect(JSON.parse((await replay()).stdout)).toMatchObject({ source: 'memory', data: { answer: 5 } });
    expect((await engram(['show', 'pay'], { cwd })).stdout).toContain('expect the text "Paid"');
    expect((await replay('--var', 'extra=1')).code).toBe(2);
  }, 120_000);

  it('are a cache for a program: it runs on a miss, is resumed midway, and the answer is read afresh', async () => {
    const site = await shop();
    const page = (link: string): string => `${invoices()}<a id="next" ${link}</a>`;
    site.routes['/'] = page('href="/account">My account');
    const cwd = emptyFolder();
    writeFileSync(join(cwd, 'number.json'), '{ "type": "number" }');
    const replay = (customer: string, ...rest: string[]) =>
      engram(
        [
          'replay',
          'pay',
          '--url',
          site.url,
          ...values(customer),
          '--extract',
          'the balance',
          '--schema',
          'number.json',
          '--timeout',
          '4000',
          ...rest,
        ],
        { cwd },
      );

    expect(JSON.parse((await replay('Ada', ...AGENT, 'pay', 'next')).stdout)).toMatchObject({
      source: 'agent',
      data: { answer: 120 },
    });
    site.routes['/account'] = account(40);
    expect(JSON.parse((await replay('Grace', ...AGENT, 'fail')).stdout)).toMatchObject({
      source: 'memory',
      data: { answer: 40 },
    });

    writeFileSync(join(cwd, 'text.json'), '{ "type": "string" }');
    expect(JSON.parse((await replay('Ada', '--schema', 'text.json')).stdout).data).toEqual({ answer: '$40.00' });

    Object.assign(site.routes, { '/': page('href="/wallet">Wallet'), '/wallet': account(9) });
    const resumed = await replay('Linus', '--resume', ...AGENT, 'next');
    expect(resumed.stderr).toContain('starts after 2 steps');
    expect(JSON.parse(resumed.stdout)).toMatchObject({ source: 'agent', data: { answer: 9 } });
    expect(site.hits).toEqual(['Ada', 'Grace', 'Ada', 'Linus'].map((name) => `pay ${name} first rent`));

    const [{ revisions }] = await json(['show', 'pay'], cwd);
    expect(revisions.map(({ reason }: { reason: string }) => reason.split(':')[0])).toEqual([
      'resumed by the agent',
      'recorded',
    ]);
    expect(await json(['rollback', 'pay'], cwd)).toMatchObject({ revision: 3 });
    expect((await engram(['show', 'pay'], { cwd })).stdout).toContain('click the "My account" link');
  });

  it('follow a variable that is only in the first address', async () => {
    const site = await shop();
    site.routes['/account'] = ({ url }) => account(url.searchParams.get('of') === 'Ada & Co' ? 1 : 2);
    const cwd = emptyFolder();
    writeFileSync(join(cwd, 'number.yaml'), 'type: number');
    const reading = [
      '--extract',
      'the balance',
      '--schema',
      'number.yaml',
      '--as',
      'balance',
      '--',
      process.execPath,
      '-e',
      '0',
    ];
    await engram(['record', 'balance', '--url', `${site.url}/account?of={{name}}`, '--var', 'name=Grace', ...reading], {
      cwd,
    });
    expect(await json(['replay', 'balance', '--var', 'name=Ada & Co'], cwd)).toMatchObject({
      source: 'memory',
      data: { balance: 1 },
    });
  });

  it.each([
    ['exits with an error', [...AGENT, 'fail'], 1, 'exited with 7'],
    [
      'does not get where it should',
      ['--expect-url', '/thanks', '--timeout', '2500', ...AGENT, 'pay'],
      4,
      '[expectation_failed]',
    ],
    ['does what no replay could', [...AGENT, 'script'], 6, 'was done, but not remembered'],
  ])('remember nothing of a program that %s', async (_, rest, code, words) => {
    const [site, cwd] = [await shop(), emptyFolder()];
    const ran = await engram(['record', 'pay', '--url', site.url, ...values('Ada'), ...rest], { cwd });
    expect([ran.code, await json(['ls'], cwd)], ran.stderr).toEqual([code, []]);
    expect(ran.stderr).toContain(words);
  });

  it('record a person, in a browser that is joined and then left as it was', async () => {
    const [site, cwd, browser] = [await shop(), emptyFolder(), await outsideBrowser()];
    const before = (await browser.pages()).length;
    const joined = ['--cdp-url', browser.wsEndpoint()];
    const { child, ended } = start(['record', 'pay', '--url', site.url, '--var', 'customer=Ada', ...joined], { cwd });
    await said(child, /press Enter/);
    const page = await (await browser.waitForTarget((target) => target.url().startsWith(site.url))).asPage();
    await page.click('::-p-xpath(//tr[td="Ada"]//button)');
    await page.waitForSelector('::-p-text(Paid)');
    child.stdin.write('\n');
    expect((await ended).code).toBe(0);
    expect((await json(['replay', 'pay', '--var', 'customer=Linus', ...joined], cwd)).source).toBe('memory');
    expect(site.hits).toEqual(['pay Ada ', 'pay Linus ']);
    await vi.waitFor(async () => expect(await browser.pages()).toHaveLength(before), 5000);
  });

  it('tell a person at once of a step that cannot be replayed', async () => {
    const [site, cwd, browser] = [await shop(), emptyFolder(), await outsideBrowser()];
    const { child, ended } = start(['record', 'pay', '--url', site.url, '--cdp-url', browser.wsEndpoint()], { cwd });
    await said(child, /press Enter/);
    const told = said(child, /This will not be saved: .* at step 1, it clicked with the middle button/);
    const page = await (await browser.waitForTarget((target) => target.url().startsWith(site.url))).asPage();
    await page.click('td', { button: 'middle' });
    await told;
    child.stdin.write('\n');
    expect((await ended).code).not.toBe(0);
  });

  it('stop on Ctrl-C, and leave no program, profile or recording', async () => {
    const [site, cwd, temporary] = [await shop(), emptyFolder(), emptyFolder()];
    const { child, ended } = start(['record', 'pay', '--url', site.url, ...AGENT, 'hang'], {
      cwd,
      env: { TMPDIR: temporary },
    });
    await said(child, /agent starts/);
    child.kill('SIGINT');
    // The program holds stderr open, so this waits for it too.
    const { code, stdout, stderr } = await ended;
    expect([code, stdout, readdirSync(temporary), await json(['ls'], cwd)]).toEqual([130, '', [], []]);
    expect(stderr).not.toContain('    at ');
    expect(existsSync(join(cwd, '.engram/failures'))).toBe(false);
  });
});
