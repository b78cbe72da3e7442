// Positions in lists: "the first result", "Delete in the last row".

import type { DescribeHints, Position } from '@engram/protocol';
import { familyOf } from '@engram/protocol';
import { shortDigest, words } from '@engram/protocol/text';
import { ADVERT_TAG } from '@engram/protocol/words';
import { isWindowed } from '../actions/scrolling.js';
import { memo } from '../memo.js';
import { isGenerated } from '../read/icons.js';
import { nameOf } from '../read/names.js';
import { piecesIn } from '../read/pieces.js';
import { roleOf, targetRole } from '../read/roles.js';
import { isRendered, isVisible } from '../read/visibility.js';
import { columnsOf } from '../structure/columns.js';
import { titleOf } from '../structure/containers.js';
import { sectionsOf } from '../structure/nesting.js';
import {
  declaredRecord,
  hintsAtRecord,
  markOf,
  resemblance,
  siblingRecords,
  stableClasses,
} from '../structure/records.js';
import { containerLabel, isAdvert, isLandmark } from '../structure/sections.js';
import { isHeaderRow } from '../structure/tables.js';
import { childrenOf, closest, lineage, parentOf } from '../tree.js';
import { queryByRole } from './candidates.js';

function hasPeer(element: Element): boolean {
  const peers = [
    element.previousElementSibling,
    element.nextElementSibling,
    element.nextElementSibling?.nextElementSibling,
  ];
  return peers.some((peer) => peer && isRendered(peer) && resemblance(element, peer) !== 'none');
}

/** The record of a list that holds the element, or is the element. */
export const listedRecord = memo((element: Element): Element | undefined => {
  const line = lineage(element).filter((at) => !at.matches('html,body,main,td,th'));
  const declared = line.find((at) => declaredRecord(at));
  if (declared) return declaredRecord(declared) === 'row' && isHeaderRow(declared) ? undefined : declared;
  const family = familyOf(targetRole(element));
  const repeatsIt = (at: Element): boolean =>
    hasPeer(at) &&
    siblingRecords(at).some(
      (peer) => peer !== at && queryByRole(family, peer).some((other) => other.localName === element.localName),
    );
  const runOfItsOwn = (): Element | undefined => (siblingRecords(element).length > 1 ? element : undefined);
  return line.slice(1).find(repeatsIt) ?? line.find(hintsAtRecord) ?? runOfItsOwn();
});

export interface RecordList {
  container: Element;
  /** One of its records. */
  sample: Element;
}

export function listsOf(elements: Element[]): RecordList[] {
  const lists = new Map<Element, RecordList>();
  for (const element of elements) {
    const sample = listedRecord(element);
    const container = sample && parentOf(sample);
    if (sample && container && !lists.has(container)) lists.set(container, { container, sample });
  }
  return [...lists.values()];
}

function headingWords({ container }: RecordList): string[] {
  const [section] = sectionsOf(container);
  const [inner] = sectionsOf(container.lastElementChild ?? container).filter((holder) => holder.element === container);
  return words(titleOf(inner ?? section) ?? '').filter((word) => !/\d/.test(word));
}

/** A trait that starts with `!` names the list outright. The others describe it. */
function traitsOf(list: RecordList): string[] {
  const { container, sample } = list;
  const box = container.localName === 'tbody' ? (container.parentElement ?? container) : container;
  const landmark = closest(container, isLandmark);
  const zone = landmark && roleOf(landmark) !== 'main' ? roleOf(landmark) : '';
  const tags = childrenOf(sample).map((child) => child.localName);
  const traits = [
    ...[container.id, box.id].map((id) => id && !isGenerated(id) && `!id:${id}`),
    containerLabel(box) && `!label:${shortDigest(containerLabel(box))}`,
    columnsOf(sample).length > 0 && `!columns:${shortDigest(columnsOf(sample).toSorted().join(' '))}`,
    headingWords(list).length > 0 && `!heading:${shortDigest(headingWords(list).join(' '))}`,
    ...[...stableClasses(box), ...stableClasses(sample)].slice(0, 4).map((name) => `class:${name}`),
    `shape:${zone}>${container.localName}>${sample.localName}>${tags.slice(0, 3)}`,
  ];
  return [...new Set(traits)].filter((trait): trait is string => Boolean(trait));
}

function isPromoted(record: Element): boolean {
  return isAdvert(record) || piecesIn(record, 8).some(({ text }) => ADVERT_TAG.test(text));
}

/** The records that a person would count. */
export function countedRecords(record: Element): Element[] {
  return siblingRecords(record).filter((each) => isVisible(each) && !isPromoted(each));
}

/** The record at a place. A list that renders only a window of its records can be counted only from its start. */
export function recordAt(list: RecordList, index: number): Element | undefined {
  const windowed = isWindowed(list.container);
  if (windowed && (index < 0 || windowed.scrollTop > 0)) return undefined;
  return countedRecords(list.sample).at(index);
}

