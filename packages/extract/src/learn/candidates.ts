// Lists the slots by which a value in one record might be found in all the others.

import { CHOSEN, type Content, type Part, textOf } from '@engram/protocol/snapshot';
import { templated } from '@engram/protocol/stored';
import { shortDigest } from '@engram/protocol/text';
import { ancestryOf } from '../page/ancestry.js';
import { contentOf, type ListItem } from '../page/lists.js';
import { type LabelPair, labelsOneThing, pairsIn } from '../page/pairs.js';
import { controlsIn, piecesOf } from '../page/parts.js';
import { NAMING, type Spot, spotsIn } from '../page/spots.js';
import { placeOf } from '../place.js';
import { MAX_SEEN, type PagePlace, type ValueSlot } from '../recipe/recipe.js';
import { valuesIn } from '../run/novelty.js';
import type { ReadScope } from '../run/scope.js';
import { matching, type SlotValue } from '../run/slots.js';
import { formOf, isBlank, sameLabel, similarity } from '../words.js';
import { findersFor, markOf, type SlotBasis } from './finders.js';

export interface SlotCandidate {
  slot: ValueSlot;
  basis: SlotBasis;
  /** What the page calls it. */
  name: string;
  /** Only its position distinguishes it from other values with the same classes. */
  hasLookalikes?: boolean;
}

export interface SlotSearch extends ReadScope {
  /** Whether a text could be the value. */
  fits(text: string): boolean;
  /** Every match is wanted. */
  isList?: boolean;
}

type Holder = Part | undefined;

const MAX_SPOTS = 12;
/** As a slot's `pieces`, it lets the value have any number. */
const ANY = 99;

const withSlot = (base: SlotCandidate, more: ValueSlot): SlotCandidate => ({
  ...base,
  slot: { ...base.slot, ...more },
});

/** For a top-level value: what distinguishes it from look-alikes. A class that the intent does not mention cannot. */
function placeAmong(own: Holder, rivals: Holder[], { page, intent, key }: SlotSearch): PagePlace | undefined {
  const ancestries = rivals.map((rival) => ancestryOf(rival, page));
  const place = placeOf([ancestryOf(own, page)], ancestries, intent, key);
  const isUnnamed =
    place?.apart && 'mark' in place.apart && similarity(place.apart.mark, `${intent.text} ${key}`) === 0;
  return place && !isUnnamed ? { ...place, heading: undefined } : undefined;
}

function spotsFor(region: Content, { fits }: SlotSearch): Spot[] {
  return spotsIn(region)
    .filter(({ text }) => fits(text))
    .sort(
      (a, b) =>
        Number(b.leaf) - Number(a.leaf) ||
        Number(a.aspect !== 'text') - Number(b.aspect !== 'text') ||
        a.text.length - b.text.length,
    )
    .slice(0, MAX_SPOTS);
}

function candidatesAt(spot: Spot, region: Content, search: SlotSearch): SlotCandidate[] {
  const { aspect, struck, holder, listed } = spot;
  const isPage = region === search.page;
  const subject = isPage ? `${search.key} ${search.intent.text}` : search.key;
  const others = spotsIn(region).filter(
    (other) => other.aspect === aspect && other.text !== spot.text && other.struck === struck,
  );
  const own = spot.traits.filter((trait) => trait.startsWith('.') && trait !== `.${CHOSEN}`);
  const lookalikes = own.length > 0 && formOf(spot.text) === 'text' ? matching([...own, '=text'], others) : [];
  return findersFor(spot, subject, isPage).flatMap(([basis, finder]) => {
    const name = finder
      .filter((trait) => NAMING.test(trait))
      .map(markOf)
      .join(' ');
    const slot: ValueSlot = {
      finders: [finder],
      aspect: aspect === 'text' ? undefined : aspect,
      struck: struck || undefined,
      pieces: spot.leaf ? undefined : ANY,
    };
    // Two values that are equal today are still two values, unless a class says that they are the same.
    const isTwin = (other: Spot): boolean => other.aspect === aspect && other.text === spot.text && other.leaf;
    const mustBeUnique = basis !== 'mark' && !search.isList && !isPage;
    if (mustBeUnique && matching(finder, spotsIn(region)).filter(isTwin).length > 1) return [];
    const hasLookalikes = basis === 'position' && lookalikes.length > 0;
    if (!isPage) return { basis, name, slot, hasLookalikes };
    // Position never says which list item, tab or option is meant.
    if (basis === 'position' && (listed || spot.tool || holder?.role === 'term' || lookalikes.length > 1)) return [];
    const rivals = matching(finder, others).map((other) => other.holder);
    const place = placeAmong(holder, rivals, search);
    // Nothing would say which record of a list was meant.
    const isAnyRecord = listed && !place?.needs && !name.includes(CHOSEN) && similarity(name, subject) === 0;
    return place && !isAnyRecord ? { basis, name, slot: { ...slot, place } } : [];
  });
}

