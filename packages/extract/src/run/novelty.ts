// A value is taken to be absent only if its record shows nothing new that could be it.

import { textOf } from '@engram/protocol/snapshot';
import { shortDigest } from '@engram/protocol/text';
import { STAND_IN_TEXT } from '@engram/protocol/words';
import { contentOf, type ListItem } from '../page/lists.js';
import { pairsIn } from '../page/pairs.js';
import { piecesOf } from '../page/parts.js';
import { type Aspect, markupSignature, type Spot, spotsIn } from '../page/spots.js';
import type { ValueSlot } from '../recipe/recipe.js';
import { formOf, isBlank } from '../words.js';

const MAX_SAMPLED = 300;
const MAX_KNOWN = 800;
/** With a lower `familiarity`, the markup is not that which was learned. */
export const MIN_FAMILIARITY = 0.5;

const isPlaceholder = (text: string): boolean => isBlank(text) || STAND_IN_TEXT.test(text);
const ofLabel = (label: string): string => shortDigest(`label ${label}`);
const ofSpot = (spot: Spot): string =>
  shortDigest(markupSignature(spot).replace(/\W/g, (mark) => `x${mark.charCodeAt(0)}`));

/** An element's markup together with its kind of text, in which "Call us" and "$5" differ. */
function ofShape(spot: Spot): string {
  const has = [/\d/, /@/, /\p{Sc}/u].map((sign) => Number(sign.test(spot.text)));
  return shortDigest(`${ofSpot(spot)} ${formOf(spot.text)} ${has.join('')}`);
}

/** The same without the position, since a missing value shifts those that follow it. */
const ofSort = (spot: Spot): string => ofShape({ ...spot, listed: true });

export function isNewLabel(label: string, known: readonly string[]): boolean {
  return !known.includes(ofLabel(label));
}

export function valuesIn(item: ListItem, aspect?: Aspect): Spot[] {
  const values = spotsIn(contentOf(item)).filter(({ leaf, tool, text }) => leaf && !tool && !isPlaceholder(text));
  return aspect ? values.filter((spot) => spot.aspect === aspect) : values;
}

/** The record that has the most values. */
export function fullestOf(items: ListItem[]): ListItem {
  return items.reduce((best, item) => (valuesIn(item).length > valuesIn(best).length ? item : best));
}

function filledColumns({ cells = [], columns = [] }: ListItem): string[] {
  return columns
    .filter((_, index) => !isPlaceholder(textOf(cells[index] ?? '')))
    .map((headers) => ofLabel(headers.join()));
}

/** What these records show, as digests of markup, labels and headers. */
export function knownIn(items: ListItem[]): string[] {
  const shown = items
    .slice(0, MAX_SAMPLED)
    .flatMap((item) => [
      ...filledColumns(item),
      ...valuesIn(item).flatMap((spot) => [ofSpot(spot), ofShape(spot), ofSort(spot)]),
      ...pairsIn(contentOf(item)).flatMap(({ label, declared, value }) =>
        (declared || items.length === 1) && !isPlaceholder(textOf(value)) ? ofLabel(label) : [],
      ),
    ]);
  return [...new Set(shown)].slice(0, MAX_KNOWN);
}

/** The share of a record's values whose markup is known. */
export function familiarity(item: ListItem, known: readonly string[]): number {
  const prints = new Set(valuesIn(item).map(ofSpot));
  return [...prints].filter((print) => known.includes(print)).length / Math.max(1, prints.size);
}

const positionOf = ({ traits }: Spot): string => traits.find((trait) => trait.startsWith('#')) ?? '';

/**
 * Whether a sibling has moved to, from or past this value's position. It has moved if its markup is new where it stands,
 * and is known at a position that something else now holds.
 */
export function isReordered(spot: Spot, item: ListItem, known: readonly string[]): boolean {
  const rowOf = (each: Spot): string => positionOf(each).replace(/\d+(?=\/\d+$)/, '');
  const siblings = spotsIn(contentOf(item)).filter(
    (each) => each.aspect === spot.aspect && rowOf(each) === rowOf(spot),
  );
  const own = siblings.indexOf(spot);
  const hasLeft = (moved: Spot, other: Spot): boolean => {
    const traits = moved.traits.map((trait) => (trait.startsWith('#') ? positionOf(other) : trait));
    const before = ofSpot({ ...moved, traits });
    return known.includes(before) && before !== ofSpot(other);
  };
  return siblings.some(
    (moved, to) =>
      !known.includes(ofSpot(moved)) &&
      siblings.some((other, from) => Math.min(from, to) <= own && own <= Math.max(from, to) && hasLeft(moved, other)),
  );
}

/**
 * The text of something new in the record that could be the slot's value. With no slot, that is anything new. With
 * `mayMove`, a value that has only moved is not new.
 */
export function noveltyIn(
  item: ListItem,
  known: readonly string[],
  slot: ValueSlot | undefined,
  only: (spot: Spot) => boolean,
  mayMove: boolean,
): string | undefined {
  if (!slot && item.columns && filledColumns(item).some((column) => !known.includes(column)))
    return 'a value in another column';
  const label =
    slot?.finders && !slot.label
      ? undefined
      : pairsIn(contentOf(item)).find(
          ({ label: text, declared, value, holder }) =>
            (declared || (slot?.label && !holder?.heading && piecesOf(value).length <= 2)) &&
            !isPlaceholder(textOf(value)) &&
            !known.includes(ofLabel(text)) &&
            text !== slot?.label &&
            (declared || !item.group),
        )?.label;
  const isNew = (spot: Spot): boolean =>
    !known.includes((slot ? ofSpot : ofShape)(spot)) && !(mayMove && known.includes(ofSort(spot)));
  const couldBeIt = ({ aspect, traits }: Spot): boolean =>
    !slot || (aspect === (slot.aspect ?? 'text') && (!slot.form || traits.includes(`=${slot.form}`)));
  return label ?? valuesIn(item).find((spot) => couldBeIt(spot) && only(spot) && isNew(spot))?.text;
}
