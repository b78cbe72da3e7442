// Runs a trace's steps, one after another, and never one twice.

import { type Call, EngramError, EngramResolutionError, type ErrorCode, type StepReport } from '@engram/base';
import type { DialogReport } from '@engram/dom';
import { MOST_ROUNDS } from '../program/wording.js';
import { type Expectation, extractsAfter, type TraceStep } from '../trace/trace.js';
import { reportOf, reportOfExtract } from '../trace/wording.js';
import { chooseBranch, isAtChoice } from './branches.js';
import { picksDay, turnMonth, wayToMonth } from './calendars.js';
import { DerivedValues } from './derived-values.js';
import { DoubtChecks } from './doubts.js';
import { answersFor, expectEffects } from './effects-check.js';
import { checkEnd } from './end-state.js';
import { checkFailedReads } from './failed-reads.js';
import { ImportedSteps } from './imported-steps.js';
import { navigate } from './navigation.js';
import { readRecords } from './record-loops.js';
import { RecordedSteps } from './recorded-steps.js';
import { checkScreen } from './screens.js';
import { BoundedSearch } from './search.js';
import { mismatch, type ReplaySession } from './session.js';
import type { StepHeal, StepRun } from './step-run.js';

export class Player {
  readonly session: ReplaySession;
  readonly done: StepReport[] = [];
  readonly dialogs: DialogReport[] = [];
  readonly data = new Map<string, unknown>();
  readonly heals = new Map<TraceStep, StepHeal>();
  /** How many of the trace's steps have reached the page or been left out, and how many of those had their effects. */
  reached = 0;
  confirmed = 0;
  /** By step: when it began, and how many reports and writes there were by then. */
  readonly beginnings: { at: number; done: number; writes: number }[] = [];
  onConfirmed: (() => void) | undefined;

  readonly #doubts = new DoubtChecks(this.data);
  readonly #derived = new DerivedValues(this.data);
  readonly #recorded = new RecordedSteps(this.#doubts, this.#derived);
  readonly #imported = new ImportedSteps();

  constructor(session: ReplaySession) {
    this.session = session;
    session.stepAtHand = () => this.confirmed;
  }

  async run(expectation: Expectation | undefined): Promise<void> {
    const { session } = this;
    session.given = expectation;
    for (let index = this.confirmed; ; index++) {
      this.beginnings[index] = { at: performance.now(), done: this.done.length, writes: session.ledger.writes.length };
      if (isAtChoice(session.course, index)) await this.#checked((call) => chooseBranch(call, session, index));
      if (session.trace.steps[index]?.each) await this.#checked((call) => readRecords(call, session, index));
      const step = session.trace.steps[index];
      if (!step) break;
      await this.#extractAfter(index);
      if (picksDay(step)) await this.#turnToMonth(step);
      await (step.until ? this.#search(step) : this.#checked((call) => this.#step(call, step)));
      this.reached = this.confirmed = index + 1;
      this.onConfirmed?.();
    }
    const { trace } = session;
    if (this.done.length === 0 && trace.steps.length > 0 && !trace.readings)
      throw mismatch('the page had nothing for any of its steps to act on');
    if (trace.end.screen) await this.#checked((call) => this.#checkLastScreen(call));
    await this.#checked((call) => checkEnd(call, this.session));
    await this.#extractAfter(trace.steps.length);
    await this.#checked((call) => this.session.environment.supervisor.conclude(call));
  }

  /** The next `run` begins with this step, on the screen as it is now. The requests before `since` are past. */
  continueAt(step: number, since: number): void {
    this.done.length = this.beginnings[step]?.done ?? this.done.length;
    this.beginnings.length = Math.min(this.beginnings.length, step);
    this.reached = this.confirmed = step;
    this.session.startOver(since);
  }

  /** A write that was stopped meanwhile is the failure, whatever the page made of it. */
  async #checked<T>(work: (call: Call) => Promise<T>): Promise<T> {
    const { environment, writeCheck } = this.session;
    const result = await environment.inTime(work).catch((error: unknown) => {
      throw (isDivergence(error, this.session) && writeCheck.failure) || error;
    });
    if (writeCheck.failure) throw writeCheck.failure;
    return result;
  }