/** "In the last row": the elements that lie in the record at a position of their list, and whether there is one. */
export function inRecordAt(
  index: number,
  noun: string | undefined,
  elements: Element[],
): { elements: Element[]; exists: boolean } {
  const lists = listsOf(elements);
  const tables = noun === 'row' ? lists.filter(({ sample }) => sample.matches('tr,[role=row]')) : [];
  const records = (tables.length > 0 ? tables : lists).map((list) => recordAt(list, index));
  return {
    elements: elements.filter((element) => records.includes(listedRecord(element) ?? element)),
    exists: records.some(Boolean),
  };
}

function seatsIn(record: Element, role: string): Element[] {
  const family = familyOf(role);
  const self = familyOf(targetRole(record)) === family && family !== 'text';
  return self ? [record] : queryByRole(family, record).filter(isVisible);
}

function counting(index: number, count: number, ordinal: number | undefined): Position {
  if (ordinal !== undefined && (ordinal < 0 ? count + ordinal : ordinal) === index) return { index: ordinal };
  return index === 0 && count > 1 ? { index } : { index, count };
}

/** The place of an element among `sameNamed`, which share its name and binding owners, or in its list. */
export function positionOf(
  element: Element,
  sameNamed: Element[],
  rivals: Element[],
  { ordinal, counts }: DescribeHints,
): Position {
  const record = counts === 'elements' ? undefined : listedRecord(element);
  const container = record && parentOf(record);
  if (!record || !container) return counting(sameNamed.indexOf(element), sameNamed.length, ordinal);

  const records = countedRecords(record);
  const place = counting(records.indexOf(record), records.length, ordinal);
  const list = { container, sample: record };
  const nameRepeats = sameNamed.some((other) => other !== element && listedRecord(other) !== record);
  const others = listsOf(nameRepeats ? sameNamed : rivals).filter((other) => other.container !== container);
  const common = new Set(others.flatMap(traitsOf));
  const seats = seatsIn(record, targetRole(element));
  const isAction = nameRepeats || (records.length === 1 && roleOf(element) === 'button' && seats[0] !== record);
  return {
    ...place,
    list: {
      traits: traitsOf(list).filter((trait) => !common.has(trait)),
      heading: headingWords(list).map(shortDigest),
      ...(isAction ? {} : { seat: { index: seats.indexOf(element), mark: markOf(element) } }),
      ...(nameRepeats && !counts && sameNamed.at(place.index) === element ? { both: true } : {}),
    },
  };
}

type StoredList = NonNullable<Position['list']>;

/** How well a list fits the one that was learned. 0 if it may be another. */
function scoreOf(list: RecordList, wanted: StoredList): number {
  const traits = traitsOf(list).filter((trait) => wanted.traits.includes(trait));
  const heading = headingWords(list).map(shortDigest);
  const shared = heading.filter((word) => wanted.heading.includes(word)).length;
  const sameHeading =
    shared * 2 >= Math.max(heading.length, wanted.heading.length) && (shared > 0 || heading.length === 0);
  // Two tables may have the same columns, and "You may also like" the same cards as the results.
  if (!sameHeading && !traits.some((trait) => /^!(?:id|label)/.test(trait))) return 0;
  return traits.filter((trait) => trait.startsWith('!')).length * 10 + traits.length;
}

function inSeat(record: Element, role: string, { index, mark }: NonNullable<StoredList['seat']>): Element[] {
  const seats = seatsIn(record, role);
  const marked = seats.filter((element) => markOf(element) === mark);
  const element = marked.length === 1 ? marked[0] : marked.length > 0 || seats.length === 1 ? seats[index] : undefined;
  if (!element) return [];
  // A control that every record has is not the one that differs from record to record.
  const hasIt = (other: Element): boolean => seatsIn(other, role).some((each) => nameOf(each) === nameOf(element));
  const records = countedRecords(record);
  return records.length > 2 && records.slice(0, 4).every(hasIt) ? [] : [element];
}

/** The elements at a place. `candidates` have the target's role and owners, and its name if it has one. */
export function atPosition({ index, count, list: wanted }: Position, role: string, candidates: Element[]): Element[] {
  const nth = candidates.at(index);
  if (!wanted) return nth && (count === undefined || count === candidates.length) ? [nth] : [];
  const lists = listsOf(candidates);
  const scores = lists.map((list) => scoreOf(list, wanted));
  const top = Math.max(1, ...scores);
  return lists.flatMap((list, at) => {
    const fits = scores[at] === top && (count === undefined || count === countedRecords(list.sample).length);
    const record = fits && recordAt(list, index);
    if (!record) return [];
    if (wanted.seat) return inSeat(record, role, wanted.seat);
    return candidates.filter((element) => listedRecord(element) === record && (!wanted.both || element === nth));
  });
}
