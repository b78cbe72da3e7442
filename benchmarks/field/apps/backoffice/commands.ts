import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import type { Command } from '../../app.js';
import type { Data } from './model.js';
import { pickOption, rowOf, searchCustomers } from './steps.js';

const newCustomer = (page: Page): Promise<void> => page.getByRole('button', { name: 'New customer' }).click();

export const commands: Command<Data>[] = [
  {
    words: 'go to Products',
    start: '/customers',
    byHand: (page) => page.getByRole('link', { name: 'Products' }).click(),
    verify: (page) => page.getByRole('heading', { name: 'Products' }).waitFor(),
  },
  {
    words: 'search for northwind',
    start: '/customers',
    byHand: (page) => searchCustomers(page, 'northwind'),
    verify: (page) => rowOf(page, 'Northwind Energy').waitFor(),
  },
  {
    words: 'go to the next page',
    start: '/customers',
    byHand: (page) => page.locator('.ant-pagination-next').click(),
    verify: (page) => rowOf(page, 'Eastgate School').waitFor(),
  },
  {
    words: 'edit Baltic Freight',
    start: '/customers',
    byHand: (page) => rowOf(page, 'Baltic Freight').getByRole('button', { name: 'edit' }).click(),
    verify: async (page) =>
      assert.equal(await page.getByRole('dialog').getByLabel('Name').inputValue(), 'Baltic Freight'),
  },
  {
    words: 'choose Denmark as the country',
    start: '/customers',
    before: newCustomer,
    async byHand(page) {
      await page.getByLabel('Country').click();
      await pickOption(page, 'Denmark');
    },
    verify: (page) => page.getByRole('dialog').getByTitle('Denmark').waitFor(),
  },
  {
    words: "type 'Ring twice' in the notes box",
    start: '/customers',
    before: newCustomer,
    byHand: (page) => page.getByLabel('Notes').fill('Ring twice'),
    verify: async (page) => assert.equal(await page.getByLabel('Notes').inputValue(), 'Ring twice'),
  },
  {
    words: 'close the dialog',
    start: '/customers',
    async before(page) {
      await newCustomer(page);
      await page.getByRole('dialog').waitFor();
    },
    byHand: (page) => page.getByRole('button', { name: 'Close', exact: true }).click(),
    verify: (page) => page.getByRole('dialog').waitFor({ state: 'hidden' }),
  },
  {
    words: 'tick Remember me',
    start: '/login',
    byHand: (page) => page.getByLabel('Remember me').check(),
    verify: async (page) => assert(await page.getByLabel('Remember me').isChecked()),
  },
  {
    words: 'tick the checkbox for order SO-1004',
    start: '/orders',
    byHand: (page) => rowOf(page, 'SO-1004').getByRole('checkbox').check(),
    async verify(page) {
      const selected = page.getByRole('row', { selected: true });
      assert.equal(await selected.getByRole('link').innerText(), 'SO-1004');
    },
  },
  {
    words: 'sort by price',
    start: '/products',
    byHand: (page) => page.getByRole('columnheader', { name: 'Price' }).click(),
    verify: (page) => page.locator('[col-id="price"][aria-sort$="scending"]').waitFor(),
  },
  {
    words: 'open the Integrations tab',
    start: '/settings',
    byHand: (page) => page.getByRole('tab', { name: 'Integrations' }).click(),
    verify: (page) => page.getByText('Webhook configuration').waitFor(),
  },
  {
    words: 'turn on the daily summary email',
    start: '/settings',
    byHand: (page) => page.getByRole('switch').click(),
    verify: (page) => page.getByRole('switch', { checked: true }).waitFor(),
  },
  {
    words: 'expand "Delivery times"',
    start: '/articles',
    byHand: (page) => page.getByRole('button', { name: 'Delivery times' }).click(),
    verify: (page) => page.getByText('Orders leave the warehouse').waitFor(),
  },
  {
    words: 'confirm the deletion',
    start: '/documents',
    async before(page) {
      await rowOf(page, 'old-price-list.csv').getByRole('button', { name: 'Delete' }).click();
      await page.getByRole('dialog').waitFor();
    },
    byHand: (page) => page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click(),
    verify: (page) => page.getByText('old-price-list.csv', { exact: true }).waitFor({ state: 'detached' }),
    expected(data) {
      data.documents = data.documents.filter(({ name }) => name !== 'old-price-list.csv');
    },
  },
];
