// Builds a locator from a target alone. This decides, for every output, which owners scope an element and how it is named.
import { familyOf, isFieldRole } from '../target/families.js';
import { isRecordKind, type Look, type Owner, type OwnerKey, type Target } from '../target/target.js';
import { withoutCounter } from '../text/text.js';
import { attributeCss, patternCss, testIdCss } from './css.js';
import { countPattern } from './patterns.js';
import { columnScope } from './scopes.js';
import type { Caveat, LocatorTree, MatchPick, Scope, ScopeKey, Selector } from './tree.js';
import { showsText } from './xpath.js';

/** A landmark that has no label is stored under its role. */
const LANDMARK_ROLE = /^(?:banner|contentinfo|complementary|main|navigation|search|form)$/;
const NAMED_BY_CONTENT = /^(?:button|link|tab|menuitem|option|treeitem)$/;

const byCss = (css: string): Selector => ({ by: 'css', css });

/**
 * The record that an element lay in, though nothing had to tell it from others then. A replay refuses the same control
 * in another record, so a locator must not match it either.
 */
function contextRecord({ owners, name, place, otherValues }: Target): Owner | undefined {
  if (place || otherValues || owners.some(({ binds, kind, outer }) => binds && isRecordKind(kind) && !outer))
    return undefined;
  // A card is inferred, and gives way to an owner that the instruction named.
  const kinds = owners.some(({ binds }) => binds === 'named') ? ['row', 'item'] : ['row', 'item', 'card'];
  return owners.find(({ kind, keys }) => kinds.includes(kind) && keys.some(({ text }) => text !== name));
}

/** Outermost first. A dialog sets the element apart from the page behind it. */
function scopingOwners(target: Target): Owner[] {
  const record = contextRecord(target);
  return target.owners.filter((owner) => owner.binds || owner.kind === 'dialog' || owner === record).reverse();
}

function scopeKey({ text, part, loose, column, mark }: OwnerKey): ScopeKey {
  // A class may hold a dot, as `p-1.5` does.
  const [tag, ...classes] = mark?.split(/\.(?!\d)/) ?? [];
  return { text, loose, column, element: tag ? { tag, classes } : undefined, ...(part && { part }) };
}

/** Any class after the first often shows a state, which differs from one record to the next. */
function withFirstClass({ element, ...key }: ScopeKey): ScopeKey {
  return { ...key, element: element && { tag: element.tag, classes: element.classes?.slice(0, 1) } };
}

function landmarkSelector(name: ScopeKey): Selector {
  if (!LANDMARK_ROLE.test(name.text)) return { by: 'label', name };
  // A form without a label has no role.
  return name.text === 'form' ? byCss('form, [role=form]') : { by: 'role', role: name.text };
}

function scopesFor({ kind, outer, keys: ownerKeys }: Owner, { name, loose }: Target): Scope[] {
  const keys = ownerKeys.map(scopeKey);
  const [title, ...rest] = keys;
  if (kind === 'dialog') return [{ kind, title }];
  if (!title) return [];
  if (kind === 'row' || kind === 'item') return [{ kind, keys: keys.map(withFirstClass), nested: outer }];
  if (kind === 'column') return keys.map(({ text }) => columnScope(text));
  if (kind === 'landmark') return [{ kind: 'selector', selector: landmarkSelector(title) }];
  const content = name && name !== title.text ? { text: name, loose } : undefined;
  return [{ kind, title, keys: rest.map(withFirstClass), content }];
}

/** A checkbox or a radio button is stored as `name=value`. */
function fieldCss(field: string, look: Look | undefined): string {
  const at = /^(?:checkbox|radio)$/.test(look?.type ?? '') ? field.indexOf('=') : -1;
  return patternCss({
    attributes: at < 0 ? { name: field } : { name: field.slice(0, at), value: field.slice(at + 1) },
  });
}

/** An id with a digit may be only a place in a list, unless it is known to tell twins apart. */
function markupSelectors({ role, look, twin }: Target): Selector[] {
  if (!look) return [];
  const isLasting = (id: string): boolean =>
    !/\d/.test(id) || (twin !== undefined && 'value' in twin && twin.value === id);
  return [
    look.field && role !== 'radio' && role !== 'checkbox' && fieldCss(look.field, look),
    look.id && isLasting(look.id) && attributeCss('id', look.id),
    look.testId && isLasting(look.testId) && testIdCss(look.testId),
  ].flatMap((css) => (css ? byCss(patternCss({ tag: look.tag }) + css) : []));
}

