import { inspect } from 'node:util';
import { expect, it } from 'vitest';
import { RedisStore } from './redis-store.js';
import { parseRedisUrl } from './url.js';

it.each([
  ['redis://cache', { topology: 'single', tls: false, nodes: [{ host: 'cache', port: 6379 }], db: 0 }],
  [' REDISS://[::1]:6380/3\n', { tls: true, nodes: [{ host: '::1', port: 6380 }], db: 3 }],
  ['redis://:p%2Fw@cache/', { username: undefined, password: 'p/w', shown: 'Redis at cache' }],
  ['redis://ada:p@s:s@cache', { username: 'ada', password: 'p@s:s', shown: 'Redis at cache' }],
  [
    'redis+sentinel://a,b:5000/main/2?sentinelPassword=x+y',
    { nodes: [{ port: 26379 }, { port: 5000 }], name: 'main', db: 2, sentinelPassword: 'x+y' },
  ],
  ['rediss+cluster://a,b', { topology: 'cluster', tls: true, nodes: [{ host: 'a' }, { host: 'b' }] }],
])('%j is read', (url, address) => {
  expect(parseRedisUrl(url)).toMatchObject(address);
});

it.each([
  ['', /not in a form/],
  ['http://:hunter2@cache', /not in a form/],
  ['redis://:hunter2/x@cache', /not in a form/],
  ['redis://:hunter2#@cache', /not in a form/],
  ['redis://ada:hunter2', /host or a port/],
  ['redis://:hunter2@cache:99999', /host or a port/],
  ['redis://:hunter2%@cache', /starts no escape/],
  ['redis://:hunter2@a,b', /several hosts/],
  ['redis://cache/hunter2', /not a number/],
  ['redis://cache?password=hunter2', /parameter that is not known/],
  ['redis+sentinel://:hunter2@a', /does not name the primary/],
  ['redis+cluster://:hunter2@a/1', /only database 0/],
])('%j is refused, and not quoted', async (url, problem) => {
  const error = await RedisStore.open(url).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'invalid_option', message: expect.stringMatching(problem) });
  expect(inspect(error)).not.toContain('hunter2');
});

it.each<[unknown, object]>([
  [{}, {}],
  [undefined, {}],
  ['redis://cache', { ttlSeconds: 0 }],
  ['redis://cache', { ttlSeconds: 1.5 }],
  ['redis://cache', { prefix: 7 }],
])('the server %j with %j is refused', async (server, options) => {
  await expect(RedisStore.open(server as string, options)).rejects.toMatchObject({ code: 'invalid_option' });
});
