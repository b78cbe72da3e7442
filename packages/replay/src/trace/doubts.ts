// Where a value that no variable gave may have come from. A replay enters it again only if each such place agrees.

import { isProse, listedTexts, type PageContent, type ShownText, textsNaming } from '@engram/protocol/screens';
import { quote, shortDigest, spelledAlike, withoutTimes } from '@engram/protocol/text';
import { nameInWords } from '../program/lists.js';

/** `part` is a stretch of the step's own value. `back` is how many steps earlier the screen was. */
export type Doubt = VariableDoubt | FieldDoubt | PageDoubt | CountDoubt | ListDoubt | ExtractDoubt | UnknownDoubt;

/** It is a variable's value in another form, or a part of that. */
export interface VariableDoubt {
  from: 'variable';
  part: string;
  name: string;
  as: string;
}

/** It differed between two demonstrations, and no source explains that. */
export interface UnknownDoubt {
  from: 'unknown';
  part: string;
}

/** It was typed over other content, of which `held` is a digest, and may follow from that. */
export interface FieldDoubt {
  from: 'field';
  held: string;
  /** It was that content's number with one of these variables added or taken away. */
  sums?: { name: string; sign: 1 | -1 }[];
}

/** Where a text stood. */
export interface PagePlace {
  kind?: ShownText['kind'];
  /** Digests of its label or column, and of its markup. */
  label?: string;
  mark?: string;
  /** The label as it is written, for people and exports. */
  caption?: string;
  /**
   * It stood at an end of its list, or in the record that the variable `of` names, `depth` records out. If that
   * names it `partly`, no text of the record is the whole value.
   */
  record?: { of: string; depth: number; partly?: true } | 'first' | 'last';
  /** What it has been each time, so that "not given" is not taken for a phone number. */
  sort?: 'email' | 'number';
  /** A suggestion began with this variable's value, which "No results" does not. */
  begunBy?: string;
  /** For a part of the text: how many characters stood before it and after it, and their digest. */
  around?: [before: number, after: number, digest: string];
}

/** One text of each record, of each that has the variable `of`, or of each in which that text `holds` a variable. */
export interface ListSource extends Pick<PagePlace, 'kind' | 'label' | 'mark' | 'caption'> {
  from: 'list';
  of?: string;
  holds?: string;
  /** What stands between the texts. A loop takes them one by one. */
  joinedBy?: string;
}

export interface PageDoubt extends PagePlace {
  from: 'page';
  part: string;
  back: number;
  /** It was all of a text, and not some of its words. */
  whole?: true;
}

/** It is the number of records on those screens, or of those that the variable `of` names. */
export interface CountDoubt {
  from: 'count';
  part: string;
  back: number[];
  of?: string;
  /** Those screens are all of the list's pages. */
  whole?: true;
}

/** It may have been put together or worked out from such records, of which `listed` is a digest. */
export interface ListDoubt {
  from: 'list';
  back: number[];
  of?: string;
  listed: string;
  /** It would explain this stretch of the value. */
  gives?: { part: string; source: ListSource };
  /** The step is the first of several, on just the records that each of these gives. */
  loops?: ListSource[];
}

/** It stood at `path` in the result of the extraction `as`. */
export interface ExtractDoubt {
  from: 'extract';
  part: string;
  as: string;
  path: string[];
  whole?: true;
}

/** Its text has a doubt of its own. This one only lets a later demonstration show that more records are meant. */
export function isListOfOne(doubt: Doubt): boolean {
  return doubt.from === 'list' && doubt.gives !== undefined && doubt.gives.source.joinedBy === undefined;
}

export function sortOf(text: string): PagePlace['sort'] {
  return /\S@\S/.test(text) ? 'email' : /\d/.test(text) ? 'number' : undefined;
}

const tokensOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Without case and punctuation, which an agent may change as it copies a phone number or an amount. */
export function isSameText(a: string, b: string): boolean {
  return tokensOf(a).join('') === tokensOf(b).join('');
}

/** Whether some consecutive words of the text are the part. */
export function holdsPart(text: string, part: string): boolean {
  const [tokens, wanted] = [tokensOf(text), tokensOf(part).join('')];
  if (wanted === '' || !tokens.join('').includes(wanted)) return false;
  return tokens.some((_, start) => {
    let run = '';
    for (let at = start; at < tokens.length && run.length < wanted.length; at++) run += tokens[at];
    return run === wanted;
  });
}

