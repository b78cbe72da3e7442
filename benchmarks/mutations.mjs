// Generated pages under random changes: node benchmarks/mutations.mjs [--cases 10000] [--seed N] [--case SEED] [--tasks]
import { parseArgs } from 'node:util';
import { MemoryStore } from '@engram/cache';
import { Engram } from '@engram/core';
import { fakeModel } from '@engram/llm';
import { figures, inFull, oneLine, tables, WANTED_SHARE } from '../testing/mutations/report.mjs';
import { runCases } from '../testing/mutations/run.mjs';

/** Runs from different seeds share no case. */
const CASES_PER_SEED = 1_000_000;

const {
  values: { tasks: asTask, ...values },
} = parseArgs({
  options: {
    cases: { type: 'string', default: '10000' },
    seed: { type: 'string', default: '1' },
    case: { type: 'string' },
    tasks: { type: 'boolean' },
  },
});
for (const [name, value] of Object.entries(values)) {
  if (!(name === 'cases' ? /^[1-9]\d*$/ : /^\d+$/).test(value)) {
    console.error(`--${name} takes a whole number${name === 'cases' ? ' above 0' : ''}, not ${value}`);
    process.exit(2);
  }
}

const single = values.case !== undefined;
const started = performance.now();
const results = await runCases(
  { Engram, MemoryStore, fakeModel },
  single
    ? { first: Number(values.case), count: 1, detailed: true, asTask }
    : { first: Number(values.seed) * CASES_PER_SEED, count: Number(values.cases), asTask },
);
const { wrong, undone, share } = figures(results);

if (single) console.log(inFull(results[0]));
else {
  const seconds = Math.round((performance.now() - started) / 1000);
  console.log(`${tables(results)}\n`);
  for (const result of [...wrong, ...undone]) console.log(oneLine(result));
  console.log(`\n${results.length} cases in ${seconds} s. See one with --case SEED.`);
  console.log(`Wrong actions: ${wrong.length} (wanted: 0)`);
  console.log(`Meaning-keeping cases done: ${(share * 100).toFixed(2)}% (wanted: ${WANTED_SHARE * 100}%)`);
}
if (wrong.length > 0 || share < WANTED_SHARE) process.exitCode = 1;
