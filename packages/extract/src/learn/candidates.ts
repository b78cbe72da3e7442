// The ways in which a value of one record might be found in all the others.

import { CHOSEN, type Content, type Part, textOf } from '@engram/protocol/snapshot';
import { templated } from '@engram/protocol/stored';
import { shortDigest } from '@engram/protocol/text';
import { ancestryOf } from '../page/ancestry.js';
import { contentOf, type ListItem } from '../page/lists.js';
import { type LabelPair, labelsOneThing, pairsIn } from '../page/pairs.js';
import { controlsIn, piecesOf } from '../page/parts.js';
import { NAMING, type Spot, spotsIn } from '../page/spots.js';
import { type Intent, placeOf } from '../place.js';
import type { Place, ValueSlot } from '../recipe/recipe.js';
import type { ReadContext } from '../run/context.js';
import { valuesIn } from '../run/novelty.js';
import { matching, type Picked } from '../run/slots.js';
import { formOf, isBlank, kinship, sameLabel } from '../words.js';
import { findersFor, type Ground, markOf } from './finders.js';

export interface SlotCandidate {
  slot: ValueSlot;
  ground: Ground;
  /** What the page calls it. */
  name: string;
  /** Only its place tells it from others with the very same marks. */
  isOneOfAKind?: boolean;
}

export interface SlotSearch {
  context: ReadContext;
  intent: Intent;
  key: string;
  /** Whether a text could be the value. */
  fits(text: string): boolean;
  /** Every match is wanted. */
  isList?: boolean;
}

const MOST_SPOTS = 12;
const MOST_SEEN = 12;
/** As a slot's `pieces`, it lets the value have any number. */
const ANY = 99;

/** For a value of the page itself: what tells it from those like it. A mark that nobody named does not. */
function placeAmong(
  own: Part | undefined,
  rivals: (Part | undefined)[],
  { context, intent, key }: SlotSearch,
): Place | undefined {
  const ancestries = rivals.map((rival) => ancestryOf(rival, context.page));
  const place = placeOf([ancestryOf(own, context.page)], ancestries, intent, key);
  const isUnnamed = place?.apart && 'mark' in place.apart && kinship(place.apart.mark, `${intent.text} ${key}`) === 0;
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
    .slice(0, MOST_SPOTS);
}

function sourcesAt(spot: Spot, region: Content, search: SlotSearch): SlotCandidate[] {
  const { aspect, struck, holder, listed } = spot;
  const isPage = region === search.context.page;
  const subject = isPage ? `${search.key} ${search.intent.text}` : search.key;
  const others = spotsIn(region).filter(
    (other) => other.aspect === aspect && other.text !== spot.text && other.struck === struck,
  );
  const own = spot.traits.filter((trait) => trait.startsWith('.') && trait !== `.${CHOSEN}`);
  const kindred = own.length > 0 && formOf(spot.text) === 'text' ? matching([...own, '=text'], others) : [];
  return findersFor(spot, subject, isPage).flatMap(([ground, finder]) => {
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
    // Two values that are equal today are still two values. Only a mark says that they are one.
    const twins =
      ground === 'mark' || search.isList
        ? []
        : matching(finder, spotsIn(region)).filter(
            (other) => other.aspect === aspect && other.text === spot.text && other.leaf,
          );
    if (twins.length > 1 && !isPage) return [];
    const isOneOfAKind = ground === 'position' && kindred.length > 0;
    if (!isPage) return { ground, name, slot, isOneOfAKind };
    // Which of a list, a row of tabs or a set of options is meant is not a matter of its place.
    if (ground === 'position' && (listed || spot.tool || holder?.role === 'term' || kindred.length > 1)) return [];
    const place = placeAmong(
      holder,
      matching(finder, others).map((other) => other.holder),
      search,
    );
    // Nothing would say which record of a list was meant.
    return place && !(listed && !place.needs && !name.includes(CHOSEN) && kinship(name, subject) === 0)
      ? { ground, name, slot: { ...slot, place } }
      : [];
  });
}

/** The region whole, and then the values inside it. */
function sourcesWithin(base: SlotCandidate, region: Content, search: SlotSearch): SlotCandidate[] {
  const inner = spotsFor(region, search)
    .flatMap((spot) => sourcesAt(spot, region, search))
    .filter(({ slot }) => slot.finders?.[0]?.at(-1) !== '#' || slot.aspect)
    .map(({ slot }) => ({ ...base, slot: { ...base.slot, ...slot } }));
  const struck = spotsIn(region).some((spot) => !spot.struck) || !textOf(region) ? undefined : true;
  const whole = (pieces?: number): SlotCandidate => ({ ...base, slot: { ...base.slot, struck, pieces } });
  if (inner.length === 0 && !search.fits(textOf(region))) return [];
  // A control that is empty today would become part of the whole.
  const hasRoom =
    textOf(region) !== '' && controlsIn(region).some((each) => each.checked === undefined && !textOf(each));
  return hasRoom ? [...inner, whole(), whole(ANY)] : [whole(), ...inner, whole(ANY)];
}

