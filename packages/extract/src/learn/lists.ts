// Learns a list: what its records are made of, where it stands, and which of them were wanted.
import type { Part } from '@engram/protocol/content';
import { contentOf, familiesIn, type ItemRun, type ListItem } from '../page/lists.js';
import { pairsIn } from '../page/pairs.js';
import { placeOf } from '../place.js';
import { type ListReading, type Reading, readingsIn, type Test } from '../recipe.js';
import { isFiller, isOfMake, likeliest, makeOf, recordsIn } from '../run/lists.js';
import { knownIn } from '../run/novelty.js';
import { read } from '../run/read.js';
import { attempt, ifReadable, Unreadable } from '../run/sitting.js';
import { sameLabel, says } from '../words.js';
import { type Alignment, align } from './align.js';
import { comparisonTest, equalityTest, mentioned } from './filters.js';
import { elementOf, type Field, type Lesson, type Study } from './lesson.js';
import { readsAs, reproduces } from './reproduces.js';

type LearnItem = (lesson: Lesson, study: Study) => Reading | undefined;
type Frame = Omit<ListReading, 'item'>;

function isFieldLabel(item: ListItem, text: string): boolean {
  return pairsIn(contentOf(item)).some(({ label, declared }) => declared && !item.cells && sameLabel(label, text));
}

/** The list without its fields. `undefined` if nothing tells it from another. */
export function frameOf(
  { family, runs }: Omit<Alignment, 'items'>,
  root: Part,
  key: string,
  { wording }: Pick<Study, 'wording'>,
): Frame | undefined {
  const make = makeOf(family, runs);
  const ancestries = runs.map(({ ancestry }) => ancestry);
  const placeAmong = (rivals: ItemRun[]): ListReading['place'] | undefined =>
    placeOf(
      ancestries,
      rivals.flatMap((run) => (runs.includes(run) ? [] : run.ancestry)),
      wording,
      key,
    );
  const place =
    placeAmong(familiesIn(root).flatMap((other) => (isOfMake(make, other) ? other.runs : []))) ??
    placeAmong(family.runs);
  const [only, ...more] = runs.flatMap(({ items }) => items);
  // One record does not show whether the next will share its container.
  const isSpread = runs.length > 1 || (more.length === 0 && only?.part?.role !== 'item' && !family.columns);
  const spread =
    new Set(ancestries.map(({ headings }) => headings[0])).size > 1 ? 'headings' : isSpread ? 'containers' : undefined;
  return place && { kind: 'list', ...make, place, spread };
}

/** The tests and the limit that leave just the answer's records. `undefined` if the intent's own do not explain it. */
function selectionFor(
  { runs, items }: Alignment,
  key: string,
  isOne: boolean,
  study: Study,
): Pick<ListReading, 'where' | 'take'> | undefined {
  const { selection, selected, wording, isHidden } = study;
  const example = items[0] as ListItem;
  const all = [...new Set([...recordsIn(runs), ...items])];
  const leavesOut = all.filter((item) => !isHidden(item)).length > items.length;
  const names = [...(example.columns ?? []).flat(), ...(runs[0]?.ancestry.headings ?? []).map(({ text }) => text)];
  const isLabel = (text: string): boolean =>
    names.some((name) => sameLabel(name, text) || (!leavesOut && says(name, text))) ||
    (all.length > 1 && isOne && mentioned(all, text).includes(text));
  const named = mentioned(items, isOne ? `${wording.text} | ${key}` : wording.text).filter(
    (text) => !isLabel(text) && !isFieldLabel(example, text),
  );
  // "All users" where every role is "User" may be a filter, or may not.
  if (named.length > 0 && !leavesOut && !selected && !isOne) return undefined;
  const where = [
    ...selection.comparisons.map((comparison) => comparisonTest(comparison, example, all, study)),
    ...named.map((text) => equalityTest(text, example, all, study)),
  ];
  const { take } = selection;
  // "The last three" may mean the newest, which only a longer list can rule out.
  if (where.includes(undefined) || (take !== undefined && take < -1 && !leavesOut)) return undefined;
  if (isOne && where.length === 0 && take === undefined && !(example.cells && all.length === 1)) return undefined;
  return { where: where.length > 0 ? (where as Test[]) : undefined, take };
}

