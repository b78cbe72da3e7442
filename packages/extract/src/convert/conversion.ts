// The stored form of how a page's text becomes a value, and what its readers and learners share.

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

/** `why` is a clause for an error message. */
export interface ConversionFailure {
  why: string;
}

/** Converts one text of the column that it was made for. */
export type TextConverter = (text: string) => Scalar | ConversionFailure;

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

export const flag = z.optional(z.literal(true));
export const text = z.optional(z.string());
export const texts = z.array(z.string());
export const scalar = z.union([z.string(), z.number(), z.boolean()]);

const CASES = ['lower', 'upper', 'title', 'sentence', 'snake', 'kebab', 'constant', 'camel'] as const;
export const ORDERS = ['dmy', 'mdy', 'ymd'] as const;

/** One part of a text that has `of` parts, counted from 0. */
const part = z.object({ separator: z.string().check(z.minLength(1)), index: z.int(), of: z.int() });
/** `blanks` are the texts that stand for no value, in lower case. */
const common = { part: z.optional(part), blanks: z.optional(texts) };

export const conversionSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('text'), ...common, prefix: text, suffix: text, case: z.optional(z.enum(CASES)) }),
  z.object({
    kind: z.literal('choice'),
    ...common,
    prefix: text,
    suffix: text,
    choices: z.array(scalar),
    /** The page's own words for choices, where they are not the same words. */
    words: z.optional(z.array(z.tuple([z.string(), scalar]))),
  }),
  z.object({
    kind: z.literal('number'),
    ...common,
    /** What may stand around the number `{n}`, and what it is then multiplied by. `{_}` is some other number. */
    forms: z.record(z.string(), z.number()),
    /** Absent while no text has shown which it is. */
    decimal: z.optional(z.enum(['.', ','])),
    group: text,
    /** The fewest and the most decimals that were seen. */
    places: z.optional(z.tuple([z.int(), z.int()])),
    /** Words for 0, such as "free". */
    zeros: z.optional(texts),
    /** A minus is dropped. `debits`: every text had one, so a text without it means something else. */
    unsigned: z.optional(z.literal([true, 'debits'])),
    /** The top of a rating's scale, as it is written. */
    outOf: text,
    as: z.optional(z.enum(['integer', 'string'])),
    lang: text,
  }),
  z.object({
    kind: z.literal('date'),
    ...common,
    /** Such as `YYYY-MM-DD` or `YYYY-MM-DDTHH:mm:ss.SSSZ`. `Z` is UTC, and `±` is the text's own offset. */
    output: z.string(),
    /** The words that may stand around the date. */
    around: texts,
    /** For dates in digits, with the separator that it was seen with. Absent while no text has shown which it is. */
    order: z.optional(z.enum(ORDERS)),
    separator: text,
    shortYears: flag,
    /** A text with no time means midnight. */
    midnight: flag,
    /** Every text gave its offset, so one that does not is in an unknown zone. */
    zoned: flag,
    lang: text,
  }),
  // `twoWay`: the opposite of a false word is true. That may not hold: neither "active" nor "inactive" means banned.
  z.object({ kind: z.literal('boolean'), ...common, true: texts, false: texts, twoWay: flag }),
]);

export type Conversion = z.output<typeof conversionSchema>;
export type TextConversion = Extract<Conversion, { kind: 'text' }>;
export type ChoiceConversion = Extract<Conversion, { kind: 'choice' }>;
export type NumberConversion = Extract<Conversion, { kind: 'number' }>;
export type DateConversion = Extract<Conversion, { kind: 'date' }>;
export type BooleanConversion = Extract<Conversion, { kind: 'boolean' }>;
export type TextPart = z.output<typeof part>;
export type Case = (typeof CASES)[number];
export type Order = (typeof ORDERS)[number];
