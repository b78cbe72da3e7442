import { expect, it } from 'vitest';
import { onPage } from './client.js';

const PAGE = `<label>Amount <input id="amount"></label><button onclick="hit('pay ' + amount.value)">Pay</button>
  <button onclick="hit('receipt')">Send receipt</button>`;
const start = (site, amount, more) => ({ task: 'pay', url: site.url, variables: { amount }, ...more });

async function pay(server, amount) {
  await server.type('"Amount"', amount);
  expect(await server.click('"Pay"')).toMatch(/^Writes: POST \S+\/hit \(200\)$/m);
  await server.click('"Send receipt"');
  await server.call('browser_task_finish', { success: true });
}

it('rehearses a task, and refuses approval to a client that cannot ask', async () => {
  const { site, ...server } = await onPage(
    { '/': PAGE },
    { args: ['--isolated', '--allowed-origins', 'http://127.0.0.1:*'] },
  );
  expect(await server.refused('browser_task_start', start(site, '120', { rehearse: true }))).toContain(
    'not_remembered',
  );
  await server.call('browser_task_start', start(site, '120'));
  await pay(server, '120');
  expect(await server.call('browser_task_start', start(site, '750', { rehearse: true }))).toMatch(
    /Nothing was sent.*Not reached:\n1\. .*Send receipt.*"body": "pay 750"/s,
  );
  expect(await server.refused('browser_task_start', start(site, '750', { approve: true }))).toContain('elicitation');
  expect(await server.call('browser_task_start', start(site, '300'))).toContain('(200, checked');
  expect(site.hits).toEqual(['pay 120', 'receipt', 'pay 300', 'receipt']);
});

it.each(['legacy', 'auto'])(
  'asks the user about each write, with the protocol version negotiated as %s',
  async (mode) => {
    const clientOptions = { capabilities: { elicitation: {} }, versionNegotiation: { mode } };
    const { site, ...server } = await onPage({ '/': PAGE }, { clientOptions });
    const asked = [];
    server.client.setRequestHandler('elicitation/create', ({ params: { message } }) => {
      asked.push(/"body": "(.*)"/.exec(message)[1]);
      return message.includes('999') ? { action: 'decline' } : { action: 'accept', content: {} };
    });
    const approving = (amount) => start(site, amount, { approve: true });
    await server.call('browser_task_start', approving('999'));
    await server.type('"Amount"', '999');
    expect(await server.refused('browser_click', { element_id: server.ref('"Pay"') })).toContain('write_declined');
    await server.call('browser_task_start', approving('120'));
    await pay(server, '120');
    expect(await server.call('browser_task_start', approving('750'))).toContain('Done from memory');
    expect(await server.refused('browser_task_start', approving('999'))).toContain('write_declined');
    expect(site.hits).toEqual(['pay 120', 'receipt', 'pay 750', 'receipt']);
    expect(asked).toEqual(['pay 999', ...site.hits, 'pay 999']);
  },
);
