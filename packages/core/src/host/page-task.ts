import {
  Call,
  type CallOptions,
  EngramError,
  fillUrl,
  invalidArgument,
  plainText,
  type Variable,
  type Variables,
} from '@engram/base';
import type { Claim } from '@engram/cache';
import type { RelayedTab } from '@engram/cdp';
import { addUsage, type Usage } from '@engram/llm';
import type {
  TaskRecording,
  TaskRun,
  TaskRunOptions,
  TaskRunResult,
  TaskServices,
  TaskState,
  TaskVariables,
} from '@engram/replay';
import { type Journal, Resolver } from '@engram/resolve';
import { differenceFrom, digestsOf } from '../batch/identity.js';
import { writeOutput } from '../config/files.js';
import { loadReport } from '../failure/load.js';
import type { FailureEvidence } from '../failure/report.js';
import { intentInLog } from '../logging.js';
import type { SignInRunner } from '../sign-in/login.js';
import { type ObstacleOptions, obstacleHandler } from '../sign-in/obstacles.js';
import { type AgentAccess, type FinishOptions, type ReportedUsage, type TaskOptions, tokensIn } from '../task.js';
import { type ActiveTask, callingTask, type HostedContext, runAsAgentOf } from './active-tasks.js';
import { loadReplay } from './host.js';
import { loadExtract, type PageHost } from './page-host.js';
import type { CountedCall } from './stats.js';

export interface PageTaskOptions
  extends Omit<TaskRunOptions, 'mode'>,
    Pick<TaskOptions, 'idempotencyKey'>,
    Pick<TaskServices, 'claim'>,
    Pick<ObstacleOptions, 'signIn' | 'pause' | 'throttle' | 'exclusively'> {
  /** With `false`, a failure leaves no page, since the caller makes its own. */
  reportsFailure?: boolean;
  /** It serves another job, so the mode `refresh`, which is meant for that job, does not hide its recording. */
  isAuxiliary?: boolean;
  /** `start` only lists the steps. */
  dryRun?: boolean;
  /** A file for the run's protocol messages. */
  cdpLog?: string;
  /** With `false`, no `cdpUrl` is opened for the agent. */
  relay?: boolean;
}

/**
 * A `TaskRun` on a hosted page. The run decides what happens. This adds what belongs to the instance: the page's queue, the
 * resolver, the counts, the relay and the protocol log, and taking back what a failed task has learned.
 */
export class PageTask implements ActiveTask {
  readonly context: HostedContext;
  readonly journal: Journal = new Map();
  readonly usage: Usage = { calls: 0, inputTokens: 0, outputTokens: 0 };
  readonly #page: PageHost;
  readonly #options: PageTaskOptions;
  /** Absent until the first call has loaded its code. */
  #run: TaskRun | undefined;
  /** Open while an agent works, in a browser that can be lent. */
  #relay: RelayedTab | undefined;
  #reportedTokens = 0;
  #agentStartedAt = 0;
  #endCdpLog: (() => Promise<void>) | undefined;
  #finished: Promise<TaskRunResult> | undefined;
  #evidence: FailureEvidence | undefined;

  constructor(page: PageHost, options: PageTaskOptions) {
    this.#page = page;
    this.#options = { ...options, variables: { ...options.variables } };
    this.context = page.context;
  }

  get state(): TaskState {
    return this.#run?.state ?? { kind: 'idle' };
  }

  get name(): string | undefined {
    return this.#run?.name;
  }

  get recording(): TaskRecording | undefined {
    const { state } = this;
    return 'recording' in state ? state.recording : undefined;
  }

  get variables(): Variables {
    return this.#run?.variables ?? {};
  }

  /** A write has been declined, so the task can only fail. */
  get isStopped(): boolean {
    return this.#run?.calls.isStopped ?? false;
  }

