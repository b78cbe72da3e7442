// A list variable, as one plain variable for each of its items: `2:tags` is the second of `tags`.
import { invalidArgument, plainText, type Variable, type Variables } from '@engram/base';

/** A task's variables may also be lists. */
export type TaskVariables = Readonly<Record<string, Variable | readonly (string | number)[]>>;

/** The bound of every loop. */
export const MOST_ITEMS = 200;
/** In a loop, this number stands for the item whose turn it is. */
export const CURRENT = 0;

export function itemName(list: string, number: number): string {
  return `${number}:${list}`;
}

export function itemOf(name: string): { list: string; number: number } | undefined {
  const [, number, list] = /^(\d+):(.+)$/.exec(name) ?? [];
  return list === undefined ? undefined : { list, number: Number(number) };
}

/** The name by which the caller knows a variable. */
export function givenName(name: string): string {
  return itemOf(name)?.list ?? name;
}

/** Such as `tags[2]`, or `tags[]` for each item in turn. */
export function nameInWords(name: string): string {
  const item = itemOf(name);
  if (item?.list.startsWith('@')) return item.list;
  return item ? `${item.list}[${item.number === CURRENT ? '' : item.number}]` : name;
}

export function itemsOf(variables: Variables, list: string): string[] {
  const items: string[] = [];
  while (Object.hasOwn(variables, itemName(list, items.length + 1)))
    items.push(plainText(variables[itemName(list, items.length + 1)]) ?? '');
  return items;
}

export function listsIn(names: string[]): string[] {
  return [...new Set(names.flatMap((name) => itemOf(name)?.list ?? []))];
}

/** An empty list is a blank. */
function itemVariables(name: string, list: readonly unknown[]): [string, Variable][] {
  if (list.length > MOST_ITEMS)
    throw invalidArgument(
      `the list "${name}" has ${list.length} items, and a task takes up to ${MOST_ITEMS}`,
      'Nothing was done. Run the task once for each part of the list.',
    );
  if (list.length === 0) return [[name, '']];
  return Array.from(list, (item, index) => {
    if (typeof item === 'string' || typeof item === 'number') return [itemName(name, index + 1), item];
    throw invalidArgument(
      `item ${index + 1} of the list "${name}" is neither a string nor a number`,
      'For items that have several fields, pass a list for each field.',
    );
  });
}

export function withItems(variables: TaskVariables): Variables {
  return Object.fromEntries(
    Object.entries(variables).flatMap(([name, value]) =>
      Array.isArray(value) ? itemVariables(name, value) : [[name, value as Variable]],
    ),
  );
}

/** A copy of any part of a trace, in which item `from` of the lists has become item `to`, also in what is derived from it. */
export function withItem<T>(value: T, lists: readonly string[], from: number, to: number): T {
  const renamed = (name: string): string => {
    const list = lists.find((each) => name.replace(/^@[^:]*:/, '') === itemName(each, from));
    return list === undefined ? name : name.slice(0, -itemName(list, from).length) + itemName(list, to);
  };
  const copy = (part: unknown): unknown => {
    if (typeof part === 'string')
      return renamed(part).replace(/\{\{\{\{|\{\{([^{}]+)\}\}/g, (all, name) => (name ? `{{${renamed(name)}}}` : all));
    if (Array.isArray(part)) return part.map(copy);
    if (typeof part !== 'object' || part === null) return part;
    return Object.fromEntries(Object.entries(part).map(([key, inner]) => [renamed(key), copy(inner)]));
  };
  return copy(value) as T;
}
