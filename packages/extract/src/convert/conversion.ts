// The stored form of how a page's text becomes a value, and what its readers and learners share.

import type { DecimalMark } from '@engram/protocol/text';
import * as z from '@engram/protocol/zod';

export type Scalar = string | number | boolean;

/** What the schema says of a field. */
export interface FieldSpec {
  /** Its property name. */
  key: string;
  type: 'string' | 'number' | 'integer' | 'boolean' | 'any';
  format?: string;
  choices?: Scalar[];
  /** The page's header or label, if any. */
  label?: string;
  /** The page's `lang`. */
  lang?: string;
}

export interface Sample {
  text: string;
  /** `undefined`: the model gave null, or nothing, where the page shows `text`. */
  value: Scalar | undefined;
}

/** One part of a text that has `of` parts, counted from 0. */
export interface TextPart {
  separator: string;
  index: number;
  of: number;
}

interface Common {
  part?: TextPart;
  /** Texts that stand for no value, in lower case. */
  blanks?: string[];
}

export const CASES = ['lower', 'upper', 'title', 'sentence', 'snake', 'kebab', 'constant', 'camel'] as const;
export type Case = (typeof CASES)[number];

export interface TextConversion extends Common {
  kind: 'text';
  prefix?: string;
  suffix?: string;
  case?: Case;
}

export interface ChoiceConversion extends Common {
  kind: 'choice';
  prefix?: string;
  suffix?: string;
  choices: Scalar[];
  /** The page's own words for choices, where they are not the same words. */
  words?: [string, Scalar][];
}

export interface NumberConversion extends Common {
  kind: 'number';
  /** What may stand around the number `{n}`, and what it is then multiplied by. `{_}` is some other number. */
  forms: Record<string, number>;
  /** Absent while no text has shown which it is. */
  decimal?: DecimalMark;
  group?: string;
  /** The fewest and the most decimals that were seen. */
  places?: [number, number];
  /** Words for 0, such as "free". */
  zeros?: string[];
  /** A minus is dropped. `debits`: every text had one, so a text without it means something else. */
  unsigned?: true | 'debits';
  /** The top of a rating's scale, as it is written. */
  outOf?: string;
  as?: 'integer' | 'string';
  lang?: string;
}

export const ORDERS = ['dmy', 'mdy', 'ymd'] as const;
export type Order = (typeof ORDERS)[number];

export interface DateConversion extends Common {
  kind: 'date';
  /** Such as `YYYY-MM-DD` or `YYYY-MM-DDTHH:mm:ss.SSSZ`. `Z` is UTC, and `±` is the text's own offset. */
  output: string;
  /** The words that may stand around the date. */
  around: string[];
  /** For dates in digits. Absent while no text has shown which it is. */
  order?: Order;
  /** The separator with which that order was seen. */
  separator?: string;
  shortYears?: true;
  /** A text with no time means midnight. */
  midnight?: true;
  /** Every text gave its offset, so one that does not is in an unknown zone. */
  zoned?: true;
  lang?: string;
}

export interface BooleanConversion extends Common {
  kind: 'boolean';
  true: string[];
  false: string[];
  /** The opposite of a false word is true. That is not a given: neither "active" nor "inactive" means banned. */
  twoWay?: true;
}

export type Conversion = TextConversion | ChoiceConversion | NumberConversion | DateConversion | BooleanConversion;

/** `why` is a clause for an error message. */
export interface ConversionFailure {
  why: string;
}

/** Converts one text of the column that it was made for. */
export type Converter = (text: string) => Scalar | ConversionFailure;

/** A sample that has a value. */
export interface ValuedSample {
  text: string;
  value: Scalar;
}

/** What a conversion is learned from. */
export interface Column {
  pairs: ValuedSample[];
  /** The column's other texts, for which there is no answer. */
  rest: string[];
  spec: FieldSpec;
}

const words = z.array(z.string());
const maybeText = z.optional(z.string());
const flag = z.optional(z.literal(true));
const scalar = z.union([z.string(), z.number(), z.boolean()]);
const common = {
  part: z.optional(z.object({ separator: z.string().check(z.minLength(1)), index: z.int(), of: z.int() })),
  blanks: z.optional(words),
};
const affixes = { prefix: maybeText, suffix: maybeText };

export const conversionSchema: z.ZodMiniType<Conversion> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('text'), ...common, ...affixes, case: z.optional(z.enum(CASES)) }),
  z.object({
    kind: z.literal('choice'),
    ...common,
    ...affixes,
    choices: z.array(scalar),
    words: z.optional(z.array(z.tuple([z.string(), scalar]))),
  }),
  z.object({
    kind: z.literal('number'),
    ...common,
    forms: z.record(z.string(), z.number()),
    decimal: z.optional(z.enum(['.', ','])),
    group: maybeText,
    places: z.optional(z.tuple([z.int(), z.int()])),
    zeros: z.optional(words),
    unsigned: z.optional(z.literal([true, 'debits'])),
    outOf: maybeText,
    as: z.optional(z.enum(['integer', 'string'])),
    lang: maybeText,
  }),
  z.object({
    kind: z.literal('date'),
    ...common,
    output: z.string(),
    around: words,
    order: z.optional(z.enum(ORDERS)),
    separator: maybeText,
    shortYears: flag,
    midnight: flag,
    zoned: flag,
    lang: maybeText,
  }),
  z.object({ kind: z.literal('boolean'), ...common, true: words, false: words, twoWay: flag }),
]);
