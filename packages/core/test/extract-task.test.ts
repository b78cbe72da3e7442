// `extract` as a step of a task.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { grid, MONDAY, money, productTable, shell, TUESDAY } from './reading.js';
import { refusal, scene } from './scene.js';

/** With a description, the rules leave it to the model. */
const Products = z.array(z.object({ name: z.string(), price: z.number(), stock: z.int().describe('Stock') }));

/** A shop whose stock can be changed, with a model that reads the table. */
async function shop(answer) {
  const state = { html: productTable(MONDAY) };
  const routes = { '/': '<h1>Shop</h1><a href="/products">Products</a>', '/products': () => state.html };
  return { state, ...(await scene(routes, { answer: answer ?? (() => ({ data: MONDAY, selected: false })) })) };
}

const listing = async ({ page }) => {
  await page.act('click the Products link');
  await page.extract('all products', Products, { as: 'products' });
};

test("a replay gives today's data, in another browser and from a file, with no model", async () => {
  const { page, state, open, asked, site, engram, folder, storedBytes } = await shop();
  const first = await page.task('list', listing, { url: site.url });
  expect(first).toMatchObject({ saved: true, data: { products: MONDAY }, usage: { calls: 1 } });

  state.html = productTable(TUESDAY);
  const again = await (await open()).page.task('list', { url: site.url });
  expect(again).toMatchObject({ source: 'memory', data: { products: TUESDAY }, tokensSaved: 120 });
  expect(again.steps.map(({ action }) => action)).toEqual(['click', 'extract']);
  expect((await page.task('list', { url: site.url, dryRun: true })).steps.at(-1).description).toBe(
    'extract all products',
  );

  const file = Buffer.from(await engram.memory.export({ format: 'vcr', task: 'list' }));
  const elsewhere = await open({ cachePath: join(folder, 'other.db'), rules: false });
  await elsewhere.engram.memory.import(file);
  expect((await elsewhere.page.task('list', { url: site.url })).data).toEqual({ products: TUESDAY });
  expect(asked).toHaveLength(1);
  expect(storedBytes()).not.toContain('Bellows');
});

test('a task may only read, and its variables reach the intent however it was written', async () => {
  const { page, state, site, asked } = await shop(() => ({ data: 24.5, selected: true }));
  const url = `${site.url}/products`;
  const agent = ({ page }) => page.extract('the price of Bellows', z.number(), { as: 'price' });
  expect(await page.task('price', agent, { url, variables: { item: 'Bellows' } })).toMatchObject({
    saved: true,
    data: { price: 24.5 },
  });
  state.html = productTable(TUESDAY);
  expect(await page.task('price', { url, variables: { item: 'Forge' } })).toMatchObject({
    source: 'memory',
    data: { price: 2400 },
  });
  expect(asked).toHaveLength(1);
  expect((await refusal(page.task('price', { url }))).code).toBe('missing_variable');
});

test('a divergence is numbered as the steps are listed, with the extractions among them', async () => {
  const { page, site, state } = await shop();
  state.html += `<button onclick="hit('order')">Order</button>`;
  const agent = async (context) => {
    await listing(context);
    await context.page.act('click Order');
  };
  await page.task('order', agent, { url: site.url });
  state.html = productTable(TUESDAY);
  const error = await refusal(page.task('order', { url: site.url, timeoutMs: 4000 }));
  expect(error).toMatchObject({ message: expect.stringContaining('at step 3 of 3'), facts: { step: 3 } });
  expect(error.done.map(({ action }) => action)).toEqual(['click', 'extract']);
});

test("a variable in a task's address may be its start, and cannot climb out of its segment", async () => {
  const { page, site } = await shop();
  const agent = ({ page }) => page.extract('all products', Products, { as: 'products' });
  const at = (part) => ({ url: '{{base}}/{{part}}', variables: { base: site.url, part } });
  expect((await page.task('read', agent, at('products'))).data).toEqual({ products: MONDAY });
  expect((await refusal(page.task('read', agent, at('..')))).code).toBe('invalid_argument');
});

test('each extraction reads the page as it was at its place among the steps', async () => {
  const stock = { North: 5, South: 7 };
  const { page, site } = await scene({
    '/': `<h1>Stock</h1><label>Store <select onchange="fetch('/stock?' + value).then((r) => r.json()).then((n) => document.querySelector('dd').textContent = n)"><option>All<option>North<option>South</select></label><dl><dt>In store<dd>12</dl>`,
    '/stock': ({ url, response }) => void setTimeout(() => response.end(String(stock[url.search.slice(1)])), 200),
  });
  const schema = z.object({ inStore: z.int() });
  const agent = async ({ page }) => {
    for (const store of ['North', 'South']) {
      await page.act(`select '${store}' in the Store dropdown`);
      await page.extract('the stock', schema);
    }
  };
  await page.task('count', agent, { url: site.url });
  Object.assign(stock, { North: 50, South: 70 });
  expect((await page.task('count', { url: site.url })).data).toEqual({
    'the stock': { inStore: 50 },
    'the stock (2)': { inStore: 70 },
  });
});

test('a page that can no longer be read is a divergence', async () => {
  const { page, state, site, open } = await shop();
  await page.task('list', listing, { url: site.url });
  state.html = shell(
    grid(
      ['Name', 'Cost', 'Stock'],
      MONDAY.map((p) => [p.name, money(1), p.stock]),
    ),
  );
  const error = await refusal((await open({ mode: 'frozen' })).page.task('list', { url: site.url }));
  expect(error).toMatchObject({ code: 'diverged', facts: { reason: 'unreadable' } });
});

test('what a run typed from its extraction is typed again only while the extraction gives it', async () => {
  const html = (code) =>
    `<h1>Verify</h1><p>Code: ${code}</p><label>Answer <input></label><button onclick="hit(1)">Send</button>`;
  const { page, site, hits } = await scene(html(481516));
  const agent = async ({ page }) => {
    await page.act(`type '${await page.extract('the code', z.string())}' in the Answer field`);
    await page.act('click the Send button');
  };
  await page.task('verify', agent, { url: site.url });
  expect((await page.task('verify', { url: site.url })).source).toBe('memory');
  site.routes['/'] = html(234200);
  expect((await refusal(page.task('verify', { url: site.url }))).summary).toContain('"481516"');
  expect(hits).toEqual(['1', '1']);
});
