import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { EngramError, TaskResult } from '@engram/core';
import type { Values } from '../app.js';
import { type Screen, ScreenUnavailable } from '../evidence.js';
import { captureProgram } from '../setup/program.js';
import { describeError, type Runner, type RunnerOptions, type RunReport, readDownloads } from './runner.js';

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
const ENGRAM = pathOf('../../../apps/cli/dist/bin.js');
const AGENT = [process.execPath, '--import', pathOf('../../typescript.mjs'), pathOf('agent-program.ts')];

type Output = Pick<TaskResult, 'source' | 'downloads'> | { error: Partial<EngramError> };

export function cliRunner(options: RunnerOptions): Runner {
  return { run: (values, { withAgent }) => replay(options, values, withAgent), close: async () => {} };
}

async function replay(options: RunnerOptions, values: Values, withAgent: boolean): Promise<RunReport> {
  const { site, task, folder, login, timeoutMs } = options;
  const args = ['replay', task.name, '--url', site.server.url + task.start, '--json'];
  args.push('--timeout', String(timeoutMs), '--store', join(folder, 'memory.db'));
  const env: Record<string, string> = {};

  for (const [name, value] of Object.entries(values)) {
    const text = String(value);
    if (Array.isArray(value))
      for (const item of value.length > 0 ? value : ['']) args.push('--var', `${name}[]=${item}`);
    else if (task.secrets?.includes(name)) {
      env[name] = text;
      args.push('--secret', name);
    } else args.push('--var', `${name}=${text}`);
  }
  if (login) {
    env.ENGRAM_STORAGE_STATE = join(folder, 'login.json');
    await writeFile(env.ENGRAM_STORAGE_STATE, JSON.stringify(login));
  }
  if (withAgent) args.push('--', ...AGENT, site.app.id, site.version, task.name, JSON.stringify(values));

  const { stdout, stderr } = await captureProgram(process.execPath, [ENGRAM, ...args], { cwd: folder, env });
  if (stdout.trim() === '') throw new Error(`\`engram replay\` printed no result.\n${stderr}`);
  return reportOf(JSON.parse(stdout), stderr);
}

async function reportOf(output: Output, stderr: string): Promise<RunReport> {
  if ('error' in output) {
    return output.error.code === 'agent_failed'
      ? { claim: { by: 'nobody', verdict: 'script failed', error: stderr.trim() } }
      : { claim: { by: 'nobody', verdict: 'refused', error: describeError(output.error) } };
  }
  // The command's result has neither of these, so they are taken from its notes.
  const miss = /^The miss: (.*)/m.exec(stderr)?.[1];
  const unsaved = /was done, but not remembered: (.*)/.exec(stderr)?.[1];
  return {
    claim: output.source === 'agent' ? { by: 'agent', miss, unsaved } : { by: 'memory' },
    screen: closedScreen(await readDownloads(output.downloads)),
  };
}

/** The command closes its tab before it exits. */
function closedScreen(downloads: Screen['downloads']): Screen {
  return {
    downloads,
    get url(): string {
      throw new ScreenUnavailable();
    },
    get text(): string {
      throw new ScreenUnavailable();
    },
  };
}
