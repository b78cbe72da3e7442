// Parts of a page that a heading, a legend or a label names.
import { type Heading, type HeadingTree, headingAt, headingsAlong } from '@engram/protocol/structure';
import { ADVERT_CLASS, DIALOG_CLASS, wordSet } from '@engram/protocol/words';
import { memo } from '../memo.js';
import { givenName } from '../read/accessible-name.js';
import { piecesIn } from '../read/pieces.js';
import { isControl, roleOf } from '../read/roles.js';
import { hasVisibleBox, isBackdrop, isRendered } from '../read/visibility.js';
import { childrenOf, classOf, closest, lineage, queryAll } from '../tree.js';
import { ELEMENTS } from './elements.js';
import { declaredRecord } from './records.js';

export const HEADING = 'h1,h2,h3,h4,h5,h6,[role=heading]';
const CAPTION = 'summary,legend,caption';
const LANDMARKS = wordSet('banner navigation main complementary contentinfo');
const LABELLED_ROLES = wordSet('group region form table list tabpanel radiogroup search menu listbox toolbar');
const DEEPEST_SITE_MENU = 5;

export function isAdvert(element: Element): boolean {
  return ADVERT_CLASS.test(`${classOf(element)} ${element.id} ${element.getAttribute('aria-label') ?? ''}`);
}

export function headingLevel(heading: Element): number {
  return Number(heading.getAttribute('aria-level') ?? /\d/.exec(heading.localName)?.[0] ?? 2);
}

const HEADINGS: HeadingTree<Element> = {
  ...ELEMENTS,
  firstHeading(child, isHeader) {
    if (child.matches(HEADING)) return { element: child, level: headingLevel(child) };
    const mayWrap = isHeader ? !child.matches(CAPTION) : child.childElementCount <= 3 && queryAll(HEADING, child)[0];
    const first = mayWrap ? piecesIn(child, 1)[0] : undefined;
    const element = first && closest(first.holder, (at) => at === child || at.matches(HEADING));
    return element && element !== child ? { element, level: headingLevel(element) } : undefined;
  },
  // With a button or a field, it may be a record.
  showsOnly: (child, heading) =>
    piecesIn(child, 1, (part) => part === heading || isControl(part)).length === 0 &&
    !child.querySelector('input,select,textarea,button'),
};

/** The heading that `child` is or wraps, if it can name a section. A header with no heading is named by its first text. */
const leadingHeading = memo((child: Element): Heading<Element> | undefined => {
  const heading = isRendered(child) && !declaredRecord(child) ? headingAt(HEADINGS, child) : undefined;
  if (!heading || child.matches(CAPTION)) return heading;
  const [first] = piecesIn(child, 1);
  if (!first || child.matches(HEADING)) return first && heading;
  if (isAdvert(child) || isLandmark(child)) return undefined;
  if (heading.element !== child) return heading;
  return !first.control && hasVisibleBox(first.holder) ? { ...heading, element: first.holder } : undefined;
});

const headingsByChild = memo((parent: Element): Map<Element, Heading<Element>[] | undefined> => {
  const children = childrenOf(parent);
  const over = headingsAlong(children.map(leadingHeading));
  return new Map(children.map((child, index) => [child, over[index]]));
});

/** The headings among its siblings that apply to a child, nearest first. */
export function headingsOver(parent: Element, child: Element): Heading<Element>[] {
  return /^(?:tbody|tr|ul|ol)$/.test(parent.localName) ? [] : (headingsByChild(parent).get(child) ?? []);
}

/** The label that markup gives a container. */
export function containerLabel(element: Element): string {
  return LABELLED_ROLES.has(roleOf(element)) || isLandmark(element) ? givenName(element) : '';
}

export function isLandmark(element: Element): boolean {
  return LANDMARKS.has(roleOf(element));
}

/** The page as a whole, or one of its main parts. */
export function isPage(element: Element): boolean {
  return element === document.body || isLandmark(element);
}

/** The site's header, menus, sidebar or footer. */
function isBoilerplateRoot(element: Element): boolean {
  if (!isLandmark(element) || closest(element, (at) => roleOf(at) === 'main' || isDialog(at))) return false;
  // A pager deep in the content is a `nav` too.
  return roleOf(element) !== 'navigation' || lineage(element).length <= DEEPEST_SITE_MENU;
}

const hasBoilerplate = memo((): boolean => queryAll('header,nav,aside,footer,[role]').some(isBoilerplateRoot));

/** A link in the boilerplate is not one of the same name in the content. `undefined` if the page has no boilerplate. */
export function zoneOf(element: Element): 'around' | 'content' | undefined {
  if (isBoilerplate(element)) return 'around';
  return hasBoilerplate() ? 'content' : undefined;
}

export function isBoilerplate(element: Element): boolean {
  return closest(element, isBoilerplateRoot) !== undefined;
}

export function isDialog(element: Element): boolean {
  if (roleOf(element) === 'dialog' || element.getAttribute('aria-modal') === 'true') return true;
  const named = DIALOG_CLASS.test(`${classOf(element)} ${element.id}`);
  return named && element !== document.body && isBackdrop(element) && !element.querySelector('[role=dialog],dialog');
}

/** The element whose text names a dialog that has no label. */
export function dialogTitle(dialog: Element): Element | undefined {
  return queryAll(HEADING, dialog).find(hasVisibleBox) ?? piecesIn(dialog, 6).find((piece) => !piece.control)?.holder;
}

/** A page's only `h1` names the screen, not a part of it. */
export const mainHeading = memo((): Element | undefined => {
  const found = queryAll('h1').filter(
    (heading) => hasVisibleBox(heading) && !closest(heading, (at) => isDialog(at) || isAdvert(at)),
  );
  const inContent = found.filter((heading) => !closest(heading, (at) => roleOf(at) === 'banner'));
  const candidates = inContent.length > 0 ? inContent : found;
  return candidates.length === 1 ? candidates[0] : undefined;
});
