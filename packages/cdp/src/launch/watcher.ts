import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import type { Profile } from './profile.js';
import { SECONDS_TO_SAVE } from './profile-lock.js';

// `read` returns when the pipe from Node closes, which the kernel does however Node dies. The browser's own pipe
// closes too, so it is already exiting; it gets $2 seconds for that. $1 is its process group, and $3 a folder to delete.
const SCRIPT = `
read -r _
left=$2
while [ "$left" -gt 0 ] && kill -s 0 -- "-$1"; do sleep 1; left=$((left - 1)); done
kill -s KILL -- "-$1"
if [ -n "$3" ]; then rm -rf -- "$3"; sleep 1; rm -rf -- "$3"; fi
`;

/**
 * Starts a shell that cleans up if this process is killed, so that the library needs no signal handlers. Returns the
 * function that stops it. Windows needs none: Node's children die with it, and `sweepProfiles` removes the profile.
 */
export function startWatcher(pid: number, profile: Profile): () => void {
  if (process.platform === 'win32') return () => {};

  const args = profile.temporary ? [pid, 0, profile.path] : [pid, SECONDS_TO_SAVE, ''];
  const watcher = spawn('/bin/sh', ['-c', SCRIPT, 'engram-watcher', ...args.map(String)], {
    // Its own session, so that Ctrl-C and a signal to Node's whole group pass it by.
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    cwd: '/',
    env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ''}` },
  });
  // An image with no shell still has the pipe and the sweep.
  watcher.on('error', () => {});
  watcher.unref();
  (watcher.stdin as Socket | undefined)?.unref();
  return () => void watcher.kill('SIGKILL');
}
