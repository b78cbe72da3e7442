// A record in another state may have another class for the same value: `title--draft` in place of `title`.
import type { Spot } from '../page/spots.js';
import type { ValueSlot } from '../recipe/recipe.js';
import { formOf, QUALIFIERS, stems } from '../words.js';
import type { ReadScope } from './scope.js';
import { eligibleSpots, matching, type SlotValue } from './slots.js';

const tagAndPosition = ({ traits }: Spot): string => traits.filter((trait) => /^[<#]/.test(trait)).join();

/**
 * Fills the gaps in a required text. The variant must have the same tag and position as the value in another record. A
 * number's variant may well be a different number, and is never taken.
 */
export function withVariants(slot: ValueSlot, picks: SlotValue[], scope: ReadScope): SlotValue[] {
  const [mark, ...more] = slot.finders?.flat() ?? [];
  if (!mark?.startsWith('.') || more.length > 0 || slot.form !== 'text' || picks.every(Boolean)) return picks;
  const spots = eligibleSpots(slot, scope);
  const usual = new Set(matching([mark], spots.flat()).map(tagAndPosition));
  const isVariant = (trait: string): boolean =>
    trait.startsWith(mark) &&
    /^(?:--|__)/.test(trait.slice(mark.length)) &&
    !stems(trait.slice(mark.length)).some((word) => QUALIFIERS.has(word));
  return picks.map((pick, index) => {
    const [only, rival] = pick ? [] : (spots[index] ?? []).filter(({ traits }) => traits.some(isVariant));
    return only?.leaf && !rival && formOf(only.text) === 'text' && usual.has(tagAndPosition(only)) ? only : pick;
  });
}
