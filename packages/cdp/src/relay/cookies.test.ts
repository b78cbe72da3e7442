import { expect, it } from 'vitest';
import { CookieFilter } from './cookies.js';

it('shows a cookie only if the browser would send it to a host that was opened', () => {
  const filter = new CookieFilter();
  for (const url of ['https://app.shop.test:8443/orders', 'about:blank']) filter.opened(url);
  const domains = ['app.shop.test', '.app.shop.test', '.shop.test', 'shop.test', 'admin.shop.test', '.p.shop.test', ''];
  expect(domains.filter((domain) => filter.shows({ domain }))).toEqual(domains.slice(0, 3));
});
