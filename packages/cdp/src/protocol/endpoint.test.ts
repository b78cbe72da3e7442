import { expect, it } from 'vitest';
import { advertisedSocket, parseEndpoint, redirected, versionEndpoint } from './endpoint.js';

it.each([
  ['http://h.test:9222', 'http://h.test:9222/json/version'],
  ['https://h.test/session/1/?key=k#top', 'https://h.test/session/1/json/version?key=k'],
  ['http://h.test/json/version/', 'http://h.test/json/version'],
])('asks %s for its version at %s', (given, asked) => {
  expect(versionEndpoint(parseEndpoint(given)).url.href).toBe(asked);
});

it.each([
  ['keeps a signed query byte for byte', 'http://h.test?s=a%20b~,', 'ws://h.test/b', 'ws://h.test/b?s=a%20b~,'],
  ["prefers the server's own parameter", 'http://h.test?k=1&x=2', 'ws://h.test/b?k=9', 'ws://h.test/b?k=9&x=2'],
  ['corrects a container that names itself', 'http://h.test:81', 'ws://127.0.0.1:9222/b', 'ws://h.test:81/b'],
  ['corrects a wildcard address', 'http://localhost:81', 'ws://0.0.0.0:3000/b', 'ws://localhost:81/b'],
  ['keeps TLS behind a proxy that ends it', 'https://h.test?k=1', 'ws://h.test/b', 'wss://h.test/b?k=1'],
  ['never moves a key from TLS to plain text', 'https://h.test?k=1', 'ws://other.test/b', 'ws://other.test/b'],
])('going to the socket, %s', (_, given, advertised, used) => {
  expect(advertisedSocket(parseEndpoint(given), advertised)?.url.href).toBe(used);
});

it('treats a redirect from https to http on one host as another origin', () => {
  const next = redirected(parseEndpoint('https://h.test/?k=1', { 'X-Key': 'k' }), 'http://h.test/');
  expect([next?.url.href, next?.headers]).toEqual(['http://h.test/', {}]);
});

it('turns a user name and password into a Basic header', () => {
  const { url, headers } = parseEndpoint('wss://ann:p%40ss%é@h.test/');
  expect(url.href).toBe('wss://h.test/');
  expect(headers).toEqual({ authorization: `Basic ${Buffer.from('ann:p@ss%é').toString('base64')}` });
});
