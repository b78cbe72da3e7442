// Variables, doubts and secrets in tasks.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { secret } from '@engram/core';
import { expect, it, vi } from 'vitest';
import { BRIEFLY, LOGIN, refusal, scene, table } from './scene.js';
import { acts, dryRun, playwright, record, replay, unwanted } from './task-scene.js';

const MARKER = 'Zq7 &marker-é';
const SPELLINGS = /Zq7|marker/i;
const SIGNED_IN = {
  '/': LOGIN,
  '/session': ({ body }) =>
    body.includes('wrong') ? `<p>That did not work.</p>` : '<h1>Your account</h1><p>Nothing new today.</p>',
};

const signsIn = (email, password, enter = 'fill') =>
  playwright(async (page) => {
    await page.getByLabel('Email').fill(email);
    await page.getByLabel('Password')[enter](password);
    await page.getByRole('button', { name: 'Sign in' }).click();
    await page.waitForURL('**/session*');
  });

it('follows new values in typed text, keys, an option, an address and a row', async () => {
  const at = await scene({
    '/': `<label>Note <input id="note"></label><label>Code <input id="code"></label><label>City <select id="city"><option>Rome<option>Oslo<option>$&amp; 5%</select></label>
      <button onclick="hit([note.value, code.value, city.value].join('|'))">Save</button>${table(['Ann Lee', '50% $1 & Co'], 'Open')}`,
  });
  const customer = ({ url }) =>
    `<script>hit(decodeURIComponent(${JSON.stringify(url.pathname)}) + ' ' + ${JSON.stringify(url.searchParams.get('city'))})</script>`;
  for (const name of ['Ann Lee', '50% $1 & Co']) at.site.routes[`/customers/${encodeURIComponent(name)}`] = customer;
  const agent = playwright(async (page) => {
    await page.getByLabel('Note').fill('Call Ann Lee today');
    await page.getByLabel('Code').pressSequentially('K-17');
    await page.getByLabel('City').selectOption('Oslo');
    await page.getByText('Save').click();
    await page.getByRole('row', { name: 'Ann Lee' }).getByRole('button').click();
    await page.goto(`${at.site.url}/customers/Ann%20Lee?city=Oslo`, { waitUntil: 'networkidle' });
  });
  await record(at, agent, { variables: { who: 'Ann Lee', code: 'K-17', city: 'Oslo' } });
  expect(at.storedBytes()).not.toMatch(/Ann Lee|K-17|Oslo/);
  const variables = { who: '50% $1 & Co', code: '$& {{who}}', city: '$& 5%' };
  await replay(at, { variables }).then((hits) => at.hits.unshift(...hits));
  await expect
    .poll(() => at.hits)
    .toEqual(['Call 50% $1 & Co today|$& {{who}}|$& 5%', 'Open 50% $1 & Co', '/customers/50% $1 & Co $& 5%']);
});

it('fails before the first step if a variable is missing', async () => {
  const at = await scene(`<button onclick="hit('first')">Start</button><label>Name <input></label>`);
  await record(at, acts('click Start', 'type {{name}} in Name'), { variables: { name: 'Ada' } });
  const error = await refusal(at.page.task('the task', unwanted));
  expect([error.code, error.facts.variable, error.done, at.hits]).toEqual(['missing_variable', 'name', [], []]);
});

const FORM = `<label>From <input id="from"></label><label>To <input id="to"></label><button onclick="hit([from.value, to.value])">Send</button>`;
const sends = (from, to) => acts(`type '${from}' in From`, `type '${to}' in To`, 'click Send');

