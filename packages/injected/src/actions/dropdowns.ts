// Finds an option of a dropdown that the page built itself, wherever in the document its list opens.
import type { Found, Miss } from '@engram/protocol';
import { spelledAlike, squash } from '@engram/protocol/text';
import { CHOSEN_OPTION_SELECTOR } from '@engram/protocol/words';
import { handleOf, inWords } from '../handles.js';
import { queryByRole } from '../match/candidates.js';
import { ambiguous, listed, miss } from '../match/misses.js';
import { queryByText } from '../match/text-search.js';
import { excerptsOf, nameOf, stemOf } from '../read/names.js';
import { piecesIn, textIn } from '../read/pieces.js';
import { isControl, roleOf } from '../read/roles.js';
import { checkedState, heldValue, isReadOnly } from '../read/state.js';
import { hasVisibleBox, isVisible } from '../read/visibility.js';
import { closest, contains, focused, lineage, queryAll, referenced } from '../tree.js';

const DETAIL = /, | \(| [-–—] | (?=\S+@\S)/;
const OPTION_FAMILIES = ['option', 'menuitem', 'treeitem', 'radio', 'checkbox', 'link', 'button', 'text'];

/** What was on show before the list opened, and so is not one of its options. */
let stood = new WeakSet<Element>();

let shownBefore = '';

function shownBy(control: Element): string {
  return `${heldValue(control)} ${textIn(control)}`;
}

function everyChoice(): Element[] {
  return OPTION_FAMILIES.flatMap((family) => queryByRole(family)).filter(isVisible);
}

function listsOf(control: Element): Element[] {
  const owners = [control, closest(control, '[role=combobox]') ?? control];
  const tied = owners.flatMap((owner) => [...referenced(owner, 'aria-controls'), ...referenced(owner, 'aria-owns')]);
  return [...(roleOf(control) === 'listbox' ? [control] : []), ...tied].filter(hasVisibleBox);
}

export function isExpanded(control: Element): boolean {
  return [control, closest(control, '[role=combobox]')].some(
    (owner) => owner?.getAttribute('aria-expanded') === 'true',
  );
}

/** Call before opening the list. Says whether it is open already. */
export function beforeOpening(control: Element): boolean {
  const open =
    isExpanded(control) || (control.getAttribute('aria-expanded') !== 'false' && listsOf(control).length > 0);
  shownBefore = shownBy(control);
  // A list with no roles may have been left open by an earlier step: it then hangs directly from the control.
  const mayBeListed = (element: Element): boolean =>
    open &&
    closest(
      element,
      (at) =>
        at.matches('[role=listbox],[role=menu]') || (at !== control && at.parentElement === control.parentElement),
    ) !== undefined;
  stood = new WeakSet(
    [...everyChoice(), ...queryAll('input').filter(hasVisibleBox)].filter((element) => !mayBeListed(element)),
  );
  return open;
}

function optionsOf(control: Element): Element[] {
  const lists = listsOf(control);
  if (lists.length > 0)
    return everyChoice().filter((element) => lists.some((list) => list !== element && contains(list, element)));
  return everyChoice().filter(
    (element) =>
      !stood.has(element) &&
      (!contains(control, element) || roleOf(element) === 'option' || closest(element, 'li') !== undefined),
  );
}

export function findOption(control: Element, text: string, settled: boolean): (Found & { chosen: boolean }) | Miss {
  const options = optionsOf(control);
  const grades = [
    (option: Element) => nameOf(option) === squash(text),
    (option: Element) => spelledAlike(nameOf(option), text),
    // Suggestions add detail to what was typed, but a closer one may still be on its way.
    (option: Element) =>
      settled &&
      [stemOf(option), ...excerptsOf(option), nameOf(option).split(DETAIL)[0] ?? ''].some((part) =>
        spelledAlike(part, text),
      ),
  ];
  let matches = grades.map((test) => options.filter(test)).find((found) => found.length > 0) ?? [];
  if (matches.some(isControl)) matches = matches.filter(isControl);
  matches = matches.filter((outer) => !matches.some((inner) => inner !== outer && contains(outer, inner)));
  const [option] = matches;
  if (!option)
    return miss(
      'not_found',
      settled
        ? [options.length > 0 ? `Its options are ${listed(options.map(nameOf), text)}.` : 'It showed no options.']
        : [],
    );
  if (matches.length > 1) return ambiguous(matches);
  const several = closest(option, '[aria-multiselectable=true]') !== undefined;
  const chosen =
    (several && option.getAttribute('aria-selected') === 'true') ||
    (checkedState(option) === true && roleOf(option).includes('checkbox'));
  return { found: true, handle: handleOf(option), label: inWords(option), chosen };
}

/** The field that filters the list: the control itself, or one that took focus when the list opened. */
export function filterOf(control: Element): Element | undefined {
  const belongs = (field: Element): boolean =>
    contains(control, field) || !stood.has(field) || field.matches('[aria-autocomplete]');
  const takesText = (field: Element): boolean =>
    field.matches('input') && /textbox|searchbox/.test(roleOf(field)) && !isReadOnly(field);
  return [control, focused()].find((field): field is Element => field !== null && takesText(field) && belongs(field));
}

/** Whether the choice shows: the list closed, the option is marked, or the control displays it. */
export function tookOption(control: Element | undefined, option: Element | undefined, text: string): boolean {
  if (!control) return true;
  if (!option || !isVisible(option)) {
    // A menu only acts. A combobox shows what it took, in itself or somewhere near.
    const isSilent = roleOf(control) === 'combobox' && shownBy(control) === shownBefore;
    return !isSilent || shownBefore.includes(squash(text)) || queryByText(squash(text)).some(isVisible);
  }
  if (checkedState(option) === true || closest(option, CHOSEN_OPTION_SELECTOR) !== undefined) return true;
  const shown = [
    heldValue(control),
    textIn(control),
    ...piecesIn(lineage(control)[2] ?? control, 30, (part) => contains(part, option) && !contains(part, control)).map(
      (piece) => piece.text,
    ),
  ];
  return shown.some((each) => each.toLowerCase().includes(squash(text).toLowerCase()));
}

/** The options that a list of the page's own is showing. */
export function suggestions(): Element[] {
  return queryByRole('option').filter((option) => option.localName !== 'option' && isVisible(option));
}

/** The one suggestion that is the text, or the text and then some detail: "Bern, Switzerland". */
export function suggestionFor(text: string): Element | undefined {
  const fitting = suggestions().filter((option) => spelledAlike(nameOf(option).split(DETAIL)[0] ?? '', text));
  return fitting.length === 1 ? fitting[0] : undefined;
}
