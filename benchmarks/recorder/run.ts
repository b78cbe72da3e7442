// Random gestures on generated pages: npm run bench -- recorder [--cases 10000] [--seed N] [--case SEED] [--verbose]
import { parseArgs } from 'node:util';
import { MemoryStore } from '@engram/cache';
import type { Session } from '@engram/cdp';
import { Engram } from '@engram/core';
import { hostOf } from '@engram/core/host';
import { GESTURES } from '../../testing/gestures/gestures.js';
import { figures, runTrials, type Stage, type Trial, WANTED } from '../../testing/gestures/trials.js';
import { startSite } from '../../testing/site.js';

/** Runs from different seeds share no case. */
const CASES_PER_SEED = 1_000_000;
/** A case mostly waits for its page. */
const TABS = 3;
const VERDICTS: Trial['verdict'][] = ['same', 'unsaved', 'refused', 'wrong'];

const { values: flags } = parseArgs({
  options: {
    cases: { type: 'string', default: '10000' },
    seed: { type: 'string', default: '1' },
    case: { type: 'string' },
    verbose: { type: 'boolean' },
  },
});
const isSingle = flags.case !== undefined;
const [first, count] = isSingle ? [Number(flags.case), 1] : [Number(flags.seed) * CASES_PER_SEED, Number(flags.cases)];
if (!Number.isInteger(first) || !Number.isInteger(count) || count < 1) {
  console.error('--cases, --seed and --case take whole numbers, and --cases one above 0');
  process.exit(2);
}

async function stageIn(engram: Engram): Promise<Stage> {
  const page = await (await engram.newContext()).newPage();
  const { session } = hostOf(page).driver as unknown as { session: Session };
  return { page, session, site: await startSite({}) };
}

const started = performance.now();
const engram = await Engram.launch({ cacheBackend: new MemoryStore(), logLevel: 'silent' });
const stages = await Promise.all(Array.from({ length: isSingle ? 1 : TABS }, () => stageIn(engram)));
const trials = await runTrials(stages, first, count).finally(() =>
  Promise.all([engram.close(), ...stages.map(({ site }) => site.close())]),
);

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
const { wrong, saved, replayed } = figures(trials);
if (isSingle) console.dir(trials[0], { depth: null, maxStringLength: null });
else {
  console.log(`| Gesture | ${VERDICTS.join(' | ')} |\n| --- |${' ---: |'.repeat(VERDICTS.length)}`);
  for (const kind of Object.keys(GESTURES)) {
    const counts = VERDICTS.map(
      (verdict) => trials.filter((each) => each.kind === kind && each.verdict === verdict).length,
    );
    console.log(`| ${kind} | ${counts.join(' | ')} |`);
  }
  for (const { seed, kind, verdict, details } of trials) {
    const { html: _, ...brief } = details;
    if (verdict !== 'same' && (verdict !== 'unsaved' || flags.verbose))
      console.log(seed, kind, verdict, JSON.stringify(brief));
  }
  console.log(`\n${count} cases in ${Math.round((performance.now() - started) / 1000)} s. See one with --case SEED.`);
  console.log(`Wrong: ${wrong.length} (wanted: 0)`);
  console.log(`Saved, of those with no touch or pen: ${percent(saved)} (wanted: ${percent(WANTED.saved)})`);
  console.log(`Replayed alike, of those saved: ${percent(replayed)} (wanted: ${percent(WANTED.replayed)})`);
}
if (wrong.length > 0 || (!isSingle && (saved < WANTED.saved || replayed < WANTED.replayed))) process.exitCode = 1;
