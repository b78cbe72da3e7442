// Frames that show nothing, or that have stopped answering. These run on both drivers.
import { expect, it } from 'vitest';
import * as z from 'zod';
import { DRIVER, refusal, scene } from './scene.js';
import { acts } from './task-scene.js';

const PAGE = `<button onclick="hit('saved')">Save</button>
  <table><thead><tr><th>Name</th></tr></thead><tbody><tr><td>Ada</td></tr><tr><td>Bob</td></tr></tbody></table>`;
const file =
  (headers, body) =>
  ({ response }) =>
    void response.writeHead(200, headers).end(body);
const ROUTES = {
  '/inner': '<p>Map</p>',
  '/never': () => {},
  '/reset': ({ request }) => void request.socket.destroy(),
  '/empty': ({ response }) => void response.writeHead(204).end(),
  '/deny': file({ 'content-type': 'text/html', 'x-frame-options': 'DENY' }, 'No'),
  '/csp': file({ 'content-type': 'text/html', 'content-security-policy': "frame-ancestors 'none'" }, 'No'),
  '/pdf': file({ 'content-type': 'application/pdf' }, '%PDF-1.1\n%%EOF'),
  '/gif': file({ 'content-type': 'image/gif' }, Buffer.from('R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=', 'base64')),
  '/svg': file(
    { 'content-type': 'image/svg+xml' },
    '<svg xmlns="http://www.w3.org/2000/svg"><text y="9">Hi</text></svg>',
  ),
  '/xml': file({ 'content-type': 'text/xml' }, '<feed><entry>One</entry></feed>'),
  // It runs no task until its server lets it go.
  '/frozen': `<script>onmessage = () => {
    for (const request = new XMLHttpRequest(); request.responseText !== 'go'; request.send()) request.open('GET', '/hold', false);
  }</script>Thawed`,
  // No renderer can lay this out.
  '/crash': `<script>onmessage = () => {
    let inner = document.createElement('p');
    for (let depth = 0; depth < 100000; depth++) { const outer = document.createElement('div'); outer.append(inner); inner = outer }
    document.body.append(inner); inner.offsetHeight;
  }</script>`,
  '/form': '<form method="post" action="/sent"><label>Note <input name="note"></label><button>Send</button></form>',
};

/** Playwright's own browser would keep every frame in the page's process. */
const ISOLATED = { browserArgs: ['--site-per-process'] };

/** Each call must be done well before a deadline that a stalled one would reach. */
async function useEveryCall({ page, hits }) {
  const options = { timeoutMs: 8000 };
  await page.act('click Save', options);
  expect(hits.splice(0)).toEqual(['saved']);
  expect(await page.outline(options)).toContain('"Save"');
  expect(await page.exists('the Save button', options)).toBe(true);
  expect(JSON.stringify(await page.observe(options))).toContain('Save');
  const names = await page.extract('all names', z.array(z.object({ name: z.string() })), options);
  expect(names).toEqual([{ name: 'Ada' }, { name: 'Bob' }]);
  await page.task('save', acts('click Save'), options);
  expect(await page.task('save', options)).toMatchObject({ source: 'memory' });
  expect(hits.splice(0)).toEqual(['saved', 'saved']);
}

it('works beside frames in every state', async () => {
  const stage = await scene({ ...ROUTES });
  const { crossSiteUrl } = stage.site;
  const sources = [
    '/never',
    `${crossSiteUrl}/never`,
    '/reset',
    '/empty',
    '/deny',
    '/csp',
    '/pdf',
    '/gif',
    '/svg',
    '/xml',
  ];
  await stage.show(`${PAGE}<style>iframe, object, embed { width: 60px; height: 40px }</style>
    ${[...sources, "javascript:'Made'", 'javascript:void 0', 'data:text/html,Data'].map((src) => `<iframe src="${src}"></iframe>`).join('')}
    <iframe sandbox src="/inner"></iframe><iframe sandbox="allow-same-origin" srcdoc="Inert"></iframe>
    <object data="/inner"></object><embed src="/svg"><div id="churn"></div>
    <div style="height: 9000px"></div><iframe loading="lazy" src="/inner"></iframe>`);
  await useEveryCall(stage);
  await stage.page.evaluate(`void setInterval(() => churn.innerHTML = '<iframe src="/inner"></iframe>', 150)`);
  for (let count = 0; count < 8; count++) expect(await stage.page.outline()).toContain('"Save"');
});

it('works beside a frame that has frozen, and reads it again when it wakes', async () => {
  const stage = await scene({ ...ROUTES }, ISOLATED);
  const { site, page } = stage;
  let answer = '';
  const held = new Promise((resolve) => {
    site.routes['/hold'] = ({ response }) => {
      resolve();
      setTimeout(() => response.end(answer), 50);
    };
  });
  await stage.show(PAGE + `<iframe src="${site.crossSiteUrl}/frozen"></iframe>`.repeat(3));
  await page.outline();
  await page.evaluate(`frames[0].postMessage('', '*')`);
  await held;
  await useEveryCall(stage);
  expect(await page.outline()).toContain('[unavailable]');
  answer = 'go';
  await expect.poll(() => page.outline()).toContain('Thawed');
});

it('works beside a frame that has crashed', async () => {
  const stage = await scene({ ...ROUTES }, ISOLATED);
  await stage.show(`${PAGE}<iframe src="${stage.site.crossSiteUrl}/crash"></iframe>`);
  await stage.page.outline();
  await stage.page.evaluate(`frames[0].postMessage('', '*')`);
  await expect.poll(() => stage.page.outline(), { timeout: 20_000 }).toContain('[unavailable]');
  await useEveryCall(stage);
});

it('acts in a frame that may run no script, and in one that was lazy', async () => {
  const { page, hits, show } = await scene({ ...ROUTES });
  const send = () => page.act("type 'hi' in Note, then click Send", { timeoutMs: 8000 });
  await show('<div style="height: 9000px"></div><iframe loading="lazy" src="/form"></iframe>');
  await page.outline();
  await page.evaluate('scrollTo(0, 9000)');
  await send();
  for (const allowed of ['allow-forms allow-same-origin', 'allow-forms']) {
    await show(`<iframe sandbox="${allowed}" src="/form"></iframe>`);
    // Playwright has only the page's own world, where no listener runs in such a frame.
    if (DRIVER === 'cdp') await send();
    else expect((await refusal(send())).message).toContain('may run no script');
  }
  expect(hits).toEqual(Array(DRIVER === 'cdp' ? 3 : 1).fill('note=hi'));
});

it('loads a lazy frame far below for a step that needs it, in an instruction and in a replay', async () => {
  const html = `${PAGE}<div style="height: 9000px"></div><iframe title="Notes" loading="lazy" src="/form"></iframe>`;
  const { page, site, hits } = await scene({ ...ROUTES, '/': html });
  const agent = acts('type {{note}} in Note', 'click Send');
  await page.task('note', agent, { url: site.url, variables: { note: 'first' } });
  await page.task('note', { url: site.url, variables: { note: 'second' } });
  expect(hits).toEqual(['note=first', 'note=second']);
});
