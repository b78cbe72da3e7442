// Words for true and false: those that were learned, and their known opposites.

import { BOOLEAN_NEGATIONS, BOOLEAN_WORDS } from '@engram/protocol/words';
import type { BooleanConversion, Column, FieldSpec, TextConverter } from './conversion.js';
import { distinct, hasDigit, MAX_WORD_LENGTH, namesOf, refuse, wordsOf } from './words.js';

type Family = readonly [string[], string[]];

const FAMILIES: readonly Family[] = BOOLEAN_WORDS.map(([yes = '', no = '']) => [yes.split(','), no.split(',')]);

const [YES = [], NO = []] = FAMILIES[0] ?? [];
const MAX_WORDS_A_SIDE = 4;

function wordOf(text: string): string {
  const word = text.toLowerCase().replaceAll('\ufe0f', '');
  return word.replace(/(?<=\p{L})[.!]$/u, '').replace(/(?<=\p{L})[_-](?=\p{L})/gu, ' ');
}

function negates(word: string, other: string): boolean {
  return other.length > 2 && BOOLEAN_NEGATIONS.some((prefix) => word === prefix + other);
}

function sideOf(word: string): { family: Family; side: number } | undefined {
  const family = FAMILIES.find((sides) => sides.some((words) => words.includes(word)));
  return family && { family, side: family[0].includes(word) ? 0 : 1 };
}

function relation(word: string, other: string): 'same' | 'opposite' | undefined {
  if (negates(word, other) || negates(other, word)) return 'opposite';
  const place = (text: string): ReturnType<typeof sideOf> => {
    const negated = text.startsWith('not ') ? sideOf(text.slice(4)) : undefined;
    return negated ? { family: negated.family, side: 1 - negated.side } : sideOf(text);
  };
  const [one, two] = [place(word), place(other)];
  if (!one || one.family !== two?.family) return undefined;
  return one.side === two.side ? 'same' : 'opposite';
}

export function booleanReader(conversion: BooleanConversion): TextConverter {
  return (text) => {
    const word = wordOf(text);
    if (conversion.true.includes(word)) return true;
    if (conversion.false.includes(word)) return false;
    const relations = (known: string[]): unknown[] => known.map((each) => relation(word, each));
    const [toTrue, toFalse] = [relations(conversion.true), relations(conversion.false)];
    const isTrue = toTrue.includes('same') || (conversion.twoWay === true && toFalse.includes('opposite'));
    const isFalse = toTrue.includes('opposite') || toFalse.includes('same');
    return isTrue !== isFalse ? isTrue : refuse(text, 'is not a known word for yes or no');
  };
}

export function couldGiveBoolean(text: string): boolean {
  return text.length <= MAX_WORD_LENGTH && (text.length === 1 || !hasDigit(text));
}

/** The field as a phrase: `isSoldOut` is "sold out". */
function phraseOf(key: string): string {
  const words = namesOf({ key }).join(' ');
  return words.replace(/^(?:is|has|was) /, '');
}

export function* learnBooleans({ pairs, rest, spec }: Column): Generator<BooleanConversion> {
  if (!pairs.every(({ text }) => couldGiveBoolean(text))) return;
  const wordsFor = (value: boolean): string[] =>
    distinct(pairs.filter((pair) => pair.value === value).map(({ text }) => wordOf(text)));
  const [yes, no] = [wordsFor(true), wordsFor(false)];
  if (Math.max(yes.length, no.length) > MAX_WORDS_A_SIDE) return;

  // Any column could separate two rows by chance. A word counts only if something else links it to this field.
  const all = [...yes, ...no];
  const column = [...pairs.map(({ text }) => text), ...rest].map(wordOf);
  const names = namesOf({ key: spec.key }).filter((name) => name.length > 2);
  const headed = wordsOf(spec.label ?? '').some((word) => names.includes(word));
  const isAbout = (word: string): boolean =>
    !/\p{L}/u.test(word) ||
    sideOf(word) !== undefined ||
    wordsOf(word).some((each) => names.some((name) => each.includes(name))) ||
    all.some((other) => relation(word, other));
  const repeats = distinct(column).length < column.length && distinct(column).length <= 2 * MAX_WORDS_A_SIDE;
  const pair = all.length === 2 && yes.length === 1 && all.some(isAbout);
  if (!headed && !repeats && !pair && !all.every(isAbout)) return;

  const phrase = phraseOf(spec.key);
  const twoWay = no.some((word) => NO.includes(word) || YES.includes(word) || relation(word, phrase) === 'opposite');
  yield { kind: 'boolean', true: yes, false: no, twoWay: twoWay || undefined };
}

export function guessBoolean(texts: string[], spec: FieldSpec): BooleanConversion {
  const words = distinct(texts.map(wordOf));
  const phrase = phraseOf(spec.key);
  const generic = words.every((word) => YES.includes(word) || NO.includes(word));
  return { kind: 'boolean', true: generic ? ['yes'] : [phrase], false: generic ? ['no'] : [] };
}
