// One call of `extract`: by a remembered recipe, else a mended one, else a remembered answer, else the model or the rules.

import { type Call, type EngramError, placeholder, type Variables } from '@engram/base';
import type { JsonSchema, Usage } from '@engram/llm';
import { isLoading } from '@engram/protocol/snapshot';
import type { Context, Journal, Resolver, Source } from '@engram/resolve';
import { naming, notRemembered } from '@engram/resolve';
import { needsModel, onlyAStretch, stillLoading, tooLong, unreadable } from './errors.js';
import { scalarsIn } from './learn/examples.js';
import { type Answerer, type CallerAnswer, callerAsModel } from './model/caller-answer.js';
import { consult, type Untaught } from './model/learn-from-model.js';
import { DISAGREEMENT, type ExtractQuery, PageReader, type RecipeResult } from './page-reader.js';
import { RecipeStore } from './recipe/store.js';
import { type StoredAnswer, type StoredRecipe, storedRecipeSchema } from './recipe/stored.js';
import { Unreadable } from './run/context.js';
import { saysNothingIsThere } from './run/lists.js';
import { type CompiledSchema, shapeOf } from './schema/index.js';
import { hasWindows, Watch } from './watch.js';

export interface Extraction {
  /** As the schema gives it. */
  value: unknown;
  /** The schema as JSON Schema, and the value as that gives it. */
  asJson(): Promise<{ schema: JsonSchema; data: unknown }>;
  source: Source;
  usage: Usage;
  tokensSaved: number;
  /** The recipe that read it, if there is one that serves any values of the parameters. */
  way?: StoredRecipe;
  /** Why memory could not read it as it was. */
  miss?: string;
  /** Why no recipe gives the data that the caller read. */
  unlearned?: string;
}

interface ExtractRequest {
  shape: CompiledSchema;
  allowPartial: boolean;
  /** A recipe to try besides those in memory. */
  way?: StoredRecipe;
  /** Stands for the model. */
  told?: CallerAnswer;
}

const MOST_QUESTIONS = 3;
/** The page is to be looked at again. */
const AGAIN = undefined;

export interface ExtractOptions {
  variables?: Variables;
  allowPartial?: boolean;
  /** An earlier extraction's `way`, as it was stored. */
  way?: unknown;
  /** The caller reads the page in the model's place, and memory is not consulted. */
  told?: CallerAnswer;
  journal?: Journal;
}

/** Reads data from the resolver's page, with its memory and its model. */
export function extract(
  call: Call,
  resolver: Resolver,
  intent: string,
  schema: unknown,
  { variables = {}, allowPartial = false, way, journal, told }: ExtractOptions = {},
): Promise<Extraction> {
  return resolver.withContext(call, intent, variables, async (context) => {
    context.journal = journal;
    if (told) {
      const { settings } = context;
      const mode = settings.mode === 'auto' ? 'refresh' : settings.mode;
      context.settings = { ...settings, mode, maxOutlineChars: told.maxChars };
      context.turn = undefined;
    }
    const shape = await shapeOf(schema);
    return new Extract(context, { shape, allowPartial, told, way: storedRecipeSchema.safeParse(way).data }).run();
  });
}

class Extract {
  readonly #context: Context;
  readonly #request: ExtractRequest;
  readonly #query: ExtractQuery;
  readonly #watch: Watch;
  readonly #recipes: RecipeStore;
  #ways: StoredRecipe[] = [];
  #answers: StoredAnswer[] = [];
  /** Where this call's own recipe or answer came from. */
  #taughtBy: Source | undefined;
  #miss: Unreadable | undefined;
  #questions = 0;

  constructor(context: Context, request: ExtractRequest) {
    const { instruction } = context;
    const params = new Map(
      Object.keys(instruction.params).map((name) => [name, naming(placeholder(name), instruction)]),
    );
    const intent = { text: naming(instruction.template, instruction), params };
    this.#context = context;
    this.#request = request;
    this.#query = { instruction, intent, shape: request.shape };
    this.#watch = new Watch(context);
    this.#recipes = new RecipeStore(context, request.shape.fingerprint);
  }

