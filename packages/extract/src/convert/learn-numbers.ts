// Works out how a column's numbers are written, from a model's answers or from the texts alone.

import type { DecimalMark } from '@engram/protocol/text';
import {
  CENTS_KEY,
  FRACTION_KEY,
  NEGATIVE_TEXT,
  RATING_KEY,
  SCALE_STEM,
  SCALED_KEY,
  UNIT,
} from '@engram/protocol/words';
import type { Column, FieldSpec, NumberConversion, ValuedSample } from './conversion.js';
import {
  currenciesIn,
  isRange,
  isScaleWord,
  keyOf,
  type NumberMatch,
  numbersIn,
  SLOT,
  scaleOf,
  unitOf,
  withoutCurrency,
} from './forms.js';
import { MARKS, marksShown, readNumeral, scaled } from './numerals.js';
import { distinct, hasDigit, MAX_WORD_LENGTH, namesOf, only, unlessEmpty, wordsOf } from './words.js';

/** Beyond these, what stands around the numbers is data rather than wording. */
const MAX_FORMS = 12;
const MAX_WORDS = 8;
const MAX_ZEROS = 3;

const BRACKETS = /^([^()]*)\(([^()]*\{n\}[^()]*)\)([^()]*)$/;

/** All the numbers in a text, and the model's value for it. */
type NumberSample = { all: NumberMatch[]; value: number };

/** One explanation of how the model converted the numbers. */
interface Hypothesis {
  mark: DecimalMark;
  /** 100 for cents, 0.01 for a percentage as a fraction. */
  base: number;
  unsigned: boolean;
}

/** The factors that a form can stand for, before the hypothesis's base is applied. */
function factorsOf(form: string): number[] {
  const sizes = [1, ...(scaleOf(form)?.factors ?? [])];
  return BRACKETS.test(form) || NEGATIVE_TEXT.test(form) ? sizes.flatMap((size) => [size, -size]) : sizes;
}

export function couldGiveNumber(text: string, value: number): boolean {
  if (!hasDigit(text)) return value === 0 && text.length <= MAX_WORD_LENGTH;
  if (value === 0 && text.includes('0')) return true;
  // Whatever the marks and the scale, the value's digits are in the text.
  const digits = String(Math.abs(value))
    .replace(/e.*|\D/g, '')
    .replace(/^0+|0+$/g, '');
  if (!/[^ -~]/.test(text) && !text.replace(/\D/g, '').includes(digits)) return false;
  return numbersIn(text).some(({ numeral, form }) =>
    MARKS.some((mark) => {
      const read = readNumeral(numeral, mark);
      const bases = form.includes('%') ? [1, 0.01] : [1, 100];
      return read && bases.some((base) => factorsOf(form).some((by) => scaled(read, base * by) === Math.abs(value)));
    }),
  );
}

