// Heals a recipe for a page that was restyled. A header or a label that has gone is never made up for.

import type { Part } from '@engram/protocol/snapshot';
import { frameOf } from '../learn/lists.js';
import { contentOf, familiesIn, type ItemRun, type ListFamily, type ListItem } from '../page/lists.js';
import { type Intent, isUnderSameHeading } from '../place.js';
import {
  type ListReading,
  type Reading,
  type Recipe,
  type RecordFilter,
  readingsIn,
  slotsIn,
  type ValueSlot,
} from '../recipe/recipe.js';
import { attempt, ifReadable, type ReadContext, Unreadable } from '../run/context.js';
import { likeliest, recordsIn, runsAt } from '../run/lists.js';
import { familiarity, fullestOf, knownIn, LEAST_FAMILIAR, valuesIn } from '../run/novelty.js';
import { read, run } from '../run/read.js';
import { type Bench, intact, mendSlot, type Repair } from './slots.js';

const MOST_RECORDS = 60;

/** Mends the readings of one kind of record together, since each value that is found leaves fewer for the next. */
function mendAll(readings: [string, Reading][], repair: Repair): Reading[] | undefined {
  const leaves = (key: string, reading: Reading): [string, Reading][] =>
    reading.kind === 'object' ? reading.fields.flatMap(([name, field]) => leaves(name, field)) : [[key, reading]];
  const all = readings.flatMap(([key, reading]) => leaves(key, reading));
  const wanted = all.flatMap(([key, reading]) =>
    reading.kind === 'value' ? reading.slots.map((slot) => ({ key, slot, many: reading.many === true })) : [],
  );
  const found = new Map<ValueSlot, ValueSlot | undefined>();
  const byLook = new Map<string, ValueSlot | undefined>();
  for (const way of ['intact', 'evidence', 'evidence', 'elimination', 'elimination']) {
    for (const { key, slot, many } of wanted.filter((each) => !found.get(each.slot))) {
      // Two fields may be read from one text.
      const look = JSON.stringify([slot.column, slot.label, slot.finders, slot.aspect, slot.group]);
      const mended =
        way === 'intact'
          ? intact(slot, key, repair, many)
          : (byLook.get(look) ?? mendSlot(slot, key, repair, many, way === 'elimination'));
      found.set(slot, mended);
      byLook.set(look, mended);
    }
  }
  const lists = new Map(
    all.flatMap(([key, reading]) =>
      reading.kind === 'list' ? [[reading as Reading, mendNested(reading, key, repair)] as const] : [],
    ),
  );
  // Nothing is known of what is new in a restyled record, so nothing can be known to be absent from it.
  if (
    [...found.values(), ...lists.values()].includes(undefined) ||
    (repair.restyled && all.some(([, { kind }]) => kind === 'absent'))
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

function repairOf(items: ListItem[], known: readonly string[], bench: Bench): Repair {
  const familiar = items.reduce((sum, item) => sum + familiarity(item, known), 0) / items.length;
  return {
    context: bench.context,
    intent: bench.intent,
    items,
    restyled: familiar < LEAST_FAMILIAR,
    claimed: [],
    anchors: new Set(),
  };
}

/** A heal must not make a novelty known, unless all is new. Even then, a record that lacks a value may show it in a new way. */
function knownFor(reading: Reading, repair: Repair, before: readonly string[]): string[] {
  if (!repair.restyled || readingsIn(reading).some(({ kind }) => kind === 'absent')) return [...before];
  const full = repair.items.filter((_, at) => repair.claimed.every((picks) => picks[at]));
  return knownIn(full);
}

/** Whether these are only what holds the records, though the first of those could be read through them. */
function wrapsRecords(items: ListItem[], { item }: ListReading): boolean {
  const fields = Math.max(2, slotsIn(item).length);
  // A card's head and foot may be like elements too, but they show unlike things.
  const isList = ({ items: inner }: ItemRun): boolean => {
    const full = inner.filter((each) => valuesIn(each).length >= fields);
    return full.slice(1).some((each, at) => familiarity(each, knownIn([full[at] as ListItem])) >= 0.3);
  };
  return (
    readingsIn(item).every(({ kind }) => kind !== 'list') &&
    items.some((each) => familiesIn(contentOf(each)).some(({ runs }) => runs.some(isList)))
  );
}

function mendWith(
  list: ListReading,
  key: string,
  family: ListFamily,
  root: Part,
  bench: Bench,
): ListReading | undefined {
  const { context } = bench;
  const isNested = root !== context.page;
  const runs = ifReadable(() => runsAt({ ...list, spread: list.spread ?? 'containers' }, family, context)) ?? [];
  const items = recordsIn(runs).slice(0, MOST_RECORDS);
  const frame = items.length > 0 && !wrapsRecords(items, list) && frameOf({ family, runs }, root, key, bench);
  if (!frame || (frame.record?.nested && !list.record?.nested && !isNested)) return undefined;
  const repair = repairOf(items, list.known ?? [], bench);
  const { where = [] } = list;
  const [item, ...fields] =
    mendAll([[key, list.item], ...where.map(({ field }): [string, Reading] => ['', field])], repair) ?? [];
  const isSamePlace =
    list.place.heading !== undefined &&
    runs.every(({ ancestry }) => isUnderSameHeading(list.place, ancestry, context.fill));
  if (!item || (repair.anchors.size === 0 && !(isSamePlace && items.length > 1 && repair.claimed.length > 1)))
    return undefined;
  const tests = where.map((test, at) => ({ ...test, field: fields[at] }) as RecordFilter);
  const { layout, columns, record } = frame;
  const spread = list.spread === 'headings' ? list.spread : frame.spread;
  return {
    ...list,
    layout,
    columns,
    record,
    spread,
    item,
    where: list.where && tests,
    known: knownFor(item, repair, list.known ?? []),
    place: isNested ? list.place : { ...list.place, apart: list.place.apart ?? frame.place.apart },
  };
}

/** The list as it is in the scope's records now. Wrappers make several lists of one, and those must read alike. */
function mendNested(list: ListReading, key: string, repair: Repair): ListReading | undefined {
  const { items, context } = repair;
  const valuesBy = (each: ListReading, known: string[]): unknown[] | undefined =>
    ifReadable(() => read(each, { items, known, key }, context));
  const sizeOf = (values: unknown[] | undefined): number => values?.flat().length ?? 0;
  const known = knownIn(items);
  if (sizeOf(valuesBy(list, known)) > 0) return list;
  const root = contentOf(fullestOf(items));
  // While the list stands as it was made, no other can take its place.
  const [standing] = ifReadable(() => likeliest(list, root, context)[0]) ?? [];
  const stands =
    standing !== undefined &&
    standing.items.length > 0 &&
    !repairOf(standing.items.slice(0, MOST_RECORDS), list.known ?? [], repair).restyled;
  const mended = familiesIn(root)
    .filter(({ runs }) => !stands || runs.includes(standing))
    .flatMap((family) => {
      const each = family.kind === 'columns' ? undefined : mendWith(list, key, family, root, repair);
      const values = each && valuesBy(each, known);
      return each && values && sizeOf(values) > 0 ? { each, values } : [];
    });
  const [best, ...others] = mended.sort((a, b) => sizeOf(b.values) - sizeOf(a.values));
  if (!best) return undefined;
  const records = new Set(best.values.flat().map((value) => JSON.stringify(value)));
  if (others.some(({ values }) => values.flat().some((value) => !records.has(JSON.stringify(value))))) return undefined;
  repair.anchors.add({});
  return best.each;
}

/** A recipe that reads the page as it is now. */
export function mend(recipe: Recipe, context: ReadContext, intent: Intent): Recipe | undefined {
  const repair = repairOf([{ part: context.page }], recipe.known ?? [], { context, intent });
  const [reading] = mendAll([['', recipe.reading]], repair) ?? [];
  if (!reading || repair.anchors.size === 0) return undefined;
  // If every value is found as before, and was doubted even so, the markup was not the trouble.
  const miss = attempt(() => run(recipe, context));
  const look = (each: Reading): string => JSON.stringify(each, (key, value) => (key === 'known' ? undefined : value));
  if (miss instanceof Unreadable && miss.sort === 'changed' && look(reading) === look(recipe.reading)) return undefined;
  const mended = { ...recipe, reading, known: recipe.known && knownFor(reading, repair, recipe.known) };
  return ifReadable(() => run(mended, context)) === undefined ? undefined : mended;
}
