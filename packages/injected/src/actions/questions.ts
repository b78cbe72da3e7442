// Whether the last gesture has brought a question that is in no dialog: inline, or on a page of its own.
import type { Handle } from '@engram/protocol';
import { mentions, words } from '@engram/protocol/text';
import { CONFIRMING_TEXT } from '@engram/protocol/words';
import { isOfThisDocument, lastNodeOf } from '../handles.js';
import { queryByRole } from '../match/candidates.js';
import { nameOf } from '../read/names.js';
import { piecesIn } from '../read/pieces.js';
import { isVisible } from '../read/visibility.js';
import { closest, lineage } from '../tree.js';
import { mayHaveShownSinceGesture } from './history.js';

const QUESTION_MARK = /[?？؟]/;
/** How far from its button a question may stand. */
const NEAR = { levels: 4, texts: 20 };

/** A link that asks something, as "Forgot your password?" does, is an offer. */
function questionsNear(button: Element): string[] {
  return lineage(button)
    .slice(0, NEAR.levels)
    .flatMap((box) => piecesIn(box, NEAR.texts))
    .flatMap(({ text, holder }) => (QUESTION_MARK.test(text) && !closest(holder, 'a') ? text : []));
}

/**
 * `name` is what the gesture's element was called. A question that repeats a word of that, or whose button does, is about it in
 * any language. This is only a doubt, which the model settles.
 */
export function raisedQuestion(actedOn: Handle, name: string): boolean {
  const isSamePage = isOfThisDocument(actedOn);
  const isNew = (button: Element): boolean =>
    !isSamePage || (button === lastNodeOf(actedOn) ? nameOf(button) !== name : mayHaveShownSinceGesture(button));
  const [verb] = words(name);
  const repeats = (text: string): boolean => verb !== undefined && mentions(text, verb);
  const asks = (button: Element): boolean => {
    const label = nameOf(button);
    if (label !== name && CONFIRMING_TEXT.test(label)) return true;
    return questionsNear(button).some((text) => CONFIRMING_TEXT.test(text) || repeats(text) || repeats(label));
  };
  return queryByRole('button').some((button) => isNew(button) && isVisible(button) && asks(button));
}