/** A list of the page itself. With `gives: 'one'`, `values` has the one record that was asked for. */
export function learnList(
  lesson: Lesson,
  values: unknown[],
  field: Field,
  study: Study,
  learnItem: LearnItem,
  gives?: ListReading['gives'],
  fits: (alignment: Alignment) => boolean = () => true,
): ListReading | undefined {
  const { sitting, isHidden } = study;
  for (const alignment of align(sitting.page, values, study).filter(fits)) {
    const { items, runs } = alignment;
    const frame = frameOf(alignment, sitting.page, lesson.key, study);
    const chosen = frame && selectionFor(alignment, lesson.key, gives === 'one', study);
    if (!chosen) {
      if (gives !== 'one')
        study.setbacks.push(frame ? 'it is not clear which records are meant' : 'nothing tells the list from another');
      continue;
    }
    const answered = new Set(items);
    const rest = recordsIn(runs).filter((item) => !answered.has(item));
    const known = knownIn([...items, ...rest.filter((item) => !isHidden(item))]);
    const selects = chosen.where !== undefined || chosen.take !== undefined;
    const item = learnItem(
      {
        ...field,
        items,
        values,
        rest: selects ? rest.filter((each) => !isFiller(each, 2)) : rest.filter(isHidden),
        known,
      },
      study,
    );
    if (!item || item.kind === 'list') continue;
    // One record does not show where a record ends, and so where a missing value would appear.
    const isUnbounded = items.length + rest.length === 1 && frame.spread !== undefined;
    if (isUnbounded && readingsIn(item).some(({ kind }) => kind === 'absent')) continue;
    const list: ListReading = { ...frame, ...chosen, item, known, gives };
    const outcome = attempt(() => read(list, lesson, sitting));
    const [result] = outcome instanceof Unreadable ? [] : outcome;
    const unseen = rest.filter(isHidden).length;
    const isComplete = gives === 'one' || Object.keys(result ?? []).length <= values.length + unseen;
    if (isComplete && reproduces(result, lesson.values[0], unseen > 0)) return list;
    study.setbacks.push(outcome instanceof Unreadable ? outcome.message : 'the list has other records than the answer');
  }
  return undefined;
}

/** A list inside each record. It is learned from the longest, and takes all of its records. */
export function learnNested(lesson: Lesson, study: Study, learnItem: LearnItem): ListReading | undefined {
  const { sitting, isHidden } = study;
  const lists = lesson.values.map((value) => (value ?? []) as unknown[]);
  const longest = lists.reduce(
    (best, list, index) => (list.length > (lists[best] as unknown[]).length ? index : best),
    0,
  );
  const root = contentOf(lesson.items[longest] as ListItem);
  for (const alignment of align(root, lists[longest] as unknown[], study)) {
    const frame = frameOf(alignment, root, lesson.key, study);
    if (!frame) continue;
    // The heading over it is most often its record's name.
    const { heading, needs, apart } = frame.place;
    const hasRivals = alignment.family.runs.length > alignment.runs.length;
    const place = {
      ...frame.place,
      heading: heading && (apart || hasRivals ? heading : { ...heading, text: '' }),
      needs: hasRivals ? needs : undefined,
    };
    const draft: ListReading = { ...frame, place, item: { kind: 'absent' } };
    const found = ifReadable(() =>
      lesson.items.map((each) => recordsIn(likeliest(draft, contentOf(each), sitting)[0] ?? [])),
    );
    const shown = found?.map((records, index) =>
      records.length === lists[index]?.length ? records : records.filter((each) => !isHidden(each)),
    );
    if (!found || !shown?.every((records, index) => records.length === lists[index]?.length)) continue;
    const items = shown.flat();
    const known = knownIn(items);
    const item = learnItem(
      { ...elementOf(lesson), items, values: lists.flat(), rest: found.flat().filter(isHidden), known },
      study,
    );
    const list = item && item.kind !== 'list' && { ...draft, item, known };
    if (list && readsAs(list, lesson, sitting, lesson.values, items.length < found.flat().length)) return list;
  }
  return undefined;
}
