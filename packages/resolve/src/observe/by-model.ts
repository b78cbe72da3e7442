// Observing with a model. It only ranks refs: the words, the action and the selector are read from the page.

import type { Outline } from '@engram/dom';
import { addUsage, type CheckResult, confident, type JsonSchema, type Model } from '@engram/llm';
import { isRecordKind } from '@engram/protocol';
import { mentions, spelledAlike } from '@engram/protocol/text';
import * as z from '@engram/protocol/zod';
import { tooLongToCompare } from '../errors.js';
import { CANDIDATES, candidatesSchema, misfit, PICKS } from '../model/candidates.js';
import { promptFor, UNTRUSTED } from '../model/prompt.js';
import { hintsFor } from '../tiers/hints.js';
import { MOST_ACTIONS, type ObserveContext, type RankedElement } from './context.js';
import { type ObservedElement, targetOf } from './inspect.js';
import type { Basis } from './stored.js';

const MOST_ASKED_FOR = 30;

const SYSTEM = `You list what can be done on a web page, which is shown as an outline with one line for each element.

${UNTRUSTED}

Answer with the elements that serve the instruction, best first, and at most ${MOST_ASKED_FOR}. Nothing is done to them. List only controls and clickable text, and none that is disabled or inert. If nothing serves it, list none: never offer a similar element, or one from another row.
- actions: each element's ref from the outline, and your confidence from 0 to 1 that it serves the instruction.
- pick: how the instruction singles them out. label: by their names, their kind or their row's name. position: by their place, such as the first or the last. content: by judging or comparing, such as the cheapest, by a state or an icon, or anything relative to today.`;

const SCHEMA: JsonSchema = {
  type: 'object',
  properties: { actions: CANDIDATES, pick: { type: 'string', enum: [...PICKS] } },
  required: ['actions', 'pick'],
};

const answerSchema = z.object({ actions: candidatesSchema, pick: z.nullish(z.enum(PICKS)) });

interface ModelRanking {
  ranked: RankedElement[];
  basis: Basis;
}

async function check(context: ObserveContext, outline: Outline, answer: unknown): Promise<CheckResult<ModelRanking>> {
  const { call, settings, instruction, intent } = context;
  const { data, error } = answerSchema.safeParse(answer);
  if (!data) return misfit(error);

  const known = confident(data.actions, 0).flatMap(({ ref, confidence }) => {
    const referent = outline.lookUp(String(ref));
    return referent ? { ...referent, confidence } : [];
  });
  const usable: typeof known = [];
  for (const each of known) {
    if (usable.length === MOST_ACTIONS || usable.some(({ handle }) => handle === each.handle)) continue;
    if ((await each.scope.frame.invoke(call, 'isUsable', each.handle)) === true) usable.push(each);
  }
  if (data.actions.length > 0 && usable.length === 0)
    return {
      feedback:
        known.length === 0
          ? 'None of those refs is in the outline. Use refs exactly as they stand there, or list none.'
          : 'None of those elements can be used. List only controls that are not disabled or inert, or list none.',
    };
  // `ANY_INTENT` reads like a comparison ("the most useful"), but the caller asked for none.
  const basis = intent ? hintsFor(instruction, [], data.pick ?? 'label').pick : 'label';
  if (basis === 'content' && usable.some(({ amongFolded }) => amongFolded)) throw tooLongToCompare();
  return { value: { ranked: confident(usable, settings.minConfidence), basis } };
}

export async function rankByModel(context: ObserveContext, model: Model): Promise<ModelRanking> {
  const { call, settings, instruction, outliner, redactor, usage, intent } = context;
  const outline = await outliner.outline(call, { maxChars: settings.maxOutlineChars, focus: intent?.text, redactor });
  return model.ask(
    {
      system: SYSTEM,
      prompt: promptFor({ instruction, outline, done: [] }, redactor),
      schema: SCHEMA,
      check: (answer) => check(context, outline, answer),
      onUsage: (reply) => addUsage(usage, reply),
    },
    call,
  );
}

/** Whether it lies in a record that has none of the texts that the intent gave: Order 1001 for 'Order 100'. */
export function isInOtherRecord(observed: ObservedElement, given: string[] = []): boolean {
  const { name, owners, frames = [] } = targetOf(observed);
  const all = [...owners, ...frames.flatMap((frame) => frame.owners)];
  const texts = [name, ...all.flatMap(({ keys }) => keys.map(({ text }) => text))];
  const isShown = (wanted: string): boolean =>
    texts.some((text) => mentions(text, wanted) || spelledAlike(text, wanted));
  const inRecord = all.some(({ kind }) => isRecordKind(kind) && kind !== 'block');
  // A text that only matches the element's own name says nothing of its record.
  const recordTexts = given.filter((text) => !spelledAlike(text, name));
  return inRecord && recordTexts.length > 0 && !recordTexts.some(isShown);
}
