// Whether a new label means something else than the old one, and is not just other words for it.
import { fold, isUnspaced, words } from '@engram/protocol/text';
import {
  COMMON_SUFFIX,
  DECISIVE_WORDS,
  LIMITING_WORD,
  NEGATING_PREFIX,
  PADDING_WORD,
  POSSESSIVE,
  SLIGHT_QUALIFIER,
} from '@engram/protocol/words';

const SHORTEST_ABBREVIATION = 3;
const SHORTEST_STEM = 4;
const SHORTEST_UNSPACED_STEM = 2;

function numbersIn(text: string): string {
  return (text.match(/\d[\d,.]*\d|\d/g) ?? []).join(' ');
}

export function currenciesIn(text: string): string {
  return (text.match(/\p{Sc}/gu) ?? []).join('');
}

/** By what the words are known to mean: an opposite, a limit, a unit or a number. */
export function saysOtherwise(before: string, now: string): boolean {
  const [a, b] = [words(before), words(now)];
  const changed = [...a.filter((word) => !b.includes(word)), ...b.filter((word) => !a.includes(word))];
  const negates = (word: string): boolean =>
    NEGATING_PREFIX.test(word) && changed.includes(word.replace(NEGATING_PREFIX, ''));
  const decisive = changed.filter((word) => DECISIVE_WORDS.has(word));
  const swapped = decisive.some((word) => a.includes(word)) && decisive.some((word) => b.includes(word));
  const limits = decisive.some((word) => LIMITING_WORD.test(word));
  return swapped || limits || changed.some(negates) || numbersIn(before) !== numbersIn(now);
}

/** The same word, its plural or its abbreviation. */
function isSameWord(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return short === long || (short.length >= SHORTEST_ABBREVIATION && long.startsWith(short));
}

function termsOf(label: string): string[] {
  return words(label.replace(/[([（/]/g, ' '))
    .filter((word) => !PADDING_WORD.test(word))
    .map(fold);
}

/** Its signs, and what stands in its brackets. */
function unitsOf(label: string): string[] {
  const bracketed = label.match(/(?<=[([（])[^)\]）]+/g) ?? [];
  return [...(label.match(/[%‰°\p{Sc}]/gu) ?? []), ...bracketed.flatMap(termsOf)];
}

export function sharesTerm(before: string, now: string): boolean {
  return onlyIn(termsOf(before), termsOf(now)).length < termsOf(before).length;
}

function onlyIn(terms: string[], others: string[]): string[] {
  return terms.filter((term) => !others.some((other) => isSameWord(term, other)));
}

export function swapsUnit(before: string, now: string): boolean {
  const [a, b] = [unitsOf(before), unitsOf(now)];
  return onlyIn(a, b).length > 0 && onlyIn(b, a).length > 0;
}

function commonStart(a: string[], b: string[]): string {
  const end = a.findIndex((letter, index) => letter !== b[index]);
  return a.slice(0, end < 0 ? undefined : end).join('');
}

/** "Bruttogewicht" and "Nettogewicht", or words of a script that has no spaces. */
function areCompounds(a: string, b: string): boolean {
  if (a.endsWith(b) || b.endsWith(a)) return false;
  const end = [...commonStart([...a].reverse(), [...b].reverse())].reverse().join('');
  return [commonStart([...a], [...b]), end].some(
    (stem) => !COMMON_SUFFIX.test(stem) && stem.length >= (isUnspaced(stem) ? SHORTEST_UNSPACED_STEM : SHORTEST_STEM),
  );
}

/**
 * By the labels' shape, in any language. A field that is reworded gains words, loses some or changes them all.
 * One that keeps a stem and swaps its qualifier or its unit asks for something else.
 */
export function asksOtherwise(before: string, now: string): boolean {
  if (swapsUnit(before, now)) return true;
  const [a, b] = [termsOf(before), termsOf(now)];
  const [lost, gained] = [onlyIn(a, b), onlyIn(b, a)];
  if (lost.length === 0 || gained.length === 0 || [...lost, ...gained].every((term) => SLIGHT_QUALIFIER.test(term)))
    return false;
  // "User name" is "Username".
  if (lost.join('') === gained.join('')) return false;
  const keepsStem = a.some((term) => !lost.includes(term) && !unitsOf(before).includes(term) && !POSSESSIVE.test(term));
  return keepsStem || lost.some((term) => gained.some((other) => areCompounds(term, other)));
}
