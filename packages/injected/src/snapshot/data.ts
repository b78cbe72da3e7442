// A snapshot for reading data: every visible value, with the markup by which a recipe can find it again.

import { familyOf } from '@engram/protocol';
import { type Content, type Part, textOf } from '@engram/protocol/snapshot';
import { hash32, squash } from '@engram/protocol/text';
import {
  CENTS_CLASS,
  HIGHLIGHT_CLASS,
  LOADING_CLASS,
  PULSING_CLASS,
  TREND_CLASS,
  wordSet,
} from '@engram/protocol/words';
import { givenName } from '../read/accessible-name.js';
import { adjacentLabelOf } from '../read/adjacent-label.js';
import { drawsText, editorsBySurface, surfaceOf, wholeText } from '../read/editors.js';
import { iconName } from '../read/icons.js';
import { nameOf } from '../read/names.js';
import { holdsValue, isLigature, isMidWord } from '../read/pieces.js';
import { isControl, roleOf } from '../read/roles.js';
import { mask } from '../read/secret-fields.js';
import { checkedState, isDisabled } from '../read/state.js';
import { withoutCredentials } from '../read/urls.js';
import { hasVisibleBox } from '../read/visibility.js';
import { containerLabel, isBoilerplate, isDialog, isLandmark } from '../structure/sections.js';
import { childNodesOf, isElement } from '../tree.js';
import { marksOf } from './marks.js';
import { safeText, safeValue } from './part.js';
import { type CachedStyle, isShown } from './styles.js';
import { tableContent } from './table.js';
import { windowOf } from './virtual-lists.js';
import type { SnapshotReader, Visit } from './walk.js';

const NEVER_READ = /^(?:script|style|template|noscript|link|meta|datalist|canvas|video|audio|object|wbr)$/;
const EMPHASIS = /^(?:b|strong|i|em|u|span|font|mark)$/;
/** A small thing that pulses is a status light. */
const LARGEST_DOT = 24;
const LONGEST_ICON = 4000;
const ITEM_ROLES = wordSet('listitem article row option treeitem');
const TERM_ROLES = wordSet('term rowheader columnheader');

function isBusy(element: Element, role: string): boolean {
  if (element.getAttribute('aria-busy') === 'true') return true;
  if (role === 'progressbar' && !element.hasAttribute('aria-valuenow')) return true;
  const classes = element.getAttribute('class') ?? '';
  const isSkeleton = PULSING_CLASS.test(classes) && element.clientWidth > LARGEST_DOT && !element.textContent?.trim();
  return (isSkeleton || LOADING_CLASS.test(classes)) && hasVisibleBox(element);
}

function partRole(element: Element, role: string): Part['role'] {
  if (/^(?:dt|label)$/.test(element.localName)) return 'term';
  if (isLandmark(element) && role !== 'main') return isBoilerplate(element) ? 'around' : undefined;
  if (element.hasAttributes() && isBusy(element, role)) return 'busy';
  if (element.hasAttributes() && isDialog(element)) return 'dialog';
  if (role === 'button') return 'tool';
  return ITEM_ROLES.has(role) ? 'item' : TERM_ROLES.has(role) ? 'term' : undefined;
}

/** A lazy image keeps its real URL in `data-src` until it is scrolled into view. */
function imageUrl(image: HTMLImageElement): string | undefined {
  const url = image.dataset.src ?? (image.src || image.currentSrc);
  return url && !url.startsWith('data:') && URL.canParse(url, document.baseURI)
    ? withoutCredentials(new URL(url, document.baseURI).href)
    : undefined;
}

function drawingDigest(svg: Element): string | undefined {
  const markup = svg.innerHTML;
  return markup && markup.length < LONGEST_ICON ? hash32(markup).toString(36) : undefined;
}

/** Joins a price whose cents are small or raised, and may have no decimal mark: `$12<sup>99</sup>`. */
function withCents(parts: Content[]): string | undefined {
  const cents = parts.at(-1);
  if (parts.length > 4 || typeof cents !== 'object' || !cents.inline || !/^\d\d$/.test(textOf(cents))) return undefined;
  const whole = parts.slice(0, -1).map(textOf).join('');
  const isSetApart = cents.tag === 'sup' || (cents.marks?.some((mark) => CENTS_CLASS.test(mark)) ?? false);
  if (!isSetApart || !/^\p{Sc}? ?\d[\d.,]*$/u.test(whole) || !/\p{Sc}|[.,]$/u.test(whole)) return undefined;
  return `${whole}${/[.,]$/.test(whole) ? '' : /\.\d{3}$/.test(whole) ? ',' : '.'}${textOf(cents)}`;
}

/** A search's highlight, or emphasis inside a word, is not a value of its own. */
function isHighlight(element: Element, { tag, inline, parts, struck, unseen }: Part): boolean {
  if (!inline || struck || unseen || !EMPHASIS.test(tag) || parts?.length !== 1 || typeof parts[0] !== 'string')
    return false;
  return (
    tag === 'mark' || HIGHLIGHT_CLASS.test(element.className) || (!element.hasAttribute('class') && isMidWord(element))
  );
}

function toggleState(element: Element): boolean | 'mixed' | undefined {
  return roleOf(element) === '' ? undefined : checkedState(element);
}

