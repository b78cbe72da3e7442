// What an element is called: its accessible name where it has one, and otherwise what a person would call it.
import { familyOf, isFieldRole } from '@engram/protocol';
import { iconSynonymsOf } from '@engram/protocol/match';
import { hasLetters, isWorded, squash, withoutCounter } from '@engram/protocol/text';
import {
  AUTOCOMPLETE_CLASS,
  COUNTER_CLASS,
  DROPDOWN_CLASS,
  DROPDOWN_PROMPT,
  SWITCH_STATE,
} from '@engram/protocol/words';
import { memo } from '../memo.js';
import { columnOf } from '../structure/columns.js';
import {
  childNodesOf,
  classOf,
  closest,
  contains,
  isElement,
  isTextNode,
  lineage,
  parentOf,
  referenced,
} from '../tree.js';
import { accessibleName, givenName, placeholderOf, tooltipOf } from './accessible-name.js';
import { adjacentLabelOf } from './adjacent-label.js';
import { humanised, iconName, isGenerated, markupName, purposeOf, styledPictureOf } from './icons.js';
import { ownText, piecesIn, textIn } from './pieces.js';
import { isControl, labelsOf, roleOf, targetRole } from './roles.js';
import { displayOf, drawnControlOf, isFilled, styleOf } from './visibility.js';

const CALLED_BY_TEXT = new Set(['button', 'link', 'tab', 'menuitem', 'option']);
/** Its text is part of the name of what holds it, if it is shown. */
const PLAIN_WRAPPER =
  ':is(span,div,p,b,strong,em,i,small,h1,h2,h3,h4,h5,h6):not([role],[aria-label],[aria-labelledby],[aria-hidden],[contenteditable])';

/** Whether the page marks a role-less element as something to click or drag. */
export function looksClickable(element: Element): boolean {
  if (element.matches('[onclick],[draggable=true],[tabindex]:not([tabindex="-1"]),a')) return true;
  const parent = parentOf(element);
  return styleOf(element).cursor === 'pointer' && (!parent || styleOf(parent).cursor !== 'pointer');
}

/** The outermost part of a dropdown that has no ARIA, if the element is what it shows when closed. */
function dropdownAround(element: Element): Element | undefined {
  const root = lineage(element, 3).findLast((at) => DROPDOWN_CLASS.test(`${classOf(at)} ${at.id}`));
  const [first] = root ? piecesIn(root, 3, (part) => part.localName === 'label') : [];
  return first && contains(element, first.holder) && !closest(element, 'label') ? root : undefined;
}

function isPrompt(element: Element): boolean {
  return DROPDOWN_PROMPT.test(textIn(element, 3)) && (isControl(element) || looksClickable(element));
}

export function opensList(element: Element): boolean {
  if (familyOf(roleOf(element)) === 'combobox') return true;
  if (element.matches('[aria-haspopup]:not([aria-haspopup=false]),[aria-expanded]')) return true;
  if (isFieldRole(roleOf(element))) return false;
  // Only a button that stands for a value has a label.
  const isLabelled = (): boolean =>
    (roleOf(element) === 'button' || looksClickable(element)) &&
    !element.matches('[type=submit],label') &&
    !isWordless(element) &&
    !closest(element, 'li,tr') &&
    element.previousElementSibling?.matches('label') === true &&
    adjacentLabelOf(element)?.isLabel === true;
  return isPrompt(element) || dropdownAround(element) !== undefined || labelsOf(element).length > 0 || isLabelled();
}

/** Whether a text field offers a list to choose from. */
export function suggests(field: Element): boolean {
  return (
    field.matches('[role=combobox],[aria-autocomplete],[aria-haspopup],[list],[autocomplete=off],[readonly]') ||
    closest(field, '[role=combobox]') !== undefined ||
    AUTOCOMPLETE_CLASS.test(lineage(field, 4).map(classOf).join(' ')) ||
    /^(?:ul|ol)$/.test(field.nextElementSibling?.localName ?? '')
  );
}

/** Whether the element is a field that nothing in the markup names. */
export function isUnlabelled(element: Element): boolean {
  return isFieldRole(roleOf(element)) && !accessibleName(element) && !adjacentLabelOf(element)?.isLabel;
}

function fieldName(field: Element): string {
  const beside = adjacentLabelOf(field);
  if (beside?.isLabel) return beside.text;
  const named = tooltipOf(field) || placeholderOf(field) || beside?.text || columnOf(field);
  if (named) return named;
  if (roleOf(field) === 'combobox' && field.localName !== 'select') return textIn(field, 1);
  const name = field.getAttribute('name') ?? '';
  return isGenerated(name) ? '' : humanised(name);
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
  const text = (role === 'text' && ownText(element)) || givenName(element);
  if (isWorded(text) && !/^x$/i.test(text)) return false;
  // A sign that is all of a cell is data, as a cross for "no" is, unless it can be clicked.
  const isData = text !== '' && role === 'text' && element.matches('td,th,dd,[role=cell],[role=gridcell]');
  return !isData || looksClickable(element);
});

