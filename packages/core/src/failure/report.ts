// Leaves the page of a failed run on disk, and puts its path in the error.
import { randomBytes } from 'node:crypto';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { EngramError } from '@engram/base';
import type { Driver } from '@engram/dom';
import type { ReplayFailure } from '@engram/replay';
import type { Host } from '../host/host.js';
import { failurePage } from './page.js';
import { nameSoughtBy, type Picture, pictureOf } from './picture.js';

export { nameSoughtBy, pictureOf };

export interface FailureEvidence extends Partial<Pick<ReplayFailure, 'steps' | 'expected'>> {
  page: Driver;
  /** Both are of the moment of the failure, if the page has been left since. */
  picture?: Picture;
  url?: string;
}

/** A look at the page would not help with these. */
const NOT_ABOUT_THE_PAGE =
  /^(?:invalid_|store_|missing_variable|file_not_found|aborted|write_declined|sign_in_failed|unfinished)/;
const MOST_KEPT = 1000;
const OWN_FILE = /^\d{4}-\d\d-\d\dT\d{6}-.*-[\da-f]{6}\.html$/;

/** A folder's oldest pages go, so that a service which keeps failing does not fill its disk. */
async function trim(folder: string): Promise<void> {
  const old = (await readdir(folder))
    .filter((name) => OWN_FILE.test(name))
    .sort()
    .slice(0, -MOST_KEPT);
  const files = old.flatMap((name) => [name, name.replace(/html$/, 'png')]);
  await Promise.all(files.map((name) => rm(join(folder, name), { force: true })));
}

/** The run's failure matters more than its page, so this never rejects. */
export async function reportFailure(
  host: Host,
  name: string,
  error: unknown,
  evidence: FailureEvidence,
): Promise<void> {
  const { redactor, config } = host;
  if (!config.failureDir || !(error instanceof Error)) return;
  if (error instanceof EngramError && (NOT_ABOUT_THE_PAGE.test(error.code) || error.facts.report)) return;
  const { steps = [], expected = [], page, url = page.main.url } = evidence;
  const picture = evidence.picture ?? (await pictureOf(page, redactor, nameSoughtBy(error)));
  const own = error instanceof EngramError ? error : undefined;
  const { code = error.name, summary = error.message, remedy = '', seen = [], wrote, writes = [] } = own ?? {};
  const at = new Date().toISOString();
  const run = redactor.data({
    ...{ name, code, summary, remedy, wrote, expected, steps },
    at: at.replace(/T(.{8}).*/, ' $1 UTC'),
    url: url.replace(/[?#].*/s, ''),
    found: expected.length > 0 ? [summary.replace(/^.*? diverged at [^:]+: /, ''), ...seen] : [...seen],
    writes: steps.some((step) => step.writes.length > 0) ? [] : writes,
  });
  const slug = (run.name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['run']).join('-').slice(0, 40);
  const stem = join(
    config.failureDir,
    `${at.slice(0, 19).replaceAll(':', '')}-${slug}-${randomBytes(3).toString('hex')}`,
  );
  const shown = picture && { ...picture, candidates: redactor.data(picture.candidates) };
  try {
    await mkdir(config.failureDir, { recursive: true });
    await writeFile(`${stem}.html`, failurePage(run, shown), { mode: 0o600 });
    if (own) own.facts.report = `${stem}.html`;
    if (picture && own && host.savesScreenshots) {
      await writeFile(`${stem}.png`, picture.png, { mode: 0o600 });
      own.facts.screenshot = `${stem}.png`;
    }
    if (own) own.amend({ seen: own.facts.screenshot ? [...seen, `Screenshot: ${stem}.png`] : seen });
    else host.calls.logFor('task').warn('the agent failed', { report: `${stem}.html` });
    await trim(config.failureDir);
  } catch (cause) {
    host.calls.logFor('task').warn('the page of a failure could not be written', { error: String(cause) });
  }
}
