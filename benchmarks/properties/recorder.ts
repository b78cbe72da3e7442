// Random gestures on generated pages: npm run bench -- recorder [--cases 10000] [--seed N] [--case SEED] [--verbose]
import { GESTURES } from '../../testing/gestures/gestures.js';
import { figures, runTrials, type Trial, WANTED } from '../../testing/gestures/trials.js';
import { percent, runCases } from './cases.js';

const VERDICTS: Trial['verdict'][] = ['same', 'unsaved', 'refused', 'wrong'];

const { trials, isSingle, verbose, summary } = await runCases(runTrials, 10_000);
const { wrong, saved, replayed } = figures(trials);
if (!isSingle) {
  console.log(`| Gesture | ${VERDICTS.join(' | ')} |\n| --- |${' ---: |'.repeat(VERDICTS.length)}`);
  for (const kind of Object.keys(GESTURES)) {
    const counts = VERDICTS.map(
      (verdict) => trials.filter((each) => each.kind === kind && each.verdict === verdict).length,
    );
    console.log(`| ${kind} | ${counts.join(' | ')} |`);
  }
  for (const { seed, kind, verdict, details } of trials) {
    const { html: _, ...brief } = details;
    if (verdict !== 'same' && (verdict !== 'unsaved' || verbose))
      console.log(seed, kind, verdict, JSON.stringify(brief));
  }
  console.log(`\n${summary}`);
  console.log(`Wrong: ${wrong.length} (wanted: 0)`);
  console.log(`Saved, of those with no touch or pen: ${percent(saved)} (wanted: ${percent(WANTED.saved)})`);
  console.log(`Replayed alike, of those saved: ${percent(replayed)} (wanted: ${percent(WANTED.replayed)})`);
}
if (wrong.length > 0 || (!isSingle && (saved < WANTED.saved || replayed < WANTED.replayed))) process.exitCode = 1;
