import { spawn } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { Call, type CallOptions, type EngramError } from '@engram/base';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { evaluate, failureOf, launchForTest, openTab, scratchFolder, serve } from '../../test/raw-browser.js';
import { characterEvents } from '../driver/keys/events.js';
import { findBrowser } from './find.js';
import { launch } from './launch.js';

/** The headless shell and the full browser differ, so both are tried where both are installed. */
const BROWSERS = [...new Set([process.env.ENGRAM_BROWSER, findBrowser(), findBrowser({ headless: false })])].filter(
  (path) => path !== undefined,
);

let temporary: string;
beforeEach(() => {
  temporary = scratchFolder();
  vi.stubEnv('TMPDIR', temporary);
});
afterEach(() => void vi.unstubAllEnvs());

describe.each(BROWSERS)('%s', (browserPath) => {
  it('starts with no page, and leaves no file or listener when closed, even twice', async () => {
    const listeners = process.listenerCount('exit');
    const { connection, close } = await launchForTest({ browserPath });
    const { targetInfos } = await connection.root.send('Target.getTargets');
    expect(targetInfos.filter(({ type }) => type === 'page')).toEqual([]);

    await openTab(connection);
    await Promise.all([close(), close()]);
    expect(readdirSync(temporary)).toEqual([]);
    expect(process.listenerCount('exit')).toBe(listeners);
    expect(connection.root.ended?.code).toBe('disconnected');
  });

  it('looks like a desktop with a mouse, and gives a cross-site frame its own process', async () => {
    const { port } = await serve(({ url }, response) => {
      response.setHeader('content-type', 'text/html');
      response.end(url === '/' ? `<iframe src="http://localhost:${port}/frame"></iframe>` : 'frame');
    });
    const { connection } = await launchForTest({ browserPath });
    const { tab } = await openTab(connection, `http://127.0.0.1:${port}/`);
    expect(await evaluate(tab, 'matchMedia("(hover: hover) and (pointer: fine)").matches')).toBe(true);
    expect((await connection.root.send('Target.getTargets')).targetInfos.map(({ type }) => type)).toContain('iframe');
  });

  it('sends loopback through the proxy unless bypassed, and nothing of its own', async () => {
    const asked: unknown[] = [];
    const page = '<link rel="icon" href="data:,"><textarea autofocus></textarea>';
    const site = await serve((_, response) => response.setHeader('content-type', 'text/html').end(page));
    const proxy = await serve(({ url }, response) => {
      asked.push(url);
      response.setHeader('content-type', 'text/html').end(page);
    });
    proxy.server.on('connect', ({ url }) => asked.push(url));

    const { connection } = await launchForTest({ browserPath, proxy: { server: proxy.host, bypass: 'localhost' } });
    await openTab(connection, `http://localhost:${site.port}/direct`);
    const { tab } = await openTab(connection, `http://${site.host}/proxied`);
    for (const event of [...'helo wrld '].flatMap(characterEvents)) await tab.send('Input.dispatchKeyEvent', event);
    // Silence has no event to wait for. Left alone, Chrome calls home within this time.
    await delay(3000);
    expect(asked).toEqual([`http://${site.host}/proxied`]);
  });

  it("keeps a user's profile, with the cookies set just before closing", async () => {
    const userDataDir = join(scratchFolder(), 'my prøfile');
    const first = await launchForTest({ browserPath, userDataDir });
    const cookie = { name: 'visit', value: 'first', url: 'http://127.0.0.1/', expires: Date.now() / 1000 + 3600 };
    await first.connection.root.send('Storage.setCookies', { cookies: [cookie] });
    await first.close();

    const second = await launchForTest({ browserPath, userDataDir });
    expect((await second.connection.root.send('Storage.getCookies', {})).cookies).toMatchObject([{ value: 'first' }]);
  });

  it('refuses a profile that is in use, and takes it once its browser has been killed', async () => {
    const userDataDir = scratchFolder();
    const first = await launchForTest({ browserPath, userDataDir });
    await expect(launchForTest({ browserPath, userDataDir })).rejects.toMatchObject({ code: 'profile_in_use' });
    await first.connection.root.send('Browser.getVersion');

    process.kill(-first.pid, 'SIGKILL');
    await first.close();
    await launchForTest({ browserPath, userDataDir });
  });
});

