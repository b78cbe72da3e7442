// A write's outcome: compared with the recording's at replay, and judged by itself when an agent's run is to be saved.
import { describe, expect, it, vi } from 'vitest';
import { secret } from '../src/index.js';
import { refusal, scene } from './scene.js';
import { acts, record, replay } from './task-scene.js';

/** Each of its buttons posts to the path of its name. An answer's `html` is shown. */
const PAGE = `<label>Title <input id="field"></label><button>Save</button><button>Leave</button><div id="out"></div><script>
  const send = (path) => fetch(path, { method: 'POST', body: field.value });
  onclick = async ({ target }) => {
    if (!target.matches('button')) return;
    let reply = await send('/' + target.textContent);
    if (reply.status === 401) reply = await send('/' + target.textContent);
    if (reply.status === 404) reply = await send('/Create');
    const { html = '', invalid = false } = await reply.json();
    out.innerHTML = html;
    field.ariaInvalid = invalid;
  };</script>`;

const SIGN_IN = '<label>Wachtwoord <input type="password"></label>';

const json =
  (body, status = 200) =>
  ({ response }) =>
    void response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
const leadsTo =
  (location) =>
  ({ response }) =>
    void response.writeHead(303, { location }).end();
const inTurn =
  (...routes) =>
  (visit) =>
    (routes.length > 1 ? routes.shift() : routes[0])(visit);

/** An agent that heeds no failure. */
const does =
  (...instructions) =>
  async ({ page }) => {
    for (const instruction of instructions) await page.act(instruction, { checkWrites: false });
  };

/** Replays once for each route of the write, and gives `done`, or the error's message. */
async function endings(at, path, routes, options) {
  const results = [];
  for (const route of routes) {
    at.site.routes[path] = route;
    results.push(await replay(at, options).then(() => 'done', String));
    at.hits.length = 0;
  }
  return results;
}

const containing = (words) => expect.stringContaining(words);

describe('a replay', () => {
  it('compares the answer and the messages in any language, though its expectation holds', async () => {
    const shows = (html, more) => json({ gelukt: true, html: `Titel ${html}`, ...more });
    const stored = '<p role="status" class="groen">Opgeslagen</p>';
    const at = await scene({ '/': PAGE, '/Save': shows(stored) });
    await record(at, does('click Save'), { expect: { text: 'Titel' } });
    const routes = [
      shows(stored.replace('Opgeslagen', 'Opgeslagen. 0 errors.'), { nieuw: [] }),
      inTurn(json({}, 401), shows(stored)),
      shows(stored, { gelukt: false }),
      shows(stored, { invalid: true }),
      shows('<p role="status" class="rood">Mislukt</p>'),
      shows('<p role="alert">Mislukt</p>'),
      '<h1>Aanmelden</h1>',
    ];
    expect(await endings(at, '/Save', routes)).toEqual([
      'done',
      'done',
      containing('of another kind'),
      containing('the field "Title"'),
      containing('says "Mislukt"'),
      containing('says "Mislukt"'),
      containing('of another kind'),
    ]);
  });

  it('compares where a form led, whatever that is called', async () => {
    const form = '<form method="post" action="/send"><button>Send</button></form>';
    const at = await scene({ '/': form, '/send': leadsTo('/?klaar=1'), '/aanmelden': 'Hallo' });
    await record(at, does('click Send'));
    const routes = [leadsTo('/?klaar=2&blad=3'), leadsTo('/aanmelden'), leadsTo('/?fout=1'), form];
    expect(await endings(at, '/send', routes)).toEqual([
      'done',
      containing('on to /aanmelden'),
      containing('"fout" in its query'),
      containing('with 200, and with 3xx'),
    ]);
  });

  it('quotes the errors of a form that came back, and says when the session may have expired', async () => {
    const form = '<form method="post" action="/send"><button>Send</button></form>';
    const at = await scene({ '/': form, '/send': leadsTo('/') });
    await record(at, does('click Send'));
    at.site.routes['/send'] = `<p class="errornote">Te kort</p>${form}`;
    expect((await refusal(replay(at))).seen).toEqual(['The page says "Te kort"']);
    at.site.routes['/'] = SIGN_IN;
    expect((await refusal(replay(at, { timeoutMs: 1000 }))).message).toMatch(/session may have expired.*Sign in/s);
  });

  it('takes a value in another form, and no other value, for the one that it saved', async () => {
    const at = await scene({ '/': PAGE, '/Save': json({ html: 'Winter plans' }) });
    await record(at, does('type {{title}} in Title', 'click Save'), { variables: { title: 'Winter plans' } });
    const routes = ['rota-for-the-cafe', 'Rota for th…', 'Winter plans'].map((html) => json({ html }));
    const options = { variables: { title: 'Rota for the café' } };
    expect(await endings(at, '/Save', routes, options)).toEqual(['done', 'done', containing('does not show')]);
  });

  it('does not send a form twice when the try that was turned down goes through', async () => {
    const tooShort = json({ html: '<p class="form-error">Te kort</p>' });
    const at = await scene({ '/': PAGE, '/Save': inTurn(tooShort, json({}), tooShort, json({ html: '' })) });
    await record(at, does('click Save', "type 'Longer' in Title", 'click Save'));
    expect(await replay(at)).toEqual(['', 'Longer']);
    expect([(await refusal(replay(at))).message, at.hits]).toEqual([containing('took a try'), ['']]);
  });

  it('misses a message that has no markup, if that was all that the write brought', async () => {
    const at = await scene({ '/': PAGE, '/Save': json({ html: '保存しました' }) });
    await record(at, does('click Save'));
    at.site.routes['/Save'] = json({ html: '保存できません' });
    expect((await refusal(replay(at))).message).toContain('does not show');
  });
});

