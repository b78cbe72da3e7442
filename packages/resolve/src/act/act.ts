// One call of `act`: find each step, run it, and remember what worked.

import { asEngramError, type StepReport, type WriteReport } from '@engram/base';
import {
  type ActionEffects,
  awaitFreshList,
  blockedError,
  checkWrites,
  type DialogAnswer,
  type DialogReport,
  type Download,
  type Driver,
  describe,
  type ElementRef,
  elementRef,
  type Located,
  locate,
  mostWritten,
  openValues,
  poll,
  reportOfWrite,
  type StepExecutor,
  type StepValues,
  type WorkTracker,
} from '@engram/dom';
import { checkServedForm } from '@engram/dom/outcome';
import type { Usage } from '@engram/llm';
import {
  type Description,
  dependsOnList,
  entersData,
  stepInWords,
  targetInWords,
  withoutJudgement,
} from '@engram/protocol';
import {
  awaitTurn,
  type InstructionContext,
  mayUseRules,
  modelOf,
  type ResolvedElement,
  type ResolvedStep,
  type Source,
} from '../context.js';
import { neverFinished } from '../errors.js';
import { variablesFor, withoutSpans } from '../instruction.js';
import type { MemoryKey, Recalled } from '../memory/memory.js';
import { lacksEvidence } from '../memory/stored.js';
import { commandsIn, guessFor } from '../rules/commands.js';
import type { Command } from '../rules/readings.js';
import { type MemoryMiss, rankVariants } from '../tiers/by-memory.js';
import { type NextSteps, TieredSearch } from '../tiers/search.js';
import type { TypedTexts } from '../typed.js';
import { Confirmations, isSameStep } from './confirmations.js';
import { notifyRecorder } from './notify-recorder.js';
import { VariantBuilder } from './variant-builder.js';

/** What lasts from one call on a page to the next. */
export interface PageState {
  executor: StepExecutor;
  typed: TypedTexts;
  /** Whether the caller has done anything since the page was opened. */
  touched: boolean;
}

export interface Resolution {
  source: Source;
  steps: StepReport[];
  /** Why memory could not do it as it was. */
  miss?: string;
  tokensSaved: number;
  /** The instruction's template, without any value that it typed. */
  intent: string;
  usage: Usage;
  dialogs: DialogReport[];
  downloads: Download[];
  popups: Driver[];
  writes: WriteReport[];
}

export interface ActSettings {
  /** For the dialogs that the steps open. */
  answers?: readonly DialogAnswer[];
  /** With `false`, a write that fails is only listed. */
  checkWrites?: boolean;
}

/** The costliest tier that took part is the call's source. */
const COST: readonly Source[] = ['memory', 'healed', 'rules', 'model'];
/** The call's deadline and the model's budget end a long instruction. This ends a model that never says it is done. */
const MOST_ROUNDS = 50;

export class Act {
  readonly #context: InstructionContext;
  readonly #page: PageState;
  readonly #answers: readonly DialogAnswer[];
  readonly #checksWrites: boolean;
  /** The URLs of the pages and frames that the steps were taken in. */
  readonly #urls: string[] = [];
  readonly #effects: ActionEffects;
  readonly #builder: VariantBuilder;
  readonly #confirmations: Confirmations;
  readonly #result: Pick<Resolution, 'source' | 'miss' | 'tokensSaved'> = { source: 'memory', tokensSaved: 0 };
  #rounds = 0;
  #key: MemoryKey | undefined;
  #recalled: Recalled[] = [];
  #parsed: { commands?: Command[] } | undefined;

  constructor(context: InstructionContext, page: PageState, { answers = [], checkWrites = true }: ActSettings = {}) {
    this.#context = context;
    this.#page = page;
    this.#answers = answers;
    this.#checksWrites = checkWrites;
    this.#confirmations = new Confirmations(context, answers);
    this.#effects = context.driver.watch((dialog) => this.#confirmations.answer(dialog));
    this.#builder = new VariantBuilder(context);
  }

