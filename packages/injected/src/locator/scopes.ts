// Writes an element's owner as a selector that follows the owner's key.

import type { TrailSelector } from '@engram/protocol';
import { isRecordKind, type Owner } from '@engram/protocol';
import { hasPhrase, spelledAlike } from '@engram/protocol/text';
import { displayOf } from '../read/visibility.js';
import type { Container } from '../structure/containers.js';
import type { Field } from '../structure/fields.js';
import { childrenOf, contains, lineage, parentOf } from '../tree.js';
import { attribute, cssOf, sortOf } from './css.js';
import { holding, pathBetween } from './paths.js';
import { isSort } from './xpath.js';

/** A selector, and what it matches today. */
export interface BoxSelector extends TrailSelector {
  box: Element;
}

/** The fields that show the owner's keys. For an owner that no target names, its title. */
export function keyFields(holder: Container, owner?: Owner): Field[] {
  const fields = holder.fields();
  const found = (owner?.keys ?? []).flatMap(({ text, column }) => {
    const alike = fields.filter((field) => spelledAlike(field.text, text));
    const showing = alike.length > 0 ? alike : fields.filter((field) => hasPhrase(field.text, text));
    return showing.find((field) => field.column === column) ?? showing[0] ?? [];
  });
  return found.length > 0 ? found : fields.filter(({ title }) => title).slice(0, 1);
}

/** The child of `parent` that is, or holds, `inner`. */
function branchOf(parent: Element, inner: Element): Element | undefined {
  const line = lineage(inner);
  return childrenOf(parent).find((child) => line.includes(child));
}

/** The owner has no element of its own: the key stands in one child of `parent`, and the element in another. */
export function amongSiblings(
  parent: Element,
  key: Field,
  element: Element,
  isSection: boolean,
): BoxSelector | undefined {
  const [from, to] = [branchOf(parent, key.holder), branchOf(parent, element)];
  const shows = from && holding(from, key.holder, key.text);
  if (!from || !to || !shows || from.parentNode !== to.parentNode) return undefined;
  const children = [...(from.parentNode as ParentNode).children];
  const steps = children.indexOf(to) - children.indexOf(from);
  const sort = isSort(sortOf(from));
  // A section lasts until the next heading like its own.
  const way =
    isSection && steps > 0
      ? `preceding-sibling::*[${sort} and ${pathBetween(from, key.holder)}][1]`
      : steps === 0
        ? 'self::*'
        : `${steps > 0 ? 'preceding' : 'following'}-sibling::*[${Math.abs(steps)}][${sort}]`;
  return { css: cssOf(to), where: [`${way}[${shows}]`], box: to };
}

/** A box that shows these fields. */
export function boxShowing(box: Element, fields: Field[]): BoxSelector {
  const tests = fields.map(({ holder, text }) => holding(box, holder, text));
  return {
    css: cssOf(box),
    where: tests.filter((test) => test !== undefined),
    shows: fields.flatMap(({ text }, index) => (tests[index] ? [] : text)),
    box,
  };
}

export function scopeOf(holder: Container, keys: Field[], element: Element): BoxSelector | undefined {
  const { element: box, kind } = holder;
  const [key] = keys;
  const isOutside = key !== undefined && isRecordKind(kind) && !contains(box, key.holder);
  const parent = kind === 'line' || isOutside ? parentOf(box) : box;
  // A box that holds one section or one line today may hold more of them tomorrow.
  const isShared = kind === 'section' || (kind === 'block' && /grid/.test(displayOf(box)));
  const among =
    key && parent && (parent !== box || isShared) && amongSiblings(parent, key, element, kind === 'section');
  if (among || (key && parent !== box)) return among || undefined;
  // A landmark, or a box that is labelled from elsewhere, shows its key nowhere.
  const shown = keys.filter(
    ({ holder: at }) => contains(box, at) && (at !== box || isRecordKind(kind) || box.hasAttribute('aria-label')),
  );
  if (shown.length === 0 && (isRecordKind(kind) || kind === 'section')) {
    const id = box.getAttribute('aria-labelledby');
    return id ? { css: cssOf(box) + attribute('aria-labelledby', id), box } : undefined;
  }
  return boxShowing(
    box,
    shown.filter(({ holder: at, text }) => at !== box || kind !== 'landmark' || box.ariaLabel === text),
  );
}
