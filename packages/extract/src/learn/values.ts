// Learns one field: where its text is, and how that becomes the model's value.

import { textOf } from '@engram/protocol/snapshot';
import { COMPUTED_KEY, OUT_OF_STOCK, STOCK_KEY, UNIT_PRICE_LABEL } from '@engram/protocol/words';
import type { Conversion, Sample, Scalar } from '../convert/conversion.js';
import { guessConversion, learnConversion, MAX_WORD_LENGTH, withBlanks } from '../convert/index.js';
import { contentOf, type ListItem } from '../page/lists.js';
import type { AbsentReading, ValueReading } from '../recipe/recipe.js';
import { pointsDown } from '../run/figures.js';
import { isWholePage } from '../run/scope.js';
import { type SlotValue, tryPicks } from '../run/slots.js';
import { LIST_MARK, textsIn } from '../run/values.js';
import { elementOf } from '../schema/fields.js';
import { containsPhrase, isBlank, similarity } from '../words.js';
import { type SlotCandidate, slotCandidatesIn, withEvidence } from './candidates.js';
import { type Examples, fieldSpecOf, isMissing, mayHold } from './examples.js';
import { BASES } from './finders.js';
import { readsAsAnswered } from './reproduces.js';

interface ValueMatch extends SlotCandidate {
  reading: ValueReading;
  /** How closely the page's name for it matches the schema and the intent. */
  relevance: number;
}

type Many = ValueReading['many'];

const SEPARATORS = [', ', ',', ';', ' | ', ' · ', ' • ', ' / ', ' > ', ' › '];
const MAX_SLOTS = 3;
const MAX_UNANSWERED = 200;

/** Pairs each text with its answer. `otherwise` is the one answer that was given for records with no text. */
function samplesOf(
  picks: SlotValue[],
  values: unknown[],
  many: Many,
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
    otherwise === undefined || otherwise === 0 || typeof otherwise === 'boolean' || isBlank(String(otherwise));
  return defaults.size <= 1 && isDefault ? { samples, otherwise: otherwise as Scalar | undefined } : undefined;
}

function readingFrom({ slot, name }: SlotCandidate, examples: Examples, many?: Many): ValueReading | undefined {
  const { items, values, optional } = examples;
  const picks = tryPicks(slot, examples, many === true);
  const learned = picks && samplesOf(picks, values, many);
  const rest = examples.rest.slice(0, MAX_UNANSWERED);
  const more = learned && tryPicks(slot, { ...examples, items: rest }, many === true);
  if (!more) return undefined;
  const wanted = fieldSpecOf(many === undefined ? examples : { ...examples, ...elementOf(examples) }, name);
  const others = many === undefined ? more.flatMap((pick) => pick?.text ?? []) : [];
  const conversion =
    learned.samples.length > 0 ? learnConversion(learned.samples, wanted, others) : guessConversion(others, wanted);
  if (!conversion) return undefined;
  const down = pointsDown(slot, picks, examples) || undefined;
  const slots = [{ ...withEvidence(slot, [...picks, ...more], [...items, ...rest]), down }];
  const keepsDashes = learned.samples.some(({ text, value }) => isBlank(text) && value !== undefined);
  const isLone = (list: unknown): boolean => ((list ?? []) as unknown[]).length < 2 && !LIST_MARK.test(String(list));
  const reading: ValueReading = {
    kind: 'value',
    slots,
    conversion: optional && !keepsDashes ? withBlanks(conversion) : conversion,
    optional: optional || undefined,
    otherwise: learned.otherwise,
    many,
    lone: (many !== undefined && values.every(isLone)) || undefined,
  };
  return readsAsAnswered(reading, examples) ? reading : undefined;
}

