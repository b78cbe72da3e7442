// A task whose agent works through a pilot. Unlike a `TaskRun` it lends the browser to nobody and waits for no other
// worker, and it may be given its name and its variables when it is over.
import { Call, type CallOptions, type Log, type Variable, type Variables } from '@engram/base';
import type { Usage } from '@engram/llm';
import {
  type Handover,
  intentTemplate,
  type ListedStep,
  openAfresh,
  type Recorded,
  type Replayed,
  Task,
  type Request as TaskRequest,
  typedValues,
} from '@engram/replay';
import type { AgentRun } from '../instance.js';
import { type Lesson, subjectOf } from '../ledger.js';
import type { EngramPage } from '../page.js';
import { taskName } from '../task/library.js';
import { accessIn, checkedVariables, filledOption } from '../task/options.js';
import { AgentSession } from '../task/session.js';
import { settingFor, type TaskHost } from '../task/setting.js';
import type { Tab } from './tab.js';

export interface StartOptions extends CallOptions {
  variables?: Variables;
  url?: string;
  dryRun?: boolean;
}

export type Start =
  | { listed: ListedStep[] }
  | { replayed: Pick<Replayed, 'steps' | 'healed' | 'data'> }
  | ({ errand: Errand; diverged: boolean; wrote: boolean } & Handover);

export class Errand implements AgentRun {
  /** The task and its recording both hold this very object, and so see what is added at the end. */
  readonly variables: Record<string, Variable>;
  session: AgentSession | undefined;
  /** Absent until the end, if nobody said that a task was beginning. */
  name: string | undefined;
  readonly #page: EngramPage;
  readonly #host: TaskHost;
  readonly #usage: Usage = { calls: 0, inputTokens: 0, outputTokens: 0 };
  #task: Task | undefined;
  #lesson: Lesson | undefined;
  #firstAddress = '';

  constructor(page: EngramPage, variables: Variables) {
    this.#page = page;
    this.#host = page.host;
    this.variables = checkedVariables(variables, this.#host.instance.settings.redactor);
  }

  /** Whether nothing has been done or read yet. */
  get isEmpty(): boolean {
    const { recorder, readings } = this.#session.take;
    return recorder.drafts.length === 0 && readings.data.size === 0;
  }

  start(name: string, { url, dryRun, ...options }: Omit<StartOptions, 'variables'>): Promise<Start> {
    const { driver, instance, browser, address, resolverFor } = this.#host;
    this.name = taskName(name);
    // The timeout bounds each step, and not the whole.
    return this.#page.inTurn('task', { ...options, timeoutMs: Infinity }, async (call): Promise<Start> => {
      const access = accessIn(instance.settings.mode, dryRun);
      const start = url && address(filledOption('url', url, this.variables));
      if (start) browser.policy?.checkAddress(start);
      const listing = this.#taskFor(call.log, options, access, start).list(call);
      if (dryRun) return { listed: await listing };
      // What stands in the way of a listing is met again below.
      const steps = await listing.catch(() => []);
      for (const { action, values = [] } of steps)
        if (action === 'upload') for (const path of values) browser.policy?.checkFile(path);

      resolverFor(driver).interrupted('script');
      if (start) await Call.run('goto', options, (step) => openAfresh(step, driver, start));
      const task = this.#taskFor(call.log, options, access);
      const subject = subjectOf('task', driver, this.name);
      const result = await instance.countedTask(subject, () => task.replay(call));
      if (!('miss' in result)) return { replayed: result };
      if (!task.resumes) this.#lesson = { subject, began: performance.now() };
      await Call.run('task', options, (step) => this.#record(step, task));
      return { ...result, errand: this, diverged: task.hasDiverged, wrote: task.resumes };
    });
  }

  /** Starts recording a task that has no name yet. */
  listen(options: CallOptions): Promise<this> {
    return this.#page.inTurn('record', options, async (call) => {
      this.#firstAddress = this.#page.url();
      await this.#record(call, this.#taskFor(call.log, options, 'write'));
      return this;
    });
  }

  covers({ page }: Tab): boolean {
    return this.#session.covers(page.host.driver);
  }

  /** Takes in a tab that the agent has just opened. */
  adopt({ page }: Tab): Promise<void> {
    return this.#session.take.recorder.add(page.host.driver);
  }

  /** The agent has done something that no replay could. */
  spoil(why: string): void {
    this.#session.take.recorder.unrepeatable ??= why;
  }

  /** Names more values. Throws, with nothing changed, if a name will not do. */
  add(variables: Variables): void {
    Object.assign(this.variables, checkedVariables(variables, this.#host.instance.settings.redactor));
  }

  /** `name` is for a task that had none. Each value that such a task entered becomes a variable. */
  async save(name: string, options: CallOptions): Promise<Recorded> {
    const { instance } = this.#host;
    const { redactor } = instance.settings;
    const { take } = this.#session;
    const wasDeclared = this.name !== undefined;
    this.name ??= taskName(name);
    try {
      return await instance.call('task', options, {}, async (call) => {
        await call.race(take.recorder.drained());
        if (!wasDeclared) Object.assign(this.variables, typedValues(take.recorder.drafts, this.variables, redactor));
        take.readings.reword((intent) => intentTemplate(this.variables, intent, {}));
        const task = wasDeclared ? this.#task : this.#taskFor(call.log, options, 'write', this.#firstAddress);
        const recorded = await (task as Task).save(call, take, this.#usage.inputTokens + this.#usage.outputTokens);
        if (this.#lesson && !recorded.unsaved) instance.tallyLesson(this.#lesson);
        return recorded;
      });
    } finally {
      await this.release();
    }
  }

  /** The task has failed, so what `act` and `extract` learned in it is taken back. */
  async fail(options: CallOptions): Promise<void> {
    const { instance } = this.#host;
    await this.release();
    await instance.call('task', options, {}, async (call) =>
      instance.settings.memory?.rollBack(call, this.#session.journal),
    );
  }

  /** Stops recording. */
  async release(): Promise<void> {
    this.#host.instance.runs.delete(this);
    await this.session?.end();
  }

  get #session(): AgentSession {
    return this.session as AgentSession;
  }

  async #record(call: Call, task: Task): Promise<void> {
    this.#task = task;
    this.session = new AgentSession(await call.race(task.record()), this.#host.browser, this.#usage);
    this.#host.instance.runs.add(this);
  }

  #taskFor(log: Log, options: CallOptions, access: TaskRequest['access'], start?: string): Task {
    const request = {
      name: this.name ?? '',
      variables: this.variables,
      resume: true,
      hasAgent: access !== 'read',
      access,
    };
    return new Task(this.#host.driver, request, settingFor(this.#host, options, this.#usage, log), start || undefined);
  }
}