function isRead({ element, style }: Visit): boolean {
  if (NEVER_READ.test(element.localName)) return false;
  if (element.localName === 'br' || isShown(element, style)) return true;
  // A hidden checkbox is still shown by its styled label.
  return toggleState(element) !== undefined && element.closest('label') !== null;
}

function nodesOf(element: Element): (string | Element)[] {
  const showsText = element.localName !== 'details' || element.hasAttribute('open');
  return childNodesOf(element).flatMap<string | Element>((node) =>
    isElement(node) ? node : node.nodeType === Node.TEXT_NODE && showsText ? (node as Text).data : [],
  );
}

export const DATA_READER: SnapshotReader = { isRead, nodesOf, describe };

function describe(part: Part, visit: Visit): Part {
  const { element, style } = visit;
  const { tag } = part;
  const role = roleOf(element);
  const checked = toggleState(element);
  part.role = partRole(element, role);
  if (style.inline && tag !== 'br') part.inline = true;
  if (style.struck) part.struck = true;
  if (style.unseen && checked === undefined) part.unseen = true;
  if (style.across > 0) part.across = style.across;
  if (element.hasAttributes() || tag === 'label') addAttributes(part, element, style);
  if (role !== '' && element.hasAttributes() && isControl(element) && isDisabled(element)) part.disabled = true;
  if (checked !== undefined) part.checked = checked === true;

  if (part.frame !== undefined) return part;
  if (tag === 'input' || holdsValue(element)) return fieldPart(part, editorsBySurface().get(element) ?? element);
  if ((tag === 'svg' || (part.marks && !element.firstChild)) && !part.name)
    part.icon = safeText(iconName(element) || part.marks?.find((mark) => TREND_CLASS.test(mark)));
  if (tag === 'svg' && !element.querySelector('text')) return { ...part, drawing: drawingDigest(element) };
  if (isLigature(element)) return { ...part, name: part.name ?? squash(element.textContent ?? '') };
  if (role === 'table') part.name = safeText(givenName(element));
  const table = role === 'table' ? tableContent(visit) : undefined;
  return Object.assign(part, table ?? contentOf(visit));
}

function addAttributes(part: Part, element: Element, style: CachedStyle): void {
  part.marks = marksOf(element, style.classes)?.filter((mark) => mask(mark) === mark);
  part.name ??= safeText(
    element.hasAttribute('aria-labelledby')
      ? containerLabel(element) || (part.role === 'dialog' ? givenName(element) : '')
      : (element.getAttribute('aria-label') ?? element.getAttribute('alt') ?? element.getAttribute('title')),
  );
  part.label = safeText(element.getAttribute('data-label'));
  if (element instanceof HTMLAnchorElement && /^(?!javascript:|#?$)/.test(element.getAttribute('href') ?? ''))
    part.href = safeText(withoutCredentials(element.href));
  else if (element instanceof HTMLImageElement) part.src = safeText(imageUrl(element));
}

function fieldPart(part: Part, field: Element): Part {
  if (part.role === 'tool') return { ...part, parts: [mask(nameOf(field))] };
  const value = /^(?:checkbox|radio)$/.test(familyOf(roleOf(field)))
    ? undefined
    : safeValue(field, drawsText(field) ? wholeText(field) : undefined);
  // An editor's own label is the same wherever it is used.
  const beside = surfaceOf(field) && adjacentLabelOf(field);
  const label = safeText(
    (beside?.isLabel && beside.text) || givenName(field) || (field.closest('td') ? '' : nameOf(field)),
  );
  return { ...part, role: 'field', label, parts: value ? [value] : undefined };
}

function contentOf(visit: Visit): Pick<Part, 'parts' | 'window'> {
  const { element, style } = visit;
  const contents: Content[] = [];
  const elements = new Map<Content, Element>();
  for (const { content, element: child } of visit.children()) {
    const each = child && typeof content === 'object' && isHighlight(child, content) ? child.textContent : content;
    if (typeof each === 'string' && typeof contents.at(-1) === 'string') contents[contents.length - 1] += each;
    else if (each !== undefined) contents.push(each);
    if (child && typeof each === 'object') elements.set(each, child);
  }
  const parts = withTidyText(contents);
  const price = withCents(parts);
  if (price) return { parts: [price] };
  const mayBeList = elements.size >= 3 && style.across !== 1 && parts.length === elements.size;
  if (!mayBeList) return { parts: parts.length > 0 ? parts : undefined };
  const filled = parts.filter((each) => (each as Part).parts);
  const items = filled.map((each) => elements.get(each) as Element);
  const declared = Number(items[0]?.getAttribute('aria-setsize') ?? element.getAttribute('aria-rowcount'));
  const window = windowOf(element, items, declared);
  return { parts: window ? filled : parts, window };
}

/** Collapses white space, and keeps a space only where it separates text from an inline element. */
function withTidyText(contents: Content[]): Content[] {
  const isInline = (content: Content | undefined): boolean => typeof content === 'object' && content.inline === true;
  return contents.flatMap((each, index): Content | [] => {
    if (typeof each !== 'string') return each;
    const text = safeText(each);
    const [before, after] = [isInline(contents[index - 1]), isInline(contents[index + 1])];
    if (!text) return before && after ? ' ' : [];
    return `${before && /^\s/.test(each) ? ' ' : ''}${text}${after && /\s$/.test(each) ? ' ' : ''}`;
  });
}
