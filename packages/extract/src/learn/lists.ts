// Learns a list: what its records look like, where it is, and which of them were wanted.

import type { Part } from '@engram/protocol/snapshot';
import { unlessEmpty } from '../convert/index.js';
import type { Ancestry } from '../page/ancestry.js';
import { contentOf, familiesIn, type ItemRun, type ListItem } from '../page/lists.js';
import { pairsIn } from '../page/pairs.js';
import { placeOf } from '../place.js';
import { type ListLocator, type ListReading, type Reading, type RecordFilter, readingsIn } from '../recipe/recipe.js';
import { bestMatchingRuns, hasSignature, isFiller, recordsIn, signatureOf } from '../run/lists.js';
import { knownIn } from '../run/novelty.js';
import { read } from '../run/read.js';
import type { ReadScope } from '../run/scope.js';
import { attempt, ifReadable, Unreadable } from '../run/unreadable.js';
import { elementOf, type SchemaField } from '../schema/fields.js';
import { containsPhrase, sameLabel } from '../words.js';
import { type Alignment, align, type ListRuns } from './align.js';
import type { Examples } from './examples.js';
import { comparisonFilter, equalityFilter, mentioned } from './filters.js';
import { readsAsAnswered, reproduces } from './reproduces.js';

type Selection = Pick<ListReading, 'where' | 'take'>;
type LearnItem = (examples: Examples) => Reading | undefined;

function isFieldLabel(item: ListItem, text: string): boolean {
  return pairsIn(contentOf(item)).some(({ label, declared }) => declared && !item.cells && sameLabel(label, text));
}

/** What finds the list again. `undefined` if nothing distinguishes it from another. */
export function listLocatorOf(
  { family, runs }: ListRuns,
  root: Part,
  { intent, key }: ReadScope,
): ListLocator | undefined {
  const signature = signatureOf(family, runs);
  const ancestries = runs.map(({ ancestry }) => ancestry);
  const others = (all: ItemRun[]): Ancestry[] => all.flatMap((run) => (runs.includes(run) ? [] : run.ancestry));
  const alike = familiesIn(root).flatMap((other) => (hasSignature(signature, other) ? other.runs : []));
  const place =
    placeOf(ancestries, others(alike), intent, key) ?? placeOf(ancestries, others(family.runs), intent, key);
  const [only, ...more] = runs.flatMap(({ items }) => items);
  // One record does not show whether the next will share its container.
  const isSpread = runs.length > 1 || (more.length === 0 && only?.part?.role !== 'item' && !family.columns);
  const spread =
    new Set(ancestries.map(({ headings }) => headings[0])).size > 1 ? 'headings' : isSpread ? 'containers' : undefined;
  return place && { kind: 'list', ...signature, place, spread };
}

/** The filters and the limit that leave just the answer's records. `undefined` if the intent does not explain them. */
function selectionFor({ runs, items }: Alignment, isOne: boolean, examples: Examples): Selection | undefined {
  const { key, selection, selected, intent, isHidden } = examples;
  const example = items[0] as ListItem;
  const all = [...new Set([...recordsIn(runs), ...items])];
  const leavesOut = all.filter((item) => !isHidden(item)).length > items.length;
  const names = [...(example.columns ?? []).flat(), ...(runs[0]?.ancestry.headings ?? []).map(({ text }) => text)];
  const isLabel = (text: string): boolean =>
    names.some((name) => sameLabel(name, text) || (!leavesOut && containsPhrase(name, text))) ||
    (all.length > 1 && isOne && mentioned(all, text).includes(text));
  const named = mentioned(items, isOne ? `${intent.text} | ${key}` : intent.text).filter(
    (text) => !isLabel(text) && !isFieldLabel(example, text),
  );
  // "All users" where every role is "User" may be a filter, or may not.
  if (named.length > 0 && !leavesOut && !selected && !isOne) return undefined;
  const where = [
    ...selection.comparisons.map((comparison) => comparisonFilter(comparison, example, { ...examples, items: all })),
    ...named.map((text) => equalityFilter(text, example, { ...examples, items: all })),
  ];
  const { take } = selection;
  // "The last three" may mean the newest, which only a longer list can rule out.
  if (where.includes(undefined) || (take !== undefined && take < -1 && !leavesOut)) return undefined;
  if (isOne && where.length === 0 && take === undefined && !(example.cells && all.length === 1)) return undefined;
  return { where: unlessEmpty(where as RecordFilter[]), take };
}

