// Turns the document into plain data, without anything that a secret field holds.

import { familyOf } from '@engram/protocol';
import type { Content, PageSnapshot, Part } from '@engram/protocol/snapshot';
import { textOf } from '@engram/protocol/snapshot';
import { hash32, squash } from '@engram/protocol/text';
import { CENTS_CLASS, HIGHLIGHT_CLASS, LOADING_CLASS, PULSING_CLASS, TREND_CLASS } from '@engram/protocol/words';
import { handleOf } from '../handles.js';
import { givenName } from '../read/accessible-name.js';
import { iconName } from '../read/icons.js';
import { nameOf } from '../read/names.js';
import { holdsValue, isLigature } from '../read/pieces.js';
import { roleOf } from '../read/roles.js';
import { isSecretField, isVeiled, scrubber } from '../read/secret-fields.js';
import { checkedState, heldValue } from '../read/state.js';
import { withoutCredentials } from '../read/urls.js';
import { hasVisibleBox } from '../read/visibility.js';
import { containerLabel, headingLevel, isBoilerplate, isDialog } from '../structure/sections.js';
import { childNodesOf, isElement, isSealedHost } from '../tree.js';
import { DEEPEST, flattened } from './deep.js';
import { marksOf } from './marks.js';
import { isShown, type Style, styleIn, topStyle } from './styles.js';
import { tableOf, type Walk } from './table.js';
import { windowOf } from './virtual-lists.js';

const NEVER_READ = /^(?:script|style|template|noscript|link|meta|datalist|canvas|video|audio|object|wbr)$/;
const EMPHASIS = /^(?:b|strong|i|em|u|span|font|mark)$/;
/** A small thing that pulses is a status light. */
const LARGEST_DOT = 24;
const LONGEST_ICON = 4000;
const ROLES: Record<string, Part['role']> = {
  button: 'tool',
  listitem: 'item',
  article: 'item',
  row: 'item',
  option: 'item',
  treeitem: 'item',
  term: 'term',
  rowheader: 'term',
  columnheader: 'term',
};

function isBusy(element: Element, role: string): boolean {
  if (element.getAttribute('aria-busy') === 'true') return true;
  if (role === 'progressbar' && !element.hasAttribute('aria-valuenow')) return true;
  const classes = element.getAttribute('class') ?? '';
  const isSkeleton = PULSING_CLASS.test(classes) && element.clientWidth > LARGEST_DOT && !element.textContent?.trim();
  return (isSkeleton || LOADING_CLASS.test(classes)) && hasVisibleBox(element);
}

function roleFor(element: Element, role: string): Part['role'] {
  if (/^(?:dt|label)$/.test(element.localName)) return 'term';
  if (/^(?:banner|navigation|complementary|contentinfo)$/.test(role))
    return isBoilerplate(element) ? 'around' : undefined;
  if (!element.hasAttributes()) return ROLES[role];
  if (isBusy(element, role)) return 'busy';
  return isDialog(element) ? 'dialog' : ROLES[role];
}

/** A picture that loads late keeps its real address aside until it is scrolled to. */
function pictureOf(image: HTMLImageElement): string | undefined {
  const address = image.dataset.src ?? (image.src || image.currentSrc);
  return address && !address.startsWith('data:') && URL.canParse(address, document.baseURI)
    ? withoutCredentials(new URL(address, document.baseURI).href)
    : undefined;
}

function drawingOf(svg: Element): string | undefined {
  const markup = svg.innerHTML;
  return markup && markup.length < LONGEST_ICON ? hash32(markup).toString(36) : undefined;
}

function arrowIn({ marks = [] }: Part): string {
  return marks.find((mark) => TREND_CLASS.test(mark)) ?? '';
}

