// Chooses the table columns that a target is bound to.
import type { DescribeHints, Owner, OwnerKey } from '@engram/protocol';
import { hasHeader } from '@engram/protocol/match';
import { spelledAlike, withoutCount } from '@engram/protocol/text';
import { targetRole } from '../read/roles.js';
import { headersOver } from '../structure/columns.js';
import { containersOf, holds, rowOf, titleOf } from '../structure/containers.js';

export function isUnder(text: string, element: Element): boolean {
  return hasHeader(headersOver(element), text);
}

/** Whether one of the element's other owners shows just this text, and so may be what the instruction meant by it. */
export function isOwnersText(text: string, element: Element): boolean {
  return containersOf(element).some((container) => container.fields().some((field) => spelledAlike(field.text, text)));
}

/** The columns that the instruction speaks of. */
export function namedColumns(element: Element, name: string, { given, kinds }: DescribeHints): Owner[] {
  const isMeant = (text: string): boolean =>
    kinds?.includes('column') === true || !(spelledAlike(text, name) || isOwnersText(text, element));
  return [...new Set(given)]
    .filter((text) => isUnder(text, element) && isMeant(text))
    .map((text) => ({ kind: 'column', keys: [{ text }], binds: 'named' }));
}

/** A cell's text is data, which another column may hold one day. The row's own title says which row, and is no such text. */
export function columnOfValue(element: Element, name: string): Owner | undefined {
  if (targetRole(element) !== 'text') return undefined;
  const [text] = headersOver(element)?.at(-1) ?? [];
  const row = text && rowOf(element);
  if (!row || titleOf(row) === name) return undefined;
  return { kind: 'column', keys: [{ text: withoutCount(text) }], binds: 'apart' };
}

/** The column that tells the element from a look-alike in its own row, which otherwise only their order would. */
export function columnApart(element: Element, twins: Element[]): Owner | undefined {
  const headers = twins.length > 0 ? headersOver(element) : undefined;
  const row = headers && containersOf(element).find(({ kind }) => kind === 'row' || kind === 'line');
  const beside = row ? twins.filter((twin) => holds(row, twin)) : [];
  const keys = (headers ?? []).flatMap((names): OwnerKey[] => {
    const left = (name: string): number => beside.filter((twin) => isUnder(name, twin)).length;
    const [text] = names.flatMap((name) => [withoutCount(name), name]).toSorted((a, b) => left(a) - left(b));
    return text !== undefined && left(text) < beside.length ? [{ text }] : [];
  });
  return keys.length > 0 ? { kind: 'column', keys, binds: 'apart' } : undefined;
}
