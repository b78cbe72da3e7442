// An outline as text: one line a node.
import type { OutlineNode } from '@engram/protocol';

export interface Line extends Omit<OutlineNode, 'children'> {
  ref?: string;
  /** Its number in the whole outline, for a reader who can ask for the lines from there on. */
  at?: number;
  /** In place of `-`. */
  bullet?: string;
  children?: Line[];
}

/** The role of a line that stands for others. Its name says how many. */
export const FOLD = '…';

/** Page text cannot end its line, pass for a ref, or close the fence around the page. */
function quoted(text: string, limit: number): string {
  const cut = text.length > limit ? `${[...text].slice(0, limit).join('')}…` : text;
  return JSON.stringify(cut)
    .replace(/\[(?=\s*ref\s*=)/gi, '(')
    .replace(/<(?=\/?\s*page)/gi, '‹');
}

function renderLine(
  { role, name, ref, flags = [], details = {}, bullet = '-' }: Line,
  depth: number,
  textLimit: number,
): string {
  const indent = '  '.repeat(depth);
  if (role === FOLD) return `${indent}${bullet} ${FOLD} ${name}`;
  const marks = [
    ...(ref ? [`ref=${ref}`] : []),
    ...flags,
    ...Object.entries(details).map(
      ([key, text]) => `${key}=${quoted(text, textLimit === Infinity ? 1000 : Math.min(textLimit, 100))}`,
    ),
  ];
  return `${indent}${bullet} ${[role, ...(name || ref ? [quoted(name, textLimit)] : []), ...marks.map((mark) => `[${mark}]`)].join(' ')}`;
}

export function render(lines: readonly Line[], textLimit: number, depth = 0): string {
  return lines
    .map(
      (line) =>
        renderLine(line, depth, textLimit) +
        (line.children?.length ? `\n${render(line.children, textLimit, depth + 1)}` : ''),
    )
    .join('\n');
}
