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

/**
 * The classes, test ids and the like that mark exactly one text in each card, and not the same in all, as a label's do.
 * A heading is a card's title, but an article's sections have headings too, so `isAlone` it must lead somewhere.
 */
export function markedSlots(items: ListItem[], isAlone: boolean): Map<string, ValueSlot> {
  const marksOf = (item: ListItem): Map<string, string> => {
    const texts = spotsIn(contentOf(item)).filter(({ aspect, leaf, tool }) => aspect === 'text' && leaf && !tool);
    const all = texts.flatMap(({ traits, text }) =>
      [...new Set(traits)]
        .filter((trait) => trait.startsWith('.') || (trait === '<heading' && (!isAlone || traits.includes('<a'))))
        .map((trait) => [trait, text] as const),
    );
    return new Map(
      texts.length > 1 ? all.filter(([trait]) => all.filter(([other]) => other === trait).length === 1) : [],
    );
  };
  const [first = new Map<string, string>(), ...others] = items.slice(0, RECORDS_COMPARED).map(marksOf);
  const shared = [...first.keys()].filter(
    (trait) =>
      others.every((marks) => marks.has(trait)) && others.some((marks) => marks.get(trait) !== first.get(trait)),
  );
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

/** Several badges are the value itself. */
export function holdsTags(region: Content = ''): boolean {
  return piecesOf(region).filter((piece) => isBadge(piece) && isPart(piece) && piece.tag !== 'a').length > 1;
}

/** For cells of several pieces: a slot that leaves out what is only said about the value. Lines of equal rank are one value. */
export function withoutAsides(slot: ValueSlot, scope: LearnScope): ValueSlot | undefined {
  const regions = regionsFor(slot, scope).map((region = '') => region);
  // One cell of several lines among plain ones is more likely a remark than a record.
  if (regions.filter((region) => piecesOf(region).length > 1).length * 2 <= regions.length) return undefined;
  const wanted = regions.map((region) => {
    const pieces = piecesOf(region);
    const kept = pieces.filter((piece) => !isAside(piece, pieces.find((each) => !isBadge(each)) ?? ''));
    const isWhole = kept.length === 0 || kept.length === pieces.length || holdsTags(region);
    return isWhole ? textOf(region) : kept.map(textOf).join(' ');
  });
  const gives = (each: ValueSlot): boolean =>
    tryPicks(each, scope)?.every((pick, at) => (pick?.text ?? '') === wanted[at]) ?? false;
  const [example] = scope.items;
  const candidates = example ? slotCandidatesIn(example, { ...scope, fits: (text) => text === wanted[0] }).flat() : [];
  return candidates
    .map((each) => each.slot)
    .find((each) => String(each.column) === String(slot.column) && each.label === slot.label && gives(each));
}
