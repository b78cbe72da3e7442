// Sites that turn a write down with no error status: in a message, an alert or a redirect.
import { describe, expect, it, vi } from 'vitest';
import { refusal, scene } from './scene.js';
import { dryRun, playwright, record, replay } from './task-scene.js';

const FIRST = { variables: { name: 'Ada Lovelace' } };
const SECOND = { variables: { name: 'Grace Hopper' }, timeoutMs: 3000 };
const FIELD = '<label>Name <input id="who" name="who"></label>';
const FORM = `<form method="post" action="/save">${FIELD}<button>Save</button></form>`;
const TOAST = 'out.textContent = text; setTimeout(() => (out.textContent = ""), 400)';

/** A page that shows what the server answers. */
const saving = (shows = 'out.textContent = text', more = '<p id="out"></p>') =>
  `${FIELD}<button onclick="save()">Save</button>${more}<script>
  const save = () => fetch('/save', { method: 'POST', body: who.value }).then((reply) => reply.text()).then((text) => { ${shows} })</script>`;

const says =
  (message) =>
  ({ body, response }) => {
    response.end(message.replace('NAME', body));
  };

const leadsTo =
  (location) =>
  ({ response }) => {
    response.writeHead(303, { location }).end();
  };

async function save(page, within = page, pauseMs = 300) {
  await within.getByLabel('Name').fill(FIRST.variables.name);
  await within.getByRole('button', { name: 'Save' }).click();
  await page.waitForTimeout(pauseMs);
}

const saves = playwright((page) => save(page));

/** Records a task and replays it. Then the server answers as `rebuff` does, and this gives the error's message. */
async function rebuffed(at, agent, rebuff) {
  await record(at, agent, FIRST);
  expect((await replay(at, SECOND))[0]).toContain('Hopper');
  at.site.routes['/save'] = rebuff;
  const error = await refusal(replay(at, SECOND));
  expect([error.code, error.wrote, at.hits.length]).toEqual(['diverged', 'yes', 1]);
  return error.message;
}

describe('a task that ends with a write', () => {
  it.each([
    ['NAME is now a member', 'NAME is already a member'],
    ['Payment complete', 'Unable to complete payment'],
    ['Gespeichert', 'Nicht gespeichert'],
    ['Invitation sent to NAME', 'No invitation sent to NAME'],
  ])('was told "%s", and fails on "%s"', async (good, bad) => {
    await rebuffed(await scene({ '/': saving(), '/save': says(good) }), saves, says(bad));
  });

  it('takes no harm from a denial that was there at the recording, or that is in a variable', async () => {
    const at = await scene({
      '/': saving(undefined, '<p><b id="out"></b> <a href="#">Not right? Report an error</a></p>'),
      '/save': says('Saved NAME'),
    });
    await record(at, saves, FIRST);
    expect(await replay(at, { variables: { name: 'Never Fail' } })).toEqual(['Never Fail']);
  });

  it('fails on an alert that speaks of a failure', async () => {
    const at = await scene({ '/': saving('alert(text)'), '/save': says('Saved') });
    expect(await rebuffed(at, saves, says('Could not save'))).toContain('the page says "Could not save"');
  });

  it.each([
    ['form', FORM, leadsTo('/')],
    ['request', saving(''), says('')],
  ])('fails if its %s is sent on to the sign-in page', async (_, html, route) => {
    const at = await scene({ '/': html, '/save': route, '/login': '<h1>Sign in</h1>' });
    expect(await rebuffed(at, saves, leadsTo('/login'))).toContain('sent POST /save on to /login');
  });

  it.each([
    ['a new tab', FORM.replace('<form', '<form target="_blank"'), 'Thanks'],
    ['a page that leads back', FORM, `<script>location.replace('/')</script>`],
  ])('may be sent on to %s, as it was at the recording', async (_, html, landing) => {
    const at = await scene({ '/': html, '/save': leadsTo('/landing'), '/landing': landing });
    await record(at, saves, FIRST);
    expect(await replay(at, SECOND)).toEqual(['who=Grace+Hopper']);
  });

  it('is judged in the frame where it ended, and holds no hover over that frame', async () => {
    const at = await scene({
      '/': '<h1>Shop</h1><iframe src="/pay" title="Payment"></iframe>',
      '/pay': saving(),
      '/save': says('Saved'),
    });
    const agent = playwright((page) => save(page, page.frameLocator('iframe')));
    await rebuffed(at, agent, says('Your card has no funds'));
    expect(await dryRun(at, SECOND.variables)).toHaveLength(2);
  });
});

describe('a toast that has gone when the agent returns', () => {
  const slow = playwright((page) => save(page, page, 1000));
  const routes = (message) => ({ '/': saving(TOAST, '<p id="out" role="status"></p>'), '/save': says(message) });

  it('meets the expectation', async () => {
    const at = await scene(routes('Saved'));
    await record(at, slow, { ...FIRST, expect: { text: 'Saved' } });
    expect(await replay(at, SECOND)).toEqual(['Grace Hopper']);
  });

  it('does not meet it by telling of a failure', async () => {
    const at = await scene(routes('Saved nothing: an error occurred'));
    expect((await refusal(record(at, slow, { ...FIRST, expect: { text: 'Saved' } }))).code).toBe('expectation_failed');
  });

  it('must appear again', async () => {
    await rebuffed(await scene(routes('Saved')), slow, says('Over quota'));
  });
});

describe('a write that later steps build on', () => {
  const publishes = playwright(async (page) => {
    await save(page, page, 700);
    await page.getByText('Publish').click();
  });
  const MORE = `<p role="alert">Your trial has expired</p><p id="out" role="alert"></p><button onclick="hit('published')">Publish</button>`;

  it('may be answered with an error that came after the agent had gone on', async () => {
    const late = async (visit) => {
      await vi.waitUntil(() => at.hits.includes('published'), 20_000);
      says('The preview failed')(visit);
    };
    const at = await scene({ '/': saving(undefined, MORE), '/save': late });
    const hasty = playwright(async (page) => {
      await save(page, page, 0);
      await page.getByText('Publish').click();
    });
    await record(at, hasty, FIRST);
    at.site.routes['/save'] = says('The preview failed');
    expect(await replay(at, SECOND)).toEqual(['Grace Hopper', 'published']);
  });

  describe.each([
    ['a message', TOAST],
    ['an alert', 'alert(text)'],
  ])('and that is answered with %s', (_, shows) => {
    it('stops the replay if that is a new error', async () => {
      const at = await scene({ '/': saving(shows, MORE), '/save': says('Saved') });
      expect(await rebuffed(at, publishes, says('Invalid name'))).toContain('the page says "Invalid name"');
    });

    it('does not if the recording met an error too', async () => {
      const at = await scene({ '/': saving(shows, MORE), '/save': says('The preview failed') });
      await record(at, publishes, FIRST);
      expect(await replay(at, SECOND)).toEqual(['Grace Hopper', 'published']);
    });
  });
});
