// Runs the built command as a user would.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';

export const BIN = fileURLToPath(new URL('../dist/bin.js', import.meta.url));

const BARE_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^ENGRAM_(?!BROWSER$)|_API_KEY$|_COLOR$/.test(name)),
);

export interface Ran {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Where {
  /** By default a new, empty folder. */
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
}

/** It lasts until the run ends. */
export function emptyFolder(): string {
  return realpathSync(mkdtempSync(join(tmpdir(), 'cli-')));
}

/** Unlike `stream/consumers`, it lets a test listen to the stream as well. */
function text(stream: Readable): Promise<string> {
  let all = '';
  stream.setEncoding('utf8').on('data', (chunk) => {
    all += chunk;
  });
  return once(stream, 'end').then(() => all);
}

export function start(
  args: string[],
  { cwd = emptyFolder(), env }: Where = {},
): { child: ChildProcessWithoutNullStreams; ended: Promise<Ran> } {
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env: { ...BARE_ENV, ...env } });
  const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]).then(
    ([[code], stdout, stderr]) => ({ code, stdout, stderr }),
  );
  return { child, ended };
}

/** In a terminal, by util-linux's `script`. Each of `answers` is typed at the next question. All output is in `stdout`. */
export async function inTerminal(args: string[], answers: string[], { cwd, env }: Where): Promise<Omit<Ran, 'stderr'>> {
  const command = [process.execPath, BIN, ...args].map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ');
  const child = spawn('script', ['-qec', `exec ${command}`, '/dev/null'], { cwd, env: { ...BARE_ENV, ...env } });
  const stdout = text(child.stdout);
  child.stdout.on(
    'data',
    (chunk: string) => /\[y\/N\]|Which is it\?/.test(chunk) && child.stdin.write(answers.shift() ?? ''),
  );
  const [code] = await once(child, 'close');
  return { code, stdout: await stdout };
}

export function engram(args: string[], where: Where = {}): Promise<Ran> {
  const { child, ended } = start(args, where);
  child.stdin.on('error', () => {}).end(where.input);
  return ended;
}
