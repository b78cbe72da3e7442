// Opens a task's first page, at its start and again for an agent that takes over.
import { isDeepStrictEqual } from 'node:util';
import { type Call, type Wrote, withTimeout } from '@engram/base';
import { type Driver, mostWritten, type ResponseCopy, type Write } from '@engram/dom';
import { TIMEOUTS } from '@engram/protocol';
import type { ReplaySession } from '../play/session.js';
import { endpointOf } from '../trace/requests.js';
import { BLANK } from '../trace/urls.js';

/** These describe the bytes on the wire, or have had their effect. */
const SPENT_HEADER = /^(?:content-(?:encoding|length)|transfer-encoding|set-cookie|clear-site-data)$/;

const isSame = (a: Write, b: Write): boolean =>
  endpointOf(a) === endpointOf(b) && isDeepStrictEqual(a.body?.bytes, b.body?.bytes);

/** A task must begin on a freshly loaded page, and a navigation that changes only the hash loads nothing. */
export async function openAfresh(call: Call, page: Driver, url: string): Promise<void> {
  const staysLoaded = url.includes('#') && page.main.url.split('#')[0] === url.split('#')[0];
  await page.goto(call, url);
  if (staysLoaded) await page.reload(call);
}

/**
 * Ends a replay's documents, and with them their timers, while whatever they still send is aborted. That proves what the
 * replay has written, however much its pages had pending.
 */
export async function startAfresh(call: Call, session: ReplaySession, page: Driver, start: string): Promise<Wrote> {
  const hasOutbox = await reopen(call, session, page, start);
  return mostWritten(session.ledger.sent, hasOutbox ? 'maybe' : 'no');
}

export async function abortUnlessBackground({ background }: Write): Promise<'release' | 'abort'> {
  return background ? 'release' : 'abort';
}

/** Says whether the page, as it loaded, tried to send one of the replay's writes again. */
export async function reopen(call: Call, session: ReplaySession, page: Driver, start: string): Promise<boolean> {
  const { ledger } = session;
  const tabs = session.opened.filter(({ closed }) => !closed);
  let isQueued = false;
  const judge = async (write: Write): Promise<'release' | 'abort'> => {
    // A page that keeps an outbox sends an aborted write again as it loads.
    const isRetry = write.background && ledger.writes.some((aborted) => isSame(aborted, write));
    isQueued ||= isRetry;
    return write.background && !isRetry ? 'release' : 'abort';
  };
  const holds = [page, ...tabs].map((each) => each.holdWrites(judge));
  try {
    await call.race(Promise.all(holds.map(({ ready }) => ready)));
    await Promise.all([page, ...tabs].map((each) => each.muteDocuments?.(call)));
    // What a tab sends as it closes cannot be held, so its document is unloaded first.
    await Promise.all(tabs.map((tab) => tab.goto(call, BLANK)));
    await openAfresh(call, page, start);
    await Promise.all(tabs.map((tab) => tab.close(call)));
    return isQueued;
  } finally {
    for (const hold of holds) hold.end();
  }
}

/** The responses to the links that a replay has followed, for its agent. `undefined` unless there is a copy of each. */
export async function copiesOf({ links }: ReplaySession): Promise<ResponseCopy[] | undefined> {
  const copies = await withTimeout(Promise.all(links), TIMEOUTS.request);
  if (!copies?.every((copy) => copy !== undefined)) return undefined;
  return copies.map(({ url, headers, ...copy }) => ({
    ...copy,
    url: url.split('#')[0] as string,
    headers: Object.fromEntries(Object.entries(headers).filter(([name]) => !SPENT_HEADER.test(name))),
  }));
}
