// Recognises records, the elements that hold one thing's data, by their markup or by their repetition.
import { type RecordShape, type Resemblance, resemblanceOf } from '@engram/protocol/structure';
import { isWorded, squash, withoutCounter } from '@engram/protocol/text';
import { RECORD_CLASS, TRANSIENT_CLASS } from '@engram/protocol/words';
import { markupMemo, memo } from '../memo.js';
import { isGenerated } from '../read/icons.js';
import { hasPiece, piecesIn } from '../read/pieces.js';
import { isControl, labelsOf, roleOf } from '../read/roles.js';
import { isRendered } from '../read/visibility.js';
import { childrenOf, classOf, closest, lineage, parentOf, queryAll } from '../tree.js';
import { columnsOf } from './columns.js';
import { isHeaderRow } from './tables.js';

const NEIGHBOURS = 4;

export const stableClasses = memo((element: Element): string[] =>
  [...element.classList].filter((token) => !TRANSIENT_CLASS.test(token) && !isGenerated(token)),
);

/** An element's tag and stable classes, as in `span.price`. */
export function markOf(element: Element): string {
  return [element.localName, ...stableClasses(element).slice(0, 3)].join('.');
}

/** The kind of record that the markup declares. */
export const declaredRecord = memo((element: Element): 'row' | 'item' | 'card' | undefined => {
  const role = roleOf(element);
  if (role === 'listitem' || role === 'treeitem') return 'item';
  if (role === 'article') return 'card';
  if (role !== 'row') return undefined;
  const isLayout = columnsOf(element).length === 0 && element.querySelector('table,h1') !== null;
  return isLayout ? undefined : 'row';
});

export function declaredRecordAround(element: Element): Element | undefined {
  return closest(element, (at) => declaredRecord(at) !== undefined);
}

/** Whether the element's class or data attributes suggest a record, though nothing repeats it. */
export function hintsAtRecord(element: Element): boolean {
  return RECORD_CLASS.test(classOf(element)) || element.matches('[data-id],[data-key],[itemscope]');
}

/** The element without any wrappers that add no text. */
const unwrapped = memo((element: Element): Element => {
  const only = element.childElementCount === 1 ? element.firstElementChild : null;
  const bare = only && only.childElementCount > 0 && only.textContent?.trim() === element.textContent?.trim();
  return only && bare && !isControl(only) ? unwrapped(only) : element;
});

/** Whether the element shows text that is not a button's. */
export const hasOwnText = memo((element: Element): boolean =>
  hasPiece(element, 6, ({ text, control }) => isWorded(text) && (!control || roleOf(control) !== 'button')),
);

const shapeOf = memo((element: Element): RecordShape => {
  const [stable] = stableClasses(element);
  const mark = stable ?? element.classList[0];
  const [start, isLeaf] = [childrenOf(element)[0]?.localName, element.childElementCount === 0];
  return { tag: element.localName, marks: mark ? [mark] : [], isNamed: stable !== undefined, start, isLeaf };
});

/** Whether two elements look like two of a kind: by a shared class, which is surer, or only by their tags. */
export function resemblance(a: Element, b: Element): Exclude<Resemblance, 'loose'> {
  const found = resemblanceOf(shapeOf(unwrapped(a)), shapeOf(unwrapped(b)));
  return found === 'loose' ? 'none' : found;
}

/** The elements just before and after this one that look like it. */
export function likeNeighbours(element: Element): Element[] {
  return [element.previousElementSibling, element.nextElementSibling].filter(
    (other): other is Element => other !== null && resemblance(element, other) !== 'none',
  );
}

export const nearbySiblings = memo((element: Element): Element[] => {
  const siblings: Element[] = [];
  for (const way of ['nextElementSibling', 'previousElementSibling'] as const) {
    let sibling = element[way];
    for (let count = 0; sibling && count < NEIGHBOURS; count++, sibling = sibling[way]) {
      if (isRendered(sibling)) siblings.push(sibling);
    }
  }
  return siblings;
});

/** The nearby siblings that look like the element. */
export const likeSiblings = memo((element: Element): Element[] =>
  nearbySiblings(element).filter((sibling) => resemblance(element, sibling) !== 'none'),
);

