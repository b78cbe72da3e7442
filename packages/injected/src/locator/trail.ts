// Writes down the way to an element that is on the page.

import type { Trail, TrailScope } from '@engram/protocol';
import { isRecordKind, type Owner, type Target } from '@engram/protocol';
import { mentions } from '@engram/protocol/text';
import { isUnder } from '../describe/columns.js';
import { scrub } from '../handles.js';
import { findOwner } from '../match/find.js';
import { listedRecord } from '../match/places.js';
import { accessibleName } from '../read/accessible-name.js';
import { type Container, containersOf, isSelfTitled, recordOf } from '../structure/containers.js';
import { parentOf } from '../tree.js';
import { isInColumn } from './columns.js';
import { cssOf, sortOf } from './css.js';
import { marksOf, namesOf } from './names.js';
import { type BoxSelector, keyFields, scopeOf } from './scopes.js';
import { isSort, isTrueOf } from './xpath.js';

/** `undefined` stands for an owner that binds, and that no selector can name. */
type Bound = (BoxSelector & { binds: boolean }) | undefined;

const FILTERED_OUT = '[hidden],[style*="display: none"],[style*="display:none"]';

/** The target's owners by their holders, and whether any that binds has none. */
function queryByText(element: Element, { owners }: Target): { named: Map<Container, Owner>; isShort: boolean } {
  const named = new Map<Container, Owner>();
  let isShort = false;
  for (const owner of owners.filter(({ kind }) => kind !== 'column')) {
    const dialog = owner.kind === 'dialog' ? containersOf(element).find(({ kind }) => kind === 'dialog') : undefined;
    const holder = dialog ?? among(element, findOwner(owner, element));
    isShort ||= !holder && owner.binds !== undefined;
    if (holder && !named.get(holder)?.binds) named.set(holder, owner);
  }
  return { named, isShort };
}

function among(element: Element, holder: Container | undefined): Container | undefined {
  return containersOf(element).find((other) => other.element === holder?.element && other.kind === holder.kind);
}

/** The owners that the target names bind, and so do the element's record and its dialog. Outermost first. */
function ownerScopes(element: Element, target: Target): Bound[] {
  const { named, isShort } = queryByText(element, target);
  const record = target.place ? undefined : among(element, recordOf(element));
  const scopes = containersOf(element).flatMap((holder): Bound[] => {
    const [owner, box] = [named.get(holder), holder.element];
    const binds = holder === record || owner?.binds !== undefined || (owner !== undefined && holder.kind === 'dialog');
    if (!binds && holder.kind === 'dialog') return [{ css: cssOf(box), box, binds: true }];
    const isRecord = isRecordKind(holder.kind);
    if (!binds && (holder.isMainHeading || (isRecord && (target.place || isSelfTitled(holder, element))))) return [];
    const place = scopeOf(holder, keyFields(holder, owner), element);
    if (!place) return binds ? [undefined] : [];
    return [...(holder === record ? notInChild(holder, place, element) : []), { ...place, binds }];
  });
  return [...scopes.reverse(), ...(isShort ? [undefined] : [])];
}

/** An item may come to hold items of its own, whose controls are not its own. */
function notInChild({ kind }: Container, { box, where = [] }: BoxSelector, element: Element): Bound[] {
  const nearest = [`ancestor::*[${isSort(sortOf(box))}][1]`, ...where.map((test) => `[${test}]`)].join('');
  const mayNest = kind === 'item' || (kind === 'card' && cssOf(box) !== 'div');
  return mayNest && isTrueOf(element, nearest) ? [{ css: '*', where: [nearest], box: element, binds: true }] : [];
}

/** The columns that the target names, and the one whose header is all the name that the element has. */
function columnScopes(element: Element, { owners, name }: Target): Bound[] {
  const headers = owners.flatMap(({ kind, keys }) => (kind === 'column' ? keys.map(({ text }) => text) : []));
  if (name && accessibleName(element) === '' && isUnder(name, element)) headers.push(name);
  return headers.map((text) => ({ css: '*', where: [isInColumn(text)], box: element, binds: true }));
}

/** "The second row" counts rows, whether or not each has such an element. */
function listScopes(element: Element, { place }: Target): Bound[] {
  if (!place?.list) return [];
  const box = listedRecord(element);
  const list = box && parentOf(box);
  if (!box || !list) return [undefined];
  const shown = `${cssOf(box)}:not(${FILTERED_OUT})`;
  const records = [...list.children].filter((child) => child.matches(shown));
  const index = records.indexOf(box);
  const nth =
    place.index < 0 ? `:nth-last-child(${records.length - index} of ${shown})` : `:nth-child(${index + 1} of ${shown})`;
  return [{ css: `${cssOf(list)} > ${nth}`, box, binds: true }];
}

/** One box may be two owners, such as a card and a section, and it does not stand inside itself. */
function nested(scopes: NonNullable<Bound>[], element: Element): TrailScope[] {
  return [...new Set(scopes.map(({ box }) => box))].map((box) => {
    const own = scopes.filter((scope) => scope.box === box);
    const binding = own.filter(({ binds }) => binds);
    const kept = binding.length > 0 ? binding : own;
    const styles = [...new Set(kept.map(({ css }) => css))].filter((css) => css !== '*');
    return {
      css: styles.length > 1 ? styles.map((css) => `:is(${css})`).join('') : (styles[0] ?? '*'),
      where: [...new Set(kept.flatMap(({ where = [] }) => where))],
      shows: kept.flatMap(({ shows = [] }) => shows),
      binds: binding.length > 0,
      isSelf: box === element,
    };
  });
}

export function trailTo(element: Element, target: Target, said: string): Trail {
  const { place, twin, owners } = target;
  const scopes = [ownerScopes, listScopes, columnScopes].flatMap((find) => find(element, target));
  const keys = owners.flatMap((owner) => (owner.binds ? owner.keys : []));
  const isCounted = place ? !place.list : twin !== undefined && 'index' in twin;
  const trail: Trail = {
    scopes: nested(
      scopes.filter((scope) => scope !== undefined),
      element,
    ),
    // With an owner that no selector can name, only a mark of the element's own says whose it is.
    names: scopes.includes(undefined)
      ? marksOf(element).filter(({ css }) => keys.some(({ text }) => mentions(css, text)))
      : namesOf(element, target, said),
    counted: isCounted ? (place && place.index < 0 ? 'last' : 'first') : undefined,
  };
  return JSON.parse(JSON.stringify(trail, (_, value) => (typeof value === 'string' ? scrub(value) : value)));
}
