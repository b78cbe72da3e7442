// Notices that a field now reads another field's value, as happens when a record's values change places.

import { type Part, textOf } from '@engram/protocol/snapshot';
import { quote } from '@engram/protocol/text';
import { MAX_SEEN, type ValueSlot } from '../recipe/recipe.js';
import { isBlank, similarity } from '../words.js';
import { changed } from './unreadable.js';

type PickedText = { text: string; holder?: Part } | undefined;

/** What one slot of a field has read in each record. */
export interface FieldPicks {
  key: string;
  slot: ValueSlot;
  mayLack: boolean;
  picks: PickedText[];
}

/** Whether both are one text of the page, and not merely equal texts. */
function isSameText(a: PickedText, b: PickedText): boolean {
  if (!a?.holder || a.holder !== b?.holder || a.text !== b.text || isBlank(a.text)) return false;
  return (a.holder.parts ?? []).filter((each) => textOf(each) === a.text).length < 2;
}

/** Whether the page itself says that this is the field's value, by a header, a label or a class with its name. */
function isDeclared({ key, slot: { finders } }: FieldPicks): boolean {
  const [finder = []] = finders ?? [];
  const isNamed = finder.some((trait) => trait.startsWith('.') && similarity(trait, key) > 0);
  return !finders || (isNamed && !finder.some((trait) => trait.startsWith('#')));
}

/**
 * Whether the first may have read the second's text when they were learned, to judge by the values that each had.
 * `isUsual`: most records share it now.
 */
function mayHaveShared(field: FieldPicks, other: FieldPicks, isUsual: boolean): boolean {
  const [own = [], others = []] = [field.slot.seen, other.slot.seen];
  if (!field.mayLack) return own.join() === others.join();
  // Only the first values are stored, so those of a field that few records have may not be among them.
  return own.every((digest) => others.includes(digest)) || (others.length >= MAX_SEEN && !isUsual);
}

/** Throws if two fields that were learned from different texts now read the same one. */
export function checkOverlap(field: FieldPicks, other: FieldPicks): void {
  if (field.slot.aspect !== other.slot.aspect) return;
  const shared = field.picks.filter((pick, index) => isSameText(pick, other.picks[index]));
  const [first] = shared;
  if (!first || (isDeclared(field) && isDeclared(other))) return;
  const isUsual = shared.length * 2 > field.picks.length;
  if (mayHaveShared(field, other, isUsual) || mayHaveShared(other, field, isUsual)) return;
  throw changed(`${quote(first.text)} would be both ${quote(other.key)} and ${quote(field.key)}`);
}
