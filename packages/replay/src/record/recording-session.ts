// One recording, from the moment that the agent takes over until its trace is saved.

import { Call, EngramError, EngramReplayError, type Variables } from '@engram/base';
import {
  DETACHED,
  type DialogReport,
  type Download,
  type Driver,
  locate,
  poll,
  type StepObserver,
  type WriteLedger,
  yieldToPage,
} from '@engram/dom';
import { isUnanswered } from '@engram/dom/outcome';
import { type FinalPageState, TIMEOUTS } from '@engram/protocol';
import type { PageContent } from '@engram/protocol/screens';
import { awaitExpected, unmet } from '../expectation.js';
import { innerFrame } from '../frames.js';
import { type LearnedProgram, learn } from '../learn/learn.js';
import { isWrite, leadsBack } from '../trace/requests.js';
import { clicksOrPresses } from '../trace/trace.js';
import {
  type CompiledTrace,
  type DerivedValue,
  type FinalState,
  type RecordingOptions,
  type RecordingServices,
  TraceCompiler,
} from './compile.js';
import { type DraftStep, endsBySigningIn, ownWrites, UnrepeatableError, wrote } from './draft.js';
import { RecordedExtracts } from './extracts.js';
import { failureInWords, failureOf, type RunFailure } from './failed-run.js';
import { intentTemplate } from './intents.js';
import { givenTexts } from './parameterizer.js';
import { Recorder } from './recorder.js';
import type { RecordedExtract, TaskRecording } from './task-recording.js';
import { typedValues } from './typed-values.js';

const CLOSES_TABS = /^(?:Target\.(?:closeTarget|disposeBrowserContext)|Page\.close)$/;
const UNREAD: FinalPageState = { headings: '', still: false, fresh: [], messages: [], asksPassword: true };

interface RecordingResult {
  /** Absent if no trace could repeat the run, and then `unsaved` says why. */
  compiled?: LearnedProgram;
  unsaved?: string;
  /** How the site turned the run down, if that is why. */
  failure?: RunFailure;
  downloads: Download[];
}

/** The end state, and what it lacks of the expectation. */
interface EndCheck {
  final: FinalState;
  fault: string | undefined;
}

export class RecordingSession implements TaskRecording {
  readonly #page: Driver;
  readonly #options: RecordingOptions;
  readonly #services: RecordingServices;
  readonly #recorder: Recorder;
  readonly #extracts: RecordedExtracts;
  /** Made before the agent closed its tabs. It is valid for as long as the number of drafts stays the same. */
  #early: { drafts: number; check: Promise<EndCheck> } | undefined;
  #stopped = false;

  constructor(page: Driver, options: RecordingOptions, services: RecordingServices) {
    this.#page = page;
    this.#options = options;
    this.#services = services;
    this.#recorder = new Recorder(givenTexts(options.variables), services.redactor, (why) =>
      options.onUnsaved?.(this.#unsavedSince(why)),
    );
    this.#extracts = new RecordedExtracts(options.resumed?.data);
  }

  get pages(): Driver[] {
    return this.#recorder.tabs.flatMap((tab) => (tab && !tab.page.closed ? tab.page : []));
  }

  get isEmpty(): boolean {
    return this.#recorder.drafts.length === 0 && this.#extracts.data.size === 0;
  }

  get unsaved(): string | undefined {
    const why = this.#recorder.unrepeatable;
    return why && this.#unsavedSince(why);
  }

  get ledger(): WriteLedger {
    return this.#recorder.ledger;
  }