it.each([
  ['matched nothing', { from: 'Oslo', speed: 'fast' }, ['Oslo', 'Rome'], { from: 'Bern', speed: 'slow' }, 'speed'],
  ['shares its value', { from: 'Oslo', to: 'Oslo' }, ['Oslo', 'Oslo'], { from: 'Oslo', to: 'Rome' }, 'to'],
  [
    'was also typed in another form',
    { name: 'Ada Lovelace' },
    ['Ada Lovelace', 'lovelace'],
    { name: 'Bea Lin' },
    'name',
  ],
  ['is short, and stands in two fields', { count: 1 }, ['1', '1'], { count: 2 }, 'count'],
  ['is short, and is also typed among other words', { count: 7 }, ['7', 'Gate 7'], { count: 2 }, 'count'],
  ['was not there at the recording', { from: 'Oslo' }, ['Oslo', 'Rome'], { from: 'Oslo', speed: 'slow' }, 'speed'],
])('misses, and names it, when a variable changes that %s', async (_, variables, typed, changed, name) => {
  const at = await scene(FORM);
  await record(at, sends(...typed), { variables });
  expect(await replay(at, { variables })).toEqual([typed.join()]);
  const error = await refusal(replay(at, { variables: changed }));
  expect([error.code, at.hits]).toEqual(['not_remembered', []]);
  expect(error.message).toContain(`"${name}"`);
});

it('follows a short value that is typed with only punctuation around it', async () => {
  const at = await scene(FORM);
  await record(at, sends('#7', 'Rome'), { variables: { ticket: 7 } });
  expect(await replay(at, { variables: { ticket: 12 } })).toEqual(['#12,Rome']);
});

it('keeps a recording for each value of a variable that it cannot explain', async () => {
  const at = await scene(`<button onclick="hit('a')">Alpha</button><button onclick="hit('b')">Beta</button>`);
  await record(at, acts('click Alpha'), { variables: { early: true } });
  await record(at, acts('click Beta'), { variables: { early: false } });
  expect([await replay(at, { variables: { early: true } }), await replay(at, { variables: { early: false } })]).toEqual(
    [['a'], ['b']],
  );
});

it('does not take a quantity for the number of a row', async () => {
  const at = await scene(
    `<label>Quantity <input id="count" onchange="hit(this.value)"></label>${table(['Order 1', 'Order 2', 'Order 3'], 'Ship')}`,
  );
  const agent = playwright(async (page) => {
    await page.getByLabel('Quantity').fill('2');
    await page.getByRole('row', { name: 'Order 2' }).getByRole('button').click();
  });
  await record(at, agent, { variables: { quantity: 2 } });
  expect(await replay(at, { variables: { quantity: 3 } })).toEqual(['3', 'Ship Order 2']);
});

it("follows the id that the run's own write produced", async () => {
  let next = 500;
  const at = await scene({ '/': '<form method="post" action="/orders"><button name="new">Create</button></form>' });
  at.site.routes['/orders'] = ({ response }) => {
    const id = ++next;
    at.site.routes[`/orders/${id}`] = '<a href="/list">All orders</a>';
    response.writeHead(303, { location: `/orders/${id}` }).end();
  };
  at.site.routes['/list'] = () =>
    table(
      Array.from({ length: next - 499 }, (_, index) => `Order ${500 + index}`),
      'Ship',
    );
  const agent = playwright(async (page) => {
    await page.getByText('Create').click();
    await page.getByText('All orders').click();
    await page.getByRole('row', { name: 'Order 501' }).getByRole('button').click();
  });
  await record(at, agent);
  expect(await replay(at)).toEqual(['new=', 'Ship Order 502']);
});

it.each(['fill', 'pressSequentially'])('stores and logs no secret that an agent enters with %s', async (enter) => {
  const log = vi.spyOn(process.stderr, 'write').mockImplementation(() => true);
  const at = await scene(
    {
      '/': `${LOGIN.replace('method="post" ', '')}<script>oninput = ({ target }) => console.log(target.value)</script>`,
      '/session': ({ url }) =>
        `<title>${url.searchParams.get('password')}</title><h1>Welcome ${url.searchParams.get('password').toUpperCase()}</h1><button onclick="hit('in')">Go on</button>`,
    },
    { logLevel: 'debug', logIntentsVerbatim: true },
  );
  const cdpLog = join(at.folder, 'logs', 'run.vcr');
  const variables = { email: 'ada@example.test', pw: secret(MARKER) };
  const agent = async (context) => {
    await signsIn(variables.email, MARKER, enter)(context);
    await context.page.act('click Go on');
  };
  const run = await at.page.task('the task', agent, { variables, cdpLog });
  const recordedLog = readFileSync(cdpLog, 'utf8');
  at.site.routes['/session'] = ({ url }) =>
    `<h1>${url.searchParams.get('password')}</h1><button>${url.searchParams.get('password')}</button>`;
  const error = await refusal(replay(at, { variables, cdpLog, ...BRIEFLY }));
  const exported = await at.engram.memory.export({ task: 'the task', format: 'vcr' });
  const written = [
    at.storedBytes(),
    JSON.stringify(run.steps),
    error.stack,
    JSON.stringify(error),
    exported,
    recordedLog,
    readFileSync(cdpLog, 'utf8'),
    log.mock.calls.join(),
    await dryRun(at, variables),
  ];
  log.mockRestore();
  expect(run.saved).toBe(true);
  expect(written.join().match(new RegExp(`.{0,80}(?:${SPELLINGS.source}).{0,40}`, 'gi'))).toBeNull();
  expect([
    exported.includes('{{pw}}'),
    recordedLog.includes('Input.dispatchMouseEvent'),
    /"(?:key|text)":"[Zq7]"/.test(recordedLog),
  ]).toEqual([true, true, false]);
});

