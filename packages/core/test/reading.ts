// Pages for the tests of `extract`, and a stand-in model that knows what each of them holds.
import { expect } from 'vitest';
// Engram loads this on first use, and compiling it must not count against a call's deadline.
import '@engram/extract';
import { scene } from './scene.js';

export const money = (amount) => `$${amount.toLocaleString('en-US', { minimumFractionDigits: 2 })}`;

export const grid = (headers, rows, foot = '') =>
  `<table><thead><tr>${headers.map((header) => `<th>${header}</th>`).join('')}</tr></thead><tbody>${rows
    .map((cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`)
    .join('')}</tbody>${foot}</table>`;

export const shell = (main, title = 'Products') =>
  `<header><nav><ul><li><a href="/home">Home</a></li><li><a href="/shop">Shop</a></li><li><a href="/cart">Cart</a></li></ul></nav></header>
  <main><h1>${title}</h1>${main}</main><footer><p>© 2026 A shop</p></footer>`;

export const MONDAY = [
  { name: 'Anvil', price: 1299, stock: 4 },
  { name: 'Bellows', price: 24.5, stock: 17 },
  { name: 'Chisel set', price: 48, stock: 0 },
];
export const TUESDAY = [
  { name: 'Anvil', price: 1199, stock: 3 },
  { name: 'Drift punch', price: 7.25, stock: 120 },
  { name: 'Bellows', price: 24.5, stock: 16 },
  { name: 'Forge', price: 2400, stock: 1 },
];
export const FRIDAY = [
  { name: 'Gauge', price: 12, stock: 9 },
  { name: 'Hardy', price: 61.1, stock: 2 },
];

export const productTable = (products) =>
  shell(
    grid(
      ['Name', 'Price', 'Stock'],
      products.map(({ name, price, stock }) => [name, money(price), stock]),
    ),
  );

export const productCards = (products) =>
  shell(
    `<div class="products">${products
      .map(
        ({ name, price, stock }) =>
          `<div class="card"><h3 class="title">${name}</h3><span class="price">${money(price)}</span> <span class="stock">${stock} left</span> <button>Add</button></div>`,
      )
      .join('')}</div>`,
  );

/** `day(html, data)` shows a page, extracts, expects `data`, and says whether the model was `asked` or it was `free`. */
export async function reader(intent, schema, { selected = false, routes = {}, ...options } = {}) {
  const truth = { data: undefined };
  const stage = await scene(
    { '/': '', ...routes },
    {
      answer: () => ({ data: truth.data, selected }),
      // These are about what is learned from a model, even where the rules could read the page.
      rules: false,
      ...options,
    },
  );
  const day = async (html, data, more = {}) => {
    truth.data = data;
    await stage.show(html);
    const before = stage.asked?.length;
    expect(await stage.page.extract(intent, schema, { timeoutMs: 3000, ...more })).toEqual(data);
    return stage.asked?.length === before ? 'free' : 'asked';
  };
  /** The same for each of several pages in turn. */
  const days = async (...pages) => {
    const costs = [];
    for (const [html, data, more] of pages) costs.push(await day(html, data, more));
    return costs.join(' ');
  };
  return { ...stage, truth, day, days };
}
