// A replay acts only on the screens that it was recorded on, and retypes nothing that the agent took from the page.
import { describe, expect, it } from 'vitest';
import { refusal, scene } from './scene.js';
import { acts, playwright, record, replay } from './task-scene.js';

/** The reason for which a replay with these variables is refused. It must have sent nothing. */
async function reasonFor(at, variables) {
  const error = await refusal(replay(at, { variables }));
  expect([error.code, at.hits]).toEqual(['diverged', []]);
  return error.summary;
}

const queryOf = ({ request }, name) => new URL(request.url, 'http://site').searchParams.get(name);
const rows = (all) => `<table>${all.map((cells) => `<tr><td>${cells.join('<td>')}`).join('')}</table>`;
const form = (label, held = '') =>
  `<label>${label} <textarea id="field">${held}</textarea></label><button onclick="hit(field.value)">Save</button>`;
const saves = (page) => Promise.all([page.waitForResponse('**/hit'), page.getByText('Save').click()]);

describe('a step’s screen', () => {
  it('is the answer that its form got, whatever amount or date that names', async () => {
    const at =
      await scene(`<main id="main"><h1>Claim</h1><label>Sum <input id="sum"></label><button>Send</button></main>
      <script>main.lastChild.onclick = ({}, { value } = sum) => {
        const heading = value < 500 ? 'Claim of ' + value * 2 + ' accepted on 3 ' + (value < 200 ? 'May' : 'June') : 'Claim passed to an inspector';
        main.innerHTML = '<h1>' + heading + '</h1><button onclick="hit(' + value + ')">Finish</button>';
      }</script>`);
    await record(at, acts('type {{sum}} in Sum', 'click Send', 'click Finish'), { variables: { sum: 120 } });
    expect(await replay(at, { variables: { sum: 340 } })).toEqual(['340']);
    expect(await reasonFor(at, { sum: 900 })).toContain('is headed "Claim passed to an inspector"');
  });

  it('is the same under another record’s title, and under a heading that was reworded or dropped', async () => {
    const people = { 'ann@example.test': 'Ann Lee', 'bob@example.test': 'Bob Ray' };
    const list = rows(
      Object.entries(people).map(([mail, name]) => [name, mail, `<a href="/edit?of=${name}">Edit</a>`]),
    );
    let heading = (name) => `<h1>Editing ${name}</h1>`;
    const at = await scene({
      '/': list,
      '/edit': (exchange) => `${heading(queryOf(exchange, 'of'))}${form('Note')}`,
    });
    const agent = acts('click Edit in the {{mail}} row', 'type {{note}} in Note', 'click Save');
    await record(at, agent, { variables: { mail: 'ann@example.test', note: 'one' } });
    for (heading of [heading, (name) => `<h1>Profile of ${name}</h1>`, () => ''])
      expect(await replay(at, { variables: { mail: 'bob@example.test', note: 'two' } })).toEqual(['two']);
  });

  it('has its record in the same section, until the agent has done the same in another', async () => {
    const group = (title, ...names) =>
      `<h2>${title}</h2><ul>${names.map((name) => `<li>${name} <button onclick="hit('${name}')">Drop</button>`).join('')}</ul>`;
    const at = await scene(group('Drafts (2)', 'Spring', 'Summer') + group('Published', 'Autumn', 'Winter'));
    const agent = acts('click Drop in the {{name}} item');
    await record(at, agent, { variables: { name: 'Spring' } });
    at.site.routes['/'] = group('Published', 'Autumn', 'Spring') + group('Your drafts (3)', 'Summer', 'Advent', 'Lent');
    expect(await replay(at, { variables: { name: 'Lent' } })).toEqual(['Lent']);
    expect(await reasonFor(at, { name: 'Spring' })).toContain('its record is under "Published"');
    await record(at, agent, { variables: { name: 'Spring' } });
    expect(await replay(at, { variables: { name: 'Advent' } })).toEqual(['Advent']);
  });
});

describe('whether a record was found', () => {
  const BIRDS = ['Heron', 'Plover', 'Grey wagtail'];
  const matching = (words) => rows(BIRDS.filter((name) => name.includes(words ?? '')).map((name) => [name, 'seen']));
  const routes = {
    '/': (
      exchange,
    ) => `<input type="search" aria-label="Filter" oninput="for (const row of birds.querySelectorAll('tr')) row.hidden = !row.cells[0].textContent.includes(value)">
      <div id="birds">${matching(queryOf(exchange, 'q'))}</div><a href="/new">New</a>`,
    '/new': form('Name'),
  };
  const creates = (looks) =>
    playwright(async (page) => {
      await looks(page);
      await page.getByLabel('Name').fill('Curlew');
      await saves(page);
    });
  const opens = (page, path) => page.goto(new URL(path, page.url()).href);

  it.each([
    [
      'a filter',
      (page) =>
        page
          .getByLabel('Filter')
          .fill('Curlew')
          .then(() => page.getByText('New').click()),
      'found it',
    ],
    ['an address', (page) => opens(page, '/?q=Curlew').then(() => opens(page, '/new')), 'found it'],
    ['a glance', (page) => page.getByText('New').click(), 'lists the value of "name" already'],
  ])('is checked a page before the write, after %s', async (_, looks, reason) => {
    const at = await scene(routes);
    await record(at, creates(looks), { variables: { name: 'Curlew' } });
    expect(await replay(at, { variables: { name: 'Avocet' } })).toEqual(['Avocet']);
    expect(await reasonFor(at, { name: 'Plover' })).toContain(reason);
  });

  it('is checked where the agent opened the record’s own address, and got an error page', async () => {
    const missing = ({ response }) => void response.writeHead(404, { 'content-type': 'text/html' }).end('<p>Gone');
    const at = await scene({ ...routes, '/birds/Curlew': missing, '/birds/Plover': '<p>A wader' });
    const looks = (page) => opens(page, '/birds/Curlew').then(() => opens(page, '/new'));
    at.site.routes['/'] = '<p>Birds';
    await record(at, creates(looks), { variables: { name: 'Curlew' } });
    at.site.routes['/birds/Avocet'] = missing;
    expect(await replay(at, { variables: { name: 'Avocet' } })).toEqual(['Avocet']);
    expect(await reasonFor(at, { name: 'Plover' })).toContain('the page exists');
  });

  it('says nothing of a list’s first page, where the agent went on to search for a record and act on it', async () => {
    const at = await scene({
      '/': (exchange) => {
        const row = (name) => [name, `<button onclick="hit('${name}')">Ring</button>`];
        return `<form><input name="q" aria-label="Bird"></form>${rows([row(queryOf(exchange, 'q') ?? 'Heron')])}`;
      },
    });
    const agent = acts('type {{name}} in Bird', 'press Enter', 'click Ring in the {{name}} row');
    await record(at, agent, { variables: { name: 'Plover' } });
    expect(await replay(at, { variables: { name: 'Heron' } })).toEqual(['Heron']);
  });

  it('is checked at the end of a run that found it and did nothing', async () => {
    const at = await scene(routes);
    await record(at, acts('type {{name}} in Filter'), { variables: { name: 'Heron' } });
    await replay(at, { variables: { name: 'Plover' } });
    expect(await reasonFor(at, { name: 'Curlew' })).toContain('found nothing');
  });
});

