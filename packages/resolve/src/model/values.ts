// Turns a value that the model gave into a template, so that it follows the parameters and is never stored.
import { fill, literal, MASK, placeholder, placeholdersIn, plainText } from '@engram/base';
import { LETTER_OR_DIGIT, occurrences } from '@engram/protocol/text';
import { type Instruction, spanOf } from '../instruction.js';

/** `invented`: some of it is the model's own text. */
export type ReadValue = { template: string; invented: boolean } | { feedback: string };

/** Where the instruction's own words say `text`, outside any placeholder. */
function findSpan(template: string, text: string): string | undefined {
  const words = template.replace(/\{\{[^{}]+\}\}/g, (found) => '\0'.repeat(found.length));
  const [whole] = occurrences(words, text, { apartFrom: LETTER_OR_DIGIT });
  const at = whole ?? (/^[ -~]*$/.test(text) ? -1 : words.indexOf(text));
  return at < 0 ? undefined : spanOf(at, at + text.length);
}

export function readValue(value: string, { template, params }: Instruction): ReadValue {
  const names = Object.keys(params);
  const advice =
    names.length > 0
      ? `Use one of ${names.map(placeholder).join(', ')} exactly as written.`
      : 'The instruction has no placeholders.';
  const equal = names.filter((name) => plainText(params[name]) === value);
  if (equal.length > 1) return { feedback: `A value could be either of two placeholders. ${advice}` };
  // Models drop the braces, or use those of another language. A bare number is a number.
  const bare = /^[\s"'{$%<[]*([^"'{}%<>[\]\s]+)[\s"'}%>\]]*$/.exec(value)?.[1];
  const meant =
    equal[0] ??
    names.find((name) => name === bare && (bare !== value || !/^\d+$/.test(name) || !findSpan(template, value)));
  if (meant !== undefined) return { template: placeholder(meant), invented: false };
  if (value.includes(MASK) || placeholdersIn(value).some((name) => !names.includes(name)))
    return { feedback: `A value holds a placeholder that the instruction does not have. ${advice}` };
  if (names.length > 0 && /\{\{|\}\}/.test(fill(value, () => '')))
    return { feedback: `A value holds a broken placeholder. ${advice}` };

  let invented = false;
  const parts = value.split(/(\{\{[^{}]+\}\})/).map((part, index) => {
    const isPlaceholder = index % 2 === 1;
    if (isPlaceholder) return part;
    if (!/[\p{L}\p{N}]/u.test(part)) return literal(part);
    const [, before = '', core = '', after = ''] = /^(\s*)(.*?)(\s*)$/s.exec(part) ?? [];
    const span = findSpan(template, core);
    invented ||= span === undefined;
    return span ? before + span + after : literal(part);
  });
  return { template: parts.join(''), invented };
}
