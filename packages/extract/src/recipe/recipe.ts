// A recipe says how to read some data from a page. It is plain JSON, and holds none of the values that it read.

import * as z from '@engram/protocol/zod';
import { type Conversion, conversionSchema } from '../convert/index.js';
import type { ListFamily } from '../page/lists.js';
import { ASPECTS, type Aspect } from '../page/spots.js';
import { FORMS, type Form } from '../words.js';

/** Where a list or a single value is on the page. Its texts are templates. */
export interface Place {
  /** The nearest heading, its rank, and how many headings there were. */
  heading?: { text: string; rank: number; depth: number };
  /** Words of the intent that the headings had. They must still have them. */
  needs?: string[];
  /** What distinguished it from look-alikes: a heading, or a class name on an ancestor. */
  apart?: { heading: string } | { mark: string };
  /** The currencies and scales that the headings gave. */
  units?: string;
  /** It was in the site's header, menus or footer. */
  around?: true;
}

/** Where a value is in its record. With no column, label or finder, it is the whole record. */
export interface ValueSlot {
  /** The headers over it, outermost first. */
  column?: string[];
  label?: string;
  /** It is the heading or the banner row over the record. */
  group?: true;
  /** For a value of the page itself. */
  place?: Place;
  aspect?: Aspect;
  /**
   * Sets of traits, each of which matched only this value, the most reliable first. Those of one strategy must agree.
   */
  finders?: string[][];
  /** The kind of text that every value was, such as money or a date. */
  form?: Form;
  /** The most separate texts that a value was made of, if several. */
  pieces?: number;
  struck?: true;
  /** No value came from a form control. */
  written?: true;
  /** Nothing in the intent or the schema named it. */
  unnamed?: true;
  /** Classes such as `down` were beside it, and did not make it negative. */
  down?: true;
  /** Its cell spanned several columns in some rows. */
  spans?: true;
  /** Digests of a few of its values, by which healing finds it in a restyled page. */
  seen?: string[];
  /** Also for healing: a tag that only it had, and how many values of its form a record had. */
  tag?: string;
  peers?: number;
}

export interface ValueReading {
  kind: 'value';
  /** Several, if all of them held the answer and nothing says which was meant. They must still agree. */
  slots: ValueSlot[];
  conversion: Conversion;
  optional?: true;
  /** The default for a record that has none, such as `false` for a missing badge. */
  otherwise?: string | number | boolean;
  /** It gives a list: of every match, or of the one text split at this separator. */
  many?: true | string;
  /** No record had more than one, so nothing showed how several are written. */
  lone?: true;
}

/** The page did not have it. It counts as absent for as long as the page shows nothing new. */
export interface AbsentReading {
  kind: 'absent';
  otherwise?: string | number | boolean | [];
}

export interface ObjectReading {
  kind: 'object';
  fields: [key: string, reading: Reading][];
}

export const COMPARISONS = ['<', '<=', '>', '>=', '='] as const;

export interface RecordFilter {
  field: ValueReading;
  is: (typeof COMPARISONS)[number];
  /** A template. */
  than: string;
}

export interface ListReading {
  kind: 'list';
  layout: ListFamily['kind'];
  /** For a table, its headers. For anything else, the tag and marks of a record, and the marks around it. */
  columns?: string[];
  record?: { tag: string; marks: string[]; within: string[]; nested?: true };
  place: Place;
  /** Its records stood in several containers, or under several headings. */
  spread?: 'containers' | 'headings';
  item: Reading;
  /** Digests of the markup and labels that its records had. Anything else in a record is new. */
  known?: string[];
  where?: RecordFilter[];
  /** Only so many from the start, or below 0 from the end. */
  take?: number;
  /** `one`: the only record that passes. `map`: an object, from records of `key` and `value`. */
  gives?: 'one' | 'map';
}

export type Reading = ValueReading | AbsentReading | ObjectReading | ListReading;

export interface Recipe {
  reading: Reading;
  /** The same as a list's `known`, for the page itself. */
  known?: string[];
  /** The page had closed shadow roots. */
  sealed?: true;
}

/** The reading and all those inside it. */
export function readingsIn(reading: Reading): Reading[] {
  if (reading.kind === 'object') return [reading, ...reading.fields.flatMap(([, field]) => readingsIn(field))];
  if (reading.kind !== 'list') return [reading];
  return [reading, ...readingsIn(reading.item), ...(reading.where ?? []).map(({ field }) => field)];
}

export function slotsIn(reading: Reading): ValueSlot[] {
  return readingsIn(reading).flatMap((each) => (each.kind === 'value' ? each.slots : []));
}

const flag = z.optional(z.literal(true));
const text = z.optional(z.string());
const texts = z.array(z.string());
const scalar = z.union([z.string(), z.number(), z.boolean()]);

const place = z.object({
  heading: z.optional(z.object({ text: z.string(), rank: z.int(), depth: z.int() })),
  needs: z.optional(texts),
  apart: z.optional(z.union([z.object({ heading: z.string() }), z.object({ mark: z.string() })])),
  units: text,
  around: flag,
});

const slot = z.object({
  column: z.optional(texts),
  label: text,
  group: flag,
  place: z.optional(place),
  aspect: z.optional(z.enum(ASPECTS)),
  finders: z.optional(z.array(texts)),
  form: z.optional(z.enum(FORMS)),
  pieces: z.optional(z.int()),
  struck: flag,
  written: flag,
  unnamed: flag,
  down: flag,
  spans: flag,
  seen: z.optional(texts),
  tag: text,
  peers: z.optional(z.int()),
});

const value = z.object({
  kind: z.literal('value'),
  slots: z.array(slot).check(z.minLength(1)),
  conversion: conversionSchema,
  optional: flag,
  otherwise: z.optional(scalar),
  many: z.optional(z.union([z.literal(true), z.string()])),
  lone: flag,
});

const reading: z.ZodMiniType<Reading> = z.lazy(() =>
  z.discriminatedUnion('kind', [
    value,
    z.object({ kind: z.literal('absent'), otherwise: z.optional(z.union([scalar, z.tuple([])])) }),
    z.object({ kind: z.literal('object'), fields: z.array(z.tuple([z.string(), reading])) }),
    z.object({
      kind: z.literal('list'),
      layout: z.enum(['table', 'columns', 'cards', 'stretches']),
      columns: z.optional(texts),
      record: z.optional(z.object({ tag: z.string(), marks: texts, within: texts, nested: flag })),
      place,
      spread: z.optional(z.enum(['containers', 'headings'])),
      item: reading,
      known: z.optional(texts),
      where: z.optional(z.array(z.object({ field: value, is: z.enum(COMPARISONS), than: z.string() }))),
      take: z.optional(z.int()),
      gives: z.optional(z.enum(['one', 'map'])),
    }),
  ]),
);

export const recipeSchema: z.ZodMiniType<Recipe> = z.object({ reading, known: z.optional(texts), sealed: flag });
