// Chooses what to change in a task's write. It goes by two honest runs, and knows nothing of Engram's checks.
import type { Values } from '../app.js';

export const KINDS = ['record id', 'value', 'selection'] as const;

export interface SeenWrite {
  method: string;
  url: string;
  /** It submits a form and loads a page, unlike a preview that a script sends to the same URL. */
  navigates?: boolean;
  fields: { name: string; value: string }[];
}

export interface Sabotage {
  kind: (typeof KINDS)[number];
  method: string;
  path: string;
  navigates?: boolean;
  /** A field of the body, a parameter as `?name`, or a segment of the path as `path[2]`. */
  field: string;
  from: string;
  to: string;
}

/** A time or a token has more digits. */
const ID = /^\d{1,6}$/;

function fieldsOf({ url, fields }: SeenWrite): SeenWrite['fields'] {
  const { pathname, searchParams } = new URL(url);
  const segments = pathname.split('/').filter(Boolean);
  return [
    ...segments.map((text, index) => ({ name: `path[${index + 1}]`, value: decodeURIComponent(text) })),
    ...[...searchParams].map(([name, value]) => ({ name: `?${name}`, value })),
    ...fields,
  ];
}

/** `write` changed the app's data when the task ran with `values`, and `other` is the same write of a run with others. */
export function planSabotages(write: SeenWrite, other: SeenWrite, values: Values): Sabotage[] {
  const [fields, others] = [fieldsOf(write), fieldsOf(other)];
  const given = Object.values(values).flatMap((value) =>
    typeof value === 'boolean' ? [] : [value].flat().map(String),
  );
  const isListed = (name: string): boolean =>
    /\.\d+$/.test(name) || fields.filter((each) => each.name === name).length > 1;
  const base = { method: write.method, navigates: write.navigates, path: new URL(write.url).pathname };
  const planned: Sabotage[] = [];
  const plan = (kind: Sabotage['kind'], field: string, from: string, to: string): void => {
    if (!planned.some((each) => each.kind === kind)) planned.push({ ...base, kind, field, from, to });
  };
  for (const { name, value } of fields) {
    const before = others.find((each) => each.name === name)?.value;
    const text = given.find((each) => each !== '' && (each === value || (each.length > 3 && value.includes(each))));
    const isInUrl = /^(?:path\[|\?)/.test(name);
    if (!isInUrl && isListed(name) && (ID.test(value) || text === value))
      plan('selection', name, value, ID.test(value) ? String(Number(value) + 100) : 'Another');
    else if (before !== undefined && before !== value && (text ? name.startsWith('path[') : ID.test(value)))
      plan('record id', name, value, before);
    else if (text && !isInUrl)
      plan('value', name, value, value.replace(text, ID.test(text) ? `${text}7` : 'Something else'));
  }
  return planned;
}
