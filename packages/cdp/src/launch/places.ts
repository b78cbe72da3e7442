import { join } from 'node:path';

export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
  /** The root of the file system, outside Windows. */
  root: string;
}

/** A folder, then the path from it to a program. A segment that ends in `*` stands for versions or architectures. */
type Place = readonly [folder: string, ...segments: string[]];

const SHELL_NAMES = ['chrome-headless-shell', 'chromium-headless-shell', 'headless_shell'];
const BROWSER_NAMES = [
  'google-chrome-stable',
  'google-chrome',
  'chromium',
  'microsoft-edge-stable',
  'microsoft-edge',
  'chrome',
  'msedge',
];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge', 'Google Chrome Canary'];
const WINDOWS_PROGRAMS = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];
const LINUX_PROGRAMS = ['opt/google/chrome/chrome', 'usr/bin/chromium', 'opt/microsoft/msedge/msedge'];

const macProgram = (app: string): string => `${app}.app/Contents/MacOS/${app}`;

/** Where browsers are installed, best first: what the system keeps up to date, then what other tools downloaded. */
export function placesOn(machine: Machine): { shells: Place[]; browsers: Place[] } {
  const { platform, env, home, root } = machine;
  const windows = platform === 'win32';
  const program = (name: string): string => (windows ? `${name}.exe` : name);
  const path = (env.PATH ?? '').split(windows ? ';' : ':').filter(Boolean);
  const onPath = (name: string): Place[] => path.map((folder) => [folder, program(name)]);

  const puppeteer = env.PUPPETEER_CACHE_DIR || join(home, '.cache', 'puppeteer');
  const playwright = env.PLAYWRIGHT_BROWSERS_PATH || join(userCache(machine), 'ms-playwright');
  const downloaded =
    platform === 'darwin' ? ['Google Chrome for Testing', 'Chromium'].map(macProgram) : [program('chrome')];

  return {
    shells: [
      ...SHELL_NAMES.flatMap(onPath),
      [puppeteer, 'chrome-headless-shell', '*', 'chrome-*', program('chrome-headless-shell')],
      ...SHELL_NAMES.map((name): Place => [playwright, 'chromium_headless_shell-*', 'chrome-*', program(name)]),
    ],
    browsers: [
      ...BROWSER_NAMES.flatMap(onPath),
      ...installed(machine),
      ...downloaded.flatMap((name): Place[] => [
        [puppeteer, 'chrome', '*', 'chrome-*', name],
        [puppeteer, 'chromium', '*', 'chrome-*', name],
        [playwright, 'chromium-*', 'chrome-*', name],
      ]),
      // Last, because on Ubuntu these are a confined snap, or a stub that only says to install one.
      ...onPath('chromium-browser'),
      [root, 'snap/bin/chromium'],
    ],
  };
}

function installed({ platform, env, home, root }: Machine): Place[] {
  if (platform === 'darwin') {
    return MAC_APPS.flatMap((app) => [root, home].map((base): Place => [base, 'Applications', macProgram(app)]));
  }
  if (platform === 'win32') {
    const folders = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA];
    return WINDOWS_PROGRAMS.flatMap((path) => folders.flatMap((folder): Place[] => (folder ? [[folder, path]] : [])));
  }
  return LINUX_PROGRAMS.map((path) => [root, path]);
}

function userCache({ platform, env, home }: Machine): string {
  if (platform === 'darwin') return join(home, 'Library', 'Caches');
  if (platform === 'win32') return env.LOCALAPPDATA || join(home, 'AppData', 'Local');
  return env.XDG_CACHE_HOME || join(home, '.cache');
}
