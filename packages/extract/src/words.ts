// How a schema's keys, an intent and a page's labels are compared.
import { fold } from '@engram/protocol/text';
import {
  BLANK_TEXT,
  EMPTY_LIST_TEXT,
  HEADER_CURRENCY,
  INTENT_FILLER,
  KEY_SYNONYMS,
  QUALIFYING_WORDS,
} from '@engram/protocol/words';

const EMPTY_WORDS = new Set(INTENT_FILLER.split(/\s+/).map(stem));
const USUAL = new Map(
  KEY_SYNONYMS.flatMap((line) => line.split(' ').map((word, _, [usual]) => [word, usual as string] as const)),
);

export const QUALIFIERS: ReadonlySet<string> = new Set(stems(QUALIFYING_WORDS));

function stem(word: string): string {
  return word.length > 3 ? word.replace(/ies$/, 'y').replace(/(?<=ss|x|ch|sh|us)es$|(?<![su])s$/, '') : word;
}

/** The words of a text, a key or a class, in the singular. */
export function stems(text: string): string[] {
  const spaced = text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/['’]s\b/g, '')
    .replace(/\be-?mail(?: address(?:es)?\b)?/g, 'email');
  return (spaced.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? []).map(stem);
}

export function keywordsOf(text: string): string[] {
  return stems(text).filter((word) => !EMPTY_WORDS.has(word));
}

/** From 0, with no word in common, to 1, with the same words. A synonym counts for a little less. */
export function similarity(first: string, second: string): number {
  if (first !== '' && stems(first).join('') === stems(second).join('')) return 1;
  const [a, b] = [new Set(keywordsOf(first)), new Set(keywordsOf(second))];
  const usual = new Set([...b].map((word) => USUAL.get(word) ?? word));
  const weightOf = (word: string): number => (b.has(word) ? 1 : usual.has(USUAL.get(word) ?? word) ? 0.7 : 0);
  const shared = [...a].reduce((sum, word) => sum + weightOf(word), 0);
  return shared && (shared / Math.max(a.size, b.size)) * 0.95;
}

/** Whether `phrase` stands in `text` as whole words, in the singular or the plural. */
export function containsPhrase(text: string, phrase: string): boolean {
  const wanted = stems(phrase).join(' ');
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(phrase)) return text.includes(phrase);
  return wanted !== '' && ` ${stems(text).join(' ')} `.includes(` ${wanted} `);
}

const UNITS = new RegExp(String.raw`${HEADER_CURRENCY}|%|\b(?:thousands|millions|billions|cents)\b`, 'gu');

/** The currencies and scales that a header or a heading gives for the numbers under it. */
export function unitsIn(text: string): string {
  return [...new Set(text.match(UNITS))].sort().join(' ');
}

/** A label less what changes by itself: a count in brackets, a colon, a star. */
export function plainLabel(text: string): string {
  return text.replace(/\s*\(\d[\d,.]*(?: \p{L}+)?\)\s*(?=[:：*]*$)/u, '').replace(/\s*[:：*]+$/, '');
}

/** Equal but for case and punctuation. `Price ($)` is not `Price (€)`. */
export function sameLabel(first: string, second: string): boolean {
  if (first === second) return true;
  return fold(plainLabel(first)) === fold(plainLabel(second)) && unitsIn(first) === unitsIn(second);
}

export const FORMS = ['text', 'number', 'money', 'percent', 'amount', 'date', 'email', 'url', 'version'] as const;
export type Form = (typeof FORMS)[number];

const MONTH = String.raw`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\p{L}*\.?`;
const DATE = String.raw`\d{4}-\d\d-\d\d|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d\b|\d\d?\.? ${MONTH},? \d{4}|${MONTH} \d\d?,? \d{4}`;
const MONEY = String.raw`[A-Z]{0,2}(?:${HEADER_CURRENCY}) ?[-−]?\d[\d.,' ]*[kM]?|\d[\d.,' ]* ?(?:${HEADER_CURRENCY})`;
const FORM_TESTS: readonly (readonly [Form, RegExp])[] = [
  ['date', new RegExp(`^(?:${DATE})(?:[ ,T].{0,20})?$`, 'iu')],
  ['version', /^(?!\d{1,3}(?:\.\d{3})+$)(?:v\d+(?:\.\d+){0,2}|\d+\.\d+\.\d+)(?:[-+][\w.+-]+)?$/],
  ['number', /^[-−+(]?\d[\d.,' ]*\)?$/],
  ['percent', /^[-−+]?[\d.,]+ ?%$/],
  ['money', new RegExp(String.raw`^[-−+(]?(?:${MONEY})\)?(?: ?/ ?\p{L}+)?$`, 'u')],
  ['amount', /^[-−+(]?\d[\d.,]* ?\p{L}+\)?$/u],
];

/** What sort of thing a text is, whatever its value. */
export function formOf(text: string): Form {
  if (/^[^\s@]+@[^\s@]+\.\p{L}+$/u.test(text)) return 'email';
  if (/^https?:\/\/\S+$/.test(text)) return 'url';
  return (text.length < 48 && /\d/.test(text) && FORM_TESTS.find(([, test]) => test.test(text))?.[0]) || 'text';
}

export function isBlank(text: string): boolean {
  return BLANK_TEXT.test(text);
}

/** Whether the text is a list's way of saying that it has no records. */
export function isEmptyMessage(text: string): boolean {
  return text.length < 120 && EMPTY_LIST_TEXT.test(text);
}