describe("an agent's run", () => {
  async function unsaved(runs) {
    const at = await scene({ '/': PAGE, '/Create': json({}), '/Leave': json({}) });
    const reasons = [];
    for (const [route, ...instructions] of runs) {
      at.site.routes['/Save'] = route;
      const run = await at.page
        .task(`task ${reasons.length}`, does(...instructions), { url: at.site.url })
        .catch((error) => error);
      reasons.push(
        run.code ? `${run.code}, wrote ${run.wrote} (${run.writes.length > 0}): ${run.summary}` : run.unsaved,
      );
    }
    return reasons;
  }
  const error = json({ html: '<p class="form-error">Слишком коротко</p>' });

  it('fails if its write failed', async () => {
    const runs = [
      [json({}, 422), 'click Save', 'click Leave'],
      [json({ success: false }), 'click Save'],
      [json({ invalid: true }), 'click Save'],
      [error, 'click Save', 'click Save'],
      [({ response }) => void response.destroy(), 'click Save'],
    ];
    expect(await unsaved(runs)).toEqual(
      ['with 422', '"success" reports a failure', 'the field "Title"', 'Слишком коротко', 'did not answer'].map(
        (words) => expect.stringMatching(`^write_failed, wrote (yes|maybe) .true.*${words}`),
      ),
    );
  });

  it('is saved with an error on the page that its form led to only if that page meets its expectation', async () => {
    const { page, site } = await scene({
      '/': '<form method="post" action="/send"><button>Send</button></form>',
      '/send': leadsTo('/home'),
      '/home': '<h1>Home</h1><p class="alert-danger">Two jobs are late</p>',
    });
    const run = (options) => page.task('send', does('click Send'), { url: site.url, ...options });
    expect((await run()).unsaved).toContain('Two jobs are late');
    expect([(await run({ expect: { text: 'Home' } })).saved, (await run()).source]).toEqual([true, 'memory']);
  });

  it('resolves unsaved on a doubt: words, a sign-in page, or a warning with no success beside it', async () => {
    const form = '<form method="post" action="/send"><button>Send</button></form>';
    const warning = '<ul class="messagelist"><li class="warning">Niets gewijzigd</li></ul>';
    const { page, site } = await scene({ '/': form, '/send': leadsTo('/next') });
    let runs = 0;
    const run = (html, options) => {
      site.routes['/next'] = html;
      return page.task(`send ${runs++}`, does('click Send'), { url: site.url, ...options });
    };
    expect((await run('<p role="status">Sending failed</p>')).unsaved).toContain('Sending failed');
    expect((await run(SIGN_IN)).unsaved).toMatch(/asks for a password.*expect/);
    expect((await run(warning)).unsaved).toContain('Niets gewijzigd');
    expect((await run(SIGN_IN, { expect: { text: 'Wachtwoord' } })).saved).toBe(true);
    expect((await run(`${warning}<p class="alert-success">Klaar</p>`)).saved).toBe(true);
    site.routes['/'] = form + SIGN_IN;
    expect((await run(SIGN_IN)).saved).toBe(true);
  });

  it('is saved if a refusal was put right, or was part of the way', async () => {
    const runs = [
      [inTurn(error, json({})), 'click Save', "type 'Longer' in Title", 'click Save'],
      [inTurn(json({}, 401), json({})), 'click Save'],
      [json({}, 404), 'click Save'],
      [json({ html: '<p role="alert">Сохранено</p>' }), 'click Save'],
    ];
    expect(await unsaved(runs)).toEqual(runs.map(() => undefined));
  });
});

