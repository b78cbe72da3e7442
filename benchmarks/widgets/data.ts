// What the pages hold at first. The pages and the checks both read it.

export type Ship = Record<string, string> & { name: string };

/** What a page's widgets say that they hold, through their own APIs. */
export interface WidgetState {
  ships?: Ship[];
  recalled?: string[];
  text?: string;
  form?: { port: string; agent: string; tags: string[]; due?: string; origin: string };
}

/** The first is pinned, and the last is too far right to be rendered at first. */
export const COLUMNS = ['Name', 'Port', 'Action', ...'ABCDEFGHIJKL'.split('').map((hold) => `Hold ${hold}`), 'Remark'];
export const PORTS = ['Bergen', 'Cadiz', 'Genoa', 'Genoa West', 'Split'];
export const AGENTS = ['Ada Moreno', 'Bo Lindqvist', 'Cy Okafor', 'Di Varga'];
export const TAGS = ['bulk', 'chilled', 'fragile', 'urgent'];
export const LONG_TEXT: string = Array.from({ length: 200 }, (_, at) => `entry ${at + 1} of the log`).join('\n');

export const keyOf = (column: string): string => column.toLowerCase().replace(' ', '');

export function ships(): Ship[] {
  const names = ['Petrel', 'Osprey', 'Tern', ...Array.from({ length: 117 }, (_, at) => `Barge ${at + 4}`)];
  return names.map((name, at) => ({
    ...Object.fromEntries(COLUMNS.map((column, place) => [keyOf(column), `${at * 7 + place} t`])),
    name,
    port: PORTS[at % PORTS.length] as string,
    action: '',
    remark: 'none',
  }));
}
