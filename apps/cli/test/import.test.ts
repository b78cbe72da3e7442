import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Engram, type EngramPage, secret } from '@engram/core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { emptyFolder, engram } from './binary.js';
import { type CrewSite, crewSite, posting } from './crew-site.js';

const cwd = emptyFolder();
let library: Engram;
let page: EngramPage;

beforeAll(async () => {
  library = await Engram.launch({ cachePath: join(cwd, '.engram/cache.db') });
  page = await library.newPage();
});
afterAll(() => library.close());

const click = (...selectors: (string | string[])[]) => ({
  type: 'click',
  target: 'main',
  selectors,
  offsetX: 3,
  offsetY: 3,
});
const change = (value: string, ...selectors: string[]) => ({ type: 'change', target: 'main', selectors, value });
const flowOf = (title: string, url: string, steps: object[]) =>
  JSON.stringify({
    title,
    steps: [{ type: 'setViewport', width: 800, height: 600 }, { type: 'navigate', url }, ...steps],
  });

async function imported(title: string, url: string, steps: object[], ...flags: string[]) {
  const ran = await engram(['import', '-', ...flags], { cwd, input: flowOf(title, url, steps) });
  expect(ran.code, ran.stderr).toBe(0);
  return ran;
}

const replay = (title: string, { url }: CrewSite, variables = {}) =>
  page.task(title, { url, variables, timeoutMs: 2000 });
const stored = async (title: string) => library.memory.get((await library.memory.list({ instruction: title }))[0].id);

