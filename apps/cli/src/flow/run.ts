// `engram run`: a flow's steps, one after another.
import {
  EngramError,
  EngramResolutionError,
  plainText,
  type StepReport,
  type WriteReport,
  type Wrote,
  wroteBefore,
} from '@engram/base';
import type { ActResult, Stats } from '@engram/core';
import { configure } from '@engram/core/host';
import { commandsIn, templateOf } from '@engram/resolve';
import type { JobFlags } from '../commands/declare.js';
import { reword } from '../failure.js';
import { type Job, type JobResult, printResult, withJob } from '../job/job.js';
import { variablesFrom } from '../job/variables.js';
import { noteWrites } from '../job/writes.js';
import { optionsFrom } from '../store.js';
import { counted, duration, note, paint, printable, printJson, printSteps, SOURCE_STYLES } from '../terminal.js';
import { bufferWrites, expectOn, withResponses } from './checks.js';
import { type Flow, type FlowStep, readFlow } from './flow.js';
import { withOutcomeChecked } from './outcome.js';

/** Cheapest first. A flow's source is the costliest of its steps'. */
const SOURCES = ['memory', 'healed', 'rules', 'model'] as const;

type StepSource = (typeof SOURCES)[number];

/** `extract` returns only its data, so its source is inferred from the stats. */
function sourceBetween(before: Stats, after: Stats): StepSource {
  if (after.modelCalls > before.modelCalls) return 'model';
  if (after.misses > before.misses) return 'rules';
  return after.heals > before.heals ? 'healed' : 'memory';
}

/** Indents a line as far as a step's label. */
const UNDER_LABEL = ' '.repeat(18);

function printProgress({ label }: FlowStep, source: StepSource | undefined, ms: number): void {
  const how = source ? paint(SOURCE_STYLES[source], source.padEnd(6), process.stderr) : 'ok    ';
  const time = paint('dim', duration(ms).padStart(7), process.stderr);
  process.stderr.write(`  ${how} ${time}  ${printable(label).replaceAll('\n', ' ')}\n`);
}

class FlowRun {
  readonly #job: Job;
  readonly #flow: Flow;
  readonly #data = new Map<string, unknown>();
  readonly #downloads: JobResult['downloads'] = [];
  readonly #writes: WriteReport[] = [];
  readonly #done: StepReport[] = [];
  readonly #sources = new Set<StepSource | undefined>();
  #wrote: Wrote = 'no';

  constructor(job: Job, flow: Flow) {
    this.#job = job;
    this.#flow = flow;
  }

