// One call of `extract`. It tries a stored recipe, a stored answer, a healed recipe, and then the model or the rules.

import type { Call, EngramError, Variables } from '@engram/base';
import type { JsonSchema, Usage } from '@engram/llm';
import { isLoading } from '@engram/protocol/snapshot';
import { type InstructionContext, type Journal, notRemembered, type Resolver, type Source } from '@engram/resolve';
import { needsModel, partlyRendered, stillLoading, tooLong, unreadable } from './errors.js';
import { scalarsIn } from './learn/examples.js';
import { type AnswerSource, type CallerAnswer, callerAsModel } from './model/caller-answer.js';
import { learnFromModel, type UnlearnedAnswer } from './model/learn-from-model.js';
import { PageReader, type ReadResult, type RecipeResult } from './page-reader.js';
import { RecipeStore } from './recipe/store.js';
import { type StoredAnswer, type StoredRecipe, storedRecipeSchema } from './recipe/stored.js';
import { hasEmptyMessage } from './run/lists.js';
import type { ListedRecords } from './run/scope.js';
import { Unreadable } from './run/unreadable.js';
import { type CompiledSchema, compileSchema } from './schema/compile.js';
import { hasWindows, PageWatcher } from './watch.js';

export interface Extraction {
  /** The schema's output. */
  value: unknown;
  /** The schema as JSON Schema, and the value as plain JSON that fits it. */
  asJson(): Promise<{ schema: JsonSchema; data: unknown }>;
  source: Source;
  usage: Usage;
  tokensSaved: number;
  /** The recipe that read the data, if it holds for any values of the parameters. */
  recipe?: StoredRecipe;
  /** Absent for a model's answer from which no recipe was learned. */
  listed?: ListedRecords;
  /** Why the stored recipes could not read the page. */
  miss?: string;
  /** Why no recipe could be learned from the caller's data. */
  whyNoRecipe?: string;
}

const MAX_QUESTIONS = 3;
/** Returned to make the watcher take a new snapshot. */
const AGAIN = undefined;

export interface ExtractionOptions {
  variables?: Variables;
  allowPartial?: boolean;
  /** An earlier extraction's `recipe`, as it was stored. It is tried if memory has none. */
  recipe?: unknown;
  /** The caller supplies the data in place of the model, and stored recipes are not tried. */
  callerAnswer?: CallerAnswer;
  journal?: Journal;
}

/** Reads data from the resolver's page, with its memory and its model. */
export function extract(
  call: Call,
  resolver: Resolver,
  intent: string,
  schema: unknown,
  options: ExtractionOptions = {},
): Promise<Extraction> {
  const { variables = {}, journal, callerAnswer } = options;
  return resolver.withContext(call, intent, { variables, journal }, async (context) => {
    if (callerAnswer) {
      const { settings } = context;
      const mode = settings.mode === 'auto' ? 'refresh' : settings.mode;
      context.settings = { ...settings, mode, maxOutlineChars: callerAnswer.maxChars };
      context.turn = undefined;
    }
    return new ExtractCall(context, await compileSchema(schema), options).run();
  });
}

class ExtractCall {
  readonly #context: InstructionContext;
  readonly #compiled: CompiledSchema;
  readonly #options: ExtractionOptions;
  readonly #watcher: PageWatcher;
  readonly #store: RecipeStore;
  #recipes: StoredRecipe[] = [];
  #answers: StoredAnswer[] = [];
  /** Where this call's own recipe or answer came from. */
  #learnedBy: Source | undefined;
  #miss: Unreadable | undefined;
  #questions = 0;

  constructor(context: InstructionContext, compiled: CompiledSchema, options: ExtractionOptions) {
    this.#context = context;
    this.#compiled = compiled;
    this.#options = options;
    this.#watcher = new PageWatcher(context);
    this.#store = new RecipeStore(context, compiled.fingerprint);
  }

  async run(): Promise<Extraction> {
    await this.#load();
    return this.#watcher.poll(async (snapshot) => {
      const reader = new PageReader(snapshot, this.#context.instruction, this.#compiled);
      const outcome = await reader.readByAll(this.#recipes);
      if (outcome && !(outcome instanceof Unreadable)) return this.#accept(outcome);
      this.#miss = outcome;
      return this.#onMiss(reader);
    });
  }

