// Reads "in the 'Alice' row": which owners on the page the words mean.
import type { Within } from '@engram/protocol';
import { isRecordKind } from '@engram/protocol';
import { hasPhrase, isSameKey, withoutCounter } from '@engram/protocol/text';
import { LANDMARK_ROLES, PEER_COLUMN } from '@engram/protocol/words';
import { boxOf, isVisible } from '../read/visibility.js';
import { type Container, containersOf, holds, isSelfTitled, titleOf } from '../structure/containers.js';
import { type Field, fieldMark, isRelation } from '../structure/fields.js';
import { declaredRecord, resemblance } from '../structure/records.js';
import { isPage } from '../structure/sections.js';
import { headersOver, headsColumns } from '../structure/tables.js';
import { recordsInside, shapeOfText } from './belonging.js';
import { hasColumn, isUnder } from './columns.js';
import { listedRecord, listsOf, recordAt } from './places.js';
import { isShortFor, namesOf, samplesBeside } from './short-names.js';
import { queryByText } from './text-search.js';

const TALLEST_LINE = 44;

export interface Scoped {
  elements: Element[];
  /** Whether the page has such an owner at all. */
  exists: boolean;
  /** The words were not the owner's whole title. */
  loose: boolean;
}

/** What the rest of the phrase says of an element that lies in a record nested in the one that is named. */
export interface Reach {
  /** A further clause says which of the nested records is meant. */
  nested?: boolean;
  /** The phrase gives the element's name, which may be that of its nested record too, as in a menu. */
  named?: boolean;
}

/** An owner of some element answers to the words: by its title, by another whole field, or by some of its name. */
interface Claim {
  element: Element;
  holder: Container;
  field: Field;
  by: 'title' | 'field' | 'part';
}

function isOfKind({ kind }: Within, holder: Container): boolean {
  if (kind === 'dialog' || kind === 'landmark') return holder.kind === kind;
  // The page as a whole is no row, and a block one line high is a row however its text is nested.
  if (holder.kind === 'block' && isPage(holder.element) && kind === 'record') return false;
  const isSure = holder.evidence === 'firm' || holder.kind === 'item' || boxOf(holder.element).height < TALLEST_LINE;
  const reach = isSure ? Infinity : holder.evidence === 'likely' ? 2 : 1;
  return holder.level <= reach && (kind !== 'record' || holder.kind !== 'landmark');
}

function claimOf(text: string, element: Element, holder: Container): Claim | undefined {
  const equal = holder
    .fields()
    .filter((field) => isSameKey(field.title ? withoutCounter(field.text) : field.text, text) || field.text === text);
  const field = equal.find((each) => each.title) ?? equal[0];
  if (field) return { element, holder, field, by: field.title ? 'title' : 'field' };
  const part = namesOf(holder).find((name) => hasPhrase(name.text, text));
  return part && { element, holder, field: part, by: 'part' };
}

function isCredible({ by, field, holder }: Claim, text: string, peers: Container[]): boolean {
  if (by === 'field') {
    // A column such as Manager holds the keys of other rows, so a name in it is not the row's own.
    const fields = peers.flatMap((peer) => peer.fields());
    const isOwn = (each: Field): boolean => (isRelation(field.column) ? each.column !== field.column : each.title);
    const own = new Set(
      fields
        .filter(isOwn)
        .flatMap(({ text: each }) => [
          each,
          ...(isRelation(field.column) && /\d/.test(each) ? [shapeOfText(each)] : []),
        ]),
    );
    const refers = fields.some(
      (other) =>
        !other.title && other.column === field.column && (own.has(other.text) || own.has(shapeOfText(other.text))),
    );
    return !refers && !PEER_COLUMN.test(field.column ?? '');
  }
  return by === 'title' || isShortFor(text, field, holder, peers);
}

function isSameKind(inner: Container, outer: Container): boolean {
  const declared = declaredRecord(inner.element);
  if (declared) return declared === declaredRecord(outer.element);
  if (resemblance(inner.element, outer.element) !== 'class') return false;
  // Layout classes repeat at every depth. A tree's nodes also show their titles alike.
  const [a, b] = [inner, outer].map((holder) => holder.fields().find((field) => field.title));
  return inner.kind !== 'block' || (a !== undefined && b !== undefined && fieldMark(a) === fieldMark(b));
}

/** A record that is nested in another of its kind keeps its own controls: a file's Delete is not its folder's. */
function belongsToNested({ element, field }: Claim, { named }: Reach): boolean {
  const records = containersOf(element).filter(({ kind }) => isRecordKind(kind));
  const outer = records.find((record) => record.fields().some(({ text }) => text === field.text));
  return (
    outer !== undefined &&
    records
      .slice(0, records.indexOf(outer))
      .some(
        (inner) => titleOf(inner) !== undefined && !(named && isSelfTitled(inner, element)) && isSameKind(inner, outer),
      )
  );
}

