// Runs a recipe, a column at a time. It throws `Unreadable` for anything that it cannot be sure of.

import { isLoading, type Part, textOf } from '@engram/protocol/snapshot';
import { quote, spelledAlike } from '@engram/protocol/text';
import { contentOf, familiesIn, type ItemRun, type ListItem } from '../page/lists.js';
import { placeInWords } from '../place.js';
import {
  type ListReading,
  type Reading,
  type Recipe,
  type RecordFilter,
  readingsIn,
  slotsIn,
} from '../recipe/recipe.js';
import { containsPhrase } from '../words.js';
import { checkAbsent, checkStrays, type Records } from './checks.js';
import { isWholePage, type ReadContext } from './context.js';
import { bestMatchingRuns, emptyContainer, hasEmptyMessageAt, hasSignature, isFiller, severalLists } from './lists.js';
import { familiarity, MIN_FAMILIARITY } from './novelty.js';
import { ifReadable, Unreadable } from './unreadable.js';
import { readSlot } from './values.js';

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

function passing(filters: RecordFilter[], scope: Records, context: ReadContext): ListItem[] {
  return filters.reduce((items, { field, is, than }) => {
    const wanted = context.fill(than);
    const limit = wanted.trim() === '' ? Number.NaN : Number(wanted);
    if (is !== '=' && Number.isNaN(limit)) throw new Unreadable('changed', `${quote(wanted)} is not a plain number`);
    const values = read(field, { ...scope, items }, context);
    return items.filter((_, index) => {
      const value = values[index];
      if (is !== '=')
        return (
          typeof value === 'number' &&
          { '<': value < limit, '<=': value <= limit, '>': value > limit, '>=': value >= limit }[is]
        );
      return spelledAlike(String(value ?? ''), wanted);
    });
  }, scope.items);
}

/** The records of the runs that the list keeps. */
function keptOf(list: ListReading, runs: ItemRun[], context: ReadContext, key: string): ListItem[] {
  const { where = [], take, gives, known = [] } = list;
  const fields = slotsIn(list.item).length;
  const all = runs
    .flatMap(({ items }) => items)
    .filter((item) => (!item.summary || (gives === 'one' && where.length > 0)) && !isFiller(item, fields));
  const items = passing(where, { items: all, known, key }, context);
  const equality = where.find(({ is }) => is === '=');
  // "Partly shipped" may or may not be among "the shipped orders".
  const near =
    equality &&
    gives !== 'one' &&
    read(equality.field, { items: all, known, key }, context).find(
      (value) =>
        !spelledAlike(String(value ?? ''), context.fill(equality.than)) &&
        containsPhrase(String(value ?? ''), context.fill(equality.than)),
    );
  if (near) throw new Unreadable('changed', `${quote(String(near))} is close to what was asked for`);
  return take === undefined ? items : take < 0 ? items.slice(take) : items.slice(0, take);
}

/** The list's runs in one record, or in the page. None if it has no records there. */
function runsFor(list: ListReading, scope: Records, index: number, context: ReadContext): ItemRun[] {
  const root = contentOf(scope.items[index] as ListItem);
  const [runs, ...equals] = bestMatchingRuns(list, root, context);
  const textsOf = (each: ItemRun[]): string[] =>
    each.flatMap(({ items }) => items.map((item) => textOf(contentOf(item))));
  const readable = (each: ItemRun[]): boolean =>
    ifReadable(() =>
      read(list.item, { items: keptOf(list, each, context, ''), known: list.known ?? [], key: '' }, context),
    ) !== undefined;
  if (runs && equals.length > 0) {
    // Plain elements of one tag make many lists, of which only one may have the recipe's values.
    const [only, ...rivals] = [runs, ...equals].filter(readable);
    if (rivals.some((rival) => !same(textsOf(rival), textsOf(only ?? [])))) throw severalLists(list, context);
    return only ?? runs;
  }
  if (runs) return runs;
  if (root !== context.page) {
    const { apart, needs } = list.place;
    if (!apart && !needs && familiesIn(root).some((family) => hasSignature(list, family)))
      throw new Unreadable('changed', `the list for ${quote(scope.key)} has moved`);
    checkAbsent(scope, index, context, slotsIn(list).length === 1 ? slotsIn(list)[0] : {});
  } else {
    const container = emptyContainer(list, root, context);
    if (!container && !hasEmptyMessageAt(list, root, context))
      throw new Unreadable(
        'absent',
        `the ${list.columns ? 'table' : 'list'}${placeInWords(list.place, context.fill)} is gone`,
      );
    context.loading ||= container !== undefined && isLoading(container);
  }
  return [];
}

