// Finds one value again in new markup, by its name, by the values that it had, or as the only one left.

import { shortDigest } from '@engram/protocol/text';
import { type SlotCandidate, slotCandidatesIn, withEvidence } from '../learn/candidates.js';
import type { ListItem } from '../page/lists.js';
import type { Spot } from '../page/spots.js';
import type { ValueSlot } from '../recipe/recipe.js';
import { fullestOf, valuesIn } from '../run/novelty.js';
import { isWholePage, type ReadScope } from '../run/scope.js';
import { foundBy, type SlotValue, tryPicks } from '../run/slots.js';
import { formOf, isBlank, keywordsOf, QUALIFIERS, sameLabel, similarity, stems } from '../words.js';

/** The records in which slots are searched for, and what has been established so far. */
export interface HealScope extends ReadScope {
  /** Most of their markup is new. One new class among old ones is more likely a new meaning. */
  restyled: boolean;
  /** The texts of the slots that have been found. */
  claimed: SlotValue[][];
  /** A slot was found by name or by its values, which is the evidence that this is the same list. */
  isAnchored: boolean;
  /** The markup has been seen to use the schema's names for its values. */
  usesSchemaNames: boolean;
}

/** A slot to find, and its field. `many`: the field gives a list. */
export interface WantedSlot {
  slot: ValueSlot;
  key: string;
  many: boolean;
}

interface HealCandidate extends SlotCandidate {
  picks: SlotValue[];
  /** Every name that the page has for it. */
  names: string[];
}

const textsOf = (picks: SlotValue[]): string => JSON.stringify(picks.map((pick) => pick?.text));

function candidatesFor({ slot, key, many }: WantedSlot, scope: HealScope): HealCandidate[] {
  const fits = (text: string): boolean => !slot.form || slot.aspect !== undefined || formOf(text) === slot.form;
  const byTexts = new Map<string, HealCandidate>();
  for (const sources of slotCandidatesIn(fullestOf(scope.items), { ...scope, key, fits })) {
    for (const candidate of sources) {
      const { aspect, struck, spans, group, pieces, finders } = candidate.slot;
      const isAlike = aspect === slot.aspect && struck === slot.struck && (!pieces || slot.pieces);
      if (!isAlike || spans || group || (many && !finders) || candidate.basis === 'neighbour') continue;
      const picks = tryPicks(candidate.slot, scope, many);
      if (!picks?.some(Boolean) || !picks.every((pick) => !pick || isBlank(pick.text) || fits(pick.text))) continue;
      const earlier = byTexts.get(textsOf(picks));
      const names = [...(earlier?.names ?? []), candidate.name];
      byTexts.set(textsOf(picks), { ...(earlier ?? candidate), picks, names });
      break;
    }
  }
  for (const picks of scope.claimed) byTexts.delete(textsOf(picks));
  return [...byTexts.values()];
}

/** Each kind of evidence must point to one candidate, and all of them to the same. */
export function healSlot(wanted: WantedSlot, scope: HealScope, byElimination: boolean): ValueSlot | undefined {
  const { slot, key } = wanted;
  const { items, restyled, claimed } = scope;
  const called = slot.column?.at(-1) ?? (slot.label === undefined ? undefined : scope.fill(slot.label));
  const isPage = isWholePage(scope);
  if ((isPage && called !== undefined) || (slot.column && items[0]?.cells)) return undefined;
  // "List" qualifies only a price. For any other value it just means that the value is in a list.
  const ownWords = stems(`${key} ${called ?? ''} ${slot.form === 'text' || slot.form === 'version' ? 'list' : ''}`);
  const all = candidatesFor(wanted, scope);
  const isAnotherField = ({ basis, name, names }: HealCandidate): boolean =>
    basis === 'label' && name !== ''
      ? !(called === undefined ? similarity(name, key) > 0.6 : sameLabel(name, called))
      : names.flatMap(stems).some((word) => QUALIFIERS.has(word) && !ownWords.includes(word));
  const candidates = all.filter((candidate) => !isAnotherField(candidate));

  const words = [key, called ?? ''].flatMap((name) => keywordsOf(name).at(-1) ?? []);
  const isNamed = ({ names }: HealCandidate): boolean =>
    names.flatMap(stems).some((word) => words.some((own) => similarity(word, own) > 0));
  const { seen = [] } = slot;
  const hasSeenValues = ({ picks }: HealCandidate): boolean => {
    const again = new Set(picks.flatMap((pick) => (pick && seen.includes(shortDigest(pick.text)) ? pick.text : [])));
    const isTelling =
      again.size > (slot.form === 'number' ? 2 : 1) || (slot.form === 'text' && [...again].join().length > 5);
    return isTelling && again.size * 2 >= Math.min(seen.length, picks.length);
  };
  const textsIn = (item: ListItem, fits: (spot: Spot) => boolean): string[] =>
    valuesIn(item, slot.aspect ?? 'text').flatMap((spot) => (fits(spot) ? spot.text : []));
  const isTagged = ({ traits }: Spot): boolean => traits.includes(slot.tag ?? '');
  const hasTag = ({ picks }: HealCandidate): boolean =>
    items.every((item, at) => textsIn(item, isTagged).join() === (picks[at]?.text ?? ''));
  const peers = Math.max(...items.map((item) => textsIn(item, ({ text }) => formOf(text) === slot.form).length));
  // Where the markup names the other values, a text with a different name is a different field.
  const isMisnamed = slot.form === 'text' && scope.usesSchemaNames && all.some(({ names }) => names.some(Boolean));
  const isLeft = byElimination && !isPage && all.length === 1 && peers === slot.peers && !isMisnamed;

  const strong = [all.filter(hasSeenValues), candidates.filter(isNamed)];
  const weak = restyled ? [slot.tag ? candidates.filter(hasTag) : [], isLeft ? candidates : []] : [];
  // If only one name has changed, it is treated like a renamed header, which is not healed.
  const isRenamed = ({ names }: HealCandidate): boolean =>
    !restyled &&
    scope.usesSchemaNames &&
    names.some(Boolean) &&
    !names.flatMap(stems).some((word) => words.includes(word));
  const [only, rival] = new Set([...strong, ...weak].flatMap((each) => (each.length === 1 ? each : [])));
  if (!only || rival || isRenamed(only) || !candidates.includes(only)) return undefined;
  if (strong.some((each) => each.length > 0 && !each.includes(only))) return undefined;
  claimed.push(only.picks);
  scope.usesSchemaNames ||= isNamed(only);
  scope.isAnchored ||= strong.some((each) => each.includes(only));
  const { needs, units, apart } = slot.place ?? {};
  const place = only.slot.place && { ...only.slot.place, needs, units, apart: apart ?? only.slot.place.apart };
  return withEvidence({ ...only.slot, place }, only.picks, items);
}

/** The slot itself, if it still reads. A position means nothing in new markup. */
export function keepIfReadable({ slot, key, many }: WantedSlot, scope: HealScope): ValueSlot | undefined {
  const isNamed = slot.column !== undefined || slot.label !== undefined;
  const isUnsure = scope.restyled && !slot.group && !isNamed && slot.finders && foundBy(slot) !== 'name';
  const picks = isUnsure ? undefined : tryPicks(slot, scope, many);
  if (!picks) return undefined;
  if (!picks.some(Boolean) && (scope.restyled || slot.seen?.length)) return undefined;
  scope.claimed.push(picks);
  scope.usesSchemaNames ||= similarity(slot.finders?.[0]?.join(' ') ?? '', key) > 0;
  scope.isAnchored ||= isNamed || foundBy(slot) === 'name';
  return slot;
}