/** Candidates, likeliest first. The caller keeps the first that gives every sample. */
export function* learnNumbers({ pairs, rest, spec }: Column): Generator<NumberConversion> {
  const worded = pairs.filter(({ text }) => !hasDigit(text));
  const zeros = distinct(worded.map(({ text }) => text.toLowerCase()));
  const isZero = ({ text, value }: ValuedSample): boolean => Number(value) === 0 && text.length <= MAX_WORD_LENGTH;
  if (zeros.length > MAX_ZEROS || !worded.every(isZero)) return;
  const samples = pairs
    .filter(({ text }) => hasDigit(text))
    .map(({ text, value }) => ({ all: numbersIn(text), value: Number(value) }));
  if (samples.length === 0 || samples.some(({ all }) => all.some(({ form }) => isRange(form)))) return;

  const found = samples.flatMap(({ all }) => all);
  const inCents = namesOf({ key: spec.key }).some((name) => CENTS_KEY.test(name));
  const percent = found.some(({ form }) => form.includes('%'));
  const money = found.some(({ form, numeral }) => currenciesIn(form).length > 0 || /[.,]\d\d$/.test(numeral));
  // "0%" does not show whether 12% is 12 or 0.12.
  if (percent && samples.every(({ value }) => value === 0)) return;
  const bases = inCents ? [100, 1] : [1, ...(money ? [100] : []), ...(percent ? [0.01] : [])];
  const others = rest.flatMap(numbersIn);
  const debits = samples.every(({ all, value }) => value === 0 || all.some(({ negative }) => negative));
  const as = typeof pairs[0]?.value === 'string' ? 'string' : spec.type === 'integer' ? 'integer' : undefined;

  for (const base of bases) {
    for (const unsigned of [false, true]) {
      for (const mark of MARKS) {
        const forms = formsUnder({ mark, base, unsigned }, samples);
        if (!forms) continue;
        widen(forms, others, base);
        if (holdsData([...forms.keys()], samples.length)) continue;
        const keys = new Set([...forms.keys()].map(keyOf));
        const numerals = (all: NumberMatch[]): string[] =>
          all.filter((n) => keys.has(keyOf(n.form))).map((n) => n.numeral);
        const [own, beside] = [numerals(found), numerals(others)];
        const proven = own.some((numeral) => /[.,]/.test(numeral));
        yield {
          kind: 'number',
          forms: Object.fromEntries(forms),
          ...formatOf([...own, ...beside], proven ? mark : only(marksShown(beside))),
          zeros: unlessEmpty(zeros),
          unsigned: unsigned ? (debits ? 'debits' : true) : undefined,
          outOf: topOfScale(samples, spec),
          as,
          lang: spec.lang,
        };
      }
    }
  }
}

/** The 5 of a rating's "4.5 out of 5", which is its unit. That of "3 of 5 done" may change. */
function topOfScale(samples: NumberSample[], spec: FieldSpec): string | undefined {
  const words = [...namesOf(spec), ...wordsOf(samples[0]?.all[0]?.form ?? '')];
  const top = only(distinct(samples.map(({ all }) => (all.length === 2 ? all[1] : undefined)?.numeral)));
  const isRatio = samples.every(({ all }) => /\{n\}(?: ?\/ ?|(?: \p{L}+){1,3} )\{_\}/u.test(all[0]?.form ?? ''));
  const isRating = words.some((word) => RATING_KEY.test(word));
  return isRatio && isRating && /^(?:5|10|20|100)$/.test(top ?? '') ? top : undefined;
}

/** The forms, with their factors, that explain the samples and that no sample contradicts. */
function formsUnder(hypothesis: Hypothesis, samples: NumberSample[]): Map<string, number> | undefined {
  const open = new Map<string, { form: string; factors: number[] }>();
  for (const { all, value } of samples) {
    for (const { numeral, negative, form } of all) {
      const read = readNumeral(numeral, hypothesis.mark);
      const sign = negative && !hypothesis.unsigned ? -1 : 1;
      const entry = open.get(keyOf(form)) ?? { form, factors: factorsOf(form).map((by) => by * hypothesis.base) };
      entry.factors = entry.factors.filter((factor) => read && scaled(read, factor * sign) === value);
      open.set(keyOf(form), entry);
    }
  }
  const forms = new Map<string, number>();
  for (const { form, factors } of open.values()) {
    // Only a zero fits several factors. In plain brackets it is a count, as in "Reviews (0)".
    const counted = factors.length === 2 && BRACKETS.test(form) && currenciesIn(form).length === 0;
    if (factors.length === 1 || counted) forms.set(form, factors[0] as number);
  }
  const explained = samples.every(({ all }) => all.some(({ form }) => open.get(keyOf(form))?.factors.length));
  return explained ? forms : undefined;
}

