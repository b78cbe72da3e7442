import { createHash } from 'node:crypto';
import { readlink, realpath, rm } from 'node:fs/promises';
import { connect, createServer, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Call } from '@engram/base';
import { profileInUse } from './errors.js';

/** How long a browser whose owner was killed may go on saving its profile, before the watcher ends it. */
export const SECONDS_TO_SAVE = 5;
const RELEASE_TIMEOUT_MS = (SECONDS_TO_SAVE + 2) * 1000;
const EXIT_TIMEOUT_MS = 2000;
const RECHECK_MS = 100;

/**
 * Claims a profile, and returns the function that gives it up. The headless shell takes no lock of its own, and two
 * browsers would corrupt one profile. The claim is a listening socket, which unlike a file dies with its process.
 */
export async function lockProfile(profile: string, call: Call): Promise<() => void> {
  const address = lockAddress(await realpath(profile));
  await call.race(untilClosed(address));
  if (await isListening(address)) throw profileInUse(profile);
  if (address.startsWith('/')) await rm(address, { force: true });
  const lock = await listen(address, profile);

  const unlock = (): void => void lock?.close();
  try {
    for (let waited = 0; await chromeHolds(profile); waited += RECHECK_MS) {
      if (waited >= RELEASE_TIMEOUT_MS) throw profileInUse(profile);
      await call.race(delay(RECHECK_MS));
    }
  } catch (error) {
    unlock();
    throw error;
  }
  return unlock;
}

function lockAddress(profile: string): string {
  const name = `engram-lock-${createHash('sha256').update(profile).digest('hex').slice(0, 16)}`;
  if (process.platform === 'win32') return `\\\\.\\pipe\\${name}`;
  // An abstract address is padded to full length, because Node versions disagree on how to pad a shorter one.
  return process.platform === 'linux' ? `\0${name}`.padEnd(107, '-') : join(tmpdir(), name);
}

/** Where sockets are forbidden there is no lock, and Chrome's own has to do. */
function listen(address: string, profile: string): Promise<Server | undefined> {
  return new Promise((resolve, reject) => {
    const server = createServer((socket) => socket.destroy()).unref();
    server.on('error', ({ code }: NodeJS.ErrnoException) =>
      code === 'EADDRINUSE' ? reject(profileInUse(profile)) : resolve(undefined),
    );
    server.listen({ path: address, exclusive: true }, () => resolve(server));
  });
}

/** A full browser listens on a socket that its profile links to. The link alone may be left from a crash. */
function chromeHolds(profile: string): Promise<boolean> {
  return readlink(join(profile, 'SingletonSocket')).then(isListening, () => false);
}

/** A process that was just killed still listens for a moment. A live owner closes the socket at once. */
function untilClosed(address: string): Promise<void> {
  return new Promise((resolve) => {
    const socket = connect({ path: address, timeout: EXIT_TIMEOUT_MS }).resume();
    socket.on('timeout', () => socket.destroy()).on('error', () => {});
    socket.on('close', () => resolve());
  });
}

function isListening(address: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ path: address }, () => {
      socket.destroy();
      resolve(true);
    });
    socket.on('error', () => resolve(false));
  });
}
