// Whether the site took the writes that a step sent to it.
import { isDeepStrictEqual } from 'node:util';
import { type Call, EngramError } from '@engram/base';
import { isOwnSite } from '../driver/own-site.js';
import type { ActionEffects, Driver, Write } from '../driver/port.js';
import { poll } from '../wait/poll.js';
import { fieldsOf, type WriteField } from './fields.js';

/** These ask for the request again with something renewed, such as a token or a version. */
const ASKS_FOR_RENEWAL: ReadonlySet<number | undefined> = new Set([401, 403, 409, 412, 419, 428]);

export const hasFailed = ({ status = -1 }: Write): boolean => status === 0 || status >= 400;
/** No page waits for the answer to a beacon or a WebSocket message. */
export const isUnanswered = ({ status, via }: Write): boolean =>
  status === undefined && (via === 'script' || via === 'form');
const endpointOf = ({ method, url, operation = '' }: Write): string => `${method} ${url.split('?')[0]} ${operation}`;

/** One endpoint may take a write for each of several records, so an endpoint alone does not make a retry. */
async function isRetryOf(failed: Write, later: Write): Promise<boolean> {
  if (endpointOf(later) !== endpointOf(failed)) return false;
  if (ASKS_FOR_RENEWAL.has(failed.status)) return true;
  const [said, again] = await Promise.all([fieldsOf(failed), fieldsOf(later)]);
  return later.url === failed.url && (isDeepStrictEqual(again, said) || spellsOut(said, again));
}

/** Whether a write says again all that another did, with something in place of one key, as when a server has lost a cached draft. */
function spellsOut(said: WriteField[] = [], again: WriteField[] = []): boolean {
  const [key, another] = said.filter((field) => !again.some((each) => isDeepStrictEqual(each, field)));
  const isLeftOut = key !== undefined && !another && again.every(({ name }) => name !== key.name);
  return isLeftOut && said.length > 1 && /^(?=.*\d)[\w-]{20,}$/.test(key.value);
}

/** The first write that failed, and that the page has not sent again. */
export async function firstFailed(
  writes: readonly Write[],
  fails: (write: Write) => boolean | Promise<boolean> = hasFailed,
): Promise<Write | undefined> {
  for (const [index, write] of writes.entries()) {
    if (!(await fails(write))) continue;
    const retries = await Promise.all(writes.slice(index + 1).map((later) => isRetryOf(write, later)));
    if (!retries.includes(true)) return write;
  }
  return undefined;
}

export function failureInWords({ method, url, status }: Write): string {
  const request = `${method} ${new URL(url).pathname.split(';')[0]}`;
  return status ? `the server answered ${request} with ${status}` : `the server did not answer ${request}`;
}

function writeFailed(write: Write): EngramError {
  const { method, status } = write;
  const slow = status === undefined ? ' If the site is slow, raise timeoutMs.' : '';
  const error = new EngramError('write_failed', failureInWords(write), {
    remedy: `It was not sent again. Check what was saved.${slow} If that is meant, pass checkWrites: false.`,
    facts: { method, status },
  });
  return Object.assign(error, { wrote: 'yes' });
}

/**
 * Throws `write_failed` if a write to the site of one of the `pages` has failed for good. The page is asked nothing unless
 * a write has failed, or has outlasted the step's wait.
 */
export async function checkWrites(call: Call, driver: Driver, effects: ActionEffects, pages: string[]): Promise<void> {
  const own = (): Write[] => effects.writes.filter((write) => pages.some((page) => isOwnSite(write, page)));
  const isSlow = own().some(isUnanswered) && driver.network.has('overdueRequest');
  if (!isSlow && !own().some(hasFailed)) return;
  const { failed } = await poll(call, driver, async (page) => {
    const failed = await firstFailed(own());
    const awaited = failed ?? own().find(isUnanswered);
    call.blockedBy(awaited && (() => writeFailed(awaited)));
    // A retry may be waiting behind a timer.
    const isOver = !awaited || driver.closed || (failed && page.meets('answered'));
    return isOver ? { failed } : undefined;
  }).catch(async (error: unknown) => {
    if (!driver.closed) throw error;
    return { failed: await firstFailed(own()) };
  });
  if (failed) throw writeFailed(failed);
  await effects.settle(call);
}
