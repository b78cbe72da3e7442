// Pairs the steps of two demonstrations. Agents take other routes and fill forms in other orders, so order only breaks ties.
import { placeholdersIn } from '@engram/base';
import { identityOf } from '../program/forks.js';
import { type TraceStep, variablesIn, writes } from '../trace/trace.js';

/** From a later step to the earlier one that it stands for. */
export type Alignment = Map<TraceStep, TraceStep>;

type Likeness = (earlier: TraceStep, later: TraceStep) => boolean;

export const hasSameIdentity: Likeness = (earlier, later) => identityOf(earlier) === identityOf(later);

/** Its element may be named by data, as a search's result is. */
export const hasSameRole: Likeness = (earlier, later) =>
  earlier.action === later.action && earlier.target?.role === later.target?.role && writes(earlier) === writes(later);

/** Its element has the same name, in another record. */
export const hasSameName: Likeness = (earlier, later) =>
  hasSameRole(earlier, later) && earlier.target?.name === later.target?.name;

/** Its element is in the record that the same variables name, or is named by them. */
export const hasSameRecord: Likeness = (earlier, later) => {
  const [before, now] = [earlier, later].map((step) => String(variablesIn([{ ...step, values: undefined }])));
  return hasSameRole(earlier, later) && now !== '' && before === now;
};

/** Each likeness pairs what those before it have left. */
export function align(earlier: TraceStep[], later: TraceStep[], ...likenesses: Likeness[]): Alignment {
  const pairs: Alignment = new Map();
  const free = new Set(earlier);
  for (const isLike of likenesses) {
    for (const step of later.filter((each) => !pairs.has(each))) {
      const match = [...free].find((each) => isLike(each, step));
      if (!match) continue;
      pairs.set(step, match);
      free.delete(match);
    }
  }
  return pairs;
}

/** Every placeholder in what a step enters, and in its element. */
export function namesIn({ values, target, to, effects }: TraceStep): string[] {
  return [...new Set(placeholdersIn(JSON.stringify([values, target, to, effects?.dialogs])))];
}
