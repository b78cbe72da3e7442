// What `act` says of its writes, and when one that fails is an error.
import { secret } from '@engram/core';
import { expect, it } from 'vitest';
import { refusal, scene } from './scene.js';

const POST = `<script>const post = (url, body = 'x') => fetch(url, { method: 'POST', body })</script>`;
const answering =
  (...statuses) =>
  ({ response }) =>
    void response.writeHead(statuses.length > 1 ? statuses.shift() : statuses[0]).end();

it('lists each write without secrets, and fails on one that its site refuses, with nothing done or learned after it', async () => {
  const { page, site, hits, entries } = await scene({
    '/': `${POST}<label>PIN <input id="pin"></label>
      <button onclick="post('/ok?id=7&access_token=t0k3n&p=' + pin.value)">Keep</button>
      <button onclick="post('/down', 'save')">Save</button> <button onclick="hit('next')">Next</button>
      <button onclick="post('/reset')">Cut</button>
      <form method="post" action="/down"><button>Submit</button></form>`,
    '/down': answering(500),
    '/reset': ({ request }) => void request.socket.destroy(),
  });
  const failed = { method: 'POST', url: `${site.url}/down`, status: 500, checked: false };
  expect(await refusal(page.act('click Save, then click Next'))).toMatchObject({
    code: 'write_failed',
    summary: 'the server answered POST /down with 500',
    wrote: 'yes',
    done: [{ action: 'click' }],
    writes: [failed],
  });
  expect([hits, await entries()]).toEqual([['save'], []]);
  expect((await page.act('click Save', { checkWrites: false })).writes).toEqual([failed]);
  expect(await refusal(page.act('click Save'))).toMatchObject({ code: 'write_failed' });
  expect(await refusal(page.act('click Cut'))).toMatchObject({ code: 'write_failed', writes: [{ status: 0 }] });
  expect(await refusal(page.act('click Save', { checkWrites: 'no' }))).toMatchObject({ code: 'invalid_option' });

  const variables = { pin: secret('908172') };
  expect((await page.act('type {{pin}} in the PIN field, then click Keep', { variables })).writes).toEqual([
    { method: 'POST', url: `${site.url}/ok?id=7&access_token=[secret]&p=[secret]`, status: 200, checked: false },
  ]);
  expect(await refusal(page.act('click Submit'))).toMatchObject({ code: 'write_failed', writes: [failed] });
});

it('does not fail on a write that the page repeats with success, or on another site’s, but on one of several', async () => {
  const { page, site, show } = await scene({ '/busy': answering(503, 200), '/rows': answering(500, 200) });
  site.routes['/down'] = ({ response }) => void response.writeHead(500, { 'access-control-allow-origin': '*' }).end();
  await show(`${POST}
    <button onclick="post('/busy').then(() => setTimeout(() => post('/busy'), 300))">Retry</button>
    <button onclick="post('${site.crossSiteUrl}/down')">Track</button>
    <button onclick="post('/rows', 'id=1').then(() => post('/rows', 'id=2'))">Both</button>`);
  expect((await page.act('click Retry')).writes).toMatchObject([{ status: 503 }, { status: 200 }]);
  await page.act('click Track');
  expect(await refusal(page.act('click Both'))).toMatchObject({ code: 'write_failed' });
});

it('waits for a slow answer until its deadline, and fails if none comes', async () => {
  const { page } = await scene({ '/': `${POST}<button onclick="post('/never')">Save</button>`, '/never': () => {} });
  expect(await refusal(page.act('click Save', { timeoutMs: 2000 }))).toMatchObject({
    code: 'write_failed',
    summary: 'the server did not answer POST /never',
    wrote: 'yes',
  });
});

it('fails on a form that comes back with new error markup, but not on words, an alert or a standing error', async () => {
  const form =
    '<p class="alert-danger">Licentie verloopt</p><form method="post" action="/send"><button>Send</button></form>';
  const { page, site } = await scene({ '/': form });
  const send = (html, options) => {
    site.routes['/send'] = html + form;
    return page.act('click Send', options);
  };
  await send('');
  await send('<p role="status">Sending failed</p><p role="alert">Verzonden</p>');
  const error = '<p class="errornote">Te kort</p>';
  const failure = { code: 'write_failed', summary: 'the page says "Te kort"', wrote: 'yes', writes: [{ status: 200 }] };
  expect(await refusal(send(error))).toMatchObject(failure);
  expect(await refusal(send(error))).toMatchObject(failure);
  await send('<input aria-label="Naam" aria-invalid="true">', { checkWrites: false });
});
