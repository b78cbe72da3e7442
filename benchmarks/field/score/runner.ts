// A runner has Engram do a task, through the library or through the command.
import { readFile } from 'node:fs/promises';
import type { Download, EngramError, StorageState } from '@engram/core';
import type { Task, Values } from '../app.js';
import type { Screen } from '../evidence.js';
import type { Site } from '../site.js';
import type { Claim } from './verdict.js';

export interface RunnerOptions {
  site: Site;
  task: Task<unknown>;
  /** Holds this task's memory and downloads, and no other's. */
  folder: string;
  login?: StorageState;
  /** For each step. */
  timeoutMs: number;
}

export interface RunOptions {
  withAgent: boolean;
  /** A link that the agent follows first, by mistake. */
  wrongTurn?: string;
}

export interface Runner {
  run(values: Values, options: RunOptions): Promise<RunReport>;
  close(): Promise<void>;
}

export type CreateRunner = (options: RunnerOptions) => Runner;

export interface RunReport {
  claim: Claim;
  /** A run that failed has none. */
  screen?: Screen;
  durationMs?: number;
}

/** No model takes part, and no setting of the person who runs this. */
export function clearEngramEnvironment(): void {
  for (const name of Object.keys(process.env)) {
    if (/^ENGRAM_(?!BROWSER$)|_API_KEY$/.test(name)) delete process.env[name];
  }
}

export function describeError({ code, facts, message }: Partial<EngramError>): string {
  return `[${[code ?? 'raw exception', facts?.reason].filter(Boolean).join(', ')}] ${message}`;
}

export function readDownloads(downloads: Download[]): Promise<Screen['downloads']> {
  return Promise.all(downloads.map(async ({ name, path }) => ({ name, content: await readFile(path) })));
}
