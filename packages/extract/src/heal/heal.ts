// Heals a recipe for a page that was restyled. A header or a label that has gone is never guessed.

import type { Part } from '@engram/protocol/snapshot';
import { listLocatorOf } from '../learn/lists.js';
import { contentOf, familiesIn, type ItemRun, type ListFamily, type ListItem } from '../page/lists.js';
import { isUnderSameHeading } from '../place.js';
import {
  type ListReading,
  type Reading,
  type Recipe,
  readingsIn,
  slotsIn,
  type ValueReading,
  type ValueSlot,
} from '../recipe/recipe.js';
import type { ReadContext } from '../run/context.js';
import { bestMatchingRuns, recordsIn, runsAt } from '../run/lists.js';
import { familiarity, fullestOf, knownIn, MIN_FAMILIARITY, valuesIn } from '../run/novelty.js';
import { read, runRecipe } from '../run/read.js';
import { attempt, ifReadable, Unreadable } from '../run/unreadable.js';
import { type HealContext, healSlot, keepIfReadable } from './slots.js';

const MAX_RECORDS = 60;

/** Heals one record's readings together, since each value that is found leaves fewer candidates for the next. */
function healReadings(readings: [string, Reading][], context: HealContext): Reading[] | undefined {
  const leaves = (key: string, reading: Reading): [string, Reading][] =>
    reading.kind === 'object' ? reading.fields.flatMap(([name, field]) => leaves(name, field)) : [[key, reading]];
  const all = readings.flatMap(([key, reading]) => leaves(key, reading));
  const wanted = all.flatMap(([key, reading]) =>
    reading.kind === 'value' ? reading.slots.map((slot) => ({ key, slot, many: reading.many === true })) : [],
  );
  const found = new Map<ValueSlot, ValueSlot | undefined>();
  const byLocation = new Map<string, ValueSlot | undefined>();
  // A pass runs twice, since a slot that is found late may settle one that came before it.
  for (const pass of ['unchanged', 'evidence', 'evidence', 'elimination', 'elimination']) {
    for (const each of wanted.filter(({ slot }) => !found.get(slot))) {
      // Two fields may be read from one text.
      const { column, label, finders, aspect, group } = each.slot;
      const location = JSON.stringify([column, label, finders, aspect, group]);
      const healed =
        pass === 'unchanged'
          ? keepIfReadable(each, context)
          : (byLocation.get(location) ?? healSlot(each, context, pass === 'elimination'));
      found.set(each.slot, healed);
      byLocation.set(location, healed);
    }
  }
  const lists = new Map(
    all.flatMap(([key, reading]) =>
      reading.kind === 'list' ? [[reading as Reading, healNestedList(reading, key, context)] as const] : [],
    ),
  );
  // In a restyled record everything looks new, so an absent field cannot be confirmed as still absent.
  if (
    [...found.values(), ...lists.values()].includes(undefined) ||
    (context.restyled && all.some(([, { kind }]) => kind === 'absent'))
  )
    return undefined;
  const rebuilt = (reading: Reading): Reading => {
    if (reading.kind === 'object')
      return { ...reading, fields: reading.fields.map(([key, field]) => [key, rebuilt(field)]) };
    return reading.kind === 'value'
      ? { ...reading, slots: reading.slots.map((slot) => found.get(slot) as ValueSlot) }
      : (lists.get(reading) ?? reading);
  };
  return readings.map(([, reading]) => rebuilt(reading));
}

function healContextOf(items: ListItem[], known: readonly string[], context: ReadContext): HealContext {
  const familiar = items.reduce((sum, item) => sum + familiarity(item, known), 0) / items.length;
  const restyled = familiar < MIN_FAMILIARITY;
  return { ...context, items, restyled, claimed: [], isAnchored: false, usesSchemaNames: false };
}

/**
 * A heal must not accept new markup as known, unless all of it is new. Even then only complete records count, since one
 * that lacks a value may show it in a new way.
 */
function knownFor(reading: Reading, context: HealContext, before: readonly string[]): string[] {
  if (!context.restyled || readingsIn(reading).some(({ kind }) => kind === 'absent')) return [...before];
  const full = context.items.filter((_, at) => context.claimed.every((picks) => picks[at]));
  return knownIn(full);
}

