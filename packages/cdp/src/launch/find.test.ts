import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../test/raw-browser.js';
import { findBrowser, findBrowserOn } from './find.js';

/** What is found on a machine that has only these programs. */
function foundAmong(platform: NodeJS.Platform, programs: string[], headless = true): string | undefined {
  const root = scratchFolder();
  for (const program of programs) {
    mkdirSync(dirname(join(root, program)), { recursive: true });
    writeFileSync(join(root, program), '', { mode: 0o755 });
  }
  const env = { PATH: join(root, 'bin'), 'PROGRAMFILES(X86)': join(root, 'x86'), LOCALAPPDATA: join(root, 'local') };
  const found = findBrowserOn({ platform, env, root, home: join(root, 'home') }, { headless });
  return found && relative(root, found).replaceAll(sep, '/');
}

it('finds a browser on this machine, or is told of one', () => {
  expect(process.env.ENGRAM_BROWSER ?? findBrowser()).toBeDefined();
});

it.each<[NodeJS.Platform, string]>([
  ['linux', 'bin/microsoft-edge'],
  ['linux', 'opt/google/chrome/chrome'],
  ['linux', 'home/.cache/puppeteer/chrome/linux-140.0.1.2/chrome-linux64/chrome'],
  ['linux', 'home/.cache/ms-playwright/chromium_headless_shell-1200/chrome-linux/headless_shell'],
  ['darwin', 'Applications/Google Chrome.app/Contents/MacOS/Google Chrome'],
  ['darwin', 'home/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge'],
  ['darwin', 'home/Library/Caches/ms-playwright/chromium-1200/chrome-mac/Chromium.app/Contents/MacOS/Chromium'],
  ['win32', 'x86/Microsoft/Edge/Application/msedge.exe'],
  ['win32', 'local/Google/Chrome/Application/chrome.exe'],
  [
    'win32',
    'home/.cache/puppeteer/chrome-headless-shell/win64-140/chrome-headless-shell-win64/chrome-headless-shell.exe',
  ],
])('on %s, finds %s', (platform, program) => {
  expect(foundAmong(platform, [program])).toBe(program);
});

it('prefers the headless shell, unless a window is wanted', () => {
  const programs = ['bin/chromium', 'bin/chromium-headless-shell'];
  expect(foundAmong('linux', programs)).toBe('bin/chromium-headless-shell');
  expect(foundAmong('linux', programs, false)).toBe('bin/chromium');
  expect(foundAmong('linux', ['bin/chromium-headless-shell'], false)).toBeUndefined();
});

it("takes the newest download, and takes it over Ubuntu's stub", () => {
  const download = (version: number): string => `home/.cache/puppeteer/chrome/linux-${version}.0/chrome-linux64/chrome`;
  expect(foundAmong('linux', ['bin/chromium-browser', download(99), download(140)])).toBe(download(140));
});

it("does not take a folder with a browser's name for a browser", () => {
  expect(foundAmong('linux', ['bin/chromium/readme'])).toBeUndefined();
});
