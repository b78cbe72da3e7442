// Finds one value again in new markup, by its name, by the values that it had, or as the only one left.

import { shortDigest } from '@engram/protocol/text';
import { type SlotCandidate, sourcesIn, witnessed } from '../learn/candidates.js';
import type { ListItem } from '../page/lists.js';
import type { Intent } from '../place.js';
import type { ValueSlot } from '../recipe/recipe.js';
import { ifReadable, isWholePage, type ReadContext } from '../run/context.js';
import { fullestOf, valuesIn } from '../run/novelty.js';
import { foundBy, type Picked, picksFor } from '../run/slots.js';
import { formOf, isBlank, kinship, QUALIFIERS, sameLabel, stems, telling } from '../words.js';

export interface Bench {
  context: ReadContext;
  intent: Intent;
}

/** The records in which slots are sought, and what has been settled about them. */
export interface Repair extends Bench {
  items: ListItem[];
  /** Most of their markup is new. One new class among old ones is more likely a new meaning. */
  restyled: boolean;
  /** The texts of the slots that have been found. */
  claimed: Picked[][];
  /** The slots that were found by a name or by their values, which show that it is the same list. */
  anchors: Set<ValueSlot>;
  /** Their markup has been seen to call values what the schema does. */
  isWorded?: boolean;
}

interface Candidate extends SlotCandidate {
  picks: Picked[];
  /** Every name that the page has for it. */
  names: string[];
}

const textsOf = (picks: Picked[]): string => JSON.stringify(picks.map((pick) => pick?.text));

function candidatesFor(slot: ValueSlot, key: string, repair: Repair, many: boolean): Candidate[] {
  const { items, context } = repair;
  const fits = (text: string): boolean => !slot.form || slot.aspect !== undefined || formOf(text) === slot.form;
  const byTexts = new Map<string, Candidate>();
  for (const sources of sourcesIn(fullestOf(items), { ...repair, key, fits })) {
    for (const source of sources) {
      const { aspect, struck, spans, group, pieces } = source.slot;
      if (
        aspect !== slot.aspect ||
        struck !== slot.struck ||
        spans ||
        group ||
        (pieces && !slot.pieces) ||
        (many && !source.slot.finders)
      )
        continue;
      const picks =
        source.ground === 'neighbour' ? undefined : ifReadable(() => picksFor(source.slot, items, context, key, many));
      if (!picks?.some(Boolean) || !picks.every((pick) => !pick || isBlank(pick.text) || fits(pick.text))) continue;
      const earlier = byTexts.get(textsOf(picks));
      byTexts.set(textsOf(picks), { ...(earlier ?? source), picks, names: [...(earlier?.names ?? []), source.name] });
      break;
    }
  }
  return [...byTexts.values()].filter(
    ({ picks }) => !repair.claimed.some((other) => textsOf(other) === textsOf(picks)),
  );
}

/** Each kind of evidence must point to one candidate, and all of them to the same. */
export function mendSlot(
  slot: ValueSlot,
  key: string,
  repair: Repair,
  many: boolean,
  byElimination: boolean,
): ValueSlot | undefined {
  const { items, context, restyled, claimed } = repair;
  const called = slot.column?.at(-1) ?? (slot.label === undefined ? undefined : context.fill(slot.label));
  const isPage = isWholePage(items, context);
  if ((isPage && called !== undefined) || (slot.column && items[0]?.cells)) return undefined;
  // Only a price can be a list price. Anything else is just in a list.
  const ownWords = stems(`${key} ${called ?? ''} ${slot.form === 'text' || slot.form === 'version' ? 'list' : ''}`);
  const all = candidatesFor(slot, key, repair, many);
  const isOthers = ({ ground, name, names }: Candidate): boolean =>
    ground === 'label' && name !== ''
      ? !(called === undefined ? kinship(name, key) > 0.6 : sameLabel(name, called))
      : names.flatMap(stems).some((word) => QUALIFIERS.has(word) && !ownWords.includes(word));
  const candidates = all.filter((candidate) => !isOthers(candidate));

  const words = [key, called ?? ''].flatMap((name) => telling(name).at(-1) ?? []);
  const isNamed = ({ names }: Candidate): boolean =>
    names.flatMap(stems).some((word) => words.some((own) => kinship(word, own) > 0));
  const { seen = [] } = slot;
  const isWitnessed = ({ picks }: Candidate): boolean => {
    const again = new Set(picks.flatMap((pick) => (pick && seen.includes(shortDigest(pick.text)) ? pick.text : [])));
    const isTelling =
      again.size > (slot.form === 'number' ? 2 : 1) || (slot.form === 'text' && [...again].join().length > 5);
    return isTelling && again.size * 2 >= Math.min(seen.length, picks.length);
  };
  const hasTag = ({ picks }: Candidate): boolean =>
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
  // Where the markup names the other values, a text under a name of its own is something else.
  const isMisnamed = slot.form === 'text' && repair.isWorded && all.some(({ names }) => names.some(Boolean));
  const isLeft = byElimination && !isPage && all.length === 1 && peers === slot.peers && !isMisnamed;

  const strong = [all.filter(isWitnessed), candidates.filter(isNamed)];
  const weak = restyled ? [slot.tag ? candidates.filter(hasTag) : [], isLeft ? candidates : []] : [];
  // One name changed among others that stand is like a renamed header.
  const isRenamed = ({ names }: Candidate): boolean =>
    !restyled &&
    repair.isWorded === true &&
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
  repair.isWorded ||= isNamed(only);
  const mended = witnessed(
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
  if (strong.some((each) => each.includes(only))) repair.anchors.add(mended);
  return mended;
}

/** The slot itself, if it still reads. A position means nothing in new markup. */
export function intact(slot: ValueSlot, key: string, repair: Repair, many: boolean): ValueSlot | undefined {
  const isNamed = slot.column !== undefined || slot.label !== undefined;
  const isUnsure = repair.restyled && !slot.group && !isNamed && slot.finders && foundBy(slot) !== 'name';
  const picks = isUnsure ? undefined : ifReadable(() => picksFor(slot, repair.items, repair.context, key, many));
  if (!picks) return undefined;
  if (!picks.some(Boolean) && (repair.restyled || slot.seen?.length)) return undefined;
  repair.claimed.push(picks);
  repair.isWorded ||= kinship(slot.finders?.[0]?.join(' ') ?? '', key) > 0;
  if (isNamed || foundBy(slot) === 'name') repair.anchors.add(slot);
  return slot;
}
