// What a trace keeps of a write: where it went, and where each of its values came from. It keeps no value.
import * as z from '@engram/protocol/zod';

/** The method of a recorded WebSocket message. */
export const WEBSOCKET = 'WS';

/** Steps are counted from 0. */
export type ValueSource =
  /** What a step typed or chose, be it a variable or a constant. */
  | { kind: 'entered'; step: number }
  | { kind: 'variable'; name: string }
  /** An id that these attributes give to a step's element or its record. */
  | { kind: 'record'; step: number; attributes: string[] }
  /** What a control held before the gesture. */
  | { kind: 'control'; key: string }
  /** A part of the page's URL. */
  | { kind: 'page' }
  /** The ids of the records whose boxes in that column were ticked, and how many other words stood with them. */
  | { kind: 'selection'; column: string; attribute: string; otherWords: number };

export interface CarriedValue {
  source: ValueSource;
  /** The keys of the fields that held it. */
  fields: string[];
  /** `each` of those fields is the value, or only `one` must be, since the others may have equalled it by chance. Or one `contains` it. */
  match: 'each' | 'one' | 'contains';
}

export interface RecordedWrite {
  method: string;
  /** The pattern of its URL. */
  address: string;
  /** A GraphQL mutation's name. */
  operation?: string;
  navigates?: true;
  /** Absent if the page sent it by itself. */
  step?: number;
  /**
   * By default, the gesture sent it at once. A `delayed` one came by a timer, and may come again. A `paced` one came
   * from typing, time and again, or as a report to another site, so what it holds depends on the speed of the run.
   */
  timing?: 'delayed' | 'paced';
  /** The keys of its first fields. They tell apart the calls of an API that has one endpoint. */
  fields?: string[];
  values?: CarriedValue[];
  /** The keys of the fields that held what the control of the same name did. */
  controls?: string[];
  /** By column and key, the state of each box that no step touched. `null` once a demonstration has shown that they may differ. */
  boxes?: Record<string, Record<string, boolean> | null>;
  /** The steps that ticked or unticked the other boxes. */
  ticks?: number[];
  /** The columns in which no box may be ticked but by a step: `always`, or `so far`, until a demonstration leaves one ticked. */
  selects?: Record<string, 'always' | 'so far'>;
}

const step = z.int().check(z.gte(0));
const keys = z.array(z.string());

const source = z.union([
  z.object({ kind: z.literal('entered'), step }),
  z.object({ kind: z.literal('variable'), name: z.string() }),
  z.object({ kind: z.literal('record'), step, attributes: keys }),
  z.object({ kind: z.literal('control'), key: z.string() }),
  z.object({ kind: z.literal('page') }),
  z.object({ kind: z.literal('selection'), column: z.string(), attribute: z.string(), otherWords: step }),
]);

export const recordedWriteSchema: z.ZodMiniType<RecordedWrite> = z.object({
  method: z.string(),
  address: z.string(),
  operation: z.optional(z.string()),
  navigates: z.optional(z.literal(true)),
  step: z.optional(step),
  timing: z.optional(z.enum(['delayed', 'paced'])),
  values: z.optional(z.array(z.object({ source, fields: keys, match: z.enum(['each', 'one', 'contains']) }))),
  fields: z.optional(keys),
  controls: z.optional(keys),
  boxes: z.optional(z.record(z.string(), z.union([z.record(z.string(), z.boolean()), z.literal(null)]))),
  ticks: z.optional(z.array(step)),
  selects: z.optional(z.record(z.string(), z.enum(['always', 'so far']))),
});
