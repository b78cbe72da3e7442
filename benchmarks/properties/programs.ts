// Random programs on generated apps: npm run bench -- programs [--cases 5000] [--seed N] [--case SEED]
import { runTrials, shareAlone, type Trial, WANTED_ALONE } from '../../testing/programs/trials.js';
import { percent, runCases } from './cases.js';

const VERDICTS: Trial['verdict'][] = ['alone', 'refused', 'wrong'];

const { trials, isSingle, summary } = await runCases(runTrials, 5000);
const wrong = trials.filter(({ verdict }) => verdict === 'wrong');
if (!isSingle) {
  for (const { seed, constructs, verdict, runs } of trials)
    if (verdict !== 'alone') console.log(seed, verdict, `(${constructs.join(', ')})`, runs.at(-1));
  console.log(
    `\n| Construct | ${VERDICTS.join(' | ')} | demonstrations |\n| --- |${' ---: |'.repeat(VERDICTS.length + 1)}`,
  );
  for (const construct of [...new Set(trials.flatMap(({ constructs }) => constructs))].sort()) {
    const own = trials.filter(({ constructs }) => constructs.includes(construct));
    const counts = VERDICTS.map((verdict) => own.filter((each) => each.verdict === verdict).length);
    const mean = own.reduce((sum, { demonstrations }) => sum + demonstrations, 0) / own.length;
    console.log(`| ${construct} | ${counts.join(' | ')} | ${mean.toFixed(1)} |`);
  }
  console.log(`\n${summary}\nWrong: ${wrong.length} (wanted: 0)`);
  console.log(`Ran alone: ${percent(shareAlone(trials))} (wanted: ${percent(WANTED_ALONE)})`);
}
if (wrong.length > 0 || (!isSingle && shareAlone(trials) < WANTED_ALONE)) process.exitCode = 1;