  async all(path: string): Promise<JobResult> {
    // A step that did the wrong thing shows only in what follows it, so what it learned is stored after the next check.
    const commitWrites = bufferWrites(this.#job.engram);
    for (const step of this.#flow.steps) {
      const [started, earlierWrites] = [performance.now(), this.#writes.length];
      const source = await this.#runInActiveTab(step).catch((error: unknown) => {
        throw error instanceof EngramError ? this.#withLocation(error, `${path}:${step.line}`, step) : error;
      });
      if (step.kind === 'expect') await commitWrites();
      this.#sources.add(source);
      this.#done.push({ action: step.kind, description: step.label });
      printProgress(step, source, performance.now() - started);
      noteWrites(this.#writes.slice(earlierWrites), UNDER_LABEL);
    }
    await commitWrites();
    const source = SOURCES.findLast((each) => this.#sources.has(each)) ?? 'memory';
    return { source, data: Object.fromEntries(this.#data), downloads: this.#downloads, writes: this.#writes };
  }

  /** A popup may close itself just after its last step. A step that finds it closed is retried in the tab behind. */
  async #runInActiveTab(step: FlowStep): Promise<StepSource | undefined> {
    const page = this.#job.activeTab();
    try {
      return await this.#do(step);
    } catch (error) {
      if (!(error instanceof EngramError) || error.code !== 'page_closed') throw error;
      const isUntouched = !error.done?.length && wroteBefore(error) === 'no';
      if (isUntouched && this.#job.activeTab() !== page) return this.#runInActiveTab(step);
      throw error;
    }
  }

  async #do(step: FlowStep): Promise<StepSource | undefined> {
    const { engram, call, activeTab } = this.#job;
    if (step.kind === 'act') return this.#act(step);
    if (step.kind === 'goto') return this.#goto(step.url);
    if (step.kind === 'expect') return void (await expectOn(activeTab(), step, call));
    const before = engram.stats();
    const options = { ...call, variables: this.#flow.variables, allowPartial: step.allowPartial, pages: step.pages };
    this.#data.set(step.as, await activeTab().extract(step.intent, step.schema, options));
    return sourceBetween(before, engram.stats());
  }

  /** Some sites serve a page that works under an error status, so that is no failure. */
  async #goto(url: string): Promise<undefined> {
    const page = this.#job.activeTab();
    const [, refusal] = await withResponses(page, () => page.goto(url, this.#job.call));
    if (refusal && !refusal.isWrite) note(`Note that ${refusal.words}.`, 'yellow');
  }

  async #act(step: FlowStep & { kind: 'act' }): Promise<StepSource> {
    const { call, activeTab, adopt } = this.#job;
    const { instruction, dialog } = step;
    const [page, { variables, steps: all }] = [activeTab(), this.#flow];
    const later = all.slice(all.indexOf(step) + 1);
    const next = later.findIndex(({ kind }) => kind !== 'expect');
    const expectations = later.filter((each) => each.kind === 'expect').slice(0, next < 0 ? undefined : next);
    const isLast = later.every(({ kind }) => kind !== 'act');
    const context = {
      expectations,
      isLast,
      values: Object.values(variables).flatMap((value) => plainText(value) ?? []),
    };
    // An `expect` that follows may ask for a failure.
    const checkWrites = expectations.length === 0;
    const act = async (): Promise<ActResult> => {
      const [result, refusal] = await withResponses(page, () =>
        page.act(instruction, { ...call, variables, dialog, checkWrites }),
      );
      this.#writes.push(...result.writes);
      if (refusal) note(`Note that ${refusal.words}.`, 'yellow');
      return result;
    };
    const { source, steps, pages, downloads, dialogs } = await withOutcomeChecked(page, call, context, act);
    adopt(pages);
    this.#downloads.push(...downloads);
    // A request that a step causes may be sent after the step has returned.
    if (steps.some(({ action }) => action !== 'hover' && action !== 'scroll')) this.#wrote = 'maybe';
    const unanswered = dialogs.filter(({ type }) => type !== 'alert')[dialog ? 1 : 0];
    if (!unanswered) return source;
    const summary = `the page asked ${JSON.stringify(unanswered.message)}, and that was dismissed`;
    const remedy = 'Add `dialog: accept` or `dialog: dismiss` to the step.';
    throw new EngramResolutionError('no_effect', summary, { remedy });
  }

  #withLocation(error: EngramError, where: string, { line, label }: FlowStep): EngramError {
    error.done = [...this.#done, ...(error.done ?? [])];
    error.writes = [...this.#writes, ...(error.writes ?? [])];
    if ((error.wrote ?? 'no') === 'no') error.wrote = this.#wrote;
    error.facts.line = line;
    return reword(error, ({ summary, seen, remedy }) => ({
      remedy: remedy.replace('Nothing was done.', 'This step did nothing.'),
      summary: `${where}: ${summary}`,
      seen: [`The step is: ${label}`, ...seen],
    }));
  }
}

/** Such a step fails unless it is remembered, and by then the steps before it have been done. */
function warnOfFreeWording(path: string, { steps }: Flow, flags: JobFlags): void {
  const { model, mode } = configure(optionsFrom(flags));
  if (model !== undefined || mode === 'frozen') return;
  const problem = 'no model is configured, and the rules cannot read this step. It runs only if it is remembered.';
  const unreadable = steps.filter((step) => step.kind === 'act' && !commandsIn(templateOf(step.instruction)));
  for (const { line } of unreadable) note(`${path}:${line}: ${problem}`, 'yellow');
}

export async function runFlow(path: string, flags: JobFlags & { dryRun?: true }): Promise<void> {
  const flow = await readFlow(path, variablesFrom(flags), flags.url);
  for (const name of flow.unused) note(`The flow does not use the variable "${name}".`, 'yellow');
  warnOfFreeWording(path, flow, flags);
  if (flags.dryRun) {
    const steps = flow.steps.map(({ kind, label, line }) => ({ action: kind, description: label, line }));
    if (flags.json) return printJson({ name: flow.name, steps });
    return printSteps(steps);
  }
  note(flow.name, 'bold');
  await withJob(flow.name, flags, {}, async (job) => {
    const result = await new FlowRun(job, flow).all(path);
    const { modelCalls, tokens } = job.engram.stats();
    const cost = `${counted(modelCalls, 'model call')} and ${counted(tokens, 'token')}`;
    note(`Done, with ${modelCalls === 0 ? 'no model call' : cost}.`);
    printResult(result);
  });
}
