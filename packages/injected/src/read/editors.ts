// Editors that draw their own text. They take keys through an `EditContext`, or through a text area that nobody sees.
import { markupMemo, memo } from '../memo.js';
import { focused, lineage, queryAll } from '../tree.js';

/** A field of this size shows no text. */
const TINY = 4;
const LEVELS = 4;
/** An editor leaves an empty element of at least this height in place of the lines that it has not drawn. */
const SMALLEST_GAP = 60;

const NO_EDITORS_OWN = '[contenteditable],iframe,label,form,table,h1,h2,h3';
const IS_MAC = globalThis.navigator?.platform.startsWith('Mac');
const KEY_CODES = { a: 65, End: 35, ArrowDown: 40 };

const ownEvents = new WeakSet<Event>();

export function hasEditContext(element: Element): boolean {
  return Boolean((element as { editContext?: unknown }).editContext);
}

function isTiny(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return Math.min(width, height) <= TINY;
}

/** The box in which the text is drawn, if the element only takes an editor's keys. */
export const surfaceOf = memo((element: Element): Element | undefined => {
  if (element.localName !== 'textarea' && !hasEditContext(element)) return undefined;
  const [, parent] = lineage(element, 2);
  const isLifted = (at: Element): boolean => getComputedStyle(at).position === 'absolute' && isTiny(at);
  const isUnseen = hasEditContext(element)
    ? isTiny(element)
    : isLifted(element) || (parent !== undefined && isLifted(parent));
  const takesKeys = !element.matches('[readonly],[aria-hidden=true],[tabindex="-1"]') && element.checkVisibility();
  const surface =
    isUnseen && takesKeys
      ? lineage(element, LEVELS).find((at) => at !== element && !isTiny(at) && !isTiny(at.parentElement ?? at))
      : undefined;
  // A hidden field may also be the backing of a visible editor beside it, a trap for robots, or a means to copy.
  if (!surface || getComputedStyle(surface).position === 'static' || surface.querySelector(NO_EDITORS_OWN))
    return undefined;
  const hasCaret = (box: Element): boolean => getComputedStyle(box).cursor === 'text';
  return element.matches('[aria-label],[role=textbox]') || queryAll('div', surface).some(hasCaret)
    ? surface
    : undefined;
});

const possibleEditors = markupMemo((): Element[] => queryAll('textarea,[role=textbox]'));

export const editorsBySurface = memo(
  (): Map<Element | undefined, Element> =>
    new Map(
      possibleEditors()
        .filter((field) => surfaceOf(field))
        .map((field) => [surfaceOf(field), field]),
    ),
);

/** Whether the editor's elements may hold only some of its text, or none. */
export function drawsText(field: Element): boolean {
  if (hasEditContext(field) || surfaceOf(field)) return true;
  const isGap = (line: Element): boolean => line.matches('div:empty') && line.clientHeight >= SMALLEST_GAP;
  return (field as HTMLElement).isContentEditable === true && [...field.children].some(isGap);
}

/** The lines that are drawn, without their numbers. An editor that reuses its elements holds them in any order. */
export function drawnText(field: Element): string {
  const surface = surfaceOf(field) ?? field;
  const holdsLines = (box: Element): boolean =>
    box !== field && getComputedStyle(box).cursor === 'text' && Boolean(box.textContent);
  const box = queryAll('div', surface).find(holdsLines) ?? surface;
  const lines = [...box.children].filter((line) => line !== field && getComputedStyle(line).display === 'block');
  const topOf = (line: Element): number => line.getBoundingClientRect().top;
  const shown = lines.length > 0 ? lines.sort((a, b) => topOf(a) - topOf(b)) : [box];
  // biome-ignore lint/performance/useDomNodeTextContent: line breaks exist only in rendered text
  const textOf = (line: Element): string => (line as HTMLElement).innerText.replace(/\n$/, '');
  return shown.map(textOf).join('\n').replaceAll('\u00a0', ' ');
}

/** Whether the event is one by which an editor was asked for its text. */
export function isOwnEvent(event: Event): boolean {
  return ownEvents.has(event);
}

/** Says whether the editor has taken it. */
function send(field: Element, event: Event): boolean {
  ownEvents.add(event);
  return !field.dispatchEvent(event);
}

function sendCommand(field: Element, key: keyof typeof KEY_CODES): boolean {
  const held = IS_MAC ? { metaKey: true } : { ctrlKey: true };
  return send(
    field,
    new KeyboardEvent('keydown', { key, keyCode: KEY_CODES[key], ...held, bubbles: true, cancelable: true }),
  );
}

/**
 * Has the editor select and copy all of its text, which never reaches the real clipboard. That leaves it all selected.
 * `undefined` if it takes neither command.
 */
function copiedText(field: Element): string | undefined {
  (field as HTMLElement).focus({ preventScroll: true });
  if (!sendCommand(field, 'a')) return undefined;
  const clipboardData = new DataTransfer();
  const isCopied = send(field, new ClipboardEvent('copy', { clipboardData, bubbles: true, cancelable: true }));
  const text = clipboardData.getData('text/plain').replaceAll('\r\n', '\n');
  // With nothing selected, a code editor copies its one empty line.
  return isCopied ? text.replace(/^\n$/, '') : undefined;
}

/** Offers the text as a paste, which a code editor takes as it is, with no indenting. Says whether it took it. */
export function pasteInto(field: Element, text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  return send(field, new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
}

/** All of the text of an editor that draws it. */
export function wholeText(field: Element): string {
  const { editContext } = field as { editContext?: { text: string } };
  const before = focused() as HTMLElement | null;
  const copied = copiedText(field);
  if (copied !== undefined) sendCommand(field, IS_MAC ? 'ArrowDown' : 'End');
  if (before === document.body) (field as HTMLElement).blur();
  else before?.focus({ preventScroll: true });
  return copied ?? editContext?.text ?? (field as HTMLTextAreaElement).value ?? drawnText(field);
}
