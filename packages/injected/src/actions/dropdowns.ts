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

/** What was visible before the list opened, and so is not one of its options. */
let visibleBefore = new WeakSet<Element>();

let shownBefore = '';

function shownBy(control: Element): string {
  return `${heldValue(control)} ${textIn(control)}`;
}

function visibleChoices(): Element[] {
  return OPTION_FAMILIES.flatMap((family) => queryByRole(family)).filter(isVisible);
}

function listsOf(control: Element): Element[] {
  const owners = [control, closest(control, '[role=combobox]') ?? control];
  const controlled = owners.flatMap((owner) => [
    ...referenced(owner, 'aria-controls'),
    ...referenced(owner, 'aria-owns'),
  ]);
  return [...(roleOf(control) === 'listbox' ? [control] : []), ...controlled].filter(hasVisibleBox);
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
  const isList = (at: Element): boolean =>
    at.matches('[role=listbox],[role=menu]') || (at !== control && at.parentElement === control.parentElement);
  const visible = [...visibleChoices(), ...queryAll('input').filter(hasVisibleBox)];
  visibleBefore = new WeakSet(visible.filter((element) => !open || !closest(element, isList)));
  return open;
}

function optionsOf(control: Element): Element[] {
  const lists = listsOf(control);
  if (lists.length > 0)
    return visibleChoices().filter((element) => lists.some((list) => list !== element && contains(list, element)));
  return visibleChoices().filter(
    (element) =>
      !visibleBefore.has(element) &&
      !contains(element, control) &&
      (!contains(control, element) || roleOf(element) === 'option' || closest(element, 'li') !== undefined),
  );
}

/** Some lists say `aria-selected` of the option that the keys are on, too. */
function isHighlighted({ id }: Element): boolean {
  return id !== '' && focused()?.getAttribute('aria-activedescendant') === id;
}

/** Whether the control, or what stands near it, displays the text. The option's own list does not count. */
function showsChoice(control: Element, option: Element, text: string): boolean {
  const isInList = (part: Element): boolean => contains(part, option) && !contains(part, control);
  const nearby = piecesIn(lineage(control)[2] ?? control, 30, isInList).map((piece) => piece.text);
  const shown = [heldValue(control), textIn(control), ...nearby];
  return shown.some((each) => each.toLowerCase().includes(squash(text).toLowerCase()));
}

export function findOption(control: Element, text: string, settled: boolean): (Found & { chosen: boolean }) | Miss {
  const options = optionsOf(control);
  const tests = [
    (option: Element) => nameOf(option) === squash(text),
    (option: Element) => spelledAlike(nameOf(option), text),
    // Suggestions add detail to what was typed, but a closer one may still be on its way.
    (option: Element) =>
      settled &&
      [stemOf(option), ...excerptsOf(option), nameOf(option).split(DETAIL)[0] ?? ''].some((part) =>
        spelledAlike(part, text),
      ),
  ];
  let matches = tests.map((test) => options.filter(test)).find((found) => found.length > 0) ?? [];
  if (matches.some(isControl)) matches = matches.filter(isControl);
  matches = matches.filter((outer) => !matches.some((inner) => inner !== outer && contains(outer, inner)));
  const [option] = matches;
  if (!option && !settled) return miss('not_found', []);
  if (!option) {
    const names = options.map(nameOf);
    return miss('not_found', [names.length > 0 ? `Its options are ${listed(names, text)}.` : 'It showed no options.']);
  }
  if (matches.length > 1) return ambiguous(matches);
  const several = closest(option, '[aria-multiselectable=true]') !== undefined;
  const chosen =
    (several && option.ariaSelected === 'true' && (!isHighlighted(option) || showsChoice(control, option, text))) ||
    (checkedState(option) === true && roleOf(option).includes('checkbox'));
  return { found: true, handle: handleOf(option), label: inWords(option), chosen };
}

/** The field that filters the list: the control itself, or one that took focus when the list opened. */
export function filterOf(control: Element): Element | undefined {
  const belongs = (field: Element): boolean =>
    contains(control, field) || !visibleBefore.has(field) || field.matches('[aria-autocomplete]');
  const takesText = (field: Element): boolean =>
    field.matches('input,textarea') && /textbox|searchbox/.test(roleOf(field)) && !isReadOnly(field);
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
  return showsChoice(control, option, text);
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
