// Turns a snapshot into an outline. Each part becomes a line, which the passes then shrink, from the leaves up.
import { CHOSEN, type Content, type Part, textOf } from '@engram/protocol/snapshot';
import { type DocumentOrigin, origins } from '../snapshot/read.js';
import type { Line } from './line.js';

/** The role of a line that only wraps others. No such line is left in the end. */
const WRAPPER = '';

/** A data snapshot has no ARIA roles, since recipes need none. These are close enough to read it by. */
const TAG_ROLES: Record<string, string> = {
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
const PART_ROLES: Record<string, string> = { tool: 'button', dialog: 'dialog', field: 'textbox', item: 'listitem' };
/** A line of these roles gives way to its only child. */
const THIN_ROLES = new Set([WRAPPER, 'cell', 'columnheader', 'rowheader', 'listitem']);
/** And these do too if that child is a text. */
const TEXT_ROLES = new Set([...THIN_ROLES, 'heading', 'row', 'article']);

function roleOf({ aria, table, tag, role, heading, checked, href }: Part): string {
  if (aria) return aria.role;
  if (table) return 'table';
  if (heading) return 'heading';
  if (checked !== undefined) return 'checkbox';
  return tag === 'a' && !href ? WRAPPER : (TAG_ROLES[tag] ?? PART_ROLES[role as string] ?? WRAPPER);
}

/** Everything that a line says of its own part. */
function describe(part: Part): Line {
  const { aria, heading, checked, struck, marks, href, src, date, label, icon } = part;
  const flags = [
    heading && `level=${heading}`,
    checked !== undefined && (checked ? 'checked' : 'unchecked'),
    ...(aria?.states ?? []),
    part.disabled && 'disabled',
    struck && 'struck out',
    marks?.includes(CHOSEN) && 'selected',
  ];
  const details = Object.entries(aria ? { ...aria.details, date } : { href, src, date, label, icon });
  return {
    role: roleOf(part),
    name: (aria ?? part).name ?? '',
    flags: flags.filter((flag) => typeof flag === 'string'),
    details: Object.fromEntries(details.filter(([, text]) => text)) as Line['details'],
    handle: aria?.handle,
    source: part,
  };
}

function hasAttributes({ flags = [], details = {} }: Line): boolean {
  return flags.length > 0 || Object.keys(details).length > 0;
}

function onlyChild({ children = [] }: Line): Line | undefined {
  return children.length === 1 ? children[0] : undefined;
}

/** The text inside a control is already its name. */
function dropControlText(line: Line): Line {
  return line.handle === undefined ? line : { ...line, children: line.children?.filter(({ role }) => role !== 'text') };
}

/** One line is enough for a wrapper, cell or heading and the one element in it that has a handle. */
function mergeWithElement(line: Line): Line {
  const child = onlyChild(line);
  const isText = child?.role === 'text';
  if (child?.handle === undefined || !(isText ? TEXT_ROLES : THIN_ROLES).has(line.role)) return line;
  const inherited = (line.flags ?? []).filter((flag) => isText || flag !== 'clickable');
  return {
    ...child,
    role: (isText && line.role) || child.role,
    flags: [...new Set([...inherited, ...(child.flags ?? [])])],
    details: { ...line.details, ...child.details },
  };
}

/** A line that holds only plain text takes that text as its name. Any other name that it had becomes its `title`. */
function absorbText(line: Line): Line {
  const child = onlyChild(line);
  if (child?.role !== 'text' || child.handle !== undefined || hasAttributes(child)) return line;
  const details = line.name && line.name !== child.name ? { ...line.details, title: line.name } : line.details;
  return { ...line, role: line.role || 'text', name: child.name, details, children: undefined };
}

/** Drops a line that says nothing, and replaces a wrapper by its children. Those of a record stay together. */
function unwrap(line: Line, isRecord: boolean): Line[] {
  const { children = [], source } = line;
  const saysSomething = line.name !== '' || line.handle !== undefined || hasAttributes(line);
  if (children.length === 0) return saysSomething ? [{ ...line, role: line.role || 'text' }] : [];
  if (line.role !== WRAPPER) return [line];
  if (saysSomething || (isRecord && children.length > 1)) return [{ ...line, role: 'group' }];
  return isRecord ? children.map((child) => ({ ...child, source })) : children;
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

function cellLine(cell: Content | null): Line {
  const [line] = cell === null ? [] : buildOutline(typeof cell === 'string' ? cell : { ...cell, tag: 'td' });
  // An empty cell keeps the next one in its column.
  return line?.name || line?.children?.length
    ? { ...line, role: 'cell' }
    : { role: 'cell', name: '', flags: [cell === null ? 'spanned' : 'empty'] };
}

function linesIn(part: Part, origin?: DocumentOrigin): Line[] {
  const { parts = [], table } = part;
  if (table) {
    const headers = table.columns.map((names) => ({ role: 'columnheader', name: names.join(' / ') }));
    const rows = table.rows.map((row) => ({ role: 'row', name: '', source: row, children: row.map(cellLine) }));
    return [{ role: 'headers', name: '', children: headers }, ...rows];
  }
  if (isSentence(parts)) return buildOutline(textOf(part));
  const tags = parts.flatMap((each) => (typeof each === 'string' || !each.parts ? [] : each.tag));
  // A data snapshot does not say which wrappers are records, so any that shares its tag with a sibling may be one.
  const isRecord = ({ aria, tag }: Part): boolean =>
    aria ? aria.record === true : tags.length > 20 || tags.indexOf(tag) !== tags.lastIndexOf(tag);
  return parts.flatMap((each) => buildOutline(each, origin, typeof each !== 'string' && isRecord(each)));
}

export function buildOutline(content: Content, outer?: DocumentOrigin, isRecord = false): Line[] {
  if (typeof content === 'string') return content.trim() ? [{ role: 'text', name: content.trim() }] : [];
  const origin = origins.get(content) ?? outer;
  const line = { ...describe(content), origin, children: linesIn(content, origin) };
  return unwrap(absorbText(mergeWithElement(dropControlText(line))), isRecord);
}
