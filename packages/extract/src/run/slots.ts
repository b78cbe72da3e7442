// Finds one slot's text in each record.

import { type Content, type Part, textOf } from '@engram/protocol/snapshot';
import { quote, shortDigest } from '@engram/protocol/text';
import { ancestryOf } from '../page/ancestry.js';
import { contentOf, type ListItem } from '../page/lists.js';
import { type LabelPair, pairsIn } from '../page/pairs.js';
import { controlsIn, isBadge, isPart, piecesOf, together } from '../page/parts.js';
import { NAMING, type Spot, spotsIn } from '../page/spots.js';
import { isAt } from '../place.js';
import type { ValueSlot } from '../recipe/recipe.js';
import { formOf, isBlank, sameLabel } from '../words.js';
import type { ReadScope } from './scope.js';
import { absent, changed, ifReadable, Unreadable } from './unreadable.js';

/** What a slot gives in one record. `undefined` where the record has none. */
export type SlotValue = { text: string; content: Content; holder?: Part; all?: string[] } | undefined;

const FIGURES = /^=(?:money|number|percent|amount)$/;
export const SEMANTIC_TAG: RegExp = /^<(?:heading|h1|a|time|img)$/;

/** A finder's strategy: the markup's name for a value, the kind of value, or its position. */
function strategyOf(finder: string[]): 'name' | 'sort' | 'position' {
  if (finder.some((trait) => NAMING.test(trait))) return 'name';
  return finder.every((trait) => trait.startsWith('=') || SEMANTIC_TAG.test(trait)) ? 'sort' : 'position';
}

/** The strategy of the slot's first finder, if it has any. */
export function foundBy({ finders }: ValueSlot): ReturnType<typeof strategyOf> | undefined {
  return finders && strategyOf(finders[0] ?? []);
}

export function slotInWords({ column, label }: ValueSlot, key: string): string {
  if (column?.length) return `the column ${quote(column.join(' / '))}`;
  return label ? `the label ${quote(label)}` : `the value for ${quote(key)}`;
}

/** Whether the slot's place, if it has one, applies to this part. */
function isPlaced({ place }: ValueSlot, holder: Part | undefined, { page, fill }: ReadScope): boolean {
  return !place || isAt(place, ancestryOf(holder, page), fill);
}

/** The indexes of the columns with these headers. A group's header may come or go, but not change. */
export function columnsFor(wanted: string[], columns: string[][]): number[] {
  const indexes = (fits: (headers: string[]) => boolean): number[] =>
    columns.flatMap((headers, index) => (fits(headers) ? index : []));
  const exact = indexes(
    (headers) =>
      headers.length === wanted.length && headers.every((header, at) => sameLabel(header, wanted[at] as string)),
  );
  if (exact.length > 0 || wanted.length === 0) return exact;
  return indexes(
    (headers) =>
      Math.min(headers.length, wanted.length) === 1 && sameLabel(headers.at(-1) as string, wanted.at(-1) as string),
  );
}

function cellsFor(slot: ValueSlot, items: ListItem[]): (Content | undefined)[] {
  let known: { columns: ListItem['columns']; indexes: number[] } | undefined;
  return items.map(({ cells = [], columns = [] }) => {
    if (known?.columns !== columns) known = { columns, indexes: columnsFor(slot.column ?? [], columns) };
    const { indexes } = known;
    let [index] = indexes;
    if (index === undefined) throw new Unreadable('column_missing', `${slotInWords(slot, '')} is gone`);
    if (cells.length < columns.length) throw changed('a row has fewer cells than the table has columns');
    if (indexes.length > 1) return together(indexes.flatMap((at) => cells[at] ?? []));
    if (cells[index] !== null && cells[index + 1] !== null) return cells[index] ?? undefined;
    // A cell across several columns may be the value of any of them, or of none.
    if (!slot.spans) throw changed(`a cell spans ${slotInWords(slot, '')} and another`);
    while (cells[index] === null) index--;
    return cells[index] ?? undefined;
  });
}

