// One look at a page, and what recipes make of it. Nothing here waits, asks a model or touches memory.
import { createHash } from 'node:crypto';
import { dataOutline } from '@engram/dom';
import type { PageContent } from '@engram/protocol/content';
import { type Instruction, naming, today } from '@engram/resolve';
import { RELATIVE_TO_TODAY } from './ask.js';
import { mend } from './heal/heal.js';
import type { Setting } from './learn/lesson.js';
import { reproduces } from './learn/reproduces.js';
import type { Wording } from './place.js';
import { byRules } from './rules.js';
import { run } from './run/read.js';
import { attempt, type Sitting, Unreadable } from './run/sitting.js';
import type { Shape } from './schema/index.js';
import { selectionIn } from './selection.js';
import type { Way } from './stored.js';

/** What one call asks for. */
export interface Query {
  instruction: Instruction;
  wording: Wording;
  shape: Shape;
}

/** What a recipe read, and what it noticed. */
export interface Harvest extends Pick<Sitting, 'loading' | 'partial' | 'empty'> {
  way: Way;
  /** As plain JSON. */
  data: unknown;
  /** As the schema gives it. */
  value: unknown;
}

export const DISAGREEMENT: Unreadable = new Unreadable('changed', 'two remembered ways of reading it disagree');

export class Look {
  readonly content: PageContent;
  readonly #query: Query;

  constructor(content: PageContent, query: Query) {
    this.content = content;
    this.#query = query;
  }

  setting(): Setting {
    const { instruction, wording } = this.#query;
    const selection = selectionIn(instruction.template, (name) => wording.params.get(name) ?? '');
    return { sitting: this.#sitting(), wording, selection };
  }

  /** An answer that no recipe gives stands for as long as this stays the same. */
  digest(): string {
    const { wording, shape } = this.#query;
    const { body, title } = this.content;
    const day = RELATIVE_TO_TODAY.test(`${wording.text} ${JSON.stringify(shape.json)}`) ? today() : '';
    return createHash('sha256')
      .update(`${day}\n${title}\n${dataOutline(body, Infinity, '').text}`)
      .digest('base64url');
  }

  async read(way: Way): Promise<Harvest | Unreadable> {
    const sitting = this.#sitting();
    const data = attempt(() => run(way.recipe, sitting) ?? null);
    if (data instanceof Unreadable) return data;
    const outcome = await this.#query.shape.validate(data);
    if ('issues' in outcome)
      return new Unreadable('changed', `the data does not fit the schema (${outcome.issues[0]})`);
    const { loading, partial, empty } = sitting;
    return { way, data, value: outcome.value, loading, partial, empty };
  }

  /** What all the ways that can read the page agree on, or else the most telling miss. `undefined` with no ways. */
  async readByAll(ways: Way[]): Promise<Harvest | Unreadable | undefined> {
    const outcomes = await Promise.all(ways.map((way) => this.read(way)));
    const [first, ...others] = outcomes.filter((each): each is Harvest => !(each instanceof Unreadable));
    if (first) return others.every(({ data }) => reproduces(data, first.data)) ? first : DISAGREEMENT;
    const misses = outcomes.filter((each) => each instanceof Unreadable);
    return misses.find(({ sort }) => sort === 'changed') ?? misses[0];
  }

  /** By the first of the ways that can be mended for this page. */
  async readByMending(ways: Way[]): Promise<Harvest | undefined> {
    for (const { recipe, tokens } of ways) {
      const mended = mend(recipe, this.#sitting(), this.#query.wording);
      const harvest = mended && (await this.read({ recipe: mended, tokens }));
      if (harvest && !(harvest instanceof Unreadable)) return harvest;
    }
    return undefined;
  }

  async readByRules(): Promise<Harvest | Unreadable> {
    const recipe = attempt(() => byRules(this.#query.shape.json, this.setting()));
    return recipe instanceof Unreadable ? recipe : this.read({ recipe, tokens: 0 });
  }

  /** Whether the way reads the page, and gives something other than `data`. */
  contradicts({ recipe }: Way, data: unknown): boolean {
    const read = attempt(() => run(recipe, this.#sitting()));
    return !(read instanceof Unreadable) && !reproduces(read, data);
  }

  /** A new one for each run, since a run notes in it what it notices. */
  #sitting(): Sitting {
    const { body, lang } = this.content;
    return { page: body, lang, fill: (template) => naming(template, this.#query.instruction) };
  }
}
