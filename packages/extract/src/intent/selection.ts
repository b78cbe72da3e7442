// Parses the filters and limits in an intent. One that filters, ranks or limits must never be stored as "all records",
// even if every record passed on the day that it was learned.
import { fill } from '@engram/base';
import { RECORD_NOUNS, SELECTING_WORD } from '@engram/protocol/words';
import type { RecordFilter } from '../recipe/recipe.js';
import { keywordsOf, similarity, stems } from '../words.js';

export interface Comparison extends Omit<RecordFilter, 'field'> {
  /** The currency's sign, `¤` for any currency, or `%`. */
  unit: string;
  /** The words on either side, which may name the field. */
  beside: string;
}

export interface RecordSelection {
  comparisons: Comparison[];
  /** So many records from the start, or below 0 from the end. */
  take?: number;
  /** The template without the comparisons and the limit. */
  rest: string;
}

const BOUNDS: readonly (readonly [RecordFilter['is'], string])[] = [
  ['<=', 'at most|up to|no more than|<=|≤'],
  ['>=', 'at least|no (?:less|fewer) than|>=|≥'],
  ['<', 'under|below|(?:less|fewer|lower|cheaper) than|<'],
  ['>', 'over|above|(?:more|greater|higher|more expensive) than|>'],
];
const SIGNS: Record<string, string> = { dollars: '$', euros: '€' };
const AMOUNT = String.raw`(?<sign>\p{Sc})?(?<figure>\{\{[^{}]+\}\}|-?\d+(?:,\d{3})*(?:\.\d{1,2})?)(?![\p{L}\p{N}]|[.,:/-]\d)(?: ?(?<unit>\p{Sc}|%|dollars|euros))?`;
const COMPARISON = new RegExp(
  String.raw`(?<!\p{L})(?<bound>${BOUNDS.map(([, words]) => words).join('|')}) ?${AMOUNT}`,
  'giu',
);
const COUNTS = 'one two three four five six seven eight nine ten'.split(' ');
const TAKE = new RegExp(
  String.raw`\b(?:the (?:very )?)?(?<end>first|last) (?:(?<count>\d+|\{\{[^{}]+\}\}|(?:${COUNTS.join('|')})\b)|(?=(?:\p{L}+ )?(?:row|record|entry|item|result|card|line|product|order|post|user)\b))`,
  'iu',
);

const NEUTRAL = new Set(stems(RECORD_NOUNS));

export function selectionIn(template: string, textOf: (name: string) => string): RecordSelection {
  const comparisons: Comparison[] = [];
  let rest = template;
  // "Under {{category}}" compares nothing.
  const next = (): RegExpExecArray | undefined =>
    [...rest.matchAll(COMPARISON)].find(({ groups }) => /\d|^$/.test(fill(groups?.figure ?? '', textOf)));
  for (let match = next(); match?.groups; match = next()) {
    const { bound = '', sign, figure = '', unit = '' } = match.groups;
    const [before, after] = [rest.slice(0, match.index), rest.slice(match.index + match[0].length)];
    comparisons.push({
      is: BOUNDS.find(([, words]) => new RegExp(`^(?:${words})$`, 'i').test(bound))?.[0] ?? '=',
      than: figure.replaceAll(',', ''),
      unit: sign ?? SIGNS[unit.toLowerCase()] ?? (unit || (/cheap|expensive/i.test(bound) ? '¤' : '')),
      beside: [stems(before.replace(/\b(?:is|are|of)\s*$/, '')).at(-1), stems(after)[0]].join(' '),
    });
    rest = `${before} ${after}`;
  }
  const taken = TAKE.exec(rest);
  if (!taken?.groups) return { comparisons, rest };
  const written = fill(taken.groups.count ?? '1', textOf).toLowerCase();
  const count = COUNTS.indexOf(written) + 1 || Number(written);
  if (!Number.isInteger(count) || count < 1) return { comparisons, rest };
  return { comparisons, take: /last/i.test(taken.groups.end ?? '') ? -count : count, rest: rest.replace(TAKE, ' ') };
}

/** The text's stems without the given names, since "Last login" may be a header and not a ranking. */
function unnamed(text: string, names: readonly string[]): string {
  return names
    .map((name) => stems(name).join(' '))
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .reduce((left, name) => left.replaceAll(` ${name} `, ' | '), ` ${stems(text).join(' ')} `);
}

/** A word in the text that filters or ranks records, and is not part of one of the `names`. */
export function selectingWord(text: string, names: readonly string[]): string | undefined {
  const figures = names.flatMap(stems).filter((word) => /\d/.test(word));
  return SELECTING_WORD.exec(unnamed(text, [...names, ...figures]))?.[0].trim() ?? /[<>≤≥]/.exec(text)?.[0];
}

/** The text's words that none of the `names` explains. Any of them may be a filter. */
export function unexplainedWords(text: string, names: readonly string[]): string[] {
  const known = [...new Set(names.flatMap(stems))];
  return keywordsOf(unnamed(text, names)).filter(
    (word) => !NEUTRAL.has(word) && !known.some((other) => similarity(word, other) > 0),
  );
}
