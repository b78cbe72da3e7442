// A record in another state may have another class for the same value: `title--draft` in place of `title`.
import type { ListItem } from '../page/lists.js';
import type { Spot } from '../page/spots.js';
import type { ValueSlot } from '../recipe/recipe.js';
import { formOf, QUALIFIERS, stems } from '../words.js';
import type { ReadContext } from './context.js';
import { candidatesIn, matching, type Picked, regionsFor } from './slots.js';

const standOf = ({ traits }: Spot): string => traits.filter((trait) => /^[<#]/.test(trait)).join();

/**
 * Fills the gaps in a text that every record must have. The variant must stand just as the value does in another
 * record. A figure's variant may well be another figure, and is never taken.
 */
export function withVariants(slot: ValueSlot, picks: Picked[], items: ListItem[], context: ReadContext): Picked[] {
  const [mark, ...more] = slot.finders?.flat() ?? [];
  if (!mark?.startsWith('.') || more.length > 0 || slot.form !== 'text' || picks.every(Boolean)) return picks;
  const spots = regionsFor(slot, items, context).map((region) =>
    region === undefined ? [] : candidatesIn(slot, region, context),
  );
  const stands = new Set(matching([mark], spots.flat()).map(standOf));
  const isVariant = (trait: string): boolean =>
    trait.startsWith(mark) &&
    /^(?:--|__)/.test(trait.slice(mark.length)) &&
    !stems(trait.slice(mark.length)).some((word) => QUALIFIERS.has(word));
  return picks.map((pick, index) => {
    const [only, rival] = pick ? [] : (spots[index] ?? []).filter(({ traits }) => traits.some(isVariant));
    return only?.leaf && !rival && formOf(only.text) === 'text' && stands.has(standOf(only)) ? only : pick;
  });
}
