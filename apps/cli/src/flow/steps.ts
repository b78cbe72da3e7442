// Carries out one step of a flow.
import {
  EngramError,
  EngramResolutionError,
  placeholdersIn,
  plainText,
  type WriteReport,
  type Wrote,
  wroteBefore,
} from '@engram/base';
import type { ActResult } from '@engram/core';
import { hostOf, PageTask, pageOf } from '@engram/core/host';
import { mostWritten } from '@engram/dom';
import { type Expectation, openAfresh } from '@engram/replay';
import type { Job, JobResult, Supervision } from '../job/job.js';
import { note } from '../terminal.js';
import { expectOn, withResponses } from './checks.js';
import type { Flow, FlowStep } from './flow.js';
import { withOutcomeChecked } from './outcome.js';
import type { FlowValues } from './values.js';

/** Cheapest first. A flow's source is the costliest of its steps'. */
export const SOURCES = ['memory', 'healed', 'rules', 'model'] as const;

/** `skipped` if its condition did not hold. A step that needs no memory has none. */
export type StepSource = (typeof SOURCES)[number] | 'skipped' | undefined;

type Step<Kind> = FlowStep & { kind: Kind };

const acts = ({ kind }: FlowStep): boolean => kind === 'act' || kind === 'task';

export class StepRunner {
  readonly downloads: JobResult['downloads'] = [];
  readonly writes: WriteReport[] = [];
  /** With no hold on the writes, any step that had input may have written. */
  wrote: Wrote = 'no';
  /** What the steps may have changed in ways that no hold on the flow's writes sees. */
  wroteUnseen: Wrote = 'no';
  hasTypedSecret = false;
  readonly #job: Job;
  readonly #flow: Flow;
  readonly #values: FlowValues;
  readonly #supervision: Supervision;

  constructor(job: Job, flow: Flow, values: FlowValues, supervision: Supervision) {
    this.#job = job;
    this.#flow = flow;
    this.#values = values;
    this.#supervision = supervision;
  }

  /** A popup may close itself just after its last step. A step that finds it closed is retried in the tab behind. */
  async run(step: FlowStep): Promise<StepSource> {
    const page = this.#job.activeTab();
    try {
      return await this.#do(step);
    } catch (error) {
      if (
        error instanceof EngramError &&
        error.code === 'page_closed' &&
        isUntouched(error) &&
        this.#job.activeTab() !== page
      )
        return this.run(step);
      throw error;
    }
  }

