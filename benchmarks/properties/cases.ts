// What the property benchmarks share: their flags, and the tabs that run their cases.
import { parseArgs } from 'node:util';
import { MemoryStore } from '@engram/cache';
import type { Session } from '@engram/cdp';
import { Engram } from '@engram/core';
import { hostOf } from '@engram/core/host';
import type { Stage } from '../../testing/gestures/trials.js';
import { startSite } from '../../testing/site.js';

/** Runs from different seeds share no case. */
const CASES_PER_SEED = 1_000_000;
/** A case mostly waits for its page. */
const TABS = 6;

interface CaseResults<Trial> {
  trials: Trial[];
  /** One case was asked for, and has been printed whole. */
  isSingle: boolean;
  verbose: boolean;
  /** How many cases ran, and for how long. */
  summary: string;
}

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

async function stageIn(engram: Engram): Promise<Stage> {
  const page = await (await engram.newContext()).newPage();
  const { session } = hostOf(page).driver as unknown as { session: Session };
  return { page, session, site: await startSite({}) };
}

export async function runCases<Trial>(
  runTrials: (stages: Stage[], first: number, count: number) => Promise<Trial[]>,
  defaultCount: number,
): Promise<CaseResults<Trial>> {
  const { values: flags } = parseArgs({
    options: {
      cases: { type: 'string', default: String(defaultCount) },
      seed: { type: 'string', default: '1' },
      case: { type: 'string' },
      verbose: { type: 'boolean', default: false },
    },
  });
  const isSingle = flags.case !== undefined;
  const [first, count] = isSingle
    ? [Number(flags.case), 1]
    : [Number(flags.seed) * CASES_PER_SEED, Number(flags.cases)];
  if (!Number.isInteger(first) || !Number.isInteger(count) || count < 1) {
    console.error('--cases, --seed and --case take whole numbers, and --cases one above 0');
    process.exit(2);
  }

  const started = performance.now();
  const engram = await Engram.launch({ cacheBackend: new MemoryStore(), logLevel: 'silent' });
  const stages = await Promise.all(Array.from({ length: isSingle ? 1 : TABS }, () => stageIn(engram)));
  const trials = await runTrials(stages, first, count).finally(() =>
    Promise.all([engram.close(), ...stages.map(({ site }) => site.close())]),
  );
  if (isSingle) console.dir(trials[0], { depth: null, maxStringLength: null });
  const summary = `${count} cases in ${Math.round((performance.now() - started) / 1000)} s. See one with --case SEED.`;
  return { trials, isSingle, verbose: flags.verbose, summary };
}
