// One call of `task` or `startTask`, in its two halves.
import { Call, type EngramError, type Variables, wroteBefore } from '@engram/base';
import type { Driver } from '@engram/dom';
import type { Usage } from '@engram/llm';
import { CdpLog, type Handover, openAfresh, type Replayed, Task } from '@engram/replay';
import { writeOutput } from '../config/files.js';
import { type Lesson, subjectOf } from '../ledger.js';
import { taskName } from './library.js';
import {
  accessIn,
  filledOption,
  type Handoff,
  invalid,
  KEEP_URL,
  type TaskOptions,
  type TaskResult,
  tokensIn,
} from './options.js';
import { AgentSession } from './session.js';
import { settingFor, type TaskHost } from './setting.js';

export type Outcome = TaskResult<Driver>;

function withoutLogin(address: string): string {
  return Object.assign(new URL(address), { username: '', password: '' }).href;
}

export class TaskRun {
  readonly variables: Variables;
  readonly #host: TaskHost;
  readonly #name: string;
  readonly #options: TaskOptions;
  readonly #isInHalves: boolean;
  readonly #started = performance.now();
  readonly #usage: Usage = { calls: 0, inputTokens: 0, outputTokens: 0 };
  #task: Task | undefined;
  #handover: Handover | undefined;
  #lesson: Lesson | undefined;
  #session: AgentSession | undefined;
  #wire: { log: CdpLog; stop(): void } | undefined;

  constructor(host: TaskHost, name: string, options: TaskOptions & { variables: Variables }, isInHalves: boolean) {
    this.#host = host;
    this.#name = taskName(name);
    this.#options = options;
    this.#isInHalves = isInHalves;
    this.variables = options.variables;
  }

  get session(): AgentSession | undefined {
    return this.#session;
  }

  get handover(): Handover | undefined {
    return this.#handover;
  }