describe.each([
  ['a link', (name) => `<a href="/delete?name=${name}">Delete</a>`],
  ['a form', (name) => `<form method="post" action="/delete?name=${name}"><button>Delete</button></form>`],
])('a list whose last record is deleted by %s', (_, control) => {
  async function lastOne(flashes) {
    let [names, flash] = [['Heron', 'Plover'], ''];
    const rows = () => names.map((name) => `<tr><td>${name}<td>${control(name)}`).join('');
    const at = await scene({
      '/': () => {
        const list = names.length > 0 ? `<table>${rows()}</table>` : '<p class="alert-error">Niets gevonden</p>';
        const html = `<h1>Vans</h1>${flash}${list}`;
        flash = '';
        return html;
      },
      '/delete': (visit) => {
        names = names.filter((name) => name !== visit.url.searchParams.get('name'));
        if (names.length === 0) flash = flashes;
        leadsTo('/')(visit);
      },
    });
    await record(at, does('click Delete in the "{{name}}" row'), { variables: { name: 'Heron' } });
    return replay(at, { variables: { name: 'Plover' } }).then(() => `left: ${names}`, String);
  }

  it('may say so in error markup', async () => {
    expect(await lastOne('')).toBe('left: ');
  });

  it('is no excuse for an error that answers the write', async () => {
    expect(await lastOne('<p class="alert-error">Al ingetrokken</p>')).toContain('says "Al ingetrokken"');
  });
});

it('does not follow a link again that the server answered by sending the tab back', async () => {
  const list = (more) => `<h1>Vans</h1><a href="/vans/7/retire">Retire</a> ${more}`;
  const retire = vi.fn(leadsTo('/'));
  const at = await scene({ '/': list('<button onclick="hit(1)">Notify</button>'), '/vans/7/retire': retire });
  const agent = does('click Retire', 'click Notify');
  await record(at, agent);
  at.site.routes['/'] = list('');
  const error = await refusal(at.page.task('the task', agent, { url: at.site.url, timeoutMs: 3000 }));
  expect([error.code, error.wrote, retire.mock.calls.length]).toEqual(['diverged', 'maybe', 2]);
});

