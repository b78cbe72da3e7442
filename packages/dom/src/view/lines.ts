// Walks, numbers and prunes a tree of lines.
import { RECORDS } from '../outline/fold.js';
import type { PageLine } from '../outline/tree.js';

/** No line is longer, so that any text can be read to its end. */
export const LONGEST_LINE = 1000;
/** A record of no more lines than this is shown whole around any one of them. */
const SMALL_RECORD = 12;

export interface NestedLine {
  line: PageLine;
  /** Outermost first. */
  parents: PageLine[];
}

function flatten(lines: readonly PageLine[], parents: PageLine[] = [], all: NestedLine[] = []): NestedLine[] {
  for (const line of lines) {
    all.push({ line, parents });
    if (line.children?.length) flatten(line.children, [...parents, line], all);
  }
  return all;
}

/** Cuts between words where it can, and never inside a character that takes several code points. */
function stretchesOf(text: string): string[] {
  const stretches: string[] = [];
  for (let rest = text; rest; ) {
    const room = rest.slice(0, LONGEST_LINE + 1);
    const space = room.lastIndexOf(' ');
    const anywhere = new Intl.Segmenter().segment(room).containing(LONGEST_LINE)?.index || LONGEST_LINE;
    const end = rest.length > LONGEST_LINE && space > LONGEST_LINE / 2 ? space : anywhere;
    stretches.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return stretches;
}

/** Lets each long text run on in lines below it, and numbers all lines from 1. */
export function layOut(lines: readonly PageLine[]): NestedLine[] {
  for (const { line } of flatten(lines)) {
    if (line.name.length <= LONGEST_LINE) continue;
    const [name, ...rest] = stretchesOf(line.name);
    const below = rest.map((stretch) => ({ role: 'text', name: stretch }));
    Object.assign(line, { name, children: [...below, ...(line.children ?? [])] });
  }
  const all = flatten(lines);
  for (const [index, { line }] of all.entries()) line.at = index + 1;
  return all;
}

/** How many lines it takes, with those below it. */
function sizeOf(line: PageLine): number {
  let last = line;
  while (last.children?.length) last = last.children.at(-1) as PageLine;
  return (last.at ?? 0) - (line.at ?? 0) + 1;
}

export function isSmallRecord(line: PageLine): boolean {
  return RECORDS.has(line.role) && sizeOf(line) <= SMALL_RECORD;
}

/** The chosen lines, with what says whose they are: their parents, and all of a small record or the start of a large one. */
export function inContext(lines: readonly PageLine[], chosen: ReadonlySet<PageLine>): PageLine[] {
  return lines.flatMap((line) => {
    const { children = [] } = line;
    const inner = inContext(children, chosen);
    if (inner.length === 0 && !chosen.has(line)) return [];
    if (isSmallRecord(line)) return line;
    const [first] = children;
    const needsTitle = RECORDS.has(line.role) && first && first.at !== inner[0]?.at && sizeOf(first) <= SMALL_RECORD;
    return { ...line, children: needsTitle ? [first, ...inner] : inner };
  });
}

export function restyled(lines: readonly PageLine[], style: (line: PageLine) => Partial<PageLine>): PageLine[] {
  return lines.map((line) => ({ ...line, ...style(line), children: line.children && restyled(line.children, style) }));
}
