// A replay leaves the caret at the end of a field. So it cannot repeat a command, such as Bold, that acts on a selection.
import { drawsText } from '../read/editors.js';
import { formattingIn, typedText } from '../read/rich-text.js';
import { isInput } from '../read/roles.js';
import { contains, focused } from '../tree.js';
import { fieldAt } from './event-targets.js';
import { unsupported } from './reports.js';

/** `head` and `tail` are the text on either side of the selection. */
let watched: { field: Element; content: string; head: string; tail: string } | undefined;

const contentOf = (field: Element): string => `${formattingIn(field)} ${typedText(field)}`;
const unspaced = (text: string): string => text.replace(/\s/g, '');

function textAround(field: Element): [head: string, selected: string, tail: string] | undefined {
  if (field instanceof HTMLTextAreaElement) {
    const { value, selectionStart: start, selectionEnd: end } = field;
    return [value.slice(0, start), value.slice(start, end), value.slice(end)];
  }
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  if (!range || !field.contains(range.commonAncestorContainer)) return undefined;
  const [head, tail] = [new Range(), new Range()];
  for (const each of [head, tail]) each.selectNodeContents(field);
  head.setEnd(range.startContainer, range.startOffset);
  tail.setStart(range.endContainer, range.endOffset);
  return [String(head), String(range), String(tail)];
}

/** Call before a click on `target`, or before a key that is a command. */
export function watchSelection(target?: Element): void {
  const field = fieldAt(focused());
  if (target && contains(field ?? watched?.field ?? target, target) && (field || watched))
    return void forgetSelection();
  const around = field && !isInput(field) && !drawsText(field) ? textAround(field)?.map(unspaced) : undefined;
  const [head = '', selected, tail = ''] = around ?? [];
  if (field && (selected || tail)) watched = { field, content: contentOf(field), head, tail };
}

/** A field that has been emptied, or given another text altogether, has not been edited at its selection. */
export function checkSelection(): void {
  if (!watched?.field.isConnected || contentOf(watched.field) === watched.content) return;
  const { field, head, tail } = watched;
  const text = unspaced(typedText(field));
  watched = undefined;
  if (text !== '' && text.includes(head) && text.includes(tail))
    unsupported('it used a command on a selection, or in the middle of a text');
}

/** Call when the field is typed in, which accounts for its change. */
export function forgetSelection(): void {
  watched = undefined;
}
