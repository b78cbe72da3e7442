import { spawn } from 'node:child_process';
import { once } from 'node:events';

export interface ProgramOptions {
  cwd?: string;
  /** Added to this process's environment. */
  env?: Record<string, string>;
  input?: string;
}

/** Runs a program to its end, and gives its stdout. If it fails, the error holds the last of what it printed. */
export async function runProgram(program: string, args: string[], options: ProgramOptions = {}): Promise<string> {
  const child = spawn(program, args, { cwd: options.cwd, env: { ...process.env, ...options.env } });
  let [stdout, stderr] = ['', ''];
  child.stdout.setEncoding('utf8').on('data', (text: string) => (stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
  // A program that ends without reading its input is judged by its exit code.
  child.stdin.on('error', () => {}).end(options.input);

  const [code, signal] = await once(child, 'close');
  if (code === 0) return stdout;
  const output = `${stdout.slice(-2000)}\n${stderr.slice(-2000)}`.trim();
  throw new Error(
    `\`${[program, ...args].join(' ').slice(0, 200)}\` ended with ${signal ?? `code ${code}`}.\n${output}`,
  );
}
