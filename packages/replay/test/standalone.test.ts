// The package alone: a driver, a store, and nothing of `@engram/core`.
import { Call, secret } from '@engram/base';
import { MemoryStore, SharedStore } from '@engram/cache';
import { CdpBrowser } from '@engram/cdp';
import { runTask, TaskRun, TaskStore } from '@engram/replay';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { startSite } from '../../../testing/site.js';

const form = (last = 'Send receipt') => `<label>Payee <input id="payee"></label>
  <button id="pay" onclick="hit('pay ' + payee.value)">Pay</button><button id="last" onclick="hit('${last}')">${last}</button>`;
const inCall = (work) => Call.run('test', {}, work);

let browser: CdpBrowser;
beforeAll(async () => {
  browser = await inCall((call) => CdpBrowser.launch({}, call));
});
afterAll(() => browser.close());

async function scene() {
  const site = await startSite({ '/': form() });
  const page = await inCall((call) => browser.newPage(call));
  onTestFinished(() => Promise.all([inCall((call) => page.close(call)), site.close()]));
  const script = (source) => inCall((call) => page.evaluate(call, source));
  const click = async (id) => {
    const count = site.hits.length;
    await script(`document.getElementById('${id}').click()`);
    await expect.poll(() => site.hits.length).toBe(count + 1);
  };
  const payTo = async (payee) => {
    await script(`document.getElementById('payee').value = '${payee}'`);
    await click('pay');
    await click('last');
  };
  const store = new MemoryStore();
  const pay = (payee, more) => runTask(page, 'pay', { store, url: site.url, variables: { payee }, ...more });
  const shared = await SharedStore.open({ backend: { store } });
  onTestFinished(() => shared.close());
  const newRun = (options) => new TaskRun(page, options, { tasks: new TaskStore(shared, 'default') });
  return { site, page, store, script, click, payTo, pay, newRun };
}

it('records an agent once, and replays it with other values', async () => {
  const { site, pay, payTo } = await scene();
  await expect(pay('Acme')).rejects.toMatchObject({ code: 'not_remembered', wrote: 'no' });
  expect(await pay('Acme', { agent: () => payTo('Acme') })).toMatchObject({ source: 'agent', saved: true });
  expect(await pay('Bolt')).toMatchObject({ source: 'memory' });
  expect(await pay('Cask', { mode: 'frozen' })).toMatchObject({ source: 'memory' });
  expect(site.hits).toEqual(['Acme', 'Bolt', 'Cask'].flatMap((payee) => [`pay ${payee}`, 'Send receipt']));
});

it('sends no write twice, and marks the recording that an agent finished as a heal', async () => {
  const { site, store, pay, payTo, click } = await scene();
  await pay('Acme', { agent: () => payTo('Acme') });
  site.routes['/'] = form('File it');
  const refused = await pay('Bolt', { agent: () => payTo('Bolt'), timeoutMs: 1500 }).catch((error) => error);
  expect(refused).toMatchObject({ code: 'diverged', wrote: 'yes', facts: { step: 3 } });

  const handovers = [];
  await pay('Cask', { resume: true, agent: (handover) => handovers.push(handover) && click('last') });
  expect(handovers).toMatchObject([{ miss: { kind: 'diverged', step: 3 }, wrote: 'yes', done: { length: 2 } }]);
  await pay('Dune');
  expect(site.hits.slice(2)).toEqual(['pay Bolt', 'pay Cask', 'File it', 'pay Dune', 'File it']);
  for await (const { value } of store.list({ kind: 'task' }))
    expect(value).toMatchObject({ healRevision: 2, heal: expect.stringContaining('resumed by the agent') });
});

it('saves nothing of an agent that throws, and masks the secret in its error', async () => {
  const { pay, payTo } = await scene();
  const agent = () => payTo('Acme').then(() => Promise.reject(new Error('hunter2 was refused')));
  const variables = { payee: 'Acme', pw: secret('hunter2') };
  await expect(pay('Acme', { agent, variables })).rejects.toThrow('[secret] was refused');
  await expect(pay('Acme')).rejects.toMatchObject({ code: 'not_remembered' });
});

it('names a run and its variables after it was recorded', async () => {
  const { site, page, pay, payTo, newRun } = await scene();
  await inCall((call) => page.goto(call, site.url));
  const run = newRun();
  await inCall((call) => run.record(call));
  await payTo('Acme');
  expect(() => run.addVariables({ 'no name': 1 })).toThrow('cannot name a variable');
  expect([run.state.kind, run.name]).toEqual(['recording', undefined]);
  expect(await inCall((call) => run.save(call, { name: 'pay' }))).not.toHaveProperty('unsaved');
  await pay('Bolt');
  expect(site.hits.slice(2)).toEqual(['pay Bolt', 'Send receipt']);
});

it('refuses a step that its state does not allow, and says what a stopped run had written', async () => {
  const { site, payTo, newRun } = await scene();
  const run = newRun({ url: site.url, expect: { text: 'Paid in full' } });
  await expect(inCall((call) => run.save(call))).rejects.toThrow('the task is idle');
  const state = await inCall((call) => run.start(call, 'pay'));
  expect(state).toMatchObject({ kind: 'recording', handover: { miss: { kind: 'unknown_task' }, done: [] } });
  await expect(inCall((call) => run.start(call, 'pay'))).rejects.toThrow('the task is recording');
  await payTo('Acme');
  await expect(inCall((call) => run.save(call))).rejects.toMatchObject({ code: 'expectation_failed', wrote: 'yes' });
  expect(run.state).toEqual({ kind: 'stopped', progress: { done: [], wrote: 'yes' } });
  await expect(run.drop()).rejects.toThrow('the task is stopped');
});
