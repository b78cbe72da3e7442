import { familyOf } from '@engram/protocol';
import { markupMemo, memo } from '../memo.js';
import { closest, parentOf } from '../tree.js';
import { isSegmentedDate } from './date-segments.js';
import { hasEditContext } from './editors.js';

const INPUT_ROLES: Record<string, string> = {
  button: 'button',
  submit: 'button',
  reset: 'button',
  image: 'button',
  checkbox: 'checkbox',
  radio: 'radio',
  range: 'slider',
  number: 'spinbutton',
  search: 'searchbox',
  file: 'file',
  hidden: '',
};

const TAG_ROLES: Record<string, string> = {
  article: 'article',
  aside: 'complementary',
  button: 'button',
  details: 'group',
  dialog: 'dialog',
  fieldset: 'group',
  form: 'form',
  frame: 'iframe',
  iframe: 'iframe',
  img: 'img',
  li: 'listitem',
  main: 'main',
  menu: 'list',
  nav: 'navigation',
  ol: 'list',
  option: 'option',
  section: 'region',
  summary: 'button',
  table: 'table',
  td: 'cell',
  textarea: 'textbox',
  tr: 'row',
  ul: 'list',
};

/** For each family of controls, a selector that finds at least all its members. */
const SELECTORS: Record<string, string> = {
  button: 'button,summary,input,[role~=button]',
  link: 'a,area,[role~=link]',
  textbox: 'input,textarea,[contenteditable],[role~=textbox],[role~=searchbox],[role~=spinbutton],[role=group]',
  combobox: 'select,[role~=combobox],[role~=listbox]',
  checkbox: 'input[type=checkbox],[role~=checkbox],[role~=switch],[role~=menuitemcheckbox]',
  radio: 'input[type=radio],[role~=radio],[role~=menuitemradio]',
  slider: 'input[type=range],[role~=slider]',
  file: 'input[type=file]',
  tab: '[role~=tab]',
  menuitem: '[role~=menuitem]',
  option: '[role~=option]',
  treeitem: '[role~=treeitem]',
  iframe: 'iframe,frame',
};

const CONTROL_FAMILIES = Object.keys(SELECTORS).filter((family) => family !== 'iframe');
export const ANY_CONTROL: string = CONTROL_FAMILIES.map((family) => SELECTORS[family]).join(',');

export function selectorFor(family: string): string | undefined {
  return SELECTORS[family];
}

export function isInput(element: Element): element is HTMLInputElement {
  return element.localName === 'input';
}

export function isSelect(element: Element): element is HTMLSelectElement {
  return element.localName === 'select';
}

function isEditingHost(element: Element): boolean {
  if (element.localName === 'body' && document.designMode === 'on') return true;
  return (
    element.hasAttribute('contenteditable') &&
    (element as HTMLElement).isContentEditable &&
    !element.parentElement?.isContentEditable
  );
}

function nativeRole(element: Element): string {
  const tag = element.localName;
  if (isInput(element)) return INPUT_ROLES[element.type] ?? 'textbox';
  if (isSelect(element)) return element.multiple || element.size > 1 ? 'listbox' : 'combobox';
  if (isEditingHost(element) || hasEditContext(element)) return 'textbox';
  if (tag === 'a' || tag === 'area') return element.hasAttribute('href') ? 'link' : '';
  if (/^h[1-6]$/.test(tag)) return 'heading';
  if (tag === 'th') {
    const headsRow = element.getAttribute('scope') === 'row' || element.parentElement?.querySelector(':scope > td');
    return headsRow && !element.closest('thead') ? 'rowheader' : 'columnheader';
  }
  if (tag === 'header' || tag === 'footer') {
    const parent = parentOf(element);
    if (parent && closest(parent, 'article,aside,main,nav,section,dialog,li,[role=dialog]')) return '';
    return tag === 'header' ? 'banner' : 'contentinfo';
  }
  return TAG_ROLES[tag] ?? '';
}

/** The ARIA role, with `file` and `iframe` added. Empty for an element that has none. */
export const roleOf = memo((element: Element): string => {
  const native = nativeRole(element);
  const given = element.getAttribute('role')?.trim().split(/\s+/)[0]?.toLowerCase();
  if (!given || native === 'iframe' || native === 'file') return native;
  if (given === 'none' || given === 'presentation') return SELECTORS[familyOf(native)] ? native : '';
  // What shows a dropdown's value is no field of its own.
  if (given === 'textbox' && !native && element.parentElement?.closest('[role=combobox]')) return '';
  if (given === 'group' && isSegmentedDate(element)) return 'textbox';
  // Adding suggestions to a field does not make it another field.
  if (given === 'combobox' && familyOf(native) === 'textbox') return native;
  return { alertdialog: 'dialog', gridcell: 'cell', grid: 'table', treegrid: 'table', image: 'img' }[given] ?? given;
});

export function isControl(element: Element): boolean {
  const role = roleOf(element);
  return role !== '' && role !== 'iframe' && familyOf(role) in SELECTORS;
}

/** The role that a target stores: whatever is no control or frame is `text`. */
export function targetRole(element: Element): string {
  return isControl(element) || roleOf(element) === 'iframe' ? roleOf(element) : 'text';
}

/** Asking each control for its labels would search the whole tree each time. */
const labelsByControl = markupMemo((root: Node): Map<Element | null, HTMLLabelElement[]> => {
  const labels = new Map<Element | null, HTMLLabelElement[]>();
  for (const label of (root as ParentNode).querySelectorAll('label'))
    labels.set(label.control, [...(labels.get(label.control) ?? []), label]);
  return labels;
});

export function labelsOf(element: Element): HTMLLabelElement[] {
  return ('labels' in element && labelsByControl(element.getRootNode()).get(element)) || [];
}
