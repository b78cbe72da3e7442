import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { refOf, step } from '../../../testing/answers.js';
import { selfSignedSite } from '../../../testing/https-site.js';
import { startModelServer } from '../../../testing/model-server.js';
import { emptyFolder, engram, start } from './binary.js';
import { account, invoices, shop } from './shop.js';

function folderWith(flow: string | Buffer): string {
  const cwd = emptyFolder();
  writeFileSync(join(cwd, 'flow.yaml'), flow);
  return cwd;
}

describe('engram run', () => {
  it('learns a flow, and repeats it with other values and fresh data', async () => {
    const site = await shop();
    const flow = `name: Pay
url: {{base}}/
variables:
  note: 007
steps:
  - act: type {{note}} in the Note field
  - act: type {{PASSWORD}} in the Password field
  - act: “click Pay in the ‘{{customer}}’ row”
  - expect: Paid
  - goto: /account
  - extract: the balance
    schema: { type: number }
    as: balance
`;
    const cwd = folderWith(Buffer.from(`\ufeff${flow.replaceAll('\n', '\r\n')}`, 'utf16le'));
    const run = (...args: string[]) =>
      engram(['run', 'flow.yaml', '--var', `base=${site.url}`, '--secret', 'PASSWORD', ...args], {
        cwd,
        env: { PASSWORD: 'hunter2!x' },
      });

    const first = await run('--var', 'customer=Ada');
    expect([first.code, JSON.parse(first.stdout)]).toEqual([
      0,
      { source: 'rules', data: { balance: 120 }, downloads: [], writes: expect.any(Array) },
    ]);
    Object.assign(site.routes, { '/': invoices(['Linus', 'Grace', 'Ada']), '/account': account(75) });
    const second = await run('--var', 'customer=Linus', '--var', 'note=no');
    expect(JSON.parse(second.stdout)).toMatchObject({ source: 'memory', data: { balance: 75 }, downloads: [] });
    expect(site.hits.filter((hit) => hit.startsWith('pay'))).toEqual(['pay Ada 007', 'pay Linus no']);
    expect(site.hits).toContain('pw hunter2!x');
    expect(second.stderr).toMatch(/memory +\d.* {2}click Pay in the/);
    expect(first.stderr + second.stderr + readFileSync(join(cwd, '.engram/cache.db'), 'latin1')).not.toContain(
      'hunter2',
    );
    expect(second.stderr).not.toContain('\u001b');

    expect((await engram(['show', "click Pay in the 'Alan' row"], { cwd })).stdout).toContain('{{customer}}');
    const stats = JSON.parse((await engram(['stats', '--json'], { cwd })).stdout);
    expect(stats).toMatchObject({ entries: 4, totals: { hits: 4, heals: 0, misses: 4, tokensSaved: 0, msSaved: 0 } });
  });

  it('takes the library’s options, and advises them in its own words', async () => {
    const languages = [];
    const url = await selfSignedSite(({ headers }, response) => {
      languages.push(headers['accept-language']);
      response.end('<h1>Staging</h1>');
    });
    const cwd = folderWith(`url: ${url}\nsteps:\n  - expect: Staging\n`);
    expect((await engram(['run', 'flow.yaml'], { cwd })).stderr).toContain('pass --option ignoreHTTPSErrors=true');
    const options = ['--option', 'ignoreHTTPSErrors=true', '--option', 'locale=de-DE'];
    const { code } = await engram(['run', 'flow.yaml', ...options], { cwd, env: { ENGRAM_LOCALE: 'fr' } });
    expect([code, languages[0]]).toEqual([0, expect.stringMatching(/^de-DE/)]);
  });

  it('prints no password of an address, whether the step works, fails or is not valid', async () => {
    const site = await shop();
    site.routes['/reset'] = ({ request }) => void request.socket.destroy();
    const url = site.url.replace('//', '//gate:zq-marker@');
    const cwd = folderWith(`url: ${url}\nsteps:\n  - goto: ${url}/reset\n`);
    const flags = [['--json'], ['--dry-run'], ['--json', '--url', 'https://gate:zq#marker@shop.test']];
    const runs = await Promise.all(flags.map((more) => engram(['run', 'flow.yaml', ...more], { cwd })));
    expect(runs.map(({ code }) => code)).toEqual([1, 0, 2]);
    expect(JSON.stringify(runs)).not.toContain('marker');
  });

  it('follows a popup and comes back, answers a dialog, and lists a download', async () => {
    const site = await shop();
    const cwd = folderWith(`url: ${site.url}
steps:
  - act: click Terms
  - act: click Agree
  - act: click Close books
    dialog: accept
  - act: click Export
`);
    const { code, stdout, stderr } = await engram(['run', 'flow.yaml'], { cwd });
    expect([code, site.hits], stderr).toEqual([0, ['agreed', 'closed']]);
    expect(readFileSync(JSON.parse(stdout).downloads[0].path, 'utf8')).toBe('a,b');
  });

  it('does not pass off a dismissed question as a step that was done', async () => {
    const site = await shop();
    const cwd = folderWith(`url: ${site.url}\nsteps:\n  - act: click Close books\n`);
    const { code, stdout, stderr } = await engram(['run', 'flow.yaml'], { cwd });
    expect([code, stdout, site.hits]).toEqual([4, '', []]);
    expect(stderr).toContain('flow.yaml:3: the page asked "Close the books?"');
  });

  it('stops at a missing row, with its line and a screenshot', async () => {
    const site = await shop();
    const cwd = folderWith(`url: ${site.url}\nsteps:\n  - act: click Pay in the 'Alan' row\n  - act: click Export\n`);
    const { code, stdout, stderr } = await engram(['run', 'flow.yaml', '--timeout', '2500', '--json'], { cwd });
    const { error } = JSON.parse(stdout);
    expect([code, error.code, error.wrote, error.facts.line, site.hits]).toEqual([1, 'owner_missing', 'no', 3, []]);
    expect(stderr).toContain(`Screenshot: ${error.facts.screenshot}`);
    expect(readFileSync(error.facts.screenshot).subarray(1, 4).toString()).toBe('PNG');
  });

  it('keeps what a model taught only up to the last check that held, and counts what that saves', async () => {
    const site = await shop();
    const model = await startModelServer(async ({ prompt }) => ({
      steps: [step(prompt.includes('settle up') ? refOf(prompt, '"Pay"', 'Ada') : refOf(prompt, '"Note"'))],
    }));
    onTestFinished(() => model.close());
    const env = { ENGRAM_LLM_MODEL: 'openai-compatible/stand-in', ENGRAM_LLM_BASE_URL: model.url };
    const steps = `url: ${site.url}\nsteps:\n  - act: settle up with Ada\n  - expect: Paid\n`;
    const cwd = folderWith(`${steps}  - act: go to my money\n  - expect: { url: /account }\n`);
    const failed = await engram(['run', 'flow.yaml', '--timeout', '6000'], { cwd, env });
    expect([failed.code, site.hits]).toEqual([4, ['pay Ada ']]);
    expect(failed.stderr).toContain('error [expectation_failed]: flow.yaml:6:');
    expect((await engram(['ls'], { cwd })).stdout).toMatch(/^\w{12}\tact\t\S+\t1\t0\tsettle up with Ada\n$/);

    writeFileSync(join(cwd, 'flow.yaml'), steps);
    expect(JSON.parse((await engram(['run', 'flow.yaml'], { cwd })).stdout).source).toBe('memory');
    const { totals } = JSON.parse((await engram(['stats', '--json'], { cwd })).stdout);
    expect(totals).toMatchObject({ hits: 1, misses: 2, tokensSaved: 120 });
  });

  it('checks the last step before it starts a browser', async () => {
    const cwd = folderWith('url: http://localhost/\nsteps:\n  - act: click Pay\n  - act: click {{custmer}}\n');
    const { code, stdout, stderr } = await engram(['run', 'flow.yaml', '--var', 'customer=Ada'], {
      cwd,
      env: { ENGRAM_BROWSER: 'no-such-browser' },
    });
    expect([code, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(
      /^error \[missing_variable\]: flow.yaml:4: the variable "custmer" has no value\n {2}Did you mean .*"customer".*\n$/,
    );
  });
});

describe('a flow whose write goes wrong', () => {
  async function sending(answer, ...more: string[]) {
    const site = await shop();
    site.routes['/'] = '<form method="post" action="/send"><button>Send</button></form>';
    site.routes['/send'] = answer;
    const steps = ['act: click Send', ...more].map((each) => `\n  - ${each}`).join('');
    return { site, cwd: folderWith(`url: ${site.url}\nsteps:${steps}`) };
  }
  const refusing = ({ response }) =>
    void response.writeHead(422, { 'content-type': 'text/html' }).end('It could not be sent');

  it.each([
    [[], 4, 'answered POST /send with 422'],
    [['expect: sent'], 4, 'does not show "sent"'],
    [['expect: could not be sent', 'goto: /nowhere'], 0, 'answered GET /nowhere with 404'],
  ])('and then has %j exits with %i', async (more, code, words) => {
    const { cwd } = await sending(refusing, ...more);
    expect(await engram(['run', 'flow.yaml'], { cwd })).toMatchObject({ code, stderr: expect.stringContaining(words) });
  });

  const back = (message) => `${message}<form method="post" action="/send"><button>Send</button></form>`;

  it.each([
    ['<p role="alert">Индекс указан неверно</p>', [], 4],
    ['<p role="alert">Индекс указан неверно</p>', ['expect: Send'], 4],
    ['<p role="alert">Индекс указан неверно</p>', ['expect: указан неверно'], 0],
    ['<p role="alert" class="alert-success">Отправлено</p>', [], 0],
  ])('and comes back with %s, and then has %j, exits with %i', async (message, more, code) => {
    const { cwd } = await sending(back(message), ...more);
    expect((await engram(['run', 'flow.yaml'], { cwd })).code).toBe(code);
  });

  it('fails if the browser refuses to send the form', async () => {
    const { site, cwd } = await sending('Sent');
    site.routes['/'] = site.routes['/'].replace('<button>', '<label>Town <input required></label>$&');
    const { code, stderr } = await engram(['run', 'flow.yaml'], { cwd });
    expect([code, stderr, site.hits]).toEqual([1, expect.stringContaining('the field "Town"'), []]);
  });

  it('says that it may have written, if it is stopped before the answer', async () => {
    const { site, cwd } = await sending(() => {});
    const { child, ended } = start(['run', 'flow.yaml', '--json'], { cwd });
    await vi.waitFor(() => expect(site.hits).toHaveLength(1), 30_000);
    child.kill('SIGINT');
    const { code, stdout } = await ended;
    expect([code, JSON.parse(stdout).error]).toMatchObject([
      130,
      { code: 'aborted', wrote: expect.stringMatching(/yes|maybe/) },
    ]);
  });

  it('warns beforehand of a step that only a model could read', async () => {
    const { cwd } = await sending('Sent', 'act: make it so');
    expect((await engram(['run', 'flow.yaml', '--dry-run'], { cwd })).stderr).toMatch(
      /^flow\.yaml:4: no model[^\n]*\n$/,
    );
  });
});
