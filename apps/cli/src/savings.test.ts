import type { Tally } from '@engram/cache';
import { expect, it } from 'vitest';
import { savingsIn } from './savings.js';

const rows = (day: string, site: string, subject: string, amounts: Record<string, number>): Tally[] =>
  Object.entries(amounts).map(([name, amount]) => ({ day, site, subject, name, amount }) as Tally);

it('sets each replay against the mean time of the same thing’s lessons, whatever their day', () => {
  const { totals, days, sites } = savingsIn([
    ...rows('2026-03-02', 'a', 'pay', { hits: 2, heals: 1, tokensSaved: 360, replayMs: 600 }),
    ...rows('2026-03-01', 'a', 'pay', { misses: 2, lessons: 2, lessonMs: 8000 }),
    ...rows('2026-03-02', 'b', 'pay', { misses: 1, hits: 5, replayMs: 100 }),
  ]);
  expect(totals).toEqual({ hits: 7, heals: 1, misses: 3, tokensSaved: 360, msSaved: 3 * 4000 - 600 });
  expect(days.map(({ day, msSaved }) => [day, msSaved])).toEqual([
    ['2026-03-01', 0],
    ['2026-03-02', 11_400],
  ]);
  expect(sites[1]).toMatchObject({ site: 'b', hits: 5, msSaved: 0 });
});

it('tells a store that counts nothing from one that has not been used', () => {
  expect([savingsIn(undefined).counted, savingsIn([]).counted]).toEqual([false, true]);
});
