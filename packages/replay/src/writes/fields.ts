// All that a write says, in its URL and in its body, as one list of fields.
import { unescape as percentDecode } from 'node:querystring';
import { fieldsOf, type Write, type WriteField } from '@engram/dom';
import { shortDigest } from '@engram/protocol/text';

export interface KeyedField extends WriteField {
  key: string;
  /** For a segment of the path: which, from 1. */
  segment?: number;
}

/** Names hold indexes and ids, as `line-3-qty` does, and may hold page data. So a trace keeps a digest, without the numbers. */
export function keyOf(name: string): string {
  return shortDigest(name.replace(/[\da-f]{8}[\da-f-]*|\d+/gi, '0'));
}

export function keyed({ name, value }: WriteField): KeyedField {
  return { name, value, key: keyOf(name) };
}

export function urlFields(url: string): KeyedField[] {
  const { pathname, searchParams } = new URL(url);
  const segments = pathname.split('/').filter(Boolean);
  return [
    ...segments.map((text, index) => ({
      name: `path[${index + 1}]`,
      value: percentDecode(text),
      key: `/${index + 1}`,
      segment: index + 1,
    })),
    ...[...searchParams].map(([name, value]) => keyed({ name: `?${name}`, value })),
  ];
}

export async function allFields(write: Write): Promise<{ fields: KeyedField[]; isReadable: boolean }> {
  const body = await fieldsOf(write);
  return { fields: [...urlFields(write.url), ...(body ?? []).map(keyed)], isReadable: body !== undefined };
}

const MOST_KEYS = 16;

/** The keys that characterise a write. */
export function leadingKeys(fields: KeyedField[]): string[] {
  return [...new Set(fields.flatMap(({ key, segment }) => (segment ? [] : key)))].slice(0, MOST_KEYS);
}