/** A small number, a boolean or a computed value may match a text by chance. */
function isPlausible({ relevance, name, slot }: ValueMatch, examples: Examples): boolean {
  const values = examples.values.flat().filter((value) => !isMissing(value));
  const [first] = values;
  const often = (wanted: unknown): number => values.filter((value) => value === wanted).length;
  if (relevance > 0 || typeof first === 'string') return true;
  if (typeof first === 'boolean') return slot.aspect === 'checked' || Math.min(often(true), often(false)) >= 2;
  const asked = `${examples.key.replace(/(?<=\p{Ll})(?=\p{Lu})|_/gu, ' ')} ${isWholePage(examples) ? examples.intent.text : ''}`;
  const isWorkedOut = COMPUTED_KEY.test(asked.toLowerCase());
  const isOperand = UNIT_PRICE_LABEL.test(name) || examples.siblings.some((sibling) => similarity(sibling, name) > 0);
  const distinct = new Set(values).size;
  if (isWorkedOut) return !isOperand && distinct > 2;
  return distinct > 1 || !Number.isInteger(first) || Math.abs(first as number) > 20 || name !== '';
}

/** The noun of a total, as in "57 entries" and "1 to 10 of 57 entries". That of "Top 10 entries" is none. */
function countedBy(conversion: Conversion): string[] {
  const forms = conversion.kind === 'number' ? Object.keys(conversion.forms) : [];
  return forms.flatMap((form) => /(?:^|\bof )\{n\} (\p{L}+)$/u.exec(form)?.[1] ?? []);
}

function relevanceOf(candidate: SlotCandidate, { conversion }: ValueReading, examples: Examples): number {
  const { key, schema, intent, siblings } = examples;
  // Texts such as "In stock" and "57 entries" name their own field.
  const words = conversion.kind === 'boolean' ? [...conversion.true, ...conversion.false] : countedBy(conversion);
  const isOfStock = STOCK_KEY.test(key) && words.some((word) => OUT_OF_STOCK.test(word));
  const toKey = Math.max(Number(isOfStock), ...[candidate.name, ...words].map((name) => similarity(name, key)));
  const spoken = isWholePage(examples) || siblings.length === 0 ? similarity(candidate.name, intent.text) : 0;
  return toKey * 4 + similarity(candidate.name, String(schema.description ?? '')) * 2 + spoken;
}

/** The best match, with any others that are as likely. The recipe then requires them to agree. */
function choose(matches: ValueMatch[], examples: Examples): ValueReading | undefined {
  const rank = ({ basis }: ValueMatch): number => BASES.indexOf(basis);
  const isLabelled = ({ basis, name }: ValueMatch): number =>
    Number(basis === 'label' && similarity(name, examples.key) > 0);
  const [best, ...others] = matches.sort(
    (a, b) =>
      isLabelled(b) - isLabelled(a) ||
      b.relevance - a.relevance ||
      Number(Boolean(a.slot.pieces)) - Number(Boolean(b.slot.pieces)) ||
      rank(a) - rank(b),
  );
  if (!best) return undefined;
  const isAsLikely = (other: ValueMatch): boolean => {
    const alike = { ...best.reading, slots: other.reading.slots };
    if (other.slot.pieces || !readsAsAnswered(alike, examples)) return false;
    if (other.basis === 'label' && containsPhrase(examples.intent.text, other.name))
      return !examples.siblings.some((sibling) => similarity(sibling, other.name) === 1);
    const areFigures =
      best.reading.conversion.kind === 'number' &&
      [best, other].every(({ basis }) => basis !== 'label' && basis !== 'neighbour');
    const isAlike = other.basis === best.basis || areFigures;
    return isAlike && other.relevance === best.relevance && other.slot.aspect === best.slot.aspect;
  };
  const slots = [best, ...others.filter(isAsLikely)].flatMap(({ reading, relevance }) =>
    reading.slots.map((slot) => ({ ...slot, unnamed: relevance === 0 || undefined })),
  );
  const distinct = new Map(slots.map((slot) => [JSON.stringify(slot), slot]));
  return { ...best.reading, slots: [...distinct.values()].slice(0, MAX_SLOTS) };
}

