// How a model points at elements, for `act` and `observe` alike.

import type { JsonSchema } from '@engram/llm';
import * as z from '@engram/protocol/zod';

/** How an instruction singles an element out. */
export const PICKS = ['label', 'position', 'content'] as const;

/** What is asked for. */
export const CANDIDATES: JsonSchema = {
  type: 'array',
  items: {
    type: 'object',
    properties: { ref: { type: 'string' }, confidence: { type: 'number' } },
    required: ['ref', 'confidence'],
  },
};

/** What is accepted. */
export const candidatesSchema: z.ZodMiniType<{ ref: string | number; confidence: number }[]> = z.array(
  z.object({ ref: z.union([z.string(), z.number()]), confidence: z.number().check(z.gte(0), z.lte(1)) }),
);

export function misfit({ issues }: z.core.$ZodError): { feedback: string } {
  return { feedback: `The answer does not fit the schema, at ${issues[0]?.path.join('.') || 'its top level'}.` };
}
