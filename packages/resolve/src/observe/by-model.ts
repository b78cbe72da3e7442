// Observing with a model. It only ranks refs: the words, the action and the selector are read from the page.

import type { Outline } from '@engram/dom';
import { addUsage, type CheckResult, confident, type JsonSchema, type Model } from '@engram/llm';
import { isRecordKind, type ObserveIntent } from '@engram/protocol';
import { mentions, spelledAlike } from '@engram/protocol/text';
import * as z from '@engram/protocol/zod';
import type { InstructionContext } from '../context.js';
import { tooLongToCompare } from '../errors.js';
import { CANDIDATES, candidatesSchema, misfit } from '../model/candidates.js';
import { promptFor, UNTRUSTED } from '../model/prompt.js';
import { hintsFor } from '../tiers/hints.js';
import { type Candidate, MOST_ACTIONS, type Seen, targetOf } from './inspect.js';
import { BASES, type Basis } from './stored.js';

const MOST_ASKED_FOR = 30;

const SYSTEM = `You list what can be done on a web page, which is shown as an outline with one line for each element.

${UNTRUSTED}

Answer with the elements that serve the instruction, best first, and at most ${MOST_ASKED_FOR}. Nothing is done to them. List only controls and clickable text, and none that is disabled or inert. If nothing serves it, list none: never offer a similar element, or one from another row.
- actions: each element's ref from the outline, and your confidence from 0 to 1 that it serves the instruction.
- pick: how the instruction singles them out. label: by their names, their kind or their row's name. position: by their place, such as the first or the last. content: by judging or comparing, such as the cheapest, or anything relative to today.`;

const SCHEMA: JsonSchema = {
  type: 'object',
  properties: {
    actions: CANDIDATES,
    pick: { type: 'string', enum: [...BASES] },
  },
  required: ['actions', 'pick'],
};

const answerSchema = z.object({ actions: candidatesSchema, pick: z.nullish(z.enum(BASES)) });

export interface Ranking {
  candidates: Candidate[];
  basis: Basis;
}

async function check(
  context: InstructionContext,
  outline: Outline,
  answer: unknown,
  wish?: ObserveIntent,
): Promise<CheckResult<Ranking>> {
  const { call, settings, instruction } = context;
  const { data, error } = answerSchema.safeParse(answer);
  if (!data) return misfit(error);

  const real = confident(data.actions, 0).flatMap(({ ref, confidence }) => {
    const referent = outline.lookUp(String(ref));
    return referent ? { ...referent, confidence } : [];
  });
  const usable: typeof real = [];
  for (const each of real) {
    if (usable.length === MOST_ACTIONS || usable.some(({ handle }) => handle === each.handle)) continue;
    if ((await each.scope.frame.invoke(call, 'isUsable', each.handle)) === true) usable.push(each);
  }
  if (data.actions.length > 0 && usable.length === 0)
    return {
      feedback:
        real.length === 0
          ? 'None of those refs is in the outline. Use refs exactly as they stand there, or list none.'
          : 'None of those elements can be used. List only controls that are not disabled or inert, or list none.',
    };
  // With no intent nothing was asked to be compared, though the words that stand for it sound so.
  const basis = wish ? hintsFor(instruction, [], data.pick ?? 'label').pick : 'label';
  if (basis === 'content' && usable.some(({ amongFolded }) => amongFolded)) throw tooLongToCompare();
  return { value: { candidates: confident(usable, settings.minConfidence), basis } };
}

export async function rankByModel(context: InstructionContext, model: Model, wish?: ObserveIntent): Promise<Ranking> {
  const { call, settings, instruction, outliner, redactor, usage } = context;
  const outline = await outliner.outline(call, { maxChars: settings.maxOutlineChars, focus: wish?.text, redactor });
  return model.ask(
    {
      system: SYSTEM,
      prompt: promptFor({ instruction, outline, done: [] }, redactor),
      schema: SCHEMA,
      check: (answer) => check(context, outline, answer, wish),
      onUsage: (reply) => addUsage(usage, reply),
    },
    call,
  );
}

/** Whether it lies in a record that has none of the texts that the intent gave: Order 1001 for 'Order 100'. */
export function isAnothers(seen: Seen, given: string[]): boolean {
  const { name, owners, frames = [] } = targetOf(seen);
  const all = [...owners, ...frames.flatMap((frame) => frame.owners)];
  const texts = [name, ...all.flatMap(({ keys }) => keys.map(({ text }) => text))];
  const isMet = (wanted: string): boolean => texts.some((text) => mentions(text, wanted) || spelledAlike(text, wanted));
  const inRecord = all.some(({ kind }) => isRecordKind(kind) && kind !== 'block');
  // "Delete" alone does not make it Alice's.
  const owed = given.filter((text) => !spelledAlike(text, name));
  return inRecord && owed.length > 0 && !owed.some(isMet);
}
