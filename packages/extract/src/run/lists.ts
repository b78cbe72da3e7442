// Finds the list that a recipe means, among all that the page has.

import { isLoading, isTool, type Part, textOf } from '@engram/protocol/snapshot';
import { ADVERT_RECORD_CLASS } from '@engram/protocol/words';
import { ancestriesIn } from '../page/ancestry.js';
import { familiesIn, type ItemRun, type ListFamily, type ListItem, recordsOf } from '../page/lists.js';
import { childrenOf, isMarked, piecesOf } from '../page/parts.js';
import { spotsIn } from '../page/spots.js';
import { isAt, isUnderLikeHeading, isUnderSameHeading, placeInWords } from '../place.js';
import { type ListReading, slotsIn } from '../recipe/recipe.js';
import { containsPhrase, isEmptyMessage, sameLabel } from '../words.js';
import type { ReadScope } from './scope.js';
import { columnsFor } from './slots.js';
import { changed, type Unreadable } from './unreadable.js';

type ListSignature = Pick<ListReading, 'layout' | 'columns' | 'record'>;

/** Whether the run is inside an element with the same classes, as replies are inside a comment. */
const isNested = (marks: string[], { ancestry }: ItemRun): boolean =>
  marks.length > 0 && marks.every((mark) => ancestry.marks.includes(mark));

const shared = (marks: string[] = [], among: string[] = []): number =>
  marks.filter((mark) => among.includes(mark)).length;

/** The signature by which a list of these runs is recognised later. */
export function signatureOf({ kind: layout, columns }: ListFamily, runs: ItemRun[]): ListSignature {
  if (columns) return { layout, columns: columns.map((headers) => headers.at(-1) ?? '') };
  const parts = runs.flatMap(({ items }) => items.slice(0, 50).map(({ part }) => part as Part));
  const usual = (parts[0]?.marks ?? [])
    .concat(parts.at(-1)?.marks ?? [])
    .filter((mark) => parts.filter(({ marks }) => marks?.includes(mark)).length * 2 > parts.length);
  const within = runs[0]?.ancestry.marks.slice(0, 4) ?? [];
  const nested = (runs[0] && isNested(usual, runs[0])) || undefined;
  return { layout, record: { tag: parts[0]?.tag ?? '', marks: [...new Set(usual)], within, nested } };
}

export function hasSignature({ layout, columns, record }: ListSignature, family: ListFamily): boolean {
  if (family.kind !== layout) return false;
  if (columns) {
    const now = (family.columns ?? []).flatMap((headers) => headers.at(-1) ?? []);
    const before = columns.filter(Boolean);
    const kept = before.filter((header) => now.some((other) => sameLabel(header, other)));
    return kept.length * 2 >= Math.min(before.length, now.length);
  }
  const parts = family.runs.slice(0, 20).flatMap(({ items }) => items.slice(0, 20).map(({ part }) => part as Part));
  if (!record || parts[0]?.tag !== record.tag) return false;
  if (record.marks.length > 0) return parts.some(({ marks }) => shared(record.marks, marks) * 2 >= record.marks.length);
  // Records with no classes of their own are recognised by their container's.
  const [held] = record.within;
  return family.runs.some(({ ancestry: { marks } }) => (held ? marks.slice(0, 4).includes(held) : marks.length === 0));
}

export function severalLists({ place }: ListReading, { fill }: ReadScope): Unreadable {
  return changed(`there are now several such lists${placeInWords(place, fill)}`);
}

/** The family's runs at the list's place. Throws if they now form several lists. */
export function runsAt(list: ListReading, family: ListFamily, scope: ReadScope): ItemRun[] {
  const { fill } = scope;
  const { place, spread } = list;
  const runs = family.runs.filter(({ ancestry }) => isAt(place, ancestry, fill));
  if (spread === 'headings') return runs;
  const same = runs.filter(({ ancestry }) => isUnderSameHeading(place, ancestry, fill));
  // Under a heading that the intent did not name, such as a date, a second list may be more of the first.
  const isNamed =
    place.apart ?? place.needs?.some((phrase) => containsPhrase(fill(place.heading?.text ?? ''), fill(phrase)));
  const meant = same.length > 0 && isNamed ? same : runs;
  const [first] = meant;
  // The rows of a grid of cards are one list.
  const isOneGrid = ({ outer, ancestry, items }: ItemRun): boolean =>
    ancestry.headings[0] === first?.ancestry.headings[0] &&
    (spread !== undefined || (!family.columns && outer === first?.outer && items[0]?.part?.marks !== undefined));
  if (meant.length > 1 && !meant.every(isOneGrid)) throw severalLists(list, scope);
  return meant.filter(({ ancestry }) => isUnderLikeHeading(place, ancestry, fill));
}

