// The stored form of what `observe` remembers. `docs/observe.md` describes it.

import { checkFormat } from '@engram/cache';
import type { Target } from '@engram/protocol';
import { targetSchema } from '@engram/protocol/stored';
import * as z from '@engram/protocol/zod';
import type { StoredFormat } from '../memory/memory.js';
import { PICKS } from '../model/candidates.js';

export const FORMAT = 1;

/** What a ranking rested on, and so which changes to the page invalidate it. */
export type Basis = (typeof PICKS)[number];

/** A model's answer for one screen. It holds no selector: those are written afresh. */
interface StoredRanking {
  basis: Basis;
  /** The page's fingerprint for that basis. */
  screen: string;
  actions: { target: Target; confidence: number }[];
  /** The `minConfidence` that was in force. Actions below it were not stored. */
  floor: number;
  /** What the answer cost, and so what each use saves. */
  tokens: number;
}

export interface Observations {
  format: typeof FORMAT;
  /** The template, for people to read. The key holds its digest. */
  instruction: string;
  views: StoredRanking[];
  /** The rules have answered it, so a frozen run may ask them again. */
  byRules?: true;
}

const confidence = z.number().check(z.gte(0), z.lte(1));

const schema: z.ZodMiniType<Observations> = z.object({
  format: z.literal(FORMAT),
  instruction: z.string(),
  views: z.array(
    z.object({
      basis: z.enum(PICKS),
      screen: z.string(),
      actions: z.array(z.object({ target: targetSchema, confidence })),
      floor: confidence,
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
