import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { scratchFolder, serve } from '../../packages/cdp/test/raw-browser.js';
import { downloadShell, ensureBrowser } from './browser.mjs';

const installer = (install: () => unknown = () => {}) => ({ title: 'Installing', install: vi.fn(install) });
const none = (): undefined => undefined;

beforeEach(() => {
  vi.stubEnv('ENGRAM_BROWSER', '');
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

it('installs nothing when a browser is found, or named by ENGRAM_BROWSER', async () => {
  const unused = installer();
  await ensureBrowser(() => '/usr/bin/chromium', [unused]);
  vi.stubEnv('ENGRAM_BROWSER', '/opt/mine');
  await ensureBrowser(none, [unused]);
  expect(unused.install).not.toHaveBeenCalled();
});

it('tries each way to install until the library can find the result', async () => {
  let found: string | undefined;
  const broken = installer(() => Promise.reject(new Error('no')));
  const working = installer(() => {
    found = '/usr/bin/chromium';
  });
  const spare = installer();
  await ensureBrowser(() => found, [broken, working, spare]);
  expect([broken, working, spare].map(({ install }) => install.mock.calls.length)).toEqual([1, 1, 0]);
});

it('says why a download failed, and gives the one command to run', async () => {
  const { host } = await serve((_, response) => response.writeHead(503).end());
  const source = { baseUrl: `http://${host}`, buildId: '140.0.0.0', cacheDir: scratchFolder() };
  await expect(ensureBrowser(none, [installer(() => downloadShell(source))])).rejects.toThrow(
    /none could be installed.*503.*Run this, then try again:\n\n {2}\w[^\n]+chrom[^\n]+\n\nOr set ENGRAM_BROWSER/is,
  );
});