/** A list of the page itself. With `gives: 'one'`, `values` has the one record that was asked for. */
export function learnList(
  examples: Examples,
  values: unknown[],
  field: SchemaField,
  learnItem: LearnItem,
  gives?: ListReading['gives'],
  fits: (alignment: Alignment) => boolean = () => true,
): ListReading | undefined {
  const { page, isHidden, failures } = examples;
  for (const alignment of align(page, values, examples).filter(fits)) {
    const { items, runs } = alignment;
    const locator = listLocatorOf(alignment, page, examples);
    const chosen = locator && selectionFor(alignment, gives === 'one', examples);
    if (!chosen) {
      if (gives !== 'one')
        failures.push(locator ? 'it is not clear which records are meant' : 'nothing tells the list from another');
      continue;
    }
    const answered = new Set(items);
    const rest = recordsIn(runs).filter((item) => !answered.has(item));
    const known = knownIn([...items, ...rest.filter((item) => !isHidden(item))]);
    const selects = chosen.where !== undefined || chosen.take !== undefined;
    const unanswered = selects ? rest.filter((each) => !isFiller(each, 2)) : rest.filter(isHidden);
    const item = learnItem({ ...examples, ...field, items, values, rest: unanswered, known });
    if (!item || item.kind === 'list') continue;
    // One record does not show where a record ends, and so where a missing value would appear.
    const isUnbounded = items.length + rest.length === 1 && locator.spread !== undefined;
    if (isUnbounded && readingsIn(item).some(({ kind }) => kind === 'absent')) continue;
    const list: ListReading = { ...locator, ...chosen, item, known, gives };
    const outcome = attempt(() => read(list, examples));
    const [result] = outcome instanceof Unreadable ? [] : outcome;
    const unseen = rest.filter(isHidden).length;
    const isComplete = gives === 'one' || Object.keys(result ?? []).length <= values.length + unseen;
    if (isComplete && reproduces(result, examples.values[0], unseen > 0)) return list;
    failures.push(outcome instanceof Unreadable ? outcome.message : 'the list has other records than the answer');
  }
  return undefined;
}

/** A list inside each record. It is learned from the longest, and takes all of its records. */
export function learnNested(examples: Examples, learnItem: LearnItem): ListReading | undefined {
  const { isHidden } = examples;
  const lists = examples.values.map((value) => (value ?? []) as unknown[]);
  const longest = lists.map(({ length }) => length).indexOf(Math.max(...lists.map(({ length }) => length)));
  const root = contentOf(examples.items[longest] as ListItem);
  for (const alignment of align(root, lists[longest] as unknown[], examples)) {
    const locator = listLocatorOf(alignment, root, examples);
    if (!locator) continue;
    // Its heading is usually the outer record's name, and so differs in each record.
    const { heading, needs, apart } = locator.place;
    const hasRivals = alignment.family.runs.length > alignment.runs.length;
    const place = {
      ...locator.place,
      heading: heading && (apart || hasRivals ? heading : { ...heading, text: '' }),
      needs: hasRivals ? needs : undefined,
    };
    const draft: ListReading = { ...locator, place, item: { kind: 'absent' } };
    const found = ifReadable(() =>
      examples.items.map((each) => recordsIn(bestMatchingRuns(draft, contentOf(each), examples)[0] ?? [])),
    );
    const shown = found?.map((records, index) =>
      records.length === lists[index]?.length ? records : records.filter((each) => !isHidden(each)),
    );
    if (!found || !shown?.every((records, index) => records.length === lists[index]?.length)) continue;
    const items = shown.flat();
    const known = knownIn(items);
    const rest = found.flat().filter(isHidden);
    const item = learnItem({ ...examples, ...elementOf(examples), items, values: lists.flat(), rest, known });
    const list = item && item.kind !== 'list' && { ...draft, item, known };
    if (list && readsAsAnswered(list, examples, items.length < found.flat().length)) return list;
  }
  return undefined;
}
