// Splits what an element shows into the pieces of text that a person would read as separate.

import { isWorded, squash } from '@engram/protocol/text';
import { HIGHLIGHT_SELECTOR, ICON_LIGATURE_CLASS, wordSet } from '@engram/protocol/words';
import { memo } from '../memo.js';
import { childNodesOf, classOf, hasTextNode, isElement, isTextNode } from '../tree.js';
import { editorsBySurface } from './editors.js';
import { isControl, roleOf } from './roles.js';
import { displayOf, isRendered, styleOf } from './visibility.js';

export interface Piece {
  text: string;
  /** The element that holds the text directly. */
  holder: Element;
  /** The control that the text is part of. */
  control: Element | undefined;
  /** Several pieces on one line, read together: `Order` and `100`. */
  joined: boolean;
}

const FORMATTING = wordSet('b strong i em mark u s sub sup code bdi abbr wbr font span');
const MOST_CUTS = 12;

export function isLigature(element: Element): boolean {
  return ICON_LIGATURE_CLASS.test(classOf(element));
}

/** Whether the element only formats part of a line of text. */
export function isInlineText(element: Element): boolean {
  if (!FORMATTING.has(element.localName) || element.childElementCount > 0 || displayOf(element) !== 'inline')
    return false;
  return !isControl(element) && !isLigature(element);
}

/** A search marks what it found, and may wrap the rest of the text too: `<mark>Ann</mark><span>a</span>`. */
function isCutByHighlight(element: Element): boolean {
  const isCut = (node: Node | null): boolean =>
    node !== null && isElement(node) && (!classOf(node) || node.matches(HIGHLIGHT_SELECTOR)) && isInlineText(node);
  const isHighlight = (child: Element): boolean =>
    child.matches(HIGHLIGHT_SELECTOR) && isCut(child) && (isCut(child.previousSibling) || isCut(child.nextSibling));
  const { children } = element;
  return children.length > 1 && children.length < MOST_CUTS && [...children].some(isHighlight);
}

/** Whether a word runs across an edge of the element, as in `<b>Ann</b>a`. */
export function isMidWord(element: Element): boolean {
  const touches = (node: Node | null, edge: RegExp): boolean => isTextNode(node) && edge.test(node.data);
  const text = element.textContent ?? '';
  return (
    (touches(element.previousSibling, /\p{L}$/u) && /^\p{L}/u.test(text)) ||
    (touches(element.nextSibling, /^\p{L}/u) && /\p{L}$/u.test(text))
  );
}

/** Emphasis belongs to the text around it. An element with a class is a separate piece, unless it is part of a word. */
function isFormatting(element: Element): boolean {
  if (!isInlineText(element)) return false;
  return !classOf(element) || element.matches(HIGHLIGHT_SELECTOR) || isMidWord(element);
}

/** A field's content is its value, not the page's text. */
export function holdsValue(element: Element): boolean {
  return (
    element.localName === 'select' ||
    element.localName === 'textarea' ||
    roleOf(element) === 'textbox' ||
    (element.localName === 'div' && editorsBySurface().has(element))
  );
}

/** An element's children, with each run of its own text merged into one string. */
export const partsOf = memo((element: Element): (string | Element)[] => {
  const nodes = childNodesOf(element);
  const shows = (): boolean =>
    styleOf(element).visibility === 'visible' && !element.matches('details:not([open]),iframe');
  const flows = (hasTextNode(nodes) || isCutByHighlight(element)) && shows();
  const parts: (string | Element)[] = [];
  const extend = (text: string): void => {
    if (typeof parts.at(-1) === 'string') parts[parts.length - 1] += text;
    else parts.push(text);
  };
  for (const node of nodes) {
    if (isTextNode(node)) extend(flows ? node.data : ' ');
    else if (!isElement(node) || !isRendered(node)) continue;
    else if (flows && isFormatting(node)) extend(node.textContent ?? '');
    else parts.push(node);
  }
  return parts;
});

/** The first `limit` or so pieces in `root`, leaving out the subtrees for which `skip` holds. */
export function piecesIn(root: Element, limit = 60, skip?: (element: Element) => boolean): Piece[] {
  const pieces: Piece[] = [];
  /** Gives the element's text if it is all on one line. */
  const visit = (holder: Element, outerControl: Element | undefined): string | undefined => {
    const control = isControl(holder) ? holder : outerControl;
    let line: string | undefined = '';
    let parts = 0;
    for (const part of partsOf(holder)) {
      if (pieces.length >= limit) return undefined;
      let text: string | undefined;
      if (typeof part === 'string') {
        text = part;
        if (squash(part)) pieces.push({ text: squash(part), holder, control, joined: false });
      } else if (!skip?.(part) && !holdsValue(part) && !isLigature(part)) {
        text = visit(part, control);
        if (isControl(part) && roleOf(part) !== 'link') continue;
        if (part.localName === 'br' || !/^inline|^contents$/.test(displayOf(part)))
          text = text === '' ? ' ' : undefined;
      } else continue;
      if (text && isWorded(text)) parts++;
      line = line === undefined || text === undefined ? undefined : line + text;
    }
    if (line && parts > 1) pieces.push({ text: squash(line), holder, control, joined: true });
    return line;
  };
  visit(root, undefined);
  return pieces;
}

/** Whether any of those pieces passes. The first mostly does, which spares reading the others. */
export function hasPiece(
  root: Element,
  limit: number,
  test: (piece: Piece) => boolean,
  skip?: (element: Element) => boolean,
): boolean {
  const first = piecesIn(root, 1, skip);
  return first.some(test) || (first.length > 0 && piecesIn(root, limit, skip).some(test));
}

/** The text of `root`, with a space between its pieces. */
export function textIn(root: Element, limit = 60, skip?: (element: Element) => boolean): string {
  return piecesIn(root, limit, skip)
    .flatMap((piece) => (piece.joined ? [] : piece.text))
    .join(' ');
}

/** The text that the element holds directly. */
export function ownText(element: Element): string {
  const runs = partsOf(element).filter((part) => typeof part === 'string');
  return squash(runs.join(' '));
}
