// A learned program through the command: lists, `show`, `settle`, and the script that an export gives.
import { execFile } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { findBrowser } from '../../../packages/cdp/src/index.js';
import { field, follow, paged, program, SAVE, save } from '../../../packages/core/test/program-scene.js';
import { engram, inTerminal } from './binary.js';

const PHONES = { Alder: '555-2000', Birch: '555-3000', Cedar: '555-4000', Elder: '555-5000', Hazel: '555-6000' };
const HOSTILE = `"\${process.exit(9)}" \`*/`;

async function command(routes, script) {
  const task = await program(routes, script);
  const { folder: cwd, site, hits, settings } = task;
  const where = { cwd, env: { ENGRAM_CACHE_PATH: settings.cachePath } };
  const run = async (...args) => {
    const ran = await engram(args, where);
    expect(ran.code, ran.stderr).toBe(0);
    return ran;
  };
  symlinkSync(fileURLToPath(new URL('../node_modules', import.meta.url)), join(cwd, 'node_modules'), 'junction');
  return {
    ...task,
    where,
    run,
    async replay(...pairs) {
      await run('replay', 'the task', '--url', site.url, ...pairs.flatMap((pair) => ['--var', pair]));
      return hits.splice(0);
    },
    async script(...pairs) {
      writeFileSync(join(cwd, 'task.mjs'), (await run('export', 'the task', '--format', 'playwright')).stdout);
      const env = { ...process.env, ENGRAM_BROWSER: process.env.ENGRAM_BROWSER || findBrowser() };
      await promisify(execFile)(process.execPath, ['task.mjs', ...pairs], { cwd, env });
      return hits.splice(0);
    },
  };
}

it('settles a doubt by hand, and shows, replays and exports the program', async () => {
  const rows = () => Object.keys(PHONES).map((name) => [`<a href="/card?name=${name}">${name}</a>`, 'Supplier']);
  const card = ({
    url,
  }) => `<p>Phone: <b>${PHONES[url.searchParams.get('name')]}</b></p>${field('Call')}${field('Slug')}
    <div id="lines"></div>
    <button onclick="lines.insertAdjacentHTML('beforeend', '<p><input aria-label=Tag></p>')">Add tag</button>${SAVE}`;
  const task = await command({ '/': paged(['Name', 'Kind'], rows, 2), '/card': card }, async (tab) => {
    for (const link of ['Next', 'Cedar']) await follow(tab, link);
    await tab.getByLabel('Call').fill(await tab.locator('b').innerText());
    await tab.getByLabel('Slug').fill('spring-sale');
    for (const tag of ['red', 'blue']) {
      await tab.getByText('Add tag').click();
      await tab.getByLabel('Tag').last().fill(tag);
    }
    await save(tab);
  });
  await task.shown({ name: 'Cedar', title: 'Spring Sale', tags: ['red', 'blue'] }, ['555-4000|spring-sale|red|blue']);

  expect((await task.run('settle', 'the task')).stdout).toContain(
    '  1) a constant\n  2) the text labelled "Phone" on the page',
  );
  expect((await engram(['settle', 'the task', '--answer', '1=7'], task.where)).code).toBe(2);
  expect((await inTerminal(['settle', 'the task'], ['2\n', '\n'], task.where)).code).toBe(0);
  const { doubts } = JSON.parse((await task.run('settle', 'the task', '--json')).stdout);
  const slug = doubts[0].answers.indexOf('the variable "title" (slug)') + 1;
  expect((await task.run('settle', 'the task', '--answer', `1=${slug}`)).stderr).toContain('no doubts left');

  expect((await task.run('show', 'the task')).stdout).toContain(
    [
      '  1. click the "Next" link, until what the next step needs shows, up to 120 times',
      '  2. click the "{{name}}" link',
      '  3. fill the "Call" field: "{{@call}}", where {{@call}} is the text labelled "Phone" on the page',
      '  4. fill the "Slug" field: "{{@slug}}", where {{@slug}} is the variable "title" (slug)',
      '  5. for each item of "tags", click the "Add tag" button',
    ].join('\n'),
  );
  const values = ['name=Hazel', 'title=Last Call', 'tags[]=green', `tags[]=${HOSTILE}`, 'tags[]=grey'];
  const wanted = [`555-6000|last-call|green|${HOSTILE}|grey`];
  expect(await task.replay(...values)).toEqual(wanted);
  expect(await task.script(...values)).toEqual(wanted);

  const flow = await engram(
    ['export', 'the task', '--format', 'recorder', ...values.flatMap((pair) => ['--var', pair])],
    task.where,
  );
  expect([flow.code, flow.stderr]).toEqual([1, expect.stringContaining('is repeated until something shows')]);
});

it('exports both branches, and the steps that follow a boolean', async () => {
  const routes = {
    '/': '<ul><li><a href="/1">Heron</a><li><a href="/2">Plover</a></ul><a href="/new">New</a>',
    '/new': `${field('Name') + field('Note')}<label><input type="checkbox"> Inspect</label>${SAVE}`,
  };
  const task = await command(routes, async (tab, { name, used }) => {
    if (await tab.getByText(name).isVisible()) return;
    await follow(tab, 'New');
    await tab.getByLabel('Name').fill(name);
    await tab.getByLabel('Inspect').setChecked(used);
    if (used) await tab.getByLabel('Note').fill('second hand');
    await save(tab);
  });
  await task.shown({ name: 'Dunlin', used: true }, ['Dunlin|second hand|true']);
  await task.shown({ name: 'Egret', used: false }, ['Egret||false']);
  await task.shown({ name: 'Heron', used: true }, []);
  expect((await task.run('show', 'the task')).stdout).toContain('if the page does not list "name" at the start');
  expect(await task.script('name=Plover', 'used=true')).toEqual([]);
  expect(await task.script('name=Gannet', 'used=false')).toEqual(['Gannet||false']);
  expect(await task.script('name=Petrel', 'used=true')).toEqual(['Petrel|second hand|true']);
});

it('refuses a name that is both a list and a text, and a list for a flow', async () => {
  const twice = await engram(['replay', 'any', '--var', 'tags=a', '--var', 'tags[]=b']);
  const flow = await engram(['run', 'any.yaml', '--var', 'tags[]=b']);
  expect([twice.stderr, flow.stderr]).toEqual([
    expect.stringContaining('given twice'),
    expect.stringContaining('only a recorded task'),
  ]);
});