function readList(list: ListReading, scope: Records, context: ReadContext): unknown[] {
  const { key } = scope;
  const groups = scope.items.map((item, index) => {
    const runs = runsFor(list, scope, index, context);
    checkStrays(list, runs, context);
    const kept = keptOf(list, runs, context, key);
    context.partial ||= runs.some(({ container, outer }) => container.window ?? outer?.window);
    context.loading ||= runs.some(({ container, ancestry }) => ancestry.busy || isLoadingAtEnds(container));
    if (
      item.part === context.page &&
      kept.length === 0 &&
      keptOf({ ...list, where: [] }, runs, context, key).length === 0
    ) {
      const said = hasEmptyMessageAt(list, context.page, context);
      // An unrecognised message in an empty table may be an error.
      const message = runs.map(({ container }) => textOf(container.table?.rows[0]?.[0] ?? '')).find(Boolean);
      if (message && !said && runs.every(({ items }) => items.length === 0))
        throw new Unreadable('absent', `the table says ${quote(message)}`);
      context.empty = said && context.empty !== 'bare' ? 'said' : 'bare';
    }
    if (list.gives === 'one' && kept.length !== 1) {
      const wanted = list.where?.map(({ than }) => ` for ${quote(context.fill(than))}`).join('') ?? '';
      throw new Unreadable(
        kept.length === 0 ? 'absent' : 'changed',
        `there is ${kept.length === 0 ? 'no' : 'more than one'} record${wanted}`,
      );
    }
    return kept;
  });
  const values = read(list.item, { items: groups.flat(), known: list.known ?? [], key }, context);
  let at = 0;
  return groups.map(({ length }) => {
    const own = values.slice(at, at + length);
    at += length;
    if (list.gives !== 'map') return list.gives === 'one' ? own[0] : own;
    const entries = (own as { key: string; value: unknown }[]).map((entry) => [entry.key, entry.value] as const);
    if (new Map(entries).size < entries.length) throw new Unreadable('changed', 'a label stands twice');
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
export function read(reading: Reading, scope: Records, context: ReadContext): unknown[] {
  if (reading.kind === 'list') return readList(reading, scope, context);
  if (reading.kind === 'absent') {
    return scope.items.map((_, index) => {
      checkAbsent(scope, index, context);
      return structuredClone(reading.otherwise);
    });
  }
  if (reading.kind === 'value') {
    const [first = [], ...others] = reading.slots.map((slot) => readSlot(reading, slot, scope, context));
    if (others.some((other) => !same(other, first)))
      throw new Unreadable('changed', `two values that were both ${quote(scope.key)} now differ`);
    return first;
  }
  const slots = [
    ...(scope.slots ?? []),
    ...reading.fields.flatMap(([, field]) => (field.kind === 'value' ? field.slots : [])),
  ];
  const objects = scope.items.map((): Record<string, unknown> => ({}));
  const lists = new Map(
    reading.fields.flatMap(([key, field]) =>
      field.kind === 'list' ? [[key, read(field, { ...scope, key, slots }, context)] as const] : [],
    ),
  );
  const listed = [...(scope.listed ?? []), ...lists.values()];
  for (const [key, field] of reading.fields) {
    (lists.get(key) ?? read(field, { ...scope, key, slots, listed }, context)).forEach((value, index) => {
      if (value !== undefined && key !== '__proto__') (objects[index] as Record<string, unknown>)[key] = value;
    });
  }
  const hasAny = (object: object): boolean => Object.keys(object).length > 0;
  // Where every field may be missing, nothing at all is more likely another page than an empty record.
  if (
    isWholePage(scope.items, context) &&
    !objects.some(hasAny) &&
    readingsIn(reading).some(({ kind }) => kind === 'value') &&
    familiarity(scope.items[0] as ListItem, scope.known) < MIN_FAMILIARITY
  )
    throw new Unreadable('absent', 'the page has none of the values');
  return objects;
}

export function runRecipe({ reading, known = [] }: Recipe, context: ReadContext): unknown {
  return read(reading, { items: [{ part: context.page }], known, key: 'the answer' }, context)[0];
}
