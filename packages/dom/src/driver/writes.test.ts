import { expect, it } from 'vitest';
import { isOwnSite } from './own-site.js';
import { asWrite } from './writes.js';

const post = (body, type = 'application/json') =>
  asWrite({
    method: 'POST',
    body: { type, bytes: Buffer.from(typeof body === 'string' ? body : JSON.stringify(body)) },
  });
const BOTH = 'query List { a } mutation Save { b }';

it.each([
  [{ query: '{ orders { id } }' }],
  [{ query: '# mutation Pay {\nquery Q($a: In = { b: "} mutation {" }) @live { mutation }', variables: {} }],
  [{ query: 'fragment F on mutation { id } query { ...F }' }],
  [{ query: BOTH, operationName: 'List' }],
  [[{ query: '{ a }' }, { query: 'subscription { b }' }]],
  ['query { a }', 'application/graphql'],
  ['{"csp-report":{}}', 'application/csp-report'],
])('takes %j for no write', (body, type) => {
  expect(post(body, type)).toBeUndefined();
});

it.each([
  [{ query: '# query\nmutation Pay { pay }' }, 'Pay'],
  [{ query: BOTH, operationName: 'Save' }, 'Save'],
  [[{ query: '{ a }' }, { query: 'mutation Save { b }' }], 'Save'],
  [{ query: BOTH }],
  [[{ query: '{ a }' }, { id: 'persisted' }]],
  [{ operationName: 'List', extensions: { persistedQuery: { sha256Hash: 'abc' } } }],
  [{ query: '{ a }', name: 'A saved search' }],
  [{ query: 'DELETE FROM orders' }],
  [{ query: '' }],
  [[]],
])('takes %j for a write', (body, operation) => {
  expect(post(body)).toEqual({ operation });
});

it.each([
  ['https://api.shop.co.uk', 'https://www.shop.co.uk', true],
  ['http://localhost:4000', 'http://localhost:3000', true],
  ['wss://live.shop.test', 'https://shop.test', true],
  ['https://a.co.uk', 'https://b.co.uk', false],
  ['https://a.github.io', 'https://b.github.io', false],
  ['http://10.0.0.1', 'http://192.168.0.1', false],
  ['https://shop.test', 'about:blank', false],
])('knows whether %s is on the site of %s', (url, page, isOwn) => {
  expect(isOwnSite({ url }, page)).toBe(isOwn);
});
