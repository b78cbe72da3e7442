// What replay and recording cost: beside warm `act`, beside an agent that is not recorded, and over 1,000 replays.
import { parseArgs } from 'node:util';
import { DRAWN, VIEWPORT } from '../speed/contenders.mjs';
import { browserPath, describeMachine, race, withSite } from '../speed/harness.mjs';
import { JOBS } from '../speed/jobs.mjs';
import { leaks } from './leaks.mjs';
import { recording } from './recording.mjs';
import { replay } from './replay.mjs';

async function checks(site, { rounds }) {
  await import('../typescript.mjs');
  return (await import('./checks.ts')).checks({
    jobs: JOBS,
    folder: site.folder,
    launchOptions: { browserPath, viewport: VIEWPORT },
    open: (page, job) => page.goto(site.urlOf(job)).then(() => page.evaluate(DRAWN)),
    race: (job, scripts) => race(site, job, scripts, rounds),
  });
}

const PARTS = { replay, checks, recording, leaks };

const { values: flags } = parseArgs({
  options: {
    rounds: { type: 'string', default: '30' },
    replays: { type: 'string', default: '1000' },
    only: { type: 'string', default: '' },
  },
});

describeMachine(flags.rounds);
await withSite(async (site) => {
  for (const [name, part] of Object.entries(PARTS)) {
    if (
      name.includes(flags.only) &&
      !(await part(site, { rounds: Number(flags.rounds), replays: Number(flags.replays) }))
    )
      process.exitCode = 1;
  }
});
