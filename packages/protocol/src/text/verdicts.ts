// Whether a page's message says that something worked, or that it did not.

import {
  DENIAL,
  FAILURE_TEXT,
  LEADING_NEGATION,
  NEGATION,
  NONE_FAILED_TEXT,
  OBSTACLE_TEXT,
  SUCCESS_TEXT,
} from '../words/messages.js';
import { around, occurrences } from './occurrences.js';
import { words } from './text.js';

export function saysWorked(text: string): boolean {
  return SUCCESS_TEXT.test(text);
}

function negationsIn(sentence: string): string[] {
  return words(sentence).filter(
    (word, at, all) =>
      NEGATION.test(word) || (LEADING_NEGATION.test(word) && (at === 0 || saysWorked(all[at + 1] ?? ''))),
  );
}

/**
 * The words by which a message tells of a failure. A negation counts only in a sentence that `claims` a success, since
 * "Not deleted" has every word of "Deleted".
 */
export function doubtsIn(text: string, claims: (sentence: string) => boolean = saysWorked): string[] {
  const doubts: string[] = [];
  let hasWorked = false;
  for (const sentence of text.replace(NONE_FAILED_TEXT, ' ').split(/(?<=[.!?])\s/)) {
    const phrases = [FAILURE_TEXT, ...(hasWorked ? [] : [OBSTACLE_TEXT])].flatMap((list) => sentence.match(list) ?? []);
    const isClaim = claims(sentence);
    doubts.push(...phrases.flatMap(words), ...(isClaim ? negationsIn(sentence) : []));
    hasWorked ||= isClaim;
  }
  return doubts;
}

export const WORD_EDGE = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]`;

const AFTER_DENIAL = new RegExp(`(?<=${DENIAL})`, 'uy');
const AFTER_DENIAL_IN_ANY_CASE = new RegExp(AFTER_DENIAL, 'iuy');
const IN_WORD = new RegExp(WORD_EDGE, 'u');

/**
 * Whether `shown` has the text as whole words that are not denied, so that `paid` is in neither `Unpaid` nor `Not paid`.
 * Case counts if the text has a capital, but a style may raise it all.
 */
export function affirms(shown: string, text: string): boolean {
  const ignoreCase = text === text.toLowerCase();
  const denial = ignoreCase ? AFTER_DENIAL_IN_ANY_CASE : AFTER_DENIAL;
  const isDenied = (at: number): boolean => {
    denial.lastIndex = at;
    return denial.test(shown);
  };
  const splitsWord = (at: number): boolean => around(shown, at).every((character) => IN_WORD.test(character));
  const flowing = shown.replace(/\s/g, ' ');
  return (
    text === '' ||
    [text, text.toUpperCase()].some((form) =>
      occurrences(flowing, form, { ignoreCase }).some(
        (at) => !splitsWord(at) && !splitsWord(at + form.length) && !isDenied(at),
      ),
    )
  );
}