function showsOtherText(source: Element, name: string): boolean {
  const isShown = (element: Element): boolean => element.checkVisibility({ visibilityProperty: true });
  return childNodesOf(source).some((node) => {
    if (isElement(node)) return node.matches(PLAIN_WRAPPER) && showsOtherText(node, name) && isShown(node);
    const text = isTextNode(node) ? squash(node.data) : '';
    return !name.includes(text) && !SWITCH_STATE.test(text);
  });
}

/** False only if a glance proves that the element has another name. It spares computing thousands of names. */
export function mayBeNamed(element: Element, name: string): boolean {
  if (element.hasAttribute('aria-labelledby') || element.hasAttribute('aria-label')) return true;
  const source = labelsOf(element)[0] ?? (CALLED_BY_TEXT.has(roleOf(element)) ? element : undefined);
  return !source || source.hasAttribute('aria-label') || !showsOtherText(source, name);
}

/** The label of the hidden select for which a dropdown is drawn. Its own name is often only its value. */
function selectLabelOf(control: Element): string | undefined {
  const select = lineage(control, 4)
    .map((at) => at.previousElementSibling)
    .find((each) => each && drawnControlOf(each) === control);
  return select ? givenName(select) || adjacentLabelOf(select)?.text : undefined;
}

export const nameOf = memo((element: Element): string => {
  const role = targetRole(element);
  const lent = role === 'combobox' && selectLabelOf(element);
  if (lent) return lent;
  const given = (role === 'text' && ownText(element)) || givenName(element);
  // A switch that shows its state is called by the words beside it.
  const showsState = familyOf(role) === 'checkbox' && SWITCH_STATE.test(given);
  if (given) return (showsState && adjacentLabelOf(element)?.text) || given;
  if (isFieldRole(role)) return fieldName(element);
  if (role === 'iframe') return tooltipOf(element) || frameName(element);
  return tooltipOf(element) || textIn(element, 3) || iconName(element) || markupName(element);
});

/** In a form that is laid out as a table, a row's header labels each of its fields. */
function rowHeaderOf(field: Element): string | undefined {
  const header = columnOf(field) === undefined ? closest(field, 'tr')?.firstElementChild : undefined;
  return header && roleOf(header) === 'rowheader' ? textIn(header) : undefined;
}

/** Other labels that stand for the whole element. */
export const aliasesOf = memo((element: Element): string[] => {
  const role = targetRole(element);
  const aliases: (string | undefined)[] = [];
  if (isFieldRole(role)) {
    aliases.push(placeholderOf(element), tooltipOf(element));
    const beside = adjacentLabelOf(element);
    if (!givenName(element) || (element.hasAttribute('aria-label') && (beside?.isLabel || !closest(element, 'li,tr'))))
      aliases.push(beside?.text);
    if (isUnlabelled(element) && !beside) aliases.push(rowHeaderOf(element));
  } else if (role === 'iframe') {
    aliases.push(frameName(element), element.id);
  } else if (isWordless(element)) {
    const named = iconName(element);
    const markup = named ? purposeOf(element) : markupName(element).replace(/ ?\bicon \w+$/, '');
    const icon = named || (tooltipOf(element) ? '' : styledPictureOf(element));
    aliases.push(tooltipOf(element), icon, markup, ...[icon, markup, nameOf(element)].flatMap(iconSynonymsOf));
  } else if (role !== 'text') aliases.push(textIn(element, 8));
  if (opensList(element)) aliases.unshift(listLabelOf(element));
  return [...new Set(aliases)].filter((alias): alias is string => Boolean(alias) && alias !== nameOf(element));
});

/** The label of a dropdown's button, whose own text is its value. */
export function listLabelOf(trigger: Element): string | undefined {
  const label = referenced(trigger, 'aria-labelledby').find((source) => !trigger.contains(source));
  if (label) return textIn(label);
  const root = dropdownAround(trigger);
  const beside = adjacentLabelOf(trigger) ?? (root && adjacentLabelOf(root));
  if (!beside || beside.isLabel) return beside?.text;
  const isDropdown = isPrompt(trigger) || (root && !closest(trigger, 'nav,li,tr'));
  return isDropdown || trigger.matches('[aria-haspopup=listbox],[role=combobox]') ? beside.text : undefined;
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
  return COUNTER_CLASS.test(classOf(holder)) || holder.localName === 'sup' || isFilled(holder);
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
