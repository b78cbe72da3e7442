// Runs a trace's steps, one after another, and never one twice.
import {
  type Call,
  EngramError,
  EngramResolutionError,
  type ErrorCode,
  type StepReport,
  type Wrote,
} from '@engram/base';
import type { DialogReport } from '@engram/dom';
import type { Expectation, TraceStep } from '../trace/trace.js';
import { reportOf, reportOfExtract } from '../trace/wording.js';
import { checkEnd } from './end-state.js';
import type { Finding } from './finder.js';
import { ImportedSteps } from './imported-steps.js';
import { checkLacks } from './lacks.js';
import { navigate } from './navigation.js';
import { answersFor, Outcome } from './outcome.js';
import { RecordedSteps } from './recorded-steps.js';
import type { Stage } from './stage.js';
import type { StepRun } from './step-run.js';

export class Replay {
  readonly stage: Stage;
  readonly done: StepReport[] = [];
  readonly dialogs: DialogReport[] = [];
  readonly data = new Map<string, unknown>();
  readonly heals = new Map<TraceStep, NonNullable<Finding['heal']>>();
  /** How many of the trace's steps have reached the page or been left out, and how many of those had their effects. */
  reached = 0;
  confirmed = 0;

  readonly #recorded = new RecordedSteps();
  readonly #imported = new ImportedSteps();

  constructor(stage: Stage) {
    this.stage = stage;
  }

  async run(expectation: Expectation | undefined): Promise<void> {
    const { trace, setting } = this.stage;
    for (const [index, step] of trace.steps.entries()) {
      await this.#extractAfter(index);
      await setting.inTime((call) => this.#step(call, step));
      this.reached = this.confirmed = index + 1;
    }
    await setting.inTime((call) => checkEnd(call, this.stage, expectation));
    await this.#extractAfter(trace.steps.length);
  }

  wroteBy(error: EngramError): Wrote {
    return this.stage.wrote ? 'yes' : (error.wrote ?? 'no');
  }

  /** Runs the extractions that follow so many steps. */
  async #extractAfter(count: number): Promise<void> {
    const { stage } = this;
    const { trace, setting, inputs } = stage;
    for (const reading of trace.readings?.filter(({ after }) => after === count) ?? []) {
      const data = await setting.inTime(async (call) => {
        const tab = await stage.tabFor(call, reading);
        await checkLacks(call, stage, tab);
        return setting.extract(call, tab.page, reading, inputs.all);
      });
      this.data.set(reading.as, data);
      this.done.push(setting.redactor.data(reportOfExtract(reading, inputs.shown)));
    }
  }

  async #step(call: Call, step: TraceStep): Promise<void> {
    const { stage } = this;
    const tab = await stage.tabFor(call, step);
    if (step.target && !step.optional) await checkLacks(call, stage, tab, step);
    const effects = tab.page.watch(await answersFor(call, stage, step));
    const run = { call, stage, tab, step, effects };
    try {
      await (step.action === 'goto' || step.action === 'reload' ? this.#navigate(run) : this.#act(run));
    } finally {
      this.dialogs.push(...effects.dialogs);
      effects.end();
    }
  }

  async #navigate(run: StepRun): Promise<void> {
    const { stage, tab, step } = run;
    const outcome = await Outcome.before(run);
    await tab.executor.navigate(() => navigate(run));
    this.#noteReached([reportOf(step, stage.inputs.shown)]);
    await outcome.check();
  }

  async #act(run: StepRun): Promise<void> {
    const { call, tab, step, effects } = run;
    const prepared = await (step.imported ? this.#imported : this.#recorded).prepare(run);
    if (!prepared) return;
    const onPerformed = (): void => {
      this.#noteReached(prepared.report());
      if (prepared.heal) this.heals.set(step, prepared.heal);
    };
    await prepared.finish(await tab.executor.execute(call, { ...prepared.plan, effects, onPerformed }));
  }

  #noteReached(reports: StepReport[]): void {
    this.reached++;
    this.done.push(...this.stage.setting.redactor.data(reports));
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
export function isDivergence(error: unknown, { tabs }: Stage): boolean {
  if (!(error instanceof EngramError) || error.code === 'secret_blocked') return false;
  const popupClosed = error.code === 'page_closed' && tabs[0]?.page.closed === false;
  return error instanceof EngramResolutionError || popupClosed || DIVERGENCES.has(error.code);
}