  get hasClients(): boolean {
    return (this.#relay?.clients ?? 0) > 0;
  }

  /** For the agent, while the task is being recorded. */
  get agentAccess(): AgentAccess {
    const { state } = this;
    const { cdpUrl = '', targetId = '' } = this.#relay ?? {};
    const reportUsage = (usage: ReportedUsage): void => {
      this.#reportedTokens += tokensIn(usage);
    };
    const { recording } = this;
    const unsaved = (): string | undefined => recording?.unsaved;
    return { cdpUrl, targetId, reportUsage, unsaved, done: ('handover' in state && state.handover?.done) || [] };
  }

  supervise<T>(call: Call, work: () => Promise<T>): Promise<T> {
    return this.#run?.calls.run(call, work) ?? work();
  }

  /** The whole task: `start`, then `agent` if it is needed, then `finish`. The page's later calls wait for all of it. */
  async perform(name: string, agent?: () => unknown): Promise<TaskRunResult> {
    const starting = this.start(name);
    const hold = this.#page.queue.hold();
    try {
      if ((await starting).kind === 'recording' && agent) {
        hold.admitNewCalls();
        await this.#runAgent(agent);
      }
      return await this.finish({ success: true });
    } finally {
      hold.release();
    }
  }

  /** Replays the task, or else begins to record it until `finish`. */
  async start(name: string): Promise<TaskState> {
    const { signal, dryRun } = this.#options;
    await this.#inQueue('task', { signal, timeoutMs: Infinity }, async (call) => {
      const run = await this.#newRun(call, await call.race(this.#claimFor(name)));
      await (dryRun ? run.list(call, name) : this.#replayOrRecord(call, run, name));
    });
    if (this.state.kind === 'done') await this.release();
    return this.state;
  }