  /** With `given`, the one step is already decided, and nothing is recalled or remembered. */
  async run(given?: () => Promise<ResolvedStep>): Promise<Resolution> {
    const context = this.#context;
    const effects = this.#effects;
    try {
      if (given) await this.#perform(await given(), [], true);
      else await this.#steps();
      if (this.#key) await this.#builder.store(this.#key);
      return {
        ...this.#result,
        steps: context.done,
        intent: withoutSpans(context.instruction.template, context.typed),
        usage: context.usage,
        dialogs: effects.dialogs.map((dialog) => ({ ...dialog, message: context.redactor.text(dialog.message) })),
        downloads: [...effects.downloads],
        popups: [...effects.popups],
        writes: this.#writes,
      };
    } catch (thrown) {
      const error = asEngramError('act', thrown);
      error.done = context.done;
      error.writes = this.#writes;
      error.wrote = mostWritten(await effects.finalWrote(), error.wrote);
      throw error;
    } finally {
      effects.end();
    }
  }

  get #writes(): WriteReport[] {
    return this.#effects.writes.map((write) => reportOfWrite(write, this.#context.settings.redactor));
  }

  get #awaitsDialog(): boolean {
    return this.#effects.dialogs.filter(({ type }) => type !== 'alert').length < this.#answers.length;
  }

  /** Parsed only if memory misses. */
  get #commands(): Command[] | undefined {
    const { settings, instruction } = this.#context;
    const parse = (template: string): Command[] | undefined =>
      commandsIn(template) ?? (modelOf(settings) ? undefined : guessFor(template));
    this.#parsed ??= { commands: mayUseRules(settings) ? parse(instruction.template) : undefined };
    return this.#parsed.commands;
  }

  async #steps(): Promise<void> {
    /** The variant that is being followed, and whether the rules' commands still line up with the steps. */
    let following: Recalled | undefined;
    let byCommand = true;
    for (let more = true; more; ) {
      const index = this.#context.done.length;
      const search = new TieredSearch(this.#context, {
        index,
        recall: async () => (index === 0 ? this.#recall() : following ? this.#alongside(following, index) : []),
        command: () => (byCommand ? this.#commands?.[index] : undefined),
        touched: this.#page.touched,
        awaitTurn: () => this.#awaitTurn(index),
      });
      const decision = await this.#page.executor.find(this.#context.call, this.#effects, search);
      const { choices } = decision;
      const [first] = choices;
      if (!first) {
        this.#result.source = 'model';
        return this.#builder.endedByModel();
      }
      if (this.#rounds >= MOST_ROUNDS) throw neverFinished(MOST_ROUNDS);
      if (first.source === 'model') [following, byCommand] = [undefined, false];
      else if (first.from) [following, byCommand] = [first.from.recalled, first.from.recalled.variant.by === 'rules'];
      const total = following ? following.variant.steps.length : byCommand ? (this.#commands?.length ?? 0) : 0;
      const isRemembered = index + choices.length < total;
      const next = await this.#performAll({ ...decision, more: isRemembered || decision.more });
      if (next.wasRevised) [following, byCommand] = [undefined, false];
      more = next.more;
      if ((decision.more || next.wasRevised) && more) this.#rounds++;
    }
    if (following && this.#key) this.#context.settings.memory?.hit(this.#key, following.keyedBy);
    if (this.#result.source === 'memory' || this.#result.source === 'healed')
      this.#result.tokensSaved = following?.variant.tokens ?? 0;
  }

  /** Takes the steps, and those that the model adds to answer a dialog. Says whether more are to be found. */
  async #performAll({ choices, misses, more = false }: NextSteps): Promise<{ more: boolean; wasRevised: boolean }> {
    const next = { more, wasRevised: false };
    let queue = [...choices];
    for (let choice = queue.shift(); choice; choice = queue.shift()) {
      const [isLast, writes] = [queue.length === 0 && !next.more, this.#effects.writes.length];
      const located = await this.#perform(choice, choice === choices[0] ? misses : [], isLast);
      const written = this.#effects.writes.length > writes;
      const taken = {
        step: choice,
        located,
        written,
        place: queue.length > 0 ? 'planned' : next.more ? 'more' : 'last',
      } as const;
      const dialog = await this.#confirmations.unforeseen(taken);
      if (!dialog) continue;
      const answer = await this.#confirmations.stepsFor(dialog, taken);
      this.#result.source = 'model';
      this.#result.miss ??= 'a step raised a dialog that was not remembered';
      if (answer.choices.length === 0) {
        this.#builder.allowDialog();
        continue;
      }
      if (dialog.native) this.#builder.dropLast();
      const left = queue.filter((planned) => !answer.choices.some((added) => isSameStep(added, planned)));
      queue = [...answer.choices, ...(answer.more ? [] : left)];
      Object.assign(next, { wasRevised: true, more: answer.more === true });
      if (isLast && ++this.#rounds > MOST_ROUNDS) throw neverFinished(MOST_ROUNDS);
    }
    return next;
  }

  /** The variants that began as this one did, and may go on otherwise. */
  #alongside(following: Recalled, index: number): Recalled[] {
    const start = ({ variant }: Recalled): string =>
      JSON.stringify(
        variant.steps
          .slice(0, index)
          .map(({ action, values, target }) => [action, values, target?.role, target?.name, target?.owners]),
      );
    const others = this.#recalled.filter(
      (each) => each !== following && each.variant.steps.length > index && start(each) === start(following),
    );
    return [following, ...others];
  }

  /** Only a first step can be had from another worker, since an instruction is remembered whole. */
  async #awaitTurn(index: number): Promise<boolean> {
    if (index > 0 || !this.#key || !(await awaitTurn(this.#context, this.#key))) return false;
    this.#key = undefined;
    return true;
  }

  /** The page may move to another site while the first element is waited for. */
  async #recall(): Promise<Recalled[]> {
    const { call, settings, driver, instruction } = this.#context;
    const site = settings.siteOf(driver.main.url);
    if (site !== this.#key?.site) {
      this.#key = { site, kind: 'act', instruction };
      const known = settings.mode === 'refresh' ? undefined : await settings.memory?.recall(call, this.#key);
      const isSound = ({ variant }: Recalled): boolean => !modelOf(settings) || !lacksEvidence(variant);
      this.#recalled = await rankVariants(this.#context, known?.filter(isSound) ?? []);
    }
    return this.#recalled;
  }

  /** Describes a new element just before it is acted on, which is how a later run will find it. */
  async #describe(
    { source, action }: ResolvedStep,
    picked: ResolvedElement,
  ): Promise<{ ref: ElementRef; description?: Description }> {
    const { call, driver } = this.#context;
    const { target, relocate } = picked;
    if (relocate) return { ref: { located: picked.located, relocate } };
    if (source === 'memory') return { ref: elementRef(driver, picked.located, target) };
    let { located } = picked;
    const hints = { ...picked.hints, action };
    // An earlier step, or the page itself, may have drawn the element anew.
    const describeAnew = async ({ idle }: WorkTracker): Promise<Description | undefined> => {
      const now =
        target && picked.sound !== false
          ? await locate(call, driver, { target: withoutJudgement(target) })
          : await picked.reread?.();
      if (!now || (!now.found && idle)) throw blockedError({ how: 'blocked', why: 'gone' }, located.label);
      if (!now.found) return undefined;
      located = now;
      return describe(call, now, hints);
    };
    const description = (await describe(call, located, hints)) ?? (await poll(call, driver, describeAnew));
    const label = `the ${targetInWords(description.target)}`;
    const sound = description.sound ? description.target : undefined;
    return { description, ref: elementRef(driver, { ...located, label }, sound) };
  }

  async #values(choice: ResolvedStep): Promise<StepValues> {
    const { call, instruction, settings } = this.#context;
    const values = await openValues(call, choice, variablesFor(instruction, choice.values), settings.redactor);
    if (choice.action === 'fill') for (const text of values.texts) this.#page.typed.note(text);
    return values;
  }

  async #perform(choice: ResolvedStep, misses: MemoryMiss[], isLast: boolean): Promise<Located | undefined> {
    const context = this.#context;
    const { call, driver } = context;
    const { action, source, from } = choice;
    const element = choice.element && (await this.#describe(choice, choice.element));
    if (element?.description && dependsOnList(element.description.target)) await awaitFreshList(call, driver);
    const to = choice.to && (await this.#describe(choice, choice.to));
    const isObserved = choice.element?.relocate !== undefined;
    if (isObserved) this.#result.source = source;
    else {
      await this.#builder.before(choice, element?.description);
      this.#note(choice, misses);
    }
    // A secret stays on the site where it was first typed, whichever tier finds the field now. Only a frame can be elsewhere.
    const mayBeElsewhere = from !== undefined || element?.ref.located.scope.via !== undefined;
    const lost = mayBeElsewhere ? misses.find(({ step, target }) => step.site && target.look) : undefined;
    const { byKey, leaves, effects, reads, site = lost?.step.site } = from?.step ?? {};
    if (choice.opens && element && (await this.#isOpen(element.ref.located))) {
      this.#noteDone(choice, `${element.ref.located.label} is open already`);
      this.#builder.add({ choice, element: element.description, traits: {}, misses });
      return undefined;
    }
    const onPerformed = await notifyRecorder(context, choice, element?.ref, to?.ref);
    this.#urls.push(driver.main.url, ...(element ? [element.ref.located.scope.frame.url] : []));
    this.#confirmations.beforeStep(choice);
    const frame = element?.ref.located.scope.frame ?? driver.main;
    const [url, earlierWrites] = [frame.url, this.#effects.writes.length];
    const { traits, statusBefore } = await this.#page.executor
      .execute(call, {
        action,
        element: element?.ref,
        to: to?.ref,
        traits: { byKey, leaves, effects, reads, site },
        appends: choice.appends,
        allowsText: choice.allowsText,
        values: () => this.#values(choice),
        effects: this.#effects,
        learning: source !== 'memory' || isObserved,
        last: isLast ? { expects: () => this.#awaitsDialog } : undefined,
        onPerformed: (result) => {
          onPerformed?.(result);
          this.#noteDone(choice, stepInWords(action, element?.ref.located.label, to?.ref.located.label));
        },
      })
      .finally(() => onPerformed?.(undefined));
    if (this.#checksWrites) {
      await checkWrites(call, driver, this.#effects, this.#urls);
      const writes = this.#effects.writes.slice(earlierWrites);
      await checkServedForm(call, driver, { action, writes, frame, url, statusBefore }, context.redactor);
    }
    this.#builder.add({ choice, element: element?.description, to: to?.description, traits, misses });
    return element?.ref.located;
  }

  /** A click would close it. */
  async #isOpen({ scope: { frame }, handle }: Located): Promise<boolean> {
    const isOpen = (await frame.invoke(this.#context.call, 'isOpen', handle)) === true;
    if (isOpen) frame.disarmGuard();
    return isOpen;
  }

  #noteDone({ action, source, values }: ResolvedStep, inWords: string): void {
    const { call, redactor, done, history, typed } = this.#context;
    done.push({ action, description: redactor.text(inWords) });
    history.push(action === 'press' ? inWords.replace('a key', () => values.join()) : inWords);
    this.#page.touched = true;
    if (entersData(action)) typed.push(...values);
    call.log.debug('step done', { action, source });
  }

  #note({ source, healed }: ResolvedStep, misses: MemoryMiss[]): void {
    const result = this.#result;
    if (COST.indexOf(source) > COST.indexOf(result.source)) result.source = source;
    if (source === 'memory' || result.miss) return;
    const { mode } = this.#context.settings;
    const [missed] = misses;
    const unknown = mode === 'auto' ? 'not remembered yet' : `the mode is ${mode}`;
    const lost =
      missed &&
      (missed.verdict === 'changed'
        ? `the ${targetInWords(missed.target)} is gone`
        : 'remembered only for another screen, other content or other values');
    result.miss = this.#context.redactor.text(healed ?? lost ?? unknown);
  }
}
