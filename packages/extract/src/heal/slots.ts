// Finds one value again in new markup, by its name, by the values that it had, or as the only one left.

import { shortDigest } from '@engram/protocol/text';
import { type SlotCandidate, slotCandidatesIn, withEvidence } from '../learn/candidates.js';
import type { ListItem } from '../page/lists.js';
import type { ValueSlot } from '../recipe/recipe.js';
import { isWholePage, type ReadContext } from '../run/context.js';
import { fullestOf, valuesIn } from '../run/novelty.js';
import { foundBy, picksFor, type SlotValue } from '../run/slots.js';
import { ifReadable } from '../run/unreadable.js';
import { formOf, isBlank, keywordsOf, QUALIFIERS, sameLabel, similarity, stems } from '../words.js';

/** The records in which slots are searched for, and what has been established so far. */
export interface HealContext extends ReadContext {
  items: ListItem[];
  /** Most of their markup is new. One new class among old ones is more likely a new meaning. */
  restyled: boolean;
  /** The texts of the slots that have been found. */
  claimed: SlotValue[][];
  /** The slots that were found by name or by their values. They are the evidence that this is the same list. */
  anchors: Set<ValueSlot>;
  /** The markup has been seen to use the schema's names for its values. */
  isWorded?: boolean;
}

interface HealCandidate extends SlotCandidate {
  picks: SlotValue[];
  /** Every name that the page has for it. */
  names: string[];
}

const textsOf = (picks: SlotValue[]): string => JSON.stringify(picks.map((pick) => pick?.text));

function candidatesFor(slot: ValueSlot, key: string, context: HealContext, many: boolean): HealCandidate[] {
  const { items } = context;
  const fits = (text: string): boolean => !slot.form || slot.aspect !== undefined || formOf(text) === slot.form;
  const byTexts = new Map<string, HealCandidate>();
  for (const sources of slotCandidatesIn(fullestOf(items), { ...context, key, fits })) {
    for (const candidate of sources) {
      const { aspect, struck, spans, group, pieces } = candidate.slot;
      if (
        aspect !== slot.aspect ||
        struck !== slot.struck ||
        spans ||
        group ||
        (pieces && !slot.pieces) ||
        (many && !candidate.slot.finders)
      )
        continue;
      const picks =
        candidate.basis === 'neighbour'
          ? undefined
          : ifReadable(() => picksFor(candidate.slot, items, context, key, many));
      if (!picks?.some(Boolean) || !picks.every((pick) => !pick || isBlank(pick.text) || fits(pick.text))) continue;
      const earlier = byTexts.get(textsOf(picks));
      byTexts.set(textsOf(picks), {
        ...(earlier ?? candidate),
        picks,
        names: [...(earlier?.names ?? []), candidate.name],
      });
      break;
    }
  }
  return [...byTexts.values()].filter(
    ({ picks }) => !context.claimed.some((other) => textsOf(other) === textsOf(picks)),
  );
}

/** Each kind of evidence must point to one candidate, and all of them to the same. */
export function healSlot(
  slot: ValueSlot,
  key: string,
  context: HealContext,
  many: boolean,
  byElimination: boolean,
): ValueSlot | undefined {
  const { items, restyled, claimed } = context;
  const called = slot.column?.at(-1) ?? (slot.label === undefined ? undefined : context.fill(slot.label));
  const isPage = isWholePage(items, context);
  if ((isPage && called !== undefined) || (slot.column && items[0]?.cells)) return undefined;
  // "List" qualifies only a price. For any other value it just means that the value is in a list.
  const ownWords = stems(`${key} ${called ?? ''} ${slot.form === 'text' || slot.form === 'version' ? 'list' : ''}`);
  const all = candidatesFor(slot, key, context, many);
  const isOthers = ({ basis, name, names }: HealCandidate): boolean =>
    basis === 'label' && name !== ''
      ? !(called === undefined ? similarity(name, key) > 0.6 : sameLabel(name, called))
      : names.flatMap(stems).some((word) => QUALIFIERS.has(word) && !ownWords.includes(word));
  const candidates = all.filter((candidate) => !isOthers(candidate));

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
  const hasTag = ({ picks }: HealCandidate): boolean =>
    items.every(
      (item, at) =>
        valuesIn(item)
          .filter(({ traits, aspect }) => aspect === (slot.aspect ?? 'text') && traits.includes(slot.tag ?? ''))
          .map(({ text }) => text)
          .join() === (picks[at]?.text ?? ''),
    );
  const peers = Math.max(
    ...items.map(
      (item) =>
        valuesIn(item).filter(({ text, aspect }) => aspect === (slot.aspect ?? 'text') && formOf(text) === slot.form)
          .length,
    ),
  );
  // Where the markup names the other values, a text with a different name is a different field.
  const isMisnamed = slot.form === 'text' && context.isWorded && all.some(({ names }) => names.some(Boolean));
  const isLeft = byElimination && !isPage && all.length === 1 && peers === slot.peers && !isMisnamed;

  const strong = [all.filter(hasSeenValues), candidates.filter(isNamed)];
  const weak = restyled ? [slot.tag ? candidates.filter(hasTag) : [], isLeft ? candidates : []] : [];
  // If only one name has changed, it is treated like a renamed header, which is not healed.
  const isRenamed = ({ names }: HealCandidate): boolean =>
    !restyled &&
    context.isWorded === true &&
    names.some(Boolean) &&
    !names.flatMap(stems).some((word) => words.includes(word));
  const [only, rival] = new Set([...strong, ...weak].flatMap((each) => (each.length === 1 ? each : [])));
  if (
    !only ||
    rival ||
    isRenamed(only) ||
    !candidates.includes(only) ||
    strong.some((each) => each.length > 0 && !each.includes(only))
  )
    return undefined;
  claimed.push(only.picks);
  context.isWorded ||= isNamed(only);
  const healed = withEvidence(
    {
      ...only.slot,
      place: only.slot.place && {
        ...only.slot.place,
        needs: slot.place?.needs,
        units: slot.place?.units,
        apart: slot.place?.apart ?? only.slot.place.apart,
      },
    },
    only.picks,
    items,
  );
  if (strong.some((each) => each.includes(only))) context.anchors.add(healed);
  return healed;
}

/** The slot itself, if it still reads. A position means nothing in new markup. */
export function keepIfReadable(
  slot: ValueSlot,
  key: string,
  context: HealContext,
  many: boolean,
): ValueSlot | undefined {
  const isNamed = slot.column !== undefined || slot.label !== undefined;
  const isUnsure = context.restyled && !slot.group && !isNamed && slot.finders && foundBy(slot) !== 'name';
  const picks = isUnsure ? undefined : ifReadable(() => picksFor(slot, context.items, context, key, many));
  if (!picks) return undefined;
  if (!picks.some(Boolean) && (context.restyled || slot.seen?.length)) return undefined;
  context.claimed.push(picks);
  context.isWorded ||= similarity(slot.finders?.[0]?.join(' ') ?? '', key) > 0;
  if (isNamed || foundBy(slot) === 'name') context.anchors.add(slot);
  return slot;
}
