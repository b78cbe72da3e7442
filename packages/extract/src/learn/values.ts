// Learns one field: where its text is, and how that becomes the model's value.

import { textOf } from '@engram/protocol/snapshot';
import { COMPUTED_KEY, COMPUTED_LABEL, OUT_OF_STOCK, STOCK_KEY, UNIT_PRICE_LABEL } from '@engram/protocol/words';
import {
  type Conversion,
  guessConversion,
  LONGEST_WORD,
  learnConversion,
  type Sample,
  type Scalar,
  withBlanks,
} from '../convert/index.js';
import { contentOf, type ListItem } from '../page/lists.js';
import type { AbsentReading, ValueReading } from '../recipe/recipe.js';
import { ifReadable, isWholePage } from '../run/context.js';
import { pointsDown } from '../run/figures.js';
import { type Picked, picksFor } from '../run/slots.js';
import { LIST_MARK, textsIn } from '../run/values.js';
import { isBlank, isStandIn, kinship, says } from '../words.js';
import { type SlotCandidate, sourcesIn, witnessed } from './candidates.js';
import { type Examples, elementOf, isMissing, mayHold, type Training, wantedOf } from './examples.js';
import { GROUNDS } from './finders.js';
import { readsAs } from './reproduces.js';

interface Finding extends SlotCandidate {
  reading: ValueReading;
  /** How far the page's name for it is the caller's. */
  kin: number;
}

const SEPARATORS = [', ', ',', ';', ' | ', ' · ', ' • ', ' / ', ' > ', ' › '];
const MOST_SLOTS = 3;
const MOST_UNANSWERED = 200;

/** The texts beside the answers, and the one answer that was given where a record has no text. */
function samplesOf(
  picks: Picked[],
  values: unknown[],
  many: ValueReading['many'],
): { samples: Sample[]; otherwise?: Scalar } | undefined {
  const samples: Sample[] = [];
  const defaults = new Set<unknown>();
  for (const [index, value] of values.entries()) {
    const pick = picks[index];
    if (many !== undefined) {
      const texts = textsIn(pick, many);
      const list = (value ?? []) as Scalar[];
      if (texts.length !== list.length) return undefined;
      samples.push(...texts.map((text, at) => ({ text: text.trim(), value: list[at] })));
    } else if (pick && (pick.text !== '' || value !== ''))
      samples.push({ text: pick.text, value: (value ?? undefined) as Scalar });
    else defaults.add(value ?? undefined);
  }
  const [otherwise] = defaults;
  const isDefault =
    otherwise === undefined || otherwise === 0 || typeof otherwise === 'boolean' || isStandIn(String(otherwise));
  return defaults.size <= 1 && isDefault ? { samples, otherwise: otherwise as Scalar | undefined } : undefined;
}

function readingFrom(
  { slot, name }: SlotCandidate,
  examples: Examples,
  { context }: Training,
  many?: ValueReading['many'],
): ValueReading | undefined {
  const { items, values, known, key, optional } = examples;
  const picks = ifReadable(() => picksFor(slot, items, context, key, many === true));
  const taught = picks && samplesOf(picks, values, many);
  if (!taught) return undefined;
  const rest = examples.rest.slice(0, MOST_UNANSWERED);
  const more = ifReadable(() => picksFor(slot, rest, context, key, many === true));
  if (!more) return undefined;
  const wanted = wantedOf(many === undefined ? examples : elementOf(examples), name, context);
  const others = many === undefined ? more.flatMap((pick) => pick?.text ?? []) : [];
  const conversion =
    taught.samples.length > 0 ? learnConversion(taught.samples, wanted, others) : guessConversion(others, wanted);
  if (!conversion) return undefined;
  const down = pointsDown(slot, picks, items, context) || undefined;
  const slots = [{ ...witnessed(slot, [...picks, ...more], [...items, ...rest]), down }];
  const keepsDashes = taught.samples.some(({ text, value }) => isBlank(text) && value !== undefined);
  const isLone = (list: unknown): boolean => ((list ?? []) as unknown[]).length < 2 && !LIST_MARK.test(String(list));
  const reading: ValueReading = {
    kind: 'value',
    slots,
    conversion: optional && !keepsDashes ? withBlanks(conversion) : conversion,
    optional: optional || undefined,
    otherwise: taught.otherwise,
    many,
    lone: (many !== undefined && values.every(isLone)) || undefined,
  };
  return readsAs(reading, { items, known, key }, context, values) ? reading : undefined;
}

