import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { quietly, step } from './steps.mjs';
import { aptInstall, isRootOnDebian, system } from './system.mjs';

const COMMANDS = {
  darwin: 'brew install --cask chromedriver && python3 -m pip install selenium',
  win32: 'winget install Chromium.ChromeDriver; python -m pip install selenium',
  debian: 'sudo apt-get install python3-selenium chromium-driver',
  ubuntu: 'sudo apt-get install python3-selenium chromium-chromedriver',
  fedora: 'sudo dnf install chromedriver && python3 -m pip install selenium',
  arch: 'sudo pacman -S chromium && python3 -m pip install selenium',
  alpine: 'sudo apk add chromium-chromedriver && python3 -m pip install selenium',
};

/** A Python that has Selenium, and Chromedriver, or undefined if either is missing. */
export async function findSelenium() {
  const name = process.platform === 'win32' ? 'chromedriver.exe' : 'chromedriver';
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const chromedriver = folders.map((folder) => join(folder, name)).find(existsSync);
  if (!chromedriver) return undefined;
  // The system's packages are seen only by the system's Python, which need not be the one on PATH.
  for (const python of ['/usr/bin/python3', 'python3', 'python']) {
    try {
      await quietly(python, ['-c', 'import selenium']);
      return { python, chromedriver };
    } catch {}
  }
  return undefined;
}

export function seleniumAdvice() {
  const command = COMMANDS[system()] ?? COMMANDS.debian;
  return `Selenium for Python or Chromedriver is missing, so the tests that use them fail. Run this:\n\n  ${command}\n`;
}

/** Installs Selenium where it can. Elsewhere it says how, and returns, since few of the tests need it. */
export async function ensureSelenium(find = findSelenium, install = installerHere()) {
  if (await find()) return;
  if (install) {
    await step("No Selenium found. Installing Debian's", install).catch(({ message }) =>
      console.error(message.trim().split('\n').slice(-3).join('\n')),
    );
    if (await find()) return;
  }
  console.error(`\n${seleniumAdvice()}`);
}

/** Null where nothing can be installed unasked. */
function installerHere() {
  return isRootOnDebian() ? () => aptInstall('python3-selenium', 'chromium-driver') : null;
}
