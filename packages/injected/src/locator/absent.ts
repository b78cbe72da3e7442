// Writes down the way to an element that is not on the page, from its target alone.

import type { Trail, TrailName, TrailScope } from '@engram/protocol';
import { familyOf, isFieldRole, isRecordKind, type Owner, type OwnerKey, type Target } from '@engram/protocol';
import { hasHeader, isInColumn, isUnderHeader } from './columns.js';
import { attribute } from './css.js';
import { isAny, isSort, literal, reads } from './xpath.js';

const BOXES: Partial<Record<Owner['kind'], string>> = {
  row: 'tr,[role=row]',
  item: 'li,[role=listitem],[role=treeitem]',
  dialog: 'dialog,[role=dialog],[role=alertdialog],[class*=modal],[class*=dialog]',
};
const IS_ITEM = isAny('li', 'listitem treeitem');
const IS_HEADING = isAny('h1 h2 h3 h4 h5 h6 legend caption summary', 'heading');

const LANDMARKS: Record<string, string> = {
  banner: 'header',
  navigation: 'nav',
  main: 'main',
  complementary: 'aside',
  contentinfo: 'footer',
  form: 'form',
  search: 'search',
};

const says = (text: string): string =>
  `(${reads(text)} or descendant::text()[${reads(text)}] or @aria-label=${literal(text)})`;

/** In a table that has its header, a key is looked for only under that. */
function keyIn({ text, column }: OwnerKey): string {
  if (column === undefined) return says(text);
  return `*[${says(text)}][${isUnderHeader(column)} or not(${hasHeader(column)})]`;
}

/** Whatever holds this title and no other like it, or what follows it up to the next. */
function isUnderTitle({ kind }: Owner, { text, mark }: OwnerKey): string {
  const [tag, ...classes] = mark?.split('.') ?? [];
  const title = isRecordKind(kind) && tag ? isSort({ tag, classes }) : IS_HEADING;
  return [
    `ancestor::*[descendant::*[${title}]][1][not(descendant::*[${title}][not(${says(text)})])]`,
    `ancestor-or-self::*/preceding-sibling::*[${title}][1][${says(text)}]`,
    `ancestor::*[@aria-label=${literal(text)}]`,
  ].join(' or ');
}

function scopesOf(owner: Owner): Omit<TrailScope, 'binds'>[] {
  const { kind, keys, untitled, outer } = owner;
  const own = (...where: string[]): Omit<TrailScope, 'binds'>[] => [{ css: '*', where, isSelf: true }];
  const [key] = keys;
  const [css, where] = [BOXES[kind], untitled ? [] : keys.map(keyIn)];
  // An item's children are other items.
  if (kind === 'item' && key && !outer)
    return own(
      `ancestor-or-self::*[${IS_ITEM}][1][${where.join(' and ')}][not(descendant::*[${IS_ITEM}][${keyIn(key)}])]`,
    );
  if (css) return [{ css, where }];
  if (!key) return [];
  if (kind === 'column') return own(...keys.map(({ text }) => isInColumn(text)));
  if (kind !== 'landmark') return own(isUnderTitle(owner, key));
  const tag = LANDMARKS[key.text];
  return [{ css: tag ? `${tag},${attribute('role', key.text)}` : attribute('aria-label', key.text) }];
}

/** Its names are alternatives: an element that answers to any of them may be the one. */
export function trailOfAbsent({ role, name, owners, look, place }: Target): Trail {
  const tag = CSS.escape(look?.tag ?? 'iframe');
  const byWords: TrailName[] = isFieldRole(role)
    ? [{ label: name }, { css: attribute('placeholder', name) }]
    : role === 'text'
      ? [{ text: name }]
      : [{ css: tag + attribute('title', name) }, { css: tag, where: [says(name)] }];
  const isAria = !/^(?:text|file|iframe)$/.test(familyOf(role));
  const field = look?.field && !look.field.includes('=') ? [{ css: tag + attribute('name', look.field) }] : [];
  return {
    scopes: owners
      .filter(({ binds, kind }) => binds || kind === 'dialog' || kind === 'row' || kind === 'item')
      .flatMap(scopesOf)
      .map((scope) => ({ ...scope, binds: true }))
      .reverse(),
    names: name ? [...(isAria ? [{ role, name }] : []), ...byWords, ...field] : [{ css: tag }],
    counted: place && (place.index < 0 ? 'last' : 'first'),
  };
}
