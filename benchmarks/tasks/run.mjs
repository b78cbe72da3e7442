// What replay and recording cost: beside warm `act`, beside an agent that is not recorded, and over 1,000 replays.
import { parseArgs } from 'node:util';
import { describeMachine, withSite } from '../speed/harness.mjs';
import { leaks } from './leaks.mjs';
import { recording } from './recording.mjs';
import { replay } from './replay.mjs';

const PARTS = { replay, recording, leaks };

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
