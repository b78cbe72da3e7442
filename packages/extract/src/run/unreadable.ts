/**
 * - `absent`: what the recipe reads is not there, and may still be loading.
 * - `column_missing`: the table is there without one of the recipe's columns.
 * - `recipes_disagree`: several stored recipes read the page, and give different data.
 * - `changed`: anything else. The data is there, but may no longer mean what it did.
 */
type Reason = 'absent' | 'column_missing' | 'recipes_disagree' | 'changed';

/** A recipe cannot be trusted on this page, or none can be learned. Code decides by `reason`; the message is for people. */
export class Unreadable extends Error {
  readonly reason: Reason;

  constructor(reason: Reason, clause: string) {
    super(clause);
    this.reason = reason;
  }
}

export const absent = (clause: string): Unreadable => new Unreadable('absent', clause);
export const changed = (clause: string): Unreadable => new Unreadable('changed', clause);

/** The value of `work`, if the page can be read so. */
export function ifReadable<T>(work: () => T): T | undefined {
  const outcome = attempt(work);
  return outcome instanceof Unreadable ? undefined : outcome;
}

/** The value of `work`, or why the page could not be read. */
export function attempt<T>(work: () => T): T | Unreadable {
  try {
    return work();
  } catch (error) {
    if (error instanceof Unreadable) return error;
    throw error;
  }
}