  /** What the agent's run has produced, whether or not it is saved. */
  get outputs(): { data: Record<string, unknown>; dialogs: DialogReport[]; pages: Driver[] } {
    const dialogs = this.#recorder.drafts.flatMap((draft) => draft.dialogs);
    return {
      data: Object.fromEntries(this.#extracts.data),
      dialogs: dialogs.map(({ type, message, accepted }) => ({ type, message, accepted })),
      pages: this.pages.filter((page) => page !== this.#page),
    };
  }

  /** Resolves once nothing that the agent does can be missed. A resumed replay's tabs keep their numbers. */
  async start(): Promise<void> {
    const { tabs = [this.#page], opened = [], trace } = this.#options.resumed ?? {};
    const isPopup = (number: number): boolean => number >= tabs.length || trace?.popups?.[number] !== undefined;
    const all = [...tabs, ...opened.filter((page) => !tabs.includes(page))];
    await Promise.all(
      all.map((page, number) => page && !page.closed && this.#recorder.add(page, isPopup(number), number)),
    );
  }

  stop(): void {
    if (!this.#stopped) this.#recorder.stop();
    this.#stopped = true;
  }

  covers(page: Driver): boolean {
    return this.#recorder.numberOf(page) >= 0;
  }

  async addTab(page: Driver): Promise<void> {
    await Promise.all([this.#recorder.add(page), this.#services.onTab?.(page)]);
  }

  observerFor(page: Driver): StepObserver {
    return this.#recorder.observerFor(page);
  }

  intentTemplate(intent: string, own: Variables): string {
    return intentTemplate(this.#options.variables, intent, own);
  }

  noteExtract(page: Driver, extract: RecordedExtract): void {
    const intent = this.#services.redactor.text(extract.intent);
    this.#extracts.note({ ...extract, intent }, this.#recorder.numberOf(page), this.#recorder.drafts);
  }

  noteCommand(method: string, params: Record<string, unknown>): Promise<void> | undefined {
    this.#recorder.command(method, params);
    return CLOSES_TABS.test(method) ? this.#beforeTabsClose() : undefined;
  }

  /** Reads the end state from tabs that the agent opened. */
  async #beforeTabsClose(): Promise<void> {
    const { tabs, drafts } = this.#recorder;
    if (this.#stopped || !tabs.some((tab) => tab && !tab.isPopup && tab.page !== this.#page)) return;
    const { expect } = this.#options;
    const check = async (call: Call): Promise<EndCheck> => ({
      final: await this.#finalState(call),
      fault: expect && (await unmet(call, this.pages, expect)),
    });
    if (drafts.length > 0 && this.#early?.drafts !== drafts.length)
      this.#early = { drafts: drafts.length, check: Call.run('task', { timeoutMs: TIMEOUTS.endState }, check) };
    await this.#early?.check.catch(() => {});
  }

  async beforeAgentLeaves(): Promise<void> {
    const recorder = this.#recorder;
    const page = recorder.tabs[recorder.drafts.at(-1)?.tab ?? 0]?.page ?? this.#page;
    const mayBegin = (): boolean =>
      !this.#stopped && (recorder.requestedDownloads > 0 || page.network.has('navigation'));
    const awaitDownloads = async (call: Call): Promise<unknown> => {
      if (mayBegin()) await poll(call, page, () => !mayBegin() || undefined);
      return this.#stopped || call.race(Promise.allSettled(recorder.drafts.flatMap(({ downloads }) => downloads)));
    };
    // A download that fails is reported as missing, and the run stands.
    await Call.run('task', { timeoutMs: TIMEOUTS.lastAnswer }, awaitDownloads).catch(() => {});
    await this.#beforeTabsClose();
  }

  markUnrepeatable(why: string): void {
    this.#recorder.refuse(why);
  }

  releaseDialogs(): void {
    for (const tab of this.#recorder.tabs) tab?.recording.dismissOpenDialog();
  }

  /** A variable for each value that was entered and that no variable holds. */
  async typedValues(): Promise<Variables> {
    await this.#recorder.drained();
    return typedValues(this.#recorder.drafts, this.#options.variables, this.#services.redactor);
  }

  /** Their values may be in the intents that were noted earlier. */
  addVariables(variables: Variables): void {
    Object.assign(this.#options.variables, variables);
    this.#extracts.reword((intent) => this.intentTemplate(intent, {}));
  }

  /** Call when the agent has returned. `tokens` is what it cost. Throws if the expectation does not hold. */
  async finish(call: Call, tokens = 0): Promise<RecordingResult> {
    const { drafts, tabs } = this.#recorder;
    this.releaseDialogs();
    const last = drafts.at(-1);
    // A tab that the agent opened may be closing at this moment.
    const mayClose = last && last.tab !== 0 && !tabs[last.tab]?.isPopup && this.#early?.drafts === drafts.length;
    const early = mayClose ? await this.#early?.check.catch(() => undefined) : undefined;
    const fault = early ? early.fault : await this.#awaitExpected(call);
    if (fault)
      throw new EngramReplayError('expectation_failed', `the agent returned, but ${fault}`, {
        remedy:
          'Nothing was saved. Check what the agent did. If the site now ends the task otherwise, give another expect.',
      });
    const final = early?.final ?? (await this.#finalState(call));
    const saved = await call.race(Promise.allSettled(drafts.flatMap(({ downloads }) => downloads)));
    const downloads = saved.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
    const failure = await call.race(this.#failure(final));
    if (failure) return { downloads, failure, unsaved: failureInWords(failure) };
    try {
      const compiler = new TraceCompiler(this.#recorder, final, this.#options, this.#services);
      const { earlier, variables } = this.#options;
      const compile = (derived?: DerivedValue[]): Promise<CompiledTrace> => compiler.compile(this.#extracts, derived);
      const compiled = await (earlier ? learn(compile, earlier, variables) : compile());
      // An agent that only finished a task cost less than a replay of all of it saves.
      compiled.trace.tokens = Math.max(tokens, this.#options.resumed?.trace.tokens ?? 0) || undefined;
      return { downloads, compiled };
    } catch (error) {
      if (!(error instanceof UnrepeatableError)) throw error;
      return { downloads, unsaved: this.#unsavedSince(error.message) };
    }
  }

  async #failure({ urls }: FinalState): Promise<RunFailure | undefined> {
    const { variables, expect } = this.#options;
    const end = { urls, values: givenTexts(variables), expect };
    const failure = await failureOf(this.#recorder.drafts, end);
    return failure && { ...failure, why: this.#services.redactor.text(failure.why) };
  }

  #unsavedSince(why: string): string {
    return this.#services.redactor.text(
      `the recording is incomplete, since the agent's run cannot be repeated: ${why}`,
    );
  }

  async #awaitExpected(call: Call): Promise<string | undefined> {
    const { expect } = this.#options;
    const [page] = this.pages;
    if (!expect || !page) return expect && 'every tab has closed';
    return awaitExpected(call, page, () => this.pages, expect);
  }

  async #finalState(call: Call): Promise<FinalState> {
    const { drafts, tabs } = this.#recorder;
    const wanted = drafts.at(-1)?.tab ?? 0;
    const page = tabs[wanted]?.page.closed === false ? tabs[wanted].page : this.pages[0];
    const ending = page && (await this.#finalPageState(call, page));
    // A popup may close itself at its last step, and then the end state is that of the page that opened it.
    if (page?.closed) return this.#finalState(call);
    await this.#recorder.drained();
    return {
      tab: page ? this.#recorder.numberOf(page) : wanted,
      ending: ending ?? UNREAD,
      gone:
        page !== undefined && page === tabs[wanted]?.page && !ending?.still && (await this.#isGone(call, page, drafts)),
      urls: tabs.map((tab) => tab?.page.main.url),
      content: page && (await this.#contentOf(call, page)),
      wrote: this.ledger.wrote === 'yes',
    };
  }

  async #contentOf(call: Call, page: Driver): Promise<PageContent | undefined> {
    const content = page.closed
      ? DETACHED
      : await page.main.invoke(call, 'content', givenTexts(this.#options.variables));
    return content === DETACHED ? undefined : content;
  }

  /** An agent may return before the page has had the answer to its last step. */
  async #finalPageState(call: Call, page: Driver): Promise<FinalPageState | undefined> {
    const recent = (): DraftStep['requests'] => this.#recorder.drafts.slice(-3).flatMap(({ requests }) => requests);
    const isPending = (): boolean =>
      this.#recorder.requestedDownloads > 0 ||
      recent().some(({ request }) =>
        request.navigates ? page.network.has('navigation') : isWrite(request) && request.status === undefined,
      );
    const patienceMs = call.remainingMs * 0.8;
    try {
      await poll(call, page, (work) => {
        const isOver = work.activity !== undefined && !work.has('parsing') && !isPending();
        // Without the answer to its own write the run cannot be saved, so that is worth most of the time.
        const isOwed = this.#recorder.drafts.flatMap(ownWrites).some(isUnanswered);
        return (isOwed ? work.elapsedMs > patienceMs : isOver || work.elapsedMs > TIMEOUTS.lastAnswer) || undefined;
      });
      if (recent().length > 0) await yieldToPage(call, page);
      const ending = await page.main.invoke(call, 'ending');
      if (ending === DETACHED) return undefined;
      const frame = await innerFrame(
        call,
        page,
        this.#recorder.drafts.findLast(({ action }) => action !== 'hover')?.frame,
      );
      const inner = (await frame?.invoke(call, 'ending')) ?? DETACHED;
      if (inner === DETACHED) return ending;
      return {
        ...ending,
        still: ending.still && inner.still,
        fresh: inner.fresh.some(({ sort }) => sort === 'outcome') ? inner.fresh : ending.fresh,
        messages: [...ending.messages, ...inner.messages],
      };
    } catch (error) {
      if (error instanceof EngramError && page.closed) return undefined;
      throw error;
    }
  }

  /** Whether the last step's write removed its element, such as a form or a row. Without a write, as with a pager's Next, that proves nothing. */
  async #isGone(call: Call, page: Driver, drafts: DraftStep[]): Promise<boolean> {
    const last = drafts.at(-1);
    if (!last) return false;
    const { element, url } = last;
    const sent = last.requests.map(({ request }) => request);
    const tells = endsBySigningIn(drafts) || (url === page.main.url && (wrote(last) || leadsBack(sent, url)));
    if (!element?.sound || element.target.place || !tells || !clicksOrPresses(last)) return false;
    const result = await locate(call, page, { target: element.target });
    return !result.found && result.code !== 'ambiguous';
  }
}
