// The stored form of what `act` remembers. `docs/memory.md` describes it.

import { checkFormat } from '@engram/cache';
import type { Screen, Step } from '@engram/protocol';
import { screenSchema, stepSchema } from '@engram/protocol/stored';
import * as z from '@engram/protocol/zod';

export const FORMAT = 1;

/** One way in which an instruction has been carried out: on one screen, or in one arm of an A/B test. */
export interface Variant {
  screen: Screen;
  steps: Step[];
  by: 'rules' | 'model';
  /** What learning it cost, and so what each use saves. */
  tokens?: number;
  /** A digest of the parameters in its targets, as they were when it was learned. */
  values?: string;
  /** For a pick by content: the day on which the model judged, after which the variant is not used. */
  day?: string;
  /** What had changed, if it was healed from another variant. */
  healed?: string;
}

export interface StoredInstruction {
  format: typeof FORMAT;
  /** The template, for people to read. The key holds its digest. */
  instruction: string;
  variants: Variant[];
  /** Sets of parameters whose values are part of the key. Their variants are stored under separate keys. */
  keyedBy?: string[][];
}

const schema: z.ZodMiniType<StoredInstruction> = z.object({
  format: z.literal(FORMAT),
  instruction: z.string(),
  variants: z.array(
    z.object({
      screen: screenSchema,
      steps: z.array(stepSchema).check(z.minLength(1)),
      by: z.enum(['rules', 'model']),
      tokens: z.optional(z.number()),
      values: z.optional(z.string()),
      day: z.optional(z.string()),
      healed: z.optional(z.string()),
    }),
  ),
  keyedBy: z.optional(z.array(z.array(z.string()))),
});

export function today(): string {
  return new Date().toDateString();
}

/** `undefined` for a value that is not valid. One from a later release is an error, so that nothing overwrites it. */
export function readStoredInstruction(value: unknown): StoredInstruction | undefined {
  checkFormat(value, FORMAT, 'this instruction');
  return schema.safeParse(value).data;
}
