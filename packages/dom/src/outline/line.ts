// An outline as data: a tree with one node for each line of its text.
import type { Handle } from '@engram/protocol';
import type { Part, TableContent } from '@engram/protocol/snapshot';
import type { DocumentOrigin } from '../snapshot/read.js';

export interface Line {
  role: string;
  name: string;
  /** `checked`, `disabled`, `level=2` and the like. */
  flags?: string[];
  /** Page text that is not the name, such as `value` and `href`. */
  details?: Record<string, string>;
  children?: Line[];
  /** The part or table row of the snapshot that it shows. */
  source?: Part | TableContent['rows'][number];
  handle?: Handle;
  /** The document in which `handle` is valid. */
  origin?: DocumentOrigin;
  ref?: string;
  /** Its number in the whole outline, for a reader who can ask for the lines from there on. */
  at?: number;
  /** In place of `-`. */
  bullet?: string;
  /** For a fold: the role of the lines that it stands for, or `line` if they had several. */
  omits?: string;
}

export interface NestedLine {
  line: Line;
  /** Outermost first. */
  parents: Line[];
}

/** The role of a line that stands for others that were left out. */
export const FOLD = '…';

export function isRecord({ role }: Line): boolean {
  return /^(?:row|listitem|group|article|option|treeitem)$/.test(role);
}

/** Every line, in the order in which they are printed. */
export function flatten(lines: readonly Line[], parents: Line[] = [], all: NestedLine[] = []): NestedLine[] {
  for (const line of lines) {
    all.push({ line, parents });
    if (line.children?.length) flatten(line.children, [...parents, line], all);
  }
  return all;
}

export function lineText({ name, details = {} }: Line): string {
  return [name, ...Object.values(details)].join(' ');
}

/** The text of a line and of all those below it. */
export function treeText(line: Line): string {
  return [lineText(line), ...(line.children ?? []).map(treeText)].join(' ');
}
