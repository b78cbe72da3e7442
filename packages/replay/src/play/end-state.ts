// Checks that a replay has left the page as the recording did, so that a wrong password is a failure.
import { type Call, MASK } from '@engram/base';
import { DETACHED, type Driver, poll } from '@engram/dom';
import { unmet } from '../expectation.js';
import { innerFrame } from '../frames.js';
import { digestOfMessage } from '../record/success-signs.js';
import { type Expectation, type TraceStep, writes } from '../trace/trace.js';
import { failureAlert, saying } from './rejections.js';
import { mismatch, type ReplaySession, type ReplayTab } from './session.js';
import { lookFor } from './target-finder.js';

async function isStillThere(call: Call, session: ReplaySession, last: TraceStep): Promise<boolean> {
  const tab = session.tabs[last.tab ?? 0];
  if (!tab || tab.page.closed) return false;
  return (await lookFor({ call, session, tab, step: { ...last, screen: undefined } })).result.found;
}

/** How the page differs from the recorded end. `atRest`: it will not change any more. */
async function difference(
  call: Call,
  session: ReplaySession,
  { page }: ReplayTab,
  atRest: boolean,
): Promise<string | undefined> {
  const { end, steps } = session.trace;
  const last = steps.at(-1);
  if (!last) return undefined;
  const mover = steps.findLast((step) => step.effects?.address || step.action === 'goto');
  if (end.address && !session.fits(end.address, page.main.url, !(mover && writes(mover))))
    return `it ended at ${new URL(page.main.url).pathname}, and not at ${session.inputs.fill(end.address)}`;
  // A value that is now given as a secret cannot be looked for.
  const signs = (end.signs ?? []).map((sign) => ({
    ...sign,
    texts: sign.texts.map(session.inputs.fill).filter((text) => text !== MASK && text !== ''),
  }));
  const standing = await page.main.invoke(call, 'standing', signs);
  const frame = await innerFrame(call, page, session.latest.frame);
  const inner = (await frame?.invoke(call, 'standing', signs)) ?? { shown: 0, complaints: [] };
  const lingers = end.gone && (await isStillThere(call, session, last));
  if (standing === DETACHED || inner === DETACHED) return 'the page is still loading';
  const alarm = writes(last) && !last.effects?.complains ? failureAlert(session) : undefined;
  if (alarm !== undefined) return saying(alarm);
  const isShown = signs.length > 0 && Math.max(standing.shown, inner.shown) >= (end.signsNeeded ?? 1);
  const complaint = [...standing.complaints, ...inner.complaints].find(
    (text) => !end.complaints?.includes(digestOfMessage(text)),
  );
  if (complaint !== undefined && (!isShown || lingers)) return saying(complaint);
  if (lingers && !(isShown && atRest))
    return 'the last step’s element is still there, and it had gone when the task was recorded';
  // A write that sent the page on to the recorded address has worked, whatever that page now says.
  const posted = last.effects?.requests?.some(
    ({ method, address }) => method !== 'GET' && address === last.effects?.address,
  );
  const hasMovedOn = (last.effects?.address !== undefined && !posted) || last.action === 'goto';
  if (isShown || hasMovedOn) return undefined;
  if (standing.asksPassword && !end.asksPassword) return 'the page asks for a password, as if the session had expired';
  return signs.length === 0 ? undefined : 'the page does not show what it did when the task was recorded';
}

/** The caller's expectation, if there is one, stands in for the recorded state. */
export async function checkEnd(call: Call, session: ReplaySession, given: Expectation | undefined): Promise<void> {
  const { end } = session.trace;
  const filled = (template: string | undefined): string | undefined => template && session.inputs.fill(template);
  const expectation = given ?? (end.expect && { url: filled(end.expect.url), text: filled(end.expect.text) });
  const wanted = session.tabs[end.tab ?? 0];
  const tab = wanted && !wanted.page.closed ? wanted : (session.tabs[0] as ReplayTab);
  await poll(call, tab.page, async ({ settled, idle }) => {
    const pages: Driver[] = [tab.page, ...session.tabs.flatMap((each) => each?.page ?? []), ...session.opened];
    const fault = expectation ? await unmet(call, pages, expectation) : await difference(call, session, tab, settled);
    if (!fault) return true;
    if (idle) throw mismatch(fault);
    call.blockedBy(() => mismatch(fault));
    return undefined;
  });
}