export function showsPart(text: string, { part, whole }: Pick<PageDoubt, 'part' | 'whole'>): boolean {
  return whole ? isSameText(text, part) : holdsPart(text, part);
}

/** Gives how many records out from a text the value stands: 0 if it is the text's label, and -1 if it is not near. */
export function distanceFrom({ texts }: PageContent, value: string): (text: ShownText) => number {
  const names = textsNaming(
    texts.filter((each) => isProse(each) || each.kind === 'label' || each.kind === 'value'),
    value,
  );
  const named = new Set(names.flatMap(({ records }) => records));
  return ({ label, records }) => {
    const depth = records.findIndex((record) => named.has(record));
    if (depth >= 0) return depth + 1;
    return names.some(({ text }) => text === label) ? 0 : -1;
  };
}

export function isAtEnd({ texts, records: lists }: PageContent, text: ShownText, end: 'first' | 'last'): boolean {
  if (text.kind === 'option') return end === 'first' && text === texts.find(({ kind }) => kind === 'option');
  const [record] = text.records;
  const list = lists[record ?? -1];
  return list !== undefined && record === (end === 'first' ? lists.indexOf(list) : lists.lastIndexOf(list));
}

/** Whether the page shows the same text there. A label that is gone, as after a redesign, narrows nothing. */
export function pageAgrees(doubt: PageDoubt, content: PageContent, textOf: (name: string) => string): boolean {
  const { label, record } = doubt;
  if (!record && !label && content.unread?.some((text) => showsPart(text, doubt))) return true;
  let texts = content.texts;
  if (typeof record === 'string') texts = texts.filter((each) => isAtEnd(content, each, record));
  else if (record) {
    const distance = distanceFrom(content, textOf(record.of));
    texts = texts.filter((each) => distance(each) >= 0 && distance(each) <= record.depth);
  }
  const labelled = texts.filter((each) => each.label !== undefined && shortDigest(each.label) === label);
  return (labelled.length > 0 ? labelled : texts).some(({ text }) => showsPart(text, doubt));
}

/** The texts of each record that has exactly this value, or with none, of each record of the longest list. */
export function recordsIn(content: PageContent, value?: string): string[][] {
  const byRecord = new Map<number, string[]>();
  for (const { text, records } of listedTexts(content))
    for (const record of value === undefined ? records : records.slice(0, 1))
      byRecord.set(record, [...(byRecord.get(record) ?? []), text]);
  if (value !== undefined)
    return [...byRecord.values()].filter((texts) => texts.some((text) => spelledAlike(text, value)));
  const lists = new Map<number | undefined, string[][]>();
  for (const [record, texts] of byRecord)
    lists.set(content.records[record], [...(lists.get(content.records[record]) ?? []), texts]);
  return [...lists.values()].sort((a, b) => b.flat().length - a.flat().length)[0] ?? [];
}

export function digestOfRecords(records: string[][]): string {
  return shortDigest(records.flat().map(withoutTimes).join(' | '));
}

export function valueAt(data: unknown, path: string[]): unknown {
  return path.reduce((inner, key) => (inner as Record<string, unknown> | undefined)?.[key], data);
}

/** Why the value is not entered again. */
export function disagreementInWords(doubt: Doubt): string {
  switch (doubt.from) {
    case 'variable':
      return `${quote(doubt.part)} may have followed from the variable "${nameInWords(doubt.name)}" (${doubt.as}), which now gives another text`;
    case 'unknown':
      return `the agent entered ${quote(doubt.part)} where it had entered something else before, and nothing shows where that came from. Declare it as a variable`;
    case 'field':
      return doubt.held === shortDigest('')
        ? 'the field has content, and no demonstration has shown whether that is replaced or left'
        : 'the field holds other content than when the task was recorded, and what was typed over it may have followed from that';
    case 'page':
      return `the agent may have read ${quote(doubt.part)} off the page, which no longer shows it there`;
    case 'count':
      return `the agent may have counted ${doubt.part} records, and the page now has another number`;
    case 'list':
      return `what the agent ${doubt.loops ? 'chose' : 'entered'} may have been worked out from a list, which now has other records`;
    case 'extract':
      return `the agent may have taken ${quote(doubt.part)} from what it extracted as "${doubt.as}", which no longer holds it`;
  }
}
