import { z } from 'zod';
import type { Extraction } from '../../app.js';
import type { Data } from './model.js';
import { rowOf } from './steps.js';

const PAGE_SIZE = 10;

export const extractions: Extraction<Data>[] = [
  {
    intent: 'the customers on this page, with their email and country',
    start: '/customers',
    before: (page) => rowOf(page, 'Acme').waitFor(),
    schema: z.array(z.object({ name: z.string(), email: z.string(), country: z.string() })),
    expected: ({ customers }) =>
      customers.slice(0, PAGE_SIZE).map(({ name, email, country }) => ({ name, email, country })),
  },
  {
    intent: 'the orders shown in the grid',
    start: '/orders',
    before: (page) => rowOf(page, 'SO-1010').waitFor(),
    schema: z.array(z.object({ number: z.string(), customer: z.string(), quantity: z.number(), status: z.string() })),
    expected: ({ orders }) =>
      orders
        .slice(0, PAGE_SIZE)
        .map(({ number, customer, quantity, status }) => ({ number, customer, quantity, status })),
  },
  {
    intent: "this order's details",
    start: '/orders/SO-1012',
    before: (page) => page.getByRole('heading', { name: 'Order SO-1012' }).waitFor(),
    schema: z.object({ customer: z.string(), product: z.string(), quantity: z.number(), deliveryDate: z.string() }),
    expected: ({ orders }) =>
      orders
        .filter(({ number }) => number === 'SO-1012')
        .map(({ customer, product, quantity, deliveryDate }) => ({ customer, product, quantity, deliveryDate }))[0],
  },
];
