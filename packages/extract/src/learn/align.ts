// Finds the list that an answer's records were read from.

import { isRecord } from '@engram/base';
import { type Part, textOf } from '@engram/protocol/snapshot';
import type { Scalar } from '../convert/index.js';
import { contentOf, familiesIn, type ItemRun, type ListFamily, type ListItem, recordsOf } from '../page/lists.js';
import { spotsIn } from '../page/spots.js';
import { isFiller } from '../run/lists.js';
import { type Examples, isScalar, mayHold, scalarsIn } from './examples.js';

/** One list: some of a family's runs. */
export interface ListRuns {
  family: ListFamily;
  runs: ItemRun[];
}

/** The list that an answer's records came from. */
export interface Alignment extends ListRuns {
  /** The record for each of the answer's. */
  items: ListItem[];
}

const MAX_TRIED = 8;

/** The values that identify a record. Those in its nested lists count only if it has no others. */
function identifyingValues(value: unknown): Scalar[] {
  const own = (each: unknown): Scalar[] =>
    isScalar(each) ? [each] : isRecord(each) ? Object.values(each).flatMap(own) : [];
  const telling = (all: Scalar[]): Scalar[] => all.filter((each) => typeof each !== 'boolean' && each !== '');
  return telling(own(value)).length > 0 ? telling(own(value)) : telling(scalarsIn(value)).slice(0, 4);
}

/** From 0 to 1. An exact match counts for more than one that needs a conversion. */
function fitOf(item: ListItem, clues: Scalar[]): number {
  const texts = [...spotsIn(contentOf(item)).map(({ text }) => text), item.group ?? ''].filter(Boolean);
  const fit = (clue: Scalar): number => {
    if (typeof clue === 'string' && texts.includes(clue)) return 1;
    return texts.some((text) => mayHold(text, clue)) ? (typeof clue === 'string' ? 0.8 : 1) : 0;
  };
  return clues.reduce<number>((sum, clue) => sum + fit(clue), 0) / Math.max(1, clues.length);
}

const MIN_FIT = 0.4;

/** Takes each record's best match among those that follow the last one. */
function inOrder(items: ListItem[], records: Scalar[][]): ListItem[] | undefined {
  const matched: ListItem[] = [];
  let from = 0;
  for (const [index, clues] of records.entries()) {
    let best = { at: clues.length === 0 ? from : -1, fit: 0 };
    for (let at = from; at <= items.length - records.length + index && best.fit < 1; at++) {
      const fit = fitOf(items[at] as ListItem, clues);
      if (fit >= MIN_FIT && fit > best.fit) best = { at, fit };
    }
    const item = items[best.at];
    if (!item) return undefined;
    matched.push(item);
    from = best.at + 1;
  }
  return matched;
}

function alignmentsWith(family: ListFamily, records: Scalar[][], { isHidden }: Examples): Alignment[] {
  const among = (runs: ItemRun[]): Alignment[] => {
    const all = runs.flatMap(({ items }) => items).filter((item) => !isFiller(item, 1));
    const shown = all.filter((item) => !isHidden(item));
    const items = inOrder(shown, records) ?? (shown.length < all.length ? inOrder(all, records) : undefined);
    if (!items) return [];
    const used = new Set(items);
    const drawnOn = runs.map((run) => run.items.some((item) => used.has(item)));
    const isBetween = (at: number): boolean => at > drawnOn.indexOf(true) && at < drawnOn.lastIndexOf(true);
    return [
      { family, items, runs: runs.filter((run, at) => drawnOn[at] || (isBetween(at) && run.items.every(isHidden))) },
    ];
  };
  // Two lists may start with the same record.
  const single = family.runs.filter(({ items }) => items.length >= records.length).flatMap((run) => among([run]));
  return single.length > 0 || family.runs.length === 1 ? single : among(family.runs);
}

/** The lists in `root` that hold these records in this order, likeliest first. */
export function align(root: Part, values: unknown[], examples: Examples): Alignment[] {
  const records = values.map(identifyingValues);
  if (records.every((clues) => clues.length === 0)) return [];
  const scoresOf = ({ family, runs, items }: Alignment): number[] => {
    const some = items.slice(0, 20);
    const shown = recordsOf(runs).filter((item) => !examples.isHidden(item));
    return [
      Math.round(some.reduce((sum, item, index) => sum + fitOf(item, records[index] ?? []), 0) * 10),
      Number(!runs[0]?.ancestry.around),
      Number(shown.length === items.length),
      { table: 3, columns: 2, cards: Number(items[0]?.part?.role === 'item'), stretches: 0 }[family.kind],
      -runs.length,
      -some.reduce((sum, item) => sum + textOf(contentOf(item)).length, 0),
    ];
  };
  const scored = familiesIn(root)
    .flatMap((family) => alignmentsWith(family, records, examples))
    .map((alignment) => ({ alignment, scores: scoresOf(alignment) }));
  // On a tie the innermost list wins, since an outer one may later hold several records in each item.
  scored.reverse().sort((a, b) => b.scores.map((each, at) => each - (a.scores[at] as number)).find(Boolean) ?? 0);
  return scored.slice(0, MAX_TRIED).map(({ alignment }) => alignment);
}
