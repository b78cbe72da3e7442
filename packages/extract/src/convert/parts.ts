// One part of a text that says several things, such as "Oslo, Norway".
import type { TextPart } from './conversion.js';

/** These only ever stand between two things, so numbers, dates and booleans may be split at them too. */
export const DIVIDERS: readonly string[] = ['•', '·', '|'];
const PUNCTUATION = [' — ', ' – ', ' - ', ', ', '; ', ': ', ' <', ' (', ' [', '@', '/'];
export const SEPARATORS: readonly string[] = [...DIVIDERS, ...PUNCTUATION];

const MAX_PARTS = 6;

function split(text: string, separator: string): string[] {
  const parts = text.split(separator).map((part) => part.trim());
  // The first "@" of "@scope/name@1.2.0" separates nothing.
  if (separator === '@' && text.startsWith('@')) parts.splice(0, 2, `@${parts[1]}`);
  return parts;
}

/** `undefined` if the text has another number of parts, since the same place may then hold something else. */
export function partOf(text: string, { separator, index, of }: TextPart): string | undefined {
  const parts = split(text, separator);
  return parts.length === of ? parts[index] : undefined;
}

/** The parts that all of these texts have. */
export function partsOf(texts: string[], separator: string): TextPart[] {
  const of = split(texts[0] ?? '', separator).length;
  if (of < 2 || of > MAX_PARTS || texts.some((text) => split(text, separator).length !== of)) return [];
  return Array.from({ length: of }, (_, index) => ({ separator, index, of }));
}
