import { type Call, lazily, literal, type Variables } from '@engram/base';
import {
  type DialogAnswer,
  type DialogReport,
  type Download,
  type Driver,
  type Located,
  type Missed,
  Outliner,
  StepExecutor,
} from '@engram/dom';
import type { Usage } from '@engram/llm';
import { type Action, type Target, targetInWords } from '@engram/protocol';
import { mentions } from '@engram/protocol/text';
import { Act, type Acted, type PageState } from './act/act.js';
import { byModel } from './act/by-model.js';
import type { Choice, Context, Enclosure, Settings } from './act/context.js';
import { exists } from './act/exists.js';
import { type Find, find, findOrRecall } from './act/find.js';
import { choiceOf, type Order } from './act/orders.js';
import { readInstruction, withoutSpans } from './instruction.js';
import { paramsForObserved, resolveObserved } from './observe/act-on.js';
import type { Observation } from './observe/observe.js';
import { type ObservedAction, ObservedActions, type ObservedEntry } from './observe/observed.js';
import { liftValues } from './rules/commands.js';
import { TypedTexts } from './typed.js';

const loadObserve = lazily(() => import('./observe/observe.js'));

export interface Resolution extends Acted {
  /** The instruction's template, without any value that it typed. */
  intent: string;
  usage: Usage;
  dialogs: DialogReport[];
  downloads: Download[];
  popups: Driver[];
}

/** Carries out instructions on one page: from memory, else by the rules, else by the model. One call at a time. */
export class Resolver {
  readonly #driver: Driver;
  readonly #settings: Settings;
  readonly #outliner: Outliner;
  readonly #page: PageState;
  readonly #observed = new ObservedActions();