function labelled(slot: ValueSlot, region: Content, scope: ReadScope): Content | undefined {
  const label = scope.fill(slot.label ?? '');
  const pairs = pairsIn(region).filter((pair) => sameLabel(pair.label, label) && isPlaced(slot, pair.holder, scope));
  // The same words may head a section or a menu, and markup says which is the label.
  const declared = pairs.some((pair) => pair.declared) ? pairs.filter((pair) => pair.declared) : pairs;
  // An editor's label also stands before its toolbar and its line numbers.
  const ofFields = declared.filter(({ value }) => isPart(value) && value.role === 'field');
  const wraps = ({ value, holder }: LabelPair): boolean =>
    ofFields.some(
      (field) =>
        field.value !== value &&
        (holder?.tag === 'label' || !textOf(value) || controlsIn(value).includes(field.value as Part)),
    );
  const surest = declared.filter((pair) => !wraps(pair));
  const values = [...new Set(surest.map(({ value }) => textOf(value)))];
  if (values.length > 1)
    throw changed(`the label ${quote(label)} stands by several values: ${values.slice(0, 3).map(quote).join(', ')}`);
  return surest[0]?.value;
}

/** The cell, the labelled value or the record in which a slot's finders look. */
export function regionsFor(slot: ValueSlot, scope: ReadScope): (Content | undefined)[] {
  if (slot.group) return scope.items.map(({ group }) => group);
  const regions = slot.column ? cellsFor(slot, scope.items) : scope.items.map(contentOf);
  if (slot.label === undefined) return regions;
  return regions.map((region) => (region === undefined ? undefined : labelled(slot, region, scope)));
}

const isTyped = ({ aspect, holder }: Spot): boolean => aspect === 'text' && holder?.role === 'field';

/** Where the slot's finders may match in each record. A price that is struck out is never the price, nor the reverse. */
export function eligibleSpots(slot: ValueSlot, scope: ReadScope): Spot[][] {
  const { aspect = 'text', struck = false, label } = slot;
  const isEligible = (spot: Spot): boolean =>
    spot.aspect === aspect &&
    !(slot.written && isTyped(spot)) &&
    (spot.struck === struck || !spot.traits.some((trait) => FIGURES.test(trait))) &&
    (label !== undefined || isPlaced(slot, spot.holder, scope));
  return regionsFor(slot, scope).map((region = '') => spotsIn(region).filter(isEligible));
}

/**
 * An only child carries its parent's classes as its own, and must still match a finder that was learned when it had
 * siblings.
 */
function has({ traits, leaf, content, holder }: Spot, trait: string): boolean {
  if (traits.includes(trait)) return true;
  if (trait.startsWith('in ')) return leaf && traits.includes(trait.slice('in '.length));
  return trait.startsWith('own ') && !isPart(content) && holder?.marks?.includes(trait.slice('own .'.length)) === true;
}

export function matching(finder: string[], spots: Spot[]): Spot[] {
  return spots.filter((spot) => finder.every((trait) => has(spot, trait)));
}

/** Whether two numbers are adjacent, and so may be misread as one. */
function runTogether(pieces: Content[]): boolean {
  const texts = pieces.map(textOf);
  return texts.some((text, at) => /\d$/.test(text) && /^\d/.test(texts[at + 1] ?? ''));
}

