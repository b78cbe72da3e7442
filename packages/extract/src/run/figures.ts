// Finds what changes a number's meaning without changing its text.

import { type Content, textOf } from '@engram/protocol/snapshot';
import { NEGATIVE_CLASS, REDUCED_PRICE } from '@engram/protocol/words';
import { type LabelPair, pairsIn } from '../page/pairs.js';
import { isMarked, isPart } from '../page/parts.js';
import { OWN_MARK, type Spot, spotsIn } from '../page/spots.js';
import type { ValueSlot } from '../recipe/recipe.js';
import { formOf, stems } from '../words.js';
import { isNewLabel, noveltyIn } from './novelty.js';
import { isWholePage, type ReadScope } from './scope.js';
import { regionsFor, type SlotValue } from './slots.js';

const isReduced = (text: string): boolean => REDUCED_PRICE.test(stems(text).join(' '));

/** A new second price, which may be the one that now applies. */
export function competingPrice(slot: ValueSlot, picks: SlotValue[], scope: ReadScope): string | undefined {
  const { page, items, known } = scope;
  if (isWholePage(scope)) {
    const isRival = ({ label, value }: LabelPair): boolean =>
      formOf(textOf(value)) === 'money' && isNewLabel(label, known);
    return slot.unnamed ? pairsIn(page).find(isRival)?.label : undefined;
  }
  if (slot.column) {
    const headers = (items[0]?.columns ?? []).map((column) => column.join());
    const isFilled = (at: number): boolean => items.some(({ cells }) => formOf(textOf(cells?.[at] ?? '')) === 'money');
    return headers.find(
      (header, at) => isReduced(header) && isNewLabel(header, known) && header !== slot.column?.join() && isFilled(at),
    );
  }
  if (!slot.finders || slot.label !== undefined) return undefined;
  const isPrice = ({ text, traits }: Spot): boolean =>
    traits.includes('=money') ||
    (/\p{Sc} ?\d|\d ?\p{Sc}/u.test(text) && text.length < 30 && isReduced(`${text} ${traits.join(' ')}`));
  for (const [index, item] of items.entries()) {
    const isRival = (spot: Spot): boolean => !spot.struck && spot.text !== picks[index]?.text && isPrice(spot);
    const rival = noveltyIn(item, known, { ...slot, form: undefined }, isRival, true);
    if (rival !== undefined) return rival;
  }
  return undefined;
}

function hasDownMark(content: Content | undefined): boolean {
  return (
    isPart(content) &&
    (isMarked(content, NEGATIVE_CLASS) || /\bdown/.test(content.icon ?? '') || (content.parts ?? []).some(hasDownMark))
  );
}

/** Whether an arrow or a class says that a figure with no sign is below 0. */
export function pointsDown(slot: ValueSlot, picks: SlotValue[], scope: ReadScope): boolean {
  const regions = slot.finders ? regionsFor(slot, scope) : [];
  return picks.some((pick, index) => {
    if (!pick || (!slot.finders && !isPart(pick.content)) || /^[-−(]/.test(pick.text)) return false;
    const spot = slot.finders && spotsIn(regions[index] ?? '').find(({ content }) => content === pick.content);
    return (
      hasDownMark(spot?.holder ?? pick.content) ||
      (spot?.traits.some((trait) => OWN_MARK.test(trait) && NEGATIVE_CLASS.test(trait.replace('.', '-'))) ?? false)
    );
  });
}
