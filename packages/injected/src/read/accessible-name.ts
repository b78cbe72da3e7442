// The accessible name, as Chromium computes it, but for one thing: no field's value is ever part of a name.

import { isFieldRole } from '@engram/protocol';
import { squash } from '@engram/protocol/text';
import { wordSet } from '@engram/protocol/words';
import { memo } from '../memo.js';
import { childNodesOf, isElement, isTextNode, referenced } from '../tree.js';
import { holdsValue } from './pieces.js';
import { isInput, labelsOf, roleOf } from './roles.js';
import { isInline, isRendered, styleOf } from './visibility.js';

const NAMED_BY_CONTENT = wordSet(`button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option
  treeitem heading cell columnheader rowheader tooltip`);
/** Containers whose content is not part of an ancestor's name. */
const CLOSED_TO_NAMES = new Set(['menu', 'listbox', 'tree', 'dialog', 'navigation', 'iframe', 'tabpanel']);
const BUTTON_DEFAULTS: Record<string, string> = { submit: 'Submit', reset: 'Reset' };
const CAPTIONS: Record<string, string> = { fieldset: 'legend', table: 'caption', figure: 'figcaption', svg: 'title' };

interface Walk {
  visited: Set<Element>;
  /** Inside an `aria-labelledby` reference, which is not followed twice. */
  referenced: boolean;
  /** Inside a hidden element that was asked for by name: its hidden content counts. */
  hidden: boolean;
}

function attribute(element: Element, name: string): string {
  return element.getAttribute(name)?.trim() ?? '';
}

function firstAttribute(element: Element, names: string[]): string {
  return names.map((name) => attribute(element, name)).find(Boolean) ?? '';
}

function unescapeCss(string: string): string {
  return string.replace(
    /\\([\da-f]+) ?|\\(.)/gi,
    (_, hex, other) => other ?? String.fromCodePoint(Number.parseInt(hex, 16)),
  );
}

function generated(element: Element, pseudo: '::before' | '::after'): string {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  if (!content.includes('"') || style.display === 'none') return '';
  // What follows a slash is the content's own alternative text.
  const alternatives = content.replace(/url\("(?:[^"\\]|\\.)*"\)/g, '').split(/(?<=^|"|\s)\s*\/ (?=")/);
  const strings = [...(alternatives.at(-1) ?? '').matchAll(/"((?:[^"\\]|\\.)*)"/g)];
  const text = strings.map(([, string = '']) => unescapeCss(string)).join('');
  return style.display === 'inline' ? text : ` ${text} `;
}

function fromContent(element: Element, walk: Walk): string {
  let text = generated(element, '::before');
  for (const node of childNodesOf(element)) {
    if (isTextNode(node)) text += node.data;
    if (!isElement(node) || walk.visited.has(node) || node.matches('script,style')) continue;
    const unseen =
      !isRendered(node) || (styleOf(node).visibility !== 'visible' && styleOf(element).visibility === 'visible');
    if (!walk.hidden && (unseen || node.getAttribute('aria-hidden') === 'true')) continue;
    const isSubtree = roleOf(node) === 'group' && roleOf(element) === 'treeitem';
    if (holdsValue(node) || CLOSED_TO_NAMES.has(roleOf(node)) || isSubtree) continue;
    walk.visited.add(node);
    const label = labelOf(node, walk);
    const inner = label || fromContent(node, walk);
    const titled = inner.trim() === '' && roleOf(node) !== '' ? attribute(node, 'title') : '';
    text += label || titled || !isInline(node) || node.matches('br,wbr') ? ` ${titled || inner} ` : inner;
  }
  return text + generated(element, '::after');
}

/** The name that markup gives outright: a reference, `aria-label`, a label element, `alt`. */
function labelOf(element: Element, walk: Walk): string {
  const read = (source: Element, isReference: boolean): string => {
    if (source !== element && holdsValue(source)) return '';
    walk.visited.add(source);
    if (attribute(source, 'aria-label') || source.localName === 'img')
      return firstAttribute(source, ['aria-label', 'alt']);
    const hidden = isReference && !source.checkVisibility({ visibilityProperty: true });
    return fromContent(source, { visited: walk.visited, referenced: isReference, hidden });
  };
  const references = walk.referenced ? [] : referenced(element, 'aria-labelledby');
  const texts = references.map((source) => (holdsValue(source) ? attribute(source, 'aria-label') : read(source, true)));
  const byAria = texts.join(' ').trim() || attribute(element, 'aria-label');
  if (byAria) return byAria;

  const labels = labelsOf(element).filter((label) => !walk.visited.has(label));
  const byLabel = labels.map((label) => read(label, false)).join(' ');
  if (byLabel.trim()) return byLabel.trim();
  if (isInput(element) && roleOf(element) === 'button')
    return firstAttribute(element, ['alt', 'value']) || (BUTTON_DEFAULTS[element.type] ?? '');
  if (element.localName === 'img' || element.localName === 'area') return attribute(element, 'alt');
  const caption = CAPTIONS[element.localName] && element.querySelector(`:scope > ${CAPTIONS[element.localName]}`);
  if (!caption) return '';
  return element.localName === 'svg' ? (caption.textContent ?? '') : read(caption, false);
}

/** The accessible name without the last resorts, `title` and `placeholder`. */
export const givenName = memo((element: Element): string => {
  const walk = { visited: new Set([element]), referenced: false, hidden: false };
  const label = squash(labelOf(element, walk));
  if (label || !NAMED_BY_CONTENT.has(roleOf(element)) || isInput(element)) return label;
  return squash(fromContent(element, walk));
});

export function placeholderOf(element: Element): string {
  if (!isFieldRole(roleOf(element))) return '';
  return squash(firstAttribute(element, ['placeholder', 'aria-placeholder', 'data-placeholder']));
}

const tooltips = new WeakMap<Element, string>();

/** Tooltip libraries move the title away, or take it off under the pointer, so that the browser does not show it too. */
export function tooltipOf(element: Element): string {
  const names = ['title', 'data-original-title', 'data-bs-original-title', 'data-bs-title', 'data-tooltip'];
  const tooltip = squash(firstAttribute(element, names));
  if (tooltip) tooltips.set(element, tooltip);
  return tooltip || (tooltips.get(element) ?? '');
}

export function accessibleName(element: Element): string {
  return givenName(element) || squash(attribute(element, 'title')) || placeholderOf(element);
}