/** Keeps those that pass, unless none does. */
function preferring<T>(items: T[], test: (item: T) => boolean): T[] {
  return items.some(test) ? items.filter(test) : items;
}

/** One element may be two owners: a card, and the section under its heading. */
function distinct(holders: Container[]): Container[] {
  const kinds = new Map<Element, string[]>();
  return holders.filter(({ element, kind }) => {
    const seen = kinds.get(element) ?? [];
    return !seen.includes(kind) && kinds.set(element, [...seen, kind]);
  });
}

function byText(text: string, within: Within, candidates: Element[], reach: Reach): Scoped {
  const holdersFor = (element: Element): Container[] =>
    containersOf(element).filter((holder) => isOfKind(within, holder));
  const reaches = (claim: Claim): boolean => {
    if (reach.nested || (within.kind !== undefined && within.kind !== 'record')) return true;
    // A row's title does not reach through any record that is nested in it.
    if (within.noun === 'row' && recordsInside(claim.holder, claim.element).length > 0) return false;
    return !belongsToNested(claim, reach);
  };
  const claimsOf = (element: Element): Claim[] =>
    holdersFor(element).flatMap((holder) => claimOf(text, element, holder) ?? []);
  // An owner that lacks the control still answers to its name, and must not leave it to a near one.
  const bystanders = queryByText(text)
    .filter(isVisible)
    .flatMap(claimsOf)
    .filter(({ holder }) => holder.evidence === 'firm' && isRecordKind(holder.kind))
    .filter(({ holder }) => holder.kind !== 'row' || !headsColumns(holder.element));
  const answering = [...candidates.flatMap(claimsOf), ...bystanders];
  const all = answering.filter(reaches);

  let claims = all.filter(({ by }) => by === 'title');
  const loose = claims.length === 0;
  if (loose) {
    const samples = all[0] ? [...candidates, ...samplesBeside(all[0].holder)] : [];
    const peers = distinct(samples.flatMap((element) => holdersFor(element).slice(0, 2)));
    claims = all.filter((claim) => isCredible(claim, text, peers));
  } else {
    claims = preferring(
      claims,
      ({ holder }) => within.kind === undefined || isRecordKind(holder.kind) === (within.kind === 'record'),
    );
    claims = preferring(claims, ({ field }) => field.text === text);
  }

  const wanted = new Set(candidates);
  const own = preferring(
    claims.filter(({ element }) => wanted.has(element)),
    ({ holder, element }) => isRecordKind(holder.kind) && recordsInside(holder, element).length === 0,
  );
  const elements = [...new Set(own.map(({ element }) => element))];
  const [only] = elements;
  const isContested =
    loose && only !== undefined && elements.length === 1 && claims.some(({ holder }) => !holds(holder, only));
  const exists = claims.length > 0 || answering.some(({ by }) => by === 'title');
  return { elements: isContested ? [] : elements, exists, loose };
}

/** In a table, only a header names a column. Elsewhere a heading does, as on a board. */
function byColumn(text: string, within: Within, candidates: Element[], reach: Reach): Scoped {
  const elements = candidates.filter((element) => isUnder(text, element));
  if (elements.length > 0) return { elements, exists: true, loose: false };
  const others = byText(
    text,
    within,
    candidates.filter((element) => !headersOver(element)),
    reach,
  );
  return { ...others, exists: others.exists || hasColumn(text) };
}

function byPlace(index: number, { noun }: Within, candidates: Element[]): Scoped {
  const lists = preferring(listsOf(candidates), (list) => noun === 'row' && list.sample.matches('tr,[role=row]'));
  const records = lists.map((list) => recordAt(list, index));
  return {
    elements: candidates.filter((element) => records.includes(listedRecord(element) ?? element)),
    exists: records.some(Boolean),
    loose: true,
  };
}

/** The candidates that lie in the owner that `within` names. */
export function scoped(within: Within, candidates: Element[], reach: Reach = {}): Scoped {
  if (within.ordinal !== undefined) return byPlace(within.ordinal, within, candidates);
  const text = within.kind === 'landmark' ? LANDMARK_ROLES[within.noun ?? ''] : within.text;
  if (text !== undefined) {
    if (within.noun === 'column') return byColumn(text, within, candidates, reach);
    const owned = byText(text, within, candidates, reach);
    // "Buy for Pro" may mean a column, if nothing else has that name.
    const under = owned.exists || within.kind ? [] : candidates.filter((element) => isUnder(text, element));
    return under.length > 0 ? { elements: under, exists: true, loose: true } : owned;
  }
  const elements = candidates.filter((element) => containersOf(element).some((holder) => isOfKind(within, holder)));
  return { elements, exists: elements.length > 0, loose: false };
}
