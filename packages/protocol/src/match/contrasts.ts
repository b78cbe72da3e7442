// Whether a new label means something else than the old one, and is not just other words for it.
import { fold, isUnspaced, words } from '../text/text.js';
import { DECISIVE_WORDS, LIMITING_WORD, NEGATING_PREFIX, PADDING_WORD, SLIGHT_QUALIFIER } from '../words/labels.js';
import { firstOf, type Rules } from './evidence.js';

const SHORTEST_ABBREVIATION = 3;
const SHORTEST_STEM = 4;
const SHORTEST_UNSPACED_STEM = 2;

function numbersIn(text: string): string {
  return (text.match(/\d[\d,.]*\d|\d/g) ?? []).join(' ');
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

/** The terms that say what a label asks for: "salary", of "Your salary (EUR)". */
function subjectOf(label: string): string[] {
  const terms = termsOf(label);
  const subject = terms.filter((term) => !unitsOf(label).includes(term) && !SLIGHT_QUALIFIER.test(term));
  return subject.length > 0 ? subject : terms;
}

/** The same word, or a compound that holds it. */
function hasTerm(word: string, term: string): boolean {
  const shortest = isUnspaced(term) ? SHORTEST_UNSPACED_STEM : SHORTEST_STEM;
  return isSameWord(word, term) || (term.length >= shortest && word.includes(term));
}

export function sharesSubject(before: string, now: string): boolean {
  return subjectOf(before).some((old) => subjectOf(now).some((term) => hasTerm(term, old) || hasTerm(old, term)));
}

/** Whether a field's markup, such as `user[firstName]`, says all that a label does. */
export function isSaidByMarkup(label: string, markup: (string | undefined)[]): boolean {
  const parts = markup.flatMap((text = '') => text.split(/[^\p{L}\p{M}]+|(?<=\p{Ll})(?=\p{Lu})/u)).map(fold);
  return subjectOf(label).every((term) => parts.some((part) => hasTerm(part, term)));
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
  const stems = [commonStart([...a], [...b]), commonStart([...a].reverse(), [...b].reverse())];
  return stems.some((stem) => stem.length >= (isUnspaced(stem) ? SHORTEST_UNSPACED_STEM : SHORTEST_STEM));
}

/** Two labels, and the words that only one of them has. */
interface Rewording {
  before: string;
  now: string;
  lost: string[];
  gained: string[];
}

/** By what the words are known to mean. */
const MEANING_RULES: Rules<Rewording> = {
  'swapped-verb': ({ lost, gained }) =>
    [lost, gained].every((side) => side.some((word) => DECISIVE_WORDS.has(word))) && 'veto',

  'limiting-word': ({ lost, gained }) => [...lost, ...gained].some((word) => LIMITING_WORD.test(word)) && 'veto',

  'negating-prefix'({ lost, gained }) {
    const changed = [...lost, ...gained];
    const negates = (word: string): boolean =>
      NEGATING_PREFIX.test(word) && changed.includes(word.replace(NEGATING_PREFIX, ''));
    return changed.some(negates) && 'veto';
  },

  'other-number': ({ before, now }) => numbersIn(before) !== numbersIn(now) && 'veto',
};

/**
 * By the labels' shape, in any language. A field that is reworded gains words, loses some or changes them all.
 * One that keeps a stem and swaps its qualifier or its unit asks for something else. The first rule decides.
 */
const SHAPE_RULES: Rules<Rewording> = {
  'swapped-unit': ({ before, now }) => swapsUnit(before, now) && 'veto',

  'nothing-swapped': ({ lost, gained }) => (lost.length === 0 || gained.length === 0) && 'weak',

  'slight-swap': ({ lost, gained }) => [...lost, ...gained].every((term) => SLIGHT_QUALIFIER.test(term)) && 'weak',

  'swapped-qualifier': ({ before, lost }) =>
    termsOf(before).some((term) => ![...lost, ...unitsOf(before)].includes(term)) && 'veto',

  'swapped-compound': ({ lost, gained }) =>
    lost.some((term) => gained.some((other) => areCompounds(term, other))) && 'veto',
};

/** Whether a control's new name says that it does something else. */
export function saysOtherwise(before: string, now: string): boolean {
  const [a, b] = [words(before), words(now)];
  const [lost, gained] = [a.filter((word) => !b.includes(word)), b.filter((word) => !a.includes(word))];
  return firstOf(MEANING_RULES, { before, now, lost, gained }) !== undefined;
}

/** Whether a field's new label asks for something else. */
export function asksOtherwise(before: string, now: string): boolean {
  const [a, b] = [termsOf(before), termsOf(now)];
  return firstOf(SHAPE_RULES, { before, now, lost: onlyIn(a, b), gained: onlyIn(b, a) })?.verdict === 'veto';
}
