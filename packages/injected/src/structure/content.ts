// Reads all that a document shows, each text with its label and the records around it.

import type { PageContent, ShownText } from '@engram/protocol/screens';
import { isWorded, squash } from '@engram/protocol/text';
import { memo } from '../memo.js';
import { nameOf } from '../read/names.js';
import { hasNextPage, nextPageNumber } from '../read/pagers.js';
import { type Piece, piecesIn } from '../read/pieces.js';
import { roleOf } from '../read/roles.js';
import { holdsTypedSecret, isSecretField } from '../read/secret-fields.js';
import { heldValue } from '../read/state.js';
import { displayOf, isRendered, styleOf } from '../read/visibility.js';
import { childNodesOf, closest, isElement, isTextNode, lineage, parentOf, queryAll } from '../tree.js';
import { columnsOf } from './columns.js';
import { declaredRecord, hintsAtRecord, markOf, resemblance } from './records.js';
import { HEADING, isBoilerplate } from './sections.js';
import { cellsOf, isHeaderRow } from './tables.js';

const MOST_PIECES = 4000;
/** Of a longer list, only so many records are read, besides the last and those that hold a wanted value. */
const MOST_RECORDS = 150;
/** A box with more texts is a part of the page, whatever stands beside it. */
const LARGEST_CARD = 40;
/** A label and its value have an ancestor in common among so many. */
const LABEL_DISTANCE = 3;
const LONGEST_ATTRIBUTE = 300;
const LABELLED = /^([\p{L} ]{2,24})[:：] (.+)$/u;
const TELLING_ATTRIBUTE = /^(?:title|href|alt|datetime|data-.+)$/;
const FIELD =
  'input:not([type=hidden],[type=checkbox],[type=radio],[type=submit],[type=button]),textarea,select,[contenteditable]';
const NO_PROSE = `script,style,noscript,button,label,[hidden],${FIELD}`;
const PASSING = '[role=listbox],[role=option],[role=menu],[role=combobox],[role=tablist],[role=status],[role=alert]';

/** `structure/containers.ts` finds the record of one control. This is a coarser test, cheap enough for a whole page. */
function isRecord(element: Element): boolean {
  const declared = declaredRecord(element);
  if (declared) return declared !== 'row' || !isHeaderRow(element);
  const isAlike = (other: Element | null): boolean => other !== null && resemblance(element, other) === 'class';
  const mayBe =
    hintsAtRecord(element) || isAlike(element.previousElementSibling) || isAlike(element.nextElementSibling);
  if (!mayBe || element.childElementCount === 0 || element.matches('td,th')) return false;
  // The rows of a form look alike too.
  return !element.querySelector(FIELD) && piecesIn(element, LARGEST_CARD).length < LARGEST_CARD;
}

const recordsAround = memo((element: Element | null): Element[] => {
  if (!element || element === document.body) return [];
  const outer = recordsAround(parentOf(element));
  return isRecord(element) ? [element, ...outer] : outer;
});

/** Suggestions, menus and messages come and go over the page's own content. */
const isPassing = memo(
  (element: Element): boolean =>
    element.matches(PASSING) || (element.localName === 'ul' && styleOf(element).position === 'absolute'),
);

const placeMarkOf = memo((holder: Element): string => lineage(holder, 2).map(markOf).join(' '));

function columnOf(holder: Element): string | undefined {
  const row = recordsAround(holder).find((record) => declaredRecord(record) === 'row');
  return row && columnsOf(row)[cellsOf(row).findIndex((cell) => cell?.contains(holder))];
}

function kindOf({ holder, control }: Piece): ShownText['kind'] {
  if (control && roleOf(control) === 'link') return 'link';
  if (control && roleOf(control) === 'option') return 'option';
  if (closest(holder, HEADING)) return 'heading';
  const isHeader = holder.closest('th') !== null && columnOf(holder) === undefined;
  if (isHeader || holder.closest('label,legend,dt,[role=columnheader]')) return 'label';
  return control ? 'control' : 'text';
}

/** The text before a piece labels it if that is marked as a label, or stands close by. */
function labelIn(before: Piece | undefined, piece: Piece): string | undefined {
  if (!before || kindOf(piece) === 'heading') return undefined;
  const isClose = lineage(before.holder, LABEL_DISTANCE).some((at) =>
    lineage(piece.holder, LABEL_DISTANCE).includes(at),
  );
  return isClose || kindOf(before) === 'label' || /[:：]$/.test(before.text) ? before.text : undefined;
}

/** In "3 results for <b>Ada</b>" or "<a><b>Ada</b> Lee</a>", no record is called Ada. In "Name: <b>Ada</b>" one is. */
function isFragment({ holder, text, control }: Piece): boolean {
  const line = lineage(holder, LABEL_DISTANCE).findLast(
    (_at, up, all) => up === 0 || all.slice(0, up).every((each) => displayOf(each) === 'inline'),
  );
  const name = control && roleOf(control) === 'link' && displayOf(holder) === 'inline' ? control : undefined;
  const isOwnText = (node: Node | null): node is Text => isTextNode(node) && isWorded(node.data);
  const wrappers = lineage(holder, LABEL_DISTANCE).filter((at) => at !== line && squash(at.textContent ?? '') === text);
  return wrappers.some(
    ({ previousSibling: before, nextSibling: after, parentElement }) =>
      (isOwnText(before) && !/[:：]\s*$/.test(before.data) && holder.localName !== 'a') ||
      (isOwnText(after) && name !== undefined && parentElement !== null && name.contains(parentElement)),
  );
}

