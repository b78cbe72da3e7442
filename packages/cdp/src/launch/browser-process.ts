import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import type { Socket } from 'node:net';
import { pipeTransport } from '../protocol/pipe.js';
import type { Transport } from '../protocol/transport.js';
import { type BrowserExit, quote } from './errors.js';

const KEPT_OUTPUT_CHARS = 16_384;
const MAX_LINE = 400;
/** Chrome repeats these on any machine without a desktop, and page text in console lines is not ours to pass on. */
const NOISE = /^\s*$|dbus|:CONSOLE[(:]|^#\d+ 0x/;
const WORTH_QUOTING_LATER = /FATAL|Received signal|out of memory/i;

/** A running browser and its child processes, which share its process group. */
export class BrowserProcess {
  readonly pid: number;
  readonly transport: Transport;
  readonly exited: Promise<unknown>;
  /** Its child processes have exited too: they share its stderr, which closes with the last of them. */
  readonly groupExited: Promise<unknown>;

  readonly #child: ChildProcess;
  #output = '';
  #killed = false;

  /** Rejects with the system's error if the program cannot be run at all. */
  static async start(path: string, flags: readonly string[], env: NodeJS.ProcessEnv): Promise<BrowserProcess> {
    const child = spawn(path, flags, {
      env,
      detached: process.platform !== 'win32',
      stdio: ['ignore', 'pipe', 'pipe', 'pipe', 'pipe'],
    });
    if (child.pid !== undefined) return new BrowserProcess(child, child.pid);
    return new Promise((_, reject) => child.once('error', reject));
  }

  private constructor(child: ChildProcess, pid: number) {
    const [, stdout, stderr, toBrowser, fromBrowser] = child.stdio as unknown as [null, Socket, Socket, Socket, Socket];
    this.pid = pid;
    this.#child = child;
    this.exited = new Promise((resolve) => child.once('exit', resolve));
    this.groupExited = Promise.all([this.exited, new Promise((resolve) => stderr.once('close', resolve))]);
    this.transport = pipeTransport(toBrowser, fromBrowser, () => ({
      reason: 'its process ended',
      seen: quote(this.output.filter((line) => WORTH_QUOTING_LATER.test(line))),
    }));

    child.unref();
    for (const stream of [stdout, stderr]) {
      stream.unref().setEncoding('utf8');
      stream.on('error', () => {});
      stream.on('data', (text: string) => {
        this.#output = (this.#output + text).slice(-KEPT_OUTPUT_CHARS);
      });
    }
  }

  /** The last lines that it printed. */
  get output(): string[] {
    const lines = this.#output.split(/\r?\n/).filter((line) => !NOISE.test(line));
    return lines.map((line) => line.slice(0, MAX_LINE));
  }

  get exitInfo(): BrowserExit {
    const { exitCode, signalCode } = this.#child;
    const how = exitCode === null ? `was ended by ${signalCode ?? 'force'}` : `exited with code ${exitCode}`;
    return { how, output: this.output };
  }

  /** Acts only once, since afterwards the id may be given to another process. */
  kill(): void {
    if (this.#killed) return;
    this.#killed = true;
    if (process.platform === 'win32') {
      if (this.#child.exitCode === null)
        spawnSync('taskkill', ['/pid', `${this.pid}`, '/T', '/F'], { windowsHide: true });
      return;
    }
    try {
      process.kill(-this.pid, 'SIGKILL');
    } catch {
      // The group is empty already.
    }
  }
}
