// Has the model read the page, and turns its answer into a recipe if there is one.

import { type DataOutline, dataOutline } from '@engram/dom';
import type { Context } from '@engram/resolve';
import { selectingWord } from '../intent/selection.js';
import { hiddenIn, scalarsIn } from '../learn/examples.js';
import { learn } from '../learn/learn.js';
import type { PageReader, RecipeResult } from '../page-reader.js';
import { Unreadable } from '../run/context.js';
import type { CompiledSchema } from '../schema/index.js';
import { ask } from './ask.js';
import type { Answerer } from './caller-answer.js';

/** An answer that no recipe gives. */
export interface Untaught {
  data: unknown;
  /** Why none does. */
  why: string;
  /** The model saw all of the page. */
  whole: boolean;
  tokens: number;
}

/** Beyond this many records, the model is shown only some, and a recipe reads the rest. */
const MOST_WRITTEN_OUT = 100;

/** If no recipe comes of a shortened outline, the model is shown as much as the prompt has room for. */
export async function consult(
  context: Context,
  model: Answerer,
  shape: CompiledSchema,
  look: PageReader,
): Promise<RecipeResult | Untaught> {
  const { body, title, sealed } = look.content;
  const goal = look.goal();
  const { intent, selection } = goal;
  const outlineOf = (mostRecords?: number): DataOutline =>
    dataOutline(body, context.settings.maxOutlineChars, intent.text, mostRecords);
  const fullest = outlineOf();
  // A choice among records needs them all.
  const mayChoose = selection.comparisons.length > 0 || selectingWord(selection.rest, []) !== undefined;
  for (let outline = mayChoose ? fullest : outlineOf(MOST_WRITTEN_OUT); ; outline = fullest) {
    const { data, selected } = await ask(context, model, shape, title, outline);
    const training = {
      ...goal,
      selected,
      isHidden: hiddenIn(outline),
      answered: new Set(scalarsIn(data)),
      setbacks: [],
    };
    const recipe = learn(data, shape.json, !outline.whole, training);
    const tokens = context.usage.inputTokens + context.usage.outputTokens;
    const outcome =
      typeof recipe === 'string'
        ? new Unreadable('changed', recipe)
        : await look.read({ recipe: { ...recipe, sealed: sealed || undefined }, tokens });
    if (!(outcome instanceof Unreadable)) return outcome;
    context.call.log.debug('no recipe was kept', { why: outcome.message });
    if (outline.text === fullest.text) return { data, why: outcome.message, whole: outline.whole, tokens };
  }
}