describe('a value that no variable gave', () => {
  it('is typed again only while its record shows it, though the list still has it elsewhere', async () => {
    const at = await scene({
      '/': `${rows([
        ['Heron', 'Pier 41', 'Moored'],
        ['Plover', 'Pier 17', 'Moored'],
        ['Curlew', 'Pier 41', 'Moored'],
      ])}<a href="/log">Log</a>`,
      '/log': form('Entry'),
    });
    const agent = acts('click Log', 'type "{{boat}}: Moored at Pier 41" in Entry', 'click Save');
    await record(at, agent, { variables: { boat: 'Heron' } });
    expect(await replay(at, { variables: { boat: 'Curlew' } })).toEqual(['Curlew: Moored at Pier 41']);
    expect(await reasonFor(at, { boat: 'Plover' })).toContain('may have read "Pier 41" off the page');
  });

  it.each([
    ['a field', (code) => `<label>Code <input readonly value="${code}"></label>`],
    ['an attribute', (code) => `<span title="${code}">Today’s code</span>`],
    ['the title', (code) => `<script>document.title = 'Gate ${code}'</script>`],
    ['a frame', (code) => `<iframe srcdoc="<p>Use ${code} today"></iframe>`],
  ])('may have come from %s', async (_, shows) => {
    const at = await scene(shows('KX-4471') + form('Answer'));
    await record(at, acts("type 'KX-4471' in Answer", 'click Save'));
    expect(await replay(at)).toEqual(['KX-4471']);
    at.site.routes['/'] = shows('KX-9020') + form('Answer');
    expect(await reasonFor(at)).toContain('KX-4471');
  });

  it('is a constant once the agent has typed it over two contents', async () => {
    const at = await scene(form('Stock', '11'));
    const agent = playwright((page) =>
      page
        .getByLabel('Stock')
        .fill('12')
        .then(() => saves(page)),
    );
    await record(at, agent);
    at.site.routes['/'] = form('Stock', '30');
    expect(await reasonFor(at)).toContain('holds other content');
    await record(at, agent);
    at.site.routes['/'] = form('Stock', '7');
    expect(await replay(at)).toEqual(['12']);
  });

  it('is not retyped where it is the field’s old content, which a variable is added to', async () => {
    const at = await scene(form('Guests', 'Ann Lee'));
    await record(at, acts('type "{{guest}}, Ann Lee" in Guests', 'click Save'), { variables: { guest: 'Bob Ray' } });
    at.site.routes['/'] = form('Guests', 'Di Fox');
    expect(await replay(at, { variables: { guest: 'Cy Orr' } })).toEqual(['Cy Orr, Di Fox']);
  });
});

it('takes a heading that counts a search’s results for no section', async () => {
  const at = await scene('');
  at.site.routes['/'] = ({ url }) => {
    const names = ['Annie Hall', 'Annie Hallam', 'Bobby Ray'].filter((name) =>
      name.includes(url.searchParams.get('q')),
    );
    const count = names.length === 1 ? 'There is 1 match' : `There are ${names.length} matches`;
    const rows = names.map((name) => `<tr><td>${name}<td><button onclick="hit('${name}')">Invite</button>`);
    return `<h1>People</h1><form><input name="q" aria-label="Search"></form><h2>${count}</h2><table>${rows.join('')}</table>`;
  };
  const agent = acts('type {{name}} in Search', 'press Enter', 'click Invite in the {{name}} row');
  await record(at, agent, { variables: { name: 'Annie Hall' } });
  expect(await replay(at, { variables: { name: 'Bobby Ray' } })).toEqual(['Bobby Ray']);
});

it('doubts a value from far down a long list', async () => {
  let code = 'ZX-4471';
  const parts = () => Array.from({ length: 300 }, (_, at) => [`Part ${at}`, at === 220 ? code : `AB-${at}`]);
  const at = await scene({ '/': () => `<a href="/order">Order</a>${rows(parts())}`, '/order': form('Code') });
  await record(at, acts('click Order', "type 'ZX-4471' in Code", 'click Save'));
  expect(await replay(at)).toEqual(['ZX-4471']);
  code = 'ZX-9000';
  expect(await reasonFor(at)).toContain('may have read "ZX-4471"');
});
