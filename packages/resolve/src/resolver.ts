import { type Call, lazily, literal, type Variables } from '@engram/base';
import { type Driver, type Located, type Missed, NOT_FOUND, Outliner, StepExecutor } from '@engram/dom';
import type { Usage } from '@engram/llm';
import { type Action, type Target, targetInWords } from '@engram/protocol';
import { mentions } from '@engram/protocol/text';
import { Act, type ActSettings, type PageState, type Resolution } from './act/act.js';
import { type DirectStep, resolveDirectStep } from './act/direct-step.js';
import type { ResolvedElement, ResolvedStep } from './context.js';
import { type InstructionContext, modelOf, type RecordingHooks, type Settings } from './context.js';
import { readInstruction } from './instruction.js';
import { exists } from './locate/exists.js';
import { type FoundElement, find, findOrRecall } from './locate/find.js';
import { paramsForObserved, resolveObserved } from './observe/act-on.js';
import type { Observation } from './observe/observe.js';
import { type ObservedAction, ObservedActions } from './observe/observed.js';
import { liftValues } from './rules/commands.js';
import type { MemoryMiss } from './tiers/by-memory.js';
import { byModel } from './tiers/by-model.js';
import { TypedTexts } from './typed.js';

const loadObserve = lazily(() => import('./observe/observe.js'));

interface InstructionOptions extends RecordingHooks {
  variables?: Variables;
}

interface ActInstructionOptions extends InstructionOptions, ActSettings {
  /** For an observed action. */
  value?: Variables[string];
}

type LostElement = { action: Action; target: Target; miss: Missed };
type ExistsQuery = InstructionOptions & { enabled?: boolean };
type FindQuery = InstructionOptions & { allowAbsent?: boolean };

/** Carries out instructions on one page: from memory, else by the rules, else by the model. One call at a time. */
export class Resolver {
  readonly #driver: Driver;
  readonly #settings: Settings;
  readonly #outliner: Outliner;
  readonly #page: PageState;
  readonly #observed = new ObservedActions();

  constructor(driver: Driver, settings: Settings) {
    this.#driver = driver;
    this.#settings = settings;
    this.#outliner = new Outliner(driver);
    this.#page = { executor: new StepExecutor(driver, settings), typed: new TypedTexts(), touched: false };
  }

  async act(call: Call, text: string | ObservedAction, options: ActInstructionOptions = {}): Promise<Resolution> {
    const { variables = {}, value } = options;
    if (typeof text !== 'object' || text === null)
      return this.withContext(call, text, options, (context) => {
        context.instruction = liftValues(context.instruction);
        return new Act(context, this.#page, options).run();
      });
    const observed = this.#observed.lookUp(text);
    const params = paramsForObserved(observed, value, variables);
    const all = { ...options, variables: { ...variables, ...params } };
    return this.withContext(call, observed.action, all, (context) => {
      context.instruction = { template: observed.action, params };
      return new Act(context, this.#page, options).run(() => resolveObserved(context, observed));
    });
  }

  /** Does one step that the caller has decided. Nothing is recalled or remembered, but a task records it. */
  perform(call: Call, step: DirectStep, options: InstructionOptions): Promise<Resolution> {
    return this.withContext(call, step.action, options, (context) => {
      context.instruction = { template: step.action, params: options.variables ?? {} };
      return new Act(context, this.#page).run(() => resolveDirectStep(context, step));
    });
  }

  /** Clicks an element that has just been found in the page, as the control that turns a list's page is. */
  click(call: Call, located: Located, findAgain: () => Promise<Located | undefined>): Promise<Resolution> {
    const element = {
      located,
      hints: { pick: 'label', said: '', given: [] },
      relocate: async () => (await findAgain()) ?? NOT_FOUND,
    } satisfies ResolvedElement;
    const step: ResolvedStep = { source: 'rules', action: 'click', values: [], element };
    return this.withContext(call, 'click', {}, (context) => new Act(context, this.#page).run(async () => step));
  }

  exists(call: Call, description: string, { variables, enabled }: ExistsQuery = {}): Promise<boolean> {
    return this.withContext(call, description, { variables }, (context) => exists(context, enabled));
  }

  find(call: Call, description: string, { variables, allowAbsent }: FindQuery = {}): Promise<FoundElement> {
    return this.withContext(call, description, { variables }, allowAbsent ? findOrRecall : find);
  }

  async observe(call: Call, intent: string | undefined, options: InstructionOptions = {}): Promise<Observation> {
    const { ANY_INTENT, observe } = await loadObserve();
    return this.withContext(call, intent ?? ANY_INTENT, options, (context) => {
      context.instruction = liftValues(context.instruction);
      return observe(context, this.#observed);
    });
  }

  /** Asks the model for the element that a task's step has lost. It may offer only one with the same owners. */
  async heal(call: Call, { action, target, miss }: LostElement, usage: Usage): Promise<Located | undefined> {
    const model = modelOf(this.#settings);
    if (!model) return undefined;
    const instruction = { template: literal(`the ${targetInWords(target)}`), params: {} };
    const misses: MemoryMiss[] = [{ step: { action }, target, miss, verdict: 'changed' }];
    const { choices } = await this.withContext(call, 'heal', {}, (context) =>
      byModel(Object.assign(context, { instruction, usage }), model, { looking: true, misses }),
    );
    return choices.length === 1 ? choices[0]?.element?.located : undefined;
  }

  /** What a model is shown. */
  async outline(call: Call, focus?: string): Promise<string> {
    const { maxOutlineChars: maxChars, redactor } = this.#settings;
    return (await this.#outliner.outline(call, { maxChars, redactor, focus })).text;
  }

  /** Tells it that the caller has changed the page by other means: with a script, or by opening a URL. */
  interrupted(by: 'script' | 'navigation'): void {
    this.#page.executor.forget();
    this.#page.touched = by === 'script';
  }

  /** Gives `work` what one instruction needs on this page. It is how `@engram/extract` shares the memory and the model. */
  async withContext<T>(
    call: Call,
    text: string,
    { variables = {}, observer, journal }: InstructionOptions,
    work: (context: InstructionContext) => Promise<T>,
  ): Promise<T> {
    const settings = this.#settings;
    const instruction = readInstruction(text, variables, settings.redactor);
    // A password that is the word "password" must not hide the field that the instruction calls by that word.
    const isLabel = (secret: string): boolean =>
      /^\p{L}{1,10}$/u.test(secret) &&
      mentions(instruction.template.replace(/^\S+ \S+ (?=in|into)|\{\{.*?\}\}| with .*/gi, ' '), secret);
    const turn = settings.mode === 'auto' ? settings.memory?.newTurn() : undefined;
    return work({
      call,
      settings,
      observer,
      journal,
      turn,
      instruction,
      driver: this.#driver,
      outliner: this.#outliner,
      get redactor() {
        return settings.redactor.except(isLabel);
      },
      usage: { calls: 0, inputTokens: 0, outputTokens: 0 },
      wasTyped: (shown) => this.#page.typed.areIn(shown),
      staleAnswers: 0,
      done: [],
      history: [],
      typed: [],
    }).finally(() => turn?.end());
  }
}
