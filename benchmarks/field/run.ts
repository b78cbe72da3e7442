// npm run bench -- field [flags]           installs and builds the workspace first
// node benchmarks/run.mjs field [flags]    runs at once, on the last build
//
// README.md has the flags.
import { writeFile } from 'node:fs/promises';
import { appIds, type ListedApp, loadApp } from './catalog.js';
import { messageOf } from './evidence.js';
import { type Flags, parseFlags } from './flags.js';
import { uninstall } from './install.js';
import { report } from './report.js';
import { type AppResult, addEntry, progressLine } from './results.js';
import { select } from './selection.js';

/** Gives `undefined` if the flags select nothing of it. */
async function prepare(id: string, flags: Flags): Promise<ListedApp | undefined> {
  const app = select(await loadApp(id), flags.selection);
  if (app.tasks.length + app.commands.length + app.extractions.length === 0) return undefined;
  if (flags.version !== undefined && !app.versions.includes(flags.version)) {
    throw new Error(`There is no version ${flags.version}. Choose from ${app.versions.join(', ')}.`);
  }
  if (flags.reinstall) for (const version of app.versions) await uninstall(app, version);
  return app;
}

async function check(ids: string[], flags: Flags): Promise<boolean> {
  const { checkApp } = await import('./check.js');
  const passes: boolean[] = [];
  for (const id of ids) {
    try {
      const app = await prepare(id, flags);
      if (!app) continue;
      for (const version of flags.version ? [flags.version] : app.versions) passes.push(await checkApp(app, version));
    } catch (error) {
      console.error(`${id} failed: ${messageOf(error)}`);
      passes.push(false);
    }
  }
  if (passes.length === 0) throw new Error('The flags select nothing.');
  return passes.every(Boolean);
}

async function score(ids: string[], flags: Flags): Promise<boolean> {
  const { scoreApp } = await import('./score/app.js');
  const results: AppResult[] = [];
  for (const id of ids) {
    const result: AppResult = { name: id, heldOut: false, totals: {}, entries: [] };
    try {
      const app = await prepare(id, flags);
      if (!app) continue;
      // The total of one task is its verdict.
      if (app.heldOut && (flags.selection.text || flags.selection.kinds)) {
        console.error(`${app.name} is held out, so --task and --kind leave it out.`);
        continue;
      }
      Object.assign(result, { name: app.name, heldOut: app.heldOut });
      console.error(app.name);
      await scoreApp(app, flags, (entry) => {
        addEntry(result, entry);
        console.error(progressLine(result, entry));
      });
    } catch (error) {
      result.error = messageOf(error);
      console.error(`${id} failed: ${result.error}`);
    }
    results.push(result);
    if (flags.json) await writeFile(flags.json, `${JSON.stringify({ via: flags.via, results }, null, 2)}\n`);
  }
  if (results.length === 0) throw new Error('The flags select nothing.');
  console.log(report(results));
  return results.every(({ error }) => error === undefined);
}

try {
  const flags = parseFlags(process.argv.slice(2));
  const passed = await (flags.check ? check : score)(flags.apps ?? appIds(), flags);
  process.exitCode = passed ? 0 : 1;
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
