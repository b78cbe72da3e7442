// One call of `act`: find each step, run it, and remember what worked.
import { asEngramError, EngramError, type StepReport } from '@engram/base';
import {
  type ActionEffects,
  awaitEffects,
  blockedError,
  describe,
  type Job,
  locate,
  type Runner,
  type Subject,
  Wait,
} from '@engram/dom';
import type { Description } from '@engram/protocol';
import { stepInWords, targetInWords } from '@engram/protocol';
import type { MemoryKey, Recalled } from '../memory/memory.js';
import { type Command, commandsIn } from '../rules/commands.js';
import { inOrder, type Loss } from './by-memory.js';
import { awaitTurn, type Choice, type Context, type Picked, type Source } from './context.js';
import { Search } from './search.js';
import { valuesFor } from './values.js';
import { VariantBuilder } from './variant-builder.js';
import { runWitnessed } from './witnessed.js';

/** What lasts from one call on a page to the next. */
export interface PageState {
  runner: Runner;
  /** Whether the caller has done anything since the page was opened. */
  touched: boolean;
  noteTyped(text: string): void;
  wasTyped(text: string): boolean;
}

export interface Acted {
  source: Source;
  steps: StepReport[];
  /** Why memory could not do it as it was. */
  miss?: string;
  tokensSaved: number;
}

/** The costliest tier that took part is the call's source. */
const COST: readonly Source[] = ['memory', 'healed', 'rules', 'model'];
/** After these, input may have reached the page with nothing seen of it. */
const UNCERTAIN = new Set([
  'timeout',
  'aborted',
  'disconnected',
  'page_crashed',
  'page_closed',
  'protocol_error',
  'no_effect',
  'internal',
]);
const MOST_ROUNDS = 6;

export class Act {
  readonly #context: Context;
  readonly #page: PageState;
  readonly #aftermath: ActionEffects;
  readonly #lessons: VariantBuilder;
  readonly #result: Acted = { source: 'memory', steps: [], tokensSaved: 0 };
  /** Whether a dialog's answer is still waiting for its question. */
  readonly #expects: () => boolean;
  #address: MemoryKey | undefined;
  #recalled: Recalled[] = [];
  #parsed: { commands?: Command[] } | undefined;
  #began = false;

  constructor(context: Context, page: PageState, aftermath: ActionEffects, expects: () => boolean) {
    this.#context = context;
    this.#page = page;
    this.#aftermath = aftermath;
    this.#expects = expects;
    this.#lessons = new VariantBuilder(context, page.wasTyped);
  }

