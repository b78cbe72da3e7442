// Waits for a step's recorded effects. Other reads, such as a widget's, are not waited for.

import { type Call, fillForTyping } from '@engram/base';
import {
  type DialogAnswer,
  type DialogAnswers,
  type Driver,
  isIncidental,
  isWrite,
  MESSAGE,
  type NetworkRequest,
  poll,
  type Write,
  waitUntil,
  yieldToPage,
} from '@engram/dom';
import { isUnanswered } from '@engram/dom/outcome';
import { setsField } from '@engram/protocol';
import { quote, squash, withoutTimes } from '@engram/protocol/text';
import { answerInWords, hasFailed, wasRefused } from '../trace/requests.js';
import {
  clicksOrPresses,
  dependsOnPace,
  extractsAfter,
  type RecordedEffects,
  type TraceStep,
  writes,
} from '../trace/trace.js';
import { asksAlike } from './native-questions.js';
import { OutcomeCheck } from './outcome-check.js';
import { mismatch, type ReplaySession } from './session.js';
import type { StepRun } from './step-run.js';

type RecordedRequest = NonNullable<RecordedEffects['requests']>[number];

/** A step, and how things stood just before it. */
interface EffectsCheck extends StepRun {
  recorded: RecordedEffects;
  /** The recorded requests that have been sent. */
  matched: Map<RecordedRequest, NetworkRequest>;
  before: { requests: number; downloads: number; headings: unknown };
  outcome: OutcomeCheck;
}

/** Answers a dialog as it was answered before, and only if it asks the same question. */
export async function answersFor(call: Call, session: ReplaySession, { effects }: TraceStep): Promise<DialogAnswers> {
  const { inputs, environment, unexpectedDialogs } = session;
  const open = async (template: string | undefined): Promise<string | undefined> =>
    template && (await call.race(fillForTyping(template, inputs.all, environment.redactor))).text;
  const left = await Promise.all(
    (effects?.dialogs ?? []).map(async (dialog) => ({ ...dialog, text: await open(dialog.text) })),
  );
  const plain = (text: string): string => squash(withoutTimes(environment.redactor.text(text)));
  return ({ type, message }): DialogAnswer | undefined => {
    const index = left.findIndex((each) => each.type === type && asksAlike(each.question, message, inputs, plain));
    const [known] = index < 0 ? [] : left.splice(index, 1);
    if (!known) unexpectedDialogs.push(message);
    return known && (known.text !== undefined ? { text: known.text } : known.accepted ? 'accept' : 'dismiss');
  };
}

/**
 * Notes the page just before a step. `since` is how many requests came before its own, and `frame` holds its element.
 * Returns the check to make after the step, which throws if an effect is missing once the page has come to rest.
 */
export async function expectEffects(
  run: StepRun,
  since = run.session.requests.length,
  frame = run.tab.page.main,
): Promise<() => Promise<void>> {
  const { call, session, step } = run;
  const { page } = run.tab;
  const recorded = step.effects ?? {};
  if (step.action !== 'hover') session.latest = { frame };
  const before = {
    requests: since,
    downloads: session.downloads.length,
    headings: recorded.turns && (await page.main.invoke(call, 'headings')),
  };
  const outcome = await OutcomeCheck.begin(run, since, frame);
  const check: EffectsCheck = { ...run, recorded, matched: new Map(), before, outcome };
  return async () => {
    const hasClosedItself = (): boolean => page !== session.tabs[0]?.page && page.closed;
    await watch(check, page).catch((error: unknown) => {
      if (!hasClosedItself()) throw error;
    });
    // A popup that closes itself may leave the write to the page that opened it.
    if (hasClosedItself()) await watch(check, session.lastOpen.page);
  };
}

const isLast = ({ step, session }: StepRun): boolean => step === session.trace.steps.at(-1);

const ownRequests = ({ session, before }: EffectsCheck): NetworkRequest[] => session.requests.slice(before.requests);

