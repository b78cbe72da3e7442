// A recipe says how to read some data from a page. It is plain JSON, and holds none of the values that it read.
// The types are inferred from the schemas, since parsing would silently drop a field that only a type had.
import * as z from '@engram/protocol/zod';
import { conversionSchema, flag, scalar, text, texts } from '../convert/conversion.js';
import { ASPECTS } from '../page/spots.js';
import { FORMS } from '../words.js';

/** Where a list or a single value is on the page. Its texts are templates. */
const place = z.object({
  /** The nearest heading, its rank, and how many headings there were. */
  heading: z.optional(z.object({ text: z.string(), rank: z.int(), depth: z.int() })),
  /** Words of the intent that the headings had. They must still have them. */
  needs: z.optional(texts),
  /** What distinguished it from look-alikes: a heading, or a class name on an ancestor. */
  apart: z.optional(z.union([z.object({ heading: z.string() }), z.object({ mark: z.string() })])),
  /** The currencies and scales that the headings gave. */
  units: text,
  /** It was in the site's header, menus or footer. */
  around: flag,
});

/** The most digests in a slot's `seen`. */
export const MAX_SEEN = 12;

/** Where a value is in its record. With no column, label or finder, it is the whole record. */
const slot = z.object({
  /** The headers over it, outermost first. */
  column: z.optional(texts),
  label: text,
  /** It is the heading or the banner row over the record. */
  group: flag,
  /** For a value of the page itself. */
  place: z.optional(place),
  aspect: z.optional(z.enum(ASPECTS)),
  /** Sets of traits that each matched only this value, the most reliable first. Those of one strategy must agree. */
  finders: z.optional(z.array(texts)),
  /** The kind of text that every value was, such as money or a date. */
  form: z.optional(z.enum(FORMS)),
  /** The most separate texts that a value was made of, if several. */
  pieces: z.optional(z.int()),
  struck: flag,
  /** No value came from a form control. */
  written: flag,
  /** Nothing in the intent or the schema named it. */
  unnamed: flag,
  /** Classes such as `down` were beside it, and did not make it negative. */
  down: flag,
  /** Its cell spanned several columns in some rows. */
  spans: flag,
  /** Digests of its first values, by which healing finds it in a restyled page, and a run tells it from other fields. */
  seen: z.optional(texts),
  /** Also for healing: a tag that only it had, and how many values of its form a record had. */
  tag: text,
  peers: z.optional(z.int()),
});

const value = z.object({
  kind: z.literal('value'),
  /** Several, if all of them held the answer and nothing says which was meant. They must still agree. */
  slots: z.array(slot).check(z.minLength(1)),
  conversion: conversionSchema,
  optional: flag,
  /** The default for a record that has none, such as `false` for a missing badge. */
  otherwise: z.optional(scalar),
  /** It gives a list: of every match, or of the one text split at this separator. */
  many: z.optional(z.union([z.literal(true), z.string()])),
  /** No record had more than one, so nothing showed how several are written. */
  lone: flag,
});

/** The page did not have it. It counts as absent for as long as the page shows nothing new. */
const absent = z.object({ kind: z.literal('absent'), otherwise: z.optional(z.union([scalar, z.tuple([])])) });

/** `than` is a template. */
const filter = z.object({ field: value, is: z.enum(['<', '<=', '>', '>=', '=']), than: z.string() });

/** What finds a list again. */
const locator = z.object({
  kind: z.literal('list'),
  layout: z.enum(['table', 'columns', 'cards', 'stretches']),
  /** For a table, its headers. For anything else, the tag and classes of a record, and the classes around it. */
  columns: z.optional(texts),
  record: z.optional(z.object({ tag: z.string(), marks: texts, within: texts, nested: flag })),
  place,
  /** Its records were in several containers, or under several headings. */
  spread: z.optional(z.enum(['containers', 'headings'])),
});

const records = z.object({
  /** Digests of the markup and labels that its records had. Anything else in a record is new. */
  known: z.optional(texts),
  where: z.optional(z.array(filter)),
  /** Only so many from the start, or below 0 from the end. */
  take: z.optional(z.int()),
  /** `one`: the only record that passes. `map`: an object, from records of `key` and `value`. */
  gives: z.optional(z.enum(['one', 'map'])),
});

const reading: z.ZodMiniType<Reading> = z.lazy(() =>
  z.discriminatedUnion('kind', [
    value,
    absent,
    z.object({ kind: z.literal('object'), fields: z.array(z.tuple([z.string(), reading])) }),
    z.extend(locator, { item: reading, ...records.shape }),
  ]),
);

/** `known` is the same as a list's, for the page itself. `sealed`: the page had closed shadow roots. */
export const recipeSchema = z.object({ reading, known: z.optional(texts), sealed: flag });

export type PagePlace = z.output<typeof place>;
export type ValueSlot = z.output<typeof slot>;
export type ValueReading = z.output<typeof value>;
export type AbsentReading = z.output<typeof absent>;
export type RecordFilter = z.output<typeof filter>;
export type ListLocator = z.output<typeof locator>;
export type ListReading = ListLocator & z.output<typeof records> & { item: Reading };
export type Reading = ValueReading | AbsentReading | ListReading | { kind: 'object'; fields: [string, Reading][] };
export type Recipe = z.output<typeof recipeSchema>;

/** The reading and all those inside it. */
export function readingsIn(reading: Reading): Reading[] {
  if (reading.kind === 'object') return [reading, ...reading.fields.flatMap(([, field]) => readingsIn(field))];
  if (reading.kind !== 'list') return [reading];
  return [reading, ...readingsIn(reading.item), ...(reading.where ?? []).map(({ field }) => field)];
}

export function slotsIn(reading: Reading): ValueSlot[] {
  return readingsIn(reading).flatMap((each) => (each.kind === 'value' ? each.slots : []));
}