describe('a Recorder flow', () => {
  it('runs, gains targets that follow a variable through a redesign, and never stores its password', async () => {
    const site = await crewSite();
    const { stderr } = await imported(
      'join',
      `${site.url}/join`,
      [
        click('aria/Name', '#name'),
        change('Ada', 'aria/Name', '#name', 'text/Ad'),
        { type: 'keyDown', key: 'Tab' },
        { type: 'keyUp', key: 'Tab' },
        change('tiger-lily', 'aria/Password', '#pw', 'text/tiger-lily'),
        click('#plan'),
        change('1', 'aria/Plan', '#plan'),
        click('text/Newsletter', 'p:nth-of-type(4) span'),
        change('on', '#news'),
        {
          ...click(['aria/JOIN NOW', 'aria/[role="generic"]'], 'button > span'),
          assertedEvents: [{ type: 'navigation', url: `${site.url}/done` }],
        },
        { type: 'waitForElement', selectors: ['text/Saved'] },
      ],
      '--var=name=Ada',
    );
    expect(stderr).toMatch(
      /Step 1 \(setViewport\).*\nStep 7 \(change\).*needs the secret "password".*\nStep 13 \(waitForElement\)/,
    );
    const password = secret('tiger-lily');
    await expect(replay('join', site, { name: 'Eve', password })).rejects.toThrow(/first run with the values/);
    await replay('join', site, { name: 'Ada', password });

    site.pages['/join'] = site.pages['/join']
      .replace(/ id="(?:name|pw|news)"/g, '')
      .replace('"checkbox"', '"checkbox" checked');
    await replay('join', site, { name: 'Eve', password: secret('other-one') });
    expect(site.writes).toEqual([
      '/joined name=Ada&pw=tiger-lily&plan=1&news=on&town=',
      '/joined name=Eve&pw=other-one&plan=1&news=on&town=',
    ]);
    const entry = await stored('join');
    expect(entry.reason).toBe('gained its targets on its first run');
    expect(JSON.stringify(entry.value)).not.toContain('selectors');
    expect(JSON.stringify(entry)).not.toContain('tiger-lily');
  });

  const SECOND_ROW = [
    click('aria/Remove', 'tr:nth-of-type(2) button', 'xpath//html/body/table/tbody/tr[2]/td[3]/form/button'),
  ];

  it('takes a row by its position only when told to, and from then on by whose it is', async () => {
    const site = await crewSite();
    await imported('remove', site.url, SECOND_ROW);
    await expect(replay('remove', site)).rejects.toThrow(
      /position points to the "Remove" button in the row for "Bob".*--trust-positions/,
    );
    expect(site.writes).toEqual([]);

    await imported('remove trusted', site.url, SECOND_ROW, '--trust-positions');
    await replay('remove trusted', site);
    site.crew.push(site.crew.shift());
    await replay('remove trusted', site);
    expect(site.writes).toEqual(['/remove?Bob', '/remove?Bob']);
  });

  const row = (name: string, id = '') =>
    `<tr><td>${name}<td>${posting(`/${name}`, 'Remove').replace('<button', `<button id="${id}"`)}`;
  it.each([
    [
      'has other words under the same id',
      posting('/x', 'Unfollow').replace('<button', '<button id="f"'),
      click('text/Follow', '#f'),
    ],
    [
      'is the only one left, and someone else’s',
      `<table><tr><th>Name<th>${row('Alice')}</table>`,
      click('aria/Remove', 'tr:nth-of-type(3) button'),
    ],
    [
      'has an id that only counts the rows',
      `<table>${row('Al', 'r-0')}${row('Bo', 'r-1')}</table>`,
      click('aria/Remove', '#r-1'),
    ],
    [
      'is one of several that a path fits',
      posting('/a', 'Keep') + posting('/b', 'Drop'),
      click('form:nth-of-type(2) > button'),
    ],
    [
      'only stands where one with another id did',
      posting('/x', 'Drop'),
      click('#keep', 'form:nth-of-type(1) > button'),
    ],
  ])('does nothing to an element that %s', async (title, body, step) => {
    const site = await crewSite();
    site.pages['/case'] = body;
    await imported(title, `${site.url}/case`, [step]);
    await expect(replay(title, site)).rejects.toMatchObject({ code: 'diverged', wrote: 'no' });
    expect(site.writes).toEqual([]);
  });

  it('goes by its words where the positions have moved, by a record’s own id, and into a frame', async () => {
    const site = await crewSite();
    site.pages['/menu'] = '<nav><a href="/inner">Crew</a> <a href="/done">Help</a></nav>';
    site.pages['/inner'] = '<iframe title="Advert" src="/done"></iframe><iframe title="Crew" src="/rows"></iframe>';
    site.pages['/rows'] = `<table>${row('Al', 'user-71')}${row('Bo', 'user-58')}</table>`;
    await imported('moved', `${site.url}/menu`, [
      click('aria/Crew', 'a:nth-of-type(2)'),
      { ...click('aria/Remove', '#user-58'), frame: [0] },
    ]);
    await replay('moved', site);
    await replay('moved', site);
    expect(site.writes).toEqual(['/Bo', '/Bo']);
    expect((await stored('moved')).revision).toBe(2);
  });

  it('is replayed by the command, with a file, a popup and a key', async () => {
    const site = await crewSite();
    site.pages['/start'] = '<a href="/apply" target="_blank">Apply</a>';
    site.pages['/apply'] =
      '<form method="post" action="/sent"><label>CV <input type="file" name="cv"></label> <label>Note <input name="note"></label></form>';
    const target = `${site.url}/apply`;
    const inPopup = [
      click('aria/CV'),
      change('C:\\fakepath\\old.txt', 'aria/CV'),
      change('007', 'aria/Note'),
      { type: 'keyDown', key: 'Enter' },
    ];
    await imported('apply', `${site.url}/start`, [
      click('aria/Apply'),
      ...inPopup.map((step) => ({ ...step, target })),
    ]);
    for (const file of ['one.txt', 'two.txt']) {
      writeFileSync(join(cwd, file), '');
      const ran = await engram(['replay', 'apply', '--var', `file=${file}`], { cwd });
      expect(ran.code, ran.stderr).toBe(0);
    }
    expect(site.writes).toEqual(['/sent cv=one.txt&note=007', '/sent cv=two.txt&note=007']);
    expect((await stored('apply')).revision).toBe(2);
  });

  it('clicks the place and the star that it names, and not on a bar that may have another width', async () => {
    const site = await crewSite();
    const send = (what: string) => `onclick="fetch('/rate?' + ${what}, { method: 'POST' })"`;
    const stars = [1, 2, 3, 4, 5].map((count) => `<i style="padding:8px" data-count="${count}"></i>`).join('');
    const form = (width: string) =>
      `<div><span>Volume</span><div id="bar" style="width:${width};height:20px" ${send('event.offsetX')}></div></div>
      <p ${send('event.target.dataset.count')}><span>Rating</span> <span id="stars">${stars}</span></p>`;
    site.pages['/'] = form('500px');
    const steps = [{ ...click('#bar'), offsetX: 450, offsetY: 10 }, click('#stars > i:nth-of-type(4)')];
    await imported('rate', site.url, steps);
    await imported('rate wide', site.url, steps);
    for (const _ of ['by its selectors', 'by its targets']) await replay('rate', site);
    site.pages['/'] = form('80%');
    await expect(replay('rate wide', site)).rejects.toThrow(/--option viewport=800x600/);
    expect(site.writes).toEqual(['/rate?450', '/rate?4', '/rate?450', '/rate?4']);
  });

  it('fails, and keeps its selectors, if the server refuses its write', async () => {
    const site = await crewSite();
    site.pages['/case'] = posting('/broken', 'Send');
    await imported('refused', `${site.url}/case`, [click('aria/Send')]);
    await expect(replay('refused', site)).rejects.toMatchObject({ code: 'diverged', wrote: 'yes' });
    expect((await stored('refused')).revision).toBe(1);
  });

  it('is imported only with variables whose values it holds', async () => {
    const steps = [change('Ada', '#name'), change('{{town}}', '#town'), click(['#menu', 'aria/ICED  MOCHA'])];
    const input = flowOf('order', 'https://shop.test/?shop=Caf%C3%A9+Nord', steps);
    const importing = async (...flags: string[]) => {
      const folder = emptyFolder();
      const { code, stderr } = await engram(['import', '-', ...flags], { cwd: folder, input });
      return [code, /does not hold the value of the variable "(\w+)"/.exec(stderr)?.[1], readdirSync(folder)];
    };
    const held = ['name=Ada', 'town=Oslo', 'drink=Iced Mocha', 'shop=Café Nord'].map((each) => `--var=${each}`);
    expect(
      await Promise.all([importing(...held), importing('--var=name=Adam'), importing(...held, '--skip=5')]),
    ).toEqual([
      [0, undefined, ['.engram']],
      [2, 'name', []],
      [2, 'drink', []],
    ]);
  });

  it('may have a variable for the row that a trusted position picks', async () => {
    const site = await crewSite();
    const { stderr } = await imported('remove any', site.url, SECOND_ROW, '--trust-positions', '--var=user=Bob');
    expect(stderr).toContain('does not hold the value of the variable "user"');
    for (const user of ['Bob', 'Alice']) await replay('remove any', site, { user });
    expect(site.writes).toEqual(['/remove?Bob', '/remove?Alice']);
  });

  it('is not imported until each step that cannot be has been named and skipped', async () => {
    const steps = [
      { type: 'waitForExpression', expression: '1' },
      { ...click('#a'), button: 'auxiliary' },
      { type: 'customStep', name: 'pay' },
      { type: 'change', value: 7 },
    ];
    const where = { cwd: emptyFolder(), input: flowOf('odd', 'https://shop.test/', steps) };
    const refused = await engram(['import', '-'], where);
    expect(refused.code).toBe(2);
    expect(refused.stderr).toMatch(
      /Step 3 \(waitForExpression\).*Step 4 \(click\).*Step 5 \(customStep pay\).*Step 6 \(change\).*--skip 3,4,5,6/s,
    );
    const { remarks } = JSON.parse((await engram(['import', '-', '--skip', '3,4,5,6', '--json'], where)).stdout);
    expect(remarks.map(({ step }) => step)).toEqual([1, 3, 4, 5, 6]);
  });
});

it.each([
  ['UTF-16', Buffer.from(`\ufeff${flowOf('Åse', 'https://shop.test/', [])}\r\n`, 'utf16le'), 0, /"Åse"/],
  ['Windows-1252', Buffer.from(flowOf('Åse', 'https://shop.test/', []), 'latin1'), 2, /not UTF-8/],
  ['a trailing comma', '{\n"steps": [],\n}', 2, /not valid JSON at line 3/],
  ['another tool’s session', '{"type":"session","data":{}}\n', 2, /not written by Engram/],
])('reads or refuses a file with %s', async (_, bytes, code, said) => {
  const folder = emptyFolder();
  writeFileSync(join(folder, 'file'), bytes);
  const ran = await engram(['import', 'file'], { cwd: folder });
  expect([ran.code, ran.stdout + ran.stderr]).toEqual([code, expect.stringMatching(said)]);
});
