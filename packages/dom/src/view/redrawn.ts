// Pages draw the same thing anew, in other nodes. This pairs each such element with its former self.

import { digest, withoutTimes } from '@engram/protocol/text';
import { RECORDS, textOf } from '../outline/fold.js';
import type { PageLine } from '../outline/tree.js';
import type { NestedLine } from './lines.js';

function titleOf(line: PageLine): string {
  return line.name || (line.children?.[0] ? titleOf(line.children[0]) : '');
}

/** By a text that holds a line's document, its place and all that its record says. `null` where several share one. */
function bySignature(all: readonly NestedLine[]): Map<string, PageLine | null> {
  const recordOf = ({ line, parents }: NestedLine): PageLine | undefined =>
    [...parents, line].findLast(({ role }) => RECORDS.has(role));
  // What is in no record may act on anything that the page says.
  const prose = digest(all.flatMap((placed) => (recordOf(placed) ? [] : withoutTimes(placed.line.name))).join('\n'));
  const texts = new Map<PageLine, string>();
  const found = new Map<string, PageLine | null>();
  for (const placed of all) {
    const { line, parents } = placed;
    if (line.handle === undefined) continue;
    const record = recordOf(placed);
    if (record && !texts.has(record)) texts.set(record, digest(withoutTimes(textOf(record))));
    const signature = JSON.stringify([
      line.origin?.born,
      line.role,
      withoutTimes(line.name),
      line.details?.href,
      parents.map((parent) => (RECORDS.has(parent.role) ? titleOf(parent) : parent.name)),
      record ? [texts.get(record), (line.at ?? 0) - (record.at ?? 0)] : prose,
    ]);
    found.set(signature, found.has(signature) ? null : line);
  }
  return found;
}

/** Each new line that nothing tells from one line that has gone, and from no other, with that line. */
export function redrawn(before: readonly NestedLine[], after: readonly NestedLine[]): [now: PageLine, was: PageLine][] {
  const handles = new Set(after.map(({ line }) => line.handle));
  const isNew = ({ handle, ref }: PageLine): boolean => handle !== undefined && !ref;
  if (before.every(({ line }) => handles.has(line.handle)) || !after.some(({ line }) => isNew(line))) return [];
  const old = bySignature(before);
  return [...bySignature(after)].flatMap(([signature, now]): [PageLine, PageLine][] => {
    const was = old.get(signature);
    return now && was && isNew(now) && !handles.has(was.handle) ? [[now, was]] : [];
  });
}
