import { expect, it, onTestFinished } from 'vitest';
import { PASSWORD, startPayments } from '../../../testing/payments.js';
import { onPage, serve, siteWith } from './client.js';

const payment = (
  last = 'Send receipt',
) => `<label>Payee <input id="payee"></label><label>Amount <input id="amount"></label>
  <button onclick="hit(payee.value + ' ' + amount.value)">Pay</button><button onclick="hit('${last}')">${last}</button>`;

async function pay(server, payee, amount) {
  await server.type('"Payee"', payee);
  await server.type('"Amount"', amount);
  await server.click('"Pay"');
  await server.click('"Send receipt"');
}

it('saves a job that had no start, lists it for its site, and never sends its old values again', async () => {
  const { site, ...server } = await onPage({ '/': payment() });
  await server.refused('browser_task_finish', { task: 'pay', success: true });
  await pay(server, 'Acme', '120');
  expect(await server.refused('browser_task_finish', { success: true })).toContain('pass its name');
  await server.call('browser_task_finish', { task: 'pay', success: true, variables: { to: 'Acme' } });
  const listed = `"pay" with the variables to, amount, from the url ${site.url}/`;
  expect(await server.call('browser_navigate', { url: site.url })).toContain(listed);

  const start = (variables, more) => ({ task: 'pay', url: site.url, variables, ...more });
  const variables = { to: 'Bolt & $1', amount: 7 };
  expect(await server.refused('browser_task_start', start({ to: 'Bolt' }))).toContain('"amount"');
  expect(await server.call('browser_task_start', start(variables, { dry_run: true }))).toContain('Bolt & $1');
  await server.refused('browser_task_start', start(variables, { dryRun: true }));
  expect(await server.call('browser_task_start', start(variables, { task: 'make a payment' }))).toContain(listed);
  expect(site.hits).toHaveLength(2);
  await server.call('browser_task_start', start(variables));
  await server.call('browser_task_finish', { success: true });
  expect(site.hits).toEqual(['Acme 120', 'Send receipt', 'Bolt & $1 7', 'Send receipt']);

  expect(await server.call('cache_stats')).toContain(listed);
  expect(await server.call('cache_invalidate', { domain: 'localhost' })).toContain(': 0.');
  expect(await server.call('cache_invalidate', { domain: '127.0.0.1' })).toContain(': 1.');
  expect(await server.call('browser_task_start', start(variables))).toContain('it is not remembered yet');
  await pay(server, 'Bolt & $1', '7');
  await server.call('browser_task_finish', { success: false });
  expect(await server.call('cache_stats')).toContain('Tasks: 0');
});

