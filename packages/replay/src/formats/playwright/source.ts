// Writes JavaScript. Text from a page or a user enters a script only through these functions.
import { CURRENT, itemOf } from '../../program/lists.js';
import { isDerived } from '../../trace/trace.js';
import type { TemplatePart } from '../export-context.js';

/** Line breaks, lone surrogates, and the bidirectional controls that make source read differently from how it runs. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

function escaped(text: string, special: RegExp): string {
  return text
    .replace(special, '\\$&')
    .replace(UNPRINTABLE, (mark) => (mark === '\n' ? '\\n' : `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`));
}

export function string(text: string): string {
  return `'${escaped(text, /['\\]/g)}'`;
}

export function comment(text: string): string {
  return `// ${text.replace(UNPRINTABLE, ' ')}`;
}

function member(object: string, key: string): string {
  return /^[a-z_]\w*$/i.test(key) ? `${object}.${key}` : `${object}[${string(key)}]`;
}

/** In a loop, `at` is the index of the current item. */
export function variable(name: string): string {
  const item = itemOf(name);
  if (item) return `${member('vars', item.list)}[${item.number === CURRENT ? 'at' : item.number - 1}]`;
  return isDerived(name) ? member('derived', name.slice(1).replaceAll(':', '_')) : member('vars', name);
}

export const indented = (lines: string[]): string[] => lines.map((line) => line && `  ${line}`);

/** A string, a variable or a template literal. `encoder` names a function to call on each variable in a template. */
export function expression(pieces: TemplatePart[], encoder?: string): string {
  const valueFor = (name: string): string => (encoder ? `${encoder}(${variable(name)})` : variable(name));
  const [first] = pieces;
  if (pieces.every((piece) => typeof piece === 'string')) return string(pieces.join(''));
  if (pieces.length === 1 && typeof first === 'object') return variable(first.variable);
  const parts = pieces.map((piece) =>
    typeof piece === 'string' ? escaped(piece, /[`\\]|\$(?=\{)/g) : `\${${valueFor(piece.variable)}}`,
  );
  return `\`${parts.join('')}\``;
}