/** A cheap stand-in for role and name, good enough to see that a control repeats. */
const signatureOf = markupMemo((element: Element): string => {
  const attribute = (name: string): string => element.getAttribute(name) ?? '';
  const words =
    attribute('aria-label') || squash(element.textContent ?? '') || attribute('title') || attribute('placeholder');
  if (words) return withoutCounter(words);
  const label = labelsOf(element)[0]?.textContent;
  const isField = element.matches('input:not([type=checkbox],[type=submit],[type=button]),textarea');
  if (isField) return label ?? (attribute('name').replace(/\d+/g, '') || attribute('id'));
  return label ?? element.firstElementChild?.getAttribute('class') ?? attribute('type');
});

const signaturesIn = markupMemo((_scope: Element) => new Map<string, Map<string, number>>());

function countSignatures(scope: Element, tag: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const element of [scope, ...queryAll(tag, scope)]) {
    if (element.localName === tag) counts.set(signatureOf(element), (counts.get(signatureOf(element)) ?? 0) + 1);
  }
  return counts;
}

/** How many elements in `scope` look like `element`, which counts too. */
export function lookalikesIn(scope: Element, element: Element): number {
  const [byTag, tag] = [signaturesIn(scope), CSS.escape(element.localName)];
  if (!byTag.has(tag)) byTag.set(tag, countSignatures(scope, tag));
  return byTag.get(tag)?.get(signatureOf(element)) ?? 0;
}

function mayRepeat(ancestor: Element): boolean {
  return ['', 'group', 'region', 'form'].includes(roleOf(ancestor)) || isControl(ancestor);
}

const hasLikeSiblings = (ancestor: Element): boolean => likeSiblings(ancestor).some(hasOwnText);

/** Whether the ancestor's siblings hold the same control. Text is read last, as it costs most. */
export function isRepeated(ancestor: Element, element: Element): boolean {
  if (ancestor === element || !mayRepeat(ancestor)) return false;
  const hasTheSame = (sibling: Element): boolean =>
    unwrapped(sibling).localName === unwrapped(ancestor).localName &&
    lookalikesIn(sibling, element) > 0 &&
    hasOwnText(sibling);
  if (nearbySiblings(ancestor).some(hasTheSame) && (hasLikeSiblings(ancestor) || lookalikesIn(ancestor, element) === 1))
    return true;
  // Nesting is repetition too: a reply repeats the comment that it is in.
  const outer = lineage(ancestor, 4).find((at) => at !== ancestor && resemblance(ancestor, at) === 'class');
  if (!outer || unwrapped(outer) === unwrapped(ancestor)) return false;
  const isNested = hintsAtRecord(ancestor) || lookalikesIn(outer, element) > lookalikesIn(ancestor, element);
  return isNested && hasOwnText(ancestor);
}

/** `similar`: its siblings look like it, but do not hold the same control. */
export function repetitionOf(ancestor: Element, element: Element): 'repeated' | 'similar' | undefined {
  if (isRepeated(ancestor, element)) return 'repeated';
  return mayRepeat(ancestor) && hasLikeSiblings(ancestor) ? 'similar' : undefined;
}

function isSiblingRecord(record: Element, sibling: Element): boolean {
  if (sibling === record) return true;
  if (!isRendered(sibling)) return false;
  const declared = declaredRecord(record);
  if (declared) {
    if (declaredRecord(sibling) !== declared || (declared === 'row' && isHeaderRow(sibling))) return false;
    return piecesIn(sibling, 1).length > 0;
  }
  if (resemblance(record, sibling) !== 'none') return true;
  return markOf(sibling) === markOf(record) && sibling.childElementCount === record.childElementCount;
}

/** The records of the list that `record` is in, itself included. */
export const siblingRecords = memo((record: Element): Element[] => {
  const parent = parentOf(record);
  return (parent ? childrenOf(parent) : [record]).filter((sibling) => isSiblingRecord(record, sibling));
});

/** The first few of the other `siblingRecords`, without reading a long list to its end. */
export function otherRecords(record: Element, most: number): Element[] {
  const parent = parentOf(record);
  const others: Element[] = [];
  for (const sibling of parent ? childrenOf(parent) : []) {
    if (others.length === most) break;
    if (sibling !== record && isSiblingRecord(record, sibling)) others.push(sibling);
  }
  return others;
}
