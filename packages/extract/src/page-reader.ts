// Runs, heals and learns recipes on one snapshot. Nothing here waits, asks a model or uses the store.

import { createHash } from 'node:crypto';
import { placeholder } from '@engram/base';
import { dataOutline } from '@engram/dom';
import type { PageSnapshot } from '@engram/protocol/snapshot';
import { RELATIVE_TO_TODAY } from '@engram/protocol/words';
import { type Instruction, naming, today } from '@engram/resolve';
import { healRecipe } from './heal/heal.js';
import { selectionIn } from './intent/selection.js';
import type { LearnContext } from './learn/examples.js';
import { reproduces } from './learn/reproduces.js';
import { byRules } from './learn/rules.js';
import type { StoredRecipe } from './recipe/stored.js';
import type { ReadContext } from './run/context.js';
import { runRecipe } from './run/read.js';
import { attempt, Unreadable } from './run/unreadable.js';
import type { CompiledSchema } from './schema/shape.js';

/** The data that a recipe read, and the state of its lists. */
export interface RecipeResult extends Pick<ReadContext, 'loading' | 'partial' | 'empty'> {
  stored: StoredRecipe;
  /** As plain JSON. */
  data: unknown;
  /** The schema's output. */
  value: unknown;
}

export class PageReader {
  readonly snapshot: PageSnapshot;
  readonly #instruction: Instruction;
  readonly #shape: CompiledSchema;
  /** Each run takes a copy, since it writes what it notices there. */
  readonly #context: Readonly<ReadContext>;

  constructor(snapshot: PageSnapshot, instruction: Instruction, shape: CompiledSchema) {
    const fill = (template: string): string => naming(template, instruction);
    const params = new Map(Object.keys(instruction.params).map((name) => [name, fill(placeholder(name))]));
    const intent = { text: fill(instruction.template), params };
    this.snapshot = snapshot;
    this.#instruction = instruction;
    this.#shape = shape;
    this.#context = { page: snapshot.body, lang: snapshot.lang, intent, fill };
  }

  learnContext(): LearnContext {
    const { params } = this.#context.intent;
    return { ...this.#context, selection: selectionIn(this.#instruction.template, (name) => params.get(name) ?? '') };
  }

  /** A stored answer is valid for as long as this digest is unchanged. */
  digest(): string {
    const { body, title } = this.snapshot;
    const day = RELATIVE_TO_TODAY.test(`${this.#context.intent.text} ${JSON.stringify(this.#shape.json)}`)
      ? today()
      : '';
    return createHash('sha256')
      .update(`${day}\n${title}\n${dataOutline(body, Infinity, '').text}`)
      .digest('base64url');
  }

  async read(stored: StoredRecipe): Promise<RecipeResult | Unreadable> {
    const context: ReadContext = { ...this.#context };
    const data = attempt(() => runRecipe(stored.recipe, context) ?? null);
    if (data instanceof Unreadable) return data;
    const outcome = await this.#shape.validate(data);
    if ('issues' in outcome)
      return new Unreadable('changed', `the data does not fit the schema (${outcome.issues[0]})`);
    const { loading, partial, empty } = context;
    return { stored, data, value: outcome.value, loading, partial, empty };
  }

  /** The data that all recipes which can read the page agree on, or else the most specific miss, if any. */
  async readByAll(recipes: StoredRecipe[]): Promise<RecipeResult | Unreadable | undefined> {
    const outcomes = await Promise.all(recipes.map((stored) => this.read(stored)));
    const [first, ...others] = outcomes.filter((each): each is RecipeResult => !(each instanceof Unreadable));
    if (first && others.every(({ data }) => reproduces(data, first.data))) return first;
    if (first) return new Unreadable('recipes_disagree', 'two remembered ways of reading it disagree');
    const misses = outcomes.filter((each) => each instanceof Unreadable);
    return misses.find(({ reason }) => reason !== 'absent') ?? misses[0];
  }

  /** Reads with the first of the recipes that can be healed for this page. */
  async readByHealing(recipes: StoredRecipe[]): Promise<RecipeResult | undefined> {
    for (const { recipe, tokens } of recipes) {
      const healed = healRecipe(recipe, { ...this.#context });
      const result = healed && (await this.read({ recipe: healed, tokens }));
      if (result && !(result instanceof Unreadable)) return result;
    }
    return undefined;
  }

  async readByRules(): Promise<RecipeResult | Unreadable> {
    const recipe = attempt(() => byRules(this.#shape.json, this.learnContext()));
    return recipe instanceof Unreadable ? recipe : this.read({ recipe, tokens: 0 });
  }

  /** Whether the recipe reads the page, and gives something other than `data`. */
  contradicts({ recipe }: StoredRecipe, data: unknown): boolean {
    const read = attempt(() => runRecipe(recipe, { ...this.#context }));
    return !(read instanceof Unreadable) && !reproduces(read, data);
  }
}
