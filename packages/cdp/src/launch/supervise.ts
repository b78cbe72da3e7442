import { rmSync } from 'node:fs';
import { type Log, withTimeout } from '@engram/base';
import type { Connection } from '../protocol/connection.js';
import { cleanUpAtExit } from './at-exit.js';
import type { BrowserProcess } from './browser-process.js';
import { type Profile, REMOVAL } from './profile.js';
import { startWatcher } from './watcher.js';

const SAVE_TIMEOUT_MS = 10_000;
const EXIT_TIMEOUT_MS = 2000;

/** Ends the browser and frees its profile. It may be called many times, and never rejects. */
export type Stop = (mode: 'graceful' | 'forced') => Promise<void>;

/** Ensures that a browser and its temporary profile are removed, whichever of the browser and Node ends first. */
export function supervise(browser: BrowserProcess, connection: Connection, profile: Profile, log: Log): Stop {
  const stopWatcher = startWatcher(browser.pid, profile);
  const forget = cleanUpAtExit({ close: () => stop('graceful'), abandon });
  let stopping: Promise<void> | undefined;

  const stop: Stop = (mode) => {
    // Begun in a microtask, because closing the connection calls back here.
    stopping ??= Promise.resolve(mode === 'graceful' && !profile.temporary).then(shutDown);
    return stopping;
  };

  async function shutDown(saveProfile: boolean): Promise<void> {
    if (saveProfile) {
      // The browser may exit before it replies.
      void connection.root.sendMayFail('Browser.close');
      await withTimeout(browser.exited, SAVE_TIMEOUT_MS);
    } else if (connection.root.ended) {
      // It is exiting by itself, and a kill would hide its exit code and its last output.
      await withTimeout(browser.exited, EXIT_TIMEOUT_MS);
    }
    await connection.close();
    browser.kill();
    await withTimeout(browser.groupExited, EXIT_TIMEOUT_MS);
    await profile.release().catch((error: unknown) => {
      log.warn('a temporary profile could not be deleted', { path: profile.path, error: String(error) });
    });
    stopWatcher();
    forget();
  }

  function abandon(): void {
    // A user's profile is saved by a browser that sees its pipe close. The watcher steps in if it hangs.
    if (!profile.temporary) return;
    browser.kill();
    try {
      rmSync(profile.path, REMOVAL);
    } catch {
      // Throwing here would change the exit code. The watcher or the next sweep will finish.
    }
  }

  connection.root.onEnd(() => void stop('graceful'));
  return stop;
}
