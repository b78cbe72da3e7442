import { homedir } from 'node:os';
import { join } from 'node:path';
import { quietly, SetupError, step } from './steps.mjs';
import { aptInstall, isRootOnDebian, system } from './system.mjs';

const COMMANDS = {
  darwin: 'brew install --cask google-chrome',
  win32: 'winget install Google.Chrome',
  debian: 'sudo apt-get install chromium',
  ubuntu: 'sudo snap install chromium',
  fedora: 'sudo dnf install chromium',
  arch: 'sudo pacman -S chromium',
  alpine: 'sudo apk add chromium',
};

/** Makes sure that the library will find a browser. `find` is its own `findBrowser`. */
export async function ensureBrowser(find, installers = installersHere()) {
  if (process.env.ENGRAM_BROWSER || find()) return;

  const reasons = [];
  for (const { title, install } of installers) {
    try {
      await step(title, install);
      if (find()) return;
    } catch (error) {
      reasons.push(...error.message.trim().split('\n').slice(-3));
    }
  }
  const command = COMMANDS[system()] ?? COMMANDS.debian;
  throw new SetupError(
    [
      'No Chrome, Chromium or Edge was found, and none could be installed.',
      ...reasons.map((reason) => `  ${reason}`),
      `Run this, then try again:\n\n  ${command}\n`,
      'Or set ENGRAM_BROWSER to the executable of one that you have.',
    ].join('\n'),
  );
}

/** Downloads into Puppeteer's cache, where `findBrowser` looks. `source` overrides where from, what, and where to. */
export async function downloadShell(source = {}) {
  const { detectBrowserPlatform, install, resolveBuildId, uninstall } = await import('@puppeteer/browsers');
  const [browser, platform] = ['chrome-headless-shell', detectBrowserPlatform()];
  const options = {
    browser,
    platform,
    buildId: source.buildId ?? (await resolveBuildId(browser, platform, 'stable')),
    cacheDir: process.env.PUPPETEER_CACHE_DIR || join(homedir(), '.cache', 'puppeteer'),
    ...source,
  };
  const { executablePath } = await install(options);
  // One that cannot run here, for want of a system library, would be found ahead of one that can.
  await quietly(executablePath, ['--version']).catch(async (error) => {
    await uninstall(options);
    throw error;
  });
}

function installersHere() {
  const debian = { title: "No browser found. Installing Debian's Chromium", install: installDebianPackage };
  const download = { title: "No browser found. Downloading Chrome's headless shell", install: downloadShell };
  return isRootOnDebian() ? [debian, download] : [download];
}

async function installDebianPackage() {
  // With no font, text has no size, and so nothing to click.
  const install = (name) => aptInstall(name, 'fonts-liberation');
  await install('chromium-headless-shell').catch(() => install('chromium'));
}