  async #search(step: TraceStep): Promise<void> {
    const search = new BoundedSearch(this.session, step);
    while (await this.#checked((call) => search.goesOn(call))) {
      if (step.until === 'end')
        await this.#checked((call) => this.#derived.gatherPage(call, this.session, search.goal));
      await this.#checked((call) => this.#step(call, step));
    }
  }

  /** It stops if a turn overshoots, and leaves it to the step to say what is wrong. */
  async #turnToMonth(step: TraceStep): Promise<void> {
    const wayNow = () => this.#checked((call) => wayToMonth(call, this.session, step));
    const way = await wayNow();
    for (let round = 0; way && round < MOST_ROUNDS; round++) {
      const hasTurned = await this.#checked((call) => turnMonth(call, this.session, step, way));
      if (!hasTurned || (await wayNow()) !== way) return;
    }
  }

  async #checkLastScreen(call: Call): Promise<void> {
    const { end } = this.session.trace;
    await checkScreen(call, this.session, (await this.session.tabFor(call, end)).page, end.screen);
  }

  /** Runs the extractions that follow so many steps. */
  async #extractAfter(count: number): Promise<void> {
    const { session } = this;
    const { trace, environment, inputs } = session;
    for (const extraction of extractsAfter(trace, count)) {
      const data = await environment.inTime(async (call) => {
        const tab = await session.tabFor(call, extraction);
        await checkFailedReads(call, session, tab);
        return environment.extract(call, tab.page, extraction, inputs.all);
      });
      this.data.set(extraction.as, data);
      this.done.push(environment.redactor.data(reportOfExtract(extraction, inputs.shown)));
    }
  }

  async #step(call: Call, step: TraceStep): Promise<void> {
    const { session } = this;
    const tab = await session.tabFor(call, step);
    await session.writeCheck.begin(call, step);
    if (step.target && !step.optional) await checkFailedReads(call, session, tab, step);
    const effects = tab.page.watch(await answersFor(call, session, step));
    const run = { call, session, tab, step, effects };
    try {
      if (!step.target) {
        await checkScreen(call, session, tab.page, step.screen);
        await this.#doubts.check(run);
        await this.#derived.derive(run, 'rest');
      }
      await (step.action === 'goto' || step.action === 'reload' ? this.#navigate(run) : this.#act(run));
    } finally {
      this.dialogs.push(...effects.dialogs);
      effects.end();
    }
  }

  async #navigate(run: StepRun): Promise<void> {
    const { session, tab, step } = run;
    const checkEffects = await expectEffects(run);
    await tab.executor.navigate(() => navigate(run));
    this.#noteReached([reportOf(step, session.inputs.shown)]);
    await checkEffects();
  }

  async #act(run: StepRun): Promise<void> {
    const { call, tab, step, effects } = run;
    const prepared = await (step.imported ? this.#imported : this.#recorded).prepare(run);
    if (!prepared) return;
    const { environment, trace } = this.session;
    const afterGesture = await environment.supervisor.beforeGesture(call, tab.page, trace, trace.steps.indexOf(step));
    const onPerformed = (): void => {
      this.#noteReached(prepared.report());
      if (prepared.heal) this.heals.set(step, prepared.heal);
      afterGesture();
    };
    await prepared.finish(await tab.executor.execute(call, { ...prepared.plan, effects, onPerformed }));
  }

  #noteReached(reports: StepReport[]): void {
    this.reached = this.confirmed + 1;
    this.done.push(...this.session.environment.redactor.data(reports));
  }
}

/** Besides an `EngramResolutionError`, these mean that the page is not what it was. */
const DIVERGENCES: ReadonlySet<ErrorCode> = new Set([
  'diverged',
  'timeout',
  'low_confidence',
  'bad_model_answer',
  'unreadable',
  'not_found',
  'not_understood',
  'invalid_data',
]);

/** Whether a failure is the page's, as opposed to a fault of the browser or the caller. */
export function isDivergence(error: unknown, { tabs }: ReplaySession): boolean {
  if (!(error instanceof EngramError) || error.code === 'secret_blocked') return false;
  const popupClosed = error.code === 'page_closed' && tabs[0]?.page.closed === false;
  return error instanceof EngramResolutionError || popupClosed || DIVERGENCES.has(error.code);
}
