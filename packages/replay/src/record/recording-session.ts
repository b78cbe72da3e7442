// One recording, from the moment that the agent takes over until its trace is saved.

import { type Call, EngramError, EngramReplayError } from '@engram/base';
import { DETACHED, type Download, type Driver, locate, poll, yieldToPage } from '@engram/dom';
import type { FinalPageState } from '@engram/protocol';
import { TIMEOUTS } from '@engram/protocol';
import type { TaskEnvironment } from '../environment.js';
import { awaitExpected, unmet } from '../expectation.js';
import { innerFrame } from '../frames.js';
import { isWrite } from '../trace/requests.js';
import { type CompiledTrace, type FinalState, type RecordingOptions, TraceCompiler } from './compile.js';
import { type DraftStep, endsBySigningIn, UnrepeatableError, wrote } from './draft.js';
import { type RecordedExtract, RecordedExtracts } from './extracts.js';
import { givenTexts } from './parameterizer.js';
import { Recorder } from './recorder.js';

const UNREAD: FinalPageState = { headings: '', still: false, fresh: [], complaints: [], asksPassword: true };

export interface Taken {
  /** Absent if the run could not be expressed, and then `unsaved` says why. */
  compiled?: CompiledTrace;
  unsaved?: string;
  downloads: Download[];
}

export class RecordingSession {
  readonly recorder: Recorder;
  readonly readings: RecordedExtracts;
  readonly #run: RecordingOptions;
  readonly #setting: TaskEnvironment;
  /** Read from a tab that the agent was about to close, and good for as long as it does nothing more. */
  #early: { drafts: number; read: Promise<{ closing: FinalState; fault: string | undefined }> } | undefined;

  constructor(run: RecordingOptions, setting: TaskEnvironment) {
    this.#run = run;
    this.readings = new RecordedExtracts(run.resumed?.data);
    this.#setting = setting;
    this.recorder = new Recorder(givenTexts(run.variables), setting.redactor);
  }

  /** Makes a step of an extraction that has just been made on `page`. */
  noteRead(page: Driver, read: RecordedExtract): void {
    this.readings.note(read, this.recorder.numberOf(page), this.recorder.drafts);
  }

  /** Call before the agent closes tabs, since the end state goes with them. */
  async beforeClosing(call: Call): Promise<void> {
    const drafts = this.recorder.drafts.length;
    const { expect } = this.#run;
    const read = async (): Promise<{ closing: FinalState; fault: string | undefined }> => ({
      closing: await this.#closing(call),
      fault: expect && (await unmet(call, this.#pages, expect)),
    });
    if (drafts > 0 && this.#early?.drafts !== drafts) this.#early = { drafts, read: read() };
    await this.#early?.read;
  }

  /** Call when the agent has returned. Throws if the expectation does not hold. */
  async finish(call: Call): Promise<Taken> {
    const { recorder } = this;
    for (const tab of recorder.tabs) tab?.recording.unfreeze();
    const last = recorder.drafts.at(-1);
    const tab = recorder.tabs[last?.tab ?? 0];
    // An agent's own tab may be closing at this moment.
    const mayClose =
      last !== undefined && last.tab !== 0 && !tab?.isPopup && this.#early?.drafts === recorder.drafts.length;
    const early = mayClose ? await this.#early?.read.catch(() => undefined) : undefined;
    const fault = early ? early.fault : await this.#awaitExpected(call);
    if (fault) {
      throw new EngramReplayError('expectation_failed', `the agent returned, but ${fault}`, {
        remedy:
          'Nothing was saved. Check what the agent did. If the site now ends the task otherwise, give another expect.',
      });
    }
    const closing = early?.closing ?? (await this.#closing(call));
    const saved = await call.race(Promise.allSettled(recorder.drafts.flatMap(({ downloads }) => downloads)));
    const downloads = saved.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
    try {
      return {
        downloads,
        compiled: await new TraceCompiler(recorder, closing, this.#run, this.#setting).compile(this.readings),
      };
    } catch (error) {
      if (!(error instanceof UnrepeatableError)) throw error;
      return {
        downloads,
        unsaved: this.#setting.redactor.text(
          `the recording is incomplete, since the agent's run cannot be repeated: ${error.message}`,
        ),
      };
    }
  }

  get #pages(): Driver[] {
    return this.recorder.tabs.flatMap((tab) => (tab && !tab.page.closed ? tab.page : []));
  }

  async #awaitExpected(call: Call): Promise<string | undefined> {
    const { expect } = this.#run;
    const [page] = this.#pages;
    if (!expect || !page) return expect && 'every tab has closed';
    return awaitExpected(call, page, () => this.#pages, expect);
  }

  async #closing(call: Call): Promise<FinalState> {
    const { drafts, tabs } = this.recorder;
    const wanted = drafts.at(-1)?.tab ?? 0;
    const page = tabs[wanted]?.page.closed === false ? tabs[wanted].page : this.#pages[0];
    const ending = page && (await this.#ending(call, page));
    // A popup may close itself at its last step, and then the page that opened it has the last word.
    if (page?.closed) return this.#closing(call);
    await this.recorder.drained();
    return {
      tab: page ? this.recorder.numberOf(page) : wanted,
      ending: ending ?? UNREAD,
      gone:
        page !== undefined && page === tabs[wanted]?.page && !ending?.still && (await this.#isGone(call, page, drafts)),
      urls: tabs.map((tab) => tab?.page.main.url),
    };
  }

  /** An agent may return before the page has had the answer to its last step. */
  async #ending(call: Call, page: Driver): Promise<FinalPageState | undefined> {
    const recent = (): DraftStep['requests'] =>
      this.recorder.drafts.slice(-3).flatMap(({ requests: exchanges }) => exchanges);
    const isOwed = (): boolean =>
      recent().some(({ request: exchange }) =>
        exchange.navigates ? page.network.has('navigation') : isWrite(exchange) && exchange.status === undefined,
      );
    try {
      await poll(call, page, (work) => {
        const isOver = work.activity !== undefined && !work.has('parsing') && !isOwed();
        return isOver || work.elapsedMs > TIMEOUTS.lastAnswer || undefined;
      });
      if (recent().length > 0) await yieldToPage(call, page);
      const ending = await page.main.invoke(call, 'ending');
      if (ending === DETACHED) return undefined;
      const frame = await innerFrame(
        call,
        page,
        this.recorder.drafts.findLast(({ action }) => action !== 'hover')?.frame,
      );
      const inner = (await frame?.invoke(call, 'ending')) ?? DETACHED;
      if (inner === DETACHED) return ending;
      return {
        ...ending,
        still: ending.still && inner.still,
        fresh: inner.fresh.some(({ sort }) => sort === 'outcome') ? inner.fresh : ending.fresh,
        complaints: [...ending.complaints, ...inner.complaints],
      };
    } catch (error) {
      if (error instanceof EngramError && page.closed) return undefined;
      throw error;
    }
  }

  /** A form that a write took away, or a row. That a pager's Next has gone says nothing of the next run. */
  async #isGone(call: Call, page: Driver, drafts: DraftStep[]): Promise<boolean> {
    const last = drafts.at(-1);
    if (!last) return false;
    const { element, action, url: address } = last;
    const tells = endsBySigningIn(drafts) || (address === page.main.url && wrote(last));
    if (!element?.sound || element.target.place || !tells || !/click|press/i.test(action)) return false;
    const result = await locate(call, page, { target: element.target });
    return !result.found && result.code !== 'ambiguous';
  }
}
