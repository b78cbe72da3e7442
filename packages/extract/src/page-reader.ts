// Runs, heals and learns recipes on one snapshot. Nothing here waits, asks a model or uses the store.

import { createHash } from 'node:crypto';
import { placeholder } from '@engram/base';
import { dataOutline } from '@engram/dom';
import type { PageSnapshot } from '@engram/protocol/snapshot';
import { DATE_LIKE, RELATIVE_TO_TODAY } from '@engram/protocol/words';
import { type Instruction, naming, today } from '@engram/resolve';
import { healRecipe } from './heal/heal.js';
import { selectionIn } from './intent/selection.js';
import type { LearnScope } from './learn/examples.js';
import { reproduces } from './learn/reproduces.js';
import { byRules, isCertain } from './learn/rules.js';
import type { StoredAnswer, StoredRecipe } from './recipe/stored.js';
import { runRecipe } from './run/read.js';
import type { ListState } from './run/scope.js';
import { attempt, changed, Unreadable } from './run/unreadable.js';
import type { CompiledSchema } from './schema/compile.js';
import { fieldOf } from './schema/fields.js';

export interface ReadResult {
  /** As plain JSON. */
  data: unknown;
  /** The schema's output. */
  value: unknown;
  /** What it cost to learn. */
  tokens: number;
}

export interface RecipeResult extends ReadResult, StoredRecipe, ListState {}

export class PageReader {
  readonly snapshot: PageSnapshot;
  /** The whole schema, in the whole page. */
  readonly scope: LearnScope;
  readonly #compiled: CompiledSchema;

  constructor(snapshot: PageSnapshot, instruction: Instruction, compiled: CompiledSchema) {
    const { body: page, lang } = snapshot;
    const fill = (template: string): string => naming(template, instruction);
    const params = new Map(Object.keys(instruction.params).map((name) => [name, fill(placeholder(name))]));
    const intent = { text: fill(instruction.template), params };
    const selection = selectionIn(instruction.template, (name) => params.get(name) ?? '');
    const root = fieldOf('', compiled.json);
    this.snapshot = snapshot;
    this.scope = { ...root, page, lang, intent, fill, selection, items: [{ part: page }], known: [], noticed: {} };
    this.#compiled = compiled;
  }

  /** A stored answer is valid for as long as this digest is unchanged. In any language, a choice among dates may go by today's. */
  digest(isSelection: boolean): string {
    const { body, title } = this.snapshot;
    const { text } = dataOutline(body, Infinity, '');
    const asked = `${this.scope.intent.text} ${JSON.stringify(this.#compiled.json)}`;
    const day = RELATIVE_TO_TODAY.test(asked) || (isSelection && DATE_LIKE.test(text)) ? today() : '';
    return createHash('sha256').update(`${day}\n${title}\n${text}`).digest('base64url');
  }

  async read({ recipe, tokens }: StoredRecipe): Promise<RecipeResult | Unreadable> {
    const noticed: ListState = {};
    const data = attempt(() => runRecipe(recipe, { ...this.scope, noticed }) ?? null);
    if (data instanceof Unreadable) return data;
    const outcome = await this.#compiled.validate(data);
    if ('issues' in outcome) return changed(`the data does not fit the schema (${outcome.issues[0]})`);
    return { recipe, tokens, data, value: outcome.value, ...noticed };
  }

  /** The answer that was given for this very page, if it still fits the schema. */
  async readByAnswer(answers: StoredAnswer[]): Promise<ReadResult | undefined> {
    const digests = answers.length > 0 ? [this.digest(false), this.digest(true)] : [];
    const answer = answers.find(({ page }) => digests.includes(page));
    const outcome = answer && (await this.#compiled.validate(structuredClone(answer.data)));
    return outcome && 'value' in outcome ? { ...answer, value: outcome.value } : undefined;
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
      const healed = healRecipe(recipe, this.scope);
      const result = healed && (await this.read({ recipe: healed, tokens }));
      if (result && !(result instanceof Unreadable)) return result;
    }
    return undefined;
  }

  async readByRules(standard: 'likely' | 'certain'): Promise<RecipeResult | Unreadable> {
    const recipe = attempt(() => byRules(this.scope));
    if (recipe instanceof Unreadable) return recipe;
    return standard === 'likely' || isCertain(recipe, this.scope)
      ? this.read({ recipe, tokens: 0 })
      : changed('a model may know better');
  }

  /** Whether the recipe reads the page, and gives something other than `data`. */
  contradicts({ recipe }: StoredRecipe, data: unknown): boolean {
    const read = attempt(() => runRecipe(recipe, this.scope));
    return !(read instanceof Unreadable) && !reproduces(read, data);
  }
}
