// Runs Python's Selenium against a browser that is already open, as an agent written with it would.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { findSelenium, seleniumAdvice } from '../scripts/setup/selenium.mjs';

const DEADLINE_SECONDS = 45;

// The alarm ends the snippet from inside, because killing Python would leave Chromedriver running.
const PROGRAM = `
import signal, sys, textwrap
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

chromedriver, address, body = sys.argv[1:]
if hasattr(signal, 'alarm'):
    signal.signal(signal.SIGALRM, lambda *_: sys.exit('The Selenium snippet ran out of time.'))
    signal.alarm(${DEADLINE_SECONDS})
options = webdriver.ChromeOptions()
options.debugger_address = address
service = Service(chromedriver)
try:
    driver = webdriver.Chrome(service=service, options=options)
    exec(textwrap.dedent(body), {'driver': driver, 'By': By})
    if service.process.poll() is None:
        driver.quit()
finally:
    if getattr(service, 'process', None):
        service.process.kill()
`;

let found: ReturnType<typeof findSelenium> | undefined;

/**
 * Runs `pythonBody`, which may be indented, with `driver` and `By` ready, then quits the driver. Resolves to what it
 * printed, and rejects with its traceback. `env` is added to its environment.
 */
export async function runSelenium(
  cdpUrl: string,
  pythonBody: string,
  env: Record<string, string> = {},
): Promise<string> {
  found ??= findSelenium();
  const selenium = await found;
  if (!selenium) throw new Error(seleniumAdvice());
  const args = ['-c', PROGRAM, selenium.chromedriver, new URL(cdpUrl).host, pythonBody];
  const { stdout } = await promisify(execFile)(selenium.python, args, { env: { ...process.env, ...env } }).catch(
    ({ stderr, message }) => Promise.reject(new Error(`Selenium failed:\n${stderr || message}`)),
  );
  return stdout.trim();
}