/** A small number, a yes or no, or something that could be worked out may match a text by chance. */
function isCredible({ kin, name, slot }: Finding, examples: Examples, { context, intent }: Training): boolean {
  const values = examples.values.flat().filter((value) => !isMissing(value));
  const [first] = values;
  const often = (wanted: unknown): number => values.filter((value) => value === wanted).length;
  if (kin > 0 || typeof first === 'string') return true;
  if (typeof first === 'boolean') return slot.aspect === 'checked' || Math.min(often(true), often(false)) >= 2;
  const asked = `${examples.key.replace(/(?<=\p{Ll})(?=\p{Lu})|_/gu, ' ')} ${isWholePage(examples.items, context) ? intent.text : ''}`;
  const isWorkedOut = COMPUTED_KEY.test(asked.toLowerCase()) && !COMPUTED_LABEL.test(name);
  if (isWorkedOut && (UNIT_PRICE_LABEL.test(name) || examples.siblings.some((sibling) => kinship(sibling, name) > 0)))
    return false;
  const distinct = new Set(values).size;
  return isWorkedOut
    ? distinct > 2
    : distinct > 1 || !Number.isInteger(first) || Math.abs(first as number) > 20 || name !== '';
}

/** The noun of a total, as in "57 entries" and "1 to 10 of 57 entries". That of "Top 10 entries" is none. */
function countedBy(conversion: Conversion): string[] {
  const forms = conversion.kind === 'number' ? Object.keys(conversion.forms) : [];
  return forms.flatMap((form) => /(?:^|\bof )\{n\} (\p{L}+)$/u.exec(form)?.[1] ?? []);
}

function kinOf(
  source: SlotCandidate,
  reading: ValueReading,
  examples: Examples,
  { context, intent }: Training,
): number {
  const { key, schema, items } = examples;
  const { conversion } = reading;
  // "In stock" and "57 entries" say themselves what they are.
  const words = conversion.kind === 'boolean' ? [...conversion.true, ...conversion.false] : countedBy(conversion);
  const isOfStock = STOCK_KEY.test(key) && words.some((word) => OUT_OF_STOCK.test(word));
  const toKey = Math.max(Number(isOfStock), ...[source.name, ...words].map((name) => kinship(name, key)));
  const spoken = isWholePage(items, context) || examples.siblings.length === 0 ? kinship(source.name, intent.text) : 0;
  return toKey * 4 + kinship(source.name, String(schema.description ?? '')) * 2 + spoken;
}

/** The best finding, with any that could as well have been meant. Those must go on agreeing. */
function choose(findings: Finding[], examples: Examples, { intent, context }: Training): ValueReading | undefined {
  const rank = ({ ground }: Finding): number => GROUNDS.indexOf(ground);
  const isLabelled = ({ ground, name }: Finding): number =>
    Number(ground === 'label' && kinship(name, examples.key) > 0);
  const [best, ...others] = findings.sort(
    (a, b) =>
      isLabelled(b) - isLabelled(a) ||
      b.kin - a.kin ||
      Number(Boolean(a.slot.pieces)) - Number(Boolean(b.slot.pieces)) ||
      rank(a) - rank(b),
  );
  if (!best) return undefined;
  const isAsLikely = (other: Finding): boolean => {
    const alike = { ...best.reading, slots: other.reading.slots };
    if (other.slot.pieces || !readsAs(alike, examples, context, examples.values)) return false;
    if (other.ground === 'label' && says(intent.text, other.name))
      return !examples.siblings.some((sibling) => kinship(sibling, other.name) === 1);
    const areFigures =
      best.reading.conversion.kind === 'number' &&
      [best, other].every(({ ground }) => ground !== 'label' && ground !== 'neighbour');
    return (
      other.kin === best.kin && other.slot.aspect === best.slot.aspect && (other.ground === best.ground || areFigures)
    );
  };
  const slots = [best, ...others.filter(isAsLikely)].flatMap(({ reading, kin }) =>
    reading.slots.map((slot) => ({ ...slot, unnamed: kin === 0 || undefined })),
  );
  return {
    ...best.reading,
    slots: [...new Map(slots.map((slot) => [JSON.stringify(slot), slot])).values()].slice(0, MOST_SLOTS),
  };
}

