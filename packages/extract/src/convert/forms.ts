// What stands around a number: its sign, its currency or unit, a scale word, and other numbers.

import { memoised } from '@engram/base';
import { CURRENCY_CODES } from '@engram/protocol/words';
import { isEnglish, LANGUAGES, localeOf, toAsciiDigits, wordsOf } from './words.js';

export const SLOT = '{n}';
export const OTHER = '{_}';

const CURRENCY = `(?:(?:\\b[A-Z]{1,2} ?)?(?!¢)\\p{Sc}|(?<!\\p{L})(?:${CURRENCY_CODES}|kr\\.?|zł|Kč|Ft|lei|Rs\\.?)(?!\\p{L})|[円元원])`;
const CURRENCIES = new RegExp(CURRENCY, 'gu');
const NUMERAL = /\d{1,3}(?:[ ']\d{3})+(?!\d)(?:[.,]\d+)*|\d+(?:[.,]\d+)*|(?<![\p{L}\d.])\.\d+/gu;
/** A dash with a space on both sides, or one that follows a word as in "SKU-12", is no sign. */
const SIGNS: readonly RegExp[] = [
  new RegExp(`^()([-–+]) ?(${CURRENCY} ?)?$`, 'u'),
  new RegExp(`^(.*[ (:])([-–+])(${CURRENCY} ?)?$`, 'u'),
  new RegExp(`^(.*${CURRENCY} ?)([-–+]) ?()$`, 'u'),
];

/** A number in a text, and the text with `{n}` in its place. */
export interface NumberMatch {
  numeral: string;
  negative: boolean;
  form: string;
}

export function numbersIn(source: string): NumberMatch[] {
  const text = toAsciiDigits(source);
  const gaps: string[] = [];
  const numbers: Omit<NumberMatch, 'form'>[] = [];
  let end = 0;
  for (const { 0: numeral, index } of text.matchAll(NUMERAL)) {
    const gap = text.slice(end, index);
    const joins = end > 0 && /^ ?[-–+]/.test(gap) && !gap.startsWith(' ');
    const sign = joins || !/[-–+]/.test(gap) ? undefined : SIGNS.map((pattern) => pattern.exec(gap)).find(Boolean);
    gaps.push(sign ? `${sign[1]}${sign[3] ?? ''}` : gap);
    numbers.push({ numeral, negative: sign ? sign[2] !== '+' : false });
    end = index + numeral.length;
  }
  const tail = text.slice(end);
  return numbers.map(({ numeral, negative }, mine) => ({
    numeral,
    negative,
    form: gaps.map((gap, at) => gap + (at === mine ? SLOT : OTHER)).join('') + tail,
  }));
}

/** Equal for forms that differ only in spacing, a capital or a plural. Short words are units, and stay as they are. */
export function keyOf(form: string): string {
  return form
    .replace(/\b(?:people|children)\b/g, (word) => (word === 'people' ? 'person' : 'child'))
    .replace(/\p{L}\p{Ll}{2,}/gu, (word) => word.toLowerCase().replace(/(?<=.{3})(?:ies|[esny]+)$/, ''))
    .replaceAll(' ', '');
}

export function currenciesIn(form: string): string[] {
  return form.match(CURRENCIES) ?? [];
}

export function withoutCurrency(form: string): string {
  return form.replace(CURRENCIES, '');
}

/** What is left of a form without its numbers. */
export function unitOf(form: string): string {
  return form.replaceAll(SLOT, ' ').replaceAll(OTHER, '…').replace(/ +/g, ' ').trim();
}

/** No one number is the value of "10–20" or of "$20 $15". "1–10 of 57" is not such a text. */
export function isRange(form: string): boolean {
  const between = withoutCurrency(form).split(/\{[n_]\}/);
  if (between.length < 3) return false;
  const joined = /^ ?(?:\S{1,3} ?)??(?:[-–—~〜]|\b(?:to|bis)\b|à) ?$/.test(between[1] ?? '');
  return currenciesIn(form).length > 1 || (between.length === 3 && joined);
}

/** Each word's factors, the usual one first, and where it can mean nothing else. */
const SCALES: readonly { word: RegExp; factors: number[]; sure?: 'always' | 'in English' | 'with money' }[] = [
  { word: /^(?:[kK]| k| thousand| Tsd\.?)$/, factors: [1e3], sure: 'always' },
  { word: /^(?: [Mm]illions?| Millionen| Mio\.?| mln\.?)$/, factors: [1e6], sure: 'always' },
  { word: /^(?: Mrd\.?| milliards?| Milliarden?)$/, factors: [1e9], sure: 'always' },
  { word: /^ ?[万萬만]$/, factors: [1e4], sure: 'always' },
  { word: /^ ?[億亿억]$/, factors: [1e8], sure: 'always' },
  { word: /^ lakhs?$/i, factors: [1e5], sure: 'always' },
  { word: /^ crores?$/i, factors: [1e7], sure: 'always' },
  { word: /^M$/, factors: [1e6], sure: 'in English' },
  { word: /^(?: billion| ?bn)$/i, factors: [1e9, 1e12], sure: 'in English' },
  { word: /^ trillion$/i, factors: [1e12], sure: 'in English' },
  { word: /^B$/, factors: [1e9, 1e3], sure: 'with money' },
  { word: /^T$/, factors: [1e12], sure: 'with money' },
  { word: /^ (?:K|mil|tys\.?|тыс\.?)$/, factors: [1e3, 1e6] },
  { word: /^ ?(?:m|M|mn|MM|млн)$/, factors: [1e6] },
  { word: /^ ?(?:b|B|Md|млрд)$/, factors: [1e9, 1e3] },
];

export interface Scale {
  factors: number[];
  sure: boolean;
  /** The form without the scale word. */
  bare: string;
}

export function scaleOf(form: string, lang?: string): Scale | undefined {
  const [, before = '', word = '', after = ''] = /^(.*\{n\})( ?[万萬만億亿억]| ?\p{L}+\.?)(.*)$/u.exec(form) ?? [];
  const scale = SCALES.find((known) => known.word.test(word));
  if (!scale) return undefined;
  const isUnmistakable = scale.sure === 'in English' || (scale.sure === 'with money' && currenciesIn(form).length > 0);
  const sure = scale.sure === 'always' || (isUnmistakable && isEnglish(lang));
  return { factors: scale.factors, sure, bare: before + after };
}

const scaleWordsIn = memoised((lang): Set<string> => {
  const words = new Set<string>();
  const locale = localeOf(lang);
  for (const compactDisplay of locale ? (['short', 'long'] as const) : []) {
    const format = new Intl.NumberFormat(locale, { notation: 'compact', compactDisplay });
    // Each of these takes another ending in some language.
    for (const size of [1, 1.5, 2, 5, 20].flatMap((lead) => [1e3, 1e6, 1e9, 1e12].map((power) => lead * power)))
      for (const { type, value } of format.formatToParts(size))
        if (type === 'compact') for (const word of wordsOf(value)) words.add(word);
  }
  return words;
});

/** Whether it stands for thousands, millions or more. A short one, such as "mi", does so only in the page's language. */
export function isScaleWord(word: string, lang: string | undefined): boolean {
  const languages = [...(lang ? [lang] : []), ...(word.length > 3 ? LANGUAGES : [])];
  return languages.some((language) => scaleWordsIn(language).has(word));
}
