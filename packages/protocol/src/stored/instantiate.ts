// Turns a stored target into one that can be looked for with today's values.

import { type OwnerKey, type Step, type Target, textsOf } from '../target/target.js';
import { placeholdersIn } from '../templates/index.js';
import { bracketedNumber, changingParts, squash } from '../text/text.js';

/** The parameters that the steps' targets follow. */
export function namingParams(steps: readonly Pick<Step, 'target' | 'to'>[]): string[] {
  const targets = steps.flatMap(({ target, to }) => [target ?? [], to ?? []].flat());
  return [...new Set(targets.flatMap(textsOf).flatMap(placeholdersIn))];
}

/** What a control's appearance has in common from one row to the next. */
function lastingLook({ name, look }: Target): Target['look'] {
  if (!look || placeholdersIn(name).length > 0) return look && { tag: look.tag, type: look.type, sealed: look.sealed };
  return { ...look, id: undefined, href: undefined, testId: undefined };
}

/** Appearance, and owners that do not bind, hold only for the values that they were learned with. */
export function instantiate(target: Target, fill: (template: string) => string, sameValues: boolean): Target {
  const follows = namingParams([{ target: { ...target, frames: undefined } }]).length > 0;
  const asLearned = sameValues || !follows;
  const filled = (template: string): string => squash(fill(template));
  const numbered = (template: string): true | undefined =>
    bracketedNumber(filled(template)) === bracketedNumber(template) ? undefined : true;
  // A time that a parameter gives was asked for.
  const fixed = (template: string, learned: number[] = []): number[] =>
    changingParts(filled(template)).flatMap((part, at) =>
      learned.includes(at) || !changingParts(template).includes(part) ? at : [],
    );
  const keyFor = ({ part, ...key }: OwnerKey): OwnerKey => {
    const whole = filled(key.text);
    if (part === undefined || asLearned)
      return { ...key, text: whole, numbered: numbered(key.text), fixed: fixed(key.text, key.fixed) };
    return { ...key, text: filled(part), part: filled(part), whole, numbered: numbered(part), fixed: fixed(part) };
  };
  const owners = target.owners
    .filter((owner) => asLearned || owner.binds)
    .map((owner) => ({ ...owner, others: asLearned ? owner.others : undefined, keys: owner.keys.map(keyFor) }));
  return {
    ...target,
    name: filled(target.name),
    numbered: numbered(target.name),
    owners,
    look: asLearned ? target.look : lastingLook(target),
    otherValues: asLearned ? undefined : true,
    frames: target.frames?.map((frame) => instantiate(frame, fill, sameValues)),
  };
}
