// Runs a trace's steps, one after another, and never one twice.
import {
  type Call,
  EngramError,
  EngramResolutionError,
  existingFile,
  fillForTyping,
  fillUrl,
  placeholder,
  placeholdersIn,
  type StepReport,
  type Wrote,
} from '@engram/base';
import type { DialogReport } from '@engram/dom';
import { type ActionEffects, type Ahead, DETACHED, type Job, type Subject, type Values, Wait } from '@engram/dom';
import type { Action } from '@engram/protocol';
import { type Expectation, type TraceStep, writes } from '../trace/trace.js';
import { matchUrl, resolveUrl, urlPatternOf } from '../trace/urls.js';
import { withoutSeparators } from '../trace/values.js';
import { reportOf, reportOfExtract } from '../trace/wording.js';
import { checkEnd } from './end-state.js';
import { Finder, type Finding } from './finder.js';
import { checkLacks } from './lacks.js';
import { answersFor, Outcome } from './outcome.js';
import { isInLayer, Popups } from './popups.js';
import { checkSituation } from './situation.js';
import { mismatch, type Stage, type Tab } from './stage.js';

/** After these, input may have reached the page with nothing seen of it. */
const UNCERTAIN = /^(?:timeout|aborted|disconnected|page_crashed|page_closed|protocol_error|no_effect|internal)$/;

export class Replay {
  readonly stage: Stage;
  readonly done: StepReport[] = [];
  readonly dialogs: DialogReport[] = [];
  readonly data = new Map<string, unknown>();
  readonly heals = new Map<TraceStep, NonNullable<Finding['heal']>>();
  /** How many of the trace's steps have reached the page or been left out, and how many of those had their effects. */
  reached = 0;
  confirmed = 0;
  readonly #popups: Popups;
  /** A step is under way that could send something. */
  protected isActing = false;
  /** The value that several fields each take a stretch of, which is asked for only once. */
  #sliced: ReturnType<typeof fillForTyping> | undefined;
  /** By the index of its step. */
  readonly #jobs = new Map<number, Job>();

  /** What the last step has found for the next. */
  #ahead: Ahead | undefined;

  constructor(stage: Stage) {
    this.stage = stage;
    this.#popups = new Popups(stage);
  }

  async run(expectation: Expectation | undefined): Promise<void> {
    const { trace, setting } = this.stage;
    for (const [index, step] of trace.steps.entries()) {
      await this.#read(index);
      await setting.inTime((call) => this.step(call, step, index));
      this.reached = this.confirmed = index + 1;
    }
    await setting.inTime((call) => checkEnd(call, this.stage, expectation));
    await this.#read(trace.steps.length);
  }

  wroteBy(error: EngramError): Wrote {
    if (this.stage.wrote) return 'yes';
    return this.isActing && UNCERTAIN.test(error.code) && error.wrote !== 'no' ? 'maybe' : 'no';
  }

