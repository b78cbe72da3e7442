// Reads one field of each record: finds its text, checks it, and converts it.

import type { Content } from '@engram/protocol/snapshot';
import { quote } from '@engram/protocol/text';
import { convert } from '../convert/index.js';
import { piecesOf } from '../page/parts.js';
import { type Spot, spotsIn } from '../page/spots.js';
import type { ValueReading, ValueSlot } from '../recipe/recipe.js';
import { isBlank } from '../words.js';
import { checkAbsent, checkPicks } from './checks.js';
import { checkOverlap } from './overlap.js';
import type { ReadScope } from './scope.js';
import { foundBy, picksFor, type SlotValue, slotInWords } from './slots.js';
import { absent, changed } from './unreadable.js';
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

export function readSlot(reading: ValueReading, slot: ValueSlot, scope: ReadScope): unknown[] {
  const { conversion, optional, otherwise, many } = reading;
  const name = slotInWords({ ...slot, label: slot.label && scope.fill(slot.label) }, scope.key);
  const mayLack = optional || otherwise !== undefined || many !== undefined;
  const exact = picksFor(slot, scope, many === true);
  const picks = mayLack ? exact : withVariants(slot, exact, scope);
  checkPicks(slot, picks, scope);
  if (many === undefined && scope.taken) {
    const field = { key: scope.key, slot, mayLack, picks };
    for (const other of scope.taken) checkOverlap(field, other);
    scope.taken.push(field);
  }
  const isFound = picks.some(Boolean);
  picks.forEach((pick, index) => {
    if (pick) return;
    if (!mayLack) throw absent(`${name} is missing${isFound ? ' from a record' : ''}`);
    checkAbsent(scope, index, slot, isFound && foundBy(slot) !== 'position');
  });
  const converted = (texts: (string | undefined)[]): unknown[] => {
    const result = convert(conversion, texts, scope.lang);
    if ('why' in result) throw changed(`in ${name}, ${result.why}`);
    return result.values;
  };
  if (many !== undefined) {
    const isSeveral = (pick: SlotValue): boolean =>
      pick !== undefined &&
      (piecesOf(pick.content).length > 1 || (pick.all ?? [pick.text]).some((text) => LIST_MARK.test(text)));
    const several = reading.lone && picks.find(isSeveral);
    if (several) throw changed(`${quote(several.text)} may be several values`);
    return picks.map((pick) => converted(textsIn(pick, many)));
  }
  const [pictured] = mayLack ? picks.flatMap((pick) => (pick?.text === '' ? namesIn(pick.content) : [])) : [];
  if (pictured !== undefined) throw changed(`${name} has no text, but a picture called ${quote(pictured)}`);
  const values = converted(picks.map((pick) => (mayLack && pick?.text === '' ? undefined : pick?.text)));
  const blank = values.indexOf(undefined);
  if (blank < 0) return values;
  if (!mayLack) throw changed(`${name} has ${quote(picks[blank]?.text ?? '')}, and the schema needs a value`);
  return values.map((value) => value ?? otherwise);
}
