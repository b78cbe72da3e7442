// The outline for one who must follow a page from it alone. A sentence or a piece of code stands whole, and a field says
// what the browser shows beside it.
import type { OutlineNode } from '@engram/protocol';
import { squash } from '@engram/protocol/text';
import { handleOf, nodeOf, scrub } from '../handles.js';
import { holdsValue, isLigature, ownText, partsOf } from '../read/pieces.js';
import { isControl, isInput, roleOf } from '../read/roles.js';
import { isSecretField } from '../read/secret-fields.js';
import { linkUrlOf } from '../read/urls.js';
import { displayOf } from '../read/visibility.js';

function runsOn(element: Element): boolean {
  const isText = !isControl(element) || roleOf(element) === 'link';
  return isText && displayOf(element) === 'inline' && !holdsValue(element) && !isLigature(element);
}

/** The outermost element in whose running text this one stands, which may be itself. */
function passageOf(element: Element): Element {
  let passage = element;
  for (let at = element; runsOn(at) && at.parentElement && at.parentElement.localName !== 'label'; ) {
    at = at.parentElement;
    if (at.matches('pre,code') || ownText(at)) passage = at;
  }
  return passage;
}

function runningText(element: Element): string {
  return partsOf(element)
    .map((part) =>
      typeof part === 'string' ? part : runsOn(part) && part.localName !== 'br' ? runningText(part) : ' ',
    )
    .join('');
}

function besideField(field: Element): Record<string, string> {
  const files = isInput(field) ? [...(field.files ?? [])].map(({ name }) => name).join(', ') : '';
  const { validationMessage = '' } = field as HTMLInputElement;
  // The browser's own bubble is in no DOM. Its words may quote the value.
  const isRejected = validationMessage !== '' && field.matches(':user-invalid');
  const invalid = isRejected && (isSecretField(field) ? 'true' : scrub(validationMessage));
  return { ...(files && { value: scrub(files) }), ...(invalid && { invalid }) };
}

export function legible(nodes: OutlineNode[], passages: Map<Element, OutlineNode> = new Map()): OutlineNode[] {
  return nodes.flatMap((node) => {
    if (node.children?.length) node.children = legible(node.children, passages);
    const element = node.handle === undefined ? undefined : nodeOf(node.handle);
    if (!element) return node.children?.length === 0 ? [] : node;
    if (node.details) Object.assign(node.details, besideField(element));
    // The outline leaves a query out, and what is left must not pass for the whole address.
    if (node.details?.href && linkUrlOf(element)?.includes('?')) node.details.href += '?…';
    if (node.role !== 'text') return node;

    const passage = passageOf(element);
    // What can be clicked keeps a line of its own, as a link does.
    if (!ownText(element) || (passage !== element && node.flags?.includes('clickable'))) return node;
    const first = passages.get(passage);
    if (first && passage === element) first.flags = node.flags;
    if (first) return [];
    passages.set(passage, node);
    if (passage.childElementCount === 0) return node;
    return Object.assign(node, { name: scrub(squash(runningText(passage))), handle: handleOf(passage) });
  });
}
