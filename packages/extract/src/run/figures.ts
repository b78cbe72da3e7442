// Finds what changes a number's meaning without changing its text.

import { type Content, textOf } from '@engram/protocol/snapshot';
import { NEGATIVE_CLASS, REDUCED_PRICE } from '@engram/protocol/words';
import type { ListItem } from '../page/lists.js';
import { pairsIn } from '../page/pairs.js';
import { isMarked, isPart } from '../page/parts.js';
import { OWN_MARK, spotsIn } from '../page/spots.js';
import type { ValueSlot } from '../recipe/recipe.js';
import { formOf, stems } from '../words.js';
import type { ReadContext } from './context.js';
import { isNewLabel, noveltyIn } from './novelty.js';
import { regionsFor, type SlotValue } from './slots.js';

const isReduced = (text: string): boolean => REDUCED_PRICE.test(stems(text).join(' '));

/** A new second price, which may be the one that now applies. */
export function competingPrice(
  slot: ValueSlot,
  picks: SlotValue[],
  items: ListItem[],
  known: readonly string[],
  { page }: ReadContext,
): string | undefined {
  if (items[0]?.part === page) {
    const isRival = ({ label, value }: { label: string; value: Content }): boolean =>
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
  for (const [index, item] of slot.finders && slot.label === undefined ? items.entries() : []) {
    const rival = noveltyIn(
      item,
      known,
      { ...slot, form: undefined },
      {
        anywhere: true,
        only: ({ text, struck, traits }) =>
          !struck &&
          text !== picks[index]?.text &&
          (traits.includes('=money') ||
            (/\p{Sc} ?\d|\d ?\p{Sc}/u.test(text) && text.length < 30 && isReduced(`${text} ${traits.join(' ')}`))),
      },
    );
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
export function pointsDown(slot: ValueSlot, picks: SlotValue[], items: ListItem[], context: ReadContext): boolean {
  const regions = slot.finders ? regionsFor(slot, items, context) : [];
  return picks.some((pick, index) => {
    if (!pick || (!slot.finders && !isPart(pick.content)) || /^[-−(]/.test(pick.text)) return false;
    const spot = slot.finders && spotsIn(regions[index] ?? '').find(({ content }) => content === pick.content);
    return (
      hasDownMark(spot?.holder ?? pick.content) ||
      (spot?.traits.some((trait) => OWN_MARK.test(trait) && NEGATIVE_CLASS.test(trait.replace('.', '-'))) ?? false)
    );
  });
}
