// The page's side of the matcher: the facts that the rules in `@engram/protocol/match` ask for, each read on demand.

import { familyOf, type Look } from '@engram/protocol';
import type { Candidate, ContainerFacts, FieldText, Rivals, TextStyle } from '@engram/protocol/match';
import { isWorded, words } from '@engram/protocol/text';
import { memo } from '../memo.js';
import { accessibleName, givenName, placeholderOf, tooltipOf } from '../read/accessible-name.js';
import { adjacentLabelOf } from '../read/adjacent-label.js';
import { isDayOfOtherMonth, isOwnDay } from '../read/calendars.js';
import { classNameOf, iconName, markupName, testIdOf } from '../read/icons.js';
import {
  aliasesOf,
  excerptsOf,
  isUnlabelled,
  isWordless,
  mayBeNamed,
  nameOf,
  opensList,
  stemOf,
  suggests,
} from '../read/names.js';
import { piecesIn, textIn } from '../read/pieces.js';
import { isControl, roleOf, targetRole } from '../read/roles.js';
import { checkedState, isDisabled } from '../read/state.js';
import { formNameOf, linkUrlOf } from '../read/urls.js';
import { boxOf, isFilled, isInert, isVisible, styleOf } from '../read/visibility.js';
import { headersOver, headersShown } from '../structure/columns.js';
import {
  type Container,
  containersOf,
  findContainer,
  holds,
  isSameSection,
  isSelfTitled,
  recordOf,
  rowOf,
  siblingsOf,
  titleOf,
} from '../structure/containers.js';
import type { Field } from '../structure/fields.js';
import { hasRecordInside, isDirect, isSameSort } from '../structure/nesting.js';
import { lookalikesIn, markOf, otherRecords } from '../structure/records.js';
import { isBoilerplate, isDialog, isPage, zoneOf } from '../structure/sections.js';
import { isHeaderRow } from '../structure/tables.js';
import { closest, contains, lineage, parentOf, queryAll } from '../tree.js';
import { isHeadingLike, isInClickable, queryByRole } from './candidates.js';
import { queryByText } from './text-search.js';

const TALLEST_LINE = 44;
const RECORDS_COMPARED = 20;

type Readers<Source, Facts> = { [Name in keyof Facts]: (source: Source) => Facts[Name] };

/** Makes objects on which each fact is a getter that calls its reader. */
function lazyFacts<Source, Facts>(readers: Readers<Source, Facts>): (source: Source) => Facts {
  class Lazy {
    constructor(readonly source: Source) {}
  }
  for (const [name, read] of Object.entries<(source: Source) => unknown>(readers))
    Object.defineProperty(Lazy.prototype, name, {
      get(this: Lazy) {
        return read(this.source);
      },
    });
  return (source) => new Lazy(source) as Facts;
}

/** The page's own element, behind facts about it. */
export function elementIn({ element }: { element: object }): Element {
  return element as Element;
}

/** The page's own container, behind facts about it. */
export function containerOf(facts: ContainerFacts): Container {
  return (facts as ContainerFacts & { source: Viewpoint }).source.container;
}

/** A container, and the element from which it is seen. */
interface Viewpoint {
  container: Container;
  from: Element;
}

function holderOf(field: FieldText): Element {
  return (field as Field).holder;
}

function textStyleOf(holder: Element): TextStyle {
  const [{ top, bottom }, { fontWeight, fontSize, color }] = [boxOf(holder), styleOf(holder)];
  return {
    top,
    bottom,
    weight: Number.parseFloat(fontWeight),
    size: Number.parseFloat(fontSize),
    color,
    isTinted: color !== styleOf(parentOf(holder) ?? holder).color,
    isFilled: isFilled(holder),
    isLink: closest(holder, 'a') !== undefined,
    wraps: (other) => contains(holder, holderOf(other)),
  };
}

const visibleByRole = memo((family: string): Element[] => queryByRole(family).filter(isVisible));

function sameControls(element: Element): Element[] {
  const controls = isControl(element) ? visibleByRole(familyOf(roleOf(element))) : [];
  return controls.filter((control) => nameOf(control) === nameOf(element));
}

