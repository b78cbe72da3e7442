import { expect, it } from 'vitest';
import { report } from './report.js';
import { type AppResult, addEntry, progressLine } from './results.js';
import type { Entry } from './score/app.js';

const WRONG: Entry = { section: 'tasks', title: 'close a ticket', verdict: 'wrong', causes: ['closed another'] };
const right = (replayMs: number): Entry => ({
  section: 'tasks',
  title: 'open a ticket',
  verdict: 'right',
  causes: [],
  time: { replayMs, plainMs: 1000 },
});

function resultOf(name: string, heldOut: boolean, entries: Entry[]): AppResult {
  const result: AppResult = { name, heldOut, totals: {}, entries: [] };
  for (const entry of entries) addEntry(result, entry);
  return result;
}

it('totals the apps, with the median of all their time ratios', () => {
  const text = report([resultOf('A', false, [right(3000), WRONG]), resultOf('B', false, [right(500), right(700)])]);
  expect(text).toContain('| B | 2 | 2 | 0 | 0 | 0 | 0 | 0 | 0 | 0 | 0 | 0.60× |');
  expect(text).toContain('| **All** | 4 | 3 | 0 | 0 | 0 | 1 | 0 | 0 | 0 | 0 | 0.70× |');
  expect(text).toContain('- close a ticket (tasks): **wrong**\n  - closed another');
});

it('puts held-out apps first', () => {
  expect(report([resultOf('A', false, [WRONG]), resultOf('B', true, [WRONG])])).toMatch(
    /^## Held-out apps.*\| B \|.*## Other apps/s,
  );
});

it('names no task and no cause of a held-out app', () => {
  const result = resultOf('A', true, [WRONG]);
  expect(report([result]) + JSON.stringify(result)).not.toMatch(/ticket|another/);
  expect(progressLine(result, WRONG)).not.toMatch(/ticket|wrong/);
});
