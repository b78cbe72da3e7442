// One run of a task: replay it if it is remembered, and otherwise record the agent that does it.
import { asEngramError, type Call, type EngramError, EngramReplayError, type StepReport } from '@engram/base';
import type { DialogReport, Download, Driver } from '@engram/dom';
import { waitUntil } from '@engram/dom';
import { quote } from '@engram/protocol/text';
import type { Request, TaskEnvironment } from './environment.js';
import type { RecordingOptions } from './record/compile.js';
import { RecordingSession } from './record/recording-session.js';
import { TaskRecordings } from './recordings.js';
import { expectationOf, Inputs } from './replay/inputs.js';
import { isDivergence, Replay } from './replay/replay.js';
import { Stage } from './replay/stage.js';
import { openAfresh } from './replay/start.js';
import { summaryOfTrace, type TaskSummary } from './trace/summary.js';
import { awaitsFirstRun, type ExtractStep, type Trace, type TraceStep, trailingExtracts } from './trace/trace.js';
import { BLANK } from './trace/urls.js';
import { inOrder, type ListedStep, listingOf, numberOf, reportOf } from './trace/wording.js';

export interface Replayed {
  steps: StepReport[];
  /** What had changed, if a step was healed. */
  healed?: string;
  tokensSaved: number;
  dialogs: DialogReport[];
  downloads: Download[];
  /** What it read, by name. */
  data: Map<string, unknown>;
  /** The tabs that it opened. */
  opened: Driver[];
}

/** The agent is needed. */
export interface Handover {
  miss: string;
  /** What the page had in place of what a step needed. */
  seen?: string[];
  /** The steps that were replayed and stand. The agent carries on after them. */
  done: StepReport[];
  /** What the last recording read at its end. */
  readings: ExtractStep[];
}

export interface Recorded {
  steps: StepReport[];
  /** Why nothing was saved. */
  unsaved?: string;
  /** Variables that a replay will need, and that the caller did not give. */
  asks: string[];
  downloads: Download[];
  summary?: TaskSummary;
}

export class Task {
  readonly #page: Driver;
  readonly #request: Request;
  readonly #setting: TaskEnvironment;
  readonly #recordings: TaskRecordings;
  #diverged: Replay | undefined;
  #resumes = false;
  #miss = '';

  /** The task starts on what the page shows now, unless only a listing is wanted for another address. */
  constructor(page: Driver, request: Request, setting: TaskEnvironment, start: string = page.main.url || BLANK) {
    this.#page = page;
    this.#request = request;
    this.#setting = setting;
    this.#recordings = new TaskRecordings(request, setting, start);
  }

  get hasDiverged(): boolean {
    return this.#diverged !== undefined;
  }

  /** The replay that diverged had written something, or may have. */
  get resumes(): boolean {
    return this.#resumes;
  }

