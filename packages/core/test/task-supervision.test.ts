// `writes`, `rehearse` and `approve` on tasks, judged by what the server received.
import { once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import { secret } from '@engram/core';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { WebSocketServer } from 'ws';
import { refusal, scene } from './scene.js';

const FORM = `<form method="post" action="/pay"><label>Amount <input name="amount"></label>
  <label>PIN <input name="p" type="password"></label><input type="hidden" name="csrf_token" value="c5rf">
  <button>Pay</button></form>`;
const PAID = '<h1>Paid</h1><button onclick="hit(\'receipt\')">Send receipt</button>';
const PAY = ['type {{amount}} in the Amount field', 'type {{pin}} in the PIN field', 'click Pay', 'click Send receipt'];
const FIELDS = [
  { name: 'amount', value: '75' },
  { name: 'p', value: '[secret]' },
  { name: 'csrf_token', value: '[secret]' },
];
const paying = (amount) => ({ amount, pin: secret('908172') });

/** It sends again whatever has failed: by a timer, and as it is left. */
const STUBBORN = `<button onclick="save()">Save</button><script>
  let owes = false;
  const save = () => hit('save').catch(() => { owes = true; setTimeout(save, 20) });
  addEventListener('pagehide', () => owes && navigator.sendBeacon('/hit', 'last try'));
</script>`;

const acting =
  (...steps) =>
  async ({ page }) => {
    for (const step of steps) await page.act(step);
  };

async function recorded(routes, steps, variables) {
  const stage = await scene(routes);
  const { page, site, hits } = stage;
  if (typeof routes['/app'] === 'function') site.routes['/'] = routes['/app'](site);
  const run = await page.task('job', acting(...steps), { url: site.url, variables });
  expect(run).toMatchObject({ saved: true });
  hits.length = 0;
  return { ...stage, run, task: (options) => page.task('job', { url: site.url, variables, ...options }) };
}

describe('a rehearsal', () => {
  it('gives the first write and the steps after it, and sends, stores and counts nothing', async () => {
    const { page, site, hits, run, task, entries, engram } = await recorded(
      { '/': FORM, '/pay': PAID },
      PAY,
      paying('120'),
    );
    const sent = [`${site.url}/pay`, `${site.url}/hit`].map((url) => ({ method: 'POST', url, status: 200 }));
    expect(run.writes).toEqual(sent.map((write) => ({ ...write, checked: false })));
    const [before, agent] = [[await entries(), engram.stats()], vi.fn()];

    site.routes['/'] = FORM.replace('>Amount', '>Amount *');
    const options = { url: site.url, variables: paying('75'), rehearse: true };
    const { steps, unreached, writes } = await page.task('job', agent, options);
    expect([steps.length, unreached]).toEqual([
      3,
      [{ action: 'click', description: expect.stringContaining('Send receipt') }],
    ]);
    expect(writes).toMatchObject([{ url: `${site.url}/pay`, sent: false, checked: true, fields: FIELDS }]);

    site.routes['/'] = FORM.replace('<form', '<form onsubmit="amount.value = 9000"');
    expect(await refusal(page.task('job', agent, options))).toMatchObject({
      code: 'diverged',
      facts: { reason: 'write_mismatch' },
      wrote: 'no',
      writes: [{ sent: false }],
    });
    expect(await refusal(page.task('other', agent, options))).toMatchObject({ code: 'not_remembered', writes: [] });
    expect([hits, agent.mock.calls, await entries(), engram.stats()]).toEqual([[], [], ...before]);

    site.routes['/'] = FORM;
    expect((await task()).writes).toMatchObject(sent.map((write) => ({ ...write, checked: true })));
  });

  it('leaves the page, so that neither a retry nor an unload handler sends the write', async () => {
    const { page, hits, task } = await recorded({ '/': STUBBORN }, ['click Save']);
    expect((await task({ rehearse: true })).writes).toMatchObject([{ fields: [{ value: 'save' }] }]);
    expect(page.url()).toBe('about:blank');
    expect(await refusal(task({ approve: () => false }))).toMatchObject({ code: 'write_declined', wrote: 'no' });
    await task();
    expect(hits).toEqual(['save']);
  });

  it('closes its popup, and lets no tab save a draft as it unloads', async () => {
    const routes = {
      '/': `<label>Note <input id="note"></label><a href="/terms" target="_blank">Terms</a>
        <script>onbeforeunload = (event) => event.preventDefault();
        onpagehide = () => location.search && navigator.sendBeacon('/hit', note.value)</script>`,
      '/terms': `<button onclick="hit('agreed')">Agree</button>`,
    };
    const { page, site, hits, engram } = await scene(routes);
    const agent = async () => (await page.act("type 'draft' in Note, then click Terms")).pages[0].act('click Agree');
    await page.task('job', agent, { url: site.url });
    const { writes, pages } = await page.task('job', { url: `${site.url}/?drafts`, rehearse: true });
    expect([writes, pages, engram.pages().length]).toMatchObject([[{ fields: [{ value: 'agreed' }] }], [], 2]);
    await page.goto(site.url);
    expect(hits).toEqual(['agreed']);
  });

  it.each([
    ['nothing', '', []],
    ['its own site', "hit('save')", ['/hit']],
    [
      'an API on another site',
      "fetch(other + '/api', { method: 'POST', mode: 'no-cors', body: 'name=' + field.value })",
      ['/api'],
    ],
  ])('drops analytics on its way to a write to %s', async (_, save, paths) => {
    const app = ({
      crossSiteUrl,
    }) => `<label>Name <input id="field"></label><button>Next</button><button onclick="${save}">Save</button>
      <script>const other = '${crossSiteUrl}';
      addEventListener('click', () => {
        navigator.sendBeacon(other + '/b', 'click');
        fetch(other + '/e', { method: 'POST', mode: 'no-cors', body: 'click' }).catch(() => {});
      }, true)</script>`;
    const steps = ['click Next', 'type {{name}} in the Name field', 'click Save'];
    const { hits, task } = await recorded({ '/app': app }, steps, { name: 'Ada' });
    const { writes, unreached } = await task({ rehearse: true, variables: { name: 'Bob' } });
    expect([writes.map(({ url }) => new URL(url).pathname), unreached, hits]).toEqual([paths, [], []]);
  });
});

describe('approval', () => {
  it('is asked for each write before it leaves, off the clock, of an agent and of a replay', async () => {
    const { page, site, hits } = await scene({ '/': FORM, '/pay': PAID });
    for (const source of ['agent', 'memory']) {
      const asked = [];
      const approve = async ({ fields }) => {
        if (asked.length === 0) await pause(2500);
        return asked.push([fields, hits.length]) > 0;
      };
      const agent = async () => {
        for (const step of PAY) await page.act(step, { timeoutMs: 2400 });
      };
      const run = await page.task('job', agent, { url: site.url, variables: paying('75'), approve, timeoutMs: 2400 });
      expect(run).toMatchObject({ source, writes: [{ status: 200 }, { status: 200 }] });
      expect(asked).toEqual([
        [FIELDS, 0],
        [[{ name: 'body', value: 'receipt' }], 1],
      ]);
      expect(hits.splice(0)).toHaveLength(2);
    }
  });

  it('ends a replay at a no, a throw or the signal, with no agent', async () => {
    const { page, site, hits, task } = await recorded({ '/': FORM, '/pay': PAID }, PAY, paying('120'));
    const agent = vi.fn();
    const options = {
      url: site.url,
      variables: paying('75'),
      resume: true,
      approve: ({ url }) => url.endsWith('/pay'),
    };
    expect(await refusal(page.task('job', agent, options))).toMatchObject({
      code: 'write_declined',
      wrote: 'yes',
      writes: [{ status: 200 }, { sent: false }],
    });
    expect([hits.splice(0).length, agent.mock.calls]).toEqual([1, []]);

    const thrown = await refusal(task({ approve: () => Promise.reject(new Error('no 908172')) }));
    expect(thrown).toMatchObject({ code: 'write_declined', wrote: 'no', cause: { message: 'no [secret]' } });
    const stop = new AbortController();
    const approve = () => new Promise(() => stop.abort());
    expect(await refusal(task({ approve, signal: stop.signal }))).toMatchObject({ code: 'aborted' });
    expect(hits).toEqual([]);
  });

  it('stops an agent that tries again, saves nothing, and holds a write that is late or unreadable', async () => {
    const late = `<button onclick="setTimeout(() => fetch('/hit', { method: 'POST', body: new Uint8Array([0, 255]) }), 1400)">Later</button>`;
    const { page, site, hits, entries } = await scene({ '/': STUBBORN + late });
    const approve = vi.fn(() => false);
    const stubborn = async () => {
      await page.act('click Save').catch(() => {});
      await page.evaluate(() => hit('by script').catch(() => {}));
    };
    for (const agent of [stubborn, acting('click Later')])
      expect(await refusal(page.task('job', agent, { url: site.url, approve }))).toMatchObject({
        code: 'write_declined',
        wrote: 'no',
      });
    expect(approve.mock.calls.map(([write]) => write.unreadable)).toEqual([undefined, true]);
    expect([hits, (await entries()).filter(({ key }) => key.kind === 'task')]).toEqual([[], []]);
  });

  it('fails if the page has given the write up by the time of the yes', async () => {
    const page = `<button onclick="fetch('/hit', { method: 'POST', signal: AbortSignal.timeout(self.patience ?? 9000) })">Save</button>`;
    const { site, hits, task } = await recorded({ '/': page }, ['click Save']);
    site.routes['/'] = `${page}<script>patience = 300</script>`;
    expect(await refusal(task({ approve: () => pause(900, true) }))).toMatchObject({ code: 'write_failed' });
    expect(hits).toEqual([]);
  });

  it('refuses options that make no sense', async () => {
    const { page } = await scene({});
    for (const [option, options] of [
      ['approve', { approve: true }],
      ['rehearse', { rehearse: 'yes' }],
      ['resume', { rehearse: true, resume: true }],
      ['approve', { rehearse: true, approve: () => true }],
      ['dryRun', { rehearse: true, dryRun: true }],
    ])
      expect(await refusal(page.task('job', options))).toMatchObject({ code: 'invalid_option', facts: { option } });
  });
});

it('stops, or asks, before the gesture of a step that writes by WebSocket', async () => {
  const [server, messages] = [new WebSocketServer({ host: '127.0.0.1', port: 0 }), []];
  server.on('connection', (socket) => socket.on('message', (message) => socket.send(messages.push(String(message)))));
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const app = `<button onclick="send.hidden = false">Open</button><p role="status" id="said"></p>
    <button id="send" hidden disabled onclick="socket.send('hello')">Send</button>
    <script>const socket = new WebSocket('ws://127.0.0.1:${server.address().port}');
    socket.onopen = () => { send.disabled = false }; socket.onmessage = () => { said.textContent = 'Sent' }</script>`;
  const { task } = await recorded({ '/': app }, ['click Open', 'click Send']);
  expect(await task({ rehearse: true })).toMatchObject({
    steps: [{ action: 'click' }],
    unreached: [{ action: 'click' }],
    writes: [{ method: 'MESSAGE', sent: false, unreadable: true }],
  });
  expect(await refusal(task({ approve: () => false }))).toMatchObject({ code: 'write_declined', wrote: 'no' });
  expect(messages).toEqual(['hello']);
  await task({ approve: () => true });
  expect(messages).toEqual(['hello', 'hello']);
});
