// The stored recipes and answers for one intent and one schema on one site.
import { placeholder } from '@engram/base';
import type { RevisionCause } from '@engram/cache';
import { awaitTurn, type FormatKey, type InstructionContext } from '@engram/resolve';
import type { Recipe } from './recipe.js';
import { EXTRACTIONS, type Extractions, FORMAT, type StoredAnswer, type StoredRecipe } from './stored.js';

const MAX_RECIPES = 8;
const MAX_ANSWERS = 8;
const MAX_ANSWER_CHARS = 100_000;

export class RecipeStore {
  readonly #context: InstructionContext;
  /** For recipes that hold for any values of the parameters. */
  readonly #general: FormatKey<Extractions>;
  readonly #particular: FormatKey<Extractions>;

  constructor(context: InstructionContext, fingerprint: string) {
    const { settings, driver, instruction } = context;
    const template = `${instruction.template}\n${fingerprint}`;
    this.#context = context;
    const site = settings.siteOf(driver.main.url);
    this.#general = { site, format: EXTRACTIONS, instruction: { template, params: {} } };
    const hasParams = Object.keys(instruction.params).length > 0;
    this.#particular = hasParams ? { ...this.#general, instruction: { ...instruction, template } } : this.#general;
  }

  async load(): Promise<Pick<Extractions, 'ways' | 'answers'>> {
    const { call, settings } = this.#context;
    const keys = settings.mode === 'refresh' ? [] : [...new Set([this.#particular, this.#general])];
    const entries = await Promise.all(keys.map((key) => settings.memory?.get(call, key)));
    return {
      ways: entries.flatMap((entry) => entry?.ways ?? []),
      answers: entries.flatMap((entry) => entry?.answers ?? []),
    };
  }

  awaitTurn(): Promise<boolean> {
    return awaitTurn(this.#context, this.#particular);
  }

  hit(): void {
    for (const key of new Set([this.#general, this.#particular])) this.#context.settings.memory?.hit(key);
  }

  /** A recipe serves other values of the parameters only if it uses them all. */
  isGeneral(recipe: Recipe): boolean {
    const text = JSON.stringify(recipe);
    return Object.keys(this.#context.instruction.params).every((name) => text.includes(placeholder(name)));
  }

  /** `outdates` picks the stored recipes that would read this page differently. They are dropped. */
  async save(
    learned: StoredRecipe | StoredAnswer,
    cause: RevisionCause,
    outdates: (old: StoredRecipe) => boolean,
  ): Promise<void> {
    const { call, settings, instruction, redactor, journal } = this.#context;
    if (settings.mode === 'frozen' || !settings.memory) return;
    const recipes = 'recipe' in learned ? [learned] : [];
    const answer = 'data' in learned && JSON.stringify(learned).length <= MAX_ANSWER_CHARS ? [learned] : [];
    const ownKey = recipes[0] && this.isGeneral(recipes[0].recipe) ? this.#general : this.#particular;
    const template = redactor.text(instruction.template);
    const blank: Extractions = { format: FORMAT, instruction: template, ways: [], answers: [] };
    for (const key of new Set([ownKey, this.#general, this.#particular])) {
      if (key !== ownKey && !(await settings.memory.get(call, key))?.ways.some(outdates)) continue;
      const [ways, answers] = key === ownKey ? [recipes, answer] : [[], []];
      const isRepeat = (old: StoredRecipe): boolean =>
        JSON.stringify(old.recipe) === JSON.stringify(recipes[0]?.recipe);
      await settings.memory.revise(call, key, { ...cause, journal }, (old = blank) => ({
        ...old,
        ways: [...ways, ...old.ways.filter((each) => !isRepeat(each) && !outdates(each))].slice(0, MAX_RECIPES),
        answers: [...answers, ...old.answers.filter(({ page }) => page !== answer[0]?.page)].slice(0, MAX_ANSWERS),
      }));
    }
  }
}
