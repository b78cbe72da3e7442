// The stored form of what `act` remembers. `docs/memory.md` describes it.

import { checkFormat } from '@engram/cache';
import { isRecordKind, type Screen, type Step } from '@engram/protocol';
import { screenSchema, stepSchema } from '@engram/protocol/stored';
import * as z from '@engram/protocol/zod';

export const FORMAT = 2;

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
  /** Set if it was learned under format 1, which kept nothing of what a model passed over, nor of dialogs. */
  format?: 1;
}

export interface StoredInstruction {
  format: typeof FORMAT;
  /** The template, for people to read. The key holds its digest. */
  instruction: string;
  variants: Variant[];
  /** Sets of parameters whose values are part of the key. Their variants are stored under separate keys. */
  keyedBy?: string[][];
}

const schema: z.ZodMiniType<Omit<StoredInstruction, 'format'> & { format: number }> = z.object({
  format: z.literal([1, FORMAT]),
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
      format: z.optional(z.literal(1)),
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
  const stored = schema.safeParse(value).data;
  if (!stored) return undefined;
  const marked = (variant: Variant): Variant => (variant.by === 'model' ? { ...variant, format: 1 } : variant);
  return { ...stored, format: FORMAT, variants: stored.format === 1 ? stored.variants.map(marked) : stored.variants };
}

/** Whether a model's answer from format 1 may be that day's part of "all", or a lone hit whose record was not kept. */
export function lacksEvidence({ format, steps }: Variant): boolean {
  const isDoubtful = ({ action, target }: Step, index: number): boolean =>
    action === 'check' ||
    action === 'uncheck' ||
    (target?.owners ?? []).some(({ kind, binds }) => isRecordKind(kind) && kind !== 'block' && binds !== 'named') ||
    steps.slice(0, index).some((earlier) => target && earlier.target?.name === target.name);
  return format === 1 && steps.some(isDoubtful);
}