  constructor(driver: Driver, settings: Settings) {
    const typed = new TypedTexts();
    this.#driver = driver;
    this.#settings = settings;
    this.#outliner = new Outliner(driver);
    this.#page = {
      executor: new StepExecutor(driver, settings),
      touched: false,
      noteTyped: (text) => typed.note(text),
      wasTyped: (text) => typed.areIn(text),
    };
  }

  async act(
    call: Call,
    text: string | ObservedAction,
    {
      variables = {},
      value,
      answers = [],
      ...enclosure
    }: { variables?: Variables; value?: Variables[string]; answers?: readonly DialogAnswer[] } & Enclosure = {},
  ): Promise<Resolution> {
    const issued = typeof text === 'object' && text !== null ? this.#observed.lookUp(text) : undefined;
    const context = Object.assign(
      issued ? this.#contextOfObserved(call, issued, value, variables) : this.#context(call, text as string, variables),
      enclosure,
    );
    context.instruction = liftValues(context.instruction);
    return this.#act(context, answers, issued && (() => resolveObserved(context, issued)));
  }

  /** Does one step that the caller has decided. Nothing is recalled or remembered, but a task records it. */
  perform(
    call: Call,
    order: Order,
    { variables, ...enclosure }: { variables: Variables } & Enclosure,
  ): Promise<Resolution> {
    const instruction = { template: order.action, params: variables };
    const context = Object.assign(this.#context(call, order.action, variables), enclosure, { instruction });
    return this.#act(context, [], () => choiceOf(context, order));
  }

  async #act(context: Context, answers: readonly DialogAnswer[], given?: () => Promise<Choice>): Promise<Resolution> {
    const aftermath = this.#driver.watch(answers);
    try {
      const unanswered = (): boolean =>
        aftermath.dialogs.filter(({ type }) => type !== 'alert').length < answers.length;
      const acted = await new Act(context, this.#page, aftermath, unanswered).run(given);
      const dialogs = aftermath.dialogs.map((dialog) => ({
        ...dialog,
        message: context.redactor.text(dialog.message),
      }));
      return {
        ...acted,
        intent: withoutSpans(context.instruction.template, context.typed),
        usage: context.usage,
        dialogs,
        downloads: [...aftermath.downloads],
        popups: [...aftermath.popups],
      };
    } finally {
      aftermath.end();
      await context.turn?.end();
    }
  }

  exists(
    call: Call,
    description: string,
    { variables = {}, enabled }: { variables?: Variables; enabled?: boolean } = {},
  ): Promise<boolean> {
    const context = this.#context(call, description, variables);
    return exists(context, enabled, this.#page.wasTyped).finally(() => context.turn?.end());
  }

  find(
    call: Call,
    description: string,
    { variables = {}, allowAbsent }: { variables?: Variables; allowAbsent?: boolean } = {},
  ): Promise<Find> {
    const context = this.#context(call, description, variables);
    return (allowAbsent ? findOrRecall : find)(context, this.#page.wasTyped).finally(() => context.turn?.end());
  }

  async observe(
    call: Call,
    intent: string | undefined,
    { variables = {}, journal }: { variables?: Variables } & Pick<Enclosure, 'journal'> = {},
  ): Promise<Observation> {
    const { ANY_INTENT, Observe } = await loadObserve();
    const context = Object.assign(this.#context(call, intent ?? ANY_INTENT, variables), { journal });
    context.instruction = liftValues(context.instruction);
    return new Observe(context, this.#page.wasTyped).run(this.#observed).finally(() => context.turn?.end());
  }

  /** Lends `work` what one instruction needs on this page. It is how `@engram/extract` shares the memory and the model. */
  withContext<T>(call: Call, text: string, variables: Variables, work: (context: Context) => Promise<T>): Promise<T> {
    const context = this.#context(call, text, variables);
    const { turn } = context;
    return work(context).finally(() => turn?.end());
  }

  /** Asks the model for the element that a task's step has lost. It may offer only one with the same owners. */
  async heal(
    call: Call,
    { action, target, miss }: { action: Action; target: Target; miss: Missed },
    usage: Usage,
  ): Promise<Located | undefined> {
    const { model, mode } = this.#settings;
    if (!model || mode === 'frozen') return undefined;
    const instruction = { template: literal(`the ${targetInWords(target)}`), params: {} };
    const context = Object.assign(this.#context(call, 'heal', {}), { instruction, usage });
    const advice = await byModel(context, model, {
      looking: true,
      losses: [{ step: { action }, target, miss, verdict: 'changed' }],
    });
    return advice !== 'stale' && 'choices' in advice && advice.choices.length === 1
      ? advice.choices[0]?.element?.located
      : undefined;
  }

  /** What a model is shown. */
  async outline(call: Call, focus?: string): Promise<string> {
    const { maxOutlineChars: maxChars, redactor } = this.#settings;
    return (await this.#outliner.outline(call, { maxChars, redactor, focus })).text;
  }

  /** Tells it that the caller has changed the page by other means: with a script, or by opening an address. */
  interrupted(by: 'script' | 'navigation'): void {
    this.#page.executor.forget();
    this.#page.touched = by === 'script';
  }

  /** Its instruction is only the action's name, with the value as a parameter. */
  #contextOfObserved(
    call: Call,
    issued: ObservedEntry,
    value: Variables[string] | undefined,
    known: Variables,
  ): Context {
    const params = paramsForObserved(issued, value, known);
    const context = this.#context(call, issued.action, { ...known, ...params });
    return Object.assign(context, { instruction: { template: issued.action, params } });
  }

  #context(call: Call, text: string, variables: Variables): Context {
    const settings = this.#settings;
    const instruction = readInstruction(text, variables, settings.redactor);
    // A password that is the word "password" must not hide the field that the instruction calls by that word.
    const isLabel = (secret: string): boolean =>
      /^\p{L}{1,10}$/u.test(secret) &&
      mentions(instruction.template.replace(/^\S+ \S+ (?=in|into)|\{\{.*?\}\}| with .*/gi, ' '), secret);
    return {
      call,
      settings,
      instruction,
      driver: this.#driver,
      outliner: this.#outliner,
      get redactor() {
        return settings.redactor.except(isLabel);
      },
      usage: { calls: 0, inputTokens: 0, outputTokens: 0 },
      turn: settings.mode === 'auto' ? settings.memory?.newTurn() : undefined,
      wasTyped: this.#page.wasTyped,
      staleAnswers: 0,
      done: [],
      typed: [],
    };
  }
}
