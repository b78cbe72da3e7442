import assert from 'node:assert/strict';
import { basename } from 'node:path';
import type { Page } from 'playwright-core';
import { contentOf, type Task } from '../../app.js';
import { one, taskOn } from '../authoring.js';
import { USERS } from './data.js';
import type { Data } from './model.js';
import { editCustomer, pickOption, rowOf, save, searchCustomers, signInAs } from './steps.js';

const task = taskOn<Data>();

/** Turns the orders grid's page, or tells that this is the last one. */
async function nextPage(page: Page): Promise<boolean> {
  const next = page.getByRole('button', { name: 'Next Page' });
  if (await next.isDisabled()) return false;
  const first = await page.getByRole('link', { name: 'SO-' }).first().innerText();
  await next.click();
  await page.getByRole('link', { name: first }).waitFor({ state: 'detached' });
  await page.getByRole('link', { name: 'SO-' }).first().waitFor();
  return true;
}

export const tasks: Task<Data>[] = [
  task({
    name: 'sign in',
    kind: 'sign in',
    start: '/login',
    signedOut: true,
    secrets: ['password'],
    values: USERS.map(({ username, password }) => ({ username, password })),
    script: signInAs,
    expected() {},
    verify: ({ text }, { username }) =>
      assert(text.includes(one<{ username: string; name: string }>([...USERS], { username }).name)),
  }),
  task({
    name: 'add a customer',
    kind: 'create',
    start: '/customers',
    values: [
      { name: 'Alder Joinery', email: 'hello@alder.example', country: 'Ireland', tier: 'Silver' },
      { name: 'Brandt & Söhne', email: 'einkauf@brandt.example', country: 'Germany', tier: 'Gold' },
      { name: 'Casa Lumen', email: 'compras@lumen.example', country: 'Spain', tier: 'Standard' },
      { name: 'Northwind Rail', email: 'orders@nwrail.example', country: 'Sweden', tier: 'Gold' },
      { name: 'De Vries Fietsen', email: 'info@devries.example', country: 'Netherlands', tier: 'Silver' },
      { name: "L'Atelier Bleu", email: 'contact@bleu.example', country: 'France', tier: 'Standard' },
    ],
    async script(page, { name, email, country, tier }) {
      await page.getByRole('button', { name: 'New customer' }).click();
      const dialog = page.getByRole('dialog');
      await dialog.getByLabel('Name').fill(name);
      await dialog.getByLabel('Email').fill(email);
      await dialog.getByLabel('Country').click();
      await pickOption(page, country);
      await dialog.getByRole('radio', { name: tier }).check();
      await dialog.getByLabel('Send the newsletter').check();
      await save(page, 'Customer created');
    },
    expected: (data, values) => data.customers.push({ ...values, phone: '', tags: [], newsletter: true, notes: '' }),
  }),
  task({
    name: 'place an order',
    kind: 'create',
    start: '/orders',
    values: [
      { customer: 'Vega Robotics', product: 'Webcam', quantity: 4, deliveryDate: '2025-07-14' },
      { customer: 'Acme', product: 'Desk lamp', quantity: 12, deliveryDate: '2025-08-01' },
      { customer: 'Maple Studios', product: 'Copy paper A4 recycled', quantity: 40, deliveryDate: '2025-06-30' },
      { customer: 'Delta Print', product: 'Laser printer', quantity: 2, deliveryDate: '2025-11-03' },
      { customer: "O'Brien Motors", product: 'Gel pen', quantity: 150, deliveryDate: '2026-01-09' },
      { customer: 'Northwind', product: 'Office chair mat', quantity: 7, deliveryDate: '2025-09-22' },
    ],
    async script(page, { customer, product, quantity, deliveryDate }) {
      await page.getByRole('button', { name: 'New order' }).click();
      const dialog = page.getByRole('dialog');
      await dialog.getByLabel('Customer').fill(customer);
      await pickOption(page, customer);
      await dialog.getByLabel('Product').fill(product);
      await pickOption(page, product);
      await dialog.getByLabel('Quantity').fill(String(quantity));
      await dialog.getByLabel('Delivery date').fill(deliveryDate);
      await page.getByTitle(deliveryDate).filter({ hasText: /\d/ }).click();
      await save(page, 'Order created');
    },
    expected({ orders }, values) {
      orders.push({ ...values, number: `SO-${1001 + orders.length}`, status: 'Open', contactPhone: '' });
    },
  }),
  task({
    name: "change a customer's email",
    kind: 'search and edit',
    start: '/customers',
    values: [
      { name: 'Redwood Labs', email: 'purchasing@redwood.example' },
      { name: 'Acme', email: 'accounts@acme.example' },
      { name: 'Maple Studio', email: 'studio@maple.example' },
      { name: 'Bluebird', email: 'team@bluebird.example' },
      { name: 'Müller Logistik', email: 'lager@mueller.example' },
      { name: 'Harbour Clinic West', email: 'west@harbour.example' },
    ],
    async script(page, { name, email }) {
      await editCustomer(page, name);
      await page.getByLabel('Email').fill(email);
      await save(page, 'Customer saved');
    },
    expected: (data, { name, email }) => Object.assign(one(data.customers, { name }), { email }),
  }),
  task({
    name: 'change a price in the grid',
    kind: 'search and edit',
    start: '/products',
    values: [
      { name: 'Fountain pen', price: 24.5 },
      { name: 'Desk lamp', price: 39 },
      { name: 'Notebook ruled', price: 3.95 },
      { name: 'Laser printer', price: 249.99 },
      { name: 'Pencil', price: 0.8 },
      { name: 'USB-C dock mini', price: 74 },
    ],
    async script(page, { name, price }) {
      await page.getByPlaceholder('Search products').fill(name);
      await rowOf(page, name).locator('[col-id="price"]').dblclick();
      await page.getByRole('spinbutton').fill(String(price));
      await page.keyboard.press('Enter');
      await page.getByText('Product saved').waitFor();
    },
    expected: (data, { name, price }) => Object.assign(one(data.products, { name }), { price }),
  }),
  task({
    name: 'delete a customer',
    kind: 'delete',
    start: '/customers',
    values: ['Umber Design', 'Northwind', 'Acme Trading', 'Delta Print', 'Maple Studios', 'Birch & Stone'].map(
      (name) => ({ name }),
    ),
    async script(page, { name }) {
      await searchCustomers(page, name);
      await rowOf(page, name).getByRole('button', { name: 'delete' }).click();
      await page.getByRole('button', { name: 'OK' }).click();
      await page.getByText('Customer deleted').waitFor();
    },
    expected(data, { name }) {
      data.customers = data.customers.filter((customer) => customer.name !== name);
    },
  }),
  task({
    name: 'delete a document',
    kind: 'delete',
    start: '/documents',
    values: [
      'stock-count-q2.csv',
      'contract-acme.txt',
      'price-list.csv',
      'returns-policy-draft.txt',
      'contract-northwind.txt',
      'stock-count-q1.csv',
    ].map((name) => ({ name })),
    async script(page, { name }) {
      await rowOf(page, name).getByRole('button', { name: 'Delete' }).click();
      await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
      await page.getByText('Document deleted').waitFor();
    },
    expected(data, { name }) {
      data.documents = data.documents.filter((document) => document.name !== name);
    },
  }),
  task({
    name: 'mark some orders as shipped',
    kind: 'bulk action',
    start: '/orders',
    values: [
      { numbers: ['SO-1001', 'SO-1004'] },
      { numbers: ['SO-1002', 'SO-1008', 'SO-1015'] },
      { numbers: ['SO-1005', 'SO-1019'] },
      { numbers: ['SO-1011'] },
      { numbers: ['SO-1006', 'SO-1012', 'SO-1014', 'SO-1018'] },
      { numbers: ['SO-1009', 'SO-1016'] },
    ],
    async script(page, { numbers }) {
      await page.getByRole('combobox', { name: 'Page Size' }).click();
      await page.getByRole('option', { name: '20' }).click();
      for (const number of numbers) await rowOf(page, number).getByRole('checkbox').check();
      await page.getByRole('button', { name: 'Mark as shipped' }).click();
      await page.getByText('Orders shipped').waitFor();
    },
    expected(data, { numbers }) {
      for (const number of numbers) one(data.orders, { number }).status = 'Shipped';
    },
  }),
  task({
    name: 'change the general settings',
    kind: 'settings',
    start: '/settings',
    values: [
      { companyName: 'Paperhouse UK', currency: 'GBP', lowStockLevel: 25, dailySummary: true },
      { companyName: 'Paperhouse Nordic', currency: 'SEK', lowStockLevel: 5, dailySummary: false },
      { companyName: 'Paperhouse Inc.', currency: 'USD', lowStockLevel: 40, dailySummary: true },
      { companyName: 'Papierhaus AG', currency: 'CHF', lowStockLevel: 12, dailySummary: true },
      { companyName: 'Papirhuset ApS', currency: 'DKK', lowStockLevel: 0, dailySummary: false },
      { companyName: 'Paperhouse Europe', currency: 'EUR', lowStockLevel: 18, dailySummary: false },
    ],
    async script(page, { companyName, currency, lowStockLevel, dailySummary }) {
      await page.getByLabel('Company name').fill(companyName);
      await page.getByLabel('Currency').click();
      await pickOption(page, currency);
      await page.getByLabel('Low stock level').fill(String(lowStockLevel));
      await page.getByRole('switch', { name: 'Daily summary email' }).setChecked(dailySummary);
      await save(page, 'Settings saved');
    },
    expected: (data, values) => Object.assign(data.settings, values),
  }),
  task({
    name: 'upload a document',
    kind: 'upload',
    start: '/documents',
    files: ['file'],
    values: [
      'contract-vega.txt',
      'stock-count-q3.csv',
      'Insurance 2025.txt',
      'price-list-nordic.csv',
      'fire-drill.md',
      'supplier_terms.txt',
    ].map((file) => ({ file })),
    async script(page, { file }) {
      await page.locator('input[type=file]').setInputFiles(file);
      await page.getByText(`${basename(file)} uploaded`).waitFor();
    },
    expected: (data, { file }) => data.documents.push({ name: file, content: contentOf(file) }),
  }),
  task({
    name: "export a customer's orders",
    kind: 'export',
    start: '/orders',
    values: [
      'Baltic Freight',
      'Fjord Analytics',
      'Ivy Lane Books',
      'Granite Legal',
      'Copperleaf Hotels',
      'Eastgate School',
    ].map((customer) => ({ customer })),
    async script(page, { customer }) {
      await rowOf(page, 'SO-1001').waitFor();
      await page.getByPlaceholder('Search orders').fill(customer);
      await rowOf(page, 'SO-1001').waitFor({ state: 'detached' });
      const download = page.waitForEvent('download');
      await page.getByRole('button', { name: 'Export CSV' }).click();
      await download;
    },
    expected() {},
    verify({ data, downloads }, { customer }) {
      const numbers = data.orders.filter((order) => order.customer === customer).map(({ number }) => number);
      assert.deepEqual(
        downloads.map(({ content }) => String(content).match(/SO-\d+/g)),
        [numbers],
      );
    },
  }),
  task({
    name: 'publish an article',
    kind: 'rich editor',
    start: '/articles',
    values: [
      { title: 'Opening hours', lead: 'We are open on weekdays.', text: 'Call us between 8 and 17.' },
      { title: 'Damaged goods', lead: 'Keep the packaging.', text: 'Send us a photo within a week.' },
      { title: 'Invoices', lead: 'Payment is due in 30 days.', text: 'Quote the order number.' },
      { title: 'Toner recycling', lead: 'It is free.', text: 'Ask the driver for a return box.' },
      { title: 'Bulk discounts', lead: 'Save 10% on pallets.', text: 'Gold customers save more.' },
      { title: 'Assembly', lead: "Don't lift desks alone.", text: 'Our fitters can come on Fridays.' },
    ],
    async script(page, { title, lead, text }) {
      await page.getByRole('button', { name: 'New article' }).click();
      await page.getByLabel('Title').fill(title);
      await page.locator('.ql-editor').click();
      await page.getByRole('button', { name: 'bold' }).click();
      await page.keyboard.type(lead);
      await page.getByRole('button', { name: 'bold' }).click();
      await page.keyboard.press('Enter');
      await page.keyboard.type(text);
      await save(page, 'Article published');
    },
    expected(data, { title, lead, text }) {
      data.articles.push({ title, body: `<p><strong>${lead}</strong></p><p>${text}</p>` });
    },
  }),
  task({
    name: 'configure the webhook',
    kind: 'code editor',
    start: '/settings',
    values: [
      { url: 'https://erp.example/hooks/orders', retries: 5 },
      { url: 'https://warehouse.example/in', retries: 1 },
      { url: 'https://chat.example/notify?room=sales', retries: 0 },
      { url: 'https://hooks.example/v2/orders', retries: 10 },
      { url: 'https://billing.example/events', retries: 2 },
      { url: 'https://audit.example/log', retries: 7 },
    ].map((config) => ({ webhook: JSON.stringify(config, null, 2) })),
    async script(page, { webhook }) {
      await page.getByRole('tab', { name: 'Integrations' }).click();
      await page.locator('.cm-content').fill(webhook);
      await save(page, 'Settings saved');
    },
    expected: (data, values) => Object.assign(data.settings, values),
  }),
  task({
    name: 'page to an order and cancel it',
    kind: 'read across pages',
    start: '/orders',
    values: ['SO-1024', 'SO-1015', 'SO-1042', 'SO-1004', 'SO-1038', 'SO-1021'].map((number) => ({ number })),
    async script(page, { number }) {
      const link = page.getByRole('link', { name: number });
      await rowOf(page, 'SO-1001').waitFor();
      while (!(await link.isVisible())) assert(await nextPage(page), `There is no order ${number}.`);
      await link.click();
      await page.getByRole('button', { name: 'Cancel order' }).click();
      await page.getByRole('button', { name: 'Yes' }).click();
      await page.getByText('Order cancelled').waitFor();
    },
    expected: (data, { number }) => Object.assign(one(data.orders, { number }), { status: 'Cancelled' }),
  }),
  task({
    name: 'note how many orders a customer has',
    kind: 'read across pages',
    start: '/orders',
    values: ['Granite Legal', 'Acme', 'Bluebird', 'Delta Print Works', 'Harbour Clinic', 'Fjord Analytics'].map(
      (name) => ({ name }),
    ),
    async script(page, { name }) {
      await rowOf(page, 'SO-1001').waitFor();
      let count = 0;
      do count += await rowOf(page, name).count();
      while (await nextPage(page));
      await page.getByRole('link', { name: 'Customers' }).click();
      await editCustomer(page, name);
      await page.getByLabel('Notes').fill(`Orders this year: ${count}`);
      await save(page, 'Customer saved');
    },
    expected({ customers, orders }, { name }) {
      one(customers, { name }).notes = `Orders this year: ${orders.filter(({ customer }) => customer === name).length}`;
    },
  }),
  task({
    name: "copy a customer's phone to an order",
    kind: 'copy between screens',
    start: '/customers',
    values: [
      { name: 'Bluebird Dental', number: 'SO-1002' },
      { name: 'Delta Print', number: 'SO-1020' },
      { name: 'Acme', number: 'SO-1008' },
      { name: 'Granite Legal', number: 'SO-1041' },
      { name: 'Harbour Clinic West', number: 'SO-1038' },
      { name: 'Baltic Freight', number: 'SO-1022' },
    ],
    async script(page, { name, number }) {
      await searchCustomers(page, name);
      await page.getByRole('link', { name, exact: true }).click();
      const phone = await page.locator('th:has-text("Phone") + td').innerText();
      await page.getByRole('link', { name: 'Orders' }).click();
      await page.getByPlaceholder('Search orders').fill(number);
      await page.getByRole('link', { name: number }).click();
      await page.getByLabel('Contact phone').fill(phone);
      await save(page, 'Order saved');
    },
    expected({ customers, orders }, { name, number }) {
      one(orders, { number }).contactPhone = one(customers, { name }).phone;
    },
  }),
  task({
    name: 'add a product unless it exists',
    kind: 'create unless it exists',
    start: '/products',
    values: [
      { sku: 'ELE-201', name: 'Paper shredder', category: 'Electronics', price: 89.9 },
      { sku: 'WRI-103', name: 'Gel pen', category: 'Writing', price: 6 },
      { sku: 'ELE-202', name: 'Monitor', category: 'Electronics', price: 139 },
      { sku: 'FUR-101', name: 'Desk lamp', category: 'Furniture', price: 129.5 },
      { sku: 'PAP-201', name: 'Index cards', category: 'Paper', price: 2.4 },
      { sku: 'FUR-201', name: 'Coat stand', category: 'Furniture', price: 45 },
    ],
    async script(page, { sku, name, category, price }) {
      await rowOf(page, 'ELE-103').waitFor();
      await page.getByPlaceholder('Search products').fill(name);
      await rowOf(page, 'ELE-103').waitFor({ state: 'detached' });
      if (await rowOf(page, name).isVisible()) return;
      await page.getByRole('button', { name: 'New product' }).click();
      const dialog = page.getByRole('dialog');
      await dialog.getByLabel('SKU').fill(sku);
      await dialog.getByLabel('Name').fill(name);
      await dialog.getByLabel('Category').click();
      await pickOption(page, category);
      await dialog.getByLabel('Price').fill(String(price));
      await save(page, 'Product created');
    },
    expected({ products }, values) {
      if (!products.some(({ name }) => name === values.name)) products.push({ ...values, stock: 0 });
    },
  }),
  task({
    name: 'tag a customer',
    kind: 'list of values',
    start: '/customers',
    values: [
      { name: 'Juniper Foods', tags: ['catering', 'net 30'] },
      { name: 'Acme Trading', tags: ['key account', 'export', 'pallets'] },
      { name: 'Eastgate School', tags: ['education'] },
      { name: 'Northwind', tags: ['tender', 'tender 2025'] },
      { name: 'Solano Travel', tags: ['seasonal', 'prepaid', 'spanish', 'small'] },
      { name: 'Pinecrest Care', tags: ['health', 'weekly'] },
    ],
    async script(page, { name, tags }) {
      await editCustomer(page, name);
      for (const tag of tags) {
        await page.getByLabel('Tags').fill(tag);
        await page.getByLabel('Tags').press('Enter');
      }
      // The open list covers the buttons.
      await page.getByText('Edit customer').click();
      await save(page, 'Customer saved');
    },
    expected: (data, { name, tags }) => one(data.customers, { name }).tags.push(...tags),
  }),
  task({
    name: "set or clear a customer's phone and notes",
    kind: 'blank value',
    start: '/customers',
    values: [
      { name: 'Kestrel Aviation', phone: '+353 1 555 0142', notes: 'Gate 4, ask for Niamh' },
      { name: 'Baltic Freight', phone: '+46 8 555 0199', notes: '' },
      { name: 'Acme Trading Nordic', phone: '', notes: 'Email only' },
      { name: 'Tidewater Marine', phone: '', notes: '' },
      { name: 'Bluebird', phone: '+33 1 99 00 12 34', notes: 'Closed in August' },
      { name: 'Willow Pharmacy', phone: '+34 910 555 017', notes: '' },
    ],
    async script(page, { name, phone, notes }) {
      await editCustomer(page, name);
      await page.getByLabel('Phone').fill(phone);
      await page.getByLabel('Notes').fill(notes);
      await save(page, 'Customer saved');
    },
    expected: (data, values) => Object.assign(one(data.customers, { name: values.name }), values),
  }),
];
