// Reads one field of each record: finds its text, checks it, and converts it.

import type { Content } from '@engram/protocol/snapshot';
import { quote } from '@engram/protocol/text';
import { convert } from '../convert/index.js';
import { piecesOf } from '../page/parts.js';
import { type Spot, spotsIn } from '../page/spots.js';
import type { ValueReading, ValueSlot } from '../recipe/recipe.js';
import { isBlank } from '../words.js';
import { checkAbsent, checkPicks, type Records } from './checks.js';
import type { ReadContext } from './context.js';
import { foundBy, picksFor, type SlotValue, slotInWords } from './slots.js';
import { Unreadable } from './unreadable.js';
import { withVariants } from './variants.js';

/** A text with one of these may be several values. */
export const LIST_MARK: RegExp = /[,;|·•]/;

/** The texts of a field that gives a list. */
export function textsIn(pick: SlotValue, many: NonNullable<ValueReading['many']>): string[] {
  if (!pick || isBlank(pick.text)) return [];
  return pick.all ?? pick.text.split(many as string).map((text) => text.trim());
}

/** The accessible names of its images and icons, except those in buttons. */
function namesIn(content: Content): string[] {
  const isPicture = ({ aspect, holder, tool }: Spot): boolean =>
    aspect === 'name' && !tool && /^(?:img|svg|i)$/.test(holder?.tag ?? '');
  return spotsIn(content).flatMap((spot) => (isPicture(spot) ? spot.text : []));
}

export function readSlot(reading: ValueReading, slot: ValueSlot, scope: Records, context: ReadContext): unknown[] {
  const { conversion, optional, otherwise, many } = reading;
  const mayLack = optional || otherwise !== undefined || many !== undefined;
  const exact = picksFor(slot, scope.items, context, scope.key, many === true);
  const picks = mayLack ? exact : withVariants(slot, exact, scope.items, context);
  checkPicks(slot, picks, scope, context);
  const isStillFound = foundBy(slot) !== 'position' && picks.some(Boolean);
  picks.forEach((pick, index) => {
    if (pick) return;
    if (!mayLack)
      throw new Unreadable(
        'absent',
        `${slotInWords({ ...slot, label: slot.label && context.fill(slot.label) }, scope.key)} is missing${picks.some(Boolean) ? ' from a record' : ''}`,
      );
    checkAbsent(scope, index, context, slot, isStillFound);
  });
  const converted = (texts: (string | undefined)[]): unknown[] => {
    const result = convert(conversion, texts, context.lang);
    if ('why' in result) throw new Unreadable('changed', `in ${slotInWords(slot, scope.key)}, ${result.why}`);
    return result.values;
  };
  if (many !== undefined) {
    const isSeveral = (pick: SlotValue): boolean =>
      pick !== undefined &&
      (piecesOf(pick.content).length > 1 || (pick.all ?? [pick.text]).some((text) => LIST_MARK.test(text)));
    const several = reading.lone && picks.find(isSeveral);
    if (several) throw new Unreadable('changed', `${quote(several.text)} may be several values`);
    return picks.map((pick) => converted(textsIn(pick, many)));
  }
  const [pictured] = mayLack ? picks.flatMap((pick) => (pick?.text === '' ? namesIn(pick.content) : [])) : [];
  if (pictured !== undefined)
    throw new Unreadable(
      'changed',
      `${slotInWords(slot, scope.key)} has no text, but a picture called ${quote(pictured)}`,
    );
  const values = converted(picks.map((pick) => (mayLack && pick?.text === '' ? undefined : pick?.text)));
  const blank = values.indexOf(undefined);
  if (blank >= 0 && !mayLack)
    throw new Unreadable(
      'changed',
      `${slotInWords(slot, scope.key)} has ${quote(picks[blank]?.text ?? '')}, and the schema needs a value`,
    );
  return blank >= 0 && otherwise !== undefined ? values.map((value) => value ?? otherwise) : values;
}
