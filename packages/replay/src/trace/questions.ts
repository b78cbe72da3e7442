// Confirmation dialogs that the page draws itself: what is stored of the question, and whether a later one is the same.
import type { Overlay } from '@engram/protocol';
import { digestOfWord, words } from '@engram/protocol/text';
import type { TraceStep } from './trace.js';
import { MIN_DISTINCTIVE_LENGTH } from './values.js';

type RecordedQuestion = Pick<TraceStep, 'question' | 'about'>;
type Values = ReadonlyMap<string, string>;

/** A question about another record may have this many new words. */
const MOST_NEW_WORDS = 3;
/** Words that change what is agreed to, however few the others are. */
const CHANGES_THE_QUESTION = "all every everything permanently forever not never cannot can't can’t";

const digestsOf = (text: string): string[] => words(text).map(digestOfWord);

function holds({ words, figures }: Overlay, value: string): boolean {
  return digestsOf(value).every((word) => words.includes(word) || figures.includes(word));
}

export function questionOf(layer: Overlay, values: Values): RecordedQuestion {
  const varying = [...values.values()].flatMap(digestsOf);
  const about = [...values].flatMap(([name, value]) =>
    words(value).join('').length >= MIN_DISTINCTIVE_LENGTH && holds(layer, value) ? name : [],
  );
  return { question: layer.words.filter((word) => !varying.includes(word)), ...(about.length > 0 && { about }) };
}

export function isDifferentQuestion(
  layer: Overlay,
  { question = [], about = [] }: RecordedQuestion,
  values: Values,
): boolean {
  const known = [...question, ...[...values.values()].flatMap(digestsOf)];
  const isNew = (word: string): boolean => !known.includes(word);
  const added = layer.words.filter(isNew);
  // A question that no longer names any record is not about another one.
  const namesAnother = (value = ''): boolean =>
    !holds(layer, value) && (added.length > 0 || (/\d/.test(value) && layer.figures.some(isNew)));
  return (
    added.length > MOST_NEW_WORDS ||
    digestsOf(CHANGES_THE_QUESTION).some((word) => added.includes(word)) ||
    about.some((name) => namesAnother(values.get(name)))
  );
}