async function watch(check: EffectsCheck, page: Driver): Promise<void> {
  const { call, session, tab, step, effects, matched, outcome } = check;
  const { address, requests = [], dialogs = [] } = check.recorded;
  // The check of the end state gives the page its turn itself.
  const until = isLast(check) && clicksOrPresses(step) ? 'received' : 'handled';
  const only = (sent: NetworkRequest): boolean =>
    requests.some((request) => fits(session, request, sent)) || (writes(step) && isWrite(sent) && !isIncidental(sent));
  // Something that was recorded, and that need not come, has not.
  const isExpecting = (): boolean =>
    requests.length > matched.size ||
    dialogs.length > effects.dialogs.filter(({ type }) => type !== 'alert').length ||
    (address !== undefined && !hasMoved(check));
  let [wasSlow, wasOpen] = [false, false];
  await poll(call, page, async (work) => {
    await effects.settle(call, { until, only });
    if (session.writeCheck.failure) throw session.writeCheck.failure;
    matchRequests(check);
    const wrong = wrongAnswer(check);
    if (wrong) throw mismatch(wrong);
    // Noted first, so that an answer which comes during the comparison gets a round of its own.
    const isWriting =
      [...matched.values()].some((sent) => isWrite(sent) && sent.status === undefined) ||
      outcome.writes.some(isUnanswered);
    const difference = await outcome.answersDifference(matchedWrites(check));
    if (difference) {
      call.blockedBy(() => mismatch(difference));
      // The page may yet send the write again, as after it has renewed a token.
      if (page.closed || work.meets('answered')) throw mismatch(difference);
      return undefined;
    }
    if (page.closed) return true;
    const missing = await missingEffect(check, work.idle);
    const isReading = neededReads(check).some(({ status }) => status === undefined);
    const isOpen = isReading || isWriting;
    wasSlow ||= isReading;
    wasOpen ||= isOpen;
    const failure = (): ReturnType<typeof mismatch> => mismatch(missing ?? 'the server has not answered');
    if (missing && work.idle && !isOpen && !page.network.has('request')) throw failure();
    call.blockedBy(missing || isOpen ? failure : undefined);
    const owesSave = requests.some((request) => request.method !== 'GET' && !matched.has(request));
    const mayCome = isExpecting() && !work.meets(owesSave ? 'drained' : 'flushed');
    return missing || isOpen || mayCome ? undefined : true;
  });
  if (page.closed) return;
  // The step's own wait had given up, so the page has yet to take in the answer.
  if (wasSlow) await waitUntil(call, page, 'answered');
  else if (wasOpen) await yieldToPage(call, page);
  const opened = ownRequests(check).find(({ navigates }) => navigates);
  if (step.target?.role === 'link' && opened?.method === 'GET' && outcome.hasReturned)
    session.actionLinks.push(opened.url);
  if (isLast(check)) session.lastOutcome = outcome;
  else await poll(call, page, async (work) => (await outcome.checkMessages(call, work)) || undefined);
  call.blockedBy(undefined);
  // Leaving a page ends its requests.
  const isLacking = (read: NetworkRequest): boolean => wasRefused(read) && (read.status !== 0 || !address);
  if (!step.optional) session.failedReads = neededReads(check).filter(isLacking);
  if (address || step.action === 'goto') tab.url = page.main.url;
}

function fits(session: ReplaySession, { method, address }: RecordedRequest, sent: NetworkRequest): boolean {
  return method === sent.method && session.fits(address, sent.url);
}

const wasStopped = (sent: NetworkRequest | undefined): boolean =>
  sent !== undefined && isWrite(sent) && sent.fate === 'aborted';

/** A write may have come early, if the agent was quicker than the page. A read counts only after the step. */
function matchRequests({ session, recorded, matched, before }: EffectsCheck): void {
  const { requests, claimed } = session;
  for (const request of recorded.requests ?? []) {
    if (wasStopped(matched.get(request))) matched.delete(request);
    if (matched.has(request)) continue;
    const fitting = requests.filter(
      (each, index) =>
        !claimed.has(each) &&
        !wasStopped(each) &&
        (isWrite(each) || index >= before.requests) &&
        fits(session, request, each),
    );
    const own = fitting.find((each) => requests.indexOf(each) >= before.requests);
    const isOnlyOfItsKind = (): boolean =>
      fitting.length === 1 && !requests.some((each) => claimed.has(each) && fits(session, request, each));
    const sent = own ?? (isOnlyOfItsKind() ? fitting[0] : undefined);
    if (!sent) continue;
    claimed.add(sent);
    matched.set(request, sent);
  }
}

