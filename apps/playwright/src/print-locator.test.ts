import { locatorFor } from '@engram/protocol/locator';
import { expect, it } from 'vitest';
import { printLocator } from './print-locator.js';

/** Stands in for a page or a locator, and writes down the calls that led to it. */
const spy = (calls) =>
  new Proxy(() => calls, {
    get:
      (_, method) =>
      (...args) =>
        spy(`${calls}.${method}(${args.map(written).join(', ')})`),
  });
const written = (value) =>
  typeof value === 'function'
    ? value()
    : value.constructor === Object
      ? `{${Object.entries(value)
          .map(([key, each]) => `${key}: ${written(each)}`)
          .join(', ')}}`
      : String(value);
const printed = (tree) => printLocator(spy('page'), { scopes: [], ...tree })();

const save = { by: 'role', role: 'button', name: { text: 'Save' } };
const scope = (selector, axis) => ({ kind: 'selector', selector, axis });

it('searches inside each scope, and applies conditions to the element', () => {
  const scopes = [
    scope({ by: 'css', css: '*', where: ['@id'] }, 'self'),
    scope({ by: 'css', css: 'li', hasText: [{ text: 'Bob' }] }),
  ];
  expect(printed({ scopes, selectors: [save] })).toBe(
    'page.locator(css=li).filter({has: page.getByText(Bob, {exact: true})})' +
      '.getByRole(button, {name: Save, exact: true}).locator(xpath=self::*[@id])',
  );
});

it('takes any of the selectors and guesses, and then counts', () => {
  const tree = {
    selectors: [{ by: 'role', role: 'link' }],
    guesses: [{ by: 'css', css: 'a' }],
    pick: { by: 'position', index: -1 },
  };
  expect(printed(tree)).toBe('page.getByRole(link, {}).or(page.locator(css=a)).nth(-1)');
});

it('enters frames, and tells twins apart', () => {
  const frames = [{ role: 'iframe', name: '', owners: [] }];
  const tree = locatorFor({ role: 'text', name: 'Save', owners: [], frames, twin: { attribute: 'id', value: 'foot' } });
  expect(printed(tree)).toMatch(
    /^page.locator\(css=iframe\).*contentFrame\(\).getByText\(Save.*\.and\(.*contentFrame\(\).locator\(css=\[id="foot"\]\)\)$/,
  );
});