/** Among the families with the list's signature, the runs of those that match it best. */
export function bestMatchingRuns(list: ListReading, root: Part, scope: ReadScope): ItemRun[][] {
  const headers = slotsIn(list).flatMap(({ column }) => (column ? [column] : []));
  const scored = familiesIn(root)
    .filter((family) => hasSignature(list, family))
    .flatMap((family) => {
      const runs = runsAt(list, family, scope);
      const [run] = runs;
      if (!run || (root === scope.page && !list.record?.nested && isNested(list.record?.marks ?? [], run))) return [];
      const likeness = family.columns
        ? Number(headers.every((column) => columnsFor(column, family.columns ?? []).length > 0))
        : shared(list.record?.marks, run.items[0]?.part?.marks) +
          shared(list.record?.within, run.ancestry.marks.slice(0, 4));
      return { runs, score: Number(isUnderSameHeading(list.place, run.ancestry, scope.fill)) * 100 + likeness };
    });
  const best = Math.max(...scored.map(({ score }) => score));
  return scored.filter(({ score }) => score === best).map(({ runs }) => runs);
}

/** Whether the item is not a record, but a message, an advert or a "Load more". */
export function isFiller({ part, cells }: ListItem, fields: number): boolean {
  if (cells)
    return cells.every((cell) => !cell || (typeof cell !== 'string' && !textOf(cell) && spotsIn(cell).length === 0));
  if (!part) return false;
  const [only, ...more] = (part.parts ?? []).filter(textOf);
  if (isMarked(part, ADVERT_RECORD_CLASS) || spotsIn(part).length === 0) return true;
  const text = piecesOf(part).length === 1 ? textOf(part) : '';
  return (
    isEmptyMessage(text) || isLoading(text) || (fields > 1 && only !== undefined && more.length === 0 && isTool(only))
  );
}

/** The records of some runs, without their totals and fillers. */
export function recordsIn(runs: ItemRun[]): ListItem[] {
  return recordsOf(runs).filter((item) => !isFiller(item, 1));
}

const isMessage = (part: Part): boolean =>
  (part.parts ?? part.table?.rows[0] ?? []).some((each) => typeof each === 'string' && isEmptyMessage(each.trim()));

/** Whether the page says, near the list's place, that there is nothing to list. */
export function hasEmptyMessageAt({ place }: ListReading, { page, fill }: ReadScope): boolean {
  return [...ancestriesIn(page)].some(
    ([part, ancestry]) =>
      isMessage(part) &&
      isAt(place, ancestry, fill) &&
      (isUnderSameHeading(place, ancestry, fill) || part.heading !== undefined),
  );
}

/** The list's container, if it is there with nothing in it. */
export function emptyContainer({ place, record }: ListReading, { page, fill }: ReadScope): Part | undefined {
  const holds = ({ marks = [], tag }: Part): boolean =>
    (record?.within[0] !== undefined && marks.includes(record.within[0])) ||
    (record?.tag === 'li' && /^[ou]l$/.test(tag));
  const containers = [...ancestriesIn(page)].filter(
    ([part, ancestry]) => holds(part) && isAt(place, ancestry, fill) && isUnderSameHeading(place, ancestry, fill),
  );
  const [[only] = [], rival] = containers;
  return only && !rival && !textOf(only) && childrenOf(only).every(({ src }) => !src) ? only : undefined;
}

export function hasEmptyMessage(root: Part): boolean {
  return [...ancestriesIn(root).keys()].some(isMessage);
}
