// What the rules can still be sure of where no header or label names a value, or where a cell holds more than its value.
import { type Content, textOf } from '@engram/protocol/snapshot';
import { ASIDE_CLASS } from '@engram/protocol/words';
import { contentOf, type ListItem } from '../page/lists.js';
import { isBadge, isMarked, isPart, piecesOf } from '../page/parts.js';
import { spotsIn } from '../page/spots.js';
import type { ValueSlot } from '../recipe/recipe.js';
import { regionsFor, tryPicks } from '../run/slots.js';
import { formOf } from '../words.js';
import { slotCandidatesIn } from './candidates.js';
import type { LearnScope } from './examples.js';

const RECORDS_COMPARED = 20;

/** The classes, test ids and the like that mark exactly one text in each card. A card's one heading is its title. */
export function markedSlots(items: ListItem[]): Map<string, ValueSlot> {
  const traitsOf = (item: ListItem): string[] => {
    const texts = spotsIn(contentOf(item)).filter(({ aspect, leaf, tool }) => aspect === 'text' && leaf && !tool);
    const all = texts.flatMap(({ traits }) => [...new Set(traits)].filter((trait) => /^\.|^<heading$/.test(trait)));
    return texts.length > 1 ? all.filter((trait) => all.indexOf(trait) === all.lastIndexOf(trait)) : [];
  };
  const [first = [], ...others] = items.slice(0, RECORDS_COMPARED).map(traitsOf);
  const shared = first.filter((trait) => others.every((traits) => traits.includes(trait)));
  const nameOf = (trait: string): string =>
    trait === '<heading' ? 'title' : trait.slice(1).replace(/^.*__|^(?:card|item)-/, '');
  const slotOf = (trait: string): [string, ValueSlot] => [nameOf(trait), { finders: [[trait]] }];
  // A class that says "title" comes after the heading, and so takes its place.
  return new Map(shared.toSorted((a, b) => Number(b === '<heading') - Number(a === '<heading')).map(slotOf));
}

/** A badge, or a later line in small print or of another kind, as an address under a name is. */
function isAside(piece: Content, first: Content): boolean {
  if (isBadge(piece)) return true;
  if (piece === first) return false;
  const isSmall = isPart(piece) && (piece.tag === 'small' || isMarked(piece, ASIDE_CLASS));
  return isSmall || (/^(?:email|url)$/.test(formOf(textOf(piece))) && formOf(textOf(first)) === 'text');
}

/** For cells of several pieces: a slot that leaves out what is only said about the value. Lines of equal rank are one value. */
export function withoutAsides(slot: ValueSlot, scope: LearnScope): ValueSlot | undefined {
  const wanted = regionsFor(slot, scope).map((region = '') => {
    const pieces = piecesOf(region);
    const kept = pieces.filter((piece) => !isAside(piece, pieces.find((each) => !isBadge(each)) ?? ''));
    return kept.length === 0 || kept.length === pieces.length ? textOf(region) : kept.map(textOf).join(' ');
  });
  const gives = (each: ValueSlot): boolean =>
    tryPicks(each, scope)?.every((pick, at) => (pick?.text ?? '') === wanted[at]) ?? false;
  const [example] = scope.items;
  const candidates = example ? slotCandidatesIn(example, { ...scope, fits: (text) => text === wanted[0] }).flat() : [];
  return candidates
    .map((each) => each.slot)
    .find((each) => String(each.column) === String(slot.column) && each.label === slot.label && gives(each));
}
