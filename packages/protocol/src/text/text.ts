// All text is normalised here, for the page and for Node alike.
import { INSTRUCTION_FILLER } from '../words/instructions.js';
import { AGE_TEXT } from '../words/values.js';

/** Characters that take no room, and the private-use glyphs of icon fonts. */
const UNSEEN = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\p{Co}]/gu;
const PLAIN = /^[!-~]+(?: [!-~]+)*$/;
/** ASCII letters and digits, with no space between two numbers. */
const SIMPLE_WORDS = /^[a-z\d]+(?:(?!(?<=\d) \d) [a-z\d]+)*$/i;
const CLOCK = /\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[ap]\.?m\b\.?)?/gi;
const COUNTER = /^[([]\d[\d,.]*[k+]?[)\]]\s*|\s*[([]\d[\d,.]*[k+]?(?: (?:new|unread|items?))?[)\]]$/i;
const BRACKETED_NUMBER = /[([](\d[\d,.]*[k+]?(?: (?:new|unread|items?))?)[)\]]/i;
/** A year, a code with a leading zero, or a version. */
const NO_COUNT = /^(?:(?:1[5-9]|2[01])\d\d|0\d+|\d+\.\d\d?(?:\.\d+)*)$/;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** Text as a person reads it: one space between words, and nothing unseen. */
export function squash(text: string): string {
  return PLAIN.test(text) ? text : text.normalize('NFC').replace(UNSEEN, '').replace(/\s+/g, ' ').trim();
}

/** The most text that may be put in a regular expression. `occurrences` finds text of any length. */
export const LONGEST_PATTERN = 300;

/** For use in a regular expression. */
export function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

export function isWorded(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

export function hasLetters(text: string): boolean {
  return /\p{L}/u.test(text);
}

/** Drops case, spacing and punctuation, but for the marks that are part of a number, an address or a name like C++. */
export function fold(text: string): string {
  if (SIMPLE_WORDS.test(text)) return text.toLowerCase().replaceAll(' ', '');
  const lower = squash(text).normalize('NFKC').toLowerCase();
  // An address's length is bounded, or a long text with no spaces would take seconds.
  const kept = lower.match(
    /\S{1,254}@[\w-]+(?:\.[a-z][\w-]*)+|(?<![\p{L}\p{N}])[-−.](?=\p{Sc}?\d)|[\p{L}\p{N}\p{M}]|(?<=\d)[^\p{L}\p{N}]+(?=\d)|(?<=\p{L})[+#]+(?![\p{L}\p{N}])/gu,
  );
  return kept ? kept.join('') : lower;
}

function signs(text: string): string {
  return (text.match(/[\p{S}%]|(?<!\S)-(?!\S)(?! \p{L})/gu) ?? []).join('');
}

/** Equal but for case and punctuation. An ornament may come or go (`Next →`), but not turn into another or join a number. */
export function spelledAlike(a: string, b: string): boolean {
  if (a === b) return true;
  if (fold(a) !== fold(b)) return false;
  const [first, second] = [signs(a), signs(b)];
  return first === second || (!/\d/.test(a) && (first === '' || second === ''));
}

/** Like `spelledAlike`, for what names a record. There `ann_lee`, `ann.lee` and `ann-lee` are three. */
export function isSameKey(a: string, b: string): boolean {
  if (!spelledAlike(a, b)) return false;
  if (a === b || a.includes(' ') || b.includes(' ')) return true;
  const joints = (text: string): string => (text.match(/(?<=[\p{L}\p{N}])[._]+(?=[\p{L}\p{N}])/gu) ?? []).join('');
  return joints(a) === joints(b);
}

/** Lower-case words. Punctuation inside a word stays, so `INV-100` and `a@b.org` are one word each. */
export function words(text: string): string[] {
  return squash(text)
    .toLowerCase()
    .split(/[\s、。，]+/)
    .map((word) => word.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}\p{M}+#]+$/gu, '').replace(/['’]s$/, ''))
    .filter(Boolean);
}

/** `1,500` and `1500` have the same. */
export function digestOfWord(word: string): string {
  return shortDigest(/\d/.test(word) ? word.replace(/[^\p{L}\p{N}]/gu, '') : word);
}

/** Whether `phrase` stands in `text` as whole words: `Order 100` is not in `Order 1001`. */
export function hasPhrase(text: string, phrase: string): boolean {
  const wanted = words(phrase).join(' ');
  return wanted !== '' && ` ${words(text).join(' ')} `.includes(` ${wanted} `);
}

export function isUnspaced(text: string): boolean {
  return UNSPACED_SCRIPT.test(text);
}

/** Like `hasPhrase`, for an instruction, which may be in a script that has no spaces. */
export function mentions(instruction: string, phrase: string): boolean {
  return hasPhrase(instruction, phrase) || (isUnspaced(phrase) && instruction.includes(phrase));
}

/** Without clock times and ages, which change by themselves. */
export function withoutTimes(text: string): string {
  return squash(text.replace(CLOCK, '').replace(AGE_TEXT, ''));
}

export function clockTimesIn(text: string): string[] {
  return text.match(CLOCK) ?? [];
}

/** What may change by itself in a heading: its clock times, then its ages, then its count. */
export function changingParts(text: string): string[] {
  return [...clockTimesIn(text), ...(text.match(AGE_TEXT) ?? []), ...(withoutTimes(text).match(COUNTER) ?? [])];
}

/** `Inbox (3)` without its `(3)`. */
export function withoutCounter(text: string): string {
  const stem = text.replace(COUNTER, '');
  return hasLetters(stem) ? stem : text;
}

/** The `3` of `Inbox (3)`, and the `1984` of `Dune (1984)`. */
export function bracketedNumber(text: string): string | undefined {
  return BRACKETED_NUMBER.exec(text)?.[1];
}

/** Whether the number in the text's brackets is written as no count is, and so says which thing this is. */
export function hasFixedNumber(text: string): boolean {
  return NO_COUNT.test(bracketedNumber(text) ?? '');
}

/** The part of a heading that stays while things are counted under it. */
export function withoutCount(text: string): string {
  return hasFixedNumber(text) ? text : withoutCounter(text);
}

/** The words of an instruction that could name something on a page. */
export function significantWords(instruction: string): string[] {
  return words(instruction).filter((word) => !INSTRUCTION_FILLER.has(word));
}

export function hash32(text: string, seed = 0): number {
  let hash = 0x811c9dc5 ^ seed;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (hash ^ (hash >>> 13)) >>> 0;
}

/** A digest for telling whether text has changed. */
export function digest(text: string): string {
  return hash32(text).toString(36) + hash32(text, 0x9e3779b9).toString(36);
}

/** A digest so short that it says little of its text: for page text that is evidence, and need not be stored. */
export function shortDigest(text: string): string {
  return (hash32(fold(text)) % 36 ** 4).toString(36);
}

/** For messages. A cut falls between words, so that no secret is left half shown for the redactor to miss. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80).replace(/ ?[!-~]*$/, '')}…` : text);
}