  async run(): Promise<Extraction> {
    await this.#recall();
    for (;;) {
      const look = await this.#look();
      const harvest = await this.#byMemory(look);
      const extraction = await (harvest ? this.#accept(harvest) : this.#afresh(look));
      if (extraction) return extraction;
    }
  }

  async #recall(): Promise<void> {
    const { ways, answers } = await this.#recipes.recall();
    const { way } = this.#request;
    this.#ways = way && ways.length === 0 && this.#context.settings.mode !== 'refresh' ? [way] : ways;
    this.#answers = answers;
    this.#watch.options.pierceClosedRoots ||= this.#ways.some(({ recipe }) => recipe.sealed);
  }

  async #look(): Promise<PageReader> {
    return new PageReader(await this.#watch.look(), this.#query);
  }

  async #byMemory(look: PageReader): Promise<RecipeResult | undefined> {
    const outcome = await look.readByAll(this.#ways);
    if (outcome && !(outcome instanceof Unreadable)) return outcome;
    this.#miss = outcome;
    return undefined;
  }

  /** The result, unless the list is loading, unrolled only in part, or empty too soon. */
  async #accept({ way, data, value, loading, partial, empty }: RecipeResult): Promise<Extraction | undefined> {
    const watch = this.#watch;
    // A feed may end in a spinner for as long as nobody scrolls.
    const isAllThereIs =
      loading && !empty && this.#request.allowPartial && watch.hasOutwaitedSpinners && !watch.isFetching;
    const isQuiet = !watch.isFetching && (empty === 'said' ? watch.isAtRest : watch.isIdle);
    if (isAllThereIs) this.#settleForPart(stillLoading());
    else if (loading || (empty && !isQuiet)) {
      watch.checkPatience();
      return AGAIN;
    }
    if (empty === 'bare') await watch.checkLoaded();
    if (partial && watch.widen('unrolls')) return AGAIN;
    if (partial) this.#settleForPart(onlyAStretch());
    return { ...this.#result(data, value, way.tokens), way: this.#recipes.isGeneral(way) ? way : undefined };
  }

