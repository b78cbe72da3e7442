// Whether the site turned down what an agent did. Such a run is not how the task goes, and is never saved.

import {
  isCertain,
  isComplaint,
  type Rejection,
  rejectionInWords,
  rejectionsOf,
  warningsAmong,
} from '@engram/dom/outcome';
import type { PageStatus } from '@engram/protocol';
import { affirms, quote } from '@engram/protocol/text';
import { withoutDrafts } from '../outcome/drafts.js';
import { endpointOf, wasRefused } from '../trace/requests.js';
import type { Expectation } from '../trace/trace.js';
import { type DraftStep, ownWrites, wasAwaited } from './draft.js';

/** A page asks whether something exists, or whether it is signed in, by trying. */
const PROBE_STATUSES: ReadonlySet<number | undefined> = new Set([401, 404, 409, 412]);

interface RunEnd {
  /** Each tab's URL. */
  urls: (string | undefined)[];
  values: string[];
  /** It holds. A message that it quotes is what the task is for. */
  expect?: Expectation;
}

/** Why a run is not saved. A `doubt` may be about something else, and an `ending` is right for some tasks. */
export interface RunFailure {
  kind: 'certain' | 'doubt' | 'ending';
  why: string;
}

const hasSaved = (draft: DraftStep): boolean =>
  ownWrites(draft).some((write) => write.status !== undefined && !wasRefused(write));

function isSameControl(a: DraftStep, b: DraftStep): boolean {
  const idOf = ({ element }: DraftStep): string =>
    JSON.stringify([element?.target.name, element?.target.owners.filter(({ binds }) => binds).map(({ keys }) => keys)]);
  return a.action === b.action && idOf(a) === idOf(b);
}

/** Whether a later step does the same again. A form may be sent by Enter the one time, and by its button the other. */
export function isRetry(draft: DraftStep, later: DraftStep): boolean {
  const [first, second] = [ownWrites(draft).map(endpointOf), ownWrites(later).map(endpointOf)];
  if (first.length === 0) return isSameControl(draft, later) || second.length > 0;
  if (isSameControl(draft, later)) return second.length > 0;
  return [draft.action, later.action].includes('press') && first.some((endpoint) => second.includes(endpoint));
}

async function rejectionsAt(draft: DraftStep, drafts: DraftStep[], { urls, values }: RunEnd): Promise<Rejection[]> {
  const index = drafts.indexOf(draft);
  const next = drafts.slice(index + 1).find(({ tab, action }) => tab === draft.tab && action !== 'hover');
  const goesOn = drafts.slice(index).some(hasSaved);
  // A second try that fails as the first did brings up no new message. One that got further, to the server, would.
  const getsAsFar = (earlier: DraftStep): boolean => ownWrites(earlier).length > 0 || ownWrites(draft).length === 0;
  const standing = drafts
    .slice(0, index)
    .flatMap((earlier) => (isRetry(earlier, draft) && getsAsFar(earlier) ? earlier.messages : []))
    .filter(({ text }) => draft.status?.some(({ messages }) => messages.some((shown) => shown.text === text)));
  const nextWrite = drafts.findIndex((each, at) => at > index && ownWrites(each).length > 0);
  const answering = wasAwaited(draft) ? [draft] : drafts.slice(index, nextWrite < 0 ? undefined : nextWrite);
  const appeared = answering.flatMap(({ messages }) => messages);
  const hasNews = appeared.some((message) => !isComplaint(message, values));
  const typed = drafts.flatMap((each) => (each.action === 'fill' && each.values) || []);
  const sent = drafts.flatMap(({ requests }) => requests.map(({ request }) => request));
  const writes = await withoutDrafts(ownWrites(draft), sent, typed);
  return rejectionsOf({
    writes: writes.filter(({ status }) => !(goesOn && PROBE_STATUSES.has(status))),
    appeared: [...appeared, ...(hasNews ? [] : standing)],
    status: draft.status ?? [],
    action: draft.action,
    isLast: draft === drafts.findLast(({ action }) => action !== 'hover'),
    urls: [draft.url, next?.url ?? urls[draft.tab] ?? draft.url],
    values,
  });
}

/** The rejections that the agent did not put right. */
async function standingRejections(drafts: DraftStep[], end: RunEnd): Promise<Rejection[]> {
  const standing: Rejection[] = [];
  const text = end.expect?.text;
  const writing = drafts.filter((draft) => ownWrites(draft).length > 0);
  const wasHasty = writing.slice(0, -1).some((draft) => !wasAwaited(draft));
  for (const [index, draft] of drafts.entries()) {
    const later = drafts.slice(index + 1);
    if (later.some((each) => isRetry(draft, each))) continue;
    const rejections = await rejectionsAt(draft, drafts, end);
    const isQuoted = rejections.some((each) => 'message' in each && text && affirms(each.message.text, text));
    // A doubt counts only where no write follows, and no earlier one was still open.
    const heedsDoubts = !wasHasty && !later.some(hasSaved);
    const counts = { markup: true, alert: true, words: heedsDoubts, nextPage: heedsDoubts && !end.expect };
    standing.push(...rejections.filter((each) => 'write' in each || (counts[each.by] && !isQuoted)));
  }
  return standing;
}

const asksPassword = (status: PageStatus[] = []): boolean => status.some((each) => each.asksPassword);

/** A site may turn a write down by a redirect, as it takes one: to its sign-in page, or to a page with a warning. */
function doubtfulEnding(drafts: DraftStep[]): string | undefined {
  const last = drafts.findLast((draft) => ownWrites(draft).length > 0);
  if (!last) return undefined;
  if (last.statusBefore && !asksPassword(last.statusBefore) && asksPassword(last.status))
    return 'its write led to a page that asks for a password, as if the session had expired';
  const answering = wasAwaited(last) ? [last] : drafts.slice(drafts.indexOf(last));
  const [warning] = warningsAmong(answering.flatMap(({ messages }) => messages));
  return warning && `the page warns ${quote(warning.text)}`;
}

export async function failureOf(drafts: DraftStep[], end: RunEnd): Promise<RunFailure | undefined> {
  const rejections = await standingRejections(drafts, end);
  const rejection = rejections.find(isCertain) ?? rejections[0];
  if (rejection) return { kind: isCertain(rejection) ? 'certain' : 'doubt', why: rejectionInWords(rejection) };
  const why = end.expect ? undefined : doubtfulEnding(drafts);
  return why === undefined ? undefined : { kind: 'ending', why };
}

export function failureInWords({ kind, why }: RunFailure): string {
  if (kind === 'certain') return `the agent's run failed: ${why}`;
  return `the site may have turned it down: ${why}. If that is how the task ends, say so with expect`;
}