it('asks by name for a password that no variable held, and stops without it', async () => {
  const at = await scene(SIGNED_IN);
  const run = await at.page.task('the task', signsIn('ada@example.test', MARKER));
  expect([run.saved, run.asks]).toEqual([true, ['password']]);
  expect(at.storedBytes()).not.toMatch(SPELLINGS);
  at.hits.length = 0;
  expect([(await refusal(replay(at))).code, at.hits]).toEqual(['missing_variable', []]);
  expect(await replay(at, { variables: { password: 'other' } })).toEqual(['email=ada%40example.test&password=other']);
});

it('tells a user from a password that has the same value, and doubts neither', async () => {
  const at = await scene(SIGNED_IN);
  await record(at, signsIn('password', 'password'), { variables: { user: 'password', pw: 'password' } });
  expect(await replay(at, { variables: { user: 'bea', pw: secret('hunter2') } })).toEqual([
    'email=bea&password=hunter2',
  ]);
});

it.each([
  ['a page at the same address', SIGNED_IN],
  [
    'a redirect',
    {
      '/': LOGIN,
      '/session/home': '<h1>Home</h1>',
      '/session': ({ body, response }) =>
        void response.writeHead(303, { location: body.includes('wrong') ? '/' : '/session/home' }).end(),
    },
  ],
  [
    'a script',
    {
      '/': `${LOGIN}<p id="out"></p><script>onsubmit = (event) => { event.preventDefault(); hit('try').then(() => {
        if (event.target.password.value === 'wrong') out.textContent = 'Nein'; else { out.textContent = 'Guten Tag'; history.replaceState(0, '', '#/session'); history.replaceState(0, '', '/'); } }); }</script>`,
    },
  ],
])('fails on a wrong password that is answered by %s', async (how, routes) => {
  const at = await scene(routes);
  const agent = acts('type {{user}} in Email', 'type {{pw}} in Password', 'click the Sign in button');
  await record(at, agent, { variables: { user: 'ada', pw: secret('right-one') } });
  expect(await replay(at, { variables: { user: 'bea', pw: secret('also-right') } })).toHaveLength(1);
  const error = await refusal(
    at.page.task('the task', unwanted, { url: at.site.url, variables: { user: 'bea', pw: secret('wrong') } }),
  );
  expect([how, error.code, error.wrote, error.done.length, at.hits.length]).toEqual([how, 'diverged', 'yes', 3, 1]);
});

it.each([
  ['one-character boxes', 'maxlength="1"'],
  ['boxes that only a script limits', 'autocomplete="one-time-code"'],
])('enters one fresh code across six %s, and stores no digit', async (_, attribute) => {
  const boxes = [1, 2, 3, 4, 5, 6].map((place) => `<input aria-label="Digit ${place}" ${attribute}>`).join('');
  const at = await scene({
    '/': `<form>${boxes}</form><script>oninput = ({ target }) => target.nextElementSibling ? target.nextElementSibling.focus()
      : hit([...target.form].map(({ value }) => value).join('')).then(() => location.assign('/in'));</script>`,
    '/in': '<h1>Welcome</h1>',
  });
  const agent = playwright(async (page) => {
    await page.getByLabel('Digit 1').click();
    await page.keyboard.type('739184');
    await page.waitForURL('**/in');
  });
  const code = vi.fn(() => '739184');
  expect(await record(at, agent, { variables: { code } })).toEqual(['739184']);
  expect(JSON.stringify((await at.entries())[0].value.traces[0].steps.map(({ values }) => values))).not.toMatch(/\d/);
  code.mockReset().mockReturnValue('205561');
  expect([await replay(at, { variables: { code } }), code.mock.calls.length, at.page.url()]).toEqual([
    ['205561'],
    1,
    `${at.site.url}/in`,
  ]);
});

