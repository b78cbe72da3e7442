// Where a derived value comes from. It may have several sources, which must then agree.

import { plainText, type Variables } from '@engram/base';
import { isProse, type PageContent, type ShownText } from '@engram/protocol/screens';
import { fold, mentions, quote, shortDigest, spelledAlike } from '@engram/protocol/text';
import type { ListSource } from '../trace/doubts.js';
import { distanceFrom, isAtEnd, type PagePlace, sortOf } from '../trace/doubts.js';
import type { CountSource } from './gathering.js';
import { CURRENT, givenName, itemName, itemsOf, nameInWords } from './lists.js';
import { transformed } from './transforms.js';

/** `as` names a transform. */
export type Source = VariableSource | PageSource | ExtractSource | CountSource | ListSource | SumSource;

export interface VariableSource {
  from: 'variable';
  name: string;
  as?: string;
  /** The variable is a list, whose items are put together with this between them. */
  joinedBy?: string;
  /** The agent has left an item as it was, though it held that separator. */
  unquoted?: true;
}

/** As a transform of a list variable. */
export const LENGTH = 'number of items';

export interface PageSource extends PagePlace {
  from: 'page';
  /** It is the one such text that holds this variable's value. */
  holds?: string;
  /** The punctuation on either side of that value, by which `Acme` is told from `Acme Trading`. */
  between?: [string, string];
  as?: string;
}

export interface ExtractSource {
  from: 'extract';
  result: string;
  path: string[];
  as?: string;
}

/** The number in the step's own field, with a variable's value added or taken away. */
export interface SumSource {
  from: 'sum';
  name: string;
  sign: 1 | -1;
}

/** The step that has it gives `{{name}}` its value, from its own screen. */
export interface Derivation {
  name: string;
  source: Source;
}

export function variablesOf(source: Source): string[] {
  if (source.from === 'variable' && source.as === LENGTH) return [];
  if (source.from === 'variable' && source.joinedBy !== undefined) return [itemName(source.name, CURRENT)];
  if (source.from === 'variable' || source.from === 'sum') return [source.name];
  if (source.from === 'page')
    return [source.holds, typeof source.record === 'object' ? source.record.of : undefined].flatMap(
      (each) => each ?? [],
    );
  if (source.from === 'list') return [source.of, source.holds].flatMap((each) => each ?? []);
  return source.from === 'count' && source.of ? [source.of] : [];
}

export function holdsSeparator(items: string[], separator: string): boolean {
  return items.some((item) => item.includes(separator.trim() || separator));
}

export function readVariable(
  { name, as, joinedBy, unquoted }: VariableSource,
  variables: Variables,
): string | undefined {
  const items = itemsOf(variables, name);
  if (as === LENGTH) return Object.keys(variables).map(givenName).includes(name) ? String(items.length) : undefined;
  if (joinedBy !== undefined)
    return ((unquoted || !holdsSeparator(items, joinedBy)) && items.join(joinedBy)) || undefined;
  const text = plainText(variables[name]);
  return text === '' ? text : transformed(text, as);
}

/** Works on the digits, since `0.1 + 0.2` is not `0.3`. */
export function readSum({ sign }: Pick<SumSource, 'sign'>, held: string, added: string): string | undefined {
  if (![held, added].every((each) => /^-?\d{1,12}(?:\.\d{1,3})?$/.test(each))) return undefined;
  const places = Math.max(...[held, added].map((each) => each.split('.')[1]?.length ?? 0));
  return (Number(held) + sign * Number(added)).toFixed(places);
}

/** How many characters stand before and after a part of a text, and their digest. */
export function surroundingsOf(text: string, part: string): PagePlace['around'] {
  const at = text.indexOf(part);
  const after = text.slice(at + part.length);
  return at < 0 ? undefined : [at, after.length, shortDigest(`${text.slice(0, at)}\n${after}`)];
}

export function delimitersOf(text: string, value: string): PageSource['between'] {
  const at = text.toLowerCase().indexOf(value.toLowerCase());
  const [before, after] = [text.slice(0, at), text.slice(at + value.length)];
  return at < 0 ? undefined : [/[^\p{L}\p{N}]*$/u.exec(before)?.[0] ?? '', /^[^\p{L}\p{N}]*/u.exec(after)?.[0] ?? ''];
}