/** For a name that ends in a count, as `Inbox (3)` does. The target holds either that name or its stem. */
function countedSelector({ role, name, numbered, look }: Target): Selector | undefined {
  const [shown = ''] = look?.aliases ?? [];
  const [stem, text] = withoutCounter(shown) === name ? [name, shown] : [look?.stem ?? name, name];
  const pattern = numbered || look?.shared?.includes('counter') ? undefined : countPattern(stem, text);
  return pattern ? { by: 'role', role, name: { text }, pattern } : undefined;
}

/** The selector that goes by the element's name, if other tools know it by that name. */
function nameSelector(target: Target): Selector | undefined {
  const { role, loose, look } = target;
  const name = { text: target.name, loose };
  if (role === 'iframe') return name.text && !look?.informal ? { by: 'frame', name } : undefined;
  if (role === 'text' || look?.tag === 'summary') {
    if (look?.tag === 'img' && !look.informal) return { by: 'alt', name };
    return name.text && !look?.picture ? { by: 'text', name } : undefined;
  }
  if (role === 'file' && name.text === '') return byCss('input[type=file]');
  if (name.text === '') return { by: 'role', role, name };
  const counted = countedSelector(target);
  if (counted || look?.informal) return counted;
  if (role === 'file') return { by: 'label', name };
  // Playwright gives editable content no role.
  const isEditable = role === 'textbox' && look && !/^(?:input|textarea)$/.test(look.tag);
  return isEditable ? { by: 'label', name, role } : { by: 'role', role, name };
}

function selectorsFor(target: Target): Selector[] {
  const byName = nameSelector(target);
  if (byName) return [byName];
  const { role, loose, look, owners } = target;
  const name = { text: target.name, loose };
  const selectors = markupSelectors(target);
  if (role === 'iframe') selectors.push(name.text ? { by: 'frame', name } : byCss('iframe'));
  if (NAMED_BY_CONTENT.test(role) && !look?.picture) selectors.push({ by: 'role', role, hasText: [name] });
  if (/^(?:checkbox|radio)$/.test(role) && owners.some(({ binds }) => binds)) selectors.push({ by: 'role', role });
  return selectors;
}

/** A target that runs with other values has lost most of its `look`, and so does not say where its name came from. */
function guessesFor({ role, name: text, loose, look }: Target): Selector[] {
  const name = { text, loose };
  const tag = patternCss({ tag: look?.tag ?? 'iframe' });
  if (text === '') return [byCss(tag)];
  const field = look?.field && !look.field.includes('=') ? [byCss(tag + attributeCss('name', look.field))] : [];
  if (isFieldRole(role)) return [{ by: 'label', name }, byCss(attributeCss('placeholder', text)), ...field];
  if (familyOf(role) === 'text') return [{ by: 'text', name }];
  return [byCss(tag + attributeCss('title', text)), { by: 'css', css: tag, where: [showsText(name)] }];
}

function pickFor({ place, twin, look }: Target): MatchPick | undefined {
  if (place) return { by: 'position', index: place.index };
  if (!twin) return undefined;
  if ('index' in twin) return { by: 'order', index: twin.index };
  const { attribute: trait, value } = twin;
  const pick = { by: 'trait', trait, value } as const;
  if (trait === 'id') return { ...pick, css: attributeCss('id', value) };
  if (trait === 'testId') return { ...pick, css: testIdCss(value) };
  return trait === 'field' && look?.type ? { ...pick, css: fieldCss(value, look) } : pick;
}

function caveatsFor({ judged, place, look }: Target, owners: Owner[]): Caveat[] {
  const holds: Record<Caveat, unknown> = {
    'picked-by-content': judged,
    'list-position': place?.list,
    'closed-shadow-root': look?.sealed,
    'grid-cell': owners.some(({ kind }) => kind === 'line' || kind === 'column'),
    'unnamed-owner': owners.some(({ kind, keys }) => keys.length === 0 && kind !== 'dialog'),
  };
  return (Object.keys(holds) as Caveat[]).filter((caveat) => holds[caveat]);
}

export function locatorFor(target: Target): LocatorTree {
  const frame = target.frames?.at(-1);
  const parent = frame && locatorFor({ ...frame, frames: target.frames?.slice(0, -1) });
  const owners = scopingOwners(target);
  return {
    parent,
    scopes: owners.flatMap((owner) => scopesFor(owner, target)),
    selectors: selectorsFor(target),
    guesses: guessesFor(target),
    pick: pickFor(target),
    caveats: [...(parent?.caveats ?? []), ...caveatsFor(target, owners)],
  };
}
