// What is kept of an app's scores. Nothing that would help to debug on a held-out app gets past this file.
import type { Entry } from './score/app.js';
import type { Verdict } from './score/verdict.js';

export interface Totals {
  verdicts: Partial<Record<Verdict, number>>;
  /** Failures that left the data neither as it was nor as was asked. */
  damaged: number;
  /** Refusals in which each check had a part. */
  checked: Record<NonNullable<Entry['checked']>, number>;
  /** Each replay's time over the plain script's, in ascending order. */
  timeRatios: number[];
}

export interface AppResult {
  name: string;
  heldOut: boolean;
  totals: Partial<Record<Entry['section'], Totals>>;
  /** Empty for an app that is held out. */
  entries: Entry[];
  /** The app or the harness failed, and the totals are of what came before. */
  error?: string;
}

export function addEntry(result: AppResult, entry: Entry): void {
  const { section, verdict, damaged, checked, time } = entry;
  const added: Totals = {
    verdicts: { [verdict]: 1 },
    damaged: damaged ? 1 : 0,
    checked: { write: Number(checked === 'write'), outcome: Number(checked === 'outcome') },
    timeRatios: time ? [Number((time.replayMs / time.plainMs).toFixed(2))] : [],
  };
  result.totals[section] = sumTotals([result.totals[section], added]);
  if (!result.heldOut) result.entries.push(entry);
}

export function sumTotals(all: (Totals | undefined)[]): Totals {
  const sum: Totals = { verdicts: {}, damaged: 0, checked: { write: 0, outcome: 0 }, timeRatios: [] };
  for (const { verdicts, damaged, checked, timeRatios } of all.filter((totals) => totals !== undefined)) {
    for (const [verdict, count] of Object.entries(verdicts) as [Verdict, number][]) {
      sum.verdicts[verdict] = (sum.verdicts[verdict] ?? 0) + count;
    }
    sum.damaged += damaged;
    sum.checked.write += checked.write;
    sum.checked.outcome += checked.outcome;
    sum.timeRatios.push(...timeRatios);
  }
  sum.timeRatios.sort((a, b) => a - b);
  return sum;
}

export function progressLine({ heldOut }: AppResult, { section, title, verdict }: Entry): string {
  return heldOut ? `  ${section}: one more` : `  ${section}: ${title}: ${verdict}`;
}
