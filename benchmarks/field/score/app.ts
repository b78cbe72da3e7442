// Scores all that an app has.
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Task, TaskKind } from '../app.js';
import { withBrowser } from '../browser.js';
import { type ListedApp, latestVersion } from '../catalog.js';
import { ScreenUnavailable } from '../evidence.js';
import { withTemporaryFolder } from '../setup/temporary-folder.js';
import { type Site, withSite } from '../site.js';
import { cliRunner } from './cli-runner.js';
import { scoreCommand } from './command.js';
import { scoreExtraction } from './extraction.js';
import { libraryRunner } from './library-runner.js';
import { clearEngramEnvironment } from './runner.js';
import { withSharedBrowser } from './shared-tab.js';
import { type Bench, scoreTask, type TaskScore } from './task.js';
import { recordBeforeUpgrade, replayAfterUpgrade } from './upgrade.js';
import type { Score } from './verdict.js';

// Engram watches for a missing element until its deadline, so short ones make refusals cheap.
const STEP_TIMEOUT_MS = 5000;
const COMMAND_TIMEOUT_MS = 2000;
const EXTRACTION_TIMEOUT_MS = 5000;

const RUNNERS = { library: libraryRunner, cli: cliRunner };

export interface ScoreOptions {
  via: keyof typeof RUNNERS;
  /** Stretches Engram's timeouts, for a slow machine. */
  timeoutFactor?: number;
  /** Scores this version, in place of the last, and no upgrade. */
  version?: string;
  /** Each demonstration after the first begins with a wrong turn. */
  wrongTurn?: boolean;
}

export interface Entry extends TaskScore {
  section: 'tasks' | 'upgrades' | 'commands' | 'extractions';
  title: string;
  kind?: TaskKind;
}

/** Calls `report` with each score as it is reached, so that a failure later on loses none. */
export async function scoreApp(app: ListedApp, options: ScoreOptions, report: (entry: Entry) => void): Promise<void> {
  clearEngramEnvironment();
  const { via, timeoutFactor = 1, version = latestVersion(app) } = options;
  const withBench = <T>(site: Site, use: (bench: Bench) => Promise<T>): Promise<T> =>
    withBrowser((browser) =>
      use({
        site,
        browser,
        createRunner: RUNNERS[via],
        timeoutMs: STEP_TIMEOUT_MS * timeoutFactor,
        wrongTurn: options.wrongTurn,
      }),
    );

  await withSite(app, version, async (site) => {
    await withBench(site, async (bench) => {
      for (const task of app.tasks) await reportTask('tasks', task, scoreTask(bench, task), report);
    });
    if (via !== 'library' || app.commands.length + app.extractions.length === 0) return;
    await withSharedBrowser(site, async (browser) => {
      for (const command of app.commands) {
        const score = await scoreCommand(browser, command, COMMAND_TIMEOUT_MS * timeoutFactor);
        report({ section: 'commands', title: command.words, ...score });
      }
      for (const extraction of app.extractions) {
        const score = await scoreExtraction(browser, extraction, EXTRACTION_TIMEOUT_MS * timeoutFactor);
        report({ section: 'extractions', title: extraction.intent, ...score });
      }
    });
  });

  if (options.version !== undefined || app.versions.length === 1 || app.tasks.length === 0) return;
  await scoreUpgrades(app, (version, use) => withSite(app, version, (site) => withBench(site, use)), report);
}

async function scoreUpgrades(
  app: ListedApp,
  onVersion: (version: string, use: (bench: Bench) => Promise<void>) => Promise<void>,
  report: (entry: Entry) => void,
): Promise<void> {
  const recorded = new Map<Task<unknown>, string>();
  await withTemporaryFolder('upgrade', async (memories) => {
    await onVersion(app.versions[0], async (bench) => {
      for (const task of app.tasks) {
        const folder = await mkdtemp(join(memories, 'task-'));
        const recording = recordBeforeUpgrade(bench, task, folder).then((failure) => {
          if (!failure) recorded.set(task, folder);
          return failure;
        });
        await reportTask('upgrades', task, recording, report);
      }
    });
    await onVersion(latestVersion(app), async (bench) => {
      for (const [task, folder] of recorded) {
        await reportTask('upgrades', task, replayAfterUpgrade(bench, task, folder), report);
      }
    });
  });
}

/** A task that only its last screen can judge is left out where there is no such screen. */
async function reportTask(
  section: Entry['section'],
  { name, kind }: Task<unknown>,
  scoring: Promise<Score | undefined>,
  report: (entry: Entry) => void,
): Promise<void> {
  try {
    const score = await scoring;
    if (score) report({ section, title: name, kind, ...score });
  } catch (error) {
    if (!(error instanceof ScreenUnavailable)) throw error;
    console.error(`  left out: "${name}" is judged by its last screen, which the command does not keep`);
  }
}
