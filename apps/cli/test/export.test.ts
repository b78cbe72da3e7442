import { execFile } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Engram, type EngramPage, secret } from '@engram/core';
import { createRunner, PuppeteerRunnerExtension, parse } from '@puppeteer/replay';
import puppeteer, { type Browser } from 'puppeteer-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { findBrowser } from '../../../packages/cdp/src/index.js';
import { emptyFolder, engram } from './binary.js';
import { crewSite, escaped, posting } from './crew-site.js';

const HOSTILE = `O'Neil "\${process.exit(9)}" \`*/ \\ </script>`;

const cwd = emptyFolder();
const executablePath = process.env.ENGRAM_BROWSER || findBrowser();
let library: Engram;
let page: EngramPage;
let player: Browser;

beforeAll(async () => {
  symlinkSync(fileURLToPath(new URL('../node_modules', import.meta.url)), join(cwd, 'node_modules'), 'junction');
  library = await Engram.launch({ cachePath: join(cwd, '.engram/cache.db') });
  page = await library.newPage();
  player = await puppeteer.launch({ executablePath, args: ['--no-sandbox'] });
});
afterAll(() => Promise.all([library.close(), player.close()]));

async function record(task: string, url: string, variables, ...instructions: string[]) {
  const agent = async () => {
    for (const each of instructions) await page.act(each, { dialog: 'accept' });
  };
  expect(await page.task(task, agent, { url, variables })).toMatchObject({ saved: true });
}

async function exported(task: string, format: string, ...flags: string[]) {
  const ran = await engram(['export', task, '--format', format, ...flags], { cwd });
  expect(ran.code, ran.stderr).toBe(0);
  return ran.stdout;
}

function runScript(source: string, args: string[] = [], env = {}) {
  writeFileSync(join(cwd, 'task.mjs'), source.replace('await run(', 'context.setDefaultTimeout(3000);\n$&'));
  const options = { cwd, env: { ...process.env, ...env, ENGRAM_BROWSER: executablePath } };
  return promisify(execFile)(process.execPath, ['task.mjs', ...args], options);
}

async function play(flow: string) {
  const tab = await player.newPage();
  await (
    await createRunner(parse(JSON.parse(flow)), new PuppeteerRunnerExtension(player, tab, { timeout: 5000 }))
  ).run();
  await tab.waitForSelector('::-p-text(Saved)');
}

it('writes a script that fills in a form, with its secret from the environment', async () => {
  const site = await crewSite();
  const steps = [
    'type {{name}} in Name',
    'type {{PW}} in Password',
    "select 'Pro' in Plan",
    'check Newsletter',
    "type 'Oslo' in Town",
    'click Join now',
  ];
  await record('join', `${site.url}/join`, { name: 'Ada', PW: secret('tiger-lily') }, ...steps);
  const script = await exported('join', 'playwright');
  expect(script).toContain("await page.getByRole('textbox', { name: 'Name', exact: true }).fill(vars.name);");
  await runScript(script, ['name=Eve=1'], { PW: 'other' });
  expect(site.writes[1]).toBe('/joined name=Eve=1&pw=other&plan=3&news=on&town=Oslo');

  const flow = await exported('join', 'recorder', '--var', 'name=Eve');
  expect(
    parse(JSON.parse(flow))
      .steps.map(({ type }) => type)
      .join(),
  ).toBe('navigate,change,change,change,click,change,click');
  expect(script + flow).not.toContain('tiger-lily');
  expect(await engram(['export', 'join', '--format', 'recorder'], { cwd })).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('--var name='),
  });
});

it('keeps to the row, in a script, a flow, and that flow imported again', async () => {
  const site = await crewSite();
  await record('remove', site.url, { user: 'Alice' }, "click Remove in the '{{user}}' row");
  site.crew.reverse();
  const script = await exported('remove', 'playwright');
  await runScript(script, ['user=Bob']);
  const flow = await exported('remove', 'recorder', '--var', 'user=Bob');
  await play(flow);
  await engram(['import', '-', '--name', 'remove Bob'], { cwd, input: flow });
  await page.task('remove Bob', { url: site.url });
  // Bob is now only Carol's manager.
  site.crew.splice(1, 1);
  await expect(runScript(script, ['user=Bob'])).rejects.toThrow(/Timeout/);
  expect(site.writes).toEqual(['/remove?Alice', '/remove?Bob', '/remove?Bob', '/remove?Bob']);
});

