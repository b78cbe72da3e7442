// Exports of elements that only their markup tells apart, judged by running them.
import { execFile } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Engram } from '@engram/core';
import { createRunner, PuppeteerRunnerExtension, parse } from '@puppeteer/replay';
import puppeteer from 'puppeteer-core';
import { expect, it, onTestFinished } from 'vitest';
import { findBrowser } from '../../../packages/cdp/src/index.js';
import { playwright } from '../../../packages/core/test/task-scene.js';
import { startSite } from '../../../testing/site.js';
import { emptyFolder, engram } from './binary.js';

const executablePath = process.env.ENGRAM_BROWSER || findBrowser();

/** The second of each pair is meant. `data-say` is what a click on it sends. */
const IN_CSS = [
  ['<button id="head">Print</button>', '<button id="foot" data-say="id">Print</button>'],
  ['', '<button data-qa="bin" data-say="icon"><i class="fa fa-trash"></i></button>'],
];
const IN_SCRIPT = [
  ['<button data-cy="draft">Save</button>', '<button data-cy="live" data-say="test id">Save</button>'],
  ['<input aria-label="City" name="c1">', '<input aria-label="City" name="c2" data-say="field">'],
  [
    '<input type="checkbox" aria-label="Mail" name="by" value="a">',
    '<input type="checkbox" aria-label="Mail" name="by" value="b" data-say="box">',
  ],
  ['<a href="one">More</a>', '<a href="two" data-say="link">More</a>'],
  ['<form action="/a"><button>Send</button></form>', '<form action="/b"><button data-say="form">Send</button></form>'],
  ['<button aria-label="Close"></button>', '<button data-say="shown">Close</button>'],
];

const pageOf = (
  pairs,
) => `<style>button { min-width: 20px; min-height: 20px }</style>${pairs.map((pair) => `<div>${pair.join('')}</div>`).join('<hr>')}
  <script>onclick = (event) => {
    if (event.target.type !== 'checkbox') event.preventDefault();
    hit(event.target.closest('[data-say]')?.dataset.say ?? 'wrong') }</script>`;

it('writes scripts and flows that find the same twin', async () => {
  const cwd = emptyFolder();
  symlinkSync(fileURLToPath(new URL('../node_modules', import.meta.url)), join(cwd, 'node_modules'), 'junction');
  const site = await startSite({});
  const library = await Engram.launch({ cachePath: join(cwd, '.engram/cache.db'), logLevel: 'silent' });
  onTestFinished(() => Promise.all([library.close(), site.close()]));
  const page = await library.newPage();
  const record = async (task, pairs) => {
    site.routes['/'] = pageOf(pairs);
    const agent = playwright(async (tab) => {
      for (const each of await tab.locator('[data-say]').all())
        await Promise.all([tab.waitForResponse('**/hit'), each.click()]);
    });
    expect(await page.task(task, agent, { url: site.url })).toMatchObject({ saved: true });
    site.routes['/'] = pageOf(pairs.map((pair) => pair.toReversed()));
    return site.hits.splice(0);
  };
  const exported = (task, format) => engram(['export', task, '--format', format], { cwd });

  const all = await record('all', [...IN_CSS, ...IN_SCRIPT]);
  const script = await exported('all', 'playwright');
  expect(script.code, script.stderr).toBe(0);
  writeFileSync(join(cwd, 'task.mjs'), script.stdout.replace('await run(', 'context.setDefaultTimeout(5000);\n$&'));
  await promisify(execFile)(process.execPath, ['task.mjs'], {
    cwd,
    env: { ...process.env, ENGRAM_BROWSER: executablePath },
  });
  expect(site.hits.splice(0)).toEqual(all);
  expect((await exported('all', 'recorder')).code).toBe(1);

  const some = await record('some', IN_CSS);
  const flow = await exported('some', 'recorder');
  expect(flow.code, flow.stderr).toBe(0);
  const player = await puppeteer.launch({ executablePath, args: ['--no-sandbox'] });
  onTestFinished(() => player.close());
  const extension = new PuppeteerRunnerExtension(player, await player.newPage(), { timeout: 5000 });
  await (await createRunner(parse(JSON.parse(flow.stdout)), extension)).run();
  await expect.poll(() => site.hits).toEqual(some);
});
