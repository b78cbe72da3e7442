import { createHash } from 'node:crypto';
import { constants, mkdirSync, mkdtempSync, readlinkSync, writeFileSync } from 'node:fs';
import { access, mkdir, readdir, rm } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Call } from '@engram/base';
import { profileUnwritable } from './errors.js';
import { lockProfile } from './profile-lock.js';

/** The folder that a browser keeps its state in, held for as long as the browser runs. */
export interface Profile {
  readonly path: string;
  readonly temporary: boolean;
  /** Deletes a temporary profile, and unlocks any other. */
  release(): Promise<void>;
}

/** A killed browser's processes may write, or on Windows hold files, for a moment longer. */
export const REMOVAL = { recursive: true, force: true, maxRetries: 8, retryDelay: 25 } as const;

/** No flag stops Chrome from fetching a dictionary at the first keystroke, or from checking typed passwords online. */
const QUIET_PREFERENCES: string = JSON.stringify({
  browser: { enable_spellchecking: false },
  spellcheck: { dictionaries: [], dictionary: '' },
  profile: { password_manager_leak_detection: false },
});

export async function userProfile(userDataDir: string, call: Call): Promise<Profile> {
  const path = resolve(userDataDir);
  try {
    await mkdir(path, { recursive: true, mode: 0o700 });
    await access(path, constants.W_OK);
  } catch (error) {
    throw profileUnwritable(path, error);
  }
  const unlock = await lockProfile(path, call);
  seedPreferences(path);
  return { path, temporary: false, release: async () => unlock() };
}

/** Its name holds this process's id, so that `sweepProfiles` can tell when it has been orphaned. */
export function temporaryProfile(): Profile {
  try {
    const path = mkdtempSync(join(tmpdir(), `${prefix()}${process.pid}-`));
    seedPreferences(path);
    return { path, temporary: true, release: () => rm(path, REMOVAL) };
  } catch (error) {
    throw profileUnwritable(tmpdir(), error);
  }
}

/** Deletes the temporary profiles of processes that died with no chance to, as in a power cut. */
export async function sweepProfiles(): Promise<void> {
  const ours = new RegExp(`^${prefix()}(\\d+)-\\w{6}$`);
  const orphans = (await readdir(tmpdir())).filter((name) => {
    const owner = ours.exec(name)?.[1];
    return owner !== undefined && !isRunning(Number(owner));
  });
  await Promise.allSettled(orphans.map((name) => rm(join(tmpdir(), name), REMOVAL)));
}

function seedPreferences(profile: string): void {
  try {
    mkdirSync(join(profile, 'Default'));
    writeFileSync(join(profile, 'Default', 'Preferences'), QUIET_PREFERENCES);
  } catch {
    // A profile that has been used before keeps its own.
  }
}

/** Containers can share a temporary folder, and a process id means something only in its own. */
function prefix(): string {
  const place = createHash('sha256').update(`${hostname()} ${pidNamespace()}`).digest('hex');
  return `engram-profile-${place.slice(0, 6)}-`;
}

function pidNamespace(): string {
  try {
    return readlinkSync('/proc/self/ns/pid');
  } catch {
    return '';
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}
