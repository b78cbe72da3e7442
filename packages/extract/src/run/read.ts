// Runs a recipe, a column at a time. It throws `Unreadable` for anything that it cannot be sure of.

import { isLoading, type Part, textOf } from '@engram/protocol/snapshot';
import { quote, spelledAlike } from '@engram/protocol/text';
import { contentOf, familiesIn, type ItemRun, type ListItem } from '../page/lists.js';
import { placeInWords } from '../place.js';
import { type ListReading, type Reading, type Recipe, slotsIn } from '../recipe/recipe.js';
import { containsPhrase } from '../words.js';
import { checkAbsent, checkStrays } from './checks.js';
import { bestMatchingRuns, emptyContainer, hasEmptyMessageAt, hasSignature, isFiller, severalLists } from './lists.js';
import { familiarity, MIN_FAMILIARITY } from './novelty.js';
import { inRecords, isWholePage, type ReadScope } from './scope.js';
import { absent, changed, ifReadable } from './unreadable.js';
import { readSlot } from './values.js';

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

function compares(value: unknown, is: '<' | '<=' | '>' | '>=', limit: number): boolean {
  if (typeof value !== 'number') return false;
  return { '<': value < limit, '<=': value <= limit, '>': value > limit, '>=': value >= limit }[is];
}

/** The records of the runs that the list keeps. */
function keptOf(list: ListReading, runs: ItemRun[], scope: ReadScope): ListItem[] {
  const { where = [], take, gives, known } = list;
  const fields = slotsIn(list.item).length;
  const all = runs
    .flatMap(({ items }) => items)
    .filter((item) => (!item.summary || (gives === 'one' && where.length > 0)) && !isFiller(item, fields));
  let items = all;
  for (const { field, is, than } of where) {
    const wanted = scope.fill(than);
    const limit = wanted.trim() === '' ? Number.NaN : Number(wanted);
    if (is !== '=' && Number.isNaN(limit)) throw changed(`${quote(wanted)} is not a plain number`);
    const values = read(field, inRecords(scope, items, known));
    items = items.filter((_, at) =>
      is === '=' ? spelledAlike(String(values[at] ?? ''), wanted) : compares(values[at], is, limit),
    );
  }
  const equality = where.find(({ is }) => is === '=');
  if (equality && gives !== 'one') {
    const wanted = scope.fill(equality.than);
    const texts = read(equality.field, inRecords(scope, all, known)).map((value) => String(value ?? ''));
    // "Partly shipped" may or may not be among "the shipped orders".
    const near = texts.find((text) => !spelledAlike(text, wanted) && containsPhrase(text, wanted));
    if (near) throw changed(`${quote(near)} is close to what was asked for`);
  }
  return take === undefined ? items : take < 0 ? items.slice(take) : items.slice(0, take);
}

/** The list's runs in one record, or in the page. None if it has no records there. */
function runsFor(list: ListReading, scope: ReadScope, index: number): ItemRun[] {
  const root = contentOf(scope.items[index] as ListItem);
  const [runs, ...equals] = bestMatchingRuns(list, root, scope);
  if (runs && equals.length === 0) return runs;
  if (runs) {
    const textsOf = (each: ItemRun[] = []): string[] =>
      each.flatMap(({ items }) => items.map((item) => textOf(contentOf(item))));
    // Plain elements of one tag make many lists, of which only one may have the recipe's values.
    const [only, ...rivals] = [runs, ...equals].filter((each) =>
      ifReadable(() => read(list.item, inRecords(scope, keptOf(list, each, scope), list.known))),
    );
    if (rivals.some((rival) => !same(textsOf(rival), textsOf(only)))) throw severalLists(list, scope);
    return only ?? runs;
  }
  if (root !== scope.page) {
    const { apart, needs } = list.place;
    if (!apart && !needs && familiesIn(root).some((family) => hasSignature(list, family)))
      throw changed(`the list for ${quote(scope.key)} has moved`);
    checkAbsent(scope, index, slotsIn(list).length === 1 ? slotsIn(list)[0] : {});
  } else {
    const container = emptyContainer(list, scope);
    if (!container && !hasEmptyMessageAt(list, scope))
      throw absent(`the ${list.columns ? 'table' : 'list'}${placeInWords(list.place, scope.fill)} is gone`);
    scope.noticed.loading ||= container !== undefined && isLoading(container);
  }
  return [];
}