/**
 * A text in a label's position may be data, such as "2 days ago". If it changed, an optional value would be read as
 * absent. So it must have been seen to appear and disappear with the value.
 */
function couldLabel({ name }: SlotCandidate, examples: Examples): boolean {
  const { items, values, optional, answered } = examples;
  if (answered.has(name)) return false;
  if (!optional || isWholePage(examples)) return true;
  const lacking = items.filter((_, at) => isMissing(values[at]));
  return lacking.length > 0 && !lacking.some((item) => containsPhrase(textOf(contentOf(item)), name));
}

/** The records to learn from. A boolean needs one of each value, since a badge appears for only one of them. */
function examplesIn(values: unknown[], isList: boolean): number[] {
  if (!isList && values.some((value) => typeof value === 'boolean'))
    return [values.indexOf(true), values.indexOf(false)].filter((at) => at >= 0);
  const telling = values.findIndex((value) => value && !isBlank(String(value)));
  const at = telling >= 0 ? telling : values.findIndex((value) => !isMissing(value));
  return at >= 0 ? [at] : [];
}

function isWorthTrying(candidate: SlotCandidate, example: Scalar, examples: Examples): boolean {
  const { slot, basis, hasLookalikes } = candidate;
  // Among values of one class, one that is missing moves the next into its place.
  if (typeof example === 'string' && examples.optional && hasLookalikes) return false;
  if (typeof example !== 'string' && slot.pieces && slot.finders?.[0]?.includes('#')) return false;
  return basis !== 'neighbour' || couldLabel(candidate, examples);
}

/** The first candidate that gives the examples' values. A list is every match, or else one text that is split. */
function firstMatch(candidates: SlotCandidate[], isList: boolean, examples: Examples): ValueMatch | undefined {
  for (const many of isList ? ([true, ...SEPARATORS] as const) : [undefined]) {
    for (const candidate of candidates) {
      if (many === true && !candidate.slot.finders) continue;
      const reading = readingFrom(candidate, examples, many);
      if (reading) return { ...candidate, reading, relevance: relevanceOf(candidate, reading, examples) };
    }
  }
  return undefined;
}

/** For a field of single values, or of lists of them. */
export function learnValue(examples: Examples): ValueReading | undefined {
  const { items, values } = examples;
  const isList = values.some(Array.isArray);
  const firsts = isList ? values.map((list) => (list as unknown[] | undefined)?.[0]) : values;
  const { choices } = fieldSpecOf(examples, '');
  const matches = examplesIn(firsts, isList).flatMap((at) => {
    const example = firsts[at] as Scalar;
    const isWord = (text: string): boolean => choices !== undefined && text.length <= MAX_WORD_LENGTH;
    const fits = (text: string): boolean =>
      mayHold(text, example) || isWord(text) || (isList && text.includes(String(example)));
    return slotCandidatesIn(items[at] as ListItem, { ...examples, fits, isList }).flatMap((candidates) => {
      const worthTrying = candidates.filter((candidate) => isWorthTrying(candidate, example, examples));
      return firstMatch(worthTrying, isList, examples) ?? [];
    });
  });
  const credible = matches.filter((match) => isPlausible(match, examples));
  return choose(credible, examples);
}

/** For a field that the model found in no record. An empty element with its name may hold it later. */
export function learnAbsence(examples: Examples): ValueReading | AbsentReading | undefined {
  const { items, values, key } = examples;
  const otherwise = (values[0] ?? undefined) as AbsentReading['otherwise'];
  const named = slotCandidatesIn(items[0] as ListItem, { ...examples, fits: () => true }).flatMap(
    (candidates) => candidates.find(({ name }) => similarity(name, key) > 0.6) ?? [],
  );
  if (named.length === 0 || Array.isArray(otherwise)) return { kind: 'absent', otherwise };
  return readingFrom(named[0] as SlotCandidate, examples);
}
