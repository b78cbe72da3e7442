// The two ways into a page that is too long to be shown whole: reading on from a line, and searching.

import { quote } from '@engram/protocol/text';
import { flatten, type Line, lineText, type NestedLine, treeText } from '../outline/line.js';
import { fitting, notice, type Rendering, render } from '../outline/render.js';
import { inContext, isSmallRecord, LONGEST_LINE, type NumberedOutline, restyled } from './numbered.js';

const MOST_MATCHES = 40;
/** Kept free for the line that says what was left out. */
const NOTICE_ROOM = 60;

/** The lines from number `from` on, as many as fit. */
export function linesFrom({ all }: NumberedOutline, from: number, limit: number): Rendering {
  if (from > all.length) return { text: `The page has only ${all.length} lines.`, shown: [] };
  const rest = all.slice(from - 1);
  // At least one, so that reading on always gets further.
  const count = Math.max(1, fitting(rest, Infinity, limit - NOTICE_ROOM).length);
  const more = count < rest.length ? [notice(`${rest.length - count} lines not shown (from=${from + count})`)] : [];
  return render([...rest.slice(0, count), ...more], Infinity);
}

function unaccented(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}

/** The lines that have all the words, and the small records that have them between their lines. */
export function matching(all: readonly NestedLine[], query: string): Line[] {
  const terms = unaccented(query).split(/\s+/).filter(Boolean);
  const has = (text: string): boolean => terms.every((term) => unaccented(text).includes(term));
  const lines = all.map(({ line }) => line);
  const direct = all.filter(({ line }) => has(`${lineText(line)} ${line.role}`));
  const own = new Set(direct.map(({ line }) => line));
  const ancestors = new Set(direct.flatMap(({ parents }) => parents));
  return lines.filter((line) => own.has(line) || (isSmallRecord(line) && !ancestors.has(line) && has(treeText(line))));
}

/** The matches from line number `from` on, each with its number. */
export function search(outline: NumberedOutline, query: string, from: number, limit: number): Rendering {
  const matches = matching(outline.all, query).filter(({ at = 0 }) => at >= from);
  if (matches.length === 0)
    return { text: `Nothing ${from > 1 ? `from line ${from} on` : 'on the page'} has ${quote(query)}.`, shown: [] };
  for (let count = Math.min(matches.length, MOST_MATCHES); count > 0; count >>= 1) {
    const chosen = matches.slice(0, count);
    const numbers = new Set(chosen.map(({ at }) => at));
    const found = flatten(
      restyled(inContext(outline.lines, new Set(chosen)), ({ at, flags = [] }) =>
        numbers.has(at) ? { flags: [...flags, `line=${at}`] } : {},
      ),
    );
    if (render(found, LONGEST_LINE).text.length > limit - NOTICE_ROOM) continue;
    const next = matches[count];
    const more = next ? [notice(`${matches.length - count} matches not shown (from=${next.at})`)] : [];
    return render([...found, ...more], LONGEST_LINE);
  }
  return linesFrom(outline, matches[0]?.at ?? 1, limit);
}
