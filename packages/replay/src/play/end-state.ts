// Checks that a replay has left the page as the recording did, so that a wrong password is a failure.
import { type Call, MASK } from '@engram/base';
import { DETACHED, type Driver, poll } from '@engram/dom';
import { isComplaint, rejectionInWords } from '@engram/dom/outcome';
import type { PageStatus, StatusMessage } from '@engram/protocol';
import { unmet } from '../expectation.js';
import { innerFrame } from '../frames.js';
import { digestOfMessage } from '../outcome/messages.js';
import { leadsOn, type TraceStep, writes } from '../trace/trace.js';
import { checkOutlastsReload } from './emptied-list.js';
import { mismatch, type ReplaySession, type ReplayTab } from './session.js';
import { lookFor } from './target-finder.js';

/** What the tab shows, with the frame of the last step. */
interface Ending {
  /** The recorded signs of success are there. Absent if there are none. */
  hasSigns?: boolean;
  status: PageStatus[];
  asksPassword: boolean;
}

/** `undefined` while the page is between two documents. */
async function readEnding(call: Call, session: ReplaySession, page: Driver): Promise<Ending | undefined> {
  const { signs: recorded = [], signsNeeded = 1 } = session.trace.end;
  // A value that is now given as a secret cannot be looked for.
  const signs = recorded.map((sign) => ({
    ...sign,
    texts: sign.texts.map(session.inputs.fill).filter((text) => text !== MASK && text !== ''),
  }));
  const outer = await page.main.invoke(call, 'standing', signs);
  const frame = await innerFrame(call, page, session.latest.frame);
  const inner = await frame?.invoke(call, 'standing', signs);
  if (outer === DETACHED || inner === DETACHED) return undefined;
  return {
    hasSigns: signs.length > 0 ? Math.max(outer.shown, inner?.shown ?? 0) >= signsNeeded : undefined,
    status: [outer.status ?? [], inner?.status ?? []].flat(),
    asksPassword: outer.asksPassword,
  };
}

async function isStillThere(call: Call, session: ReplaySession, last: TraceStep): Promise<boolean> {
  const tab = session.tabs[last.tab ?? 0];
  if (!tab || tab.page.closed) return false;
  return (await lookFor({ call, session, tab, step: { ...last, screen: undefined } })).result.found;
}

function addressDifference(session: ReplaySession, { main }: Driver): string | undefined {
  const { end, steps } = session.trace;
  const mover = steps.findLast((step) => step.effects?.address || step.action === 'goto');
  if (!end.address || session.fits(end.address, main.url, !(mover && writes(mover)))) return undefined;
  return `it ended at ${new URL(main.url).pathname}, and not at ${session.inputs.fill(end.address)}`;
}

function newComplaints({ inputs, trace: { end } }: ReplaySession, status: PageStatus[]): StatusMessage[] {
  const values = [...inputs.plain.values()];
  return status
    .flatMap(({ messages }) => messages)
    .filter(
      (each) =>
        each.role !== 'field' && isComplaint(each, values) && !end.complaints?.includes(digestOfMessage(each.text)),
    );
}

/** The complaints of a list to which the server has come back, if the last step's record has left it and nothing else can tell. */
async function mayBeNotices(
  call: Call,
  session: ReplaySession,
  last: TraceStep,
  { hasSigns, status }: Ending,
): Promise<StatusMessage[]> {
  const complaints = newComplaints(session, status);
  const isOnRecord = last.target?.owners?.some(({ binds }) => binds) === true && session.trace.end.gone;
  const isOpen = complaints.length > 0 && hasSigns === undefined && isOnRecord && session.lastOutcome?.hasReturned;
  return isOpen && !(await isStillThere(call, session, last)) ? complaints : [];
}

function withoutMessages(ending: Ending, known: StatusMessage[]): Ending {
  const isNew = ({ text }: StatusMessage): boolean => !known.some((each) => each.text === text);
  return { ...ending, status: ending.status.map((each) => ({ ...each, messages: each.messages.filter(isNew) })) };
}

/** How the screen differs from the recorded end. `atRest`: it will not change any more. */
async function screenDifference(
  call: Call,
  session: ReplaySession,
  last: TraceStep,
  { hasSigns, status, asksPassword }: Ending,
  atRest: boolean,
): Promise<string | undefined> {
  const { end } = session.trace;
  const lingers = end.gone && (await isStillThere(call, session, last));
  // A message in the markup of the recorded one stands in for its words, but not for a value that it showed.
  const isShown = hasSigns || (session.lastOutcome?.isConfirmed && !end.signs?.some(({ texts }) => texts.length > 0));
  const [message] = newComplaints(session, status);
  if (message && (!isShown || lingers)) return rejectionInWords({ by: 'markup', message });
  if (lingers && !(isShown && atRest))
    return 'the last step’s element is still there, and it had gone when the task was recorded';
  if (isShown || leadsOn(last)) return undefined;
  if (asksPassword && !end.asksPassword) return 'the page asks for a password, as if the session had expired';
  return hasSigns === false ? 'the page does not show what it did when the task was recorded' : undefined;
}

/** The expectation, if there is one, stands in for the recorded screen, and never for the outcome of the last write. */
export async function checkEnd(call: Call, session: ReplaySession): Promise<void> {
  const { trace, expectation, lastOutcome } = session;
  const last = trace.steps.at(-1);
  const wanted = session.tabs[trace.end.tab ?? 0];
  const tab = wanted && !wanted.page.closed ? wanted : (session.tabs[0] as ReplayTab);
  const { page } = tab;
  let notices: StatusMessage[] = [];
  const pages = (): Driver[] => [page, ...session.tabs.flatMap((each) => each?.page ?? []), ...session.opened];
  await poll(call, page, async (work) => {
    const read = last && !expectation ? await readEnding(call, session, page) : undefined;
    if (last && read && notices.length === 0) {
      notices = await mayBeNotices(call, session, last, read);
      if (notices.length > 0) return checkOutlastsReload(call, tab, notices).then(() => undefined);
    }
    const ending = read && withoutMessages(read, notices);
    const isJudged = (await lastOutcome?.checkMessages(call, work, ending?.status)) ?? true;
    let fault: string | undefined;
    if (expectation) fault = await unmet(call, pages(), expectation);
    else if (last && !ending) fault = 'the page is still loading';
    else if (last && ending)
      fault = addressDifference(session, page) ?? (await screenDifference(call, session, last, ending, work.settled));
    if (!fault) return isJudged || undefined;
    const failure = mismatch(fault);
    if (work.idle) throw failure;
    call.blockedBy(() => failure);
    return undefined;
  });
}
