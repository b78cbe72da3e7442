// The life of one run of a task. `state.ts` draws its states.
import { Call, EngramError, invalidArgument, type Log, type Variables, type Wrote, wroteBefore } from '@engram/base';
import { type Claim, unfinished } from '@engram/cache';
import { type Driver, mostWritten, type WriteHold } from '@engram/dom';
import type { TaskEnvironment } from '../environment.js';
import { Course } from '../play/course.js';
import { expectationOf, ReplayVariables } from '../play/variables.js';
import type { TaskVariables } from '../program/lists.js';
import { doubtsIn } from '../program/open-doubts.js';
import { unrolled } from '../program/unroll.js';
import { placeholderInWords, programInWords } from '../program/wording.js';
import type { RecordingOptions, ResumedReplay } from '../record/compile.js';
import { failureInWords } from '../record/failed-run.js';
import { RecordingSession } from '../record/recording-session.js';
import type { SupervisedCalls } from '../supervise/supervised-calls.js';
import { WriteSupervisor } from '../supervise/supervisor.js';
import { missInWords } from '../trace/miss.js';
import { extractsAfter, isDerived, type Trace } from '../trace/trace.js';
import { BLANK } from '../trace/urls.js';
import { reportOf, stepsInWords } from '../trace/wording.js';
import { divergedError, turnedDownError } from './errors.js';
import { type Opening, openFirstPage } from './first-page.js';
import { agentResult, causeOf } from './handover.js';
import {
  checkedName,
  checkedVariables,
  fillExpectation,
  fillOption,
  type ResolvedServices,
  type TaskRunOptions,
  type TaskServices,
  variablesInUrl,
  withDefaults,
} from './options.js';
import { TaskRecordings } from './recordings.js';
import { replayTrace } from './replay-trace.js';
import { type Handover, type PartialResult, skippedResult, type TaskRunResult, type TaskState } from './state.js';

type State = TaskState<RecordingSession>;

/** What one look at the store, and the replay of what it held, came to. */
type ReplayAttempt =
  | { kind: 'replayed'; result: PartialResult; trace: Trace }
  | { kind: 'missed'; handover: Handover; predecessor?: Trace; resumed?: ResumedReplay };

/**
 * One run of a task on one page. `start` replays the task if it can, and otherwise begins to record. The caller then lets
 * its agent work, and calls `save`, `drop` or `fail`. If `list`, `start`, `record` or `save` fails, the run is stopped.
 */
export class TaskRun {
  readonly #page: Driver;
  readonly #options: TaskRunOptions;
  readonly #services: ResolvedServices;
  /** The recording adds late variables to this very object, so that the store's key and the result see them too. */
  readonly #variables: Variables;
  readonly #supervisor: WriteSupervisor;
  readonly #createdAt = performance.now();
  /** They answer the links that a replay has followed, should its agent follow them too. */
  readonly #copies: WriteHold[] = [];
  #state: State = { kind: 'idle' };
  #beginning: { url: string; at: number };
  /** Absent while the task has no name. */
  #recordings: TaskRecordings | undefined;
  #filing: Promise<void> | undefined;

  constructor(page: Driver, options: TaskRunOptions = {}, services: TaskServices = {}) {
    this.#page = page;
    // A rehearsal only replays, whatever the mode.
    this.#options = options.rehearse ? { ...options, mode: replayOnly(options.mode) } : options;
    this.#services = withDefaults(services);
    this.#variables = checkedVariables(options.variables ?? {}, this.#services.redactor);
    this.#supervisor = new WriteSupervisor(options, this.#variables, this.#services.redactor, services.claim);
    this.#beginning = beginningOn(page);
  }

  get state(): TaskState {
    return this.#state;
  }

  /** Absent until a run that began with `record` is saved. */
  get name(): string | undefined {
    return this.#recordings?.name;
  }

  get variables(): Variables {
    return this.#variables;
  }