/**
 * A text that only stands where a label would may be data, such as "2 days ago". Once that changed, an optional value
 * would be taken for absent. So it must have been seen to come and go with the value.
 */
function couldLabel(
  { name }: SlotCandidate,
  { items, values, optional }: Examples,
  { answered, context }: Training,
): boolean {
  if (answered.has(name)) return false;
  if (!optional || isWholePage(items, context)) return true;
  const lacking = items.filter((_, at) => isMissing(values[at]));
  return lacking.length > 0 && !lacking.some((item) => says(textOf(contentOf(item)), name));
}

/** The records to learn from. A badge stands only in those for which it is true, or only in the others. */
function examplesIn(values: unknown[], isList: boolean): number[] {
  if (!isList && values.some((value) => typeof value === 'boolean'))
    return [values.indexOf(true), values.indexOf(false)].filter((at) => at >= 0);
  const telling = values.findIndex((value) => value && !isStandIn(String(value)));
  const at = telling >= 0 ? telling : values.findIndex((value) => !isMissing(value));
  return at >= 0 ? [at] : [];
}

function isWorthTrying(source: SlotCandidate, example: Scalar, examples: Examples, training: Training): boolean {
  const { slot, ground, isOneOfAKind } = source;
  // Among values of one class, one that is missing moves the next into its place.
  if (typeof example === 'string' && examples.optional && isOneOfAKind) return false;
  if (typeof example !== 'string' && slot.pieces && slot.finders?.[0]?.includes('#')) return false;
  return ground !== 'neighbour' || couldLabel(source, examples, training);
}

/** The first of the sources that gives the lesson's values. A list is every match, or else one text that is split. */
function firstFinding(
  sources: SlotCandidate[],
  isList: boolean,
  examples: Examples,
  training: Training,
): Finding | undefined {
  for (const many of isList ? ([true, ...SEPARATORS] as const) : [undefined]) {
    for (const source of sources) {
      if (many === true && !source.slot.finders) continue;
      const reading = readingFrom(source, examples, training, many);
      if (reading) return { ...source, reading, kin: kinOf(source, reading, examples, training) };
    }
  }
  return undefined;
}

/** For a field of single values, or of lists of them. */
export function learnValue(examples: Examples, training: Training): ValueReading | undefined {
  const { items, values, key } = examples;
  const isList = values.some(Array.isArray);
  const firsts = isList ? values.map((list) => (list as unknown[] | undefined)?.[0]) : values;
  const { choices } = wantedOf(examples, '', training.context);
  const findings = examplesIn(firsts, isList).flatMap((at) => {
    const example = firsts[at] as Scalar;
    const isWord = (text: string): boolean => choices !== undefined && text.length <= LONGEST_WORD;
    const fits = (text: string): boolean =>
      mayHold(text, example) || isWord(text) || (isList && text.includes(String(example)));
    return sourcesIn(items[at] as ListItem, { ...training, key, fits, isList }).flatMap((sources) => {
      const worthTrying = sources.filter((source) => isWorthTrying(source, example, examples, training));
      return firstFinding(worthTrying, isList, examples, training) ?? [];
    });
  });
  const credible = findings.filter((finding) => isCredible(finding, examples, training));
  return choose(credible, examples, training);
}

/** For a field that the model found in no record. Something of its name may still come to hold it. */
export function learnAbsence(examples: Examples, training: Training): ValueReading | AbsentReading | undefined {
  const { items, values, key } = examples;
  const otherwise = (values[0] ?? undefined) as AbsentReading['otherwise'];
  const named = sourcesIn(items[0] as ListItem, { ...training, key, fits: () => true }).flatMap(
    (sources) => sources.find(({ name }) => kinship(name, key) > 0.6) ?? [],
  );
  if (named.length === 0 || Array.isArray(otherwise)) return { kind: 'absent', otherwise };
  return readingFrom(named[0] as SlotCandidate, examples, training);
}
