import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';

const START_TIMEOUT_MS = 120_000;
const POLL_INTERVAL_MS = 50;

export interface ServerOptions {
  /** The port that `args` or `env` tell it to listen on, from `freePort`. */
  port: number;
  cwd?: string;
  /** Added to this process's environment. */
  env?: Record<string, string>;
  /** It is ready when this path answers with a status below 500. */
  readyPath?: string;
}

export interface ServerProcess {
  url: string;
  /** The last of what it has printed. */
  output(): string;
  stop(): Promise<void>;
}

const processGroups = new Set<number>();

process.on('exit', () => processGroups.forEach(killGroup));
// A server in a group of its own does not get the terminal's Ctrl-C, and a signal's default action skips `exit`.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Starts a server in a process group of its own, so that its workers end with it, and waits until it answers. */
export async function startServer(program: string, args: string[], options: ServerOptions): Promise<ServerProcess> {
  const { port, cwd, env, readyPath = '/' } = options;
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env },
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  await once(child, 'spawn');
  const group = child.pid as number;
  processGroups.add(group);
  const exited = once(child, 'exit');

  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => (output = (output + text).slice(-4000)));
  }

  const url = `http://127.0.0.1:${port}`;
  const stop = async (): Promise<void> => {
    if (processGroups.delete(group)) killGroup(group);
    await exited;
  };

  const deadline = AbortSignal.timeout(START_TIMEOUT_MS);
  while (!(await answers(url + readyPath, deadline))) {
    if (child.exitCode !== null || child.signalCode !== null || deadline.aborted) {
      await stop();
      throw new Error(`${program} did not answer at ${url}${readyPath}.\n${output}`);
    }
    await sleep(POLL_INTERVAL_MS);
  }
  return { url, output: () => output, stop };
}

async function answers(url: string, signal: AbortSignal): Promise<boolean> {
  const response = await fetch(url, { redirect: 'manual', signal }).catch(() => undefined);
  await response?.body?.cancel();
  return response !== undefined && response.status < 500;
}

/** Its data is thrown away, so there is nothing for a gentler signal to save. */
function killGroup(group: number): void {
  try {
    process.kill(-group, 'SIGKILL');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}
