// What a stored step must look like. Anything read from a store is checked against this before it runs.

import { ACTIONS } from '../target/actions.js';
import { OWNER_KINDS, type Screen, type Step, type Target } from '../target/target.js';
import * as z from '../zod/index.js';

const flag = z.optional(z.literal(true));
const text = z.optional(z.string());
const texts = z.array(z.string());

const binds = z.optional(z.enum(['named', 'apart']));

const owner = z.object({
  kind: z.enum(OWNER_KINDS),
  keys: z.array(
    z.object({
      text: z.string(),
      column: text,
      title: flag,
      mark: text,
      part: text,
      fixed: z.optional(z.array(z.int())),
      loose: flag,
    }),
  ),
  binds,
  outer: flag,
  direct: flag,
  untitled: flag,
  guessed: flag,
  level: z.optional(z.int()),
  columns: z.optional(texts),
  others: z.optional(texts),
});

const place = z.object({
  index: z.int(),
  count: z.optional(z.int()),
  list: z.optional(
    z.object({
      traits: texts,
      heading: texts,
      seat: z.optional(z.object({ index: z.int(), mark: z.string() })),
      both: flag,
    }),
  ),
});

const look = z.object({
  tag: z.string(),
  type: text,
  testId: text,
  id: text,
  field: text,
  href: text,
  aliases: z.optional(texts),
  stem: text,
  beside: z.optional(texts),
  peers: z.optional(texts),
  shared: z.optional(texts),
  zone: z.optional(z.enum(['around', 'content'])),
  called: text,
  picture: z.optional(z.enum(['named', 'drawn'])),
  informal: flag,
  sealed: flag,
});

const element = z.object({
  role: z.string(),
  name: z.string(),
  alias: flag,
  loose: flag,
  owners: z.array(owner),
  binds,
  place: z.optional(place),
  judged: text,
  judgedFrames: text,
  choice: z.optional(z.object({ action: z.enum(ACTIONS), cue: texts, seen: texts })),
  submits: flag,
  among: z.optional(z.enum(['day', 'popup', 'any'])),
  twin: z.optional(
    z.union([z.object({ attribute: z.string(), value: z.string() }), z.object({ index: z.int(), count: z.int() })]),
  ),
  series: z.optional(z.object({ added: z.optional(z.int()), spare: z.optional(z.int()), empty: flag, last: flag })),
  look: z.optional(look),
});

export const targetSchema: z.ZodMiniType<Target> = z.extend(element, { frames: z.optional(z.array(element)) });

export const stepSchema: z.ZodMiniType<Step> = z.object({
  action: z.enum(ACTIONS),
  target: z.optional(targetSchema),
  to: z.optional(targetSchema),
  values: z.optional(texts),
  opens: flag,
  appends: flag,
  allowsText: flag,
  leaves: flag,
  byKey: flag,
  accepts: text,
  raisesDialog: flag,
  site: text,
  effects: z.optional(z.array(z.enum(['download', 'popup', 'sequel', 'redraw']))),
  reads: z.optional(texts),
});

export const screenSchema: z.ZodMiniType<Screen> = z.object({
  route: z.string(),
  query: z.record(z.string(), z.string()),
  headline: texts,
  shape: z.string(),
  needs: z.optional(texts),
  named: flag,
});