  #result(data: unknown, value: unknown, tokens: number): Extraction {
    const source = this.#taughtBy ?? 'memory';
    if (source === 'memory') this.#recipes.hit();
    const { json } = this.#request.shape;
    const asJson: Extraction['asJson'] = async () => {
      const outcome = await (await shapeOf(json)).validate(data);
      return { schema: json, data: structuredClone('value' in outcome ? outcome.value : data) };
    };
    return {
      asJson,
      value,
      source,
      usage: this.#context.usage,
      tokensSaved: source === 'model' ? 0 : tokens,
      miss: this.#miss?.message,
    };
  }

  #settleForPart(error: EngramError): void {
    if (!this.#request.allowPartial) throw error;
    this.#context.call.log.warn('the data is only a part of what the page has', { why: error.summary });
  }

  /** For a page that no remembered recipe reads. */
  async #afresh(look: PageReader): Promise<Extraction | undefined> {
    const { mode, rules, heal } = this.#context.settings;
    const model = this.#request.told ? callerAsModel(this.#request.told) : this.#context.settings.model;
    const { content } = look;
    const watch = this.#watch;
    if (!watch.isAtRest) return this.#byAnswer(look);
    if (isLoading(content.body) && !watch.hasOutwaitedSpinners) return AGAIN;
    if (watch.widen('pierceClosedRoots')) return AGAIN;
    const known = await this.#byAnswer(look);
    if (known) return known;
    const mended = heal && this.#taughtBy === undefined ? await this.#byMending(look) : undefined;
    if (mended) return this.#accept(mended);
    if (this.#miss?.sort === 'absent' && !watch.isIdle) return AGAIN;
    if (this.#miss?.sort === 'absent' && watch.isFetching && isLoading(content.body)) throw stillLoading();

    if (mode === 'frozen') throw this.#miss ? unreadable(this.#miss.message, true) : notRemembered();
    if (model) return hasWindows(content) && watch.widen('unrolls') ? AGAIN : this.#byModel(model, look);
    if (rules) return this.#byRules(look);
    throw this.#miss ? unreadable(this.#miss.message, false) : needsModel(undefined);
  }

  async #byMending(look: PageReader): Promise<RecipeResult | undefined> {
    const harvest = this.#miss === DISAGREEMENT ? undefined : await look.readByMending(this.#ways);
    const why = this.#miss?.sort === 'absent' ? 'its markup was gone' : 'its markup had changed';
    return harvest && this.#adopt(harvest, look, 'healed', `healed, since ${why}`);
  }

  async #byRules(look: PageReader): Promise<Extraction | undefined> {
    const outcome = await look.readByRules();
    const miss = this.#miss;
    if (outcome instanceof Unreadable) {
      if (outcome.sort === 'absent' && !this.#watch.isIdle) return AGAIN;
      throw miss ? unreadable(miss.message, false) : needsModel(outcome.message);
    }
    // The rules would read a changed currency or unit as if it had always been so.
    if (miss?.sort === 'changed' && !miss.message.endsWith(' is gone')) throw unreadable(miss.message, false);
    return this.#accept(await this.#adopt(outcome, look, 'rules', 'read by the rules'));
  }

  async #byModel(model: Answerer, look: PageReader): Promise<Extraction | undefined> {
    if (this.#questions === 0 && (await this.#recipes.awaitTurn())) {
      await this.#recall();
      return AGAIN;
    }
    if (++this.#questions > MOST_QUESTIONS) throw stillLoading();
    const taught = await consult(this.#context, model, this.#request.shape, look);
    if ('way' in taught) return this.#accept(await this.#adopt(taught, look, 'model', 'learned from the model'));
    // Nobody knows how much of the page a caller has read, so its answer is not kept.
    if (this.#request.told)
      return { ...this.#result(taught.data, taught.data, 0), source: 'model', unlearned: taught.why };
    return this.#withoutRecipe(taught, look);
  }

  async #withoutRecipe({ data, why, whole, tokens }: Untaught, look: PageReader): Promise<Extraction | undefined> {
    const { content } = look;
    const answer = { page: look.digest(), data, tokens };
    const lack = !whole ? tooLong(why) : hasWindows(content) ? onlyAStretch() : undefined;
    if (lack) this.#settleForPart(lack);
    this.#taughtBy = 'model';
    this.#ways = [];
    this.#answers = [answer];
    const isHollow = scalarsIn(data).length === 0;
    if (isHollow && (isLoading(content.body) || this.#watch.isFetching)) {
      this.#watch.checkPatience();
      return AGAIN;
    }
    const text = JSON.stringify(data);
    if (!lack && !this.#context.wasTyped(text) && !this.#context.redactor.finds(text))
      await this.#recipes.keep(answer, { reason: 'answered by the model' }, (old) => look.contradicts(old, data));
    // Another worker's page is seldom the same to the letter.
    await this.#context.turn?.end(true);
    return isHollow ? AGAIN : this.#give(answer);
  }

  async #byAnswer(look: PageReader): Promise<Extraction | undefined> {
    const { body } = look.content;
    const page = this.#answers.length > 0 && look.digest();
    const answer = this.#answers.find((each) => each.page === page);
    if (!answer) return undefined;
    if (scalarsIn(answer.data).length > 0) return this.#give(answer);
    // Nothing is the answer only once the page can bring no more.
    while (!this.#watch.isIdle || this.#watch.isFetching || isLoading(body)) {
      this.#watch.checkPatience();
      if ((await this.#look()).digest() !== page) return AGAIN;
    }
    if (JSON.stringify(answer.data).includes('[]') && !saysNothingIsThere(body)) await this.#watch.checkLoaded();
    return this.#give(answer);
  }

  async #give({ data, tokens }: StoredAnswer): Promise<Extraction | undefined> {
    const outcome = await this.#request.shape.validate(structuredClone(data));
    return 'value' in outcome ? this.#result(data, outcome.value, tokens) : undefined;
  }

  /** Makes a new recipe this call's only one, and stores it. */
  async #adopt(harvest: RecipeResult, look: PageReader, source: Source, reason: string): Promise<RecipeResult> {
    const { settings, instruction } = this.#context;
    const wasRemembered = this.#ways.length > 0 && this.#taughtBy === undefined;
    if (wasRemembered && this.#miss)
      settings.onHeal?.(instruction.template, { reason: `${this.#miss.message}; ${reason}` });
    this.#taughtBy = source;
    this.#ways = [harvest.way];
    const heal = source === 'healed' ? reason : undefined;
    await this.#recipes.keep(harvest.way, { reason, heal }, (old) => look.contradicts(old, harvest.data));
    return harvest;
  }
}