it('says in the reply to a step that no replay could repeat it, and only there', async () => {
  const row = `<tr><td>Ada</td><td><button onclick="hit('paid')">Pay</button></td></tr>`;
  const server = await onPage({ '/': `<table>${row}${row}</table><button>Close</button>` });
  expect(await server.click('"Pay"')).toMatch(/will not be saved: .* at step 1 \(click the "Pay" button/);
  expect(await server.click('"Close"')).not.toContain('will not be saved');
});

it('says which steps are done when a replay diverges, shows the page, and records the rest', async () => {
  const [site, server] = await Promise.all([siteWith({ '/': payment() }), serve()]);
  const start = (payee, amount) => ({ task: 'pay', url: site.url, variables: { payee, amount } });
  await server.call('browser_task_start', start('Acme', '120'));
  await pay(server, '{{payee}}', '120');
  await server.call('browser_task_finish', { success: true });

  site.routes['/'] = payment('File it');
  const reply = await server.refused('browser_task_start', start('Bolt', '75'));
  expect(reply).toMatch(/must not be repeated:\n1\..*\n2\..*\n3\. click the "Pay" button\n.*button "File it"/s);
  await server.click('"File it"');
  await server.call('browser_task_finish', { success: true });
  expect(await server.call('browser_task_start', start('Cask', '31'))).toContain('Done from memory');
  expect(site.hits).toEqual(['Acme 120', 'Send receipt', 'Bolt 75', 'File it', 'Cask 31', 'File it']);
});

it('follows a variable to its row, through a dialog and a popup, and takes no other row', async () => {
  const rows = (names) =>
    `<table><tr><th>Name<th></tr>${names.map((name) => `<tr><td>${name}<td><button onclick="if (confirm('Remove ${name}?')) window.open('/why?${name}')">Remove</button>`).join('')}</table>`;
  const { site, page, ...server } = await onPage({
    '/': rows(['Alice', 'Bob', 'Carol']),
    '/why': ({ url }) => `<button onclick="hit('${url.search.slice(1)}').then(() => window.close())">Approve</button>`,
  });
  await server.click('"Remove"');
  await server.call('browser_dialog', { accept: true });
  await server.click('"Approve"');
  await server.call('browser_task_finish', { task: 'remove', success: true, variables: { user: 'Carol' } });

  site.routes['/'] = rows(['Bob', 'Alice']);
  const start = (user) => ({ task: 'remove', url: site.url, variables: { user } });
  await server.call('browser_task_start', start('Bob'));
  expect(await server.refused('browser_task_start', start('Carol'))).toContain('Nothing was sent');
  expect(site.hits).toEqual(['Carol', 'Bob']);
});

it('learns a recipe from the data that the client read, and a replay returns today’s data', async () => {
  const cards = (goods) =>
    `<h1>Shop</h1>${goods.map(([name, cost]) => `<div class="card"><h2>${name}</h2><span>$${cost}.00</span></div>`).join('')}`;
  const goods = [
    ['Oak desk', 120],
    ['Lamp', 35],
    ['Chair', 60],
  ];
  const asData = () => goods.map(([what, cost]) => ({ what, cost }));
  const [site, server] = await Promise.all([siteWith({ '/': () => cards(goods) }), serve()]);
  const items = { type: 'object', properties: { what: { type: 'string' }, cost: { type: 'number' } } };
  const ask = { intent: 'all goods', schema: { type: 'array', items } };
  await server.call('browser_task_start', { task: 'read prices', url: site.url });
  expect(await server.call('browser_extract', ask)).toMatch(/No data yet.*Oak desk/s);
  await server.refused('browser_extract', { ...ask, data: [{ what: 1 }] });
  expect(await server.call('browser_extract', { ...ask, data: [{ what: 'Sofa', cost: 1 }] })).toContain('No recipe');
  expect(await server.call('browser_extract', { ...ask, data: asData() })).toContain('Learned');
  await server.call('browser_task_finish', { success: true });

  goods.splice(1, 1, ['Rug', 80], ['Lamp', 39]);
  expect(await server.call('browser_task_start', { task: 'read prices', url: site.url })).toContain(
    JSON.stringify(asData()),
  );
  expect(JSON.parse(await server.call('browser_extract', ask))).toEqual(asData());
});

it('carries on in the tab that a replay opened', async () => {
  const { site, ...server } = await onPage({
    '/': `<button onclick="hit('booked')">Book</button>`,
    '/mail': `<button onclick="hit('sent')">Send</button>`,
  });
  await server.click('"Book"');
  await server.call('browser_new_tab', { url: `${site.url}/mail` });
  await server.click('"Send"');
  await server.call('browser_task_finish', { task: 'book', success: true });

  site.routes['/mail'] = `<button onclick="hit('filed')">File it</button>`;
  const start = { task: 'book', url: site.url };
  expect(await server.refused('browser_task_start', start)).toContain('button "File it"');
  await server.click('"File it"');
  await server.call('browser_task_finish', { success: true });
  expect(await server.call('browser_task_start', start)).toMatch(/Done from memory.*\nTab 4 .*\/mail/);
  expect(site.hits).toEqual(['booked', 'sent', 'booked', 'filed', 'booked', 'filed']);
});

it('says that a frozen memory is why a job is not saved', async () => {
  const server = await onPage({ '/': payment() }, { env: { ENGRAM_MODE: 'frozen' } });
  await pay(server, 'Acme', '120');
  expect(await server.refused('browser_task_finish', { task: 'pay', success: true })).toContain('ENGRAM_MODE');
});

it.each([
  ['between documents', '<form action="/review">'],
  ['within one', `<form onsubmit="history.pushState(0, '', '/review'); draw(); return false">`],
])('goes back as the client did, %s, and so keeps what was typed before', async (_, form) => {
  const { site, ...server } = await onPage({
    '/': `${form}<label>Payee <input name="payee"></label><label>Note <input name="note"></label><button>Review</button></form>
      <button id="pay" hidden onclick="hit(new URLSearchParams(new FormData(document.forms[0])) + '')">Pay</button>
      <script>const draw = onpopstate = () => { pay.hidden = location.pathname === '/'; document.forms[0].hidden = !pay.hidden }</script>`,
    '/review': `<button onclick="hit(location.search.slice(1))">Pay</button>`,
  });
  await server.type('"Payee"', 'Acme');
  await server.click('"Review"');
  await server.call('browser_back');
  await server.type('"Note"', 'rent');
  await server.click('"Review"');
  await server.click('"Pay"');
  expect(await server.call('browser_task_finish', { task: 'pay', success: true })).toContain('3. go back to /');
  await server.call('browser_task_start', { task: 'pay', url: site.url, variables: { payee: 'Bolt', note: 'fuel' } });
  expect(site.hits).toEqual(['payee=Acme&note=rent', 'payee=Bolt&note=fuel']);
});

it('shows the words around a variable, which will be typed again', async () => {
  const [site, server] = await Promise.all([siteWith({ '/': payment() }), serve()]);
  await server.call('browser_task_start', { task: 'pay', url: site.url, variables: { payee: 'Acme', amount: 120 } });
  await pay(server, 'Acme, for March', '120');
  expect(await server.call('browser_task_finish', { success: true })).toContain('uses "{{payee}}, for March")');
});

it('says what a field takes when a replay has a value that it refuses, and that nothing was sent', async () => {
  const { site, ...server } = await onPage({
    '/': `<label>Day <input type="date" id="day"></label><button onclick="hit(day.value)">Book</button>`,
  });
  await server.type('"Day"', '2031-05-06');
  await server.click('"Book"');
  await server.call('browser_task_finish', { task: 'book', success: true });
  const start = (day) => ({ task: 'book', url: site.url, variables: { day } });
  expect(await server.refused('browser_task_start', start('7 May'))).toMatch(/It takes .*\nNothing was sent/);
  await server.call('browser_task_start', start('2031-05-07'));
  expect(site.hits).toEqual(['2031-05-06', '2031-05-07']);
});

it('quotes a plain confirmation with its number after a replay, and no menu or live table', async () => {
  let count = 5000;
  const { site, page, ...server } = await onPage({
    '/': '<a href="/help?topic=orders">Help</a><form method="post" action="/done"><button>Order</button></form>',
    '/done': () => `<nav>Saved items</nav><div aria-live="polite"><table><tr><td>Code<td>Description</table></div>
      <h1>Order placed</h1><p>Your number is <b>${++count}</b>.</p>`,
  });
  expect(page).toContain('href="/help?…"');
  await server.click('"Order"');
  await server.call('browser_task_finish', { task: 'order', success: true });
  expect(await server.call('browser_task_start', { task: 'order', url: site.url })).toMatch(
    /It says "Order placed", "Your number is 5002."\nWrites: POST \S+\/done \(200, checked\)$/,
  );
});

it.each([
  ['the browser', 'type="email"', 'hit(mail.value)'],
  ['the page', '', `mail.value.includes('@') ? hit(mail.value) : (said.textContent = 'Invalid address')`],
  ['the server', '', `mail.value.includes('@') ? hit(mail.value) : fetch('/refuse', { method: 'POST' })`],
])('leaves out a try that %s turned down and the client corrected', async (by, kind, send) => {
  const { site, ...server } = await onPage({
    '/': `<form onsubmit="${send}; return false"><label>Email <input id="mail" ${kind}></label>
      <label>Team <input></label><button>Invite</button></form><p role="alert" id="said"></p>`,
    '/refuse': ({ response }) => void response.writeHead(422).end(),
  });
  await server.type('"Email"', 'oops');
  await server.type('"Team"', 'Sales');
  await server[by === 'the server' ? 'refused' : 'call']('browser_click', { element_id: server.ref('"Invite"') });
  await server.type('"Email"', 'ada@example.com');
  await server.click('"Invite"');
  expect(await server.call('browser_task_finish', { task: 'invite', success: true })).toContain(
    'variables team, email,',
  );
  const variables = { email: 'bob@example.com', team: 'Legal' };
  await server.call('browser_task_start', { task: 'invite', url: site.url, variables });
  expect(site.hits.filter(Boolean)).toEqual(['ada@example.com', 'bob@example.com']);
});

it('keeps each answer of a form that asks its questions in one field', async () => {
  const { site, ...server } = await onPage({
    '/': `<p id="asks">Who?</p><label>Answer <input id="field"></label><script>const got = []</script>
      <button onclick="got.push(field.value) > 1 ? hit(got.join()) : (asks.textContent = 'Where?')">Next</button>`,
  });
  for (const answer of ['Ada', 'Oslo']) {
    await server.type('"Answer"', answer);
    await server.click('"Next"');
  }
  await server.call('browser_task_finish', { task: 'answer', success: true });
  await server.call('browser_task_start', {
    task: 'answer',
    url: site.url,
    variables: { answer: 'Bob', answer2: 'Rome' },
  });
  expect(site.hits).toEqual(['Ada,Oslo', 'Bob,Rome']);
});

it('says that a task’s address needs its query, and knows a variable in another case', async () => {
  const { site, ...server } = await onPage({ '/': payment() });
  const url = `${site.url}/?account=7`;
  await server.call('browser_navigate', { url });
  await pay(server, 'Acme', '120');
  expect(await server.call('browser_task_finish', { task: 'pay', success: true })).toContain(
    '/?… (give its query too)',
  );
  await server.call('browser_task_start', { task: 'pay', url, variables: { Payee: 'Bolt', AMOUNT: 75 } });
  expect(site.hits.slice(2)).toEqual(['Bolt 75', 'Send receipt']);
});

it('takes back what an unfinished task has learned, and keeps what was learned outside any', async () => {
  const { site, ...server } = await onPage({ '/': payment() });
  await server.call('browser_act', { instruction: 'click Pay' });
  await server.call('browser_task_start', { task: 'send', url: site.url });
  await server.call('browser_act', { instruction: 'click Send receipt' });
  expect(await server.call('cache_stats')).toContain('Entries: 2.');
  expect(await server.call('browser_task_start', { task: 'other', url: site.url })).toContain('is dropped');
  expect(await server.call('cache_stats')).toContain('Entries: 1.');
});

it('saves a task whose first tab has been closed', async () => {
  const { site, ...server } = await onPage({
    '/': `<button onclick="hit('booked')">Book</button>`,
    '/mail': `<button onclick="hit('sent')">Send</button>`,
  });
  await server.click('"Book"');
  await server.call('browser_new_tab', { url: `${site.url}/mail` });
  await server.click('"Send"');
  await server.call('browser_tabs', { close: 1 });
  await server.call('browser_task_finish', { task: 'book', success: true });
  await server.call('browser_task_start', { task: 'book', url: site.url });
  expect(site.hits).toEqual(['booked', 'sent', 'booked', 'sent']);
});

it('takes a list as an array, and says what is in doubt', async () => {
  const html = '<label>Tag <input id="tag"></label><button onclick="hit(tag.value)">Add</button>';
  const { site, ...server } = await onPage({ '/': html });
  const start = (tags) =>
    server.call('browser_task_start', { task: 'tag', url: site.url, variables: { tags, loud: true } });
  await start(['red', 'blue']);
  for (const tag of ['red', 'blue']) {
    await server.type('"Tag"', tag);
    await server.click('"Add"');
  }
  expect(await server.call('browser_task_finish', { success: true })).toMatch(
    /tags \(a list\).*another value of "loud"/s,
  );
  expect(await start(['green', 'grey', 'gold'])).toContain('Done from memory');
  expect(site.hits).toEqual(['red', 'blue', 'green', 'grey', 'gold']);
});

it('renews a lost login with a one-time code, and does a job once for its key', async () => {
  const site = await startPayments({ acceptsCode: (code) => /^\d{6}$/.test(code) });
  onTestFinished(() => site.close());
  const server = await serve({ env: { ENGRAM_SECRET_PW: PASSWORD, ENGRAM_TOTP_CODE: 'JBSWY3DPEHPK3PXPJBSWY3DP' } });
  await server.call('browser_task_start', { task: 'sign in', url: `${site.url}/login`, variables: { user: 'ada' } });
  for (const [label, text] of Object.entries({ User: 'ada', Password: '{{pw}}', Code: '{{code}}' }))
    await server.type(`"${label}"`, text);
  await server.click('button "Sign in"');
  await server.call('browser_task_finish', { success: true });
  const start = (order, more) => ({ task: 'pay', url: `${site.url}/pay`, variables: { order, user: 'ada' }, ...more });
  await server.call('browser_task_start', start('T-900', { sign_in: 'sign in' }));
  await server.type('"Order"', 'T-900');
  await server.click('button "Pay"');
  await server.call('browser_task_finish', { success: true });

  site.expire();
  const job = start('A-1001', { sign_in: 'sign in', idempotency_key: 'one' });
  await server.call('browser_task_start', job);
  expect(await server.call('browser_task_start', job)).toContain('Skipped');
  expect([site.paid, site.signIns.length]).toEqual([['T-900=', 'A-1001='], 2]);
  expect(server.said()).not.toContain(PASSWORD);
});