  /** Takes the readings that follow so many steps. */
  async #read(count: number): Promise<void> {
    const { stage } = this;
    const { trace, setting, inputs } = stage;
    for (const reading of trace.readings?.filter(({ after }) => after === count) ?? []) {
      this.#ahead = undefined;
      const data = await setting.inTime(async (call) => {
        const tab = await stage.tabFor(call, reading);
        await checkLacks(call, stage, tab);
        return setting.extract(call, tab.page, reading, inputs.all);
      });
      this.data.set(reading.as, data);
      this.done.push(setting.redactor.data(reportOfExtract(reading, inputs.shown)));
    }
  }

  protected async step(call: Call, step: TraceStep, index: number): Promise<void> {
    const { stage } = this;
    const early = this.#ahead;
    this.#ahead = undefined;
    const tab = await stage.tabFor(call, step);
    if (step.target && !step.optional) await checkLacks(call, stage, tab, step);
    const texts = await Promise.all(
      (step.effects?.dialogs ?? []).map(async ({ text }) => text && (await this.#open(call, text)).text),
    );
    const aftermath = tab.page.watch(answersFor(step, stage, texts));
    const beforeSearch = stage.exchanges.length;
    try {
      const finding = step.optional
        ? await this.#ifNeeded(call, tab, step, index)
        : step.target &&
          (await new Finder(call, stage, tab, step).find(early, () => tab.runner.restoreFields(call, aftermath)));
      if (finding === 'skip' || (finding && (await this.#isOpenAlready(call, tab, step, finding)))) return;
      const to =
        step.to &&
        (await new Finder(call, stage, tab, { action: 'drag', target: step.to, learnedWith: step.learnedWith }).find())
          .subject;
      // A field takes the focus as it is found, and the field that loses it may be saved then.
      const outcome = new Outcome(stage, tab, step, step.action === 'fill' ? beforeSearch : stage.exchanges.length);
      if (finding) await checkSituation(call, stage, tab, step, finding.subject.located);
      await outcome.prepare(call, finding?.subject.located.scope.frame);
      this.isActing = true;
      const job = await this.#perform(call, tab, step, aftermath, finding?.subject, to);
      this.isActing = false;
      this.reached = index + 1;
      this.done.push(...this.#popups.clicked.splice(0).map((description) => ({ action: 'click', description })));
      this.done.push(stage.setting.redactor.data(reportOf(step, stage.inputs.shown)));
      if (finding?.heal) this.heals.set(step, finding.heal);
      // A toggle that was as wanted already sets nothing off.
      const aim = finding?.subject.located.actionability;
      if (aim?.how === 'done' && !aim.cleared && /check$/.test(step.action) && aftermath.requests === 0) return;
      await outcome.await(call, aftermath);
      if (job) await tab.runner.confirm(call, job);
      if (aftermath.requests === 0) this.#ahead = job?.ahead;
    } finally {
      this.dialogs.push(...aftermath.dialogs);
      aftermath.end();
    }
  }

  /** Whether the section that a step opens is open, and shows the next step's element. */
  async #isOpenAlready(call: Call, tab: Tab, step: TraceStep, { subject }: Finding): Promise<boolean> {
    const { steps } = this.stage.trace;
    const { scope, handle } = subject.located;
    const next = step.unfolds && steps.slice(steps.indexOf(step) + 1).find(({ optional }) => !optional);
    if (!next?.target || next.tab !== step.tab || step.effects?.address) return false;
    if ((await scope.frame.invoke(call, 'isUnfolded', handle)) !== true) return false;
    const { found } = (await new Finder(call, this.stage, tab, next).look(false)).result;
    if (found) scope.frame.disarmGuard();
    return found;
  }

  /** Looks for an optional step's element for as long as the next step's is not there. */
  async #ifNeeded(call: Call, tab: Tab, step: TraceStep, index: number): Promise<Finding | 'skip' | undefined> {
    const { stage } = this;
    const next = stage.trace.steps.slice(index + 1).find(({ optional }) => !optional);
    const following = next?.target && next.tab === step.tab ? new Finder(call, stage, tab, next) : undefined;
    const own = step.target && new Finder(call, stage, tab, step);
    for (const wait = new Wait(call, tab.page); ; await wait.next()) {
      const seen = await own?.look(wait.settled);
      const located =
        seen?.result.found && (!step.layer || (await isInLayer(call, seen.result, step.layer)))
          ? seen.result
          : undefined;
      if (seen && located && step.action !== 'scroll') return own?.taking(located, seen.target, located.healed);
      const ahead = (await following?.look(false))?.result;
      const state = ahead?.found ? await ahead.scope.frame.invoke(call, 'state', ahead.handle) : undefined;
      const isReady = state !== undefined && state !== DETACHED && !state.disabled;
      if (step.action === 'scroll' && !isReady && (located || !own)) return located && { subject: { located } };
      if (isReady || !following || wait.settled) return 'skip';
    }
  }

  async #perform(
    call: Call,
    tab: Tab,
    step: TraceStep,
    aftermath: ActionEffects,
    subject?: Subject,
    to?: Subject,
  ): Promise<Job | undefined> {
    const { action, byKey, site } = step;
    if (action === 'goto' || action === 'reload') {
      tab.runner.forget();
      if (step.back) await this.#goBack(call, tab, step);
      else if (action === 'goto') await tab.page.goto(call, await this.#address(call, step.values?.[0] ?? ''));
      else await tab.page.reload(call);
      return undefined;
    }
    const { steps } = this.stage.trace;
    const index = steps.indexOf(step);
    const job: Job = {
      step: { action: action as Action, byKey, site },
      subject,
      to,
      aftermath,
      values: this.values(call, step, subject),
      onNewScreen: step.onNewScreen,
      unblock: this.#popups.unblocker(call, tab),
      ahead: this.#searchAfter(call, tab, step),
      onlyReads: step.target?.role === 'searchbox' && !writes(step),
      isHeld: steps.some(({ holds }, later) => holds?.includes(later - index)),
      holds: step.holds && {
        jobs: step.holds.flatMap((back) => this.#jobs.get(index - back) ?? []),
        sends: writes(step) || step.effects?.address !== undefined,
      },
    };
    this.#jobs.set(index, job);
    await tab.runner.run(call, job);
    // What a list loads at its end is there only once the page has answered.
    if (action === 'scroll' && step.optional) await new Wait(call, tab.page).untilSettled();
    return job;
  }

  async #goBack(call: Call, { page }: Tab, { values: [template = ''] = [] }: TraceStep): Promise<void> {
    const { home } = this.stage;
    const wanted = urlPatternOf(await this.#address(call, template), home, {
      params: new Map(),
      isSecret: () => false,
    });
    await page.back(call);
    if (!matchUrl(wanted, page.main.url, home, () => undefined))
      throw mismatch('going back led to another page than when the task was recorded');
  }

  /** A field that set nothing off when it was recorded need not be waited for, so the next search follows it at once. */
  #searchAfter(call: Call, tab: Tab, step: TraceStep): Ahead | undefined {
    const { steps } = this.stage.trace;
    const next = steps[steps.indexOf(step) + 1];
    const isQuiet = /^(?:fill|check|uncheck)$/.test(step.action) && !step.effects;
    return isQuiet && next && next.tab === step.tab ? new Finder(call, this.stage, tab, next).ahead : undefined;
  }

  #open(call: Call, template: string): ReturnType<typeof fillForTyping> {
    return call.race(fillForTyping(template, this.stage.inputs.all, this.stage.setting.redactor));
  }

  protected values(call: Call, { action, values = [], slice, adds }: TraceStep, subject: Subject | undefined): Values {
    const held = async (): Promise<string> => {
      const state = await subject?.located.scope.frame.invoke(call, 'readBack', subject.located.handle, 'fill');
      return (state !== DETACHED && state?.text?.value) || '';
    };
    return {
      open: async () => {
        if (slice?.[0] === 0) this.#sliced = this.#open(call, values[0] ?? '');
        const filled = await Promise.all(
          slice && this.#sliced ? [this.#sliced] : values.map((template) => this.#open(call, template)),
        );
        const old = adds ? await held() : '';
        const textOf = (text: string): string =>
          slice ? withoutSeparators(text).slice(...slice) : adds === 'before' ? text + old : old + text;
        const texts = filled.map(({ text }) => (action === 'upload' ? existingFile(text) : textOf(text)));
        const isSecret = values.flatMap(placeholdersIn).some((name) => this.stage.inputs.textOf(name) === undefined);
        return { texts, secret: isSecret || filled.some(({ secret }) => secret) };
      },
      classify: (text) => slice || this.stage.setting.redactor.add(text),
    };
  }

  async #address(call: Call, template: string): Promise<string> {
    const { home, trace } = this.stage;
    const names = placeholdersIn(template);
    const texts = await Promise.all(names.map(async (name) => (await this.#open(call, placeholder(name))).text));
    const url = resolveUrl(
      fillUrl(template, (name) => texts[names.indexOf(name)] as string),
      home,
      trace.origin,
    );
    const isFromFile = url?.protocol === 'file:' && home === 'null' && trace.origin === 'null' && names.length === 0;
    if (!url || !(/^https?:$/.test(url.protocol) || url.href === 'about:blank' || isFromFile))
      throw mismatch('its address is not one that can be opened');

    return url.href;
  }
}

/** Whether a failure means that the page is not what it was, as opposed to a fault of the browser or the caller. */
export function isDivergence(error: unknown, { tabs }: Stage): boolean {
  if (!(error instanceof EngramError) || error.code === 'secret_blocked') return false;
  const popupClosed = error.code === 'page_closed' && tabs[0]?.page.closed === false;
  return (
    error instanceof EngramResolutionError ||
    popupClosed ||
    /^(?:diverged|timeout|low_confidence|bad_model_answer|unreadable|not_found|not_understood|invalid_data)$/.test(
      error.code,
    )
  );
}
