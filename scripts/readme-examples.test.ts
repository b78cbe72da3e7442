// The READMEs' examples, run as they are written. A test adds only what an example leaves to its reader, such as an agent.
import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { serve, siteWith } from '../apps/mcp/test/client.js';
import { browserPath } from '../testing/playwright.js';
import { newProject } from './readme-project.js';
import { manifestOf, ROOT } from './workspace.mjs';

const FENCED = /^ *(`{3,}|~{3,})(.*?)\n(.*?)^ *\1$/gms;

function blocksIn(readme: string): { language: string; text: string }[] {
  const blocks = readFileSync(join(ROOT, readme), 'utf8').matchAll(FENCED);
  return [...blocks].map(([, , language, text]) => ({ language, text }));
}

const BLOCKS = blocksIn('README.md').map(({ text }) => text);
const tested = new Set<string>();

/** Declares the test of some of the README's blocks, each known by words that no other block has. */
function example(title: string, marks: string[], test: (...blocks: string[]) => unknown): void {
  const found = marks.map((mark) => BLOCKS.filter((block) => block.includes(mark)));
  for (const block of found.flat()) tested.add(block);
  it(title, async () => {
    for (const [index, blocks] of found.entries()) expect(blocks, `blocks with ${marks[index]}`).toHaveLength(1);
    await test(...found.flat());
  });
}

const linesOf = (block: string): string[] => block.trim().split('\n');

/** A row for each name, whose button tells the server and then runs `then`. */
function rows(names: string[], button: string, then = ''): string {
  const row = (name: string): string =>
    `<tr><td>${name}<td><button onclick="hit('${button} ${name}').then(() => { ${then} })">${button}</button>`;
  return `<table>${names.map(row).join('')}</table><p id="news" role="status"></p>`;
}

/** The program around an example that is only a call on a `page`. */
const withPage = (body: string): string => `
  import { Engram, secret } from '@engram/core';
  import { chromium } from 'playwright-core';
  import * as z from 'zod';
  const engram = await Engram.launch();
  const page = await engram.newPage();
  ${body}
  await engram.close();`;

it.each(readdirSync(join(ROOT, 'packages')))('the first example in packages/%s/README.md runs', async (name) => {
  const first = blocksIn(`packages/${name}/README.md`).find(({ language }) => language === 'js');
  expect(first, 'a ```js block').toBeDefined();
  await newProject({ 'example.mjs': first.text }).run('node example.mjs');
});