const viewOf = lazyFacts<Viewpoint, ContainerFacts>({
  element: ({ container }) => container.element,
  kind: ({ container }) => container.kind,
  certainty: ({ container }) => container.certainty,
  level: ({ container }) => container.level,
  fields: ({ container }) => container.fields(),
  title: ({ container }) => titleOf(container),
  isPage: ({ container }) => isPage(container.element),
  isMainHeading: ({ container }) => container.isMainHeading === true,
  isHeaderRow: ({ container }) => container.kind === 'row' && isHeaderRow(container.element),
  isOneLine: ({ container }) => boxOf(container.element).height < TALLEST_LINE,
  isSelfTitled: ({ container, from }) => isSelfTitled(container, from),
  isDirect: ({ container, from }) => isDirect(container, from),
  hasRecordInside: ({ container, from }) => hasRecordInside(container, from),
  repeatsControl: ({ container: { element }, from }) =>
    [element, ...otherRecords(element, RECORDS_COMPARED)].some((record) => lookalikesIn(record, from) > 1),
  siblings: ({ container, from }) => siblingsOf(container).map((each) => containerFacts(each, from)),
  peers: ({ container, from }) => siblingsOf(container, sameControls(from)).map((each) => containerFacts(each, from)),
  holds: (view) => (other) => holds(view.container, elementIn(other)),
  isSameSection: (view) => (other) => isSameSection(view.container, containerOf(other)),
  isSameSort: (view) => (other) => isSameSort(view.container, containerOf(other)),
  isOwnText: (view) => (field) =>
    targetRole(view.from) === 'text' ? holderOf(field) === view.from : contains(view.from, holderOf(field)),
  markOf: () => (field) => markOf(holderOf(field)),
  styleOf: () => (field) => textStyleOf(holderOf(field)),
});

export function containerFacts(container: Container, from: Element): ContainerFacts {
  return viewOf({ container, from });
}

function optionalFacts(container: Container | undefined, from: Element): ContainerFacts | undefined {
  return container && containerFacts(container, from);
}

/** The words that stand around the element, nearest first. */
function wordsBeside(element: Element): string[] {
  for (const ancestor of lineage(element, 4).slice(1)) {
    const pieces = piecesIn(ancestor, 7, (part) => part === element).filter(
      (piece) => !piece.joined && !piece.control && isWorded(piece.text),
    );
    if (pieces.length > 0) return pieces.length > 6 ? [] : pieces.flatMap((piece) => words(piece.text)).slice(0, 24);
  }
  return [];
}

function pictureOf(element: Element): Look['picture'] {
  if (!isWordless(element) || tooltipOf(element)) return undefined;
  return iconName(element) || givenName(element) ? 'named' : 'drawn';
}

/** A grid places its rows too, but does not lift them over the page. */
function isInPopup(element: Element): boolean {
  const floats = (at: Element): boolean =>
    /^(?:absolute|fixed)$/.test(styleOf(at).position) && Number(styleOf(at).zIndex) > 0;
  const layer = closest(element, (at) => floats(at) || isDialog(at));
  return layer !== undefined && !isDialog(layer) && queryAll('input,[role=dialog]', layer).length === 0;
}

function isPopupList({ id }: Element): boolean {
  const opensIt = (control: Element): boolean =>
    [control.getAttribute('aria-controls'), control.getAttribute('aria-owns')].includes(id) && isVisible(control);
  return id !== '' && queryAll('[aria-controls],[aria-owns]').some(opensIt);
}

export const candidateOf = lazyFacts<Element, Candidate>({
  element: (element) => element,
  role: targetRole,
  name: nameOf,
  mayBeNamed: (element) => (name) => mayBeNamed(element, name),
  stem: stemOf,
  aliases: aliasesOf,
  excerpts: excerptsOf,
  placeholder: placeholderOf,
  wordsBeside,
  iconName: (element) => iconName(element) || `${markupName(element)} ${classNameOf(element)}`,
  picture: pictureOf,
  hasAccessibleName: (element) => accessibleName(element) !== '',
  adjacentText: (element) => adjacentLabelOf(element)?.text,
  showsText: (element) => textIn(element, 1) !== '',
  isUnlabelled,
  isWordless,

  tag: (element) => element.localName,
  type: (element) => (element as HTMLInputElement).type,
  id: (element) => element.id,
  testId: testIdOf,
  formName: formNameOf,
  href: linkUrlOf,

  isVisible,
  isInert,
  isDisabled,
  isToggle: (element) => checkedState(element) !== undefined,
  isInClickable,
  isHeadingLike,
  suggests,
  opensList,
  isPopupList,
  isDayOfOtherMonth,
  isOwnDay,
  isInPopup,

  zone: zoneOf,
  isBoilerplate,
  isInFooter: (element) => closest(element, (at) => roleOf(at) === 'contentinfo') !== undefined,
  isInDialog: (element) => closest(element, isDialog) !== undefined,
  headers: headersOver,
  row: (element) => optionalFacts(rowOf(element), element),
  record: (element) => optionalFacts(recordOf(element), element),
  containers: (element) => containersOf(element).map((each) => containerFacts(each, element)),
  findContainer: (element) => (test) => {
    const found = findContainer(element, (each) => test(containerFacts(each, element)));
    return optionalFacts(found, element);
  },
});

export const PAGE_RIVALS: Rivals = {
  byRole: (family) => queryByRole(family).map(candidateOf),
  byText: (text) => queryByText(text).map(candidateOf),
  unlabelled: ({ role }) => queryByRole(familyOf(role)).filter(isUnlabelled).map(candidateOf),
  headers: headersShown,
};
