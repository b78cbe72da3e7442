// Compares what came of a step's writes with the recording: the server's answers, where they led, and the page's messages.

import type { Call, EngramError } from '@engram/base';
import {
  type Frame,
  isIncidental,
  isOwnSite,
  isWrite,
  MESSAGE,
  type NetworkRequest,
  type WorkTracker,
  type Write,
} from '@engram/dom';
import {
  firstFailed,
  isComplaint,
  MessageLog,
  messageOfAlert,
  readStatus,
  rejectionInWords,
  valuesSentBy,
} from '@engram/dom/outcome';
import type { PageStatus, StatusMessage } from '@engram/protocol';
import { type Answered, answerDifference, answeredAmong } from '../outcome/answers.js';
import { withoutDrafts } from '../outcome/drafts.js';
import { compareMessages, digestOfMessage, type MessageVerdict } from '../outcome/messages.js';
import { leadsBack, requestInWords } from '../trace/requests.js';
import { leadsOn, type RecordedAnswer, writes } from '../trace/trace.js';
import { type MessageCheck, mismatch } from './session.js';
import type { StepRun } from './step-run.js';

const placeOf = (url: string): string => url.replace(/\/?(?:[?#].*)?$/, '');

/** Messages are compared after a write that the step is for, and not after one that typing happened to set off. */
function comparesMessages({ step: { optional, effects } }: StepRun): boolean {
  const isMeant = effects?.requests?.some(({ needed, refused }) => needed && !refused) === true;
  return isMeant && !optional && !effects?.complains;
}

/** A popup may leave its message to the page that opened it. */
function framesOf({ session, tab: { page } }: StepRun, frame: Frame): Frame[] {
  const first = session.tabs[0]?.page;
  return [...(page.closed ? [] : [page.main, frame]), ...(first?.closed === false ? [first.main] : [])];
}

export class OutcomeCheck implements MessageCheck {
  isConfirmed = false;

  readonly #run: StepRun;
  /** The frame of its element. */
  readonly #frame: Frame;
  readonly #before: { requests: number; alerts: number; urls: string[] };
  readonly #log: MessageLog | undefined;

  private constructor(run: StepRun, since: number, frame: Frame, status: PageStatus[] | undefined) {
    this.#run = run;
    this.#frame = frame;
    this.#before = { requests: since, alerts: run.session.alerts.length, urls: [run.tab.page.main.url, frame.url] };
    this.#log = status && new MessageLog(status);
  }

  /** Call just before the step. `since` is how many requests came before its own, and `frame` holds its element. */
  static async begin(run: StepRun, since: number, frame: Frame): Promise<OutcomeCheck> {
    const status = comparesMessages(run) ? await readStatus(run.call, framesOf(run, frame)) : undefined;
    return new OutcomeCheck(run, since, frame, status);
  }

  /** The step's writes to its own site, if it is one that writes. */
  get writes(): Write[] {
    const { step } = this.#run;
    if (step.optional || !writes(step)) return [];
    const isOwn = (write: Write): boolean => write.navigates || this.#before.urls.some((url) => isOwnSite(write, url));
    return this.#sent
      .filter(isWrite)
      .filter((write) => !isIncidental(write) && write.method !== MESSAGE && isOwn(write));
  }

  get hasReturned(): boolean {
    return leadsBack(this.#sent, this.#before.urls[0] ?? '');
  }

  /** How the answers so far differ. `matched` are the writes that stand for recorded ones, on whatever site. */
  async answersDifference(matched: Write[]): Promise<string | undefined> {
    const { requests, writeCheck } = this.#run.session;
    const own = [...new Set([...matched, ...this.writes])];
    const all = await withoutDrafts(own, requests, writeCheck.typed);
    const answered = await answeredAmong(requests, all);
    const differences = new Map(answered.map((each) => [each.write, this.#differenceOf(each)]));
    const failed = await firstFailed(all, (write) => differences.get(write) !== undefined);
    return failed && differences.get(failed);
  }

  async checkMessages(call: Call, page: WorkTracker, status?: PageStatus[]): Promise<boolean> {
    if (!this.#log) return true;
    this.#log.note(status ?? (await readStatus(call, framesOf(this.#run, this.#frame))));
    const { messages = [], turnedDown } = this.#run.step.effects?.outcome ?? {};
    if (turnedDown) {
      if (this.#appeared(this.#log).some((message) => isComplaint(message))) return true;
      if (page.settled) throw mismatch('the page took a try that it turned down when the task was recorded');
      return false;
    }
    const verdict = await this.#verdict(this.#appeared(this.#log));
    this.isConfirmed = verdict.kind === 'same' && messages.some(({ tone }) => tone === 'success');
    const isVouchedFor = this.#run.session.expectation !== undefined || leadsOn(this.#run.step);
    if (verdict.kind === 'same' || (verdict.kind === 'reworded' && isVouchedFor)) return true;
    if (!('message' in verdict)) return page.meets('flushed');
    const failure = (): EngramError => mismatch(rejectionInWords({ by: 'markup', message: verdict.message }));
    // Other words may yet give way to the recorded ones.
    if (verdict.kind === 'rejected' || page.settled) throw failure();
    call.blockedBy(failure);
    return false;
  }

  get #sent(): NetworkRequest[] {
    return this.#run.session.requests.slice(this.#before.requests);
  }

  #appeared(log: MessageLog): StatusMessage[] {
    return [...log.appeared, ...this.#run.session.alerts.slice(this.#before.alerts).map(messageOfAlert)];
  }

  async #verdict(messages: StatusMessage[]): Promise<MessageVerdict> {
    const { session, step } = this.#run;
    const values = messages.length > 0 ? [...session.inputs.plain.values(), ...(await valuesSentBy(this.writes))] : [];
    const recorded = step.effects?.outcome?.messages;
    // Another page has errors of its own, such as "No results". They pass where it also has the recorded success.
    const announced = messages.filter(({ role, tone }) => role === 'alert' || tone !== 'error');
    const isSuccess = (leadsOn(step) || this.hasReturned) && recorded?.some(({ tone }) => tone === 'success');
    if (recorded && isSuccess && compareMessages(recorded, announced, values).kind === 'same') return { kind: 'same' };
    if (recorded) return compareMessages(recorded, messages, values);
    // A trace of an earlier release says only that no complaint came, but for those that stood at its end.
    const stood = session.trace.end.complaints ?? [];
    const unknown = messages.filter(({ text }) => !stood.includes(digestOfMessage(text)));
    const message = unknown.find((each) => isComplaint(each, values));
    return message ? { kind: 'rejected', message } : { kind: 'same' };
  }

  #differenceOf(today: Answered): string | undefined {
    const { session, step } = this.#run;
    const { outcome, requests = [] } = step.effects ?? {};
    const fits = ({ method, address }: RecordedAnswer): boolean =>
      method === today.write.method && session.fits(address, today.write.url);
    // A write that the recording lacks must at least not be refused.
    const known = [outcome?.answers ?? [], requests].map((list) => list.filter(fits)).find(({ length }) => length > 0);
    if (!this.writes.includes(today.write) && known?.some(({ refused }) => refused)) return undefined;
    const differences = (known ?? [{}]).map((recorded) => answerDifference(recorded, today));
    return this.#detourOf(today) ?? (differences.includes(undefined) ? undefined : differences[0]);
  }

  /** Where a write was sent on to, if that is not where it went at the recording, as when a session has expired. */
  #detourOf({ write, landing }: Answered): string | undefined {
    const { session, step } = this.#run;
    const { address, outcome, landing: earlier } = step.effects ?? {};
    // The tab's own address is checked with the step's other effects. Earlier releases recorded no other beside it.
    const isCheckedElsewhere = address !== undefined && (write.navigates || !outcome);
    if (!landing || isCheckedElsewhere || !this.writes.includes(write)) return undefined;
    const isHome = this.#before.urls.some((url) => placeOf(url) === placeOf(landing.url));
    const patterns = [earlier, address, ...(outcome?.answers ?? []).map((answer) => answer.landing)];
    if (isHome || patterns.some((pattern) => pattern !== undefined && session.fits(pattern, landing.url)))
      return undefined;
    return `the server sent ${requestInWords(write)} on to ${new URL(landing.url).pathname}`;
  }
}
