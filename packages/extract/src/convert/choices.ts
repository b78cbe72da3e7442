// One of the schema's choices, by the same words or by words that were learned for it.
import type { ChoiceConversion, Column, Scalar, TextConverter } from './conversion.js';
import { strip } from './texts.js';
import { distinct, hasDigit, MAX_WORD_LENGTH, only, refuse, unlessEmpty, wordsOf } from './words.js';

const MAX_WORDS = 12;

/** Makes "In stock", "in_stock" and "inStock" equal, but not "A+" and "A-", or "1-2" and "12". */
function foldChoice(text: string): string {
  return text
    .toLowerCase()
    .replace(/(?<=\p{L})[ _-]+(?=[\p{L}\p{N}])|(?<=\p{N})[ _-]+(?=\p{L})/gu, '')
    .trim();
}

function choiceFor(text: string, choices: Scalar[]): Scalar | undefined {
  const exact = choices.find((choice) => String(choice) === text);
  return exact ?? only(choices.filter((choice) => foldChoice(String(choice)) === foldChoice(text)));
}

export function choiceReader(conversion: ChoiceConversion): TextConverter {
  const words = new Map(conversion.words);
  return (text) => {
    const inner = strip(text, conversion);
    if (typeof inner !== 'string') return inner;
    const choice = words.get(inner.toLowerCase()) ?? choiceFor(inner, conversion.choices);
    return choice ?? refuse(text, 'is none of the choices');
  };
}

/** For a page that says "Sold out" where the schema says `out_of_stock`. */
export function* learnChoiceWords({ pairs, rest, spec: { choices } }: Column): Generator<ChoiceConversion> {
  if (!choices) return;
  const own = pairs.filter(({ text }) => choiceFor(text, choices) === undefined);
  const words = [...new Map(own.map(({ text, value }) => [text.toLowerCase(), value]))];
  if (words.length > MAX_WORDS || words.some(([word]) => word.length > MAX_WORD_LENGTH || hasDigit(word))) return;
  // Without this, any column of names would fit, as a lookup table of the first day's values.
  const column = [...pairs.map(({ text }) => text), ...rest];
  const vocabulary = distinct(column).length <= column.length / 2 && distinct(column).length <= 2 * choices.length;
  const related = words.every(([word, value]) => wordsOf(word).some((each) => wordsOf(String(value)).includes(each)));
  if (own.length === pairs.length && !vocabulary && !related) return;
  yield { kind: 'choice', choices, words: unlessEmpty(words) };
}
