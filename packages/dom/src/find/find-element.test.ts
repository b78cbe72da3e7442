import { expect, it, vi } from 'vitest';
import { scriptedPage } from '../../test/scripted-driver.js';
import { missError } from '../errors.js';
import { findElement } from './find-element.js';
import { NOT_FOUND } from './locate.js';

const noMatch = (more = {}) => ({ misses: [NOT_FOUND], refusal: () => missError(NOT_FOUND, 'button'), ...more });

async function refusedAfter({ call, driver, now }, source) {
  await expect(findElement(call, driver, source)).rejects.toMatchObject({ code: 'not_found' });
  return now();
}

it('watches a still page until the deadline, and then says what was missing', async () => {
  const page = scriptedPage({}, { timeoutMs: 5000 });
  expect(await refusedAfter(page, { look: async () => noMatch() })).toBe(5000);
});

it.each([
  ['settled', 520],
  ['idle', 2270],
])('refuses once the page is %s, if the source says so', async (finalWhen, ms) => {
  const page = scriptedPage({ mutation: 400 });
  expect(await refusedAfter(page, { look: async () => noMatch({ finalWhen }) })).toBe(ms);
});

it('gives up on a still page where the policies do, but not while it is at work', async () => {
  const page = scriptedPage({ request: 4000 }, { policies: { giveUpAfterMs: 500 } });
  expect(await refusedAfter(page, { look: async () => noMatch() })).toBe(4000);
});

it('falls back only once the page has settled, and after a look at the settled page', async () => {
  const { call, driver, now } = scriptedPage({ request: 800 });
  const looks = [];
  const look = async ({ settled }) => looks.push(settled) && noMatch();
  const fallBack = async () => ({ match: now() });
  expect([await findElement(call, driver, { look, fallBack }), looks.at(-1)]).toEqual([800, true]);
});

it('restores what the page has undone before it falls back', async () => {
  const { call, driver } = scriptedPage();
  const [restore, fallBack] = [vi.fn(async () => true), vi.fn()];
  const look = async () => (restore.mock.calls.length > 0 ? { match: 'the row' } : noMatch());
  expect(await findElement(call, driver, { look, fallBack }, restore)).toBe('the row');
  expect(fallBack).not.toHaveBeenCalled();
});

it.each([
  ['is absent', {}, true],
  ['must be found in place', { inPlace: true }, false],
  ['has equals', { misses: [{ ...NOT_FOUND, code: 'ambiguous' }] }, false],
])('when the element %s, whether it scrolls is as expected', async (_, more, scrolls) => {
  const page = scriptedPage();
  await refusedAfter(page, { look: async () => noMatch({ finalWhen: 'settled', ...more }) });
  expect(page.invoked.includes('windowedScrollers')).toBe(scrolls);
});