it('types a secret only on the site where it was recorded', async () => {
  const at = await scene({ '/pay': '<label>Password <input type="password" oninput="hit(this.value)"></label>' });
  at.site.routes['/'] = '<iframe title="Pay" src="/pay"></iframe>';
  await record(
    at,
    playwright((page) => page.frameLocator('iframe').getByLabel('Password').fill('s3cret')),
    { variables: { pw: secret('s3cret') } },
  );
  at.site.routes['/'] = `<iframe title="Pay" src="${at.site.crossSiteUrl}/pay"></iframe>`;
  expect([(await refusal(replay(at, { variables: { pw: secret('s3cret') } }))).code, at.hits]).toEqual([
    'secret_blocked',
    [],
  ]);
});

it('lists the steps of a dry run with secrets masked, and touches nothing', async () => {
  let visits = 0;
  const at = await scene({ ...SIGNED_IN, '/': () => ++visits && LOGIN });
  await record(at, signsIn('ada@example.test', MARKER), { variables: { email: 'ada@example.test', pw: MARKER } });
  const [before, address] = [visits, at.page.url()];
  expect(await dryRun(at, { email: 'bea@example.test', pw: 'plain-but-secret' })).toEqual([
    'fill the "Email" field: "bea@example.test"',
    'fill the "Password" field: "[secret]"',
    'click the "Sign in" button',
  ]);
  expect([visits, at.page.url(), at.hits, at.engram.stats().hits]).toEqual([before, address, [], 0]);
});

const fields = (...names) =>
  `${names.map((name) => `<label>${name} <input></label>`).join('')}<button onclick="hit([...document.querySelectorAll('input,select')].map(({ value }) => value).join('|'))">Save</button>`;
const enters = (entries) =>
  playwright(async (page) => {
    for (const [label, text] of Object.entries(entries)) await page.getByLabel(label).fill(text);
    await page.getByText('Save').click();
  });

it('follows a secret that was split across fields, and saves no run that typed only a part of one', async () => {
  const at = await scene(fields('Area', 'Group', 'Serial'));
  const variables = { number: secret('078-05-1120') };
  expect((await at.page.task('part', enters({ Serial: '1120' }), { variables })).unsaved).toContain(
    'a part of the secret "number"',
  );
  await record(at, enters({ Area: '078', Group: '05', Serial: '1120' }), { variables });
  expect(await replay(at, { variables: { number: secret('219-09-9999') } })).toEqual(['219|09|9999']);
  expect(JSON.stringify((await at.entries())[0].value.traces[0].steps)).not.toMatch(/078|1120/);
});

it('doubts a number that is also in an address', async () => {
  const at = await scene(fields('One', 'Two'));
  await record(at, enters({ One: '100', Two: 'Flat 100 Main Street' }), { variables: { amount: 100 } });
  expect((await refusal(replay(at, { variables: { amount: 750 } }))).message).toContain('perhaps by chance');
});

it('doubts what the agent searched for, if it then opened an address that it had found', async () => {
  const at = await scene({
    '/': '<label>Search <input></label>',
    '/items/11': `<button onclick="hit(11)">Add</button>`,
  });
  const agent = playwright(async (page) => {
    await page.getByLabel('Search').fill('Blue Lamp');
    await page.goto(`${at.site.url}/items/11`);
    await page.getByText('Add').click();
  });
  await record(at, agent, { variables: { wanted: 'Blue Lamp' } });
  expect([(await refusal(replay(at, { variables: { wanted: 'Oak Desk' } }))).code, at.hits]).toEqual([
    'not_remembered',
    [],
  ]);
});

