// A step does not act on what a page showed before its data came.
import { setTimeout as delay } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { refusal, scene } from './scene.js';

it('fails a remembered step whose data does not come, and not one that only starts a long poll', async () => {
  const { page, site } = await scene({
    '/': `<button onclick="out.textContent = 'Form'; fetch('/details'); fetch('/news')">Open</button><p id="out"></p>`,
    '/details': '',
    '/news': () => {},
  });
  const open = () => page.goto(site.url).then(() => page.act('click Open', { timeoutMs: 2000 }));
  await open();
  expect((await open()).source).toBe('memory');
  site.routes['/details'] = () => {};
  expect((await refusal(open())).message).toContain('has not answered GET /details');
});

it('fails a new step that has shown nothing yet of the record that it asked for', async () => {
  const { page } = await scene({ '/': `<button onclick="fetch('/orders/12')">Open</button>`, '/orders/12': () => {} });
  expect((await refusal(page.act('click Open', { timeoutMs: 1500 }))).message).toContain('has not answered');
});

it.each([
  ['shows', 'true', []],
  ['drops', 'term === query.value', ['pear']],
])('picks by place only from a fresh list, on a page that %s a late answer', async (_, isWanted, sent) => {
  const { page, hits } = await scene({
    '/': `<label>Find <input id="query" oninput="look(value.slice(0, 1)); look(value)"></label><ul id="list"></ul><script>
      const row = (name) => '<li><span>' + name + '</span> <button onclick=hit(this.value) value=' + name + '>Add</button>';
      const look = async (term) => {
        await (await fetch('/fruit?term=' + term)).text();
        if (${isWanted}) list.innerHTML = [term === 'p' ? 'peach' : term, 'plum'].map(row).join('');
      };</script>`,
    '/fruit': ({ url }) => delay(url.search === '?term=p' ? 900 : 0, ''),
  });
  await page.act("type 'pear' in Find");
  const code = await page.act('click the first Add button').then(
    () => undefined,
    (error) => error.code,
  );
  expect([hits, code]).toEqual([sent, sent.length > 0 ? undefined : 'unstable']);
});