/** Adds the forms that follow from those seen: "$5" from "($5)" or "$5k", and the column's other currencies. */
function widen(forms: Map<string, number>, others: NumberMatch[], base: number): void {
  const add = (form: string, factor: number): void => {
    if (![...forms.keys()].some((known) => keyOf(known) === keyOf(form))) forms.set(form, factor);
  };
  for (const [form, factor] of forms) {
    const scale = scaleOf(form);
    if (factor < 0 && BRACKETS.test(form)) add(form.replace(BRACKETS, '$1$2$3'), -factor);
    else if (scale && factor > base) add(scale.bare, base);
  }
  // Not every currency has cents.
  if (base !== 1) return;
  const priced = [...forms].filter(([form]) => currenciesIn(form).length > 0);
  for (const form of distinct(others.map((other) => other.form))) {
    const bare = keyOf(withoutCurrency(form));
    const like = priced.find(([known]) => keyOf(withoutCurrency(known)) === bare);
    if (like && currenciesIn(form).length === 1) add(form, like[1]);
    else if (forms.size === 0 && currenciesIn(form).length === 1 && bare === SLOT) add(form, 1);
  }
}

function holdsData(forms: string[], samples: number): boolean {
  const wordings = distinct(forms.map((form) => wordsOf(unitOf(withoutCurrency(form))).join(' ')));
  const named = forms.filter((form) => /\p{Lu}\p{Ll}{2}/u.test(form));
  const eachItsOwn = samples > 1 && wordings.length >= samples && named.length >= samples;
  return forms.length > MAX_FORMS || eachItsOwn || wordings.some((words) => words.split(' ').length > MAX_WORDS);
}

function formatOf(numerals: string[], decimal: DecimalMark | undefined): Partial<NumberConversion> {
  if (!decimal) return {};
  const read = numerals.flatMap((numeral) => readNumeral(numeral, decimal) ?? []);
  const places = distinct(read.map((numeral) => numeral.places));
  const group = only(distinct(read.map((numeral) => numeral.group).filter(Boolean)));
  return { decimal, group, places: [Math.min(...places), Math.max(...places)] };
}

export function guessNumber(texts: string[], spec: FieldSpec): NumberConversion | undefined {
  const all = texts.map(numbersIn);
  if (all.some((found) => found.length !== 1)) return undefined;
  const found = all.flat();
  const names = namesOf(spec);
  const bare = (form: string): string => {
    const scale = scaleOf(form, spec.lang);
    return scale?.sure ? scale.bare : form;
  };
  const forms = distinct(found.map(({ form }) => bare(form)));
  const form = forms[0] ?? SLOT;
  if (distinct(forms.map(keyOf)).length > 1 || !isPlain(form, spec)) return undefined;
  // The key may ask for a unit or a scale that is not the page's, and only a model can tell.
  const ownUnit = namesOf({ key: spec.key }).find((name) => CENTS_KEY.test(name) || SCALED_KEY.test(name));
  const shownUnits = wordsOf(`${unitOf(form)} ${spec.label ?? ''}`);
  const isUnshown = ownUnit && texts.length > 0 && !shownUnits.includes(ownUnit);
  if (isUnshown && (form !== SLOT || CENTS_KEY.test(ownUnit))) return undefined;
  if (form.includes('%') && names.some((name) => FRACTION_KEY.test(name))) return undefined;
  const numerals = found.map(({ numeral }) => numeral);
  const marks = marksShown(numerals);
  if (marks.length > 1) return undefined;
  const as = spec.type === 'integer' ? 'integer' : undefined;
  return { kind: 'number', forms: { [form]: 1 }, ...formatOf(numerals, marks[0]), as, lang: spec.lang };
}

/** Whether the words around a number leave it meaning what it says. "Under 5", "5+" and "(5)" do not. */
function isPlain(form: string, spec: FieldSpec): boolean {
  const [before = '', after = ''] = withoutCurrency(form)
    .split(SLOT)
    .map((side) => side.trim());
  if (currenciesIn(form).length > 1 || !/^[#%]?$/.test(before)) return false;
  if (after === '' || after === '%') return true;
  const named = namesOf(spec).some((name) => keyOf(name) === keyOf(after));
  if (named || scaleOf(form) || isScaleWord(after, spec.lang)) return named;
  return UNIT.test(after) || (/^\p{Ll}{4,}$/u.test(after) && !SCALE_STEM.test(after));
}
