// Every candidate for a list on a page: its tables, and its runs of similar elements. A recipe picks one.

import { type Content, type Part, type TableContent, textOf } from '@engram/protocol/snapshot';
import { type Ancestry, ancestriesIn, type Heading, NO_ANCESTRY } from './ancestry.js';
import { childrenOf, isPart, memoByPart } from './parts.js';
import { isBanner, isSummary, transposed } from './tables.js';

/** One record. A table's row has `cells`, and anything else a `part`. */
export interface ListItem {
  part?: Part;
  cells?: (Content | null)[];
  columns?: string[][];
  /** The heading or the banner row over it. */
  group?: string;
  summary?: true;
}

/** Sibling records under one heading. */
export interface ItemRun {
  items: ListItem[];
  container: Part;
  /** The container's parent. */
  outer: Part | undefined;
  ancestry: Ancestry;
}

/** Runs with the same markup. `columns` is a transposed table, and `stretches` are records with no element of their own. */
export interface ListFamily {
  kind: 'table' | 'columns' | 'cards' | 'stretches';
  columns?: string[][];
  runs: ItemRun[];
}

const MOST_KINDS = 24;
const MOST_STRETCHES = 1000;

export function contentOf(item: ListItem): Part {
  item.part ??= {
    tag: 'tr',
    parts: (item.cells ?? [])
      .filter((cell) => cell !== null)
      .map((cell) => (isPart(cell) ? cell : { tag: 'td', parts: [cell] })),
  };
  return item.part;
}

const innerMarks = memoByPart(
  (part): Set<string> =>
    new Set(childrenOf(part).flatMap((child) => [...(child.marks ?? []), ...innerMarks(child)].slice(0, 40))),
);

function areAlike(a: Part, b: Part): boolean {
  if (a.tag !== b.tag) return false;
  if (a.role === 'item' || a.marks?.some((mark) => b.marks?.includes(mark))) return true;
  const [inA, inB] = [innerMarks(a), innerMarks(b)];
  if (inA.size > 0 && inB.size > 0)
    return [...inA].filter((mark) => inB.has(mark)).length * 2 >= Math.min(inA.size, inB.size);
  // A state such as "sold" may be a record's only class.
  const [first, second] = [a, b].map((part) => childrenOf(part).find(textOf)?.tag);
  return !(a.marks && b.marks) && first === second && (first !== undefined || (!a.marks && !b.marks));
}

/** The children that could be records, grouped by similarity. */
function kindsAmong(children: Part[]): Part[][] {
  const kinds: Part[][] = [];
  for (const child of children) {
    const showsSomething = child.parts || child.src || child.href || child.role === 'busy' || child.role === 'item';
    if (child.table || !showsSomething) continue;
    const kind =
      kinds.slice(0, MOST_KINDS).find((members) => areAlike(members[0] as Part, child)) ??
      kinds.findLast((members) => areAlike(members.at(-1) as Part, child));
    if (kind) kind.push(child);
    else kinds.push([child]);
  }
  return kinds;
}

/** The groups of children that could each start a record of several siblings. */
function leadsAmong(children: Part[], kinds: Part[][]): Part[][] {
  if (children.length < 2) return [];
  // Alternating rows, such as a title row and a details row, differ only in their marks.
  const lead = children.find(textOf);
  const marked = lead?.marks
    ? children.filter((child) => child.tag === lead.tag && child.marks?.[0] === lead.marks?.[0])
    : [];
  return [...kinds.slice(0, 3), ...(kinds.some((kind) => kind.length === marked.length) ? [] : [marked])];
}

function itemsOf(table: TableContent, ancestry: Ancestry): ListItem[] {
  const { columns, rows } = table;
  const items: ListItem[] = [];
  const header = columns.map((headers) => headers.at(-1) ?? '');
  let group = ancestry.headings[0]?.text;
  rows.forEach((cells, index) => {
    if (isBanner(table, cells)) group = textOf(cells[0] ?? '');
    else if (cells.every((cell, column) => textOf(cell ?? '') === header[column])) return;
    else items.push(isSummary(table, index) ? { cells, columns, summary: true } : { cells, columns, group });
  });
  return items;
}

