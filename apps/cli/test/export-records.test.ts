// A script, a flow and the locator of an absent element come from one tree. Each must find Bob's button on a changed
// page, and nobody else's once his is gone.
import { join } from 'node:path';
import { Engram } from '@engram/core';
import { createRunner, PuppeteerRunnerExtension, parse } from '@puppeteer/replay';
import puppeteer, { type Browser } from 'puppeteer-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { locatorFor } from '../../../packages/protocol/src/locator/index.js';
import { inItsSection } from '../../../packages/replay/src/formats/locators.js';
import { taskToPlaywright } from '../../../packages/replay/src/formats/playwright/script.js';
import { taskToRecorder } from '../../../packages/replay/src/formats/recorder/export.js';
import { taskFromVcr } from '../../../packages/replay/src/formats/task-file.js';
import { browserPath, sharedChromium } from '../../../testing/playwright.js';
import { startSite } from '../../../testing/site.js';
import { printLocator } from '../../playwright/src/print-locator.js';
import { emptyFolder } from './binary.js';

const button = (name) => `<button onclick="hit('${name}')">Delete</button>`;
const each = (names, html) => names.split(', ').map(html).join('');
const rows = (names) => `<table>${each(names, (name) => `<tr><td>${name}<td>Member<td>${button(name)}`)}</table>`;
const cells = (records) =>
  each(
    records,
    (record) =>
      `<tr><td>${record.replaceAll('/', '<td>')}<td>${button(record.split('/').find((text) => /^[A-Z]/.test(text)))}`,
  );
const item = (name, inside) => `<li><span class="name">${name}</span> ${inside}</li>`;
const items = (names, inside = button) => `<ul>${each(names, (name) => item(name, inside(name)))}</ul>`;
const cards = (records, control = button) =>
  `<div>${each(records, (record) => `<div class="card"><h3>${record.split('/')[0]}</h3><p class="town">${record.split('/')[1] ?? 'Member'}</p>${control(record.replace('/Oslo', ''))}</div>`)}</div>`;
const stretches = (names) => `<main>${each(names, (name) => `<h2>${name}</h2><p>Member</p>${button(name)}`)}</main>`;
const dialog = (name) => `${button('page')}<div role="dialog"><h2>Remove <b>${name}</b></h2>${button(name)}</div>`;
const shadowed = (name) => `<x-button><template shadowrootmode="open">${button(name)}</template></x-button>`;
const actions = (name) => `<ul class="actions"><li>${button(name)}</li></ul>`;
const sections = ([pending, staff]) =>
  `<section><h2>Pending</h2>${rows(pending)}</section><section><h2>Staff</h2>${rows(staff)}</section>`;
const managed = (name) => `<span class="boss">${{ Carol: 'Bob' }[name] ?? 'Eve'}</span> ${button(name)}`;

/** The page as it is learned, as it is later, and without Bob's button. */
const CASES = {
  'a row that was alone': [rows('Bob'), rows('Alice, Bob'), rows('Alice')],
  'a row in a layout table': ['Alice, Bob', 'Alice, Bob', 'Alice'].map(
    (names, at) =>
      `<table><tr><td>${rows(names).replace('</table>', at === 2 ? '<tr><td>Bob<td>Locked</table>' : '$&')}</table>`,
  ),
  'a header that starts like another': [
    `<table><tr><th>Name<th>Name of manager<th>${cells('Alice/eve, Bob/eve')}</table>`,
    `<table><tr><th>Name of manager<th>Name ▲<th>${cells('eve/Alice, eve/Bob')}</table>`,
    `<table><tr><th>Name of manager<th>Name<th>${cells('Bob/Alice').replace("'Bob'", "'Alice'")}</table>`,
  ],
  'a header after one that spans columns': ['a/b/Alice, a/b/Bob', 'a/b/Bob', 'a/Bob/Alice'].map(
    (records, at) =>
      `<table><tr><th colspan="2">Team<th>Name<th>${at === 2 ? cells(records).replace("'Bob'", "'Alice'") : cells(records)}</table>`,
  ),
  'a parent item': [
    items('Alice, Bob'),
    `<ul>${item('Team', button('Team') + items('Bob'))}</ul>`,
    `<ul>${item('Team', button('Team') + items('Bob', () => ''))}</ul>`,
  ],
  'a child item': [
    items('Alice, Bob'),
    `<ul>${item('Bob', items('Ann') + button('Bob'))}</ul>`,
    `<ul>${item('Bob', items('Ann'))}</ul>`,
  ],
  'a list of actions in an item': ['Alice, Bob', 'Carol, Bob', 'Carol'].map((names) => items(names, actions)),
  'an item of bare text': ['Alice, Bob', 'Bobby, Bob', 'Bobby'].map(
    (names) => `<ul>${each(names, (name) => `<li>${name} ${button(name)}`)}</ul>`,
  ),
  'an item that only mentions him': ['Alice, Bob', 'Carol, Bob', 'Carol'].map((names) => items(names, managed)),
  'two cards of one title': ['Bob/Rome, Bob/Oslo', 'Ann/Oslo, Bob/Rome, Bob/Oslo', 'Ann/Oslo, Bob/Rome'].map(
    (records) => cards(records),
  ),
  'a button in a shadow root': ['Alice, Bob', 'Carol, Bob', 'Carol, Alice'].map((names) => cards(names, shadowed)),
  'a table in a shadow root': ['Bob', 'Alice, Bob', 'Alice'].map(
    (names) => `<x-list><template shadowrootmode="open">${rows(names)}</template></x-list>`,
  ),
  'a stretch under a heading': ['Alice, Bob', 'Carol, Bob, Alice', 'Bobby, Alice'].map(stretches),
  'a section inside the stretch of another': [
    stretches('Alice, Bob'),
    `<main><h2>Alice</h2>${button('Alice')}<div><h2>Bob</h2>${button('Bob')}</div></main>`,
    `<main><h2>Alice</h2>${button('Alice')}<div><h2>Bob</h2></div></main>`,
  ],
  'a row that has moved to another section': [
    ['Alice, Bob', 'Carol, Dan'],
    ['Bob, Eve', 'Carol'],
    ['Alice', 'Bob, Carol'],
  ].map(sections),
  'a dialog whose title starts alike': ['Bob', 'Bob', 'Bobby'].map(dialog),
};

