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
import { bestMatchingRuns, recordsIn, runsAt } from '../run/lists.js';
import { familiarity, fullestOf, knownIn, MIN_FAMILIARITY, valuesIn } from '../run/novelty.js';
import { read, runRecipe } from '../run/read.js';
import type { ReadScope } from '../run/scope.js';
import { attempt, ifReadable, Unreadable } from '../run/unreadable.js';
import { type HealScope, healSlot, keepIfReadable } from './slots.js';

const MAX_RECORDS = 60;

/** Heals one record's readings together, since each value that is found leaves fewer candidates for the next. */
function healReadings(readings: [string, Reading][], scope: HealScope): Reading[] | undefined {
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
          ? keepIfReadable(each, scope)
          : (byLocation.get(location) ?? healSlot(each, scope, pass === 'elimination'));
      found.set(each.slot, healed);
      byLocation.set(location, healed);
    }
  }
  const lists = new Map<Reading, Reading | undefined>();
  for (const [key, reading] of all)
    if (reading.kind === 'list') lists.set(reading, healNestedList(reading, key, scope));
  if ([...found.values(), ...lists.values()].includes(undefined)) return undefined;
  // In a restyled record everything looks new, so an absent field cannot be confirmed as still absent.
  if (scope.restyled && all.some(([, { kind }]) => kind === 'absent')) return undefined;
  const rebuilt = (reading: Reading): Reading => {
    if (reading.kind === 'object')
      return { ...reading, fields: reading.fields.map(([key, field]) => [key, rebuilt(field)]) };
    return reading.kind === 'value'
      ? { ...reading, slots: reading.slots.map((slot) => found.get(slot) as ValueSlot) }
      : (lists.get(reading) ?? reading);
  };
  return readings.map(([, reading]) => rebuilt(reading));
}

function healScopeOf(scope: ReadScope, items: ListItem[], known: string[] = []): HealScope {
  const familiar = items.reduce((sum, item) => sum + familiarity(item, known), 0) / items.length;
  const restyled = familiar < MIN_FAMILIARITY;
  return { ...scope, items, known, restyled, claimed: [], isAnchored: false, usesSchemaNames: false };
}

/**
 * A heal must not accept new markup as known, unless all of it is new. Even then only complete records count, since one
 * that lacks a value may show it in a new way.
 */
function knownFor(reading: Reading, scope: HealScope): string[] {
  if (!scope.restyled || readingsIn(reading).some(({ kind }) => kind === 'absent')) return scope.known;
  return knownIn(scope.items.filter((_, at) => scope.claimed.every((picks) => picks[at])));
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

function healList(list: ListReading, family: ListFamily, root: Part, scope: ReadScope): ListReading | undefined {
  const isNested = root !== scope.page;
  const runs = ifReadable(() => runsAt({ ...list, spread: list.spread ?? 'containers' }, family, scope)) ?? [];
  const items = recordsIn(runs).slice(0, MAX_RECORDS);
  const locator = items.length > 0 && !wrapsRecords(items, list) && listLocatorOf({ family, runs }, root, scope);
  if (!locator || (locator.record?.nested && !list.record?.nested && !isNested)) return undefined;
  const healing = healScopeOf(scope, items, list.known);
  const { where = [] } = list;
  const [item, ...fields] =
    healReadings([[scope.key, list.item], ...where.map(({ field }): [string, Reading] => ['', field])], healing) ?? [];
  const isSamePlace =
    list.place.heading !== undefined &&
    runs.every(({ ancestry }) => isUnderSameHeading(list.place, ancestry, scope.fill));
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
    known: knownFor(item, healing),
    place: isNested ? list.place : { ...list.place, apart: list.place.apart ?? locator.place.apart },
  };
}

/** Heals a list inside each record. Wrappers can yield several candidates for one list, and those must agree. */
function healNestedList(list: ListReading, key: string, scope: HealScope): ListReading | undefined {
  const { items } = scope;
  const outer = { ...scope, key, known: knownIn(items) };
  const recordsBy = (each: ListReading): unknown[] => ifReadable(() => read(each, outer))?.flat() ?? [];
  if (recordsBy(list).length > 0) return list;
  const root = contentOf(fullestOf(items));
  // While the original list is still there unchanged, no other may replace it.
  const [original] = ifReadable(() => bestMatchingRuns(list, root, scope)[0]) ?? [];
  const isUnchanged =
    original?.items[0] && !healScopeOf(scope, original.items.slice(0, MAX_RECORDS), list.known).restyled;
  const [best, ...others] = familiesIn(root)
    .filter(({ kind, runs }) => kind !== 'columns' && (!isUnchanged || runs.includes(original)))
    .flatMap((family) => healList(list, family, root, outer) ?? [])
    .map((healed) => ({ healed, records: recordsBy(healed).map((record) => JSON.stringify(record)) }))
    .sort((a, b) => b.records.length - a.records.length);
  const all = new Set(best?.records);
  if (all.size === 0 || others.some(({ records }) => records.some((record) => !all.has(record)))) return undefined;
  scope.isAnchored = true;
  return best?.healed;
}

/** A recipe that reads the page as it is now. */
export function healRecipe(recipe: Recipe, scope: ReadScope): Recipe | undefined {
  const healing = healScopeOf(scope, scope.items, recipe.known);
  const [reading] = healReadings([['', recipe.reading]], healing) ?? [];
  if (!reading || !healing.isAnchored) return undefined;
  // If every value is found as before and the recipe still fails, the markup was not the problem.
  const miss = attempt(() => runRecipe(recipe, scope));
  const shape = (each: Reading): string => JSON.stringify(each, (key, value) => (key === 'known' ? undefined : value));
  if (miss instanceof Unreadable && miss.reason !== 'absent' && shape(reading) === shape(recipe.reading))
    return undefined;
  const healed = { ...recipe, reading, known: recipe.known && knownFor(reading, healing) };
  return ifReadable(() => runRecipe(healed, scope)) === undefined ? undefined : healed;
}
