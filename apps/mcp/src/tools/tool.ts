// A tool is a declaration. The server, and the reference in the docs, are made from these.
import type { DialogAnswer } from '@engram/core';
import type { ToolAnnotations } from '@modelcontextprotocol/server';
import type * as z from 'zod';
import type { ToolCall } from '../session/tool-call.js';
import type { ToolSession } from '../session/tool-session.js';

/** `reads` changes nothing, `moves` only what is shown or kept, and `acts` may change or delete anything. */
export const EFFECTS = {
  reads: { readOnlyHint: true, destructiveHint: false },
  moves: { readOnlyHint: false, destructiveHint: false },
  acts: { readOnlyHint: false, destructiveHint: true },
} satisfies Record<string, ToolAnnotations>;

export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  description: string;
  effect: keyof typeof EFFECTS;
  input: Shape;
  run(call: ToolCall, input: z.infer<z.ZodObject<Shape>>): Promise<void>;
  /** For the tool that answers an open dialog. Its `run` follows only if no other call was waiting for the answer. */
  answer?(input: z.infer<z.ZodObject<Shape>>, session: ToolSession): DialogAnswer;
}

export function tool<Shape extends z.ZodRawShape>(declaration: Tool<Shape>): Tool {
  return declaration;
}
