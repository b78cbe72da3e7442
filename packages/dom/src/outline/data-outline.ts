// The outline from which a model reads data, and what it was not shown.
import type { Part } from '@engram/protocol/snapshot';
import { buildOutline } from './build.js';
import { fold } from './fold.js';
import { flatten } from './line.js';

export interface DataOutline {
  text: string;
  /** The parts and table rows that were left out. */
  hidden: Set<unknown>;
  /** Nothing was left out or shortened. */
  whole: boolean;
}

/** A list of more than `mostRecords` is folded even if it would fit, since the model need not write it all out. */
export function dataOutline(body: Part, maxChars: number, focus: string, mostRecords = Infinity): DataOutline {
  const lines = buildOutline(body);
  const { text, shown, whole } = fold(lines, { maxChars, focus, mostRecords });
  const hidden = new Set(whole ? [] : flatten(lines).flatMap(({ line: { source } }) => (source ? [source] : [])));
  for (const { line } of shown) if (line.source) hidden.delete(line.source);
  return { text, whole, hidden };
}
