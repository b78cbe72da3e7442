import { isRecord } from '@engram/base';
import { sameText } from '../convert/texts.js';
import type { Reading } from '../recipe/recipe.js';
import { read } from '../run/read.js';
import { ifReadable } from '../run/unreadable.js';
import { type Examples, isMissing } from './examples.js';

/** Whether a recipe's data equals the model's answer. If the model saw `folded` lists, the recipe may read more. */
export function reproduces(given: unknown, answer: unknown, folded = false): boolean {
  if (isMissing(answer)) return isMissing(given) || (typeof given === 'object' && Object.keys(given).length === 0);
  if (typeof answer === 'string') return typeof given === 'string' && sameText(given, answer);
  if (isRecord(answer)) {
    const keys = isRecord(given) && Object.keys(folded ? answer : { ...given, ...answer });
    return keys !== false && keys.every((key) => reproduces((given as typeof answer)[key], answer[key], folded));
  }
  if (!Array.isArray(answer)) return given === answer;
  if (!Array.isArray(given) || (given.length !== answer.length && !folded)) return false;
  let matched = 0;
  for (const each of given) if (matched < answer.length && reproduces(each, answer[matched], folded)) matched++;
  return matched === answer.length;
}

export function readsAsAnswered(reading: Reading, examples: Examples, folded = false): boolean {
  const given = ifReadable(() => read(reading, examples));
  return reproduces(given, examples.values, folded);
}