it('knows a passing message again that is laid out in several blocks', async () => {
  const bar = (text) => `<div>Python</div><div>Line 1, Column 1</div><div>${text}</div>`;
  const at = await scene(`<div role="status" id="bar">${bar('')}</div><button>Save</button><script>
    onclick = async () => {
      await hit('saved');
      bar.lastChild.textContent = 'Saving completed';
      setTimeout(() => (bar.lastChild.textContent = ''), 1500);
    }</script>`);
  await record(at, async ({ page }) => {
    await page.act('click Save');
    await vi.waitUntil(() => page.evaluate('!bar.lastChild.textContent'), 10_000);
  });
  expect(await replay(at)).toEqual(['saved']);
});

it.each([
  ['spells out what a lost key stood for', "{ page: 7, text: 'In full' }", 'true'],
  ['is about another record', "{ page: 8, text: 'In full' }", 'reports a failure'],
  ['has another key', "{ page: 7, draft: '9f2c41d07be35a68c1d4e0a8' }", 'reports a failure'],
])('judges an agent’s run whose write failed, and whose next %s', async (_, second, wanted) => {
  const at = await scene({
    '/': `<button onclick="send({ page: 7, draft: '2113983a52b8cc47f71b4b0b' }).then(() => send(${second}))">Save</button>
      <script>const send = (body) => fetch('/api', { method: 'POST', body: new URLSearchParams(body) }).then((reply) => reply.json())</script>`,
    '/api': inTurn(json({ errors: [{ code: 'lost' }] }), json({ result: 'done' })),
  });
  const outcome = await at.page
    .task('the task', does('click Save'), { url: at.site.url })
    .then(({ saved }) => saved, String);
  expect(String(outcome)).toContain(wanted);
});

describe('a write that goes ahead of a form', () => {
  const form = (
    body,
  ) => `<form method="post" action="/save" onsubmit="ahead(event)"><label>Title <input id="field" name="title"></label>
    <label>Alias <input id="alias"></label><button>Save</button></form><script>
    function ahead(event) {
      event.preventDefault();
      fetch('/ahead', { method: 'POST', body: new URLSearchParams(${body}) }).then((reply) => reply.json()).then(() => event.target.submit());
    }</script>`;
  async function agent({ page }) {
    await does("type 'Spring sale' in Title", "type 'sale-2031' in Alias", 'click Save')({ page });
    await vi.waitUntil(() => page.url().endsWith('/done'), 10_000);
  }
  const busy = json({ error: 'busy' });

  it.each([
    ['may fail if the form holds all that it did', '{ text: field.value }', 'done'],
    ['must succeed if it holds more', '{ text: field.value, alias: alias.value }', 'reports a failure'],
  ])('%s', async (_, body, ending) => {
    const at = await scene({
      '/': form(body),
      '/ahead': json({ id: 1 }),
      '/save': leadsTo('/done'),
      '/done': 'Thanks',
    });
    await record(at, agent);
    expect(await endings(at, '/ahead', [busy])).toEqual([containing(ending)]);
    const again = at.page.task('another', agent, { url: at.site.url });
    expect(await again.then(() => 'done', String)).toContain(ending);
  });
});

it('knows a sign-in by the name in the header, where the page had named the first user by chance', async () => {
  const home = ({ body }) =>
    `<header>Signed in as <b>${new URLSearchParams(body).get('user')}</b></header><main><h1>Handbook</h1><p>Last changed by maren</p></main>`;
  const form = `<form method="post" action="/home"><label>User <input name="user"></label><label>Password <input name="pw" type="password"></label><button>Enter</button></form>`;
  const at = await scene({ '/': form, '/home': home });
  const as = (user) => ({ variables: { user, pw: secret('tiger-lily') } });
  await record(at, acts('type {{user}} in User', 'type {{pw}} in Password', 'click Enter'), as('maren'));
  expect(await replay(at, as('aberg'))).toEqual(['user=aberg&pw=tiger-lily']);
  at.site.routes['/home'] = () => home({ body: 'user=nobody' });
  expect((await refusal(replay(at, { ...as('aberg'), timeoutMs: 2500 }))).code).toBe('diverged');
});