/** Records with no element of their own: each `dt` or heading, say, with what follows it. */
function stretchesOf(container: Part, leads: Part[]): Part[] {
  const parts = container.parts ?? [];
  const starts = leads.map((lead) => parts.indexOf(lead));
  const stretches = starts.map((start, index) => {
    const all = parts.slice(start, starts[index + 1]);
    const end = all.findIndex((each) => isPart(each) && (each.heading ?? 9) < (leads[index]?.heading ?? 0));
    return { tag: `${leads[0]?.tag}+`, marks: leads[index]?.marks, parts: end < 0 ? all : all.slice(0, end) };
  });
  return stretches.filter((stretch) => stretch.parts.filter(textOf).length > 1).length * 2 > stretches.length
    ? stretches
    : [];
}

export const familiesIn = memoByPart((root): ListFamily[] => {
  const ancestries = ancestriesIn(root);
  const byPath = new Map<string, ListFamily[]>();
  const familyFor = (path: string, fits: (family: ListFamily) => boolean, fresh: ListFamily): ListFamily => {
    const known = byPath.get(path) ?? [];
    const family = known.find(fits) ?? fresh;
    if (family === fresh) byPath.set(path, [...known.slice(-MOST_KINDS * 8), fresh]);
    return family;
  };
  const add = (
    kind: ListFamily['kind'],
    path: string,
    container: Part,
    outer: Part | undefined,
    parts: Part[],
    ancestryAt: (index: number) => Ancestry | undefined,
  ): void => {
    const [sample] = parts;
    if (!sample) return;
    const family = familyFor(`${path} ${sample.tag}`, ({ runs }) => areAlike(runs[0]?.items[0]?.part as Part, sample), {
      kind,
      runs: [],
    });
    let last: { run: ItemRun; heading: Heading | undefined } | undefined;
    for (const [index, part] of parts.entries()) {
      const ancestry = ancestryAt(index) ?? NO_ANCESTRY;
      // A record's own label is not a heading over it.
      const headings = ancestry.headings[0]?.text === part.name ? ancestry.headings.slice(1) : ancestry.headings;
      const [heading] = headings;
      if (!last || last.heading !== heading) {
        last = {
          heading,
          run: { items: [], container, outer, ancestry: { ...(ancestries.get(container) ?? ancestry), headings } },
        };
        family.runs.push(last.run);
      }
      last.run.items.push({ part, group: heading?.text });
    }
  };
  const visit = (container: Part, outer: Part | undefined, path: string): void => {
    const ancestry = ancestries.get(container) ?? NO_ANCESTRY;
    for (const [kind, table] of [
      ['table', container.table],
      ['columns', container.table && transposed(container.table)],
    ] as const) {
      if (!table) continue;
      const family = familyFor(`${kind} ${table.columns.join('|')}`, () => true, {
        kind,
        columns: table.columns,
        runs: [],
      });
      family.runs.push({ items: itemsOf(table, ancestry), container, outer, ancestry });
    }
    const children = childrenOf(container);
    const kinds = kindsAmong(children);
    for (const members of kinds) {
      const isHeading = members[0]?.heading !== undefined;
      add('cards', path, container, outer, members, (index) => ancestries.get(members[isHeading ? 0 : index] as Part));
    }
    for (const [order, leads] of leadsAmong(children, kinds).entries()) {
      const isRepeated = leads.length > 1 || leads[0]?.tag === 'dt' || leads[0]?.heading;
      if (!isRepeated || leads.length >= children.length || leads.length > MOST_STRETCHES) continue;
      const stretches = stretchesOf(container, leads);
      add('stretches', `${path} ${order}`, container, outer, stretches, () => ancestries.get(leads[0] as Part));
    }
    for (const child of children) visit(child, container, `${path} ${child.tag}`);
  };
  visit(root, undefined, '');
  return [...byPath.values()].flat();
});

/** The records of some runs, without their totals. */
export function recordsOf(runs: ItemRun[]): ListItem[] {
  return runs.flatMap(({ items }) => items.filter(({ summary }) => !summary));
}