it('keeps to a card whose title looks like code, and does not stray into the next', async () => {
  const site = await crewSite();
  const card = (title: string, form: string) =>
    `<div class="card"><h3>${escaped(title)}</h3><p>In stock</p>${form}</div>`;
  const cards = [card('Lamp', posting('/lamp', 'Buy')), card(HOSTILE, posting('/odd', 'Buy'))];
  site.pages['/shop'] = `<h1>Shop</h1><div>${cards.join('')}</div>`;
  const task = 'buy\u2028process.exit(8)';
  await record(task, `${site.url}/shop`, { item: 'Lamp' }, "click Buy in the '{{item}}' card");
  const name = 'buy process.exit(8)';
  const script = await exported(name, 'playwright', '--var', `item=${HOSTILE}`);
  await runScript(script);
  site.pages['/shop'] = `<h1>Shop</h1><div>${cards[0]}${card(HOSTILE, '')}</div>`;
  await expect(runScript(script)).rejects.toThrow(/of its own/);
  site.pages['/shop'] = `<h1>Shop</h1><div>${cards[1]}${cards[0]}</div>`;
  await play(await exported(name, 'recorder', '--var', 'item=Lamp'));
  expect(site.writes).toEqual(['/lamp', '/odd', '/lamp']);
});

it('writes a flow whose click reaches a round button', async () => {
  const site = await crewSite();
  site.pages['/round'] =
    `<style>button { width: 80px; height: 80px; border-radius: 50% }</style>${posting('/go', 'Go')}`;
  await record('round', `${site.url}/round`, {}, 'click Go');
  await play(await exported('round', 'recorder'));
  expect(site.writes).toEqual(['/go', '/go']);
});

it('writes frames and dialogs into a script, and names them where a flow cannot hold them', async () => {
  const site = await crewSite();
  site.pages['/outer'] = '<iframe title="Billing" src="/inner"></iframe>';
  site.pages['/inner'] =
    `<button onclick="ask.showModal()">Close account</button><dialog id="ask"><h2>Really?</h2>${posting('/closed', 'Close account').replace('<form', `<form onsubmit="return confirm('Last chance')"`)}</dialog>`;
  await record('close', `${site.url}/outer`, {}, 'click Close account', 'click Close account in the dialog');
  await runScript(await exported('close', 'playwright'));
  expect(site.writes).toEqual(['/closed', '/closed']);

  const { code, stdout, stderr } = await engram(['export', 'close', '--format', 'recorder'], { cwd });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/Step 1 \(click .*frame.*\nStep 2 .*native dialog/)]);
  expect(
    parse(JSON.parse(stdout))
      .steps.slice(1, 3)
      .map(({ type }) => type),
  ).toEqual(['customStep', 'waitForExpression']);
});

it('writes a popup, a section, a file and a key into a script', async () => {
  const site = await crewSite();
  const part = (name: string) =>
    `<fieldset><legend>${name}</legend><label>City <input name="${name}"></label></fieldset>`;
  site.pages['/start'] = '<a href="/apply" target="_blank">Apply</a>';
  site.pages['/apply'] =
    `<form method="post" action="/sent"><label>CV <input type="file" name="cv"></label>${part('Home')}${part('Work')}<button>Send</button></form>`;
  const cv = join(cwd, 'cv.txt');
  writeFileSync(cv, '');
  const agent = async () => {
    const [popup] = (await page.act('click Apply')).pages;
    await popup.act('upload {{cv}} to CV');
    await popup.act("type 'Oslo' in City in the 'Work' section");
    await popup.act('press enter');
  };
  await page.task('apply', agent, { url: `${site.url}/start`, variables: { cv } });
  await runScript(await exported('apply', 'playwright'), [`cv=${cv}`]);
  expect(site.writes).toEqual(Array(2).fill('/sent cv=cv.txt&Home=&Work=Oslo'));
});

it.each(['json', 'vcr'])('moves a task to another store as %s', async (format) => {
  const site = await crewSite();
  await record(`move ${format}`, site.url, { user: 'Alice' }, "click Remove in the '{{user}}' row");
  const other = emptyFolder();
  expect(await engram(['import', '-'], { cwd: other, input: await exported(`move ${format}`, format) })).toMatchObject({
    code: 0,
  });
  expect((await engram(['export', `move ${format}`], { cwd: other })).stdout).toBe(
    await exported(`move ${format}`, 'json'),
  );
});

it('writes a script that takes its expectation as text, and not if it is denied', async () => {
  const site = await crewSite();
  const saying = (words: string) => `<button onclick="said.textContent = '${words}'">Go</button><p id="said"></p>`;
  site.pages['/case'] = saying('Ada&quot;s order >> sent.');
  await page.task('go', () => page.act('click Go'), {
    url: `${site.url}/case`,
    expect: { text: 'ada"s order >> sent' },
  });
  const script = await exported('go', 'playwright');
  await runScript(script);
  site.pages['/case'] = saying('Not Ada&quot;s order >> sent');
  await expect(runScript(script)).rejects.toThrow('Timeout');
});
