// What a step holds that no variable gave, and what of that another text has too.
import { fill, placeholdersIn } from '@engram/base';
import { isRecordKind } from '@engram/protocol';
import type { ShownText } from '@engram/protocol/screens';
import { isWorded, words } from '@engram/protocol/text';
import { dateOf } from '../../program/dates.js';
import { formsOf, isDatePattern, isPart } from '../../program/transforms.js';
import { holdsPart, isSameText } from '../../trace/doubts.js';
import type { TraceStep } from '../../trace/trace.js';
import { alphanumeric, MIN_DISTINCTIVE_LENGTH, withoutPlaceholders } from '../../trace/values.js';
import type { Demonstration } from './demonstration.js';

/** A text with a short number and more words than this has it by chance. */
const MOST_WORDS_BY_A_NUMBER = 3;
const PLACEHOLDER = '\0';

export const isDistinctive = (text: string): boolean => alphanumeric(text).length >= MIN_DISTINCTIVE_LENGTH;

/** A template's own text, in the stretches that its placeholders leave. */
export function literalsIn(templates: string[]): string[] {
  const stretches = templates.flatMap((template) => fill(template, () => PLACEHOLDER).split(PLACEHOLDER));
  return stretches.map((text) => text.trim()).filter(isWorded);
}

/** What a step types or chooses, but for the variables. */
export function enteredBy({ action, values = [], target, effects }: TraceStep): string[] {
  const answers = (effects?.dialogs ?? []).flatMap(({ text }) => text ?? []);
  if (action === 'fill' || action === 'select') return literalsIn([...values, ...answers]);
  const isChoice = /^(?:option|radio|menuitemradio)$/.test(target?.role ?? '') && !target?.place;
  return literalsIn([
    ...answers,
    ...(target && isChoice && placeholdersIn(target.name).length === 0 ? [target.name] : []),
  ]);
}

/** The ids in an address that a step opens, or the name of the record that it acts on. */
export function soughtBy({ action, values = [], target }: TraceStep): string[] {
  if (action === 'goto') {
    const path = withoutPlaceholders(values[0] ?? '').replace(/^\w+:\/\/[^/]*/, '');
    return path.split(/[ /?&=#]/).filter((part) => /\d/.test(part) && isDistinctive(part));
  }
  const keys = target?.owners.flatMap(({ kind, binds, keys }) => (binds && isRecordKind(kind) ? keys : [])) ?? [];
  return keys.flatMap(({ text }) => (placeholdersIn(text).length === 0 ? text : []));
}

/** All that a step has of its own: what it enters or opens, and the names of its element and its record. */
export function literalsOf(step: TraceStep): string[] {
  const address = step.action === 'goto' ? (step.values?.[0] ?? '').split(/[/?&=#]/) : [];
  return [...new Set([...enteredBy(step), ...soughtBy(step), ...literalsIn([...address, step.target?.name ?? ''])])];
}

/** The stretches of a literal that are worth looking for inside the page's texts: all of it, lines, codes and names. */
function stretchesOf(literal: string): string[] {
  const codes = literal.split(/\s+/).filter((word) => /[\d@]|\w[./]\w/.test(word));
  const names = [...literal.matchAll(/(?=(\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+))/gu)].map(([, name = '']) => name);
  return [...new Set([literal, ...literal.split('\n'), ...names, ...codes])].filter(isWorded);
}

/** The longest part that a literal and a text have in common, unless that may well be chance. */
function longestShared(literal: string, { text, kind }: Pick<ShownText, 'text' | 'kind'>): string | undefined {
  if (kind === 'control' || kind === 'option' || kind === 'label') return undefined;
  if (
    dateOf(text)?.day &&
    formsOf(text).some((form) => !isPart(form.as) && isDatePattern(form.as) && literal.includes(form.text))
  )
    return text;
  const mayBeShort = kind === 'text' || kind === 'value' || kind === 'heading';
  const counts = (part: string): boolean =>
    isDistinctive(part) ||
    (mayBeShort && (isSameText(text, literal) || /\d/.test(part)) && words(text).length <= MOST_WORDS_BY_A_NUMBER);
  const inLiteral = kind !== 'attribute' || words(text).length > 1 || /\d/.test(text);
  if (inLiteral && counts(text) && holdsPart(literal, text)) return text;
  return stretchesOf(literal).find((part) => counts(part) && holdsPart(text, part));
}

/** The same, unless it is a variable's value. */
export function sharedPart(
  literal: string,
  shown: Pick<ShownText, 'text' | 'kind'>,
  values: Demonstration['values'],
): string | undefined {
  const part = longestShared(literal, shown);
  return part !== undefined && [...values.values()].some((value) => isSameText(value, part)) ? undefined : part;
}

/** Those of a great many texts that may share a part with the literal. */
export function mayShareWith(literal: string, texts: string[]): string[] {
  const [whole, stretches] = [alphanumeric(literal), stretchesOf(literal).map(alphanumeric)];
  return texts.filter((text) => {
    const own = alphanumeric(text);
    return whole.includes(own) || stretches.some((stretch) => own.includes(stretch));
  });
}
