// How words are compared, in one place.
import type { ConversionFailure, FieldSpec } from './conversion.js';

const BLANK = /^(?:[-‐‑‒–—―−]{0,3}|n\/a|n\.a\.)$/i;

/** Their words are known whatever language a page says that it is in. */
export const LANGUAGES: readonly string[] =
  'en en-GB de de-AT fr es it pt nl sv da nb fi pl cs ro hu el ru uk tr ca hr'.split(' ');

/** No longer text is taken for a page's word for a value, such as "Sold out" or "Free". */
export const MAX_WORD_LENGTH = 30;

export const REWORDED = 'is not worded as it was when learned';

export function isDashOrNa(text: string): boolean {
  return text.length <= 4 && BLANK.test(text);
}

export function refuse(text: string, clause: string): ConversionFailure {
  return { why: `"${text.length > 40 ? `${text.slice(0, 40)}…` : text}" ${clause}` };
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** The words of the field's key and label: `inStock` gives "in" and "stock". */
export function namesOf({ key, label = '' }: Pick<FieldSpec, 'key' | 'label'>): string[] {
  return wordsOf(`${key.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')} ${label}`);
}

export function distinct<T>(items: T[]): T[] {
  return [...new Set(items)];
}

/** The item, if there is exactly one. */
export function only<T>(items: T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}

export function unlessEmpty<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}

/** A page that names no language is taken to be in English. */
export function isEnglish(lang: string | undefined): boolean {
  return !lang || /^en\b/i.test(lang);
}

/** A page's `lang` as Intl takes it, or nothing if Intl does not know it and would use the machine's instead. */
export function localeOf(lang: string | undefined): string | undefined {
  if (!lang) return undefined;
  try {
    return Intl.NumberFormat.supportedLocalesOf(lang.replaceAll('_', '-'))[0];
  } catch {
    return undefined;
  }
}

const NOT_PLAIN = /[^ -~]/;
const DIGIT = /\p{Nd}/u;

/** Normalises digits, separators and spaces to ASCII, and drops the invisible marks of right-to-left text. */
export function toAsciiDigits(text: string): string {
  if (!NOT_PLAIN.test(text)) return text;
  return text
    .replace(/[\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069]/g, '')
    .replace(/(?![0-9])\p{Nd}/gu, latinDigit)
    .replace(/[٫．]/g, '.')
    .replace(/[٬，]/g, ',')
    .replace(/[٪％]/g, '%')
    .replace(/[−‐‑－]/g, '-')
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
    .trim();
}

/** Unicode keeps each script's digits in a run of ten that starts at zero. */
function latinDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let first = code;
  while (DIGIT.test(String.fromCodePoint(first - 1))) first--;
  return String((code - first) % 10);
}

export function hasDigit(text: string): boolean {
  return DIGIT.test(text);
}
