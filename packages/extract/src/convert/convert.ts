// Runs a conversion over a column.
import { memoised } from '@engram/base';
import { booleanReader } from './booleans.js';
import { choiceReader } from './choices.js';
import type { Conversion, Scalar, TextConverter } from './conversion.js';
import { dateReader } from './dates.js';
import { numberReader } from './numbers.js';
import { partOf } from './parts.js';
import { textReader } from './texts.js';
import { isDashOrNa, refuse } from './words.js';

function readerOf(conversion: Conversion, column: () => string[], lang: string | undefined): TextConverter {
  switch (conversion.kind) {
    case 'text':
      return textReader(conversion);
    case 'number':
      return numberReader(conversion, column, lang);
    // Columns of these kinds repeat a few texts many times.
    case 'choice':
      return memoised(choiceReader(conversion));
    case 'date':
      return memoised(dateReader(conversion, column, lang));
    case 'boolean':
      return memoised(booleanReader(conversion));
  }
}

/** Converts a whole column at once, since one text may show how to read another. One failure fails the column. */
export function convert(
  conversion: Conversion,
  texts: (string | undefined)[],
  lang?: string,
): { values: (Scalar | undefined)[] } | { why: string } {
  const { kind, part, blanks } = conversion;
  // Most columns are plain text, which needs no work.
  if (kind === 'text' && !(part || blanks || conversion.prefix || conversion.suffix || conversion.case))
    return { values: texts };
  const column = (): string[] => texts.flatMap((text) => (text && part ? partOf(text, part) : text) ?? []);
  const read = readerOf(conversion, column, lang);
  const convertOne = (whole: string): ReturnType<TextConverter> | undefined => {
    const text = part ? (partOf(whole, part) ?? whole) : whole;
    const isLearned = text === '' && isEmptyAValue(conversion);
    if (blanks && (text === '' || blanks.includes(text.toLowerCase())) && !isLearned) return undefined;
    const value = part && text === whole && !isLearned ? refuse(text, `does not have ${part.of} parts`) : read(text);
    return typeof value === 'object' && kind !== 'text' && isDashOrNa(text) ? undefined : value;
  };
  const values: (Scalar | undefined)[] = [];
  for (const text of texts) {
    const value = text === undefined ? undefined : convertOne(text);
    if (typeof value === 'object') return value;
    values.push(value);
  }
  return { values };
}

/** Whether an empty text was learned as a value, as it is for a badge that is absent. */
function isEmptyAValue(conversion: Conversion): boolean {
  if (conversion.kind === 'boolean') return conversion.true.includes('') || conversion.false.includes('');
  if (conversion.kind === 'choice') return conversion.words?.some(([word]) => word === '') ?? false;
  return conversion.kind === 'number' && (conversion.zeros?.includes('') ?? false);
}

/** For an optional text, a dash means no value. The other kinds of conversion already treat it so. */
export function withBlanks(conversion: Conversion): Conversion {
  if (conversion.kind !== 'text') return conversion;
  return { ...conversion, blanks: [...new Set([...(conversion.blanks ?? []), '-', '–', '—', 'n/a'])] };
}
