// Refines a target's locator with what only the live page knows: the markup of the element and of its containers.

import { isRecordKind, type Owner, type Target } from '@engram/protocol';
import { columnScope, type LocatorTree, locatorFor, predicates, type SelectorScope } from '@engram/protocol/locator';
import { mentions } from '@engram/protocol/text';
import { isUnder } from '../describe/columns.js';
import { findOwner } from '../match/find.js';
import { listedRecord } from '../match/positions.js';
import { accessibleName } from '../read/accessible-name.js';
import { mask } from '../read/secret-fields.js';
import { type Container, containersOf, isSelfTitled, recordOf } from '../structure/containers.js';
import { parentOf } from '../tree.js';
import { isOfKind, satisfies } from './paths.js';
import { kindCss } from './patterns.js';
import { type BoxSelector, containerSelector, keyFields } from './scopes.js';
import { byAttributes, selectorsOf } from './selectors.js';

const HIDDEN = '[hidden],[style*="display: none"],[style*="display:none"]';

/** Stands for a required scope that no selector can express. */
const UNNAMEABLE = 'unnameable';
type BoxScope = BoxSelector & { optional?: boolean };
type Scoped = BoxScope | typeof UNNAMEABLE;

/** The entry of `containersOf` for the same element and kind, since containers are compared by identity. */
function canonical(element: Element, container: Container | undefined): Container | undefined {
  return containersOf(element).find((other) => other.element === container?.element && other.kind === container.kind);
}

function containerOf(owner: Owner, element: Element): Container | undefined {
  const dialog = owner.kind === 'dialog' ? containersOf(element).find(({ kind }) => kind === 'dialog') : undefined;
  return dialog ?? canonical(element, findOwner(owner, element));
}

/** An item may gain items of its own, whose controls are not its own. */
function notInChildRecord({ kind }: Container, { box, where = [] }: BoxSelector, element: Element): BoxScope[] {
  const nearest = `ancestor::*[${isOfKind(box)}][1]${predicates(where)}`;
  const mayNest = kind === 'item' || (kind === 'card' && kindCss(box) !== 'div');
  return mayNest && satisfies(element, nearest) ? [{ box: element, css: '*', where: [nearest] }] : [];
}

/** Outermost first. The target's binding owners are required, and so are the element's record and its dialog. */
function containerScopes(element: Element, target: Target): Scoped[] {
  const owners = new Map<Container, Owner>();
  const lost: Scoped[] = [];
  for (const owner of target.owners.filter(({ kind }) => kind !== 'column')) {
    const container = containerOf(owner, element);
    if (!container && owner.binds) lost.push(UNNAMEABLE);
    if (container && !owners.get(container)?.binds) owners.set(container, owner);
  }
  const record = target.place ? undefined : canonical(element, recordOf(element));
  const scopes = containersOf(element).flatMap((container): Scoped[] => {
    const { kind, element: box } = container;
    const owner = owners.get(container);
    if (kind === 'dialog' && !owner) return [{ box, css: kindCss(box) }];
    const optional = container !== record && kind !== 'dialog' && !owner?.binds;
    const isUnrelated =
      container.isMainHeading || (isRecordKind(kind) && (target.place || isSelfTitled(container, element)));
    if (optional && isUnrelated) return [];
    const selector = containerSelector(container, keyFields(container, owner), element);
    if (!selector) return optional ? [] : [UNNAMEABLE];
    return [...(container === record ? notInChildRecord(container, selector, element) : []), { ...selector, optional }];
  });
  return [...lost, ...scopes.reverse()];
}

/** "The second row" counts rows, whether or not each has such an element. */
function listScope(element: Element, fromEnd: boolean): Scoped {
  const box = listedRecord(element);
  const list = box && parentOf(box);
  if (!box || !list) return UNNAMEABLE;
  const shown = `${kindCss(box)}:not(${HIDDEN})`;
  const records = [...list.children].filter((child) => child.matches(shown));
  const index = records.indexOf(box);
  const nth = fromEnd
    ? `:nth-last-child(${records.length - index} of ${shown})`
    : `:nth-child(${index + 1} of ${shown})`;
  return { box, css: `${kindCss(list)} > ${nth}` };
}

/** The columns that the target names, and the one whose header is the element's only name. */
function columnScopes(element: Element, { owners, name }: Target): SelectorScope[] {
  const headers = owners.flatMap(({ kind, keys }) => (kind === 'column' ? keys.map(({ text }) => text) : []));
  if (name && accessibleName(element) === '' && isUnder(name, element)) headers.push(name);
  return headers.map(columnScope);
}

/** One box may be two containers, such as a card and a section. It is not inside itself, so they make one scope. */
function mergeByBox(scopes: BoxScope[], element: Element): SelectorScope[] {
  return [...new Set(scopes.map(({ box }) => box))].map((box) => {
    const all = scopes.filter((scope) => scope.box === box);
    const optional = all.every((scope) => scope.optional);
    const kept = all.filter((scope) => optional || !scope.optional);
    const kinds = [...new Set(kept.map(({ css }) => css))].filter((css) => css !== '*');
    const css = kinds.length > 1 ? kinds.map((each) => `:is(${each})`).join('') : (kinds[0] ?? '*');
    const where = [...new Set(kept.flatMap((scope) => scope.where ?? []))];
    const hasText = kept.flatMap((scope) => scope.hasText ?? []).map((text) => ({ text }));
    const axis = box === element ? 'self' : undefined;
    return { kind: 'selector', selector: { by: 'css', css, where, hasText }, optional, axis };
  });
}

/** `description` is the caller's, with its values filled in. The target's frames are the caller's to follow. */
export function refineLocator(element: Element, target: Target, description: string): LocatorTree {
  const { place, owners } = target;
  const { pick } = locatorFor(target);
  const scopes = [...containerScopes(element, target), ...(place?.list ? [listScope(element, place.index < 0)] : [])];
  const named = scopes.filter((scope) => scope !== UNNAMEABLE);
  const keys = owners.flatMap((owner) => (owner.binds ? owner.keys : []));
  const tree: LocatorTree = {
    scopes: [...mergeByBox(named, element), ...columnScopes(element, target)],
    // Without one of its scopes, only an attribute that repeats the owner's key says whose the element is.
    selectors: scopes.includes(UNNAMEABLE)
      ? byAttributes(element).filter(({ css }) => keys.some(({ text }) => mentions(css, text)))
      : selectorsOf(element, target, pick, description),
    // The list's scope has done the counting, and the selectors hold the twin's trait.
    pick: place?.list || pick?.by === 'trait' ? undefined : pick,
  };
  return mask(tree);
}
