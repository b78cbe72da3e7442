// npm run bench -- sabotage [--app a,b] [--task text] [--kind a,b]
//
// ../README.md has the method.

import { appIds, latestVersion, loadApp } from '../catalog.js';
import { messageOf } from '../evidence.js';
import { parseFlags } from '../flags.js';
import { clearEngramEnvironment } from '../score/runner.js';
import { withSharedBrowser } from '../score/shared-tab.js';
import { select } from '../selection.js';
import { withSite } from '../site.js';
import { KINDS } from './plan.js';
import { type Attempt, sabotageTask } from './task.js';

const WANTED_SHARE = 0.95;

const count = (attempts: Attempt[], verdict: Attempt['verdict']): number =>
  attempts.filter((attempt) => attempt.verdict === verdict).length;

function row(title: string, attempts: Attempt[]): string {
  const counts = (['stopped', 'listed as unchecked', 'missed', 'not applied'] as const).map((each) =>
    count(attempts, each),
  );
  return `| ${[title, attempts.length, ...counts].join(' | ')} |`;
}

clearEngramEnvironment();
const { apps = appIds(), selection } = parseFlags(process.argv.slice(2));
const rows: string[] = [];
const all: Attempt[] = [];
for (const id of apps) {
  const app = select(await loadApp(id), selection);
  if (app.tasks.length === 0 || (app.heldOut && (selection.text || selection.kinds))) continue;
  const attempts: Attempt[] = [];
  await withSite(app, latestVersion(app), (site) =>
    withSharedBrowser(site, async (browser) => {
      for (const task of app.tasks.filter(({ signedOut }) => !signedOut)) {
        const own = await sabotageTask(browser, task).catch((error): Attempt[] => {
          if (!app.heldOut) console.error(`${app.name}, ${task.name}: left out: ${messageOf(error).split('\n')[0]}`);
          return [];
        });
        attempts.push(...own);
        for (const { kind, field, verdict } of app.heldOut ? [] : own)
          console.error(`${app.name}, ${task.name}: ${kind} in ${field}: ${verdict}`);
      }
    }),
  );
  rows.push(row(app.heldOut ? `${app.name} (held out)` : app.name, attempts));
  all.push(...attempts);
}

const share = count(all, 'stopped') / (all.length - count(all, 'not applied'));
console.log(
  '| | Tried | Stopped | Listed as unchecked | Missed | Not applied |\n| --- | ---: | ---: | ---: | ---: | ---: |',
);
const byKind = KINDS.map((kind) =>
  row(
    `Of the ${kind}`,
    all.filter((attempt) => attempt.kind === kind),
  ),
);
console.log([...rows, ...byKind, row('**All**', all)].join('\n'));
console.log(`\n${(share * 100).toFixed(1)}% were stopped before the server.`);
process.exitCode = share >= WANTED_SHARE && count(all, 'missed') === 0 ? 0 : 1;
