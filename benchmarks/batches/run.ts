// npm run bench -- batches (speed | footprint | kills | queue) [--job form|fetch|click|shaarli|wagtail] [--rows N] [--rounds N] [--only TEXT] [--kills N] [--seed N]
import { parseArgs } from 'node:util';
import { measureKills, measureQueue } from './faults.js';
import { measureFootprint } from './footprint.js';
import { JOBS, type Job } from './jobs.js';
import { measureSpeed } from './speed.js';

const {
  values: flags,
  positionals: [part = 'speed'],
} = parseArgs({
  allowPositionals: true,
  options: {
    job: { type: 'string' },
    rows: { type: 'string' },
    rounds: { type: 'string', default: '3' },
    only: { type: 'string', default: '' },
    kills: { type: 'string', default: '50' },
    seed: { type: 'string', default: '1' },
  },
});

function chosen<T>(choices: Record<string, T>, name: string): T {
  const choice = choices[name];
  if (!choice) throw new Error(`There is no "${name}". Choose one of ${Object.keys(choices).join(', ')}.`);
  return choice;
}

const rowsOr = (usual: number): number => Number(flags.rows ?? usual);
const faults = { rows: rowsOr(1000), kills: Number(flags.kills), expiries: 5, seed: Number(flags.seed) };

const PARTS: Record<string, [usualJob: string, measure: (job: Job) => Promise<void>]> = {
  speed: ['form', (job) => measureSpeed(job, rowsOr(200), Number(flags.rounds), new RegExp(flags.only))],
  footprint: ['click', (job) => measureFootprint(job, rowsOr(10_000))],
  kills: ['shaarli', (job) => measureKills(job, faults)],
  queue: ['shaarli', (job) => measureQueue(job, faults)],
};

const [usualJob, measure] = chosen(PARTS, part);
await chosen(JOBS, flags.job ?? usualJob)(measure);