/** The list's records in one of the scope's. It notes the list's state as it goes. */
function recordsAt(list: ListReading, scope: ReadScope, index: number): ListItem[] {
  const { noticed, fill } = scope;
  const runs = runsFor(list, scope, index);
  checkStrays(list, runs, scope);
  const kept = keptOf(list, runs, scope);
  if (isWholePage(scope))
    noticed.listed = {
      texts: (which) =>
        (which === 'kept' ? kept : runs.flatMap(({ items }) => items)).map((item) => textOf(contentOf(item))),
      isLimited: list.take !== undefined,
    };
  noticed.partial ||= runs.some(({ container, outer }) => container.window ?? outer?.window);
  noticed.loading ||= runs.some(({ container, ancestry }) => ancestry.busy || isLoadingAtEnds(container));
  if (isWholePage(scope) && kept.length === 0 && keptOf({ ...list, where: [] }, runs, scope).length === 0) {
    const said = hasEmptyMessageAt(list, scope);
    // An unrecognised message in an empty table may be an error.
    const message = runs.map(({ container }) => textOf(container.table?.rows[0]?.[0] ?? '')).find(Boolean);
    if (message && !said && runs.every(({ items }) => items.length === 0))
      throw absent(`the table says ${quote(message)}`);
    noticed.empty = said && noticed.empty !== 'bare' ? 'said' : 'bare';
  }
  if (list.gives !== 'one' || kept.length === 1) return kept;
  const wanted = list.where?.map(({ than }) => ` for ${quote(fill(than))}`).join('') ?? '';
  throw kept.length === 0 ? absent(`there is no record${wanted}`) : changed(`there is more than one record${wanted}`);
}

function readList(list: ListReading, scope: ReadScope): unknown[] {
  const groups = scope.items.map((_, index) => recordsAt(list, scope, index));
  const values = read(list.item, inRecords(scope, groups.flat(), list.known));
  let at = 0;
  return groups.map(({ length }) => {
    const own = values.slice(at, at + length);
    at += length;
    if (list.gives !== 'map') return list.gives === 'one' ? own[0] : own;
    const entries = (own as { key: string; value: unknown }[]).map((entry) => [entry.key, entry.value] as const);
    if (new Map(entries).size < entries.length) throw changed('a label stands twice');
    return Object.fromEntries(entries);
  });
}

/** Loading placeholders either fill a list or follow the records that it has so far. */
function isLoadingAtEnds({ table, parts = [], role }: Part): boolean {
  const records = table ? table.rows : parts.map((part) => [part]);
  const isPlaceholder = (cells: (typeof records)[number] = []): boolean =>
    cells.some(isLoading) && cells.every((cell) => !cell || !textOf(cell) || isLoading(textOf(cell)));
  return role === 'busy' || isPlaceholder(records[0]) || isPlaceholder(records.at(-1));
}

/** The reading's value in each of the scope's records. */
export function read(reading: Reading, scope: ReadScope): unknown[] {
  if (reading.kind === 'list') return readList(reading, scope);
  if (reading.kind === 'absent') {
    return scope.items.map((_, index) => {
      checkAbsent(scope, index);
      return structuredClone(reading.otherwise);
    });
  }
  if (reading.kind === 'value') {
    const [first = [], ...others] = reading.slots.map((slot) => readSlot(reading, slot, scope));
    if (others.some((other) => !same(other, first)))
      throw changed(`two values that were both ${quote(scope.key)} now differ`);
    return first;
  }
  const slots = [
    ...(scope.slots ?? []),
    ...reading.fields.flatMap(([, field]) => (field.kind === 'value' ? field.slots : [])),
  ];
  const objects = scope.items.map((): Record<string, unknown> => ({}));
  const lists = new Map(
    reading.fields.flatMap(([key, field]) =>
      field.kind === 'list' ? [[key, read(field, { ...scope, key, slots })] as const] : [],
    ),
  );
  const listed = [...(scope.listed ?? []), ...lists.values()];
  const { taken = [] } = scope;
  for (const [key, field] of reading.fields) {
    (lists.get(key) ?? read(field, { ...scope, key, slots, listed, taken })).forEach((value, index) => {
      if (value !== undefined && key !== '__proto__') (objects[index] as Record<string, unknown>)[key] = value;
    });
  }
  // Where every field may be missing, nothing at all is more likely another page than an empty record.
  const isBlankPage = isWholePage(scope) && Object.keys(objects[0] ?? {}).length === 0 && slotsIn(reading).length > 0;
  if (isBlankPage && familiarity(scope.items[0] as ListItem, scope.known) < MIN_FAMILIARITY)
    throw absent('the page has none of the values');
  return objects;
}

/** `scope` is that of the whole page. */
export function runRecipe({ reading, known = [] }: Recipe, scope: ReadScope): unknown {
  return read(reading, { ...scope, known, key: 'the answer' })[0];
}