it('runs two browsers side by side by default', async () => {
  const [one, two] = await Promise.all([launchForTest(), launchForTest()]);
  await one.close();
  expect(await evaluate((await openTab(two.connection)).tab, '1 + 1')).toBe(2);
});

describe('a profile that a browser started by someone else holds', () => {
  async function held() {
    const userDataDir = scratchFolder();
    const holdsSocket = `require('net').createServer().listen('s', () => {
      fs.symlinkSync(path.resolve('s'), 'SingletonSocket'); console.log('held') })`;
    const holder = spawn(process.execPath, ['-e', holdsSocket], { cwd: userDataDir });
    onTestFinished(() => void holder.kill());
    await new Promise((resolve) => holder.stdout.once('data', resolve));
    return { userDataDir, holder };
  }

  it('is refused', async () => {
    const { userDataDir } = await held();
    await expect(launchForTest({ userDataDir })).rejects.toMatchObject({ code: 'profile_in_use' });
  });

  it('is taken if that browser exits within the time that it has for saving', async () => {
    const { userDataDir, holder } = await held();
    setTimeout(() => holder.kill(), 3500);
    await expect(launchForTest({ userDataDir })).resolves.toHaveProperty('pid');
  });
});

describe('a launch that fails', () => {
  /** Launches a shell script in the browser's place. */
  async function failureWith(script: string, options: CallOptions = {}): Promise<EngramError> {
    const folder = scratchFolder();
    const browserPath = join(folder, 'browser');
    writeFileSync(browserPath, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    const error = await failureOf(Call.run('launch', options, (call) => launch({ browserPath }, call)));
    expect(readdirSync(temporary).filter((name) => name.startsWith('engram'))).toEqual([]);
    return error;
  }

  it.each([
    ['No usable sandbox! See the docs', /sandbox cannot work.*user namespaces/s],
    ['error while loading shared libraries: libnss3.so', /library is missing.*libnss3/s],
    ['Missing X server or DISPLAY', /no display.*xvfb-run/s],
    ['Failed to create a ProcessSingleton: Permission denied', /exited with code 3.*Permission denied/s],
  ])('explains "%s"', async (said, message) => {
    const error = await failureWith(`echo '${said}' >&2; exit 3`);
    expect(error).toMatchObject({ code: 'launch_failed', message: expect.stringMatching(message) });
  });

  it("believes Chrome's own word that the profile is in use", async () => {
    expect((await failureWith('echo "Opening in existing browser session."')).code).toBe('profile_in_use');
  });

  it('gives up on a program that never answers', async () => {
    expect((await failureWith('sleep 600', { timeoutMs: 300 })).message).toMatch('did not answer within 300 ms');
  });

  it('kills the program when the caller cancels', async () => {
    const pidFile = join(scratchFolder(), 'pid');
    const controller = new AbortController();
    const failure = failureWith(`echo $$ > '${pidFile}'; exec sleep 600`, { signal: controller.signal });
    const pid = await vi.waitFor(() => JSON.parse(readFileSync(pidFile, 'utf8')), { timeout: 30_000 });
    controller.abort();
    expect((await failure).code).toBe('aborted');
    expect(() => process.kill(pid, 0)).toThrow('ESRCH');
  });

  it('names a browserPath that leads nowhere, and the remedy', async () => {
    const error = await failureOf(launchForTest({ browserPath: join(temporary, 'chrome') }));
    expect(error.code).toBe('browser_not_found');
    expect(error.message).toMatch(/chrome\n.*ENGRAM_BROWSER/);
  });

  it('reports a program that the system cannot run', async () => {
    const browserPath = join(scratchFolder(), 'browser');
    writeFileSync(browserPath, '#!/no/such/interpreter\n', { mode: 0o755 });
    expect((await failureOf(launchForTest({ browserPath }))).message).toMatch('could not be run (ENOENT)');
  });

  it('does not call an unwritable profile a locked one', async () => {
    const userDataDir = join(scratchFolder(), 'file');
    writeFileSync(userDataDir, '');
    const error = await failureOf(launchForTest({ userDataDir }));
    expect(error).toMatchObject({ code: 'launch_failed', message: expect.stringContaining('cannot be written') });
  });
});
