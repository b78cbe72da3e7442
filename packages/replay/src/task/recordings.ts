// One run's use of the store: which trace it replays, which worker records, and what a new trace replaces.

import { type Call, EngramError, EngramReplayError, plainText, type Variables } from '@engram/base';
import { type RevisionCause, SingleFlight } from '@engram/cache';
import { quote } from '@engram/protocol/text';
import type { LearnedProgram } from '../learn/learn.js';
import { excused } from '../learn/variables.js';
import { forkOf } from '../program/forks.js';
import { expanded } from '../program/unroll.js';
import { chooseTrace, missOf, startsAt, type TraceChoice } from '../trace/choose.js';
import { missInWords, type TaskMiss } from '../trace/miss.js';
import type { TaskStore, TracesChange } from '../trace/task-store.js';
import type { Trace } from '../trace/trace.js';
import { BLANK } from '../trace/urls.js';
import { sha } from '../trace/values.js';
import type { ResolvedServices, TaskRunOptions } from './options.js';

/** How long a worker waits for another worker's agent. */
const OTHER_AGENT_TIMEOUT_MS = 600_000;

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const reachOf = ({ variables }: Trace): unknown =>
  variables.map(({ name, unexplained }) => [name, unexplained?.digests]).sort();

export class TaskRecordings {
  readonly name: string;
  /** The URL at which the task begins, and its site. `recall` may move both to the blank tab. */
  start: string;
  site: string;
  readonly #variables: Variables;
  /** The URL that was opened to get to `start`. */
  readonly #opened: string | undefined;
  readonly #mode: TaskRunOptions['mode'];
  readonly #services: ResolvedServices;
  readonly #tasks: TaskStore | undefined;
  /** The traces that were there at the last `recall`. */
  #known: Trace[] = [];
  #turn: SingleFlight | undefined;

  constructor(
    name: string,
    start: string,
    { variables, url, mode = 'auto' }: Pick<TaskRunOptions, 'url' | 'mode'> & { variables: Variables },
    services: ResolvedServices,
  ) {
    this.name = name;
    this.start = start;
    this.site = services.siteOf(start);
    this.#variables = variables;
    this.#opened = url;
    this.#mode = mode;
    this.#services = services;
    this.#tasks = mode === 'off' ? undefined : services.tasks;
  }

  /** The traces that began on this page, with whatever values, the latest first. */
  get predecessors(): Trace[] {
    return this.#mode === 'refresh' ? [] : this.#known.filter((trace) => startsAt(trace, this.start));
  }