  /** The first page's URL once `url` had been opened, and the `performance.now()` of that moment. */
  get beginning(): { url: string; at: number } {
    return this.#beginning;
  }

  /** For the calls that an agent makes on the task's tabs, which must wait for `approve` and fail if it declines. */
  get calls(): Pick<SupervisedCalls, 'run' | 'stopped' | 'isStopped'> {
    return this.#supervisor.calls;
  }

  /** A dry run: lists the steps that a replay would take, and touches nothing. */
  async list(call: Call, name: string): Promise<TaskRunResult> {
    this.#require('idle');
    return this.#orFail(async () => {
      const mode = replayOnly(this.#options.mode);
      const recordings = this.#name(checkedName(name), this.#startUrl() ?? this.#beginning.url, mode);
      const { trace, miss } = await recordings.recall(call);
      if (!trace) throw await recordings.notRemembered(call, miss);
      const line = unrolled(trace, this.#variables);
      const { shown, textOf } = this.#inputsFor(line);
      const inWords = (each: string): string =>
        isDerived(each) ? (textOf(each) ?? placeholderInWords(each)) : shown(each);
      const steps = programInWords(line, { textOf: inWords });
      return this.#finish({ source: 'memory', ...this.#services.redactor.data({ steps, doubts: doubtsIn(trace) }) });
    });
  }

  /**
   * Ends in `done` if memory did the task, and in `recording` if an agent must. Of the workers that miss at once, one
   * records, and the others wait and replay its recording. `call` should have no deadline, since each step has its own.
   */
  async start(call: Call, name: string): Promise<TaskState & { kind: 'done' | 'recording' }> {
    this.#require('idle');
    this.#state = { kind: 'replaying' };
    await this.#orFail(async () => {
      const { expect = {}, keepUrl, waitsForOthers = true } = this.#options;
      const environment = this.#environment(call.log);
      const [task, url, expected] = [checkedName(name), this.#startUrl(), fillExpectation(expect, this.#variables)];
      const { record } = this.#services.claim ?? {};
      if (record?.status === 'unknown') throw unfinished(record);
      if (record?.status === 'done') return this.#finish(skippedResult(record.data ?? {}));
      const opening = await openFirstPage(call, this.#page, url, environment, this.#options.hasAgent !== false);
      await call.race(this.#supervisor.cover(this.#page));
      this.#beginning = beginningOn(this.#page);
      const recordings = this.#name(task, this.#beginning.url, this.#options.mode);
      const given = { opening, expect: expected, url: keepUrl && url && url !== BLANK ? withoutLogin(url) : undefined };

      let attempt = await this.#attempt(call, recordings, given, environment);
      while (attempt.kind === 'missed' && !attempt.resumed && waitsForOthers) {
        this.#move('replaying', { kind: 'waiting' });
        const hasWaited = await recordings.awaitTurn(call);
        this.#move('waiting', { kind: 'replaying' });
        if (!hasWaited) break;
        if (await recordings.haveChanged(call)) attempt = await this.#attempt(call, recordings, given, environment);
      }
      if (attempt.kind === 'replayed') return this.#finish(attempt.result, attempt.trace);

      const { handover, predecessor, resumed } = attempt;
      // An agent that replaces a recording is held to that recording's expectation.
      given.expect ??= predecessor && expectationOf(predecessor, this.#variables);
      // An agent may change something by a link or a WebSocket, neither of which can be held.
      await this.#services.claim?.begin();
      const recording = this.#newRecording(call.log, {
        ...given,
        start: recordings.start,
        resumed,
        earlier: recordings.predecessors,
      });
      this.#move('replaying', { kind: 'recording', recording, handover });
      return environment.inTime((step) => step.race(recording.start()));
    });
    return this.#require('done', 'recording');
  }