let library: Engram;
let site: Awaited<ReturnType<typeof startSite>>;
let player: Browser;
let tabs: Record<string, object>;

beforeAll(async () => {
  library = await Engram.launch({ cachePath: join(emptyFolder(), 'cache.db'), logLevel: 'silent' });
  site = await startSite({});
  player = await puppeteer.launch({ executablePath: browserPath(), args: ['--no-sandbox'] });
  const playwright = await (await sharedChromium()).newPage();
  tabs = { engram: await library.newPage(), playwright, puppeteer: await player.newPage() };
});
afterAll(() => Promise.all([library.close(), site.close(), player.close(), tabs.playwright.close()]));

const OUTPUTS = {
  script(task, timeout) {
    const { text } = taskToPlaywright(task);
    const functions = text.slice(text.indexOf('async function run'), text.indexOf('// Without ENGRAM_BROWSER'));
    tabs.playwright.setDefaultTimeout(timeout);
    return new Function(`${functions}; return run`)()(tabs.playwright);
  },
  async flow(task, timeout) {
    const flow = parse(JSON.parse(taskToRecorder(task).text));
    flow.steps.at(-1).timeout = timeout;
    await (await createRunner(flow, new PuppeteerRunnerExtension(player, tabs.puppeteer))).run();
  },
  async locator(task, timeout) {
    await tabs.playwright.goto(site.url, { timeout: 10_000 });
    await printLocator(tabs.playwright, locatorFor(inItsSection(task.traces[0].steps.at(-1)).target)).click({
      timeout,
    });
  },
};

it.each(Object.entries(CASES))('keeps to its record: %s', async (name, [learned, later, without]) => {
  site.routes['/'] = learned;
  // A click of the agent's own names no owner, so the recording holds only what the page calls for.
  const clickBob = async ({ cdpUrl }) => {
    const browser = await puppeteer.connect({ browserWSEndpoint: cdpUrl, defaultViewport: null });
    const page = (await browser.pages()).find((tab) => tab.url().startsWith(site.url));
    await Promise.all([page.waitForResponse(`${site.url}/hit`), page.click(`>>> [onclick="hit('Bob')"]`)]);
    await browser.disconnect();
  };
  expect(await tabs.engram.task(name, clickBob, { url: site.url })).toMatchObject({ saved: true });
  const { task } = taskFromVcr(await library.memory.export({ task: name, format: 'vcr' }));
  // The page's request is no part of what is tested.
  task.traces[0].steps.at(-1).effects = undefined;

  for (const [output, run] of Object.entries(OUTPUTS)) {
    site.hits.length = 0;
    site.routes['/'] = later;
    await run(task, 5000);
    await expect.poll(() => site.hits, { message: output }).toEqual(['Bob']);
    site.routes['/'] = without;
    await expect(run(task, 500), output).rejects.toThrow(/Timeout|Timed out|of its own/);
    expect(site.hits, output).toEqual(['Bob']);
  }
});
