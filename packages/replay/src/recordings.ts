// One run's dealings with the store: which of the task's traces holds, whose turn it is to record, and what is kept.
import { type Call, EngramError, EngramReplayError, plainText } from '@engram/base';
import type { SingleFlight } from '@engram/cache';
import { quote } from '@engram/protocol/text';
import type { Request, TaskEnvironment } from './environment.js';
import { choose, startsAt } from './replay/inputs.js';
import type { Dismissal, Trace } from './trace/trace.js';
import { BLANK } from './trace/urls.js';

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const pinsOf = ({ variables }: Trace): unknown => variables.map(({ name, pin }) => [name, pin?.digest]).sort();

export class TaskRecordings {
  /** The address at which the task begins, and its site. `recall` may move both to the blank tab. */
  start: string;
  site: string;
  readonly #request: Request;
  readonly #setting: TaskEnvironment;
  /** The traces that were there at the last `recall`. */
  #known: Trace[] = [];
  #turn: SingleFlight | undefined;

  constructor(request: Request, setting: TaskEnvironment, start: string) {
    this.#request = request;
    this.#setting = setting;
    this.start = start;
    this.site = setting.siteOf(start);
  }

  /** A trace that began on this page, with whatever values. */
  get beginningHere(): Trace | undefined {
    return this.#known.find((trace) => startsAt(trace, this.start));
  }

  /** The trace that holds for this run, or why there is none. */
  async recall(call: Call): Promise<Trace | string> {
    const { tasks: library } = this.#setting;
    const { variables, access } = this.#request;
    this.#known = await this.#read(call, this.site);
    if (this.#known.length === 0) await this.#recallFromBlank(call);
    if (!library || access === 'write') return `the mode is ${library ? 'refresh' : 'off'}`;
    return choose(this.#known, variables, this.start);
  }

  /** Whether another run has written since the last `recall`. */
  async haveChanged(call: Call): Promise<boolean> {
    return !same(await this.#read(call, this.site), this.#known);
  }

  /** `why` is what `recall` gave. */
  async notRemembered(call: Call, why: string): Promise<EngramError> {
    const { name } = this.#request;
    const hasNone = this.#known.length === 0;
    const elsewhere = hasNone ? await this.#setting.tasks?.everywhere(call, name) : undefined;
    const sites = elsewhere?.map(({ site }) => site) ?? [];
    const problem =
      hasNone && !why.startsWith('the mode') ? `is not remembered for ${this.site}` : `cannot be replayed: ${why}`;
    return new EngramReplayError('not_remembered', `the task ${quote(name)} ${problem}`, {
      seen: sites.length > 0 ? [`It is remembered for ${sites.join(', ')}. Open a page there first, or pass url.`] : [],
      remedy: "Nothing was done. Run it once with an agent, in mode: 'auto'.",
      facts: { task: name, site: this.site, why },
    });
  }

  /** Waits while another worker's agent does the task. True means that it must be looked for again before one is run. */
  async awaitTurn(call: Call): Promise<boolean> {
    const { tasks: library } = this.#setting;
    if (!library) return false;
    const { name, variables } = this.#request;
    const values = Object.keys(variables)
      .sort()
      .map((each) => [each, plainText(variables[each])]);
    this.#turn ??= library.newTurn();
    return library.awaitTurn(call, this.#turn, this.site, name, values);
  }

  async endTurn(futile: boolean): Promise<void> {
    await this.#turn?.end(futile);
  }

  hit(): void {
    this.#setting.tasks?.hit(this.site, this.#request.name);
  }

  /** Stores a new trace in place of those that it outdates, or gives why not. `whyAgain` is for a task that had some. */
  async add(call: Call, trace: Trace, dismissals: Dismissal[], whyAgain: string): Promise<string | undefined> {
    const { tasks: library } = this.#setting;
    if (!library) return 'the mode is off';
    const { variables, access } = this.#request;
    const holdsHere = (each: Trace): boolean =>
      choose([each], variables, this.start) === each && startsAt(each, this.start);
    const isRival = (each: Trace): boolean => holdsHere(each) && !this.#known.some((old) => same(old, each));
    const isOutdated = (each: Trace): boolean =>
      holdsHere(each) || (each.start === trace.start && same(pinsOf(each), pinsOf(trace)));
    let isSecond = false;
    const failure = await this.#revise(call, this.#known.length === 0 ? 'recorded' : whyAgain, (traces) => {
      isSecond = access !== 'write' && traces.some(isRival);
      return isSecond ? traces : [trace, ...traces.filter((each) => !isOutdated(each))];
    });
    if (failure !== undefined) return failure;
    if (dismissals.length > 0) await library.addDismissals(call, this.site, dismissals).catch(() => {});
    return isSecond ? 'another run recorded this task meanwhile, and the first recording stands' : undefined;
  }

  /** Does nothing if another run has changed `old` meanwhile. */
  async replace(call: Call, old: Trace, fresh: Trace, reason: string): Promise<void> {
    await this.#revise(call, reason, (traces) => traces.map((each) => (same(each, old) ? fresh : each)));
  }

  async #read(call: Call, site: string): Promise<Trace[]> {
    return (await this.#setting.tasks?.traces(call, site, this.#request.name)) ?? [];
  }

  /** A task that began on a blank tab, by opening this site, may as well begin on this site. */
  async #recallFromBlank(call: Call): Promise<void> {
    const { siteOf } = this.#setting;
    const blank = siteOf(BLANK);
    const opensThisSite = ({ steps: [first] }: Trace): boolean =>
      first?.action === 'goto' && siteOf(first.values?.[0] ?? '') === this.site;
    const traces = blank === this.site ? [] : await this.#read(call, blank);
    if (traces.some(opensThisSite)) [this.#known, this.site, this.start] = [traces, blank, BLANK];
  }

  /** The task has been done by now, so a store that cannot be written costs a warning and not the call. */
  async #revise(call: Call, reason: string, change: (traces: Trace[]) => Trace[]): Promise<string | undefined> {
    const { tasks: library, redactor } = this.#setting;
    const { name, access } = this.#request;
    try {
      if (access !== 'read') await library?.revise(call, this.site, name, redactor.text(name), reason, change);
      return undefined;
    } catch (error) {
      const why = error instanceof EngramError ? error.summary : String(error);
      call.log.warn('the task was done, but could not be remembered', { error: why });
      return why;
    }
  }
}
