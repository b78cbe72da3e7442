// How values are compared, kept and named in a trace.

import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';

/** A shorter value can appear anywhere by chance. */
export const MIN_DISTINCTIVE_LENGTH = 3;

/** A digest for a value that must be recognised but not read. Digests are stored, so this can never change. */
export function sha(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);
}

/** Only its letters and digits, in lower case. */
export function alphanumeric(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

export function withoutSeparators(value: string): string {
  return value.replace(/[\s/.-]/g, '');
}

/** A template's own words, with a space for each placeholder. */
export function withoutPlaceholders(template: string): string {
  return template.replace(/\{\{.*?\}\}/g, ' ');
}

/** The first of `stem`, `stem2`, `stem3` and so on that is free. */
export function freeName(stem: string, isTaken: (name: string) => boolean): string {
  let name = stem;
  for (let count = 2; isTaken(name); count++) name = `${stem}${count}`;
  return name;
}

/** Whether two parts of a trace would be stored alike. */
export function isSameData(a: unknown, b: unknown): boolean {
  const [first, second] = JSON.parse(JSON.stringify([a, b]));
  return isDeepStrictEqual(first, second);
}