/** The records of long lists that are left unread. */
function surplusRecords(root: Element, wanted: readonly string[]): Set<Element> {
  const lowered = wanted.map((value) => value.toLowerCase());
  const isWanted = ({ textContent }: Element): boolean =>
    lowered.some((value) => textContent?.toLowerCase().includes(value));
  const lists = queryAll('tbody,table,ul,ol,div,section', root).filter((each) => each.childElementCount > MOST_RECORDS);
  return new Set(
    lists.flatMap(({ children }) => [...children].slice(MOST_RECORDS, -1).filter((each) => !isWanted(each))),
  );
}

/** Gives each element a number, in the order in which they are met. */
function numbering(): { all: Map<Element | null, number>; of(element: Element | null): number } {
  const all = new Map<Element | null, number>();
  return { all, of: (element) => all.get(element) ?? (all.set(element, all.size).get(element) as number) };
}

interface ContentOptions {
  root?: Element | null;
  /** A field that is being set, and so holds what the agent gave it. */
  except?: Element;
}

/** `wanted` are values whose records are read even in a long list. */
export function readContent(
  wanted: readonly string[],
  { root = document.body, except }: ContentOptions = {},
): PageContent {
  if (!root) return { texts: [], records: [] };
  const [records, lists, surplus] = [numbering(), numbering(), surplusRecords(root, wanted)];
  const texts: ShownText[] = [];
  const add = (holder: Element, kind: ShownText['kind'], text: string, label?: string, fragment?: boolean): void => {
    if (!isWorded(text)) return;
    const isAside = isBoilerplate(holder) || closest(holder, isPassing) !== undefined;
    const place = { label, mark: placeMarkOf(holder), records: recordsAround(holder).map(records.of) };
    texts.push({ text, kind, ...place, ...(isAside && { aside: true }), ...(fragment && { fragment }) });
  };

  const pieces = piecesIn(root, MOST_PIECES, (part) => surplus.has(part));
  let previous: Piece | undefined;
  for (const piece of pieces) {
    const { text, holder, joined } = piece;
    const [kind, [, label, value]] = [kindOf(piece), LABELLED.exec(text) ?? []];
    if (value) add(holder, kind, value, label);
    // A line that is read as a whole would repeat its pieces, unless it is one name that the markup has cut up.
    if (!joined || kind !== 'text')
      add(holder, kind, text, columnOf(holder) ?? (joined ? undefined : labelIn(previous, piece)), isFragment(piece));
    if (!joined && isWorded(text)) previous = piece;
  }

  const isRead = (element: Element): boolean => isRendered(element) && !closest(element, (at) => surplus.has(at));
  const fields = queryAll(FIELD, root).filter(
    (each) => each !== except && isRead(each) && !isSecretField(each) && !holdsTypedSecret(each),
  );
  for (const field of fields) add(field, 'value', squash(heldValue(field)), columnOf(field) ?? nameOf(field));

  const holders = pieces.flatMap(({ holder, control }) => [holder, control ?? holder, ...recordsAround(holder)]);
  for (const holder of new Set([...holders, ...queryAll('img[alt],[title]', root).filter(isRead)]))
    for (const { name, value } of holder.attributes)
      if (TELLING_ATTRIBUTE.test(name)) add(holder, 'attribute', value.slice(0, LONGEST_ATTRIBUTE), name);
  add(root, 'attribute', document.title, 'document title');
  add(root, 'attribute', location.href, 'address');

  const numbers = [...records.all.keys()].map((record) => lists.of(record && parentOf(record)));
  return { texts, records: numbers };
}

/** The same, and the bare texts of all that it leaves out, since an agent may copy from any part of a page. */
export function readWholeContent(wanted: readonly string[], options?: Pick<ContentOptions, 'except'>): PageContent {
  const content = readContent(wanted, options);
  const { body } = document;
  if (!body) return content;
  if (content.records.length > 0) content.nextPage = nextPageNumber(body);
  if (content.records.length > 0 && (content.nextPage || hasNextPage(body))) content.hasMore = true;
  const unread = new Set<string>();
  const visit = (element: Element): void => {
    if (element.matches(NO_PROSE)) return;
    for (const node of childNodesOf(element))
      if (isTextNode(node)) unread.add(squash(node.data));
      else if (isElement(node)) visit(node);
  };
  const surplus = surplusRecords(body, wanted);
  const isCut = piecesIn(body, MOST_PIECES, (part) => surplus.has(part)).length >= MOST_PIECES;
  for (const part of isCut ? [body] : surplus) if (isRendered(part)) visit(part);
  for (const { text } of content.texts) unread.delete(text);
  unread.delete('');
  return unread.size > 0 ? { ...content, unread: [...unread] } : content;
}
