// The caller's own Playwright calls are recorded, and one memory serves both drivers.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Engram } from '@engram/core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { PASSWORD, startPayments } from '../../../testing/payments.js';
import { secret } from '../src/index.js';
import { BRIEFLY, LOGIN, refusal, scene, table } from './scene.js';

function unwanted() {
  throw new Error('The agent was called');
}

/** Records a script, and expects a replay in a new context to send the server the same. */
async function sameAgain(routes, script) {
  const at = await scene(routes);
  const first = await at.smart.task('the task', ({ page }) => script(page, at), { url: at.site.url });
  expect([first.source, first.unsaved]).toEqual(['agent', undefined]);
  const recorded = at.hits.splice(0);
  const { smart } = await at.open({ mode: 'frozen' });
  expect((await smart.task('the task', unwanted, { url: at.site.url, timeoutMs: 8000 })).source).toBe('memory');
  expect(at.hits).toEqual(recorded);
  return recorded;
}

describe('task', () => {
  it('renews a login that is lost at the write, and does a job once for its key', async () => {
    const [{ smart, page }, site] = await Promise.all([scene({}), startPayments()]);
    onTestFinished(() => site.close());
    const send = (values) => async () => {
      for (const [label, value] of Object.entries(values)) await page.getByLabel(label).fill(value);
      await page.getByRole('button').click();
      await page.getByRole('heading', { name: /Welcome|Paid/ }).waitFor();
    };
    const signIn = { task: 'sign in', url: `${site.url}/login`, variables: { user: 'ada', pw: secret(PASSWORD) } };
    await smart.task('sign in', send({ User: 'ada', Password: PASSWORD }), {
      url: signIn.url,
      variables: signIn.variables,
    });
    const url = `${site.url}/pay`;
    await smart.task('pay', send({ Order: 'T-900' }), { url, variables: { order: 'T-900' } });

    site.before = ({ request }) => request.method === 'POST' && site.signIns.length === 1 && site.expire();
    const pay = () => smart.task('pay', { url, variables: { order: 'A-1001' }, signIn, idempotencyKey: 'one' });
    expect([(await pay()).source, (await pay()).source]).toEqual(['memory', 'skipped']);
    expect([site.paid, site.signIns.length]).toEqual([['T-900=', 'A-1001='], 2]);
  });

  it('records calls on the page that the caller already holds, and replays them with new values', async () => {
    const { smart, page, site, hits } = await scene({ '/': LOGIN, '/session': table(['Alice', 'Bob']) });
    const run = (email, pw, who) =>
      smart.task(
        'remove someone',
        async () => {
          await page.getByLabel('Email').fill(email);
          await page.getByLabel('Password').fill(pw);
          await page.getByRole('button').click();
          await page.getByRole('row', { name: who }).getByRole('button').click();
        },
        { url: site.url, variables: { email, pw: secret(pw), who } },
      );
    expect((await run('ada', 'first-secret', 'Bob')).source).toBe('agent');
    expect((await run('eve', 'other-secret', 'Alice')).source).toBe('memory');
    expect(hits).toEqual([
      'email=ada&password=first-secret',
      'Delete Bob',
      'email=eve&password=other-secret',
      'Delete Alice',
    ]);
    expect(await smart.memory.export()).not.toContain('-secret');
  });

  it('records every kind of field', async () => {
    const recorded = await sameAgain(
      `<form method="post" action="/save"><label>Name <input name="name"></label><label>City <input name="city" value="Old"></label>
      <label>Plan <select name="plan"><option>Free<option value="p">Pro</select></label><label>Day <input type="date" name="day"></label>
      <label><input type="checkbox" name="news"> News</label><label><input type="radio" name="size" value="l"> Large</label><button>Save</button></form>`,
      async (page) => {
        await page.getByLabel('Name').pressSequentially('Ada');
        await page.getByLabel('City').clear();
        await page.getByLabel('Plan').selectOption('p');
        await page.getByLabel('Day').fill('2031-05-06');
        await page.getByLabel('News').check();
        await page.getByLabel('Large').check();
        await page.getByLabel('Name').press('Enter');
      },
    );
    expect(recorded).toEqual(['name=Ada&city=&plan=p&day=2031-05-06&news=on&size=l']);
  });

  it('records goto, back and reload', async () => {
    const mark = (name) => `<button onclick="hit('${name}')">Mark</button>`;
    const recorded = await sameAgain({ '/': mark('home'), '/other': mark('other') }, async (page, { site }) => {
      const press = () => Promise.all([page.waitForResponse('**/hit'), page.getByText('Mark').click()]);
      await page.goto(`${site.url}/other`);
      await press();
      await page.reload();
      await press();
      await page.goBack();
      await press();
    });
    expect(recorded).toEqual(['other', 'other', 'home']);
  });

  it('goes back to a form that still holds what was entered', async () => {
    const recorded = await sameAgain(
      { '/': `${LOGIN}<a href="/terms">Terms</a>`, '/terms': '<h1>Terms</h1>' },
      async (page) => {
        await page.getByLabel('Email').fill('ada');
        await page.getByText('Terms').click();
        await page.waitForURL('**/terms');
        await page.goBack();
        await page.getByRole('button').click();
      },
    );
    expect(recorded).toEqual(['email=ada&password=']);
  });

  it('records a dialog, a frame and a popup', async () => {
    const recorded = await sameAgain(
      {
        '/': ({ url }) => `<button onclick="hit(prompt('Name?'))">Rename</button>
          <iframe title="People" src="http://localhost:${url.port}/people"></iframe><a href="/terms" target="_blank">Terms</a>`,
        '/people': table(['Alice', 'Bob']),
        '/terms': `<button onclick="hit('agreed')">Agree</button>`,
      },
      async (page, { hits }) => {
        page.once('dialog', (dialog) => dialog.accept('Ada'));
        await page.getByText('Rename').click();
        await expect.poll(() => hits.length).toBe(1);
        await page.frameLocator('iframe').getByRole('button').last().click();
        const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByText('Terms').click()]);
        await popup.getByText('Agree').click();
      },
    );
    expect(recorded).toEqual(['Ada', 'Delete Bob', 'agreed']);
  });

  it("records Engram's calls among Playwright's, and not what the page's own script does", async () => {
    const recorded = await sameAgain(
      `<button onclick="inner.click()">Outer</button><button id="inner" onclick="hit('inner')">Inner</button><button onclick="hit('save')">Save</button>`,
      async (page) => {
        await page.getByText('Outer').click();
        await page.act('click Save');
        await (await page.locate('the Inner button')).dispatchEvent('click');
      },
    );
    expect(recorded).toEqual(['inner', 'save', 'inner']);
  });

  it('records a dispatched press as one click, with or without the click that follows', async () => {
    const recorded = await sameAgain(
      `<div role="button" onmousedown="hit('pro')">Pro</div><button onclick="hit('save')">Save</button>`,
      async (page) => {
        await Promise.all([page.waitForResponse('**/hit'), page.getByText('Pro').dispatchEvent('mousedown')]);
        for (const type of ['pointerdown', 'mousedown', 'click']) await page.getByText('Save').dispatchEvent(type);
      },
    );
    expect(recorded).toEqual(['pro', 'save']);
  });

  it('replays an upload whose path is a variable, and does not save one whose path it cannot know', async () => {
    const { smart, page, site, hits, folder } = await scene(
      '<label>Photo <input type="file" onchange="hit(this.files[0].name)"></label>',
    );
    const [a, b] = ['first.png', 'second.png'].map((name) => join(folder, name));
    for (const path of [a, b]) writeFileSync(path, 'picture');
    const run = (path, variables) =>
      smart.task('upload', () => page.getByLabel('Photo').setInputFiles(path), { url: site.url, variables });
    expect((await run(a)).unsaved).toContain('not one of the variables');
    expect([(await run(a, { photo: a })).source, (await run(b, { photo: b })).source]).toEqual(['agent', 'memory']);
    expect(hits).toEqual(['first.png', 'first.png', 'second.png']);
  });

  it.each([
    [
      'another page',
      async (page) => {
        const other = await page.context().newPage();
        await other.goto(page.url());
        await other.getByText('Save').click();
      },
    ],
    ['local storage', (page) => page.evaluate('localStorage.theme = "dark"')],
    ['a POST', (page) => page.request.post(page.url())],
    ['a cookie', (page) => page.context().addCookies([{ name: 'plan', value: 'pro', url: page.url() }])],
    ['pressed and held', (page) => page.getByText('Save').click({ delay: 700 })],
  ])('does not save what a replay would leave out: %s', async (why, script) => {
    const { smart, page, site } = await scene(`<button onclick="hit('save')">Save</button>`);
    const { unsaved } = await smart.task('the task', () => script(page).then(() => page.getByText('Save').click()), {
      url: site.url,
    });
    expect(unsaved).toContain(why);
  });

  it('clicks the same place on a bar, and the same icon beside a text', async () => {
    const { smart, page, site } = await scene(
      `<div role="button" aria-label="Rating" style="width:500px;height:30px;border:3px solid" onclick="hit(event.offsetX)"></div>
      <p onclick="hit(event.target.localName)"><span>Tag</span> <i style="padding: 8px"></i></p>`,
    );
    const script = async () => {
      await page.getByLabel('Rating').click({ position: { x: 450, y: 10 } });
      await page.locator('i').click();
    };
    for (const source of ['agent', 'memory']) {
      expect((await smart.task('the task', script, { url: site.url })).source).toBe(source);
      expect(site.hits.splice(0)).toEqual(['450', 'i']);
    }
  });

  it('saves nothing when the script fails', async () => {
    const { smart, site } = await scene(table(['Alice']));
    const script = async ({ page }) => {
      await page.getByRole('button').click();
      throw new Error('Not as expected');
    };
    await expect(smart.task('the task', script, { url: site.url })).rejects.toThrow('Not as expected');
    expect(await smart.memory.list({ kind: 'task' })).toEqual([]);
  });

  it('stops at a row that has gone', async () => {
    const { smart, site, hits } = await scene(table(['Alice', 'Bob']));
    await smart.task('the task', ({ page }) => page.getByRole('button').last().click(), { url: site.url });
    site.routes['/'] = table(['Alice', 'Carol']);
    await refusal(smart.task('the task', { url: site.url, ...BRIEFLY }));
    expect(hits).toEqual(['Delete Bob']);
  });
});

