import { accessSync, constants, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { type Machine, placesOn } from './places.js';

export interface FindBrowserOptions {
  /** True by default. A headless shell is then preferred, as it starts faster; it cannot show a window. */
  headless?: boolean;
}

/** The path of an installed Chrome, Chromium or Edge. It only looks: it starts and installs nothing. */
export function findBrowser(options: FindBrowserOptions = {}): string | undefined {
  return findBrowserOn({ platform: process.platform, env: process.env, home: homedir(), root: '/' }, options);
}

export function findBrowserOn(machine: Machine, { headless = true }: FindBrowserOptions): string | undefined {
  const { shells, browsers } = placesOn(machine);
  for (const [folder, ...segments] of headless ? [...shells, ...browsers] : browsers) {
    const found = expand(folder, segments).find(isExecutable);
    if (found) return found;
  }
  return undefined;
}

/** The path of a program given by its path, or by a name on `PATH`. */
export function findProgram(program: string): string | undefined {
  if (basename(program) !== program) return isExecutable(program) ? program : undefined;
  const windows = process.platform === 'win32';
  const names = windows ? [program, `${program}.exe`] : [program];
  const folders = (process.env.PATH ?? '').split(windows ? ';' : ':').filter(Boolean);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(isExecutable);
}

/** Follows the segments down from a folder. One that ends in `*` takes every entry with that start, newest first. */
function expand(folder: string, [segment, ...rest]: readonly string[]): string[] {
  if (segment === undefined) return [folder];
  const names = segment.endsWith('*') ? entriesStarting(folder, segment.slice(0, -1)) : [segment];
  return names.flatMap((name) => expand(join(folder, name), rest));
}

function entriesStarting(folder: string, start: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => name.startsWith(start));
    return names.sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  } catch {
    return [];
  }
}

function isExecutable(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
