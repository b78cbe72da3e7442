// An outline as text: one line for each node.
import { FOLD, type NestedLine } from './line.js';

export interface Rendering {
  text: string;
  /** The lines that the text has. */
  shown: NestedLine[];
}

const LONGEST_DETAIL = { whole: 1000, cut: 100 };

/** Page text cannot end its line, pass for a ref, or close the fence around the page. */
function quoted(text: string, limit: number): string {
  const cut = text.length > limit ? `${[...text].slice(0, limit).join('')}…` : text;
  return JSON.stringify(cut)
    .replace(/\[(?=\s*ref\s*=)/gi, '(')
    .replace(/<(?=\/?\s*page)/gi, '‹');
}

function renderLine({ line, parents }: NestedLine, textLimit: number): string {
  const { role, name, ref, flags = [], details = {}, bullet = '-' } = line;
  const start = `${'  '.repeat(parents.length)}${bullet} ${role}`;
  if (role === FOLD) return `${start} ${name}`;
  const detailLimit = textLimit === Infinity ? LONGEST_DETAIL.whole : Math.min(textLimit, LONGEST_DETAIL.cut);
  const attributes = [
    ...(ref ? [`ref=${ref}`] : []),
    ...flags,
    ...Object.entries(details).map(
      ([key, text]) => `${key}=${quoted(text, key === 'value' ? textLimit : detailLimit)}`,
    ),
  ];
  return [start, ...(name || ref ? [quoted(name, textLimit)] : []), ...attributes.map((each) => `[${each}]`)].join(' ');
}

/** Cuts each text at `textLimit` characters. */
export function render(shown: NestedLine[], textLimit: number): Rendering {
  return { text: shown.map((line) => renderLine(line, textLimit)).join('\n'), shown };
}

/** The lines from the start that fit in `maxChars`, each with its line break. */
export function fitting(lines: NestedLine[], textLimit: number, maxChars: number): NestedLine[] {
  let length = 0;
  const end = lines.findIndex((line) => {
    length += renderLine(line, textLimit).length + 1;
    return length > maxChars;
  });
  return end < 0 ? lines : lines.slice(0, end);
}

/** A last line that says what was left out. */
export function notice(name: string): NestedLine {
  return { line: { role: FOLD, name }, parents: [] };
}
