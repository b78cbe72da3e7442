// Reads numbers as they were learned, and refuses a text that is written in another way.
import type { DecimalMark } from '@engram/protocol/text';
import type { ConversionFailure, NumberConversion, TextConverter } from './conversion.js';
import { currenciesIn, keyOf, type NumberMatch, numbersIn, OTHER, SLOT, scaleOf, unitOf } from './forms.js';
import { decimalMarkOf, marksShown, type Numeral, readNumeral, scaled } from './numerals.js';
import { REWORDED, refuse } from './words.js';

export function numberReader(conversion: NumberConversion, column: () => string[], lang?: string): TextConverter {
  const { as, decimal, group, outOf, unsigned } = conversion;
  const forms = Object.entries(conversion.forms);
  const simple = forms
    .filter(([form]) => !form.includes(OTHER) && unsigned !== 'debits')
    .map(([form, factor]) => ({ before: form.split(SLOT)[0] ?? '', after: form.split(SLOT)[1] ?? '', factor }));
  const factors = new Map(forms.map(([form, factor]) => [keyOf(form), factor]));
  const known = new Map<string, number | undefined>(forms);
  const moved = lang !== conversion.lang && decimalMarkOf(lang) !== undefined && decimalMarkOf(lang) !== decimal;
  let shown: DecimalMark[] | undefined;

  function factorOf(form: string): number | undefined {
    if (!known.has(form)) {
      const scale = scaleOf(form, lang);
      const bare = scale?.sure ? factors.get(keyOf(scale.bare)) : undefined;
      known.set(form, factors.get(keyOf(form)) ?? (bare && bare * (scale?.factors[0] ?? 1)));
    }
    return known.get(form);
  }

  function marksOfColumn(): DecimalMark[] {
    shown ??= marksShown(
      column().flatMap((text) => numbersIn(text).flatMap(({ form, numeral }) => (factorOf(form) ? [numeral] : []))),
    );
    return shown;
  }

  /** Whether a numeral such as "1.299" may be read by the mark that was learned. */
  function trusts({ places }: Numeral): boolean {
    const [fewest, most] = conversion.places ?? [0, 0];
    if (places > 0 && fewest === 2 && most === 2) return false;
    return (!moved && (places === 0 || most >= 3)) || marksOfColumn().join() === decimal;
  }

  /** For a column that held only small whole numbers when it was learned. */
  function unlearned({ numeral, form }: NumberMatch): Numeral | undefined {
    const [point, comma] = [readNumeral(numeral, '.'), readNumeral(numeral, ',')];
    if (!point?.ambiguous || !comma) return point ?? comma;
    const marks = marksOfColumn();
    if (marks.length > 0) return marks.length === 1 ? readNumeral(numeral, marks[0] as DecimalMark) : undefined;
    const mark = decimalMarkOf(lang);
    if (!mark) return as === 'integer' && factorOf(form) === 1 ? [point, comma].find((n) => !n.places) : undefined;
    // Many pages say `lang="en"` whatever they are written in, so it is no ground for reading three decimals.
    const read = mark === '.' ? point : comma;
    return read.places === 0 ? read : undefined;
  }

  function finish(text: string, numeral: Numeral, factor: number): number | string | ConversionFailure {
    const value = scaled(numeral, factor);
    if (numeral.digits > Number.MAX_SAFE_INTEGER || Math.abs(value) > Number.MAX_SAFE_INTEGER)
      return refuse(text, 'has too many digits for a number');
    if (as === 'integer' && !Number.isInteger(value)) return refuse(text, 'is not a whole number');
    if (as !== 'string') return value;
    return Math.abs(factor) === 1 ? value.toFixed(Math.min(numeral.places, 100)) : String(value);
  }

  function readOne(text: string, found: NumberMatch): number | string | ConversionFailure {
    const numeral = decimal ? readNumeral(found.numeral, decimal) : unlearned(found);
    if (!numeral && !decimal) return refuse(text, 'does not show which mark is the decimal one');
    if (!numeral || !sameGroup(numeral) || (decimal && numeral.ambiguous && !trusts(numeral)))
      return refuse(text, 'is not in the number format that was learned');
    const factor = factorOf(found.form) ?? 1;
    if (found.negative && factor < 0) return refuse(text, 'has two signs');
    if (unsigned === 'debits' && !found.negative && numeral.digits > 0) return refuse(text, 'has another sign');
    return finish(text, numeral, found.negative && !unsigned ? -factor : factor);
  }

  function sameGroup(numeral: Numeral): boolean {
    return !group || !numeral.group || numeral.group === group;
  }

  function readInFull(text: string): number | string | ConversionFailure {
    if (conversion.zeros?.includes(text.toLowerCase())) return as === 'string' ? '0' : 0;
    const all = numbersIn(text);
    const [first, ...others] = all.filter(({ form }) => factorOf(form)).map((found) => readOne(text, found));
    if (first === undefined) return mismatch(text, all, forms[0]?.[0]);
    if (outOf && all[1]?.numeral !== outOf) return refuse(text, `is not out of ${outOf}`);
    // "5 out of 5" did not show which number is meant, so both were kept, and must still agree.
    const agreed = typeof first === 'object' || others.every((other) => other === first);
    return agreed ? first : refuse(text, 'has several numbers that could be meant');
  }

  return (text) => {
    for (const { before, after, factor } of simple) {
      if (!text.startsWith(before) || !text.endsWith(after)) continue;
      const numeral = readNumeral(text.slice(before.length, text.length - after.length), decimal ?? '.');
      const usual = numeral && (!numeral.ambiguous || (decimal && trusts(numeral))) && sameGroup(numeral);
      if (usual) return finish(text, numeral, factor);
    }
    return readInFull(text);
  };
}

function mismatch(text: string, [found, ...others]: NumberMatch[], learned: string | undefined): ConversionFailure {
  if (!found) return refuse(text, 'is not a number');
  if (learned === undefined || learned.includes(OTHER)) return refuse(text, REWORDED);
  if (others.length > 0) return refuse(text, 'has more than one number');
  const [was, is] = [unitOf(learned), unitOf(found.form)];
  const isUnit = (unit: string): boolean => unit.length <= 12 || currenciesIn(unit).join() === unit;
  if (!isUnit(was) || !isUnit(is)) return refuse(text, REWORDED);
  return { why: `the unit changed from ${was || 'none'} to ${is || 'none'}` };
}
