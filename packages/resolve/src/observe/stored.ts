// The stored form of what `observe` remembers. `docs/observe.md` describes it.

import { checkFormat } from '@engram/cache';
import type { Target } from '@engram/protocol';
import { targetSchema } from '@engram/protocol/stored';
import * as z from '@engram/protocol/zod';
import type { StoredFormat } from '../memory/memory.js';

export const FORMAT = 1;

export const BASES = ['label', 'position', 'content'] as const;
/** What a ranking rested on, and so which changes to the page undo it. */
export type Basis = (typeof BASES)[number];

/** A model's answer for one screen. It holds no selector: those are written afresh. */
export interface View {
  basis: Basis;
  /** A digest of what the page offered. */
  screen: string;
  actions: { target: Target; confidence: number }[];
  /** The `minConfidence` of the time. What lay under it was not kept. */
  floor: number;
  /** What the answer cost, and so what each use saves. */
  tokens: number;
}

export interface Observations {
  format: typeof FORMAT;
  /** The template, for people to read. The key holds its digest. */
  instruction: string;
  views: View[];
  /** The rules have answered it, so a frozen run may ask them again. */
  byRules?: true;
}

const share = z.number().check(z.gte(0), z.lte(1));

const schema: z.ZodMiniType<Observations> = z.object({
  format: z.literal(FORMAT),
  instruction: z.string(),
  views: z.array(
    z.object({
      basis: z.enum(BASES),
      screen: z.string(),
      actions: z.array(z.object({ target: targetSchema, confidence: share })),
      floor: share,
      tokens: z.number(),
    }),
  ),
  byRules: z.optional(z.literal(true)),
});

export const OBSERVATIONS: StoredFormat<Observations> = {
  kind: 'observe',
  read(value) {
    checkFormat(value, FORMAT, 'this observation');
    return schema.safeParse(value).data;
  },
};
