// What the memory has saved, for `stats` and the report. Every figure was counted or timed, and none is estimated.
import type { Tally } from '@engram/cache';
import type { EngramMemory } from '@engram/core';
import { hostOf, type Measure } from '@engram/core/host';

export interface Figures {
  /** Calls done from memory as it was. */
  hits: number;
  /** Those done from memory after a heal. */
  heals: number;
  /** Those that memory could not do. */
  misses: number;
  /** What the hits and heals cost when they were learned, as the provider or the agent reported it. */
  tokensSaved: number;
  /** The mean time that a model or an agent took over the same thing, less the time from memory. It may be negative. */
  msSaved: number;
}

export interface Savings {
  /** False for a store that keeps no counts, as files do. All the figures are then 0. */
  counted: boolean;
  totals: Figures;
  /** Oldest first, and only those with calls. A day is UTC's, such as `2026-03-09`. */
  days: (Figures & { day: string })[];
  sites: (Figures & { site: string })[];
}

const subjectOf = ({ site, subject }: Tally): string => `${site} ${subject}`;

function sum(rows: Tally[], name: Measure): number {
  return rows.reduce((total, row) => (row.name === name ? total + row.amount : total), 0);
}

function grouped(rows: Tally[], keyOf: (row: Tally) => string): [string, Tally[]][] {
  const groups = new Map<string, Tally[]>();
  for (const row of rows) {
    const key = keyOf(row);
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  return [...groups].sort(([a], [b]) => (a < b ? -1 : 1));
}

export function savingsIn(tallies: Tally[] | undefined): Savings {
  const all = tallies ?? [];
  const learningMs = new Map(
    grouped(all, subjectOf)
      .filter(([, rows]) => sum(rows, 'lessons') > 0)
      .map(([subject, rows]) => [subject, sum(rows, 'lessonMs') / sum(rows, 'lessons')]),
  );
  const msSavedBy = (row: Tally): number => {
    const slowWay = learningMs.get(subjectOf(row));
    // What the rules learned, or another store did, has no time to be compared with.
    if (slowWay === undefined) return 0;
    if (row.name === 'replayMs') return -row.amount;
    return row.name === 'hits' || row.name === 'heals' ? row.amount * slowWay : 0;
  };
  const figuresOf = (rows: Tally[]): Figures => ({
    hits: sum(rows, 'hits'),
    heals: sum(rows, 'heals'),
    misses: sum(rows, 'misses'),
    tokensSaved: sum(rows, 'tokensSaved'),
    msSaved: Math.round(rows.reduce((total, row) => total + msSavedBy(row), 0)),
  });
  return {
    counted: tallies !== undefined,
    totals: figuresOf(all),
    days: grouped(all, ({ day }) => day).map(([day, rows]) => ({ day, ...figuresOf(rows) })),
    sites: grouped(all, ({ site }) => site).map(([site, rows]) => ({ site, ...figuresOf(rows) })),
  };
}

/** Of the memory's scope. `site` is any whole URL on one site. */
export async function savingsOf(memory: EngramMemory, site?: string): Promise<Savings> {
  const { calls, store, config, settings } = hostOf(memory);
  const tallies = await calls.run('stats', {}, {}, async (call) => store && call.race(store.tallies(config.scope)));
  return savingsIn(tallies?.filter((each) => site === undefined || each.site === settings.siteOf(site)));
}