/** A price whose cents are set small or raised, with no mark before them, as one text. */
function withCents(parts: Content[]): string | undefined {
  const cents = parts.at(-1);
  if (parts.length > 4 || typeof cents !== 'object' || !cents.inline || !/^\d\d$/.test(textOf(cents))) return undefined;
  const whole = parts.slice(0, -1).map(textOf).join('');
  const isSetApart = cents.tag === 'sup' || (cents.marks?.some((mark) => CENTS_CLASS.test(mark)) ?? false);
  if (!isSetApart || !/^\p{Sc}? ?\d[\d.,]*$/u.test(whole) || !/\p{Sc}|[.,]$/u.test(whole)) return undefined;
  return `${whole}${/[.,]$/.test(whole) ? '' : /\.\d{3}$/.test(whole) ? ',' : '.'}${textOf(cents)}`;
}

class Walker implements Walk {
  readonly scrub = scrubber();
  sealed = false;

  partOf(element: Element, parent: Style): Part | undefined {
    const tag = element.localName;
    if (NEVER_READ.test(tag)) return undefined;
    const style = styleIn(parent, element);
    const role = roleOf(element);
    const checked = role === '' ? undefined : checkedState(element);
    // A box that its label is dressed as is hidden, and still says something.
    if (tag !== 'br' && !isShown(element, style) && !(checked !== undefined && element.closest('label')))
      return undefined;

    const part: Part = { tag, role: roleFor(element, role) };
    if (style.inline && tag !== 'br') part.inline = true;
    if (style.struck) part.struck = true;
    if (style.unseen && checked === undefined) part.unseen = true;
    if (style.across > 0) part.across = style.across;
    if (role === 'heading') part.heading = headingLevel(element);
    if (element.hasAttributes() || tag === 'label') this.#addAttributes(part, element, style);
    if (checked !== undefined) part.checked = checked === true;
    this.sealed ||= isSealedHost(element);

    if (role === 'iframe') return { ...part, frame: handleOf(element), name: this.scrub(nameOf(element)) };
    if (tag === 'input' || holdsValue(element)) return this.#field(part, element);
    if ((tag === 'svg' || (part.marks && !element.firstChild)) && !part.name)
      part.icon = this.scrub(iconName(element) || arrowIn(part)) || undefined;
    if (tag === 'svg' && !element.querySelector('text')) return { ...part, drawing: drawingOf(element) };
    if (isLigature(element)) return { ...part, name: part.name ?? squash(element.textContent ?? '') };
    const table = role === 'table' ? tableOf(element, style, this) : undefined;
    if (role === 'table') part.name = this.scrub(givenName(element)) || undefined;
    return Object.assign(part, table ?? this.#contentOf(element, style));
  }

  #addAttributes(part: Part, element: Element, style: Style): void {
    const text = (value: string | null | undefined): string | undefined =>
      (value && this.scrub(squash(value))) || undefined;
    part.marks = marksOf(element, style)?.filter((mark) => this.scrub(mark) === mark);
    part.name = text(
      element.hasAttribute('aria-labelledby')
        ? containerLabel(element) || (part.role === 'dialog' ? givenName(element) : '')
        : (element.getAttribute('aria-label') ?? element.getAttribute('alt') ?? element.getAttribute('title')),
    );
    part.label = text(element.getAttribute('data-label'));
    if (element instanceof HTMLAnchorElement && /^(?!javascript:|#?$)/.test(element.getAttribute('href') ?? ''))
      part.href = text(withoutCredentials(element.href));
    else if (element instanceof HTMLImageElement) part.src = text(pictureOf(element));
    else if (element instanceof HTMLTimeElement) part.date = text(element.dateTime);
  }

  #field(part: Part, field: Element): Part {
    if (part.role === 'tool') return { ...part, parts: [this.scrub(nameOf(field))] };
    const isToggle = /^(?:checkbox|radio)$/.test(familyOf(roleOf(field)));
    const value = isToggle ? '' : squash(heldValue(field));
    const parts = value ? [isSecretField(field) || isVeiled(field) ? '[secret]' : this.scrub(value)] : undefined;
    return {
      ...part,
      role: 'field',
      label: this.scrub(givenName(field) || (field.closest('td') ? '' : nameOf(field))) || undefined,
      parts,
    };
  }

  #contentOf(element: Element, style: Style): Pick<Part, 'parts' | 'window'> {
    const parts: Content[] = [];
    const elements = new Map<Content, Element>();
    const showsText = element.localName !== 'details' || element.hasAttribute('open');
    const extend = (text: string): void => {
      if (typeof parts.at(-1) === 'string') parts[parts.length - 1] += text;
      else parts.push(text);
    };
    const own = childNodesOf(element);
    // A table's rows and cells are read without coming here, so the very depth may be passed over.
    const isDeep = style.depth >= DEEPEST;
    for (const node of isDeep ? flattened<Node>(element, own, (wrapper) => unwrapped(wrapper, style)) : own) {
      if (node.nodeType === Node.TEXT_NODE && showsText) extend((node as Text).data);
      const part = isElement(node) && this.partOf(node, style);
      if (!part) continue;
      if (isHighlight(node as Element, part)) extend(node.textContent ?? '');
      else {
        parts.push(part);
        elements.set(part, node as Element);
      }
    }
    const flows = (content: Content | undefined): boolean => typeof content === 'object' && content.inline === true;
    const tidied = parts.flatMap((each, index): Content | [] => {
      if (typeof each !== 'string') return each;
      const text = this.scrub(squash(each));
      const [before, after] = [flows(parts[index - 1]), flows(parts[index + 1])];
      if (text === '') return before && after ? ' ' : [];
      return `${before && /^\s/.test(each) ? ' ' : ''}${text}${after && /\s$/.test(each) ? ' ' : ''}`;
    });
    const price = withCents(tidied);
    if (price) return { parts: [price] };
    if (elements.size < 3 || style.across === 1 || tidied.length !== elements.size)
      return { parts: tidied.length > 0 ? tidied : undefined };
    const filled = tidied.filter((each) => (each as Part).parts);
    const items = filled.map((each) => elements.get(each) as Element);
    const declared = Number(items[0]?.getAttribute('aria-setsize') ?? element.getAttribute('aria-rowcount'));
    const window = windowOf(element, items, declared);
    return { parts: window ? filled : tidied, window };
  }
}

