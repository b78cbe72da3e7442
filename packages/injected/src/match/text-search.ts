// Finds elements by the page's raw text, which is far quicker than reading each one.
import { escaped, LONGEST_PATTERN } from '@engram/protocol/text';
import { memo } from '../memo.js';
import { selectorFor } from '../read/roles.js';
import { gridLineOf } from '../structure/grids.js';
import { isElement, roots } from '../tree.js';
import { membersAmong, queryByRole } from './candidates.js';

const FEW_CHILDREN = 20;
/** An element with more descendants than this is slow to read. */
const LARGE = 500;

function occurrencesIn(content: string, wanted: string): { count: number; first: number; content: string } {
  const matches = [...content.matchAll(patternFor(wanted))];
  return { count: matches.length, first: matches[0]?.index ?? 0, content };
}

/** A child's text. A large child's is what its siblings leave of their parent's, which spares reading it twice. */
function contentOf(child: Element, ofParent: string): string {
  const isLarge = (node: Node): boolean => isElement(node) && node.getElementsByTagName('*').item(LARGE) !== null;
  const siblings = ofParent.length > LARGE && isLarge(child) ? [...(child.parentNode?.childNodes ?? [])] : [];
  if (siblings.filter(isLarge).length !== 1) return child.textContent ?? '';
  const lengthOf = (nodes: Node[]): number =>
    nodes.reduce(
      (sum, node) => sum + (isElement(node) || node instanceof Text ? (node.textContent?.length ?? 0) : 0),
      0,
    );
  const at = siblings.indexOf(child);
  return ofParent.slice(lengthOf(siblings.slice(0, at)), ofParent.length - lengthOf(siblings.slice(at + 1)));
}

/** Markup may put any white space, or none, between a text's words. A long text is found by its start. */
const patternFor = memo(
  (text: string): RegExp => new RegExp(text.slice(0, LONGEST_PATTERN).split(' ').map(escaped).join('\\s*'), 'g'),
);

/** The smallest elements whose text holds `text`, found by descending only where it is. */
export function queryByText(text: string): Element[] {
  const found: Element[] = [];
  const descend = (element: Element, { count, first, content }: ReturnType<typeof occurrencesIn>): void => {
    const { children } = element;
    const isFew = children.length < FEW_CHILDREN;
    // Rows are about equally long, so the search starts at the child where the offset should fall.
    const start = Math.floor((first / content.length) * children.length);
    let left = count;
    let [ahead, behind]: (Element | null | undefined)[] = [children[start], children[start]?.previousElementSibling];
    for (let step = 0; (ahead || behind) && left > 0; step++) {
      const child = step % 2 === 0 ? ahead : behind;
      if (step % 2 === 0) ahead = ahead?.nextElementSibling;
      else behind = behind?.previousElementSibling;
      const hits = child && occurrencesIn(isFew ? contentOf(child, content) : (child.textContent ?? ''), text);
      if (!child || !hits?.count) continue;
      left -= hits.count;
      descend(child, hits);
    }
    if (left === count || (left > 0 && isFew)) found.push(element);
  };
  const hits = document.body && text !== '' ? occurrencesIn(document.body.textContent ?? '', text) : undefined;
  if (hits?.count) descend(document.body, hits);
  return found;
}

/** The document's text leaves out that of its shadow roots. */
function mayStandInShadow(text: string): boolean {
  const parts = text.split(' ');
  const holdsPart = (node: Node): boolean =>
    node.nodeName !== 'STYLE' && parts.some((part) => node.textContent?.includes(part));
  return roots().some((root) => root !== document && [...root.childNodes].some(holdsPart));
}

/** A flat grid has no element for a row, so the next scope up would be the whole of it. */
function membersOnLine(family: string, cell: Element): Element[] {
  const cells = gridLineOf(cell)?.cells ?? [];
  return cells.flatMap((each) => [...membersAmong(family, [each]), ...queryByRole(family, each)]);
}

/**
 * The members of a family that stand nearest to some text: in a long table, those of one row and not of all.
 * None where this short cut does not apply.
 */
export function queryNearText(text: string, family: string, fits: (element: Element) => boolean): Element[] {
  if (!selectorFor(family) || text.length > LONGEST_PATTERN || mayStandInShadow(text)) return [];
  const near = new Set<Element>();
  const searched = new Set<Element>();
  const whole = new RegExp(`(?<![a-z\\d])${patternFor(text).source}(?![a-z\\d])`, 'i');
  // "User 1" is in "User 10" too, and "Ann" in "Anna". What goes on in another node may be another field.
  const isPartOfWord = (holder: Element): boolean =>
    holder.childElementCount === 0 && !whole.test(holder.textContent ?? '');
  for (const holder of queryByText(text)) {
    if (holder.localName === 'script' || isPartOfWord(holder)) continue;
    for (let scope: Element | null = holder; scope && !searched.has(scope); scope = scope.parentElement) {
      searched.add(scope);
      const inside = queryByRole(family, scope).filter(fits);
      const members = inside.length > 0 ? inside : membersOnLine(family, scope).filter(fits);
      for (const member of members) near.add(member);
      if (members.length > 0 || scope.localName === 'tr') break;
    }
  }
  return [...near];
}
