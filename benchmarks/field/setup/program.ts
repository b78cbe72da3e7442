import { spawn } from 'node:child_process';
import { once } from 'node:events';

export interface ProgramOptions {
  cwd?: string;
  /** Added to this process's environment. */
  env?: Record<string, string>;
  input?: string;
}

export interface ProgramOutput {
  stdout: string;
  stderr: string;
  /** Its exit code, or the signal that ended it. */
  status: number | NodeJS.Signals;
}

/** Runs a program to its end, and gives its stdout. If it fails, the error holds the last of what it printed. */
export async function runProgram(program: string, args: string[], options: ProgramOptions = {}): Promise<string> {
  const { stdout, stderr, status } = await captureProgram(program, args, options);
  if (status === 0) return stdout;
  const output = `${stdout.slice(-2000)}\n${stderr.slice(-2000)}`.trim();
  throw new Error(`\`${[program, ...args].join(' ').slice(0, 200)}\` ended with ${status}.\n${output}`);
}

/** Runs a program to its end, whatever that is. */
export async function captureProgram(program: string, args: string[], options: ProgramOptions): Promise<ProgramOutput> {
  const child = spawn(program, args, { cwd: options.cwd, env: { ...process.env, ...options.env } });
  let [stdout, stderr] = ['', ''];
  child.stdout.setEncoding('utf8').on('data', (text: string) => (stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
  // A program that ends without reading its input is judged by its exit code.
  child.stdin.on('error', () => {}).end(options.input);

  const [code, signal] = await once(child, 'close');
  return { stdout, stderr, status: code ?? signal };
}