/** What a wrapper that is left out shows. Its text stays apart from that of the next. */
function unwrapped(wrapper: Element, parent: Style): Node[] {
  const isRead =
    !NEVER_READ.test(wrapper.localName) && isShown(wrapper, styleIn({ ...parent, below: new Map() }, wrapper));
  const nodes = isRead ? childNodesOf(wrapper) : [];
  const shown = wrapper.matches('details:not([open])') ? nodes.filter(isElement) : nodes;
  return shown.flatMap((node) => (isElement(node) ? node : [document.createTextNode(' '), node]));
}

/** Emphasis inside a word, as search results have it, is no value of its own. */
function isHighlight(element: Element, { tag, inline, parts, struck, unseen }: Part): boolean {
  if (!inline || struck || unseen || !EMPHASIS.test(tag) || parts?.length !== 1 || typeof parts[0] !== 'string')
    return false;
  const touches = (node: Node | null, edge: RegExp): boolean =>
    node?.nodeType === Node.TEXT_NODE && edge.test((node as Text).data);
  const isInWord =
    (touches(element.previousSibling, /\p{L}$/u) && /^\p{L}/u.test(element.textContent ?? '')) ||
    (touches(element.nextSibling, /^\p{L}/u) && /\p{L}$/u.test(parts[0]));
  return tag === 'mark' || HIGHLIGHT_CLASS.test(element.className) || (isInWord && !element.hasAttribute('class'));
}

export function contentOf(): PageSnapshot {
  const walker = new Walker();
  const body = (document.body && walker.partOf(document.body, topStyle())) ?? { tag: 'body' };
  if (document.readyState === 'loading') body.role = 'busy';
  return { body, title: walker.scrub(document.title), lang: document.documentElement.lang, sealed: walker.sealed };
}
