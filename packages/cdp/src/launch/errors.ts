import { EngramBrowserError } from '@engram/base';

/** How a browser ended before it had answered. */
export interface BrowserExit {
  /** Such as `exited with code 1`. */
  how: string;
  output: readonly string[];
}

const SHOWN_LINES = 6;

/** Chrome mentions its ProcessSingleton when it cannot write to the profile too, so that word alone proves nothing. */
const PROFILE_IN_USE =
  /SingletonLock: File exists|profile appears to be in use|Opening in existing browser session|Lock file can not be created.*\b32\b/;

const KNOWN_CAUSES: readonly (readonly [sign: RegExp, cause: string, remedy: string, reason?: string])[] = [
  [
    /No usable sandbox|SUID sandbox helper|Failed to move to new namespace|sandbox\/linux\/services\/credentials\.cc/,
    'its sandbox cannot work on this system',
    "Allow unprivileged user namespaces, or install the system's own Chrome (on Debian, also chromium-sandbox). " +
      "If you trust every page, pass browserArgs: ['--no-sandbox'].",
  ],
  [
    /error while loading shared libraries/,
    'a system library is missing',
    "Install that library, or install Chromium with the system's package manager, which brings all that it needs.",
  ],
  [
    /Missing X server|cannot open display|Failed to connect to Wayland/i,
    'there is no display for its window',
    'Run headless, or under xvfb-run.',
    'no_display',
  ],
  [
    /remote debugging (requires a non-default data directory|is disallowed)/,
    'it does not allow remote debugging',
    "Use a userDataDir other than the browser's default. If a policy forbids debugging, use another browser.",
  ],
];

const INSTALL: Partial<Record<NodeJS.Platform, string>> = {
  linux: 'sudo apt-get install chromium',
  darwin: 'brew install --cask google-chrome',
  win32: 'winget install Google.Chrome',
};

export function noBrowser(headless: boolean): EngramBrowserError {
  const command = INSTALL[process.platform];
  return new EngramBrowserError('browser_not_found', 'no Chrome, Chromium or Edge was found', {
    seen: [
      'Looked on PATH, in the usual folders, and among the downloads of Puppeteer and Playwright.',
      ...(headless ? [] : ['A headless shell does not count, since it cannot show a window.']),
    ],
    remedy: `Install one${command ? ` (${command})` : ''}, or set ENGRAM_BROWSER or browserPath to its executable.`,
  });
}

export function noBrowserAt(browserPath: string): EngramBrowserError {
  return new EngramBrowserError('browser_not_found', `there is no program to run at ${browserPath}`, {
    remedy: 'Set ENGRAM_BROWSER or browserPath to the executable of Chrome, Chromium or Edge, or unset it to search.',
    facts: { browserPath },
  });
}

export function profileInUse(userDataDir: string): EngramBrowserError {
  return new EngramBrowserError('profile_in_use', `another browser is using the profile at ${userDataDir}`, {
    remedy: 'Close that browser, choose another userDataDir, or leave it unset for a temporary profile.',
    facts: { userDataDir },
  });
}

export function profileUnwritable(folder: string, cause: unknown): EngramBrowserError {
  const { code } = cause as NodeJS.ErrnoException;
  return new EngramBrowserError('launch_failed', `a browser profile cannot be written in ${folder} (${code})`, {
    remedy: 'Set userDataDir, or TMPDIR for a temporary profile, to a folder that this user can write to.',
    cause,
  });
}

export function neverAnswered(browserPath: string, timeoutMs: number, output: readonly string[]): EngramBrowserError {
  return new EngramBrowserError('launch_failed', `${browserPath} did not answer within ${timeoutMs} ms`, {
    seen: quote(output),
    remedy: 'Check that it is Chrome, Chromium or Edge. If the machine is busy, raise timeoutMs.',
    facts: { browserPath, timeoutMs },
  });
}

export function diedAtStart(browserPath: string, profile: string, { how, output }: BrowserExit): EngramBrowserError {
  if (output.some((line) => PROFILE_IN_USE.test(line))) return profileInUse(profile);

  const [sign, cause, remedy, reason] = KNOWN_CAUSES.find(([sign]) => output.some((line) => sign.test(line))) ?? [];
  return new EngramBrowserError('launch_failed', `${browserPath} did not start: ${cause ?? `it ${how}`}`, {
    seen: quote(sign ? output.filter((line) => sign.test(line)) : output),
    remedy: remedy ?? 'Check that it is Chrome, Chromium or Edge and runs by hand, or set ENGRAM_BROWSER to another.',
    facts: { browserPath, ...(reason && { reason }) },
  });
}

export function quote(output: readonly string[]): string[] {
  return output.slice(-SHOWN_LINES).map((line) => `The browser said: ${line}`);
}
