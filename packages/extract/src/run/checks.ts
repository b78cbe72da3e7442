// Checks that throw `Unreadable` when a value, its absence or a list's completeness cannot be trusted.

import { type Part, textOf } from '@engram/protocol/snapshot';
import { bareLabel } from '@engram/protocol/structure';
import { quote, shortDigest } from '@engram/protocol/text';
import { contentOf, type ItemRun, type ListItem } from '../page/lists.js';
import { childrenOf } from '../page/parts.js';
import { type Spot, spotsIn } from '../page/spots.js';
import { type ListReading, slotsIn, type ValueSlot } from '../recipe/recipe.js';
import { formOf, isBlank } from '../words.js';
import { competingPrice, pointsDown } from './figures.js';
import { isFiller } from './lists.js';
import { familiarity, isReordered, MIN_FAMILIARITY, noveltyIn } from './novelty.js';
import { isWholePage, type ReadScope } from './scope.js';
import { foundBy, picksFor, type SlotValue, slotInWords, tryPicks } from './slots.js';
import { absent, attempt, changed, Unreadable } from './unreadable.js';

const STRICT_FORMS = /^(?:money|percent|date|email)$/;

const holds = (value: unknown, text: string): boolean =>
  typeof value === 'object' ? Object.values(value ?? {}).some((each) => holds(each, text)) : value === text;

/** Throws if the record shows something new that may be the missing value. `isFound`: other records have one. */
export function checkAbsent(scope: ReadScope, index: number, slot?: ValueSlot, isFound = false): void {
  const { known, key, slots = [], listed = [] } = scope;
  const item = scope.items[index] as ListItem;
  const isUnread = ({ text }: Spot): boolean =>
    !listed.some((values) => holds(values[index], text)) &&
    !slots.some((other) => tryPicks(other, { ...scope, items: [item] })?.[0]?.text === text);
  const novelty = noveltyIn(item, known, slot, (spot) => !slot || isUnread(spot), isFound);
  if (novelty !== undefined) throw absent(`${slotInWords(slot ?? {}, key)} is missing, and ${quote(novelty)} is new`);
}

/** Whether the slot is found by its position, and most records have changed their order there. */
function hasLostPosition({ finders, aspect = 'text', seen }: ValueSlot, picks: SlotValue[], scope: ReadScope): boolean {
  if (!finders?.[0]?.some((trait) => trait.startsWith('#'))) return false;
  const found = scope.items.slice(0, 20).flatMap((item, index) => (picks[index] ? { ...picks[index], item } : []));
  // Values that it had before show that the position is right, as it is after a heal.
  if (found.every(({ text }) => seen?.includes(shortDigest(text)))) return false;
  const reordered = found.filter(({ item, holder, text }) => {
    const isPicked = (spot: Spot): boolean => spot.holder === holder && spot.aspect === aspect && spot.text === text;
    const spot = spotsIn(contentOf(item)).find(isPicked);
    return spot !== undefined && !spot.listed && isReordered(spot, item, scope.known);
  });
  return reordered.length * 2 > found.length;
}

/** Throws if a slot was found but seems to hold something else now. */
export function checkPicks(slot: ValueSlot, picks: SlotValue[], scope: ReadScope): void {
  const { form = '', finders, column, label, aspect } = slot;
  const name = slotInWords(slot, scope.key);
  const texts = picks.slice(0, 20).flatMap((pick) => (pick && !isBlank(pick.text) ? pick.text : []));
  const areEnough = texts.length > (label === undefined ? 0 : 1);
  if (STRICT_FORMS.test(form) && areEnough && texts.every((text) => formOf(text) !== form))
    throw changed(`${name} now holds ${quote(texts[0] as string)}`);
  const rival = form === 'money' ? competingPrice(slot, picks, scope) : undefined;
  if (rival !== undefined) throw changed(`${name} has ${quote(rival)} beside it, which is new`);
  if (/^(?:money|percent|number)$/.test(form) && !slot.down && pointsDown(slot, picks, scope))
    throw changed(`${name} is now marked as going down, and has no sign`);
  if (!finders || column || label !== undefined) return;
  if (hasLostPosition(slot, picks, scope)) throw changed(`${name} is among values that have changed places`);
  const [prefix = '', ...others] = new Set(texts.map((text) => text.slice(0, text.indexOf(': ') + 1)));
  if (!aspect && texts.length > 1 && others.length === 0 && bareLabel(prefix)?.isFirm && form === 'text')
    throw changed(`${name} has gained a label`);
  if (isWholePage(scope) && familiarity(scope.items[0] as ListItem, scope.known) < MIN_FAMILIARITY)
    throw absent('the page is not of the kind that was learned');
}

/** Throws for a sibling with other markup and most of a record's values, which would be silently left out. */
export function checkStrays(list: ListReading, runs: ItemRun[], scope: ReadScope): void {
  const slots = slotsIn(list.item).filter(({ group }) => !group);
  const isTelling = slots.length > 1 || slots.some((slot) => foundBy(slot) === 'name');
  if (list.layout !== 'cards' || !isTelling) return;
  const members = new Set(runs.flatMap(({ items }) => items.map(({ part }) => part)));
  const isUnderOwnHeading = (list.place.apart ?? list.place.needs) !== undefined;
  for (const container of new Set(runs.map((run) => run.container))) {
    const children = childrenOf(container);
    const isOtherRun = ({ tag }: Part): boolean =>
      tag === list.record?.tag && isUnderOwnHeading && children.some(({ heading }) => heading);
    for (const part of children) {
      if (members.has(part) || part.heading || !textOf(part) || isOtherRun(part) || isFiller({ part }, slots.length))
        continue;
      const found = slots.filter((slot) => {
        const picks = attempt(() => picksFor(slot, { ...scope, items: [{ part }] }));
        return picks instanceof Unreadable ? picks.reason !== 'absent' : picks[0] !== undefined;
      });
      if (found.length * 2 > slots.length)
        throw changed(`${quote(textOf(part))} stands among the records, and is made differently`);
    }
  }
}
