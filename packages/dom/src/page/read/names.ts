// What an element is called: its accessible name where it has one, and otherwise what a person would call it.
import { familyOf, isFieldRole } from '../../target/families.js';
import { hasLetters, isWorded, squash, withoutCounter } from '../../target/text.js';
import { memo } from '../memo.js';
import { closest, parentOf, referenced } from '../tree.js';
import { givenName, placeholderOf, tooltipOf } from './accessible-name.js';
import { besideOf } from './beside.js';
import { humanised, iconName, isGenerated, markupName, meaningsOf } from './icons.js';
import { ownText, piecesIn, textIn } from './pieces.js';
import { isControl, roleOf, targetRole } from './roles.js';
import { columnOf } from './tables.js';
import { displayOf, styleOf } from './visibility.js';

/** Whether the page marks a role-less element as something to click or drag. */
export function looksClickable(element: Element): boolean {
  if (element.matches('[onclick],[draggable=true],[tabindex]:not([tabindex="-1"]),a')) return true;
  const parent = parentOf(element);
  return styleOf(element).cursor === 'pointer' && (!parent || styleOf(parent).cursor !== 'pointer');
}

export function opensList(element: Element): boolean {
  return (
    familyOf(roleOf(element)) === 'combobox' ||
    element.matches('[aria-haspopup]:not([aria-haspopup=false]),[aria-expanded]')
  );
}

function fieldName(field: Element): string {
  const beside = besideOf(field);
  const column = columnOf(field);
  if (beside?.isLabel && !column) return beside.text;
  const own = tooltipOf(field) || placeholderOf(field);
  if (own) return own;
  // In a table, the text beside a field is the row's data, unless they share a cell.
  if (column) return column;
  const inDataRow = closest(field, 'tr')?.children.length ?? 0;
  if (beside && inDataRow <= 2) return beside.text;
  const name = field.getAttribute('name') ?? '';
  return textIn(field, 1) && roleOf(field) === 'combobox' && field.localName !== 'select'
    ? textIn(field, 1)
    : isGenerated(name)
      ? ''
      : humanised(name);
}

function frameName(frame: Element): string {
  const name = frame.getAttribute('name') ?? '';
  if (name && !isGenerated(name)) return name;
  const source = (frame as HTMLIFrameElement).src;
  return source.startsWith('http') ? new URL(source).pathname : '';
}

/** Whether the name is only a picture's, or the markup's. */
export const isWordless = memo((element: Element): boolean => {
  const role = targetRole(element);
  if (isFieldRole(role) || role === 'iframe') return false;
  const text = role === 'text' ? ownText(element) || givenName(element) : givenName(element);
  return !isWorded(text) || /^x$/i.test(text);
});

export const nameOf = memo((element: Element): string => {
  const role = targetRole(element);
  const given = (role === 'text' && ownText(element)) || givenName(element);
  if (given) return given;
  if (isFieldRole(role)) return fieldName(element);
  if (role === 'iframe') return tooltipOf(element) || frameName(element);
  return tooltipOf(element) || textIn(element, 3) || iconName(element) || markupName(element);
});

/** Other labels that stand for the whole element. */
export const aliasesOf = memo((element: Element): string[] => {
  const role = targetRole(element);
  const aliases: (string | undefined)[] = [];
  if (isFieldRole(role)) {
    aliases.push(placeholderOf(element), tooltipOf(element));
    if (!givenName(element) || element.hasAttribute('aria-label')) aliases.push(besideOf(element)?.text);
  } else if (role === 'iframe') {
    aliases.push(frameName(element), element.id);
  } else if (isWordless(element)) {
    const icon = iconName(element);
    const markup = markupName(element).replace(/ ?\bicon \w+$/, '');
    aliases.push(tooltipOf(element), icon, markup, ...[icon, markup, nameOf(element)].flatMap(meaningsOf));
  } else if (role !== 'text') aliases.push(textIn(element, 8));
  if (opensList(element) && role !== 'text') aliases.unshift(listLabelOf(element));
  return [...new Set(aliases)].filter((alias): alias is string => Boolean(alias) && alias !== nameOf(element));
});

/** The label of a dropdown's button, whose own text is its value. */
export function listLabelOf(trigger: Element): string | undefined {
  const label = referenced(trigger, 'aria-labelledby').find((source) => !trigger.contains(source));
  if (label) return textIn(label);
  const beside = besideOf(trigger);
  return beside && (beside.isLabel || trigger.matches('[aria-haspopup=listbox],[role=combobox]'))
    ? beside.text
    : undefined;
}

/** The separate lines or boxes of a control's text, alone and from its start: `GET`, `GET /pets`, `/pets`. */
export const excerptsOf = memo((element: Element): string[] => {
  if (!isControl(element) || isFieldRole(roleOf(element))) return [];
  const apart = (holder: Element): boolean =>
    closest(holder, (at) => at === element || displayOf(at) !== 'inline') !== element;
  const pieces = piecesIn(element, 8).filter((piece) => !piece.joined && isWorded(piece.text));
  if (pieces.length < 2 || !pieces.some((piece) => apart(piece.holder))) return [];
  const texts = pieces.map((piece) => piece.text);
  return [...new Set(texts.flatMap((text, index) => [texts.slice(0, index + 1).join(' '), text]))].filter(hasLetters);
});

function isBadge(holder: Element): boolean {
  const named = /badge|count|pill|label|bubble|unread|notif/i.test(holder.getAttribute('class') ?? '');
  return named || holder.localName === 'sup' || styleOf(holder).backgroundColor !== 'rgba(0, 0, 0, 0)';
}

/** The name without its counter, whether that is in brackets or in a badge. */
export const stemOf = memo((element: Element): string => {
  let stem = withoutCounter(nameOf(element));
  for (const { text, holder } of piecesIn(element, 8)) {
    if (holder === element || !/^\d[\d,.]*[k+]?$/i.test(text) || !isBadge(holder)) continue;
    if (stem.endsWith(text)) stem = squash(stem.slice(0, -text.length));
    else if (stem.startsWith(text)) stem = squash(stem.slice(text.length));
  }
  return stem || iconName(element) || nameOf(element);
});
