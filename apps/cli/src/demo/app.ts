// The demo's app: a list of invoices, in two designs.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Invoice {
  customer: string;
  amount: string;
}

export interface DemoApp {
  url: string;
  design: 'table' | 'cards';
  invoices: Invoice[];
  /** What the server was asked to pay. */
  payments: Record<string, string>[];
  close(): void;
}

const STYLE = `
  body { font: 16px system-ui; max-width: 44rem; margin: 2rem auto; color: #1f2933 }
  label { margin-right: 1.5rem } input, select, button { font: inherit; padding: .3rem .6rem }
  table { width: 100%; margin-top: 1.5rem; border-collapse: collapse } th { text-align: left }
  td, th { padding: .6rem; border-bottom: 1px solid #d9e2ec }
  .options { display: flex; gap: 2rem; padding: 1rem; background: #f0f4f8; border-radius: .6rem }
  .options label { display: block; font-size: .8rem }
  .deck { display: grid; grid-template-columns: 1fr 1fr; gap: 1rem; margin-top: 1.5rem }
  .bill { padding: 1rem; border-radius: .6rem; box-shadow: 0 1px 5px #0003 } .bill h3 { margin: 0 }
  .bill a { color: #fff; background: #0b69a3; padding: .3rem 1rem; border-radius: 1rem; text-decoration: none }`;

const SCRIPT = `
  addEventListener('click', async (event) => {
    const { customer } = event.target.dataset;
    if (!customer) return;
    event.preventDefault();
    const [reference, method] = ['input', 'select'].map((tag) => document.querySelector(tag).value);
    await fetch('/pay', { method: 'POST', body: JSON.stringify({ customer, reference, method }) });
    event.target.replaceWith('Paid');
  });`;

const METHODS = '<option>Card</option><option>Bank transfer</option>';

function asTable(invoices: Invoice[]): string {
  const row = ({ customer, amount }: Invoice): string =>
    `<tr><td>${customer}</td><td>${amount}</td><td><button data-customer="${customer}">Pay</button></td></tr>`;
  return `<label>Reference <input name="reference"></label><label>Method <select name="method">${METHODS}</select></label>
    <table><thead><tr><th>Customer</th><th>Amount</th><th></th></tr></thead><tbody>${invoices.map(row).join('')}</tbody></table>`;
}

function asCards(invoices: Invoice[]): string {
  const card = ({ customer, amount }: Invoice): string =>
    `<div class="bill"><h3>${customer}</h3><p>${amount}</p><a href="#" data-customer="${customer}">Pay</a></div>`;
  return `<div class="options"><div><label for="m7">Method</label><select id="m7" name="method">${METHODS}</select></div>
    <div><label for="r7">Payment reference</label><input id="r7" name="reference"></div></div>
    <div class="deck">${invoices.map(card).join('')}</div>`;
}

export async function startApp(invoices: Invoice[]): Promise<DemoApp> {
  const server = createServer(async (request, response) => {
    if (request.method === 'POST') app.payments.push(JSON.parse(await text(request)));
    const body = app.design === 'table' ? asTable(app.invoices) : asCards(app.invoices);
    response.setHeader('content-type', 'text/html; charset=utf-8');
    response.end(
      `<!doctype html><title>Invoices</title><style>${STYLE}</style><h1>Invoices</h1>${body}<script>${SCRIPT}</script>`,
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const close = (): void => server.close().closeAllConnections();
  const app: DemoApp = { url, design: 'table', invoices, payments: [], close };
  return app;
}