  /** With `given`, the one step is already decided, and nothing is recalled or remembered. */
  async run(given?: () => Promise<Choice>): Promise<Acted> {
    try {
      if (given) await this.#perform(await given(), [], true);
      else await this.#steps();
      if (this.#address) await this.#lessons.store(this.#address);
      return this.#result;
    } catch (thrown) {
      const error = asEngramError('act', thrown);
      error.done = this.#result.steps;
      const isUncertain = this.#began && UNCERTAIN.has(error.code) && error.wrote !== 'no';
      error.wrote = this.#aftermath.wrote === 'no' && isUncertain ? 'maybe' : this.#aftermath.wrote;
      throw error;
    }
  }

  /** Parsed only if memory misses. */
  get #commands(): Command[] | undefined {
    const { settings, instruction } = this.#context;
    this.#parsed ??= {
      commands: settings.rules && settings.mode !== 'frozen' ? commandsIn(instruction.template) : undefined,
    };
    return this.#parsed.commands;
  }

  async #steps(): Promise<void> {
    const { steps } = this.#result;
    /** The variant that is being followed, and whether the rules' commands still line up with the steps. */
    let following: Recalled | undefined;
    let byCommand = true;
    for (let rounds = 0, more = true; more; ) {
      const index = steps.length;
      const decision = await new Search(this.#context, {
        index,
        recall: () => (index === 0 ? this.#recall() : Promise.resolve(this.#alongside(following, index))),
        command: () => (byCommand ? this.#commands?.[index] : undefined),
        touched: this.#page.touched,
        awaitTurn: () => this.#awaitTurn(index),
      }).run();
      const { choices } = decision;
      const [first] = choices;
      if (first?.source === 'model') [following, byCommand] = [undefined, false];
      else if (first?.from) [following, byCommand] = [first.from.recalled, first.from.recalled.variant.by === 'rules'];
      const total = following ? following.variant.steps.length : byCommand ? (this.#commands?.length ?? 0) : 0;
      more = index + choices.length < total || decision.more;
      for (const [at, choice] of choices.entries())
        await this.#perform(choice, at === 0 ? decision.losses : [], at === choices.length - 1 && !more);
      if (decision.more && ++rounds >= MOST_ROUNDS)
        throw new EngramError('bad_model_answer', `the model had not finished after ${MOST_ROUNDS} rounds of steps`, {
          remedy: 'Split the instruction into smaller ones.',
        });
    }
    if (following && this.#address) this.#context.settings.memory?.hit(this.#address, following.keyedBy);
    if (this.#result.source === 'memory' || this.#result.source === 'healed')
      this.#result.tokensSaved = following?.variant.tokens ?? 0;
  }

  /** The variants that began as this one did, and may go on otherwise. */
  #alongside(following: Recalled | undefined, index: number): Recalled[] {
    const start = ({ variant }: Recalled): string =>
      JSON.stringify(
        variant.steps
          .slice(0, index)
          .map(({ action, values, target }) => [action, values, target?.role, target?.name, target?.owners]),
      );
    const others = this.#recalled.filter(
      (each) =>
        following && each !== following && each.variant.steps.length > index && start(each) === start(following),
    );
    return following ? [following, ...others] : [];
  }

  /** Only a first step can be had from another worker, since an instruction is remembered whole. */
  async #awaitTurn(index: number): Promise<boolean> {
    if (index > 0 || !this.#address || !(await awaitTurn(this.#context, this.#address))) return false;
    this.#address = undefined;
    return true;
  }

  /** The page may move to another site while the first element is waited for. */
  async #recall(): Promise<Recalled[]> {
    const { call, settings, driver, instruction } = this.#context;
    const site = settings.siteOf(driver.main.url);
    if (site !== this.#address?.site) {
      this.#address = { site, kind: 'act', instruction };
      const known = settings.mode === 'refresh' ? undefined : await settings.memory?.recall(call, this.#address);
      this.#recalled = await inOrder(this.#context, known ?? []);
    }
    return this.#recalled;
  }

  /** Describes a new element just before it is acted on, which is how a later run will find it. */
  async #subject(choice: Choice, picked: Picked): Promise<{ subject: Subject; description?: Description }> {
    const { call, driver } = this.#context;
    if (picked.again) return { subject: { located: picked.located, again: picked.again } };
    let { located, target } = picked;
    let description: Description | undefined;
    if (choice.source !== 'memory') {
      const hints = { ...picked.hints, action: choice.action };
      description = await describe(call, located, hints);
      // An earlier step, or the page itself, has drawn the element anew.
      for (const wait = new Wait(call, driver); !description; await wait.next()) {
        const again =
          target && picked.sound !== false
            ? await locate(call, driver, { target: { ...target, judged: undefined } })
            : await picked.reread?.();
        if (!again || (!again.found && wait.idle)) throw blockedError({ how: 'blocked', why: 'gone' }, located.label);
        if (again.found) [located, description] = [again, await describe(call, again, hints)];
        if (description) break;
      }
      target = description.sound ? description.target : undefined;
      located = { ...located, label: `the ${targetInWords(description.target)}` };
    }
    const findBy = target;
    return {
      description,
      subject: { located, again: findBy && ((current, intent) => locate(current, driver, { target: findBy, intent })) },
    };
  }

  async #perform(choice: Choice, losses: Loss[], isLast: boolean): Promise<void> {
    const context = this.#context;
    const { call } = context;
    const { runner } = this.#page;
    const { action, source, from } = choice;
    const element = choice.element && (await this.#subject(choice, choice.element));
    const to = choice.to && (await this.#subject(choice, choice.to));
    const isObserved = choice.element?.again !== undefined;
    if (isObserved) this.#result.source = source;
    else {
      await this.#lessons.before(choice, element?.description);
      this.#note(choice, losses);
    }

    // A secret stays on the site where it was first typed, whichever tier finds the field now.
    const site =
      from?.step.site ?? losses.find(({ step, target }) => step.site !== undefined && target.look)?.step.site;
    const job: Job = {
      step: {
        action,
        byKey: from?.step.byKey,
        effects: from?.step.effects,
        site: !from && element?.subject.located.scope.via === undefined && site ? undefined : site,
      },
      subject: element?.subject,
      to: to?.subject,
      values: valuesFor(context, choice, this.#page.noteTyped),
      aftermath: this.#aftermath,
      learning: source !== 'memory' || isObserved,
      expects: isLast ? this.#expects : undefined,
      last: isLast,
    };
    this.#began = true;
    const findings = await (context.witness
      ? runWitnessed(context, context.witness, runner, choice, job)
      : runner.run(call, job));
    const description = context.redactor.text(
      stepInWords(action, element?.subject.located.label, to?.subject.located.label),
    );
    this.#result.steps.push({ action, description });
    this.#page.touched = true;
    context.done.push({ action, description });
    if (action === 'fill' || action === 'upload' || action === 'select') context.typed.push(...choice.values);
    call.log.debug('step done', { action, source });
    Object.assign(findings, await awaitEffects(call, context.driver, job));
    await runner.confirm(call, job);
    this.#began = false;
    this.#lessons.add({ choice, element: element?.description, to: to?.description, findings, losses });
  }

  #note({ source, healed }: Choice, losses: Loss[]): void {
    const result = this.#result;
    if (COST.indexOf(source) > COST.indexOf(result.source)) result.source = source;
    if (source === 'memory' || result.miss) return;
    const { mode } = this.#context.settings;
    const [loss] = losses;
    const unknown = mode === 'auto' ? 'not remembered yet' : `the mode is ${mode}`;
    const lost =
      loss &&
      (loss.verdict === 'changed'
        ? `the ${targetInWords(loss.target)} is gone`
        : 'remembered only for another screen, other content or other values');
    result.miss = this.#context.redactor.text(healed ?? lost ?? unknown);
  }
}
