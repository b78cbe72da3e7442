// Writes one container of an element as a selector that follows the container's key.
import { isRecordKind, type Owner } from '@engram/protocol';
import { attributeCss } from '@engram/protocol/locator';
import { hasPhrase, spelledAlike } from '@engram/protocol/text';
import { displayOf } from '../read/visibility.js';
import type { Container } from '../structure/containers.js';
import type { Field } from '../structure/fields.js';
import { childrenOf, contains, lineage, parentOf } from '../tree.js';
import { hasTextAt, isOfKind, pathBetween } from './paths.js';
import { kindCss } from './patterns.js';

/** A selector, with the element that it matches now. */
export interface BoxSelector {
  box: Element;
  css: string;
  where?: string[];
  /** Keys that lie in a shadow root, and so beyond XPath. */
  hasText?: string[];
}

/** The fields that show the owner's keys. For a container that the target does not name, its title. */
export function keyFields(container: Container, owner?: Owner): Field[] {
  const fields = container.fields();
  const found = (owner?.keys ?? []).flatMap(({ text, column }) => {
    const alike = fields.filter((field) => spelledAlike(field.text, text));
    const showing = alike.length > 0 ? alike : fields.filter((field) => hasPhrase(field.text, text));
    return showing.find((field) => field.column === column) ?? showing[0] ?? [];
  });
  return found.length > 0 ? found : fields.filter(({ title }) => title).slice(0, 1);
}

/** The child of `parent` that is, or holds, `inner`. */
function branchOf(parent: Element, inner: Element): Element | undefined {
  const ancestors = lineage(inner);
  return childrenOf(parent).find((child) => ancestors.includes(child));
}

/** For a container with no element of its own: the key lies in one child of `parent`, and the element in another. */
export function siblingSelector(
  parent: Element,
  key: Field,
  element: Element,
  isSection: boolean,
): BoxSelector | undefined {
  const [from, to] = [branchOf(parent, key.holder), branchOf(parent, element)];
  const showsKey = from && hasTextAt(from, key.holder, key.text);
  if (!from || !to || !showsKey || from.parentNode !== to.parentNode) return undefined;
  const children = [...(from.parentNode as ParentNode).children];
  const distance = children.indexOf(to) - children.indexOf(from);
  // A section lasts until the next heading like its own.
  const path =
    isSection && distance > 0
      ? `preceding-sibling::*[${isOfKind(from)} and ${pathBetween(from, key.holder)}][1]`
      : distance === 0
        ? 'self::*'
        : `${distance > 0 ? 'preceding' : 'following'}-sibling::*[${Math.abs(distance)}][${isOfKind(from)}]`;
  return { box: to, css: kindCss(to), where: [`${path}[${showsKey}]`] };
}

/** Selects a box by these fields in it. */
export function boxSelector(box: Element, fields: Field[]): BoxSelector {
  const tests = fields.map(({ holder, text }) => hasTextAt(box, holder, text));
  return {
    box,
    css: kindCss(box),
    where: tests.filter((test) => test !== undefined),
    hasText: fields.flatMap(({ text }, index) => (tests[index] ? [] : text)),
  };
}

/** `undefined` if no selector can follow the container. */
export function containerSelector(container: Container, keys: Field[], element: Element): BoxSelector | undefined {
  const { element: box, kind } = container;
  const [key] = keys;
  if (key && (kind === 'line' || (isRecordKind(kind) && !contains(box, key.holder)))) {
    const parent = parentOf(box);
    return parent ? siblingSelector(parent, key, element, false) : undefined;
  }
  // A box that holds one section or one line of a grid today may hold more of them tomorrow.
  const mayHoldMore = kind === 'section' || (kind === 'block' && /grid/.test(displayOf(box)));
  const bySibling = key && mayHoldMore && siblingSelector(box, key, element, kind === 'section');
  if (bySibling) return bySibling;
  // A landmark, or a box that is labelled from elsewhere, shows its key nowhere.
  const shown = keys.filter(
    ({ holder }) => contains(box, holder) && (holder !== box || isRecordKind(kind) || box.hasAttribute('aria-label')),
  );
  if (shown.length === 0 && (isRecordKind(kind) || kind === 'section')) {
    const id = box.getAttribute('aria-labelledby');
    return id ? { box, css: kindCss(box) + attributeCss('aria-labelledby', id) } : undefined;
  }
  return boxSelector(
    box,
    shown.filter(({ holder, text }) => holder !== box || kind !== 'landmark' || box.ariaLabel === text),
  );
}