it("knows a function's value in a plain field by its shape", async () => {
  const at = await scene(fields('Name', 'Digits'));
  await record(at, enters({ Name: 'Ada', Digits: '481516' }), { variables: { code: () => '234200' } });
  expect(await replay(at, { variables: { code: () => '999111' } })).toEqual(['Ada|999111']);
});

const SUGGESTS = `<label>City <input id="city" role="combobox"></label><ul role="listbox" id="list"></ul><button onclick="hit(window.chosen)">Book</button><script>
  const choose = (option) => { window.chosen = option?.textContent; list.innerHTML = ''; };
  city.oninput = () => setTimeout(() => { list.innerHTML = ['Berlin, Germany', 'Bern, Switzerland'].filter((name) => name.startsWith(city.value)).map((name) => '<li role="option">' + name).join(''); }, 100);
  city.onkeydown = ({ key }) => key === 'Enter' && choose(list.firstChild) || true;
  list.onclick = ({ target }) => choose(target);</script>`;

it('takes a suggestion that adds an email address to a name', async () => {
  const people = "['<b>Ann Lee</b> <small>ann@example.com</small>', '<b>Bob Ray</b> <small>bob@example.com</small>']";
  const at = await scene(
    SUGGESTS.replace(/\['Berlin.*?city\.value\)\)/, people)
      .replace('City', 'Host')
      .replace('choose(target)', "choose(target.closest('li'))"),
  );
  await record(at, acts('select {{who}} in Host', 'click Book'), { variables: { who: 'Ann Lee' } });
  expect(await replay(at, { variables: { who: 'Bob Ray' } })).toEqual(['Bob Ray bob@example.com']);
});

it.each([
  ['a click', (page) => page.getByRole('option').click()],
  ['a key', (page) => page.keyboard.press('Enter')],
])('takes the suggestion for a new value by %s, and fails if there is none', async (_, take) => {
  const at = await scene(SUGGESTS);
  const agent = playwright(async (page) => {
    await page.getByLabel('City').fill('Berlin');
    await page.getByRole('option').waitFor();
    await take(page);
    await page.getByText('Book').click();
  });
  await record(at, agent, { variables: { city: 'Berlin' } });
  expect(await replay(at, { variables: { city: 'Bern' } })).toEqual(['Bern, Switzerland']);
  expect([(await refusal(replay(at, { variables: { city: 'Zurich' }, ...BRIEFLY }))).code, at.hits]).toEqual([
    'diverged',
    [],
  ]);
});

it('follows a value in a page’s heading though its breadcrumbs show it too, and refuses another record’s page', async () => {
  const editor = (title) => `<main><div><header><div><h1>Editing article: ${title}</h1>
    <ol><li><a href="/news">News</a></li><li><a href="/news/1">${title}</a></li></ol></div></header>
    <div><button onclick="hit('${title}')">Publish</button></div></div></main>`;
  const at = await scene(editor('Bin days'));
  const publishes = playwright((page) =>
    Promise.all([page.waitForResponse('**/hit'), page.getByText('Publish').click()]),
  );
  await record(at, publishes, { variables: { title: 'Bin days' } });
  at.site.routes['/'] = editor('Flood warning');
  expect(await replay(at, { variables: { title: 'Flood warning' } })).toEqual(['Flood warning']);
  const error = await refusal(replay(at, { variables: { title: 'Pool reopens' }, ...BRIEFLY }));
  expect([error.code, at.hits]).toEqual(['diverged', []]);
});

it('records a link of a bar that stands above and below a list', async () => {
  const bar = `<div class="row"><div class="sort">Sort by: <a href="/cloud">Cloud</a> <a href="/used">Most used</a> <a href="/sorted">Name</a></div></div>`;
  const at = await scene({
    '/': `<main>${bar}<div class="row"><div></div><div><h2>Tags</h2><p>red, green</p></div></div>${bar}</main>`,
    '/sorted': '<h1>By name</h1>',
  });
  await record(
    at,
    playwright((page) => Promise.all([page.waitForURL('**/sorted'), page.getByText('Name').first().click()])),
  );
  await replay(at);
  expect(await at.page.evaluate('location.pathname')).toBe('/sorted');
});
