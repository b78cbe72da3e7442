// npm run bench -- batches (speed | footprint | kills | queue) [--job form|field] [--rows N] [--rounds N] [--only TEXT] [--kills N] [--seed N]
import { parseArgs } from 'node:util';
import { measureKills, measureQueue } from './faults.js';
import { measureFootprint } from './footprint.js';
import { withFieldApp, withOwnForm } from './jobs.js';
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

const rowsOr = (usual: number): number => Number(flags.rows ?? usual);
const faults = { rows: rowsOr(1000), kills: Number(flags.kills), expiries: 5, seed: Number(flags.seed) };
const [rounds, only] = [Number(flags.rounds), new RegExp(flags.only)];

const PARTS: Record<string, () => Promise<void>> = {
  async speed() {
    if (flags.job !== 'field') await withOwnForm((job) => measureSpeed(job, rowsOr(500), rounds, only));
    if (flags.job !== 'form') await withFieldApp((job) => measureSpeed(job, rowsOr(60), rounds, only));
  },
  footprint: () => withOwnForm((job) => measureFootprint(job, rowsOr(10_000))),
  kills: () => withFieldApp((job) => measureKills(job, faults)),
  queue: () => withFieldApp((job) => measureQueue(job, faults)),
};

const measure = PARTS[part];
if (!measure) throw new Error(`There is no part "${part}". Choose one of ${Object.keys(PARTS).join(', ')}.`);
await measure();
