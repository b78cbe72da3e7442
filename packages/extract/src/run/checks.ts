// Checks that throw `Unreadable` when a value, its absence or a list's completeness cannot be trusted.

import { type Part, textOf } from '@engram/protocol/snapshot';
import { quote } from '@engram/protocol/text';
import type { ItemRun, ListItem } from '../page/lists.js';
import { childrenOf } from '../page/parts.js';
import type { Spot } from '../page/spots.js';
import { type ListReading, slotsIn, type ValueSlot } from '../recipe/recipe.js';
import { formOf, isBlank } from '../words.js';
import type { ReadContext } from './context.js';
import { competingPrice, pointsDown } from './figures.js';
import { isFiller } from './lists.js';
import { familiarity, MIN_FAMILIARITY, noveltyIn } from './novelty.js';
import { foundBy, picksFor, type SlotValue, slotInWords } from './slots.js';
import { attempt, ifReadable, Unreadable } from './unreadable.js';

/** The records that are being read, and what they showed when the recipe was learned. */
export interface Records {
  items: ListItem[];
  known: readonly string[];
  key: string;
  /** The slots of sibling fields. What they read does not count as new. */
  slots?: ValueSlot[];
  /** Likewise, what each sibling list read in each record. */
  listed?: unknown[][];
}

const STRICT_FORMS = /^(?:money|percent|date|email)$/;

const holds = (value: unknown, text: string): boolean =>
  typeof value === 'object' ? Object.values(value ?? {}).some((each) => holds(each, text)) : value === text;

/**
 * Throws if the record shows something new that may be the missing value. With `anywhere`, other records prove that the
 * slot still works, so a value that has only moved is not new.
 */
export function checkAbsent(
  { items, known, key, slots = [], listed = [] }: Records,
  index: number,
  context: ReadContext,
  slot?: ValueSlot,
  anywhere = false,
): void {
  const item = items[index] as ListItem;
  const isUnread = ({ text }: Spot): boolean =>
    !listed.some((values) => holds(values[index], text)) &&
    !slots.some((other) => ifReadable(() => picksFor(other, [item], context, key)[0])?.text === text);
  const novelty = noveltyIn(item, known, slot, { anywhere, only: (spot) => !slot || isUnread(spot) });
  if (novelty !== undefined)
    throw new Unreadable('absent', `${slotInWords(slot ?? {}, key)} is missing, and ${quote(novelty)} is new`);
}

/** Throws if a slot was found but seems to hold something else now. */
export function checkPicks(
  slot: ValueSlot,
  picks: SlotValue[],
  { items, known, key }: Records,
  context: ReadContext,
): void {
  const { form, finders, column, label, aspect } = slot;
  const texts = picks.slice(0, 20).flatMap((pick) => (pick && !isBlank(pick.text) ? pick.text : []));
  const fail = (why: string): never => {
    throw new Unreadable('changed', `${slotInWords(slot, key)} ${why}`);
  };
  if (
    form &&
    STRICT_FORMS.test(form) &&
    texts.length > 0 &&
    texts.every((text) => formOf(text) !== form) &&
    (texts.length > 1 || label === undefined)
  )
    fail(`now holds ${quote(texts[0] as string)}`);
  const rival = form === 'money' ? competingPrice(slot, picks, items, known, context) : undefined;
  if (rival !== undefined) fail(`has ${quote(rival)} beside it, which is new`);
  if (/^(?:money|percent|number)$/.test(form ?? '') && !slot.down && pointsDown(slot, picks, items, context))
    fail('is now marked as going down, and has no sign');
  if (!finders || column || label !== undefined) return;
  const prefixes = new Set(texts.map((text) => /^[^:]{2,24}: /.exec(text)?.[0]));
  if (!aspect && texts.length > 1 && prefixes.size === 1 && !prefixes.has(undefined) && form === 'text')
    fail('has gained a label');
  const [page] = items;
  if (page?.part === context.page && familiarity(page, known) < MIN_FAMILIARITY)
    throw new Unreadable('absent', 'the page is not of the kind that was learned');
}

/** Throws for a sibling with other markup and most of a record's values, which would be silently left out. */
export function checkStrays(list: ListReading, runs: ItemRun[], context: ReadContext): void {
  const slots = slotsIn(list.item).filter(({ group }) => !group);
  const isTelling = slots.length > 1 || slots.some((slot) => foundBy(slot) === 'name');
  if (list.layout !== 'cards' || !isTelling) return;
  const members = new Set(runs.flatMap(({ items }) => items.map(({ part }) => part)));
  const tag = list.record?.tag;
  for (const container of new Set(runs.map((run) => run.container))) {
    const isOtherRun = (part: Part): boolean =>
      part.tag === tag &&
      (list.place.apart ?? list.place.needs) !== undefined &&
      childrenOf(container).some(({ heading }) => heading);
    for (const part of childrenOf(container)) {
      if (members.has(part) || part.heading || !textOf(part) || isOtherRun(part) || isFiller({ part }, slots.length))
        continue;
      const found = slots.filter((slot) => {
        const picks = attempt(() => picksFor(slot, [{ part }], context, ''));
        return picks instanceof Unreadable ? picks.reason !== 'absent' : picks[0] !== undefined;
      });
      if (found.length * 2 > slots.length)
        throw new Unreadable('changed', `${quote(textOf(part))} stands among the records, and is made differently`);
    }
  }
}