  get #start(): string {
    return this.#recordings.start;
  }

  /** The recording that the agent stands in for. There is none when the caller asks to learn afresh. */
  get #forerunner(): Trace | undefined {
    if (this.#request.access) return undefined;
    return this.#diverged?.stage.trace ?? this.#recordings.beginningHere;
  }

  /** The steps that a replay would take. Nothing is touched. */
  async list(call: Call): Promise<ListedStep[]> {
    const trace = await this.#recordings.recall(call);
    if (typeof trace === 'string') throw await this.#recordings.notRemembered(call, trace);
    const inputs = new Inputs(this.#request.variables, trace);
    inputs.check(trace);
    return this.#setting.redactor.data(inOrder(trace, inputs.shown, listingOf));
  }

  /** Of the workers that need an agent at once, one gets a `Handover`. The others wait, and replay what it records. */
  async replay(call: Call): Promise<Replayed | Handover> {
    const { waits, access } = this.#request;
    let result = await this.#replayOnce(call);
    while ('miss' in result && waits && !access && !this.#resumes && (await this.#recordings.awaitTurn(call))) {
      if (await this.#recordings.haveChanged(call)) result = await this.#replayOnce(call);
    }
    return result;
  }

  /** Lets other workers go on. `futile`: the agent did the task, and it could not be saved. */
  end(futile = false): Promise<void> {
    return this.#recordings.endTurn(futile);
  }

  async #replayOnce(call: Call): Promise<Replayed | Handover> {
    const { variables, expect, hasAgent, resume } = this.#request;
    const trace = await this.#recordings.recall(call);
    if (typeof trace === 'string') {
      if (!hasAgent) throw await this.#recordings.notRemembered(call, trace);
      this.#miss = trace;
      return { miss: trace, done: [], readings: trailingExtracts(this.#forerunner) };
    }
    const inputs = new Inputs(variables, trace);
    inputs.check(trace);
    const stage = new Stage(this.#page, this.#start, trace, inputs, this.#setting);
    stage.hasFallback = () => hasAgent && (resume === true || !stage.wrote);
    const take = awaitsFirstRun(trace) ? await this.#recordFirstRun() : undefined;
    const replay = new Replay(stage);
    try {
      await replay.run(expect);
      if (take) await this.#setting.inTime((step) => this.#keepFirstRun(step, take, trace));
      const downloads = await call.race(Promise.all(stage.downloads));
      const healed = await this.#keepHeals(call, replay);
      this.#recordings.hit();
      return {
        steps: replay.done,
        healed,
        tokensSaved: trace.tokens ?? 0,
        dialogs: replay.dialogs,
        data: replay.data,
        downloads,
        opened: stage.opened.filter(({ closed }) => !closed),
      };
    } catch (error) {
      take?.recorder.stop();
      return await this.#recover(asEngramError('task', error), replay);
    } finally {
      take?.recorder.stop();
      stage.end();
    }
  }

  async #recordFirstRun(): Promise<RecordingSession> {
    const { variables, expect, url } = this.#request;
    const take = new RecordingSession({ start: this.#start, url, variables, expect }, this.#setting);
    await take.recorder.add(this.#page);
    return take;
  }

  /** What an imported flow was seen to do takes its place. If that cannot be saved, the next run is a first run again. */
  async #keepFirstRun(call: Call, take: RecordingSession, imported: Trace): Promise<void> {
    const { compiled, unsaved } = await take.finish(call);
    if (!compiled) return call.log.warn('the imported flow ran, but gained no targets', { why: unsaved });
    if (compiled.asked.length > 0)
      call.log.warn(
        'the imported flow held a secret, which later runs need as a variable. Forget the task, and import it with --secret, to remove the value from its history',
        { variables: compiled.asked },
      );
    await this.#recordings.replace(call, imported, compiled.trace, 'gained its targets on its first run');
  }

  /** Starts listening. Call it after a `Handover`, before the agent begins. */
  async record(): Promise<RecordingSession> {
    const { variables, url, expect = this.#forerunner && expectationOf(this.#forerunner, variables) } = this.#request;
    const replay = this.#resumes ? this.#diverged : undefined;
    const resumed: RecordingOptions['resumed'] = replay && {
      trace: replay.stage.trace,
      steps: standing(replay),
      captured: replay.stage.inputs.captured,
      data: replay.data,
    };
    const take = new RecordingSession({ start: this.#start, url, variables, expect, resumed }, this.#setting);
    const tabs = replay?.stage.tabs.map((tab) => tab?.page) ?? [this.#page];
    const loose = replay?.stage.opened.filter((page) => !tabs.includes(page)) ?? [];
    const isPopup = (number: number): boolean =>
      number >= tabs.length || replay?.stage.trace.popups?.[number] !== undefined;
    await Promise.all(
      [...tabs, ...loose].map(
        (page, number) => page && !page.closed && take.recorder.add(page, isPopup(number), number),
      ),
    );
    return take;
  }

  /** Call when the agent has returned. `tokens` is what it cost. */
  async save(call: Call, take: RecordingSession, tokens: number): Promise<Recorded> {
    const { compiled, downloads, unsaved } = await take.finish(call);
    if (!compiled) return { steps: [], asks: [], downloads, unsaved };
    const inherited = this.#resumes ? (this.#diverged?.stage.trace.tokens ?? 0) : 0;
    const trace = { ...compiled.trace, tokens: Math.max(tokens, inherited) || undefined };
    const { shown } = new Inputs(this.#request.variables, trace);
    const steps = this.#setting.redactor.data(inOrder(trace, shown, reportOf));
    const whyAgain = `${this.#resumes ? 'resumed by the agent' : 'recorded again'}: ${this.#miss}`;
    return {
      steps,
      summary: summaryOfTrace(this.#recordings.site, this.#request.name, trace),
      asks: compiled.asked,
      downloads,
      unsaved: await this.#recordings.add(call, trace, compiled.dismissals, whyAgain),
    };
  }

  /** Nothing is done twice: the agent starts afresh only if nothing has been written. */
  async #recover(error: EngramError, replay: Replay): Promise<Handover> {
    const { stage, done } = replay;
    const { hasAgent, resume, name } = this.#request;
    const diverged = isDivergence(error, stage);
    // A save may still be waiting behind a timer.
    if (diverged && done.length > 0 && !stage.wrote)
      await this.#setting
        .inTime((call) => waitUntil(call, this.#page, 'answered'))
        .catch((other: unknown) => {
          throw Object.assign(asEngramError('task', other), { done, wrote: stage.wrote ? 'yes' : 'maybe' });
        });
    Object.assign(error, { done, wrote: replay.wroteBy(error) });
    if (!diverged) throw error;

    // Steps are numbered as they are listed, with the readings among them.
    const { steps, readings = [] } = stage.trace;
    const step = replay.confirmed + replay.data.size + 1;
    const where =
      replay.confirmed < steps.length ? `at step ${step} of ${steps.length + readings.length}` : 'at its end';
    this.#miss = this.#setting.redactor.text(`it diverged ${where}: ${error.summary}`);
    const seen = [...error.seen];
    this.#diverged = replay;
    this.#resumes = error.wrote !== 'no';
    if (hasAgent && (resume || !this.#resumes)) {
      this.#setting.onHeal?.(name, { reason: `${this.#miss}; its agent took over` });
      if (!this.#resumes && done.length > 0) await this.#setting.inTime((call) => this.#startAfresh(call, stage));
      return {
        miss: this.#miss,
        seen: this.#setting.redactor.data(seen),
        done: this.#resumes ? done : [],
        readings: trailingExtracts(stage.trace),
      };
    }
    const remedy = this.#resumes
      ? `A step ${error.wrote === 'yes' ? 'has' : 'may have'} changed something on the site, so nothing was repeated. Check what was done; with resume: true an agent carries on from there.`
      : "Nothing was changed on the site. With an agent, in mode 'auto', the task is recorded again.";
    const facts = { ...error.facts, task: name, step, reason: error.code };
    throw Object.assign(
      new EngramReplayError('diverged', `the task ${quote(name)} diverged ${where}: ${error.summary}`, {
        seen,
        remedy,
        facts,
        cause: error.code === 'diverged' ? undefined : error,
      }),
      { done, wrote: error.wrote },
    );
  }

  async #startAfresh(call: Call, { opened }: Stage): Promise<void> {
    await Promise.all(opened.map((page) => page.close(call)));
    await openAfresh(call, this.#page, this.#start);
  }

  /** Gives what had changed. */
  async #keepHeals(call: Call, { heals, stage: { trace } }: Replay): Promise<string | undefined> {
    if (heals.size === 0) return undefined;
    for (const { form: _, ...heal } of heals.values()) this.#setting.onHeal?.(this.#request.name, heal);
    const healed = this.#setting.redactor.text(
      [...heals].map(([step, { reason }]) => `step ${numberOf(step, trace)}: ${reason}`).join('; '),
    );
    const steps = trace.steps.map((step) => ({ ...step, healed: heals.get(step)?.form ?? step.healed }));
    await this.#recordings.replace(call, trace, { ...trace, steps }, `healed: ${healed}`);
    call.log.info('healed', { reason: healed });
    return healed;
  }
}

/** The steps of a diverged replay that the joined trace keeps. One whose effects failed no longer expects them. */
function standing({ stage, reached, confirmed, heals }: Replay): TraceStep[] {
  return stage.trace.steps.slice(0, reached).map((step, index) => ({
    ...step,
    healed: heals.get(step)?.form ?? step.healed,
    effects:
      index < confirmed
        ? step.effects
        : {
            dialogs: step.effects?.dialogs,
            requests: step.effects?.requests?.map(({ method, address }) => ({ method, address })),
          },
  }));
}