  async #load(): Promise<void> {
    const { ways, answers } = await this.#store.load();
    const given = storedRecipeSchema.safeParse(this.#options.recipe).data;
    this.#recipes = given && ways.length === 0 && this.#context.settings.mode !== 'refresh' ? [given] : ways;
    this.#answers = answers;
    this.#watcher.options.pierceClosedRoots ||= this.#recipes.some(({ recipe }) => recipe.sealed);
  }

  /** The extraction, unless the list is still loading, is only partly rendered, or is empty while the page is busy. */
  async #accept(result: RecipeResult): Promise<Extraction | undefined> {
    const { recipe, tokens, loading, partial, empty } = result;
    const watcher = this.#watcher;
    // An infinite feed shows a spinner for as long as nobody scrolls.
    const isAllThereIs =
      loading && !empty && this.#options.allowPartial && watcher.hasOutwaitedSpinners && !watcher.isFetching;
    const isQuiet = !watcher.isFetching && (empty === 'said' ? watcher.isAtRest : watcher.isIdle);
    if (isAllThereIs) this.#acceptPartial(stillLoading());
    else if (loading || (empty && !isQuiet)) return watcher.keepWaiting();
    if (empty === 'bare') await watcher.checkLoaded();
    if (partial && watcher.widen('unrolls')) return AGAIN;
    if (partial) this.#acceptPartial(partlyRendered());
    return {
      ...this.#result(result),
      listed: result.listed,
      recipe: this.#store.isGeneral(recipe) ? { recipe, tokens } : undefined,
    };
  }

  #result({ data, value, tokens }: ReadResult): Extraction {
    const source = this.#learnedBy ?? 'memory';
    if (source === 'memory') this.#store.hit();
    const { json } = this.#compiled;
    const asJson: Extraction['asJson'] = async () => {
      const outcome = await (await compileSchema(json)).validate(data);
      return { schema: json, data: structuredClone('value' in outcome ? outcome.value : data) };
    };
    const tokensSaved = source === 'model' ? 0 : tokens;
    return { asJson, value, source, usage: this.#context.usage, tokensSaved, miss: this.#miss?.message };
  }

  #acceptPartial(error: EngramError): void {
    if (!this.#options.allowPartial) throw error;
    this.#context.call.log.warn('the data is only a part of what the page has', { why: error.summary });
  }

  /** No stored recipe reads the page. */
  async #onMiss(reader: PageReader): Promise<Extraction | undefined> {
    const { mode, rules, heal } = this.#context.settings;
    const model = this.#options.callerAnswer ? callerAsModel(this.#options.callerAnswer) : this.#context.settings.model;
    const { snapshot } = reader;
    const watcher = this.#watcher;
    const { isAtRest } = watcher;
    if (isAtRest && isLoading(snapshot.body) && !watcher.hasOutwaitedSpinners) return AGAIN;
    if (isAtRest && watcher.widen('pierceClosedRoots')) return AGAIN;
    const answer = await reader.readByAnswer(this.#answers);
    if (answer) return this.#acceptAnswer(answer, reader);
    if (!isAtRest) return AGAIN;
    const healed = heal && this.#learnedBy === undefined ? await this.#byHealing(reader) : undefined;
    if (healed) return this.#accept(healed);
    if (this.#miss?.reason === 'absent' && !watcher.isIdle) return AGAIN;
    if (this.#miss?.reason === 'absent' && watcher.isFetching && isLoading(snapshot.body)) throw stillLoading();

    if (mode === 'frozen') throw this.#miss ? unreadable(this.#miss.message, true) : notRemembered();
    const isNew = this.#recipes.length === 0 && !this.#options.callerAnswer && mode === 'auto';
    const certain = model && rules && isNew ? await reader.readByRules('certain') : undefined;
    if (certain && !(certain instanceof Unreadable))
      return this.#accept(await this.#adopt(certain, reader, 'rules', 'read by the rules'));
    if (model) return hasWindows(snapshot) && watcher.widen('unrolls') ? AGAIN : this.#byModel(model, reader);
    if (rules) return this.#byRules(reader);
    throw this.#miss ? unreadable(this.#miss.message, false) : needsModel(undefined);
  }

  async #byHealing(reader: PageReader): Promise<RecipeResult | undefined> {
    const result = this.#miss?.reason === 'recipes_disagree' ? undefined : await reader.readByHealing(this.#recipes);
    const why = this.#miss?.reason === 'absent' ? 'its markup was gone' : 'its markup had changed';
    return result && this.#adopt(result, reader, 'healed', `healed, since ${why}`);
  }

  async #byRules(reader: PageReader): Promise<Extraction | undefined> {
    const outcome = await reader.readByRules('likely');
    const miss = this.#miss;
    if (outcome instanceof Unreadable) {
      if (outcome.reason === 'absent' && !this.#watcher.isIdle) return AGAIN;
      throw miss ? unreadable(miss.message, false) : needsModel(outcome.message);
    }
    // The rules may start afresh only if something is missing. They would not notice a changed currency or unit.
    if (miss && miss.reason !== 'absent' && miss.reason !== 'column_missing') throw unreadable(miss.message, false);
    return this.#accept(await this.#adopt(outcome, reader, 'rules', 'read by the rules'));
  }

  async #byModel(model: AnswerSource, reader: PageReader): Promise<Extraction | undefined> {
    if (this.#questions === 0 && (await this.#store.awaitTurn())) {
      await this.#load();
      return AGAIN;
    }
    if (++this.#questions > MAX_QUESTIONS) throw stillLoading();
    const learned = await learnFromModel(this.#context, model, this.#compiled, reader);
    if ('recipe' in learned) return this.#accept(await this.#adopt(learned, reader, 'model', 'learned from the model'));
    if (!this.#options.callerAnswer) return this.#withoutRecipe(learned, reader);
    // The caller may have read only part of the page, so its answer is not stored.
    return {
      ...this.#result({ ...learned, value: learned.data, tokens: 0 }),
      source: 'model',
      whyNoRecipe: learned.why,
    };
  }

  async #withoutRecipe(learned: UnlearnedAnswer, reader: PageReader): Promise<Extraction | undefined> {
    const { data, why, whole, tokens, selected } = learned;
    const { snapshot } = reader;
    const answer = { page: reader.digest(selected), data, tokens };
    const gap = !whole ? tooLong(why) : hasWindows(snapshot) ? partlyRendered() : undefined;
    if (gap) this.#acceptPartial(gap);
    this.#learnedBy = 'model';
    this.#recipes = [];
    this.#answers = [answer];
    const isEmpty = scalarsIn(data).length === 0;
    if (isEmpty && (isLoading(snapshot.body) || this.#watcher.isFetching)) return this.#watcher.keepWaiting();
    const text = JSON.stringify(data);
    if (!gap && !this.#context.wasTyped(text) && !this.#context.redactor.finds(text))
      await this.#store.save(answer, { reason: 'answered by the model' }, (old) => reader.contradicts(old, data));
    // An answer is stored for one exact page, which another worker seldom has, so none should wait for it.
    await this.#context.turn?.end(true);
    const result = isEmpty ? undefined : await reader.readByAnswer(this.#answers);
    return result ? this.#result(result) : AGAIN;
  }

  /** An empty answer is accepted only once the page has finished loading. */
  async #acceptAnswer(answer: ReadResult, { snapshot: { body } }: PageReader): Promise<Extraction | undefined> {
    const watcher = this.#watcher;
    if (scalarsIn(answer.data).length > 0) return this.#result(answer);
    if (!watcher.isIdle || watcher.isFetching || isLoading(body)) return watcher.keepWaiting();
    if (JSON.stringify(answer.data).includes('[]') && !hasEmptyMessage(body)) await watcher.checkLoaded();
    return this.#result(answer);
  }

  /** Makes a new recipe this call's only one, and stores it. */
  async #adopt(result: RecipeResult, reader: PageReader, source: Source, reason: string): Promise<RecipeResult> {
    const { settings, instruction } = this.#context;
    const wasRemembered = this.#recipes.length > 0 && this.#learnedBy === undefined;
    if (wasRemembered && this.#miss)
      settings.onHeal?.(instruction.template, { reason: `${this.#miss.message}; ${reason}` });
    this.#learnedBy = source;
    const stored = { recipe: result.recipe, tokens: result.tokens };
    this.#recipes = [stored];
    const heal = source === 'healed' ? reason : undefined;
    await this.#store.save(stored, { reason, heal }, (old) => reader.contradicts(old, result.data));
    return result;
  }
}