function within(text: string, around: PagePlace['around']): string | undefined {
  if (!around) return text;
  const part = text.slice(around[0], text.length - around[1]);
  return part !== '' && String(surroundingsOf(text, part)) === String(around) ? part : undefined;
}

function inRecord(content: PageContent, { record }: PageSource, textOf: (name: string) => string): ShownText[] {
  if (!record) return content.texts;
  if (typeof record === 'string') return content.texts.filter((each) => isAtEnd(content, each, record));
  const value = textOf(record.of);
  // `Acme Trading` is not the record of `Acme`, even where there is no other.
  const isName = (each: ShownText): boolean =>
    (isProse(each) || each.kind === 'label') && spelledAlike(each.text, value);
  if (!record.partly && !content.texts.some(isName)) return [];
  const distance = distanceFrom(content, value);
  return content.texts.filter((each) => distance(each) >= 0 && distance(each) <= record.depth);
}

/** `undefined` unless the screens show exactly one text there. */
export function readPage(
  source: PageSource,
  contents: PageContent[],
  textOf: (name: string) => string,
): string | undefined {
  const { kind, label, mark, holds, between, around, sort, begunBy, as } = source;
  const fits = (each: ShownText): boolean =>
    each.kind === kind &&
    (holds === undefined ||
      (mentions(each.text, textOf(holds)) && String(delimitersOf(each.text, textOf(holds))) === String(between))) &&
    (label === undefined || shortDigest(each.label ?? '') === label) &&
    (begunBy === undefined || fold(each.text).startsWith(fold(textOf(begunBy)))) &&
    (sort === undefined || sortOf(within(each.text, around) ?? '') === sort) &&
    within(each.text, around) !== undefined;
  const all = contents.flatMap((content) => inRecord(content, source, textOf).filter(fits));
  const marked = all.filter((each) => mark === undefined || shortDigest(each.mark ?? '') === mark);
  // A label outlives a redesign, which the markup may not.
  const texts = new Set((marked.length > 0 || label === undefined ? marked : all).map(({ text }) => text));
  const [text] = texts;
  return text !== undefined && texts.size === 1 ? transformed(within(text, around), as) : undefined;
}

/** Such a derived value is the month or the year that a calendar must show. */
export const isMonth = (name: string): boolean => /^@(?:year|month):/.test(name);

/** The year and month that a calendar shows, as `2031-05`, given its step's derivations. */
export function monthShown(derives: Derivation[], contents: PageContent[]): string | undefined {
  const parts = derives.flatMap(({ name, source }) =>
    source.from === 'page' && isMonth(name) ? [readPage(source, contents, () => '')] : [],
  );
  return parts.length === 0 || parts.includes(undefined) ? undefined : parts.join('-');
}

const named = (name: string): string => `"${nameInWords(name)}"`;

function originInWords(source: Source): string {
  switch (source.from) {
    case 'variable':
      return source.joinedBy === undefined
        ? `the variable ${named(source.name)}`
        : `the items of ${named(source.name)}`;
    case 'page': {
      const { kind, record, holds, caption, around } = source;
      const noun = kind === 'value' ? 'field' : kind === 'link' ? 'link' : 'text';
      const what = `${around ? 'a part of ' : ''}${caption ? `the ${noun} labelled ${quote(caption)}` : `a ${noun}`}`;
      if (holds) return `${what} that holds ${named(holds)}`;
      if (typeof record === 'object') return `${what} in the record of ${named(record.of)}`;
      if (kind === 'option') return 'the first suggestion';
      return record ? `${what} in a list's ${record} record` : `${what} on the page`;
    }
    case 'extract':
      return `what was extracted as "${[source.result, ...source.path].join('.')}"`;
    case 'count':
      return `the number of records${source.of ? ` that have ${named(source.of)}` : ''}`;
    case 'list': {
      const variable = source.of ?? source.holds;
      return `${source.caption ? `the ${quote(source.caption)}` : 'a text'} of each record${variable ? ` that has ${named(variable)}` : ''}`;
    }
    case 'sum':
      return `the field's own number ${source.sign > 0 ? 'plus' : 'minus'} ${named(source.name)}`;
  }
}

export function sourceInWords(source: Source): string {
  return 'as' in source && source.as ? `${originInWords(source)} (${source.as})` : originInWords(source);
}