  /** Records a task that `finish` will name. */
  record(): Promise<void> {
    const { signal, timeoutMs } = this.#options;
    return this.#inQueue('record', { signal, timeoutMs }, async (call) => {
      await (await this.#newRun(call)).record(call);
      this.#page.host.activeTasks.add(this);
    });
  }

  addVariables(variables: TaskVariables): void {
    this.#run?.addVariables(variables);
  }

  /** Saves the recording or drops it. It may be called more than once, and gives the first outcome. */
  finish(options: FinishOptions & { name?: string }): Promise<TaskRunResult> {
    this.#finished ??= this.#finish(options);
    return this.#finished;
  }

  /** Frees all that the task holds, and stops it if it has not ended. It may be called more than once. */
  async release(): Promise<void> {
    const { host } = this.#page;
    const endCdpLog = this.#endCdpLog;
    this.#endCdpLog = undefined;
    host.activeTasks.delete(this);
    await Promise.all([this.#run?.stop(), this.#endRelay()]);
    // A recording that is left without ever being named or dropped was no task, so nothing in it has failed.
    const wasTask = this.name !== undefined || this.state.kind === 'done';
    // The task's own failure matters more than the store's.
    if (wasTask && this.journal.size > 0)
      await Call.run('task', {}, async (call) => host.settings.memory?.rollBack(call, this.journal)).catch(() => {});
    await endCdpLog?.();
  }

  async #newRun(call: Call, claim?: Claim): Promise<TaskRun> {
    const { driver, host } = this.#page;
    const [{ TaskRun }, tasks] = await call.race(Promise.all([loadReplay(), host.tasks()]));
    // A task inside an agent must not wait for other runs, since one of them may be waiting for that agent.
    const waitsForOthers = this.#options.waitsForOthers !== false && !callingTask();
    const mode = this.#options.isAuxiliary && host.config.mode === 'refresh' ? 'auto' : host.config.mode;
    const options = { ...this.#options, mode, waitsForOthers };
    this.#run = new TaskRun(driver, options, { ...this.#services(), tasks, claim });
    return this.#run;
  }

  async #claimFor(name: string): Promise<Claim | undefined> {
    const { claim, idempotencyKey: key, variables = {}, url = this.#page.url, dryRun, rehearse } = this.#options;
    if (key === undefined || dryRun || rehearse) return claim;
    const { host } = this.#page;
    const { checkedName } = await loadReplay();
    const digests = digestsOf(variables, url);
    const own = await host.claim({ id: checkedName(name), key }, { digests });
    const difference = own.record?.status === 'done' && differenceFrom(own.record.digests, digests);
    if (difference) host.calls.logFor('ledger').warn(`the task is skipped, though its key was done ${difference}`);
    return own;
  }

  get #firstUrl(): string {
    const { url, variables = {} } = this.#options;
    return url ? fillUrl(url, (name) => plainText(variables[name] as Variable) ?? '') : this.#page.url;
  }

  #services(): TaskServices {
    const { context, usage } = this;
    const [page, { rehearse }] = [this.#page, this.#options];
    const { heal, redactor, siteOf, onHeal } = page.host.settings;
    return {
      ...{ heal, redactor, siteOf, onHeal },
      pause: this.#options.pause,
      ...obstacleHandler(page, { ...this.#options, url: this.#firstUrl }, signInOn),
      onFailure: async ({ target, ...failure }) => {
        const picture = page.host.config.failureDir
          ? await (await loadReport()).pictureOf(failure.page, redactor, target)
          : undefined;
        this.#evidence = { ...failure, picture, url: failure.page.main.url };
      },
      checkUrl: (url) => page.checkUrl(url),
      checkFile: (path) => context.policy?.checkFile(path),
      openTab: (call) => context.newPage(call),
      healer: (call, driver, lost) => page.sibling(driver).resolver.heal(call, lost, usage),
      async extract(call, driver, { intent, schema, allowPartial, way }, variables) {
        const { extract } = await loadExtract();
        const resolver = rehearse ? new Resolver(driver, page.host.scratchSettings()) : page.sibling(driver).resolver;
        const extraction = await extract(call, resolver, intent, schema, { variables, allowPartial, recipe: way });
        addUsage(usage, extraction.usage);
        return extraction.value;
      },
    };
  }

  async #replayOrRecord(call: Call, run: TaskRun, name: string): Promise<void> {
    const { driver, host, resolver, task } = this.#page;
    const { cdpLog, rehearse, relay = true } = this.#options;
    const remedy = 'Finish that task first, or use another page.';
    if (task) throw invalidArgument('an agent is already doing a task on this page', remedy);
    if (cdpLog) await this.#startCdpLog(cdpLog);
    resolver.interrupted('script');
    // A rehearsal does no job, so it saves nothing and misses nothing.
    const counter = rehearse ? undefined : host.counter;
    const state = await run.start(call, name).catch((error: unknown) => {
      counter?.countFailure(countedCall(run), error);
      throw error;
    });
    if (state.kind === 'done' && state.result.source === 'skipped') return;
    const result = state.kind === 'done' ? state.result : { source: 'agent', tokensSaved: 0 };
    counter?.countResult(countedCall(run), result, performance.now() - run.beginning.at);
    if (state.kind === 'done') {
      const intent = intentInLog(host.config, run.name ?? '');
      return call.log.info('task', { intent, source: result.source, ms: Math.round(call.elapsedMs) });
    }
    this.#agentStartedAt = performance.now();
    host.activeTasks.add(this);
    if (!relay) return;
    const { recording } = state;
    this.#relay = await this.context.lend?.(driver, {
      onTab: (opened) => recording.addTab(opened),
      onLeaving: () => recording.beforeAgentLeaves(),
      onCommand: (method, params) => recording.noteCommand(method, params),
    });
    // An outside agent whose write was declined must not go on.
    void run.calls.stopped.then(() => this.#endRelay()).catch(() => {});
  }

  async #endRelay(): Promise<void> {
    const relay = this.#relay;
    this.#relay = undefined;
    await relay?.end();
  }

  async #startCdpLog(path: string): Promise<void> {
    const remedy = 'Leave it out, and use a Playwright trace.';
    if (!this.context.tap) throw invalidArgument('cdpLog needs a browser that Engram launched or joined', remedy);
    const log = new (await import('@engram/replay/formats')).CdpLog();
    const stop = this.context.tap(log.onMessage);
    this.#endCdpLog = () => {
      stop();
      return writeOutput('cdpLog', path, log.toVcr(this.name ?? '', this.#page.host.redactor));
    };
  }

  /** What the agent throws is passed on as it is, without secrets, and is not made an `EngramError`. */
  async #runAgent(agent: () => unknown): Promise<void> {
    const working = Promise.allSettled([runAsAgentOf(this, agent)]);
    const { calls } = this.#page.host;
    const { signal, timeoutMs } = this.#options;
    const [outcome] = await calls
      .run('task', { signal, timeoutMs: Infinity }, {}, async (call) => {
        await call.race(Promise.race([working, this.#run?.calls.stopped]));
        // After a write was declined, the agent has a step's time to give up, and until then no write of its can leave.
        return Call.run('task', { signal, timeoutMs }, (last) => last.race(working));
      })
      .catch((error: unknown) => this.#fail(error));
    if (outcome.status === 'rejected') await this.#fail(outcome.reason);
  }

  async #finish({ success, name, ...given }: FinishOptions & { name?: string }): Promise<TaskRunResult> {
    const [run, state] = [this.#run, this.state];
    if (state.kind === 'done') return state.result;
    if (!run || state.kind !== 'recording')
      throw invalidArgument('the task has ended, since its browser was closed', 'Finish a task before closing.');
    const { signal = this.#options.signal, timeoutMs = this.#options.timeoutMs } = given;
    const save = async (call: Call): Promise<TaskRunResult> => {
      const tokens = this.usage.inputTokens + this.usage.outputTokens + this.#reportedTokens;
      const result = await run.save(call, { name, tokens });
      this.journal.clear();
      // An agent that only finished the task says nothing about how long all of it takes.
      if (result.saved && state.handover?.wrote === 'no')
        this.#page.host.counter.countLearning(countedCall(run), performance.now() - this.#agentStartedAt);
      return result;
    };
    const result = await (success ? this.#inQueue('task', { signal, timeoutMs }, save) : run.drop());
    await this.release();
    return result;
  }

  #inQueue<T>(name: string, options: CallOptions, work: (call: Call) => Promise<T>): Promise<T> {
    return this.#page.run(name, options, {}, work).catch((error: unknown) => this.#fail(error));
  }

  async #fail(error: unknown): Promise<never> {
    const { host, driver } = this.#page;
    const page = this.recording?.pages.findLast(({ closed }) => !closed) ?? driver;
    const evidence = this.#evidence ?? (this.recording && { page });
    const isReported = evidence && this.#options.reportsFailure !== false && host.config.failureDir;
    return this.#stop(error).catch(async (final: unknown) => {
      if (isReported) await (await loadReport()).reportFailure(host, this.name ?? 'The task', final, evidence);
      throw final;
    });
  }

  async #stop(error: unknown): Promise<never> {
    // The task's own failure matters more than a log that cannot be written.
    await this.release().catch((other: unknown) => {
      if (!(other instanceof EngramError)) throw other;
    });
    if (this.#run) return this.#run.fail(error);
    throw Object.assign(error as EngramError, { done: [], wrote: 'no', writes: [] });
  }
}

/** Replays the task that signs in. It starts where it was recorded, or else at the job's own first page. */
export const signInOn: SignInRunner = async (
  tab,
  { task, variables = {}, url },
  { url: near, signal, timeoutMs, pause },
) => {
  const stored = await (await import('./stored-task.js')).StoredTask.find(tab.host, task, url ?? near);
  const start = stored.inputFor({}, variables, url).url ?? near;
  const options = { variables, url: start, signal, timeoutMs, pause, hasAgent: false, isAuxiliary: true };
  return new PageTask(tab, options).perform(task);
};

function countedCall({ name = '', beginning }: TaskRun): CountedCall {
  return { kind: 'task', url: beginning.url, name };
}