function sourcesBeside(pair: LabelPair, region: Part, search: SlotSearch): SlotCandidate[] {
  const { label, value, declared, holder } = pair;
  const { context, intent, key } = search;
  const isPage = region === context.page;
  const isNamed = kinship(label, isPage ? `${key} ${intent.text}` : key) > 0;
  if (!declared && !isNamed && (holder?.heading || (isPage && formOf(textOf(value)) === 'text'))) return [];
  if (!labelsOneThing(pair)) return [];
  const slot: ValueSlot = { label: templated(label, intent.params).text };
  const sources = sourcesWithin(
    { slot, name: label, ground: declared || isNamed ? 'label' : 'neighbour' },
    value,
    search,
  );
  if (!isPage || sources.length === 0) return sources;
  const rivals = pairsIn(region).filter(
    (other) => sameLabel(other.label, label) && other.declared >= declared && textOf(other.value) !== textOf(value),
  );
  const place = placeAmong(
    holder,
    rivals.map((rival) => rival.holder),
    search,
  );
  return place ? sources.map((source) => ({ ...source, slot: { ...source.slot, place } })) : [];
}

/** For each value of the record that fits, the ways to find it, best first. */
export function sourcesIn(item: ListItem, search: SlotSearch): SlotCandidate[][] {
  const { cells, columns = [], group } = item;
  const region = contentOf(item);
  const isPage = region === search.context.page;
  const over: SlotCandidate[][] =
    group && search.fits(group) ? [[{ slot: { group: true }, ground: 'container', name: '' }]] : [];
  const inCells = columns.map((column, index) => {
    const cell = cells?.slice(0, index + 1).findLast((each) => each !== null);
    const sources =
      cell === undefined
        ? []
        : sourcesWithin({ slot: { column }, ground: 'label', name: column.join(' ') }, cell, search);
    return [
      ...sources,
      ...sources.map((source): SlotCandidate => ({ ...source, slot: { ...source.slot, spans: true } })),
    ];
  });
  const whole: SlotCandidate[] =
    !isPage && search.fits(textOf(region)) && piecesOf(region).length === 1
      ? [{ slot: {}, ground: 'label', name: '' }]
      : [];
  const elsewhere = (): SlotCandidate[][] => [
    whole,
    ...pairsIn(region).map((pair) => sourcesBeside(pair, region, search)),
    ...spotsFor(region, search).map((spot) => sourcesAt(spot, region, search)),
  ];
  return [...(cells ? inCells : elsewhere()), ...over].filter((sources) => sources.length > 0);
}

/** The slot, with what its values were like. */
export function witnessed(slot: ValueSlot, picks: Picked[], items: ListItem[]): ValueSlot {
  const found = picks.flatMap((pick, index) =>
    pick && !isBlank(pick.text) ? { ...pick, item: items[index] as ListItem } : [],
  );
  const [form, ...forms] = new Set(found.map(({ text }) => formOf(text)));
  const pieces = slot.pieces ? Math.max(1, ...found.map(({ content }) => piecesOf(content).length)) : 1;
  const beside = found.slice(0, MOST_SEEN).map(({ item, text }) => ({
    text,
    spots: valuesIn(item).filter(({ aspect }) => aspect === (slot.aspect ?? 'text')),
  }));
  const isOnly = (tag: string): boolean =>
    beside.length > 0 &&
    beside.every(
      ({ text, spots }) =>
        matching([tag], spots)
          .map((spot) => spot.text)
          .join() === text,
    );
  return {
    ...slot,
    form: forms.length === 0 ? form : undefined,
    pieces: pieces > 1 ? pieces : undefined,
    written: (found.length > 0 && !found.some(({ content }) => controlsIn(content).some(textOf))) || undefined,
    seen: [...new Set(found.map(({ text }) => text))].slice(0, MOST_SEEN).map(shortDigest),
    tag: ['<h1', '<heading', '<a', '<time'].find(isOnly),
    peers: Math.max(0, ...beside.map(({ spots }) => spots.filter(({ text }) => formOf(text) === form).length)),
  };
}
