// Asks the model for the data, and learns a recipe from its answer if that is possible.

import { type DataOutline, dataOutline } from '@engram/dom';
import type { InstructionContext } from '@engram/resolve';
import { selectingWord } from '../intent/selection.js';
import { learn } from '../learn/learn.js';
import type { PageReader, RecipeResult } from '../page-reader.js';
import { attempt, Unreadable } from '../run/unreadable.js';
import type { CompiledSchema } from '../schema/compile.js';
import { ask } from './ask.js';
import type { AnswerSource } from './caller-answer.js';

/** A model's answer from which no recipe could be learned. */
export interface UnlearnedAnswer {
  data: unknown;
  why: string;
  /** The model saw all of the page. */
  whole: boolean;
  selected: boolean;
  tokens: number;
}

/** Beyond this many records, the model is shown only some, and a recipe reads the rest. */
const MAX_RECORDS_SHOWN = 100;

/** Starts with a shortened outline. If that gives no recipe, it asks again with as much as the prompt allows. */
export async function learnFromModel(
  context: InstructionContext,
  model: AnswerSource,
  compiled: CompiledSchema,
  reader: PageReader,
): Promise<RecipeResult | UnlearnedAnswer> {
  const { body, title, sealed } = reader.snapshot;
  const { intent, selection } = reader.scope;
  const outlineOf = (maxRecords?: number): DataOutline =>
    dataOutline(body, context.settings.maxOutlineChars, intent.text, maxRecords);
  const fullest = outlineOf();
  // To filter or rank records, the model must see them all.
  const mayChoose = selection.comparisons.length > 0 || selectingWord(selection.rest, []) !== undefined;
  for (let outline = mayChoose ? fullest : outlineOf(MAX_RECORDS_SHOWN); ; outline = fullest) {
    const answer = await ask(context, model, compiled, title, outline);
    const recipe = attempt(() => ({ ...learn(answer, outline, reader.scope), sealed: sealed || undefined }));
    const tokens = context.usage.inputTokens + context.usage.outputTokens;
    const outcome = recipe instanceof Unreadable ? recipe : await reader.read({ recipe, tokens });
    if (!(outcome instanceof Unreadable)) return outcome;
    context.call.log.debug('no recipe was kept', { why: outcome.message });
    if (outline.text === fullest.text) return { ...answer, why: outcome.message, whole: outline.whole, tokens };
  }
}
