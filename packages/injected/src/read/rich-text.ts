// What an editor that is made of elements holds, beyond the plain text that a fill can give it.
import { heldValue } from './state.js';

/** Lines, and the spans that an editor wraps or colours text in by itself. */
const PLAIN = 'p,div,span:not([style],[contenteditable=false])';

function isRich(field: Element): boolean {
  return (field as HTMLElement).isContentEditable === true;
}

/** The tags of its emphasis, links, lists, pictures and the like. */
export function formattingIn(field: Element): string[] {
  const shows = (node: Element): boolean =>
    node.matches('br')
      ? Boolean(node.nextSibling?.textContent)
      : Boolean(node.textContent?.trim()) || node.matches('img[src],hr');
  const nodes = isRich(field) ? [...field.querySelectorAll(`:not(${PLAIN})`)] : [];
  return nodes.filter((node) => shows(node) && !node.closest('[aria-hidden=true]')).map(({ localName }) => localName);
}

/** A field's text as it would be typed. Rendered text has an empty line between paragraphs, which Enter does not make. */
export function typedText(field: Element): string {
  if (!isRich(field)) return heldValue(field);
  const blocks = [...field.childNodes];
  const hasParagraphs = blocks.length > 0 && blocks.every((block) => block instanceof HTMLParagraphElement);
  const lines = hasParagraphs ? blocks.map((block) => heldValue(block).replace(/\n$/, '')) : [heldValue(field)];
  return lines.join('\n').replaceAll('\u00a0', ' ').replace(/\n+$/, '');
}