describe('in the README', () => {
  it('every code block has a test', () => {
    expect(BLOCKS.filter((block) => !tested.has(block))).toEqual([]);
  });

  // These build Engram, which a test cannot wait for. `.ci/run` runs `npm test`, and `.ci/slow` runs `scripts/check-install.mjs`,
  // which installs from a git URL and runs the demo.
  example('setting up takes only the commands that CI checks', ['npm run demo', 'npm install'], (checkout, install) => {
    const commands = linesOf(checkout + install).map((line) => line.replace(/ +#.*/, ''));
    expect(commands).toEqual(['npm run demo', 'npm test', 'npm install @engram/core@git+REPOSITORY_URL']);
    expect(manifestOf(ROOT).scripts).toHaveProperty('demo');
  });

  example('the first program learns by the rules, and then remembers', ['Engram.launch'], async (program) => {
    const { run } = newProject({ 'example.mjs': program });
    expect(await run('node example.mjs')).toBe('Alice rules\nBob memory\n');
    expect(await run('node example.mjs')).toBe('Alice memory\nBob memory\n');
  });

  example('a task needs its agent once, and is replayed with new values', ['page.task'], async (call) => {
    const site = await siteWith({
      '/': `<form method="post" action="/in"><label>User <input name="user"></label>
        <label>Password <input name="pw" type="password"></label><button>Log in</button></form>`,
    });
    const program = withPage(`
      const url = '${site.url}';
      for (const [user, pw] of [['ada', 'tiger-lily'], ['grace', 'snap-dragon']]) {
        async function myAgent(cdpUrl) {
          console.log('agent', user);
          const browser = await chromium.connectOverCDP(cdpUrl);
          const [tab] = browser.contexts()[0].pages();
          await tab.getByLabel('User').fill(user);
          await tab.getByLabel('Password').fill(pw);
          await tab.getByRole('button').click();
          await tab.getByText('Received').waitFor();
          await browser.close();
        }
        ${call}
      }`);
    expect(await newProject({ 'example.mjs': program }).run('node example.mjs')).toBe('agent ada\n');
    expect(site.hits).toEqual(['user=ada&pw=tiger-lily', 'user=grace&pw=snap-dragon']);
  });

  example('a batch does each row once', ['engram.batch'], async (call) => {
    const site = await siteWith({ '/': rows(['1043', '1044'], 'Refund', "news.textContent = 'Refunded'") });
    const program = withPage(`
      const url = '${site.url}';
      async function myAgent(cdpUrl, order) {
        const browser = await chromium.connectOverCDP(cdpUrl);
        const [tab] = browser.contexts()[0].pages();
        await tab.getByRole('row', { name: order }).getByRole('button').click();
        await tab.getByText('Refunded').waitFor();
        await browser.close();
      }
      ${call}`);
    const { run } = newProject({ 'example.mjs': program });
    expect(await run('node example.mjs')).toBe('1043 done\n1044 done\n');
    expect(await run('node example.mjs')).toBe('1043 skipped\n1044 skipped\n');
    expect(site.hits).toEqual(['Refund 1043', 'Refund 1044']);
  });

  example('extract gives the data that the server has now', ['page.extract'], async (call) => {
    const days = [4.5, 5].map((price) => [
      { name: 'Tea', price },
      { name: 'Kettle', price: 30 },
    ]);
    const unserved = [...days];
    const row = ({ name, price }): string => `<tr><td>${name}<td>$${price.toFixed(2)}`;
    const site = await siteWith({
      '/': () => `<h1>Products</h1><table><tr><th>Name<th>Price${unserved.shift().map(row).join('')}</table>`,
    });
    const program = withPage(`
      for (let day = 0; day < ${days.length}; day++) {
        await page.goto('${site.url}');
        ${call}
        console.log(JSON.stringify(products));
      }`);
    const printed = await newProject({ 'example.mjs': program }).run('node example.mjs');
    expect(linesOf(printed).map((line) => JSON.parse(line))).toEqual(days);
  });

  example('the MCP entry starts a server that records a task and replays it', ['mcpServers'], async (entry) => {
    const site = await siteWith({ '/': rows(['Ada', 'Grace'], 'Pay') });
    const { command, args, env } = JSON.parse(entry).mcpServers.engram;
    const PATH = join(newProject({}).folder, 'node_modules/.bin') + delimiter + process.env.PATH;
    const { call } = await serve({ program: [command], args, env: { ...env, PATH } });
    const start = (customer: string) =>
      call('browser_task_start', { task: 'pay', url: site.url, variables: { customer } });
    await start('Ada');
    await call('browser_act', { instruction: "click Pay in the 'Ada' row" });
    await call('browser_task_finish', { success: true });
    await start('Grace');
    expect(site.hits).toEqual(['Pay Ada', 'Pay Grace']);
  });

  example('the Playwright test learns, and then passes frozen in CI', ['@engram/playwright/test'], async (spec) => {
    const site = await siteWith({ '/team': rows(['Alice', 'Bob'], 'Delete', "this.closest('tr').remove()") });
    const use = { baseURL: site.url, launchOptions: { executablePath: browserPath() } };
    const { run } = newProject({
      'team.spec.mjs': spec,
      'playwright.config.mjs': `export default ${JSON.stringify({ use })}`,
    });
    for (const env of [{}, { CI: 'true' }]) await run('node node_modules/@playwright/test/cli.js test', env);
    expect(site.hits).toEqual(['Delete Bob', 'Delete Bob']);
  });

  example(
    'the command runs the flow, caches an agent and reports',
    ['# pay.yaml', 'engram run'],
    async (flow, lines) => {
      const site = await siteWith({
        '/invoices': rows(['Grace', 'Ada'], 'Pay', "news.textContent = 'Paid'"),
        '/orders': rows(['1043', '1044'], 'Refund', "news.textContent = 'Refunded'"),
      });
      const local = (text: string): string => text.replaceAll('https://shop.example', site.url);
      const { folder, run } = newProject({
        'pay.yaml': local(flow),
        'agent.mjs': `
        import { chromium } from 'playwright-core';
        const browser = await chromium.connectOverCDP(process.env.ENGRAM_CDP_URL);
        const [tab] = browser.contexts()[0].pages();
        await tab.getByRole('row', { name: JSON.parse(process.env.ENGRAM_VARS).order }).getByRole('button').click();
        await tab.getByText('Refunded').waitFor();
        await browser.close();`,
      });
      for (const line of linesOf(lines)) await run(local(line));
      expect(site.hits).toEqual(['Pay Ada', 'Refund 1044']);
      const report = readFileSync(join(folder, 'engram-report.html'), 'utf8');
      for (const remembered of ['click Pay in the', '>refund<']) expect(report).toContain(remembered);
    },
  );

  example('the refusal is what a missing row gives, word for word', ['[owner_missing]'], async (refusal) => {
    const site = await siteWith({
      '/before': rows(['Order 98', 'Order 99', 'Order 100'], 'Delete'),
      '/after': rows(['Order 98', 'Order 99', 'Order 1001'], 'Delete'),
    });
    const program = withPage(`
      await page.goto('${site.url}/before');
      await page.act("click Delete in the 'Order 100' row");
      await page.goto('${site.url}/after');
      await page.act("click Delete in the 'Order 100' row", { timeoutMs: 2500 }).catch((error) => console.log(String(error)));`);
    expect(await newProject({ 'example.mjs': program }).run('node example.mjs')).toBe(refusal);
    expect(site.hits).toEqual(['Delete Order 100']);
  });
});