/** The whole region, and then the values inside it. */
function candidatesWithin(base: SlotCandidate, region: Content, search: SlotSearch): SlotCandidate[] {
  const inner = spotsFor(region, search)
    .flatMap((spot) => candidatesAt(spot, region, search))
    .filter(({ slot }) => slot.finders?.[0]?.at(-1) !== '#' || slot.aspect)
    .map(({ slot }) => withSlot(base, slot));
  const struck = spotsIn(region).some((spot) => !spot.struck) || !textOf(region) ? undefined : true;
  const whole = (pieces?: number): SlotCandidate => withSlot(base, { struck, pieces });
  if (inner.length === 0 && !search.fits(textOf(region))) return [];
  // A control that is empty today would become part of the whole.
  const hasRoom =
    textOf(region) !== '' && controlsIn(region).some((each) => each.checked === undefined && !textOf(each));
  return hasRoom ? [...inner, whole(), whole(ANY)] : [whole(), ...inner, whole(ANY)];
}

function candidatesBeside(pair: LabelPair, region: Part, search: SlotSearch): SlotCandidate[] {
  const { label, value, declared, holder } = pair;
  const { page, intent, key } = search;
  const isPage = region === page;
  const isNamed = similarity(label, isPage ? `${key} ${intent.text}` : key) > 0;
  if (!declared && !isNamed && (holder?.heading || (isPage && formOf(textOf(value)) === 'text'))) return [];
  if (!labelsOneThing(pair)) return [];
  const slot: ValueSlot = { label: templated(label, intent.params).text };
  const basis = declared || isNamed ? 'label' : 'neighbour';
  const candidates = candidatesWithin({ slot, name: label, basis }, value, search);
  if (!isPage || candidates.length === 0) return candidates;
  const rivals = pairsIn(region)
    .filter((other) => sameLabel(other.label, label) && other.declared >= declared)
    .flatMap((other) => (textOf(other.value) === textOf(value) ? [] : [other.holder]));
  const place = placeAmong(holder, rivals, search);
  return place ? candidates.map((candidate) => withSlot(candidate, { place })) : [];
}

/** For each value of the record that fits, the ways to find it, best first. */
export function slotCandidatesIn(item: ListItem, search: SlotSearch): SlotCandidate[][] {
  const { cells, columns = [], group } = item;
  const region = contentOf(item);
  const over: SlotCandidate[][] =
    group && search.fits(group) ? [[{ slot: { group: true }, basis: 'container', name: '' }]] : [];
  const inCells = columns.map((column, index) => {
    const cell = cells?.slice(0, index + 1).findLast((each) => each !== null);
    if (cell === undefined) return [];
    const candidates = candidatesWithin({ slot: { column }, basis: 'label', name: column.join(' ') }, cell, search);
    return [...candidates, ...candidates.map((candidate) => withSlot(candidate, { spans: true }))];
  });
  const isOneValue = region !== search.page && search.fits(textOf(region)) && piecesOf(region).length === 1;
  const elsewhere = (): SlotCandidate[][] => [
    isOneValue ? [{ slot: {}, basis: 'label', name: '' }] : [],
    ...pairsIn(region).map((pair) => candidatesBeside(pair, region, search)),
    ...spotsFor(region, search).map((spot) => candidatesAt(spot, region, search)),
  ];
  return [...(cells ? inCells : elsewhere()), ...over].filter((candidates) => candidates.length > 0);
}

/** The slot, with evidence about its values for later checks and healing. */
export function withEvidence(slot: ValueSlot, picks: SlotValue[], items: ListItem[]): ValueSlot {
  const found = picks.flatMap((pick, index) =>
    pick && !isBlank(pick.text) ? { ...pick, item: items[index] as ListItem } : [],
  );
  const [form, ...forms] = new Set(found.map(({ text }) => formOf(text)));
  const pieces = slot.pieces ? Math.max(1, ...found.map(({ content }) => piecesOf(content).length)) : 1;
  const beside = found
    .slice(0, MAX_SEEN)
    .map(({ item, text }) => ({ text, spots: valuesIn(item, slot.aspect ?? 'text') }));
  const textsWith = (tag: string, spots: Spot[]): string[] => matching([tag], spots).map(({ text }) => text);
  const isOnly = (tag: string): boolean =>
    beside.length > 0 && beside.every(({ text, spots }) => textsWith(tag, spots).join() === text);
  return {
    ...slot,
    form: forms.length === 0 ? form : undefined,
    pieces: pieces > 1 ? pieces : undefined,
    written: (found.length > 0 && !found.some(({ content }) => controlsIn(content).some(textOf))) || undefined,
    seen: [...new Set(found.map(({ text }) => text))].slice(0, MAX_SEEN).map(shortDigest),
    tag: ['<h1', '<heading', '<a', '<time'].find(isOnly),
    peers: Math.max(0, ...beside.map(({ spots }) => spots.filter(({ text }) => formOf(text) === form).length)),
  };
}