/** Another site's write that was not needed may be blocked, or cut off as the page leaves. */
function matchedWrites({ step, matched }: EffectsCheck): Write[] {
  return [...matched].flatMap(([{ needed }, sent]) =>
    isWrite(sent) && (needed || (sent.status !== 0 && !step.optional)) ? sent : [],
  );
}

/** The data that the agent had before it went on. Without it, the next steps would act on what the page held before. */
function neededReads(check: EffectsCheck): NetworkRequest[] {
  const { session, step, recorded } = check;
  if (step.optional || (isLast(check) && extractsAfter(session.trace).length === 0)) return [];
  const reads = (recorded.requests ?? []).filter(
    ({ method, polls, refused }) => method === 'GET' && !polls && !refused,
  );
  return reads.flatMap((request) => ownRequests(check).findLast((sent) => fits(session, request, sent)) ?? []);
}

/** What has come that did not at the recording, and that no wait can put right. */
function wrongAnswer(check: EffectsCheck): string | undefined {
  const { session, tab, step, recorded } = check;
  const [question] = session.unexpectedDialogs;
  if (question !== undefined)
    return `the page asked ${quote(question)}, which it did not ask when the task was recorded, and was told no`;
  // What a field fetched, such as its dependants' options, leaves no other sign when it fails.
  const failed = setsField(step.action) && neededReads(check).find(hasFailed);
  if (failed) return answerInWords(failed);
  const shown = ownRequests(check).findLast(
    ({ navigates, url }) => navigates && url === tab.page.main.url.split('#')[0],
  );
  // An agent may open a record's address to see whether it exists. In format 1, the error may have been another page's.
  if (recorded.errorPage && shown?.status === 200 && !writes(step) && session.trace.demonstrations)
    return 'the page exists, and came with an error status when the task was recorded';
  return shown && wasRefused(shown) && !recorded.errorPage ? answerInWords(shown) : undefined;
}

function hasMoved({ session, tab, step, recorded: { address = '' } }: EffectsCheck): boolean {
  const { url } = tab.page.main;
  const isThere = session.fits(address, url);
  // `/orders/new` fits the pattern of a new order's address.
  if (url === tab.url) return isThere && !/\*|\{\{@/.test(address);
  // Where a link leads is the site's affair. Where a write leads says whether it worked.
  return isThere || !writes(step);
}

/** What must come, and has not. `atRest`: nothing more will. */
async function missingEffect(check: EffectsCheck, atRest: boolean): Promise<string | undefined> {
  const { call, session, tab, step, matched, before } = check;
  const { address, requests = [], download, turns, outcome } = check.recorded;
  const isPaced = dependsOnPace(step) || step.optional || tab.page.closed;
  const unsent = requests.find((request) => request.needed && !step.optional && !matched.has(request));
  // A new version of a site may save to another address, or in fewer requests. But what is left of the recorded ones may be
  // mere analytics, so it counts only if the page must also show what it showed then.
  const showsResult = address !== undefined || (outcome?.messages.length ?? 0) > 0;
  const sent = ownRequests(check).filter(
    (each) =>
      isWrite(each) && !isIncidental(each) && each.method !== MESSAGE && (showsResult || !session.claimed.has(each)),
  );
  const wroteOtherwise = sent.length > 0 && sent.every((each) => each.status !== undefined && !wasRefused(each));
  if (unsent && !(wroteOtherwise && atRest)) return `the page did not send ${unsent.method} ${unsent.address}`;
  if (address && !isPaced && !hasMoved(check))
    return `the page is at ${new URL(tab.page.main.url).pathname}, and not at ${session.inputs.fill(address)}`;
  if (download && session.downloads.length === before.downloads) return 'no download began';
  if (turns && !isPaced && (await tab.page.main.invoke(call, 'headings')) === before.headings)
    return 'the page did not move on to its next screen';
  return undefined;
}
