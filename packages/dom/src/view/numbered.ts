// An outline whose lines are numbered, and the ways to show only some of them.
import { flatten, isRecord, type Line, type NestedLine } from '../outline/line.js';

/** No line is longer, so that any text can be read to its end. */
export const LONGEST_LINE = 1000;
/** A record of no more lines than this is shown whole around any one of them. */
const SMALL_RECORD = 12;

export interface NumberedOutline {
  lines: Line[];
  all: NestedLine[];
}

/** Cuts between words where it can, and never inside a character that takes several code points. */
function wrap(text: string): string[] {
  const chunks: string[] = [];
  for (let rest = text; rest; ) {
    const room = rest.slice(0, LONGEST_LINE + 1);
    const space = room.lastIndexOf(' ');
    const anywhere = new Intl.Segmenter().segment(room).containing(LONGEST_LINE)?.index || LONGEST_LINE;
    const end = rest.length > LONGEST_LINE && space > LONGEST_LINE / 2 ? space : anywhere;
    chunks.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return chunks;
}

/** Wraps each long text onto lines below its own, and numbers all lines from 1. */
export function numbered(lines: Line[]): NumberedOutline {
  for (const { line } of flatten(lines)) {
    if (line.name.length <= LONGEST_LINE) continue;
    const [name, ...rest] = wrap(line.name);
    const below = rest.map((chunk) => ({ role: 'text', name: chunk }));
    Object.assign(line, { name, children: [...below, ...(line.children ?? [])] });
  }
  const all = flatten(lines);
  for (const [index, { line }] of all.entries()) line.at = index + 1;
  return { lines, all };
}

/** How many lines it takes, with those below it. */
function sizeOf(line: Line): number {
  let last = line;
  while (last.children?.length) last = last.children.at(-1) as Line;
  return (last.at ?? 0) - (line.at ?? 0) + 1;
}

export function isSmallRecord(line: Line): boolean {
  return isRecord(line) && sizeOf(line) <= SMALL_RECORD;
}

/** The chosen lines, with what identifies them: their parents, and all of a small record or the first line of a large one. */
export function inContext(lines: readonly Line[], chosen: ReadonlySet<Line>): Line[] {
  return lines.flatMap((line) => {
    const { children = [] } = line;
    const inner = inContext(children, chosen);
    if (inner.length === 0 && !chosen.has(line)) return [];
    if (isSmallRecord(line)) return line;
    const [first] = children;
    const needsTitle = isRecord(line) && first && first.at !== inner[0]?.at && sizeOf(first) <= SMALL_RECORD;
    return { ...line, children: needsTitle ? [first, ...inner] : inner };
  });
}

export function restyled(lines: readonly Line[], style: (line: Line) => Partial<Line>): Line[] {
  return lines.map((line) => ({ ...line, ...style(line), children: line.children && restyled(line.children, style) }));
}
