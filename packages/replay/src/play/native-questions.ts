// Whether a native dialog asks what it asked at the recording.
import { fill, placeholdersIn } from '@engram/base';
import { mentions } from '@engram/protocol/text';
import { itemOf, itemsOf } from '../program/lists.js';
import type { ReplayVariables } from './variables.js';

const singular = (text: string): string => text.replace(/(?<=\d \p{L}+?)(?:s|\(s\))(?!\p{L})/gu, '');

/**
 * A question about a list's items names them in lines of their own, or counts them. Those lines must name just today's
 * items, and the count must be theirs. `plain` takes out what may differ in any question.
 */
export function asksAlike(
  template: string,
  message: string,
  inputs: ReplayVariables,
  plain: (text: string) => string,
): boolean {
  const listOf = (line: string): string | undefined =>
    placeholdersIn(line).flatMap((name) => itemOf(name)?.list ?? [])[0];
  const list = listOf(template);
  if (plain(inputs.fill(template)) === plain(message)) return true;
  if (list === undefined) return false;
  const items = itemsOf(inputs.all, list);
  const isItem = (line: string): boolean => items.some((item) => mentions(line, item));
  const [recorded, lines] = [template.split(/\n|(?<=[.?!:]) /), message.split(/\n|(?<=[.?!:]) /)];
  const count = new Set(placeholdersIn(template).filter((name) => itemOf(name))).size;
  const rest = recorded.filter((line) => !listOf(line)).map((line) => fill(line, inputs.shown));
  const wording = (some: string[], number: number): string =>
    plain(singular(some.filter((line) => /\p{L}/u.test(line)).join(' ')).replace(new RegExp(`\\b${number}\\b`), '#'));
  return (
    lines.filter(isItem).length === items.length &&
    items.every((item) => lines.some((line) => mentions(line, item))) &&
    recorded.filter(listOf).length === count &&
    wording(rest, count) ===
      wording(
        lines.filter((line) => !isItem(line)),
        items.length,
      )
  );
}
