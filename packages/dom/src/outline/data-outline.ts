// The outline from which a model reads data. Unlike that for `act`, it keeps empty cells and whole addresses.

import { CHOSEN, type Content, type Part, type TableContent, textOf } from '@engram/protocol/snapshot';
import { fold, foldLong } from './fold.js';
import { FOLD, type Line, render } from './render.js';

export interface DataOutline {
  text: string;
  /** The parts and table rows that were left out. */
  hidden: Set<unknown>;
  /** Nothing was left out or shortened. */
  whole: boolean;
}

interface Sourced extends Line {
  source?: unknown;
  children?: Sourced[];
}

const SHORT_LIST = 40;
const ROLES: Record<string, string> = {
  a: 'link',
  img: 'img',
  ul: 'list',
  ol: 'list',
  li: 'listitem',
  tr: 'row',
  td: 'cell',
  th: 'rowheader',
  dt: 'term',
  dd: 'definition',
  table: 'table',
  iframe: 'iframe',
  article: 'article',
  nav: 'navigation',
};

function roleOf({ tag, role, heading, checked, href }: Part): string | undefined {
  if (heading) return 'heading';
  if (checked !== undefined) return 'checkbox';
  if (tag === 'a' && !href) return undefined;
  return ROLES[tag] ?? { tool: 'button', dialog: 'dialog', field: 'textbox', item: 'listitem' }[role as string];
}

function cellLine(cell: Content | null): Sourced {
  const lines = cell === null ? [] : linesOf(typeof cell === 'string' ? cell : { ...cell, tag: 'td' });
  const name = lines[0]?.name ?? '';
  // An empty cell still says which column the next one is in.
  return lines[0] && (name || lines[0].children?.length)
    ? { ...lines[0], role: 'cell' }
    : { role: 'cell', name: '', flags: [cell === null ? 'spanned' : 'empty'] };
}

/** Text with nothing in it but plain emphasis. */
function isSentence(parts: Content[]): boolean {
  const isEmphasis = (part: Part): boolean =>
    part.inline === true &&
    part.parts?.length === 1 &&
    !(part.marks || part.struck || part.name || part.date || roleOf(part));
  return (
    parts.some((each) => typeof each === 'string' && each.trim()) &&
    parts.every((each) => typeof each === 'string' || isEmphasis(each))
  );
}

function tableLines({ columns, rows }: TableContent): Sourced[] {
  const headers = columns.map((names) => ({ role: 'columnheader', name: names.join(' / ') }));
  return [
    { role: 'headers', name: '', children: headers },
    ...rows.map((row) => ({ role: 'row', name: '', source: row, children: row.map(cellLine) })),
  ];
}

function linesIn(part: Part): Sourced[] {
  const { parts = [], table } = part;
  if (table) return tableLines(table);
  if (isSentence(parts)) return linesOf(textOf(part));
  const tags = parts.flatMap((each) => (typeof each === 'string' || !each.parts ? [] : each.tag));
  const repeats = (each: Content): boolean =>
    typeof each !== 'string' && (tags.length > 20 || tags.indexOf(each.tag) !== tags.lastIndexOf(each.tag));
  return parts.flatMap((each) => linesOf(each, repeats(each)));
}

/** `isRepeated`: a sibling has the same tag, so it may be a record, whose lines are kept together. */
function linesOf(content: Content, isRepeated = false): Sourced[] {
  if (typeof content === 'string') return content.trim() ? [{ role: 'text', name: content.trim() }] : [];
  const { table, href, src, date, label, checked, struck, heading } = content;
  const children = linesIn(content);
  const [only] = children;
  const text = children.length === 1 && only?.role === 'text' && !only.details && !only.flags ? only.name : undefined;
  const name = content.name === text ? undefined : content.name;
  const details = Object.entries({
    href,
    src,
    date,
    label,
    icon: content.icon,
    title: text === undefined ? undefined : name,
  }).filter(([, value]) => value);
  const flags = [
    heading && `level=${heading}`,
    checked !== undefined && (checked ? 'checked' : 'unchecked'),
    struck && 'struck out',
    content.marks?.includes(CHOSEN) && 'selected',
  ].filter((flag) => typeof flag === 'string');
  const saysMore = Boolean(name) || details.length + flags.length > 0;
  const plainRole = text === undefined && only ? 'group' : 'text';
  const role = table ? 'table' : (roleOf(content) ?? (saysMore ? plainRole : undefined));
  if (!role)
    return isRepeated && children.length > 1
      ? [{ role: 'group', name: '', children, source: content }]
      : children.map((line) => (isRepeated ? { ...line, source: content } : line));
  if (!only && !saysMore) return [];
  return [
    {
      role,
      name: text ?? name ?? '',
      source: content,
      ...(details.length > 0 && { details: Object.fromEntries(details) as Record<string, string> }),
      ...(flags.length > 0 && { flags }),
      children: text === undefined ? children : undefined,
    },
  ];
}

function sourcesIn(lines: readonly Sourced[], found = new Set<unknown>()): Set<unknown> {
  for (const { source, children = [], role } of lines) {
    if (source && role !== FOLD) found.add(source);
    sourcesIn(children, found);
  }
  return found;
}

function hasFold(lines: readonly Line[]): boolean {
  return lines.some(({ role, children = [] }) => role === FOLD || hasFold(children));
}

/** A list of more than `mostRecords` is folded even if it would fit, since the model need not write it all out. */
export function dataOutline(body: Part, maxChars: number, focus: string, mostRecords = Infinity): DataOutline {
  const all = linesOf(body);
  const outline = ({ lines, text }: ReturnType<typeof fold>, cut: boolean): DataOutline => {
    const shown = sourcesIn(lines);
    return {
      text,
      whole: !cut && !hasFold(lines),
      hidden: new Set([...sourcesIn(all)].filter((source) => !shown.has(source))),
    };
  };
  for (const spares of [mostRecords, SHORT_LIST]) {
    const lines = foldLong(all, spares, focus);
    const text = render(lines, Infinity);
    if (text.length <= maxChars) return outline({ lines, text }, false);
  }
  return outline(fold(all, maxChars, focus), true);
}