/** A value that has gained a badge is read without it. One that has gained anything else is unreadable. */
function wholeText(slot: ValueSlot, content: Content, key: string): string {
  const text = textOf(content);
  if (!isPart(content)) return text;
  if (slot.written && controlsIn(content).some(textOf))
    throw changed(`${slotInWords(slot, key)} now holds a form control's value`);
  const pieces = piecesOf(content);
  const [only] =
    pieces.length === 1 && /\d/.test(text) ? spotsIn(content).filter(({ aspect }) => aspect === 'text') : [];
  if (only && only.struck !== (slot.struck ?? false) && formOf(text) === 'money')
    throw changed(`${quote(text)} in ${slotInWords(slot, key)} is ${only.struck ? '' : 'no longer '}struck out`);
  const most = slot.pieces ?? 1;
  if (pieces.length <= most || most > 2) return text;
  if (slot.form !== 'text' && slot.form === formOf(text) && !(slot.form !== 'date' && runTogether(pieces))) return text;
  // Prose may have any number of paragraphs.
  const isParagraph = (piece: Content): boolean => isPart(piece) && piece.tag === 'p' && !piece.marks;
  if (slot.form === 'text' && !slot.column && pieces.every(isParagraph)) return text;
  const plain = pieces.filter((piece) => !isBadge(piece));
  if (plain.length === 1 && most === 1) return textOf(plain[0] as Content);
  throw changed(`${slotInWords(slot, key)} now holds several things, as in ${quote(text)}`);
}

function pickAmong(slot: ValueSlot, spots: Spot[], key: string, many: boolean): SlotValue {
  const { finders = [] } = slot;
  const surest = finders.filter((finder) => strategyOf(finder) === foundBy(slot));
  const [first, ...others] = surest.map((finder) => matching(finder, spots)).filter((matches) => matches.length > 0);
  const [spot] = first ?? [];
  if (!first || !spot) return undefined;
  const content = isTyped(spot) ? (spot.holder as Content) : spot.content;
  if (many) return { text: spot.text, content, all: first.map(({ text }) => text) };
  const differs = ({ text }: Spot): boolean => text !== spot.text;
  if (first.some(differs) || others.some((matches) => matches.every(differs)))
    throw changed(`several things could now be ${slotInWords(slot, key)}`);
  return { content, holder: spot.holder, text: spot.aspect === 'text' ? wholeText(slot, content, key) : spot.text };
}

/** For a value that is found only by position, its form and its earlier values are the only evidence. */
function checkPosition(slot: ValueSlot, picks: SlotValue[], spots: Spot[][], key: string): void {
  const { seen = [], form } = slot;
  const texts = picks.flatMap((pick) => pick?.text ?? []).filter((text) => !isBlank(text));
  const isFamiliar = (text: string): boolean => seen.includes(shortDigest(text));
  const familiarSpots = (): Spot[] =>
    spots.slice(0, 200).flatMap((each) => each.filter(({ text, leaf }) => leaf && isFamiliar(text)));
  // The values that it had are still in the records, but somewhere else.
  const strayed =
    !texts.some(isFamiliar) && familiarSpots().length * 2 >= Math.max(1, Math.min(seen.length, texts.length));
  const misfits = form ? texts.filter((text) => formOf(text) !== form).length : 0;
  if (strayed || misfits > (form === 'text' ? texts.length / 2 : 0))
    throw absent(`${slotInWords(slot, key)} is no longer where it stood`);
}

/** The innermost part that has all of the content's text. */
function holderOf(content: Content): Part | undefined {
  if (!isPart(content)) return undefined;
  const [only, second] = (content.parts ?? []).filter(textOf);
  return isPart(only) && !second ? holderOf(only) : content;
}

/** The slot's value in each record. With `many`, every match is wanted. */
export function picksFor(slot: ValueSlot, scope: ReadScope, many = false): SlotValue[] {
  const { key } = scope;
  if (!slot.finders)
    return regionsFor(slot, scope).map((content) =>
      content === undefined ? undefined : { content, holder: holderOf(content), text: wholeText(slot, content, key) },
    );
  const spots = eligibleSpots(slot, scope);
  const picks = spots.map((each) => pickAmong(slot, each, key, many));
  if (foundBy(slot) === 'position') checkPosition(slot, picks, spots, key);
  return picks;
}

export function tryPicks(slot: ValueSlot, scope: ReadScope, many = false): SlotValue[] | undefined {
  return ifReadable(() => picksFor(slot, scope, many));
}