describe('one memory', () => {
  const PEOPLE = z.array(z.object({ name: z.string(), email: z.string() }));
  const DRIVERS = {
    Playwright: async (at, mode) => (await at.open({ mode })).smart,
    async CDP({ settings, site }, mode) {
      const engram = await Engram.launch({ ...settings, mode });
      onTestFinished(() => engram.close());
      const page = await engram.newPage();
      await page.goto(site.url);
      return page;
    },
  };

  it.each([
    ['Playwright', 'CDP'],
    ['CDP', 'Playwright'],
  ])('that %s learned runs frozen on %s', async (learner, runner) => {
    const routes = (names) => ({
      '/': ({ url }) => `${table(names)}<iframe title="Login" src="http://localhost:${url.port}/login"></iframe>`,
      '/login': LOGIN,
    });
    const at = await scene(routes(['Alice', 'Bob']));
    const work = async (page, who) => {
      const variables = { who };
      const logIn = async (given) => {
        await given.page.act('type {{who}} in the Email field');
        await given.page.act('click the Sign in button');
      };
      return [
        (await page.act("click Delete in the '{{who}}' row", { variables })).source,
        await page.exists('the Sign in button'),
        (await page.extract('all people', PEOPLE)).map(({ name }) => name),
        (await page.task('log in', logIn, { url: at.site.url, variables })).source,
      ];
    };
    expect(await work(await DRIVERS[learner](at, 'auto'), 'Bob')).toEqual(['rules', true, ['Alice', 'Bob'], 'agent']);
    Object.assign(at.site.routes, routes(['Carol', 'Bob', 'Dan']));
    expect(await work(await DRIVERS[runner](at, 'frozen'), 'Carol')).toEqual([
      'memory',
      true,
      ['Carol', 'Bob', 'Dan'],
      'memory',
    ]);
    expect(at.hits).toEqual(['Delete Bob', 'email=Bob&password=', 'Delete Carol', 'email=Carol&password=']);
  });
});
