import { LOADING_TEXT } from '../words/messages.js';
import type { Content, Part } from './part.js';

const texts = new WeakMap<Part, string>();

/** Whether it is a plain button. One with several texts is an accordion's header, and its text is data. */
export function isTool(content: Content): boolean {
  return typeof content !== 'string' && content.role === 'tool' && (content.parts ?? []).filter(textOf).length < 2;
}

function joined(contents: Content[]): string {
  let text = '';
  for (const each of contents) {
    if (typeof each === 'string') text += each;
    // A superscript number is a power or a footnote, so it must not be read as one more digit.
    else if (each.tag === 'sup' && /\d ?$/.test(text) && /^\d/.test(textOf(each)))
      text = `${text.trimEnd()}^${textOf(each)}`;
    else text += each.inline ? textOf(each) : ` ${textOf(each)} `;
  }
  return text.replace(/ {2,}/g, ' ').trim();
}

/** The text as a person reads it. Buttons, and words for screen readers, count only where there is nothing else. */
export function textOf(content: Content): string {
  if (typeof content === 'string') return content.trim();
  const { parts = [], table } = content;
  const [only] = parts;
  if (parts.length === 1 && only !== undefined) return textOf(only);
  let text = texts.get(content);
  if (text !== undefined) return text;
  const said = parts.filter((each) => typeof each === 'string' || !(each.unseen || isTool(each)));
  text = table
    ? [...table.columns, ...table.rows].flatMap((row) => row.map((cell) => textOf(cell ?? ''))).join(' ')
    : joined(said) || joined(parts);
  texts.set(content, text);
  return text;
}

/** Whether anything in it says that its content is still to come. */
export function isLoading(content: Content | null): boolean {
  if (typeof content === 'string') return content.length < 50 && LOADING_TEXT.test(content.trim());
  if (!content || content.unseen || content.role === 'tool') return false;
  return content.role === 'busy' || (content.parts ?? content.table?.rows.flat() ?? []).some(isLoading);
}

/** A header gains and loses an arrow as its column is sorted. */
export function withoutSortArrows(text: string): string {
  return text.replace(/\s*[▲▼△▽▴▾↑↓⇅↕]+\s*/g, '');
}
