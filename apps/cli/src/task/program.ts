// Any program as a task's agent.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EngramConfigError, EngramReplayError } from '@engram/base';
import type { AgentContext } from '@engram/core';
import { note } from '../terminal.js';

type ProgramAccess = Omit<AgentContext, 'page'>;

const STDERR = 2;

/** On a terminal it must share our process group in order to read keys, and Ctrl-C then reaches all of it anyway. */
const hasOwnGroup = (): boolean => process.platform !== 'win32' && !process.stdin.isTTY;

function end(child: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (child.pid) process.kill(hasOwnGroup() ? -child.pid : child.pid, signal);
  } catch {
    // It has ended already.
  }
}

function reportUsageIn(file: string, { reportUsage }: ProgramAccess): void {
  try {
    if (existsSync(file)) reportUsage(JSON.parse(readFileSync(file, 'utf8').trim()));
  } catch {
    note('ENGRAM_USAGE_FILE holds no count of tokens, so none is kept.', 'yellow');
  }
}

export async function runProgram(
  [program = '', ...args]: string[],
  context: ProgramAccess,
  reveal: () => Promise<Record<string, string | string[]>>,
  signal: AbortSignal,
): Promise<void> {
  const variables = await reveal();
  const folder = mkdtempSync(join(tmpdir(), 'engram-agent-'));
  const usageFile = join(folder, 'usage.json');
  const env = {
    ...process.env,
    ENGRAM_CDP_URL: context.cdpUrl,
    ENGRAM_TARGET_ID: context.targetId,
    ENGRAM_VARS: JSON.stringify(variables),
    ENGRAM_DONE: JSON.stringify(context.done),
    ENGRAM_USAGE_FILE: usageFile,
  };
  const child = spawn(program, args, { env, stdio: ['inherit', STDERR, STDERR], detached: hasOwnGroup() });
  const ask = (): void => end(child, 'SIGTERM');
  const clear = (): void => {
    if (signal.aborted) end(child, 'SIGKILL');
    rmSync(folder, { recursive: true, force: true });
  };
  signal.addEventListener('abort', ask);
  process.once('exit', clear);

  const [code, killedBy] = await once(child, 'exit').catch(({ code: why }: NodeJS.ErrnoException) => {
    const problem = why === 'ENOENT' ? 'was not found' : `cannot be run (${why})`;
    const remedy =
      'Give the program and each of its arguments as words of their own after --, as in -- python3 agent.py.';
    throw new EngramConfigError('file_not_found', `the program ${JSON.stringify(program)} ${problem}`, { remedy });
  });
  if (code === 0) reportUsageIn(usageFile, context);
  if (!signal.aborted) {
    process.off('exit', clear);
    clear();
  }
  if (code === 0) return;
  const ending = killedBy ? `was ended by ${killedBy}` : `exited with ${code}`;
  throw new EngramReplayError('agent_failed', `${program} ${ending}`, {
    remedy: 'Nothing was remembered. Its output is above.',
    facts: { exitCode: code, signal: killedBy },
  });
}
