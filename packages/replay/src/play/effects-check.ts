// Waits for a step's recorded effects, and for nothing else.

import { type Call, fillForTyping } from '@engram/base';
import {
  type ActionEffects,
  type DialogAnswer,
  type DialogAnswers,
  type Driver,
  type Frame,
  type NetworkRequest,
  poll,
  type WorkTracker,
  waitUntil,
} from '@engram/dom';
import { isNoise } from '@engram/dom/driver';
import { setsField } from '@engram/protocol';
import { quote, squash, withoutTimes } from '@engram/protocol/text';
import { answerInWords, hasFailed, isWrite, requestInWords, wasRefused } from '../trace/requests.js';
import { dependsOnPace, type RecordedEffects, type TraceStep, writes } from '../trace/trace.js';
import { complaintsIn, failureAlertSince, saying, unexpectedRedirect } from './rejections.js';
import { mismatch, type ReplaySession, type ReplayTab } from './session.js';
import type { StepRun } from './step-run.js';

type RecordedRequest = NonNullable<RecordedEffects['requests']>[number];

/** Answers a dialog as it was answered before, and only if it asks the same question. */
export async function answersFor(call: Call, session: ReplaySession, { effects }: TraceStep): Promise<DialogAnswers> {
  const { inputs, environment, unexpectedDialogs: unknownQuestions } = session;
  const open = async (template: string | undefined): Promise<string | undefined> =>
    template && (await call.race(fillForTyping(template, inputs.all, environment.redactor))).text;
  const left = await Promise.all(
    (effects?.dialogs ?? []).map(async (dialog) => ({ ...dialog, text: await open(dialog.text) })),
  );
  const plain = (text: string): string => squash(withoutTimes(environment.redactor.text(text)));
  return ({ type, message }): DialogAnswer | undefined => {
    const index = left.findIndex((each) => each.type === type && plain(inputs.fill(each.question)) === plain(message));
    const [known] = index < 0 ? [] : left.splice(index, 1);
    if (!known) unknownQuestions.push(message);
    return known && (known.text !== undefined ? { text: known.text } : known.accepted ? 'accept' : 'dismiss');
  };
}

export class EffectsCheck {
  readonly #call: Call;
  readonly #session: ReplaySession;
  readonly #observed: ActionEffects;
  readonly #tab: ReplayTab;
  readonly #step: TraceStep;
  readonly #effects: RecordedEffects;
  readonly #matched = new Map<RecordedRequest, NetworkRequest>();
  /** How many of the stage's requests and downloads came before the step. */
  readonly #before: { exchanges: number; downloads: number };
  readonly #address: string;
  #headings: unknown;
  /** The error messages that were there before the step, if a new one would count against it. */
  #complaints: { frames: Frame[]; known: string[] } | undefined;

  private constructor({ call, session, tab, step, effects }: StepRun, since: number) {
    this.#call = call;
    this.#observed = effects;
    this.#session = session;
    this.#tab = tab;
    this.#step = step;
    this.#effects = step.effects ?? {};
    this.#address = tab.page.main.url;
    this.#before = { exchanges: since, downloads: session.downloads.length };
  }

  /** Notes the page just before a step. `since` is how many requests came before its own, and `frame` holds its element. */
  static async before(
    run: StepRun,
    since = run.session.requests.length,
    frame = run.tab.page.main,
  ): Promise<EffectsCheck> {
    const effectsCheck = new EffectsCheck(run, since);
    await effectsCheck.#note(frame);
    return effectsCheck;
  }

  async #note(frame: Frame): Promise<void> {
    const call = this.#call;
    if (this.#step.action !== 'hover') this.#session.latest = { frame, alerts: this.#session.alerts.length };
    // Another page has its own troubles to tell of.
    if (this.#mayBeRejected && this.#effects.address === undefined) {
      const frames = [this.#tab.page.main, frame];
      this.#complaints = { frames, known: await complaintsIn(call, frames) };
    }
    if (this.#effects.turns) this.#headings = await this.#tab.page.main.invoke(call, 'headings');
  }

  /** Throws if an effect is missing once the page has come to rest. */
  async check(): Promise<void> {
    const { page } = this.#tab;
    const mayClose = page !== this.#session.tabs[0]?.page;
    await this.#watch(page).catch((error: unknown) => {
      if (!mayClose || !page.closed) throw error;
    });
    // A popup that closes itself may leave the write to the page that opened it.
    if (mayClose && page.closed) await this.#watch(this.#session.lastOpen.page);
  }

