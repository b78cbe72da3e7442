// Strings: as they are, without a constant prefix or suffix, or in another case.

import { escaped } from '@engram/protocol/text';
import { VALUE_PREFIX } from '@engram/protocol/words';
import type { Case, ConversionFailure, FieldSpec, TextConversion, TextConverter, ValuedSample } from './conversion.js';
import { distinct, namesOf, REWORDED, refuse, wordsOf } from './words.js';

export interface Affixes {
  prefix?: string;
  suffix?: string;
}

const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
const unaccented = (text: string): string => text.normalize('NFD').replace(/(?<=[a-z])\p{M}+|['’]/giu, '');
const slug = (text: string): string[] => wordsOf(unaccented(text).normalize());

const RECASE: Record<Case, (text: string) => string> = {
  lower: (text) => text.toLowerCase(),
  upper: (text) => text.toUpperCase(),
  title: (text) => text.toLowerCase().replace(/[\p{L}\p{M}'’]+/gu, capital),
  sentence: (text) => capital(text.toLowerCase()),
  snake: (text) => slug(text).join('_'),
  kebab: (text) => slug(text).join('-'),
  constant: (text) => slug(text).join('_').toUpperCase(),
  camel: (text) => slug(text).reduce((joined, word) => joined + (joined ? capital(word) : word), ''),
};

const MAX_AFFIX = 40;

export function strip(text: string, { prefix = '', suffix = '' }: Affixes): string | ConversionFailure {
  if (!prefix && !suffix) return text;
  if (!text.startsWith(prefix)) return refuse(text, `does not start with "${prefix}"`);
  if (!text.endsWith(suffix)) return refuse(text, `does not end with "${suffix}"`);
  const inner = text.slice(prefix.length, text.length - suffix.length);
  // The "v" of "v1.2" is not that of "various".
  const cutsWord = /\p{L}$/u.test(prefix) && /^\p{Ll}/u.test(inner);
  return inner === '' || cutsWord ? refuse(text, REWORDED) : inner;
}

export function textReader(conversion: TextConversion): TextConverter {
  const recase = conversion.case && RECASE[conversion.case];
  return (text) => {
    const inner = strip(text, conversion);
    return recase && typeof inner === 'string' ? recase(inner) : inner;
  };
}

/** A long text is cut off for the model, which then answers with what it saw. */
export function sameText(text: string, value: string): boolean {
  if (text === value) return true;
  const said = value.replace(/\s+/g, ' ').trim();
  return text === said || (said.length > 1 && said.endsWith('…') && text.startsWith(said.slice(0, -1).trimEnd()));
}

export function couldGiveText(text: string, value: string): boolean {
  if (value === '') return text === '';
  if (text.includes(value)) return true;
  if (value.length > text.length + 2) return sameText(text, value);
  const lower = text.toLowerCase();
  const first = value.charAt(0).toLowerCase();
  if (/^[ -~]*$/.test(text) && first !== ' ' && !lower.includes(first)) return false;
  const letters = slug(value.replace(/…$/, '')).join('');
  return letters === '' ? sameText(text, value) : slug(text).join('').includes(letters);
}

/** What stands before and after the first sample's value, in each place where it occurs. */
export function affixesOf({ text, value }: ValuedSample): Affixes[] {
  const words = wordsOf(String(value).replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'));
  const exact = escaped(String(value));
  if (exact === '' || exact.length > 500) return [];
  const pattern = new RegExp([exact, words.join('[ _-]?')].filter(Boolean).join('|'), 'giu');
  return [...text.matchAll(pattern)].flatMap(({ 0: inner, index }) => {
    const [prefix, suffix] = [text.slice(0, index), text.slice(index + inner.length)];
    const size = prefix.length + suffix.length;
    if (size === 0 || size > MAX_AFFIX || splitsWord(prefix, inner) || splitsWord(inner, suffix)) return [];
    return { prefix: prefix || undefined, suffix: suffix || undefined };
  });
}

function splitsWord(left: string, right: string): boolean {
  return /\p{L}\p{L}|\d\d/u.test(left.slice(-1) + right.charAt(0));
}

/** Whether one sample is enough to tell that these are wording: signs, a label, or words such as "Posted by". */
export function isWording({ prefix = '', suffix = '' }: Affixes, spec: FieldSpec): boolean {
  if (/\d/.test(prefix + suffix)) return false;
  const names = namesOf(spec);
  const named = (word: string): boolean => names.includes(word);
  const before = wordsOf(prefix);
  const introduces = /: ?$/.test(prefix) || /^(?:\p{L}+ )?\p{L}+(?:ed|en|t|d) (?:by|on|at|in|from) $/iu.test(prefix);
  const leads = (introduces && before.length <= 3) || before.every((word) => named(word) || VALUE_PREFIX.test(word));
  return leads && wordsOf(suffix).every(named);
}

/** Whether the column shows that these are constant, by having them around several different values. */
export function isConstant(affixes: Affixes, pairs: ValuedSample[], rest: string[]): boolean {
  const sharing = rest.filter((text) => typeof strip(text, affixes) === 'string');
  return sharing.length >= rest.length / 2 && distinct([...pairs.map(({ text }) => text), ...sharing]).length > 1;
}

/** "Sale" to "sale" fits several cases, and only the key can tell them apart. */
export function casesFor(spec: FieldSpec): Case[] {
  const all = Object.keys(RECASE) as Case[];
  return namesOf(spec).includes('slug') ? ['kebab', ...all] : all;
}
