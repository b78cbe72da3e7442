// Whether a page has only reworded a typed value, as a formatter does, or has put other content in its place.
import { amountIn, type DecimalMark, isSameAmount } from '../text/amounts.js';

/** How the page writes numbers and months. Loading a language's formats takes a moment, so they are read on demand. */
export interface Notation {
  decimal(): DecimalMark;
  languages: string[];
}

/** What a formatter may add: a unit or a code, zeros, and the start of an address. */
const DRESSING = /^(?:\p{L}{1,2}|\p{Lu}{3}|0+|https?|www)$/u;
const HIDDEN_CHARACTERS = /[•●*]{2}/;
const LONGEST_DIALLING_CODE = 3;

/** Runs of letters and runs of digits, without accents. */
function tokensOf(text: string): string[] {
  return (
    text
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .match(/\p{L}+|\p{N}+/gu) ?? []
  );
}

function plain(token: string): string {
  return token.toLowerCase().replace(/^0+(?=\d)/, '');
}

function isNumber(token: string): boolean {
  return /^\d/.test(token);
}

/** The twelve months or the seven weekdays, each with its short and long names. */
function namesOf(unit: 'month' | 'weekday', languages: string[]): string[][] {
  const formats = languages.flatMap((language) =>
    (['short', 'long'] as const).map((width) => new Intl.DateTimeFormat(language, { [unit]: width })),
  );
  const dateAt = (index: number): Date => (unit === 'month' ? new Date(2000, index) : new Date(2000, 0, index));
  return Array.from({ length: unit === 'month' ? 12 : 7 }, (_, index) =>
    formats.map((format) => plain(tokensOf(format.format(dateAt(index))).join(''))),
  );
}

/** Its tokens, with a month as its number, no weekday, and an hour as on a 24-hour clock. */
function figuresOf(text: string, languages: string[]): string[] {
  const [months, weekdays] = [namesOf('month', languages), namesOf('weekday', languages).flat()];
  const clocked = text.replace(
    /\b(\d\d?)((?::\d\d)*) ?([ap])\.?m\b/gi,
    (_, hour, rest, half) => `${(hour % 12) + (/p/i.test(half) ? 12 : 0)}${rest}`,
  );
  return tokensOf(clocked).flatMap((token) => {
    const month = months.findIndex((names) => names.includes(plain(token))) + 1;
    return month > 0 ? String(month) : weekdays.includes(plain(token)) ? [] : token;
  });
}

/** Whether `now` has each of the typed tokens, in any order, and otherwise only dressing. A year may drop its century. */
function hasSameTokens(typed: string[], now: string[]): boolean {
  const left = [...now];
  const isYearOf = (short: string, long: string): boolean => /^(?:19|20)\d\d$/.test(long) && long.slice(2) === short;
  for (const token of typed) {
    const same = left.findIndex((other) => plain(other) === plain(token));
    const at = same >= 0 ? same : left.findIndex((other) => isYearOf(token, other) || isYearOf(other, token));
    if (at >= 0) left.splice(at, 1);
    else if (plain(token) !== '0') return false;
  }
  return left.every((token) => DRESSING.test(token));
}

/** In one and the same layout, as in `2031-01-04` and `2031-04-01`, another order is another value. */
function hasSameLayout(typed: string, now: string): boolean {
  const layoutOf = (text: string): string => text.replace(/\d{3,}/g, 'Y').replace(/\d+/g, 'N');
  return layoutOf(typed) === layoutOf(now);
}

function isSameTelephone(typed: string, now: string): boolean {
  const [national, whole] = [typed, now]
    .map((text) => text.replace(/\D/g, '').replace(/^0+/, ''))
    .toSorted((a, b) => a.length - b.length) as [string, string];
  const hasCode = [typed, now].some((text) => text.startsWith('+')) && !/\p{L}/u.test(typed + now);
  return hasCode && whole.endsWith(national) && whole.length - national.length <= LONGEST_DIALLING_CODE;
}

/** `undefined` unless both texts are amounts. */
export function isSameNumber(typed: string, now: string, { decimal }: Notation): boolean | undefined {
  const [a, b] = [typed, now].map((text) => amountIn(text, /[.,]/.test(text) ? decimal() : '.'));
  return a && b && (isSameAmount(a, b) || isSameTelephone(typed, now));
}

export function isRewording(typed: string, now: string, notation: Notation): boolean {
  const isSame = isSameNumber(typed, now, notation);
  if (isSame !== undefined) return isSame;
  const [before, after] = [tokensOf(typed), tokensOf(now)];
  const joined = (tokens: string[]): string => tokens.join('').toLowerCase();
  if (joined(before) === joined(after) || isSameTelephone(typed, now)) return true;
  if (HIDDEN_CHARACTERS.test(now)) return after.every((token) => joined(before).includes(token.toLowerCase()));
  if (!before.some(isNumber)) return hasSameTokens(before, after);
  if (hasSameLayout(typed, now)) return before.map(plain).join() === after.map(plain).join();
  return hasSameTokens(figuresOf(typed, notation.languages), figuresOf(now, notation.languages));
}