/** Whether these items are only wrappers around the real records. Reading them would give just the first of each. */
function wrapsRecords(items: ListItem[], { item }: ListReading): boolean {
  const fields = Math.max(2, slotsIn(item).length);
  // A card's header and footer may also be similar siblings, but they show different kinds of value.
  const isList = ({ items: inner }: ItemRun): boolean => {
    const full = inner.filter((each) => valuesIn(each).length >= fields);
    return full.slice(1).some((each, at) => familiarity(each, knownIn([full[at] as ListItem])) >= 0.3);
  };
  return (
    readingsIn(item).every(({ kind }) => kind !== 'list') &&
    items.some((each) => familiesIn(contentOf(each)).some(({ runs }) => runs.some(isList)))
  );
}

function healList(
  list: ListReading,
  key: string,
  family: ListFamily,
  root: Part,
  context: ReadContext,
): ListReading | undefined {
  const isNested = root !== context.page;
  const runs = ifReadable(() => runsAt({ ...list, spread: list.spread ?? 'containers' }, family, context)) ?? [];
  const items = recordsIn(runs).slice(0, MAX_RECORDS);
  const locator = items.length > 0 && !wrapsRecords(items, list) && listLocatorOf({ family, runs }, root, key, context);
  if (!locator || (locator.record?.nested && !list.record?.nested && !isNested)) return undefined;
  const healing = healContextOf(items, list.known ?? [], context);
  const { where = [] } = list;
  const [item, ...fields] =
    healReadings([[key, list.item], ...where.map(({ field }): [string, Reading] => ['', field])], healing) ?? [];
  const isSamePlace =
    list.place.heading !== undefined &&
    runs.every(({ ancestry }) => isUnderSameHeading(list.place, ancestry, context.fill));
  if (!item || !(healing.isAnchored || (isSamePlace && items.length > 1 && healing.claimed.length > 1)))
    return undefined;
  const filters = where.map((filter, at) => ({ ...filter, field: fields[at] as ValueReading }));
  const { layout, columns, record } = locator;
  const spread = list.spread === 'headings' ? list.spread : locator.spread;
  return {
    ...list,
    layout,
    columns,
    record,
    spread,
    item,
    where: list.where && filters,
    known: knownFor(item, healing, list.known ?? []),
    place: isNested ? list.place : { ...list.place, apart: list.place.apart ?? locator.place.apart },
  };
}

/** Heals a list inside each record. Wrappers can yield several candidates for one list, and those must agree. */
function healNestedList(list: ListReading, key: string, context: HealContext): ListReading | undefined {
  const { items } = context;
  const valuesBy = (each: ListReading, known: string[]): unknown[] | undefined =>
    ifReadable(() => read(each, { items, known, key }, context));
  const sizeOf = (values: unknown[] | undefined): number => values?.flat().length ?? 0;
  const known = knownIn(items);
  if (sizeOf(valuesBy(list, known)) > 0) return list;
  const root = contentOf(fullestOf(items));
  // While the original list is still there unchanged, no other may replace it.
  const [original] = ifReadable(() => bestMatchingRuns(list, root, context)[0]) ?? [];
  const isUnchanged =
    original !== undefined &&
    original.items.length > 0 &&
    !healContextOf(original.items.slice(0, MAX_RECORDS), list.known ?? [], context).restyled;
  const healed = familiesIn(root)
    .filter(({ runs }) => !isUnchanged || runs.includes(original))
    .flatMap((family) => {
      const each = family.kind === 'columns' ? undefined : healList(list, key, family, root, context);
      const values = each && valuesBy(each, known);
      return each && values && sizeOf(values) > 0 ? { each, values } : [];
    });
  const [best, ...others] = healed.sort((a, b) => sizeOf(b.values) - sizeOf(a.values));
  if (!best) return undefined;
  const records = new Set(best.values.flat().map((value) => JSON.stringify(value)));
  if (others.some(({ values }) => values.flat().some((value) => !records.has(JSON.stringify(value))))) return undefined;
  context.isAnchored = true;
  return best.each;
}

/** A recipe that reads the page as it is now. */
export function healRecipe(recipe: Recipe, context: ReadContext): Recipe | undefined {
  const healing = healContextOf([{ part: context.page }], recipe.known ?? [], context);
  const [reading] = healReadings([['', recipe.reading]], healing) ?? [];
  if (!reading || !healing.isAnchored) return undefined;
  // If every value is found as before and the recipe still fails, the markup was not the problem.
  const miss = attempt(() => runRecipe(recipe, context));
  const shape = (each: Reading): string => JSON.stringify(each, (key, value) => (key === 'known' ? undefined : value));
  if (miss instanceof Unreadable && miss.reason !== 'absent' && shape(reading) === shape(recipe.reading))
    return undefined;
  const healed = { ...recipe, reading, known: recipe.known && knownFor(reading, healing, recipe.known) };
  return ifReadable(() => runRecipe(healed, context)) === undefined ? undefined : healed;
}
