// A lock between processes that is safe to break at any moment, so that a killed writer blocks nobody.
//
// The lock is a folder that contains its holder's staging folder. The holder changes the store only by renaming files
// from or to that folder. Breaking the lock removes it, so a holder that was only slow fails and starts again.

import { createHash, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, unlessMissing } from '../fs.js';

/** How long a holder that may be alive is waited for. */
const BREAK_AFTER_MS = 1500;
const GIVE_UP_AFTER_MS = 10_000;
const MAX_PAUSE_MS = 10;

/** Runs `work` under the lock `name` in the folder `locks`, again if the lock was broken meanwhile. */
export async function locked<T>(locks: string, name: string, work: (staging: string) => T): Promise<T> {
  const lock = join(locks, name);
  const deadline = performance.now() + GIVE_UP_AFTER_MS;
  let seen = { holder: '', since: 0 };
  while (performance.now() < deadline) {
    const staging = take(locks, lock);
    if (staging) {
      try {
        return work(staging);
      } catch (error) {
        // The lock was broken, which removed the staging folder.
        if (codeOf(error) !== 'ENOENT') throw error;
      } finally {
        clear(lock, staging);
      }
    } else {
      const [holder = ''] = unlessMissing(() => readdirSync(lock)) ?? [];
      if (holder !== seen.holder) seen = { holder, since: performance.now() };
      if (!holder) clear(lock);
      else if (isDead(holder) || performance.now() - seen.since > BREAK_AFTER_MS) clear(lock, join(lock, holder));
    }
    await sleep(Math.random() * MAX_PAUSE_MS);
  }
  throw new Error(`the lock ${lock} could not be held`);
}

/** Removes what killed processes left of locks that they were about to take. */
export function sweep(locks: string): void {
  for (const name of unlessMissing(() => readdirSync(locks)) ?? []) {
    if (isDead(name)) rmSync(join(locks, name), { recursive: true, force: true });
  }
}

/** A folder can be renamed onto another only if that one is empty, so the rename is an atomic test-and-set. */
function take(locks: string, lock: string): string | undefined {
  const holder = `${machine()}-${process.pid}-${randomBytes(6).toString('hex')}`;
  const draft = join(locks, holder);
  mkdirSync(join(draft, holder), { recursive: true });
  try {
    renameSync(draft, lock);
    return join(lock, holder);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    // Windows says EPERM for any folder that is in the way.
    const inTheWay = codeOf(error) === 'EPERM' && (process.platform === 'win32' || existsSync(lock));
    if (inTheWay || ['ENOTEMPTY', 'EEXIST', 'ENOENT'].includes(codeOf(error))) return undefined;
    throw error;
  }
}

function clear(lock: string, staging?: string): void {
  try {
    if (staging) rmSync(staging, { recursive: true, force: true });
    rmdirSync(lock);
  } catch {
    // Another process has taken the lock, or has cleared it first. Whatever is left is broken by the next one to ask.
  }
}

/** A false positive, for a process in another container, only costs that process a retry. */
function isDead(holder: string): boolean {
  const [host, pid] = holder.split('-');
  if (host !== machine() || !(Number(pid) > 0)) return false;
  try {
    return !process.kill(Number(pid), 0);
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

function machine(): string {
  return createHash('sha256').update(hostname()).digest('hex').slice(0, 8);
}