  /** Records from here on, with no replay. The task is named by `save`, and each value that it entered becomes a variable. */
  async record(call: Call): Promise<void> {
    this.#require('idle');
    this.#beginning = beginningOn(this.#page);
    const recording = this.#newRecording(call.log, { start: this.#beginning.url, earlier: [] });
    this.#state = { kind: 'recording', recording };
    await this.#orFail(() => call.race(Promise.all([this.#supervisor.cover(this.#page), recording.start()])));
  }

  /** Names more of the values that the agent used. If a name is not valid it throws, and the recording goes on. */
  addVariables(variables: TaskVariables): void {
    this.#require('recording').recording.addVariables(checkedVariables(variables, this.#services.redactor));
  }

  /** The agent has done the task. `tokens` is what it cost, and `name` is for a run that began with `record`. */
  async save(call: Call, { name, tokens = 0 }: { name?: string; tokens?: number } = {}): Promise<TaskRunResult> {
    const { recording, handover } = this.#require('recording');
    this.#state = { kind: 'saving', recording, handover };
    return this.#orFail(async () => {
      const { mode = 'auto' } = this.#options;
      if (!this.#recordings) recording.addVariables(await call.race(recording.typedValues()));
      // Nothing was recalled for an unnamed run, so it replaces what is stored under its name.
      const recordings =
        this.#recordings ?? this.#name(checkedName(name), this.#beginning.url, mode === 'auto' ? 'refresh' : mode);
      const finished = await this.calls.run(call, () => recording.finish(call, tokens));
      const { compiled, downloads, failure, unsaved: why } = finished;
      await this.calls.run(call, () => this.#supervisor.conclude(call));
      // The ledger must not have a job as done that may not be.
      if (failure && (failure.kind === 'certain' || this.#services.claim))
        throw turnedDownError(failureInWords(failure));
      const unsaved = compiled ? await recordings.add(call, compiled, handover && causeOf(handover)) : why;
      await recordings.endTurn(unsaved !== undefined);

      const { trace, required: asks = [] } = compiled ?? {};
      if (unsaved && mode !== 'off') call.log.warn('the task was done, but was not saved', { why: unsaved });
      if (asks.length > 0)
        call.log.warn('a replay will need variables that this run was not given', { variables: asks });
      const line = trace && unrolled(trace, this.#variables);
      const steps = line ? stepsInWords(line, new ReplayVariables(this.#variables, line).shown, reportOf) : [];
      const result = {
        ...agentResult(recording, handover, unsaved),
        ...(asks.length > 0 && { asks }),
        steps: this.#services.redactor.data(steps),
        downloads,
      };
      return this.#finish(result, unsaved ? undefined : trace);
    });
  }

  /** The agent has given up. Nothing is saved. */
  async drop(): Promise<TaskRunResult> {
    const { recording, handover } = this.#require('recording');
    const why = 'the agent did not succeed';
    await this.#fileFailure(why, mostWritten(handover?.wrote, await recording.ledger.finalWrote()));
    return this.#finish(agentResult(recording, handover, why));
  }

  /** Ends the run with no result, and frees what it holds. It does nothing to a run that has ended. */
  async stop(): Promise<void> {
    const state = this.#state;
    if (state.kind === 'done' || state.kind === 'stopped') return;
    const { recording, handover } = 'recording' in state ? state : {};
    const { done = [], wrote = 'no' } = handover ?? {};
    const progress = recording && { done, wrote: mostWritten(wrote, recording.ledger.wrote) };
    const final = recording?.ledger.finalWrote();
    await this.#end({ kind: 'stopped', progress });
    if (progress) progress.wrote = mostWritten(progress.wrote, await final);
  }

  /** Stops the run, and throws `error` without secrets. Engram's own errors gain what had been done and written. */
  async fail(thrown: unknown): Promise<never> {
    // Whatever an agent or a page made of a write that was declined, that is the failure.
    const refusal = this.#options.rehearse ? undefined : this.#supervisor.calls.refusal;
    const progress = thrown instanceof EngramError && { done: thrown.done, wrote: thrown.wrote };
    const error = refusal ? Object.assign(refusal, progress) : thrown;
    // The run's failure matters more than the store's.
    await this.stop().catch(() => {});
    const own = error instanceof EngramError ? error : undefined;
    const { done = own?.done ?? [], wrote: seen } = (this.#state.kind === 'stopped' && this.#state.progress) || {};
    const wrote = this.#supervisor.provenWrote ?? mostWritten(seen, own && wroteBefore(own));
    if (own) Object.assign(own, { done, wrote, writes: this.#supervisor.reports });
    const why = own ? [own.summary, ...own.seen.slice(0, 1)].join('. ') : String(error);
    await this.#fileFailure(why, own?.facts.turnedAway ? 'no' : wrote);
    throw this.#services.redactor.error(error);
  }

  #fileFailure(why: string, wrote: Wrote): Promise<void> {
    return this.#file({ status: wrote === 'no' ? 'failed' : 'unknown', error: why });
  }

  /** The first outcome stands. */
  async #file(outcome: Parameters<Claim['end']>[0]): Promise<void> {
    const { claim, redactor } = this.#services;
    this.#filing ??= claim?.end(redactor.data(outcome));
    await this.#filing;
  }

  /** Recalls a trace and replays it. Throws if that fails and no agent may take over. */
  async #attempt(
    call: Call,
    recordings: TaskRecordings,
    given: Pick<RecordingOptions, 'url' | 'expect'> & { opening: Opening },
    environment: TaskEnvironment,
  ): Promise<ReplayAttempt> {
    const { hasAgent = true, resume = false, rehearse, mode } = this.#options;
    const { calls } = this.#supervisor;
    // Nothing is done twice: after a write, an agent takes over only if it carries on from there.
    const hasFallback = (wrote: boolean): boolean =>
      hasAgent && mode !== 'frozen' && !rehearse && !calls.isStopped && (resume || !wrote);
    const choice = await recordings.recall(call);
    if (!choice.trace) {
      const { miss } = choice;
      if (!hasFallback(false)) throw await recordings.notRemembered(call, miss);
      const [predecessor] = recordings.predecessors;
      const handover: Handover = { miss, wrote: 'no', done: [], extracts: extractsAfter(predecessor) };
      return { kind: 'missed', handover, predecessor };
    }

    const [page, variables, { name, start }] = [this.#page, this.#variables, recordings];
    const course = new Course(choice.trace, choice.others, variables);
    const request = {
      ...given,
      name,
      page,
      start,
      variables,
      course,
      inputs: this.#inputsFor(course.line),
      hasFallback,
    };
    const outcome = await replayTrace(call, { ...request, rehearse, hasLedger: !!this.#services.claim }, environment);
    const trace = course.program;
    if (outcome.kind === 'replayed') {
      if (outcome.update) await recordings.replace(call, trace, outcome.update.trace, outcome.update.cause);
      if (!rehearse) recordings.hit();
      return { ...outcome, trace };
    }

    const { wrote, done, replay, afresh } = outcome;
    const resumes = wrote !== 'no';
    // Once the first page has been opened again, there is nothing to carry on from.
    if (!hasFallback(resumes) || (resumes && afresh)) throw divergedError(name, outcome);
    environment.onHeal?.(name, { reason: `${missInWords(outcome.miss)}; its agent took over` });
    if (afresh?.length) this.#copies.push(page.answerOnce(afresh));
    await call.race(Promise.all(this.#copies.map(({ ready }) => ready)));
    const handover = { miss: outcome.miss, wrote, done: resumes ? done : [], extracts: extractsAfter(trace) };
    return { kind: 'missed', handover, predecessor: trace, resumed: resumes ? replay : undefined };
  }

  #inputsFor(trace: Trace): ReplayVariables {
    const inputs = new ReplayVariables(this.#variables, trace);
    inputs.check(trace, (path) => this.#services.checkFile?.(path));
    return inputs;
  }

  #startUrl(): string | undefined {
    if (!this.#options.url) return undefined;
    const url = fillOption('url', this.#options.url, this.#variables);
    this.#services.redactor.addPasswordIn(url);
    return this.#services.checkUrl?.(url) ?? url;
  }

  #name(name: string, start: string, mode: TaskRunOptions['mode']): TaskRecordings {
    this.#recordings = new TaskRecordings(
      name,
      start,
      { mode, variables: this.#variables, url: this.#startUrl() },
      this.#services,
    );
    return this.#recordings;
  }

  #newRecording(log: Log, options: Omit<RecordingOptions, 'variables'>): RecordingSession {
    const onUnsaved = (why: string): void => {
      if (this.#options.mode !== 'off') log.warn('the task will not be saved', { why });
    };
    return new RecordingSession(
      this.#page,
      {
        ...options,
        variables: this.#variables,
        inUrl: variablesInUrl(this.#options.url ?? '', this.#variables),
        onUnsaved,
      },
      { ...this.#services, onTab: (tab) => this.#supervisor.cover(tab) },
    );
  }

  #environment(log: Log): TaskEnvironment {
    const { signal, timeoutMs } = this.#options;
    const inTime: TaskEnvironment['inTime'] = (work) => {
      const call = new Call('a step of the task', { signal, timeoutMs }, () => log);
      return this.calls.run(call, () => work(call)).finally(() => call.end());
    };
    const openTab: TaskEnvironment['openTab'] = async (call) => {
      const tab = await this.#services.openTab(call);
      await call.race(this.#supervisor.cover(tab));
      return tab;
    };
    return { ...this.#services, inTime, openTab, supervisor: this.#supervisor };
  }

  #require<Kind extends State['kind']>(...kinds: Kind[]): State & { kind: Kind } {
    const state = this.#state;
    if (kinds.includes(state.kind as Kind)) return state as State & { kind: Kind };
    throw invalidArgument(
      `the task is ${state.kind}, and not ${kinds.join(' or ')}`,
      'Use a new TaskRun for each run.',
    );
  }

  /** For a transition after an `await`, during which `stop` may have been called. */
  #move(from: State['kind'], to: State): void {
    this.#require(from);
    this.#state = to;
  }

  #orFail<T>(work: () => Promise<T>): Promise<T> {
    return work().catch((error: unknown) => this.fail(error));
  }

  async #finish({ dialogs = [], pages = [], ...known }: PartialResult, trace?: Trace): Promise<TaskRunResult> {
    await this.#supervisor.end('done');
    const result = {
      writes: this.#supervisor.reports,
      durationMs: performance.now() - this.#createdAt,
      tokensSaved: 0,
      data: {},
      downloads: [],
      doubts: this.#services.redactor.data(trace ? doubtsIn(trace) : []),
      dialogs: this.#services.redactor.data(dialogs),
      pages: pages.filter(({ closed }) => !closed),
      ...known,
    };
    if (result.source !== 'skipped') await this.#file({ status: 'done', data: result.data });
    await this.#end({ kind: 'done', result, trace });
    return result;
  }

  async #end(state: State & { kind: 'done' | 'stopped' }): Promise<void> {
    if ('recording' in this.#state) this.#state.recording.stop();
    for (const hold of this.#copies) hold.end();
    this.#state = state;
    await this.#supervisor.end('failed');
    await this.#recordings?.endTurn();
  }
}

/** What is remembered is used even in the mode `refresh`. */
function replayOnly(mode: TaskRunOptions['mode']): TaskRunOptions['mode'] {
  return mode === 'off' ? 'off' : 'frozen';
}

function beginningOn({ main }: Driver): TaskRun['beginning'] {
  return { url: main.url || BLANK, at: performance.now() };
}

function withoutLogin(url: string): string {
  return Object.assign(new URL(url), { username: '', password: '' }).href;
}
