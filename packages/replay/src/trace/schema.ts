// What a stored task must look like. Anything read from a store or a file is checked against this before it runs.

import { checkFormat } from '@engram/cache';
import { ACTIONS } from '@engram/protocol';
import { FINDINGS, TEXT_KINDS } from '@engram/protocol/screens';
import { targetSchema } from '@engram/protocol/stored';
import * as z from '@engram/protocol/zod';
import { recordedWriteSchema } from '../writes/shape.js';
import {
  type AnswerShape,
  type DeclaredVariable,
  DISMISSALS_FORMAT,
  type Dismissals,
  FORMAT,
  type StoredTask,
  type TraceStep,
} from './trace.js';

const flag = z.optional(z.literal(true));
const text = z.optional(z.string());
const texts = z.array(z.string());
const count = z.int().check(z.gte(0));

const shapeTo = (depth: number): z.ZodMiniType<AnswerShape> =>
  depth === 0 ? z.string() : z.union([z.string(), z.array(z.tuple([z.string(), shapeTo(depth - 1)]))]);

const outcome = z.object({
  turnedDown: flag,
  answers: z.array(
    z.object({
      method: z.string(),
      address: z.string(),
      status: z.optional(count),
      refused: flag,
      shape: z.optional(shapeTo(4)),
      landing: text,
      query: z.optional(texts),
    }),
  ),
  messages: z.array(
    z.object({
      tone: z.enum(['error', 'warning', 'success', 'neutral']),
      role: z.enum(['alert', 'status', 'field', 'dialog', 'none']),
      place: z.string(),
      style: z.string(),
      words: texts,
      doubts: z.optional(texts),
    }),
  ),
});

const offset = z.optional(
  z.object({ x: z.number(), y: z.number(), viewport: z.optional(z.object({ width: z.number(), height: z.number() })) }),
);

const spot = z.optional(
  z.object({
    part: z.optional(
      z.object({
        up: z.optional(count),
        tag: z.string(),
        mark: z.string(),
        trait: text,
        place: z.optional(z.object({ index: count, count })),
      }),
    ),
    position: z.optional(z.object({ x: z.number(), y: z.number() })),
    picture: text,
    optional: flag,
  }),
);

const effects = z.object({
  address: text,
  requests: z.optional(
    z.array(z.object({ method: z.string(), address: z.string(), needed: flag, refused: flag, polls: flag })),
  ),
  dialogs: z.optional(
    z.array(
      z.object({
        type: z.enum(['alert', 'confirm', 'prompt', 'beforeunload']),
        question: z.string(),
        accepted: z.boolean(),
        text,
      }),
    ),
  ),
  landing: text,
  outcome: z.optional(outcome),
  download: flag,
  complains: flag,
  turns: flag,
  errorPage: flag,
});

const screen = z.object({
  route: text,
  query: z.optional(z.record(z.string(), z.string())),
  shape: text,
  headline: z.optional(texts),
  headlineIs: z.optional(z.enum(['title', 'address', 'answer'])),
  wording: z.optional(texts),
  section: z.optional(z.object({ words: texts, id: text })),
  found: z.optional(z.record(z.string(), z.array(z.enum(FINDINGS)))),
  unlisted: z.optional(texts),
});

const sum = { name: z.string(), sign: z.literal([1, -1]) };

const place = {
  kind: z.optional(z.enum(TEXT_KINDS)),
  label: text,
  mark: text,
  caption: text,
  sort: z.optional(z.enum(['email', 'number'])),
  begunBy: text,
  record: z.optional(z.union([z.object({ of: z.string(), depth: count, partly: flag }), z.enum(['first', 'last'])])),
  around: z.optional(z.tuple([count, count, z.string()])),
};

const list = z.object({ from: z.literal('list'), ...place, of: text, holds: text, joinedBy: text });

const source = z.union([
  list,
  z.object({ from: z.literal('variable'), name: z.string(), as: text, joinedBy: text, unquoted: flag }),
  z.object({
    from: z.literal('page'),
    ...place,
    holds: text,
    between: z.optional(z.tuple([z.string(), z.string()])),
    as: text,
  }),
  z.object({ from: z.literal('extract'), result: z.string(), path: texts, as: text }),
  z.object({ from: z.literal('count'), of: text, within: z.optional(z.tuple([z.string(), z.string()])) }),
  z.object({ from: z.literal('sum'), ...sum }),
]);

const conditions = z.optional(z.array(z.object({ name: z.string(), is: z.boolean() })));

const doubt = z.union([
  z.object({ from: z.literal('variable'), part: z.string(), name: z.string(), as: z.string() }),
  z.object({ from: z.literal('unknown'), part: z.string() }),
  z.object({ from: z.literal('field'), held: z.string(), sums: z.optional(z.array(z.object(sum))) }),
  z.object({ from: z.literal('page'), part: z.string(), back: count, whole: flag, ...place }),
  z.object({ from: z.literal('count'), part: z.string(), back: z.array(count), of: text, whole: flag }),
  z.object({
    from: z.literal('list'),
    back: z.array(count),
    of: text,
    listed: z.string(),
    gives: z.optional(z.object({ part: z.string(), source: list })),
    loops: z.optional(z.array(list)),
  }),
  z.object({ from: z.literal('extract'), part: z.string(), as: z.string(), path: texts, whole: flag }),
]);

