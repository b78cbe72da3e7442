// Which element a step is known by, given the node under the pointer. `spots.ts` says where on or beside it the pointer goes.

import { familyOf } from '@engram/protocol';
import { spelledAlike } from '@engram/protocol/text';
import { WRITE_VERB } from '@engram/protocol/words';
import { isAssigned } from '../actions/actionability.js';
import { isBlank } from '../actions/hit-test.js';
import { branchOf, hasWords } from '../actions/parts.js';
import { isText } from '../match/candidates.js';
import { editorsBySurface } from '../read/editors.js';
import { purposeOf } from '../read/icons.js';
import { looksClickable, nameOf } from '../read/names.js';
import { piecesIn, textIn } from '../read/pieces.js';
import { isControl, isSelect, roleOf } from '../read/roles.js';
import { boxOf, hasVisibleBox } from '../read/visibility.js';
import { columnOf } from '../structure/columns.js';
import { otherRecords } from '../structure/records.js';
import { headingsOver } from '../structure/sections.js';
import { classOf, closest, contains, elementAt, lineage, parentOf, queryAll } from '../tree.js';
import { recording } from './reports.js';

const TALLEST_ITEM = 120;
const RECORDS_COMPARED = 8;
const LARGEST_ICON = 48;

export function isIconSized(node: Element): boolean {
  const { width, height } = boxOf(node);
  return Math.max(width, height) <= LARGEST_ICON;
}

function controlAt(hit: Element): Element | undefined {
  const found = closest(
    hit,
    (at) => isControl(at) || Boolean((at as HTMLLabelElement).control) || editorsBySurface().has(at),
  );
  if (!found || editorsBySurface().has(found)) return found && editorsBySurface().get(found);
  // A list's options may have no role of their own.
  if (roleOf(found) === 'listbox' && !isSelect(found) && found !== hit) return undefined;
  return closest(found, 'select') ?? (isControl(found) ? found : ((found as HTMLLabelElement).control as Element));
}

/** The field that takes what is typed at the node. */
export function fieldAt(node: Element | null): Element | undefined {
  const field = node && closest(node, isControl);
  return field && familyOf(roleOf(field)) === 'textbox' && !isAssigned(field) ? field : undefined;
}

const isGiven = (text: string): boolean => recording.given.some((given) => spelledAlike(given, text));

function textsIn(box: Element): { text: string; holder: Element }[] {
  return piecesIn(box, 20).filter(({ control, joined, holder }) => !control && !joined && hasVisibleBox(holder));
}

/** The text that stands for a box: one that is a variable's value, or else its first. */
function textFor(box: Element): Element | undefined {
  const pieces = textsIn(box);
  return (pieces.find(({ text }) => isGiven(text)) ?? pieces[0])?.holder;
}

/** The text or named picture of the smallest box around the node that has one. */
function nearestText(node: Element): Element | undefined {
  const drawing = closest(node, 'svg');
  for (const at of lineage(drawing && !drawing.textContent?.trim() ? drawing : node)) {
    if (isBlank(at)) break;
    const text = isText(at) ? at : textFor(at);
    if (text) return text;
  }
  return undefined;
}

/** The box around a text that is clickable as a whole, and that has no text of its own. */
function clickableAround(text: Element): Element | undefined {
  const box = closest(text, (at) => isBlank(at) || looksClickable(at));
  return box && !isBlank(box) && !isText(box) && boxOf(box).height <= TALLEST_ITEM * 4 ? box : undefined;
}

/** Whether a text in a clickable box is its record's data, which may change, as opposed to the label of an action. */
function isData(text: Element, box: Element, title: Element, isTitleGiven: boolean): boolean {
  const [name, branch] = [nameOf(text), branchOf(text, box)];
  if (WRITE_VERB.test(name) || branch.some(purposeOf)) return false;
  const cell = branch.find((at) => roleOf(at) === 'cell' && textIn(at) === name);
  if (cell && columnOf(cell)) return true;
  const others = otherRecords(box, RECORDS_COMPARED);
  if (others.length === 0) return isTitleGiven || cell !== undefined;
  const markup = (node: Element): string => String(branchOf(node, box).map((at) => at.localName + classOf(at)));
  const isTitlesPeer = !cell && !isTitleGiven && markup(text) === markup(title);
  return !isTitlesPeer && others.some((other) => textsIn(other).every((piece) => piece.text !== name));
}

/** The element with the nearest name. `undefined` for empty space, and for a node with nothing near it to be known by. */
export function gestureTargetOf(node: Element): Element | undefined {
  const control = controlAt(node);
  if (control) return control;
  const text = nearestText(node);
  const box = text && !isGiven(nameOf(text)) && (hasWords(text) || text.matches('img')) && clickableAround(text);
  const title = box && textFor(box);
  // A row that is clickable as a whole is the same row whatever its other cells say.
  return text && box && title && isData(text, box, title, isGiven(nameOf(title))) ? title : text;
}

/**
 * Whether a step that was recorded with no proof may have been meant for something else. Such a step holds the first
 * text of a clickable box, or a variable's, wherever in the box the pointer was, and only the middle of a picture.
 */
export function mayStandForOther(element: Element, isVariable: boolean): boolean {
  const parts = (node: Element): boolean => node.childElementCount > 1 && !closest(node, 'svg');
  if (!element.textContent?.trim())
    return !isIconSized(element) && (element.matches('svg,canvas') || [element, ...queryAll('*', element)].some(parts));
  const box = clickableAround(element);
  const texts = box ? textsIn(box).map(({ holder }) => holder) : [];
  if (!box || !(isVariable || texts[0] === element)) return false;
  return texts.some(
    (text) => text !== element && clickableAround(text) === box && !isData(text, box, element, isVariable),
  );
}

/** The node under a real pointer event, inside closed shadow roots too. */
export function hitOf(event: MouseEvent): Element | undefined {
  const [first] = event.composedPath();
  if (!(first instanceof Element)) return undefined;
  if (first.localName === 'area' && event.isTrusted) return imageOf(first);
  const inner = event.isTrusted && !first.firstChild ? elementAt(event.clientX, event.clientY) : null;
  return inner && inner !== first && contains(first, inner) ? inner : first;
}

/** An area has no box, so the pointer is on the image that it maps. */
function imageOf(area: Element): Element {
  const name = closest(area, 'map')?.getAttribute('name');
  const images = queryAll('img[usemap]').filter((image) => image.getAttribute('usemap') === `#${name}`);
  return images.find((image) => image.matches(':hover')) ?? images[0] ?? area;
}

/** What something is dropped on: an item, or the heading of an area. */
export function dropTargetOf(hit: Element): Element | undefined {
  const own = controlAt(hit) ?? (isText(hit) ? hit : undefined);
  if (own) return own;
  const isItem = boxOf(hit).height <= TALLEST_ITEM && hit.childElementCount < 3 && !hit.matches('ul,ol');
  const text = isItem && textFor(hit);
  if (text) return text;
  for (const area of lineage(hit).slice(0, 3)) {
    const parent = parentOf(area);
    const heading =
      area.querySelector(':scope > :is(h1,h2,h3,h4,h5,h6,header,legend)') ??
      (parent && headingsOver(parent, area)[0]?.element);
    if (heading && heading.localName !== 'h1') return isText(heading) ? heading : textFor(heading);
  }
  return nearestText(hit);
}
