// What the page is told of an instruction when it describes an element.
import { fill, placeholdersIn, plainText } from '@engram/base';
import type { DescribeHints, Phrase } from '@engram/protocol';
import { mentions, squash } from '@engram/protocol/text';
import { COMPARING_WORD, DATE_LIKE } from '@engram/protocol/words';
import { type Instruction, withoutSpans } from '../instruction.js';
import { ordinalIn } from '../rules/elements.js';

/** `values` are the templates that the instruction types. They say nothing about any element. */
export function hintsFor(
  { template, params }: Instruction,
  values: readonly string[],
  pick: DescribeHints['pick'],
  name = '',
): Omit<DescribeHints, 'action'> {
  const typed = values.flatMap(placeholdersIn);
  const textOf = (param: string): string => (typed.includes(param) ? '' : squash(plainText(params[param]) ?? ''));
  const words = withoutSpans(template, values);
  // A choice that rests on a comparison is not a label, whatever the model calls it.
  const judging = COMPARING_WORD.exec(words)?.[0];
  const ordinal = mentions(name, /first|second|third|last|top|bottom|final/i.exec(words)?.[0] ?? '')
    ? undefined
    : ordinalIn(words);
  const isPlaced =
    pick === 'label' &&
    ordinal !== undefined &&
    /\bthe (?:first|second|third|last|\d+(?:st|nd|rd|th)) (?!name)/.test(words);
  // In any language, a date that the instruction does not give was worked out from today's.
  const isDated =
    DATE_LIKE.test(name) &&
    name.match(/\d+/g)?.every((figure) => !fill(words, textOf).includes(figure)) &&
    !isPlaced &&
    pick === 'label';
  return {
    pick: isDated || (judging && !mentions(name, judging)) ? 'content' : isPlaced ? 'position' : pick,
    said: fill(words, textOf),
    given: Object.keys(params).map(textOf).filter(Boolean),
    ordinal,
  };
}

export function hintsForPhrase({ name, ordinal, noun, submits, within }: Phrase): Omit<DescribeHints, 'action'> {
  const place = within.find((clause) => clause.ordinal !== undefined)?.ordinal;
  const texts = within.flatMap((clause) => clause.text ?? []);
  const counts = place !== undefined || noun !== undefined ? 'records' : ordinal === undefined ? undefined : 'elements';
  const kinds = within.flatMap(({ kind, noun: word }) =>
    kind === 'landmark' || kind === 'dialog' ? kind : word === 'column' ? word : [],
  );
  return {
    pick: counts ? 'position' : 'label',
    said: [name, ...texts].join(' '),
    name,
    submits,
    given: texts,
    kinds,
    ordinal: place ?? ordinal,
    counts,
  };
}
