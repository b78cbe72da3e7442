// Finds a conversion. Each kind proposes candidates, and one is kept only if running it gives every sample.

import { NULL_TEXT } from '@engram/protocol/words';
import { couldGiveBoolean, guessBoolean, learnBooleans } from './booleans.js';
import { learnChoiceWords } from './choices.js';
import type { Column, Conversion, FieldSpec, Sample, Scalar, TextPart, ValuedSample } from './conversion.js';
import { convert } from './convert.js';
import { couldGiveDate, guessDate, learnDates } from './dates.js';
import { currenciesIn } from './forms.js';
import { couldGiveNumber, guessNumber, learnNumbers } from './learn-numbers.js';
import { DIVIDERS, partOf, partsOf, SEPARATORS } from './parts.js';
import { type Affixes, affixesOf, casesFor, couldGiveText, isConstant, isWording, sameText } from './texts.js';
import { distinct, hasDigit, isDashOrNa, only, unlessEmpty } from './words.js';

const NUMERIC = /^-?\d+(?:\.\d+)?$/;
const MAX_BLANKS = 4;

/** A fast prefilter: could some conversion turn this text into this value? */
export function couldGive(text: string, value: Scalar): boolean {
  if (typeof value === 'number') return couldGiveNumber(text, value);
  if (typeof value === 'boolean') return couldGiveBoolean(text) || DIVIDERS.some((divider) => text.includes(divider));
  if (couldGiveText(text, value) || couldGiveDate(text, value)) return true;
  return NUMERIC.test(value) && couldGiveNumber(text, Number(value));
}

type Learner = (column: Column) => Iterable<Conversion>;

/** A conversion that gives every sample's value. `rest` are the same column's other texts, as evidence. */
export function learnConversion(samples: Sample[], spec: FieldSpec, rest: string[] = []): Conversion | undefined {
  const pairs = samples.filter((sample): sample is ValuedSample => sample.value !== undefined);
  const blanks = blanksOf(samples, spec);
  if (!blanks) return undefined;
  const others = rest.filter((text) => !isDashOrNa(text) && !blanks.includes(text.toLowerCase()));
  const texts = samples.map(({ text }) => text);

  const kept = (candidate: Conversion): Conversion | undefined => {
    const needed = candidate.kind === 'text' ? blanks : blanks.filter((blank) => !isDashOrNa(blank));
    const conversion = { ...candidate, blanks: unlessEmpty(needed) };
    const result = convert(conversion, texts, spec.lang);
    const givesAll = 'values' in result && samples.every(({ value }, at) => agrees(result.values[at], value));
    return givesAll ? conversion : undefined;
  };
  const first = (learner: Learner, part?: TextPart): Conversion | undefined => {
    const cut = (text: string): string | undefined => (part ? partOf(text, part) : text);
    const column = {
      pairs: pairs.map(({ text, value }) => ({ text: cut(text) ?? text, value })),
      rest: others.flatMap((text) => cut(text) ?? []),
      spec,
    };
    for (const candidate of learner(column)) {
      const conversion = kept({ ...candidate, part });
      if (conversion) return conversion;
    }
    return undefined;
  };
  const inPart = (learner: Learner, separators: readonly string[]): Conversion | undefined => {
    const whole = pairs.map(({ text }) => text);
    for (const separator of separators) {
      const fitting = partsOf(whole, separator).flatMap((part) => first(learner, part) ?? []);
      // "Luxembourg, Luxembourg" does not show which part is meant.
      if (fitting.length > 0) return only(fitting);
    }
    return undefined;
  };
  // A text with dividers is split first, so that its other parts are not stored as fixed wording.
  const typed = (learner: Learner): Conversion | undefined => {
    const prices = pairs.some(({ text }) => currenciesIn(text).length > 1);
    return (prices ? undefined : inPart(learner, DIVIDERS)) ?? first(learner);
  };

  if (pairs.length === 0) {
    const guess = guessConversion(others, spec);
    return guess && kept(guess);
  }
  const kinds = distinct(pairs.map(({ value }) => typeof value)).join();
  if (kinds === 'boolean') return typed(learnBooleans);
  if (kinds === 'number') return typed(learnNumbers) ?? first(learnChoiceWords);
  if (kinds !== 'string') return first(learnChoiceWords);

  const strings = (allows: (affixes: Affixes, column: Column) => boolean): Learner =>
    function* (column) {
      const sample = column.pairs.find(({ value }) => value !== '');
      const allowed = [{}, ...(sample ? affixesOf(sample) : [])].filter((affixes) => allows(affixes, column));
      const { choices } = spec;
      if (choices) return yield* allowed.map((affixes) => ({ kind: 'choice' as const, ...affixes, choices }));
      // "(path)" gives "path" in snake case too, which would spoil "(formData)".
      for (const affixes of allowed) yield { kind: 'text', ...affixes };
      for (const affixes of allowed) for (const name of casesFor(spec)) yield { kind: 'text', ...affixes, case: name };
    };
  const worded = strings((affixes) => isWording(affixes, spec));
  const constant = strings((affixes, column) => isConstant(affixes, column.pairs, column.rest));
  const asItIs = pairs.every(({ text, value }) => sameText(text, String(value)));
  const numeric = !asItIs && pairs.every(({ value }) => NUMERIC.test(String(value)));
  // "$5.00" to "5.00" looks like a prefix until "$1,299.00" comes.
  const amount = numeric && pairs.some(({ text }) => currenciesIn(text).length > 0 || /\d ?[\p{L}%]/u.test(text));
  return (
    (asItIs && !isDate(spec) ? undefined : typed(learnDates)) ??
    (amount ? typed(learnNumbers) : undefined) ??
    first(worded) ??
    inPart(worded, SEPARATORS) ??
    (numeric ? typed(learnNumbers) : undefined) ??
    inPart(constant, DIVIDERS) ??
    first(constant) ??
    first(learnChoiceWords)
  );
}

function isDate({ format }: FieldSpec): boolean {
  return format === 'date' || format === 'date-time';
}

function agrees(read: Scalar | undefined, value: Scalar | undefined): boolean {
  return typeof read === 'string' && typeof value === 'string' ? sameText(read, value) : read === value;
}

/** The texts that the model took for no value; or nothing, if one of them looks like a value that it left out. */
function blanksOf(samples: Sample[], spec: FieldSpec): string[] | undefined {
  const texts = samples.filter(({ value }) => value === undefined).map(({ text }) => text.toLowerCase());
  const blanks = distinct(texts);
  const freeText = (spec.type === 'string' || spec.type === 'any') && !isDate(spec) && !spec.choices;
  const plausible = (blank: string): boolean =>
    isDashOrNa(blank) || (blank.length <= 40 && !hasDigit(blank) && (!freeText || NULL_TEXT.test(blank)));
  return blanks.length <= MAX_BLANKS && blanks.every(plausible) ? blanks : undefined;
}

/** With no model: from the schema's type and the column's texts. `undefined` when in doubt. */
export function guessConversion(texts: string[], spec: FieldSpec): Conversion | undefined {
  const guess = guessFor(texts, spec);
  return guess && 'values' in convert(guess, texts, spec.lang) ? guess : undefined;
}

function guessFor(texts: string[], spec: FieldSpec): Conversion | undefined {
  const filled = texts.filter((text) => !isDashOrNa(text));
  if (spec.type === 'boolean') return guessBoolean(filled, spec);
  if (spec.type === 'number' || spec.type === 'integer') return guessNumber(filled, spec);
  if (spec.choices) return { kind: 'choice', choices: spec.choices };
  return isDate(spec) ? guessDate(filled, spec) : { kind: 'text' };
}
