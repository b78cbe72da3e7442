import { expect, it } from 'vitest';
import { routeOf } from './screen.js';

const at = (query) => routeOf(`https://shop.test/orders?${query}`);

it('tells screens apart by a parameter', () => {
  expect(at('view=open')).not.toEqual(at('view=closed'));
});

// Stored screens lack these parameters, so they would stop matching if one began to count.
it.each([
  ['SEARCH_PARAMETER', 'q=anvil&sort=name&utm_source=mail'],
  ['SECRET_PARAMETER', 'token=abcdef&session=ghijkl'],
])('%s: %s is no part of a screen', (_, query) => {
  expect(at(`view=open&${query}`)).toEqual(at('view=open'));
});