  async recall(call: Call): Promise<TraceChoice> {
    if (!this.#tasks) return { miss: { kind: 'mode', mode: 'off' } };
    this.#known = await this.#read(call, this.site);
    if (this.#known.length === 0) await this.#recallFromBlank(call);
    if (this.#mode === 'refresh') return { miss: { kind: 'mode', mode: 'refresh' } };
    return chooseTrace(this.#known, this.#variables, { url: this.start, opened: this.#opened });
  }

  /** Whether another run has written since the last `recall`. */
  async haveChanged(call: Call): Promise<boolean> {
    return !same(await this.#read(call, this.site), this.#known);
  }

  async notRemembered(call: Call, miss: TaskMiss): Promise<EngramError> {
    const { name, site } = this;
    const elsewhere = this.#known.length === 0 ? await this.#tasks?.list(call, { name }) : undefined;
    const sites = elsewhere?.map((each) => each.site) ?? [];
    const why = missInWords(miss);
    const problem = miss.kind === 'unknown_task' ? `is not remembered for ${site}` : `cannot be replayed: ${why}`;
    return new EngramReplayError('not_remembered', `the task ${quote(name)} ${problem}`, {
      seen: sites.length > 0 ? [`It is remembered for ${sites.join(', ')}. Open a page there first, or pass url.`] : [],
      remedy: "Nothing was done. Run it once with an agent, in mode: 'auto'.",
      facts: { task: name, site, why, ...(sites.length > 0 && { sites }) },
    });
  }

  /** Waits while another worker's agent does the task. True means that the store must be read again before an agent runs. */
  async awaitTurn(call: Call): Promise<boolean> {
    if (!this.#tasks || this.#mode !== 'auto') return false;
    const values = Object.keys(this.#variables)
      .sort()
      .map((each) => [each, plainText(this.#variables[each])]);
    const key = this.#tasks.keyOf(this.site, this.name);
    this.#turn ??= new SingleFlight(this.#tasks.entries);
    return this.#turn.wait(call, key, { ...key, id: `${key.id}-${sha(values)}` }, OTHER_AGENT_TIMEOUT_MS);
  }

  /** Lets other workers go on. `futile`: the agent did the task and it could not be saved, so they need not queue for it again. */
  async endTurn(futile = false): Promise<void> {
    await this.#turn?.end(futile);
  }

  hit(): void {
    this.#tasks?.hit(this.#tasks.keyOf(this.site, this.name));
  }

  /** Stores a new trace in place of those that it outdates, or returns why not. `again` is for a task that had some. */
  async add(
    call: Call,
    { trace, subsumes, dismissals }: LearnedProgram,
    again?: RevisionCause,
  ): Promise<string | undefined> {
    if (!this.#tasks || this.#mode === 'frozen') return `the mode is ${this.#tasks ? 'frozen' : 'off'}`;
    const holdsHere = (each: Trace): boolean =>
      !missOf(each, this.#variables, { url: this.start, opened: this.#opened }) && startsAt(each, this.start);
    const isRival = (each: Trace): boolean => holdsHere(each) && !this.#known.some((old) => same(old, each));
    const isOutdated = (each: Trace): boolean =>
      same(each, subsumes) || holdsHere(each) || (each.start === trace.start && same(reachOf(each), reachOf(trace)));
    const isBranch = (each: Trace): boolean =>
      this.#mode !== 'refresh' &&
      forkOf(expanded(each, this.#variables), expanded(trace, this.#variables)) !== undefined;
    const withNew = (traces: Trace[]): Trace[] => {
      const branches = traces.filter(isBranch);
      const kept = traces.flatMap((each) =>
        branches.includes(each) ? excused(each, [trace]) : isOutdated(each) ? [] : each,
      );
      return [excused(trace, branches), ...kept];
    };
    const cause = again && this.#known.length > 0 ? again : { reason: 'recorded' };
    let isSecond = false;
    const failure = await this.#revise(call, cause, (traces) => {
      isSecond = this.#mode !== 'refresh' && traces.some(isRival);
      return isSecond ? traces : withNew(traces);
    });
    if (failure !== undefined) return failure;
    if (dismissals.length > 0) await this.#tasks.addDismissals(call, this.site, dismissals).catch(() => {});
    return isSecond ? 'another run recorded this task meanwhile, and the first recording stands' : undefined;
  }

  /** Does nothing if another run has changed `old` meanwhile. */
  async replace(call: Call, old: Trace, fresh: Trace, cause: RevisionCause): Promise<void> {
    if (this.#mode !== 'frozen')
      await this.#revise(call, cause, (traces) => traces.map((each) => (same(each, old) ? fresh : each)));
  }

  async #read(call: Call, site: string): Promise<Trace[]> {
    return (await this.#tasks?.traces(call, this.#tasks.keyOf(site, this.name))) ?? [];
  }

  /** A task that began on a blank tab by opening this site can also begin on this site. */
  async #recallFromBlank(call: Call): Promise<void> {
    const { siteOf } = this.#services;
    const blank = siteOf(BLANK);
    const opensThisSite = ({ steps: [first] }: Trace): boolean =>
      first?.action === 'goto' && siteOf(first.values?.[0] ?? '') === this.site;
    const traces = blank === this.site ? [] : await this.#read(call, blank);
    if (traces.some(opensThisSite)) [this.#known, this.site, this.start] = [traces, blank, BLANK];
  }

  /** The task has been done by now, so a failed write is a warning and not an error. Returns why it failed. */
  async #revise(call: Call, cause: RevisionCause, change: TracesChange): Promise<string | undefined> {
    const { site, name } = this;
    try {
      await this.#tasks?.revise(call, this.#tasks.keyOf(site, name), this.#services.redactor.text(name), cause, change);
      return undefined;
    } catch (error) {
      const why = error instanceof EngramError ? error.summary : String(error);
      call.log.warn('the task was done, but could not be remembered', { error: why });
      return why;
    }
  }
}
