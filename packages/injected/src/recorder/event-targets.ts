// Which element a person would say was clicked, given the node under the pointer.
import { spelledAlike } from '@engram/protocol/text';
import { isBlank } from '../actions/hit-test.js';
import { isText } from '../match/candidates.js';
import { looksClickable } from '../read/names.js';
import { piecesIn } from '../read/pieces.js';
import { isControl, isSelect, roleOf } from '../read/roles.js';
import { boxOf } from '../read/visibility.js';
import { headingsOver } from '../structure/sections.js';
import { closest, contains, elementAt, lineage, parentOf } from '../tree.js';
import { recording } from './reports.js';

const TALLEST_ITEM = 120;

function controlAt(hit: Element): Element | undefined {
  const found = closest(hit, (at) => isControl(at) || Boolean((at as HTMLLabelElement).control));
  if (!found) return undefined;
  // A list's options may have no role of their own.
  if (roleOf(found) === 'listbox' && !isSelect(found) && found !== hit) return undefined;
  return closest(found, 'select') ?? (isControl(found) ? found : ((found as HTMLLabelElement).control as Element));
}

/** The text that stands for a box: one that is a variable's value, or else its first. */
function textFor(box: Element): Element | undefined {
  const pieces = piecesIn(box, 20).filter(({ control, joined }) => !control && !joined);
  return (pieces.find(({ text }) => recording.given.some((given) => spelledAlike(given, text))) ?? pieces[0])?.holder;
}

/** `undefined` for empty space, and for an element with nothing to identify it. */
export function gestureTargetOf(node: Element): Element | undefined {
  const control = controlAt(node);
  if (control) return control;
  const hit = closest(node, 'svg') && !node.textContent?.trim() ? (closest(node, 'svg') as Element) : node;
  if (isBlank(hit)) return undefined;
  // A row that is clickable as a whole is the same row whichever cell the pointer was over.
  const clickable = closest(hit, (at) => isBlank(at) || looksClickable(at));
  const whole = clickable && clickable !== hit && !isBlank(clickable) && !isText(clickable) && textFor(clickable);
  const isOwnIcon = !hit.textContent?.trim() && hit.localName !== 'td' && hit.matches('[class],[title],[aria-label]');
  if (whole && !isOwnIcon && boxOf(clickable).height <= TALLEST_ITEM * 4) return whole;
  return (
    lineage(hit)
      .slice(0, hit.textContent?.trim() ? 1 : 4)
      .find(isText) ??
    textFor(hit) ??
    (whole || undefined)
  );
}

/** The node under a real pointer event, inside closed shadow roots too. */
export function hitOf(event: MouseEvent): Element | undefined {
  const [first] = event.composedPath();
  if (!(first instanceof Element)) return undefined;
  const inner = event.isTrusted && !first.firstChild ? elementAt(event.clientX, event.clientY) : null;
  return inner && inner !== first && contains(first, inner) ? inner : first;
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
  return isBlank(hit) ? undefined : textFor(hit);
}