const step: z.ZodMiniType<TraceStep> = z.object({
  action: z.enum([...ACTIONS, 'goto', 'reload']),
  tab: z.optional(count),
  target: z.optional(targetSchema),
  to: z.optional(targetSchema),
  spot,
  toSpot: spot,
  moves: flag,
  lonePress: z.optional(z.enum(['changed', 'silent'])),
  unchanged: flag,
  offset,
  proved: flag,
  learnedWith: text,
  healed: z.optional(z.object({ target: targetSchema, learnedWith: text })),
  screen: z.optional(screen),
  doubts: z.optional(z.array(doubt)),
  derives: z.optional(z.array(z.object({ name: z.string(), source }))),
  each: z.optional(z.object({ loop: count, of: texts, from: z.optional(count), over: z.optional(z.array(list)) })),
  when: conditions,
  mayClear: flag,
  checkedIf: conditions,
  box: text,
  until: z.optional(z.enum(['shown', 'end', 'later', 'earlier'])),
  ifAsked: flag,
  values: z.optional(texts),
  leaves: flag,
  byKey: flag,
  site: text,
  back: flag,
  optional: flag,
  layer: z.optional(texts),
  adds: z.optional(z.enum(['before', 'after'])),
  onEmpty: text,
  wasEmpty: flag,
  selectsList: flag,
  question: z.optional(texts),
  about: z.optional(texts),
  chooses: flag,
  unfolds: flag,
  slice: z.optional(z.tuple([count, count])),
  waits: flag,
  onNewScreen: flag,
  holds: z.optional(z.array(z.int().check(z.gte(1)))),
  effects: z.optional(effects),
  imported: z.optional(
    z.object({
      selectors: z.optional(z.array(texts)),
      depth: z.optional(count),
      trustsPositions: flag,
      looksOnly: flag,
      offset,
    }),
  ),
});

const variable = z.pipe(
  z.object({
    name: z.string(),
    secret: flag,
    inUrl: flag,
    needless: flag,
    seen: z.optional(z.enum(['off', 'both'])),
    unexplained: z.optional(z.object({ digests: texts, why: z.string() })),
    pin: z.optional(z.object({ digest: z.string(), why: z.string() })),
  }),
  // Format 1 had a `pin`, which held for one value.
  z.transform(
    ({ pin, ...rest }): DeclaredVariable =>
      pin ? { ...rest, unexplained: { digests: [pin.digest], why: pin.why } } : rest,
  ),
);

const trace = z
  .object({
    origin: z.string(),
    start: z.string(),
    queried: flag,
    variables: z.array(variable),
    steps: z.array(step),
    readings: z.optional(
      z.array(
        z.object({
          after: count,
          tab: z.optional(count),
          intent: z.string(),
          as: z.string(),
          schema: z.record(z.string(), z.unknown()),
          allowPartial: flag,
          way: z.optional(z.unknown()),
        }),
      ),
    ),
    url: text,
    popups: z.optional(z.record(z.string(), z.string())),
    writes: z.optional(z.array(recordedWriteSchema)),
    end: z.object({
      tab: z.optional(count),
      address: text,
      screen: z.optional(screen),
      gone: flag,
      asksPassword: flag,
      signs: z.optional(z.array(z.object({ texts, words: texts }))),
      signsNeeded: z.optional(count),
      complaints: z.optional(texts),
      expect: z.optional(z.object({ url: text, text })),
    }),
    demonstrations: z.optional(count),
    tokens: z.optional(z.number()),
  })
  .check(
    z.refine(
      ({ steps, readings = [], end }) =>
        (steps.length + readings.length > 0 || end.screen !== undefined) &&
        readings.every(({ after }) => after <= steps.length),
    ),
  );

const task: z.ZodMiniType<StoredTask> = z.object({
  format: z.literal([1, FORMAT]),
  task: z.string(),
  traces: z.array(trace),
});

const dismissals: z.ZodMiniType<Dismissals> = z.object({
  format: z.literal(DISMISSALS_FORMAT),
  dismissals: z.array(z.object({ target: targetSchema, layer: texts })),
});

/** `undefined` for a value of another shape. One from a later release is an error, so that nothing overwrites it. */
function reader<T>(schema: z.ZodMiniType<T>, format: number): (value: unknown) => T | undefined {
  return (value) => {
    checkFormat(value, format, 'this task');
    return schema.safeParse(value).data;
  };
}

export const readTask: (value: unknown) => StoredTask | undefined = reader(task, FORMAT);
export const readDismissals: (value: unknown) => Dismissals | undefined = reader(dismissals, DISMISSALS_FORMAT);

/** By kind of entry. */
export const TASK_READERS: Readonly<Record<string, (value: unknown) => unknown>> = {
  task: readTask,
  popups: readDismissals,
};