  /** Replays the task if it can. If not, it starts recording, and gives what the agent needs. */
  async begin(call: Call, hasAgent: boolean): Promise<Outcome | Handoff> {
    const { driver, instance, browser } = this.#host;
    const { url, expect, resume, dryRun, cdpLog } = this.#options;
    const { mode } = instance.settings;
    if (instance.runOn(driver))
      throw invalid('an agent is already doing a task on this page', 'Finish that task first, or use another page.');
    const filled = <T>(given: T): T | string =>
      typeof given === 'string' ? filledOption('expect', given, this.variables) : given;
    const start = url && this.#host.address(filledOption('url', url, this.variables));
    const request = {
      url: KEEP_URL in this.#options && start && start !== 'about:blank' ? withoutLogin(start) : undefined,
      name: this.#name,
      variables: this.variables,
      expect:
        (expect?.url ?? expect?.text) === undefined
          ? undefined
          : { url: filled(expect?.url), text: filled(expect?.text) },
      resume,
      // The run that it would wait for may be waiting for this one's caller.
      waits: !AgentSession.current && !(this.#isInHalves && instance.runs.size > 0),
      hasAgent: hasAgent && mode !== 'frozen',
      access: accessIn(mode, dryRun),
    };
    const setting = settingFor(this.#host, this.#options, this.#usage, call.log);
    if (dryRun)
      return this.#outcome({ source: 'memory', steps: await new Task(driver, request, setting, start).list(call) });

    if (cdpLog) {
      if (!browser.tap)
        throw invalid(
          'cdpLog needs a browser that Engram launched or joined',
          'Leave it out, and use a Playwright trace.',
        );
      const log = new CdpLog();
      this.#wire = { log, stop: browser.tap(log.onMessage) };
    }
    this.#host.resolverFor(driver).interrupted('script');
    if (start) await setting.inTime((step) => openAfresh(step, driver, start));
    const task = new Task(driver, request, setting);
    const subject = subjectOf('task', driver, this.#name);
    this.#task = task;
    const result = await instance.countedTask(subject, () => task.replay(call));
    if (!('miss' in result)) return this.#replayed(call, result);
    this.#handover = result;
    if (!task.resumes) this.#lesson = { subject, began: performance.now() };
    return setting.inTime((step) => this.#handOver(step, task, result));
  }

  /** The agent has returned, and says that it has done the task. */
  async finish(call: Call): Promise<Outcome> {
    const session = this.#session as AgentSession;
    const { inputTokens, outputTokens } = this.#usage;
    const { steps, unsaved, asks, downloads } = await (this.#task as Task).save(
      call,
      session.take,
      inputTokens + outputTokens + session.reportedTokens,
    );
    session.journal.clear();
    if (this.#lesson && !unsaved) this.#host.instance.tallyLesson(this.#lesson);
    await this.#task?.end(unsaved !== undefined);
    if (unsaved && this.#host.instance.settings.mode !== 'off')
      call.log.warn('the task was done, but was not saved', { why: unsaved });
    if (asks.length > 0) call.log.warn('a replay will need variables that this run was not given', { variables: asks });
    return this.#agentOutcome({
      steps,
      downloads,
      saved: !unsaved,
      ...(unsaved && { unsaved }),
      ...(asks.length > 0 && { asks }),
    });
  }

  /** The agent has given up. */
  dropped(): Outcome {
    return this.#agentOutcome({ steps: [], saved: false, unsaved: 'the agent did not succeed' });
  }

  /** What had been done when the error came. */
  doneBefore(error: EngramError): Pick<EngramError, 'done' | 'wrote'> {
    const done = this.#handover?.done ?? [];
    return {
      done: this.#session ? done : (error.done ?? done),
      wrote: this.#session?.take.recorder.wrote || done.length > 0 ? 'yes' : wroteBefore(error),
    };
  }

  /** Frees all that the run holds, and takes back what a failed one has learned. It may be called more than once. */
  async release(): Promise<void> {
    const { instance } = this.#host;
    const [session, wire] = [this.#session, this.#wire];
    this.#wire = undefined;
    instance.runs.delete(this);
    wire?.stop();
    await Promise.all([session?.end(), this.#task?.end()]);
    // The task's own failure matters more than the store's.
    if (session?.journal.size)
      await Call.run('task', {}, async (call) => instance.settings.memory?.rollBack(call, session.journal)).catch(
        () => {},
      );
    if (wire)
      await writeOutput(
        'cdpLog',
        this.#options.cdpLog as string,
        wire.log.toVcr(this.#name, instance.settings.redactor),
      );
  }

  async #handOver(call: Call, task: Task, { done }: Handover): Promise<Handoff> {
    const { instance, browser, driver } = this.#host;
    const session = new AgentSession(await call.race(task.record()), browser, this.#usage);
    this.#session = session;
    instance.runs.add(this);
    const { cdpUrl = '', targetId = '' } = (await session.lend(driver)) ?? {};
    const reportUsage: Handoff['reportUsage'] = (usage) => {
      session.reportedTokens += tokensIn(usage);
    };
    return { cdpUrl, targetId, done, reportUsage };
  }

  #replayed(call: Call, { healed, opened, dialogs, data, ...rest }: Replayed): Outcome {
    const { logger, settings } = this.#host.instance;
    const source = healed ? 'healed' : 'memory';
    call.log.info('task', { intent: logger.intent(this.#name), source, ms: Math.round(call.elapsedMs) });
    return this.#outcome({
      ...rest,
      source,
      dialogs: settings.redactor.data(dialogs),
      pages: opened,
      data: Object.fromEntries(data),
      ...(healed && { miss: healed }),
    });
  }

  #agentOutcome(known: Partial<Outcome> & Pick<Outcome, 'steps'>): Outcome {
    const { tabs = [], drafts = [] } = this.#session?.take.recorder ?? {};
    const pages = tabs.slice(1).flatMap((tab) => (tab && !tab.page.closed ? tab.page : []));
    const dialogs = drafts.flatMap((draft) =>
      draft.dialogs.map(({ type, message, accepted }) => ({ type, message, accepted })),
    );
    return this.#outcome({
      ...known,
      source: 'agent',
      miss: this.#handover?.miss,
      data: Object.fromEntries(this.#session?.take.readings.data ?? []),
      pages,
      dialogs: this.#host.instance.settings.redactor.data(dialogs),
    });
  }

  #outcome(known: Partial<Outcome> & Pick<Outcome, 'source' | 'steps'>): Outcome {
    return {
      durationMs: performance.now() - this.#started,
      usage: this.#usage,
      tokensSaved: 0,
      data: {},
      dialogs: [],
      downloads: [],
      pages: [],
      ...known,
    };
  }
}