  get #isLast(): boolean {
    return this.#step === this.#session.trace.steps.at(-1);
  }

  /** A write that later steps build on. The last step's is judged with the end state. */
  get #mayBeRejected(): boolean {
    const { requests = [], complains } = this.#effects;
    return (
      !this.#isLast && !complains && !this.#step.optional && requests.some(({ needed, refused }) => needed && !refused)
    );
  }

  async #checkWords(): Promise<void> {
    if (!this.#mayBeRejected) return;
    const { frames = [], known = [] } = this.#complaints ?? {};
    const shown = (await complaintsIn(this.#call, frames)).find((text) => !known.includes(text));
    const complaint = shown ?? failureAlertSince(this.#session, this.#session.latest.alerts);
    if (complaint !== undefined) throw mismatch(saying(complaint));
  }

  async #watch(page: Driver): Promise<void> {
    const call = this.#call;
    const { requests = [] } = this.#effects;
    // The check of the end state gives the page its turn itself.
    const until = this.#isLast && /click|press/i.test(this.#step.action) ? 'received' : 'handled';
    const only = (sent: NetworkRequest): boolean =>
      requests.some((request) => this.#fits(request, sent)) || (writes(this.#step) && isWrite(sent) && !isNoise(sent));
    let wasSlow = false;
    const isOver = async (work: WorkTracker): Promise<true | undefined> => {
      await this.#observed.settle(call, { until, only });
      this.#match();
      this.#checkAnswers();
      if (page.closed) return true;
      const missing = await this.#missing(work.idle);
      const isReading = this.#reads.some(({ status }) => status === undefined);
      const isOpen =
        isReading || [...this.#matched].some(([{ method }, { status }]) => method !== 'GET' && status === undefined);
      wasSlow ||= isReading;
      const failure = (): ReturnType<typeof mismatch> => mismatch(missing ?? 'the server has not answered');
      if (missing && work.idle && !isOpen && !page.network.has('request')) throw failure();
      call.blockedBy(missing || isOpen ? failure : undefined);
      const owesSave = requests.some((request) => request.method !== 'GET' && !this.#matched.has(request));
      const mayCome = this.#isExpecting() && !work.meets(owesSave ? 'drained' : 'flushed');
      return missing || isOpen || mayCome ? undefined : true;
    };
    await poll(call, page, isOver);
    if (page.closed) return;
    // The step's own wait had given up, so the page has yet to take in the answer.
    if (wasSlow) await waitUntil(call, page, 'answered');
    if (page === this.#tab.page) await this.#checkWords();
    // Leaving a page ends its requests.
    const isLacking = (read: NetworkRequest): boolean =>
      wasRefused(read) && (read.status !== 0 || !this.#effects.address);
    if (!this.#step.optional) this.#session.failedReads = this.#reads.filter(isLacking);
    if (this.#effects.address || this.#step.action === 'goto') this.#tab.url = page.main.url;
  }

  #fits({ method, address }: RecordedRequest, sent: NetworkRequest): boolean {
    return method === sent.method && this.#session.fits(address, sent.url);
  }

  /** A write may have come early, if the agent was quicker than the page. A read counts only after the step. */
  #match(): void {
    const { requests: exchanges, claimed } = this.#session;
    for (const request of this.#effects.requests ?? []) {
      if (this.#matched.has(request)) continue;
      const fitting = exchanges.filter(
        (each, index) =>
          !claimed.has(each) && (isWrite(each) || index >= this.#before.exchanges) && this.#fits(request, each),
      );
      const own = fitting.find((each) => exchanges.indexOf(each) >= this.#before.exchanges);
      const isOnlyOfItsKind = (): boolean =>
        fitting.length === 1 && !exchanges.some((each) => claimed.has(each) && this.#fits(request, each));
      const sent = own ?? (isOnlyOfItsKind() ? fitting[0] : undefined);
      if (!sent) continue;
      claimed.add(sent);
      this.#matched.set(request, sent);
    }
  }

  get #own(): NetworkRequest[] {
    return this.#session.requests.slice(this.#before.exchanges);
  }

  /** The data that the agent had before it went on. Without it, the next steps would act on what the page held before. */
  get #reads(): NetworkRequest[] {
    const { steps, readings = [] } = this.#session.trace;
    if (this.#step.optional || (this.#isLast && !readings.some(({ after }) => after === steps.length))) return [];
    const reads = (this.#effects.requests ?? []).filter(
      ({ method, polls, refused }) => method === 'GET' && !polls && !refused,
    );
    return reads.flatMap((request) => this.#own.findLast((sent) => this.#fits(request, sent)) ?? []);
  }

  #checkAnswers(): void {
    const [question] = this.#session.unexpectedDialogs;
    if (question !== undefined)
      throw mismatch(
        `the page asked ${quote(question)}, which it did not ask when the task was recorded, and was told no`,
      );
    for (const [{ refused = false, needed, method }, sent] of this.#matched) {
      const counts =
        method !== 'GET' && sent.status !== undefined && (needed || (sent.status > 0 && !this.#step.optional));
      if (!counts || wasRefused(sent) === refused) continue;
      throw mismatch(
        refused
          ? `the server took ${requestInWords(sent)}, which it refused when the task was recorded`
          : answerInWords(sent),
      );
    }
    const home = this.#step.target?.frames ? undefined : this.#address;
    const detour =
      writes(this.#step) && !this.#step.optional && unexpectedRedirect(this.#session, this.#own, this.#effects, home);
    if (detour) throw mismatch(detour);
    // What a field fetched, such as its dependants' options, leaves no other sign when it fails.
    const failed = setsField(this.#step.action) ? this.#reads.find(hasFailed) : undefined;
    if (failed) throw mismatch(answerInWords(failed));
    const shown = this.#own.findLast(
      ({ navigates, url }) => navigates && url === this.#tab.page.main.url.split('#')[0],
    );
    if (shown && wasRefused(shown) && !this.#effects.errorPage) throw mismatch(answerInWords(shown));
  }

  #hasMoved(): boolean {
    const { address = '' } = this.#effects;
    const { url } = this.#tab.page.main;
    const fits = this.#session.fits(address, url);
    if (url === this.#tab.url) return fits && !address.includes('*');
    // Where a link leads is the site's affair. Where a write leads says whether it worked.
    return fits || !writes(this.#step);
  }

  /** What must come, and has not. `atRest`: nothing more will. */
  async #missing(atRest: boolean): Promise<string | undefined> {
    const { address, requests = [], download, turns } = this.#effects;
    const isPaced = dependsOnPace(this.#step) || this.#step.optional || this.#tab.page.closed;
    const unsent = requests.find((request) => request.needed && !this.#step.optional && !this.#matched.has(request));
    const sent = this.#own.filter((sent) => isWrite(sent) && !isNoise(sent));
    // A new version of a site may save to another address, or in fewer requests.
    const wroteOtherwise = sent.length > 0 && sent.every((sent) => sent.status !== undefined && !wasRefused(sent));
    if (unsent && !(wroteOtherwise && atRest)) return `the page did not send ${unsent.method} ${unsent.address}`;
    if (address && !isPaced && !this.#hasMoved())
      return `the page is at ${new URL(this.#tab.page.main.url).pathname}, and not at ${this.#session.inputs.fill(address)}`;
    if (download && this.#session.downloads.length === this.#before.downloads) return 'no download began';
    if (turns && !isPaced && (await this.#tab.page.main.invoke(this.#call, 'headings')) === this.#headings)
      return 'the page did not move on to its next screen';
    return undefined;
  }

  /** Whether something that was recorded, and that need not come, has not. */
  #isExpecting(): boolean {
    const { dialogs } = this.#observed;
    const { address, requests = [], dialogs: asked = [] } = this.#effects;
    return (
      requests.length > this.#matched.size ||
      asked.length > dialogs.filter(({ type }) => type !== 'alert').length ||
      (address !== undefined && !this.#hasMoved())
    );
  }
}
