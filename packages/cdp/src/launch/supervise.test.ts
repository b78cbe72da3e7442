import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { launchForTest, scratchFolder } from '../../test/raw-browser.js';
import type { LaunchOptions } from './launch.js';

const fromHere = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const EVENTUALLY = { timeout: 30_000, interval: 100 };

interface Owner {
  node: ChildProcessWithoutNullStreams;
  browserPid: number;
  temporary: string;
}

/** Starts a real Node process that owns a browser, with a temporary folder of its own. */
async function startOwner(options: LaunchOptions = {}): Promise<Owner> {
  const [outfile, temporary] = [join(scratchFolder(), 'owner.mjs'), scratchFolder()];
  await build({
    entryPoints: [fromHere('../../test/browser-owner.ts')],
    alias: { '@engram/base': fromHere('../../../base/src/index.ts') },
    bundle: true,
    platform: 'node',
    format: 'esm',
    outfile,
  });
  const argument = JSON.stringify(options);
  const node = spawn(process.execPath, [outfile, argument], { env: { ...process.env, TMPDIR: temporary } });
  onTestFinished(() => void node.kill('SIGKILL'));
  return { node, browserPid: Number(await once(node.stdout, 'data')), temporary };
}

/** Ends the owner by a signal or by an order, and gives its exit code or signal. */
async function end({ node }: Owner, ending: string): Promise<unknown> {
  if (ending.startsWith('SIG')) node.kill(ending as NodeJS.Signals);
  else node.stdin.write(`${ending}\n`);
  const [code, signal] = await once(node, 'exit');
  return signal ?? code;
}

/** The browser's process group and its watcher, but for the dead that nobody has reaped yet. */
function survivors({ browserPid }: Owner): string[] {
  const processes = execFileSync('ps', ['-Aww', '-o', 'pgid=,stat=,args='], { encoding: 'utf8' }).split('\n');
  const ours = new RegExp(`^\\s*${browserPid} +[^Z ]|engram-watcher ${browserPid} `);
  return processes.filter((line) => ours.test(line));
}

describe.each([
  ['return', 0],
  ['exit', 7],
  ['throw', 1],
  ['SIGINT', 'SIGINT'],
  ['SIGTERM', 'SIGTERM'],
  ['SIGKILL', 'SIGKILL'],
])('when the script ends by %s', (ending, outcome) => {
  it('exits as it would have, and leaves no process and no profile', async () => {
    const owner = await startOwner();
    expect(survivors(owner)).not.toEqual([]);
    expect(await end(owner, ending)).toBe(outcome);
    await expect.poll(() => [...survivors(owner), ...readdirSync(owner.temporary)], EVENTUALLY).toEqual([]);
  });

  it("saves a user's profile, and leaves no process", async () => {
    const userDataDir = scratchFolder();
    const owner = await startOwner({ userDataDir });
    await end(owner, ending);
    await expect.poll(() => survivors(owner), EVENTUALLY).toEqual([]);

    const { connection } = await launchForTest({ userDataDir });
    expect((await connection.root.send('Storage.getCookies', {})).cookies).toMatchObject([{ value: 'first' }]);
  });
});

it('kills a frozen browser whose owner was killed', async () => {
  const owner = await startOwner({ userDataDir: scratchFolder() });
  process.kill(-owner.browserPid, 'SIGSTOP');
  await end(owner, 'SIGKILL');
  await expect.poll(() => survivors(owner), EVENTUALLY).toEqual([]);
});

it('takes over the profile of an owner that is slow to die', async () => {
  const userDataDir = scratchFolder();
  const { node } = await startOwner({ userDataDir });
  node.kill('SIGSTOP');
  setTimeout(() => node.kill('SIGKILL'), 300);
  await expect(launchForTest({ userDataDir })).resolves.toHaveProperty('pid');
});

it("sweeps the profile of a dead owner at the next launch, and leaves a living one's", async () => {
  const [dead, living] = [await startOwner(), await startOwner()];
  const [orphan = '', inUse = ''] = [dead, living].map(({ temporary }) => readdirSync(temporary)[0]);
  await end(dead, 'return');
  mkdirSync(join(living.temporary, orphan));

  vi.stubEnv('TMPDIR', living.temporary);
  onTestFinished(() => void vi.unstubAllEnvs());
  await (await launchForTest()).close();
  expect(readdirSync(living.temporary)).toEqual([inUse]);
  await end(living, 'return');
});
