// One of the schema's choices, by the same words or by words that were learned for it.
import type { ChoiceConversion, Column, Scalar, TextConverter } from './conversion.js';
import { type Affixes, strip } from './texts.js';
import { compact, distinct, foldChoice, hasDigit, MAX_WORD_LENGTH, refuse, unlessEmpty, wordsOf } from './words.js';

const MAX_WORDS = 12;

function choiceFor(text: string, choices: Scalar[]): Scalar | undefined {
  const exact = choices.find((choice) => String(choice) === text);
  if (exact !== undefined) return exact;
  const alike = choices.filter((choice) => foldChoice(String(choice)) === foldChoice(text));
  return alike.length === 1 ? alike[0] : undefined;
}

export function choiceReader(conversion: ChoiceConversion): TextConverter {
  const words = new Map(conversion.words);
  return (text) => {
    const inner = conversion.prefix || conversion.suffix ? strip(text, conversion) : text;
    if (typeof inner !== 'string') return inner;
    return (
      words.get(inner.toLowerCase()) ?? choiceFor(inner, conversion.choices) ?? refuse(text, 'is none of the choices')
    );
  };
}

export function plainChoice(choices: Scalar[], affixes: Affixes = {}): ChoiceConversion {
  return { kind: 'choice', ...affixes, choices };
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
  yield compact({ kind: 'choice', choices, words: unlessEmpty(words) });
}
