// One look at a page, and what recipes make of it. Nothing here waits, asks a model or touches memory.
import { createHash } from 'node:crypto';
import { dataOutline } from '@engram/dom';
import type { PageSnapshot } from '@engram/protocol/snapshot';
import { RELATIVE_TO_TODAY } from '@engram/protocol/words';
import { type Instruction, naming, today } from '@engram/resolve';
import { mend } from './heal/heal.js';
import { selectionIn } from './intent/selection.js';
import type { Goal } from './learn/examples.js';
import { reproduces } from './learn/reproduces.js';
import { byRules } from './learn/rules.js';
import type { Intent } from './place.js';
import type { StoredRecipe } from './recipe/stored.js';
import { attempt, type ReadContext, Unreadable } from './run/context.js';
import { run } from './run/read.js';
import type { CompiledSchema } from './schema/index.js';

/** What one call asks for. */
export interface ExtractQuery {
  instruction: Instruction;
  intent: Intent;
  shape: CompiledSchema;
}

/** What a recipe read, and what it noticed. */
export interface RecipeResult extends Pick<ReadContext, 'loading' | 'partial' | 'empty'> {
  way: StoredRecipe;
  /** As plain JSON. */
  data: unknown;
  /** As the schema gives it. */
  value: unknown;
}

export const DISAGREEMENT: Unreadable = new Unreadable('changed', 'two remembered ways of reading it disagree');

export class PageReader {
  readonly content: PageSnapshot;
  readonly #query: ExtractQuery;

  constructor(content: PageSnapshot, query: ExtractQuery) {
    this.content = content;
    this.#query = query;
  }

  goal(): Goal {
    const { instruction, intent } = this.#query;
    const selection = selectionIn(instruction.template, (name) => intent.params.get(name) ?? '');
    return { context: this.#context(), intent, selection };
  }

  /** An answer that no recipe gives stands for as long as this stays the same. */
  digest(): string {
    const { intent, shape } = this.#query;
    const { body, title } = this.content;
    const day = RELATIVE_TO_TODAY.test(`${intent.text} ${JSON.stringify(shape.json)}`) ? today() : '';
    return createHash('sha256')
      .update(`${day}\n${title}\n${dataOutline(body, Infinity, '').text}`)
      .digest('base64url');
  }

  async read(way: StoredRecipe): Promise<RecipeResult | Unreadable> {
    const context = this.#context();
    const data = attempt(() => run(way.recipe, context) ?? null);
    if (data instanceof Unreadable) return data;
    const outcome = await this.#query.shape.validate(data);
    if ('issues' in outcome)
      return new Unreadable('changed', `the data does not fit the schema (${outcome.issues[0]})`);
    const { loading, partial, empty } = context;
    return { way, data, value: outcome.value, loading, partial, empty };
  }

  /** What all the ways that can read the page agree on, or else the most telling miss. `undefined` with no ways. */
  async readByAll(ways: StoredRecipe[]): Promise<RecipeResult | Unreadable | undefined> {
    const outcomes = await Promise.all(ways.map((way) => this.read(way)));
    const [first, ...others] = outcomes.filter((each): each is RecipeResult => !(each instanceof Unreadable));
    if (first) return others.every(({ data }) => reproduces(data, first.data)) ? first : DISAGREEMENT;
    const misses = outcomes.filter((each) => each instanceof Unreadable);
    return misses.find(({ sort }) => sort === 'changed') ?? misses[0];
  }

  /** By the first of the ways that can be mended for this page. */
  async readByMending(ways: StoredRecipe[]): Promise<RecipeResult | undefined> {
    for (const { recipe, tokens } of ways) {
      const mended = mend(recipe, this.#context(), this.#query.intent);
      const harvest = mended && (await this.read({ recipe: mended, tokens }));
      if (harvest && !(harvest instanceof Unreadable)) return harvest;
    }
    return undefined;
  }

  async readByRules(): Promise<RecipeResult | Unreadable> {
    const recipe = attempt(() => byRules(this.#query.shape.json, this.goal()));
    return recipe instanceof Unreadable ? recipe : this.read({ recipe, tokens: 0 });
  }

  /** Whether the way reads the page, and gives something other than `data`. */
  contradicts({ recipe }: StoredRecipe, data: unknown): boolean {
    const read = attempt(() => run(recipe, this.#context()));
    return !(read instanceof Unreadable) && !reproduces(read, data);
  }

  /** A new one for each run, since a run notes in it what it notices. */
  #context(): ReadContext {
    const { body, lang } = this.content;
    return { page: body, lang, fill: (template) => naming(template, this.#query.instruction) };
  }
}
