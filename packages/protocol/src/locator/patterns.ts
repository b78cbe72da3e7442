// Writes the regular expressions that Playwright takes in place of a text.
import { hasFixedNumber, LONGEST_PATTERN } from '../text/text.js';

/** Escapes in hexadecimal, since Playwright would take a quote or a `>` in a pattern for part of its selector. */
function escapePattern(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, (mark) => `\\x${mark.charCodeAt(0).toString(16)}`);
}

/** The whole text in any case, with any punctuation around it. `undefined` if it is too long for a pattern. */
export function loosePattern(text: string): RegExp | undefined {
  if (text.length > LONGEST_PATTERN) return undefined;
  return new RegExp(`^[^\\p{L}\\p{N}]*${escapePattern(text)}[^\\p{L}\\p{N}]*$`, 'iu');
}

/**
 * For `Inbox (3)`, a pattern for `Inbox` with any count or none. `undefined` unless `name` is `stem` and then a count:
 * the number in `Dune (1984)` says which record it is.
 */
export function countPattern(stem: string, name: string): string | undefined {
  if (stem === name || !name.startsWith(stem) || hasFixedNumber(name) || stem.length > LONGEST_PATTERN)
    return undefined;
  const count = /[)\]]$/.test(name) ? '[(\\[]\\d[^)\\]]*[)\\]]' : '\\d[\\d,.]*[+kK]?';
  return `^${escapePattern(stem)}(?: ?${count})?$`;
}
