// The two ways into a page that is too long to be shown whole: reading on from a line, and searching.

import { quote } from '@engram/protocol/text';
import { textOf } from '../outline/fold.js';
import { FOLD, render } from '../outline/render.js';
import type { PageLine } from '../outline/tree.js';
import type { NumberedOutline } from './changes.js';
import { inContext, isSmallRecord, LONGEST_LINE, type NestedLine, restyled } from './lines.js';

const MOST_MATCHES = 40;
/** Kept free for the line that says what was left out. */
const NOTICE_ROOM = 60;

/** The lines from number `from` on, as many as fit. */
export function linesFrom({ all }: NumberedOutline, from: number, limit: number): string {
  if (from > all.length) return `The page has only ${all.length} lines.`;
  const shown: string[] = [];
  let room = limit - NOTICE_ROOM;
  for (const { line, parents } of all.slice(from - 1)) {
    const text = render([{ ...line, children: undefined }], Infinity, parents.length);
    if (text.length >= room && shown.length > 0) {
      shown.push(`- ${FOLD} ${all.length - (line.at ?? 0) + 1} lines not shown (from=${line.at})`);
      break;
    }
    shown.push(text);
    room -= text.length + 1;
  }
  return shown.join('\n');
}

function plain(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}

/** The lines that have all the words, and the small records that have them between their lines. */
export function matching(all: readonly NestedLine[], query: string): PageLine[] {
  const terms = plain(query).split(/\s+/).filter(Boolean);
  const has = (text: string): boolean => terms.every((term) => plain(text).includes(term));
  const lines = all.map(({ line }) => line);
  const direct = all.filter(({ line }) => has(`${textOf({ ...line, children: [] })} ${line.role}`));
  const own = new Set(direct.map(({ line }) => line));
  const holders = new Set(direct.flatMap(({ parents }) => parents));
  return lines.filter((line) => own.has(line) || (isSmallRecord(line) && !holders.has(line) && has(textOf(line))));
}

/** The matches from line number `from` on, each with its number. */
export function search({ lines, all }: NumberedOutline, query: string, from: number, limit: number): string {
  const matches = matching(all, query).filter(({ at = 0 }) => at >= from);
  if (matches.length === 0) return `Nothing ${from > 1 ? `from line ${from} on` : 'on the page'} has ${quote(query)}.`;
  for (let count = Math.min(matches.length, MOST_MATCHES); ; count >>= 1) {
    const chosen = matches.slice(0, count);
    const numbers = new Set(chosen.map(({ at }) => at));
    const numbered = restyled(inContext(lines, new Set(chosen)), ({ at, flags = [] }) =>
      numbers.has(at) ? { flags: [...flags, `line=${at}`] } : {},
    );
    const text = render(numbered, LONGEST_LINE);
    const fits = text.length <= limit - NOTICE_ROOM;
    if (!fits && count > 1) continue;
    if (!fits) return linesFrom({ lines, all }, chosen[0]?.at ?? 1, limit);
    const next = matches[count];
    return next ? `${text}\n- ${FOLD} ${matches.length - count} matches not shown (from=${next.at})` : text;
  }
}
