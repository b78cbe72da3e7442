// Every candidate for a list on a page: its tables, and its runs of similar elements. A recipe picks one.

import { type Content, type Part, type TableContent, textOf } from '@engram/protocol/snapshot';
import { type RecordShape, resemblanceOf } from '@engram/protocol/structure';
import { type Ancestry, ancestriesIn, NO_ANCESTRY } from './ancestry.js';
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

const MAX_KINDS = 24;
const MAX_STRETCHES = 1000;

export function contentOf(item: ListItem): Part {
  const asPart = (cell: Content): Part => (isPart(cell) ? cell : { tag: 'td', parts: [cell] });
  item.part ??= { tag: 'tr', parts: (item.cells ?? []).filter((cell) => cell !== null).map(asPart) };
  return item.part;
}

const innerMarks = memoByPart(
  (part: Part): Set<string> =>
    new Set(childrenOf(part).flatMap((child) => [...(child.marks ?? []), ...innerMarks(child)].slice(0, 40))),
);

const shapeOf = memoByPart((part: Part): RecordShape => {
  const { tag, marks } = part;
  const start = childrenOf(part).find(textOf)?.tag;
  return {
    tag,
    marks: marks ?? [],
    isNamed: marks !== undefined,
    start,
    isLeaf: !start,
    innerMarks: () => innerMarks(part),
  };
});

function areAlike(a: Part, b: Part): boolean {
  return a.role === 'item' ? a.tag === b.tag : resemblanceOf(shapeOf(a), shapeOf(b)) !== 'none';
}

/** The children that could be records, grouped by similarity. */
function kindsAmong(children: Part[]): Part[][] {
  const kinds: Part[][] = [];
  for (const child of children) {
    const showsSomething = child.parts || child.src || child.href || child.role === 'busy' || child.role === 'item';
    if (child.table || !showsSomething) continue;
    const kind =
      kinds.slice(0, MAX_KINDS).find((members) => areAlike(members[0] as Part, child)) ??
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
  const full = stretches.filter((stretch) => stretch.parts.filter(textOf).length > 1);
  return full.length * 2 > stretches.length ? stretches : [];
}

export const familiesIn = memoByPart((root: Part): ListFamily[] => {
  const ancestries = ancestriesIn(root);
  const byPath = new Map<string, ListFamily[]>();
  /** The family at this path whose records are like `sample`. It is begun as `fresh` if there is none. */
  const familyFor = (path: string, fresh: ListFamily, sample?: Part): ListFamily => {
    const known = byPath.get(path) ?? [];
    const family = known.find(({ runs }) => !sample || areAlike(runs[0]?.items[0]?.part as Part, sample)) ?? fresh;
    if (family === fresh) byPath.set(path, [...known.slice(-MAX_KINDS * 8), fresh]);
    return family;
  };
  const visit = (container: Part, outer: Part | undefined, path: string): void => {
    const ancestry = ancestries.get(container) ?? NO_ANCESTRY;
    const addTable = (kind: ListFamily['kind'], table: TableContent | undefined): void => {
      if (!table) return;
      const family = familyFor(`${kind} ${table.columns.join('|')}`, { kind, columns: table.columns, runs: [] });
      family.runs.push({ items: itemsOf(table, ancestry), container, outer, ancestry });
    };
    /** Each record is under its own headings, or all are under those of `lead`. A new heading begins a new run. */
    const addRecords = (kind: ListFamily['kind'], key: string, parts: Part[], lead: Part | undefined): void => {
      const [sample] = parts;
      if (!sample) return;
      const { runs } = familyFor(`${key} ${sample.tag}`, { kind, runs: [] }, sample);
      let run: ItemRun | undefined;
      for (const part of parts) {
        const over = (ancestries.get(lead ?? part) ?? NO_ANCESTRY).headings;
        // A record's own label is not a heading over it.
        const headings = over[0]?.text === part.name ? over.slice(1) : over;
        if (!run || run.ancestry.headings[0] !== headings[0]) {
          run = { items: [], container, outer, ancestry: { ...ancestry, headings } };
          runs.push(run);
        }
        run.items.push({ part, group: headings[0]?.text });
      }
    };
    addTable('table', container.table);
    addTable('columns', container.table && transposed(container.table));
    const children = childrenOf(container);
    const kinds = kindsAmong(children);
    for (const members of kinds)
      addRecords('cards', path, members, members[0]?.heading === undefined ? undefined : members[0]);
    for (const [order, leads] of leadsAmong(children, kinds).entries()) {
      const isRepeated = leads.length > 1 || leads[0]?.tag === 'dt' || leads[0]?.heading;
      if (!isRepeated || leads.length >= children.length || leads.length > MAX_STRETCHES) continue;
      addRecords('stretches', `${path} ${order}`, stretchesOf(container, leads), leads[0]);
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