  /** Some sites serve a page that works under an error status, so that is no failure. */
  async open(url: string): Promise<undefined> {
    const [page, { call }] = [this.#job.activeTab(), this.#job];
    const [, refusal] = await withResponses(page, () => page.goto(url, call));
    if (refusal && !refusal.isWrite && !this.#supervision.throttle) note(`Note that ${refusal.words}.`, 'yellow');
  }

  async #do(step: FlowStep): Promise<StepSource> {
    const [{ call, activeTab }, values, { condition }] = [this.#job, this.#values, step];
    const isShown =
      condition && (await activeTab().exists(condition.element, { ...call, variables: values.for(condition.element) }));
    if (isShown !== condition?.isShown) return 'skipped';
    // A link or a WebSocket may change something, and neither can be held.
    if (acts(step)) await this.#supervision.claim?.begin();
    if (step.kind === 'act') return this.#act(step);
    if (step.kind === 'task') return this.#task(step);
    if (step.kind === 'extract') return this.#extract(step);
    if (step.kind === 'expect') return void (await expectOn(activeTab(), this.#expectationOf(step), call));
    return step === this.#flow.steps[0] ? this.#start() : this.open(values.url(step.url));
  }

  /** The tab may still hold the page of a batch's last row. */
  async #start(): Promise<undefined> {
    const [tab, url] = [hostOf(this.#job.page), this.#values.startUrl];
    if (tab.url.split('#')[0] !== url.split('#')[0] || !url.includes('#')) return this.open(url);
    await tab.run('goto', this.#job.call, {}, (call) => openAfresh(call, tab.driver, tab.checkUrl(url)));
  }

  #expectationOf({ text, url }: Step<'expect'>): Expectation {
    return { text: text && this.#values.text(text), url: url && this.#values.text(url) };
  }

  async #extract({ intent, schema, as, allowPartial, pages }: Step<'extract'>): Promise<StepSource> {
    const [tab, variables] = [hostOf(this.#job.activeTab()), this.#values.for(intent)];
    const { value, source } = await tab.run('extract', this.#job.call, {}, (call) =>
      tab.extract(call, intent, schema, { variables, allowPartial, pages }),
    );
    this.#values.data.set(as, value);
    return SOURCES.find((each) => each === source) ?? 'model';
  }

  async #task({ name, stored, variables: templates, url: start, as }: Step<'task'>): Promise<StepSource> {
    const [{ call, activeTab, adopt }, values] = [this.#job, this.#values];
    const given = Object.entries(templates).map(([key, each]) => [
      key,
      Array.isArray(each) ? each.map((item) => values.text(item)) : values.value(each),
    ]);
    const { claim: _, rehearse, ...obstacles } = this.#supervision;
    const tab = hostOf(activeTab());
    const input = stored.inputFor(Object.fromEntries(given), {}, start && values.url(start));
    // A task's own rehearsal would leave the page even if it had no write, and the flow could not go on.
    const approve = rehearse ? () => false : undefined;
    const options = {
      ...call,
      ...obstacles,
      ...input,
      approve,
      hasAgent: false,
      isAuxiliary: true,
      reportsFailure: false,
    };
    const { source, steps, writes, downloads, data, pages } = await new PageTask(tab, options)
      .perform(name)
      .catch((error: unknown) => {
        if (error instanceof EngramError) this.wroteUnseen = mostWritten(this.wroteUnseen, error.wrote);
        throw error;
      });
    adopt(pages.map((driver) => pageOf(tab.sibling(driver))));
    this.writes.push(...writes);
    this.downloads.push(...downloads);
    if (this.#flow.extracts.includes(as)) values.data.set(as, data);
    if (steps.length > 0) this.wrote = 'maybe';
    if (writes.length > 0 || Object.keys(data).length === 0) this.wroteUnseen = 'maybe';
    return source === 'healed' ? source : 'memory';
  }

  async #act(step: Step<'act'>): Promise<StepSource> {
    const { call, activeTab, adopt } = this.#job;
    const { instruction } = step;
    const [page, variables, all] = [activeTab(), this.#values.for(instruction), this.#flow.steps];
    const dialog = typeof step.dialog === 'object' ? { text: this.#values.text(step.dialog.text) } : step.dialog;
    const later = all.slice(all.indexOf(step) + 1);
    const next = later.findIndex(({ kind, condition }) => kind !== 'expect' || condition);
    const expectations = later
      .slice(0, next < 0 ? undefined : next)
      .flatMap((each) => (each.kind === 'expect' ? this.#expectationOf(each) : []));
    const context = {
      expectations,
      isLast: !later.some(acts),
      values: Object.values(variables).flatMap((value) => plainText(value) ?? []),
    };
    // An `expect` that follows may ask for a failure.
    const checkWrites = expectations.length === 0;
    const act = async (): Promise<ActResult> => {
      const [result, refusal] = await withResponses(page, () =>
        page.act(instruction, { ...call, variables, dialog, checkWrites }),
      );
      this.writes.push(...result.writes);
      if (refusal && !this.#supervision.throttle) note(`Note that ${refusal.words}.`, 'yellow');
      return result;
    };
    const { source, steps, pages, downloads, dialogs } = await withOutcomeChecked(page, call, context, act);
    adopt(pages);
    this.downloads.push(...downloads);
    this.hasTypedSecret ||= placeholdersIn(instruction).some((name) => plainText(variables[name]) === undefined);
    // A request that a step causes may be sent after the step has returned.
    if (steps.some(({ action }) => action !== 'hover' && action !== 'scroll')) this.wrote = 'maybe';
    const unanswered = dialogs.filter(({ type }) => type !== 'alert')[dialog ? 1 : 0];
    if (!unanswered) return source;
    const summary = `the page asked ${JSON.stringify(unanswered.message)}, and that was dismissed`;
    const remedy = 'Add `dialog: accept` or `dialog: dismiss` to the step.';
    throw Object.assign(new EngramResolutionError('no_effect', summary, { remedy }), { wrote: this.wrote });
  }
}

/** The step that failed so has done nothing. */
export function isUntouched(error: EngramError): boolean {
  return !error.done?.length && wroteBefore(error) === 'no';
}
