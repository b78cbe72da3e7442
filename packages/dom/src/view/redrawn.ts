// Frameworks re-render the same content in new nodes. This pairs each such node with the one that it replaced.

import { digest, withoutTimes } from '@engram/protocol/text';
import { isRecord, type Line, type NestedLine, treeText } from '../outline/line.js';

function titleOf(line: Line): string {
  return line.name || (line.children?.[0] ? titleOf(line.children[0]) : '');
}

/** Lines by a signature of their document, their place and their record's text. `null` where several share one. */
function bySignature(all: readonly NestedLine[]): Map<string, Line | null> {
  const recordOf = ({ line, parents }: NestedLine): Line | undefined => [...parents, line].findLast(isRecord);
  // A control outside any record may act on anything that the page shows, so all that text is in its signature.
  const prose = digest(all.flatMap((nested) => (recordOf(nested) ? [] : withoutTimes(nested.line.name))).join('\n'));
  const texts = new Map<Line, string>();
  const found = new Map<string, Line | null>();
  for (const nested of all) {
    const { line, parents } = nested;
    if (line.handle === undefined) continue;
    const record = recordOf(nested);
    if (record && !texts.has(record)) texts.set(record, digest(withoutTimes(treeText(record))));
    const signature = JSON.stringify([
      line.origin?.timeOrigin,
      line.role,
      withoutTimes(line.name),
      line.details?.href,
      parents.map((parent) => (isRecord(parent) ? titleOf(parent) : parent.name)),
      record ? [texts.get(record), (line.at ?? 0) - (record.at ?? 0)] : prose,
    ]);
    found.set(signature, found.has(signature) ? null : line);
  }
  return found;
}

/** Each new line whose signature is that of exactly one line that has gone, with that line. */
export function redrawn(before: readonly NestedLine[], after: readonly NestedLine[]): [now: Line, was: Line][] {
  const handles = new Set(after.map(({ line }) => line.handle));
  const isNew = ({ handle, ref }: Line): boolean => handle !== undefined && !ref;
  if (before.every(({ line }) => handles.has(line.handle)) || !after.some(({ line }) => isNew(line))) return [];
  const old = bySignature(before);
  return [...bySignature(after)].flatMap(([signature, now]): [Line, Line][] => {
    const was = old.get(signature);
    return now && was && isNew(now) && !handles.has(was.handle) ? [[now, was]] : [];
  });
}
