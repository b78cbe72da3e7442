// Elements that words name by what they are for, and not by their label: the search box, the editor, a column's header.
import type { Purpose } from '@engram/protocol';
import { hasHeader } from '@engram/protocol/match';
import { hasLetters, words } from '@engram/protocol/text';
import { SEARCH_LABEL } from '@engram/protocol/words';
import { humanised } from '../read/icons.js';
import { aliasesOf, nameOf } from '../read/names.js';
import { linksToPage, pageTurners } from '../read/pagers.js';
import { piecesIn } from '../read/pieces.js';
import { isInput, roleOf } from '../read/roles.js';
import { isReadOnly } from '../read/state.js';
import { isVisible } from '../read/visibility.js';
import { headerNames } from '../structure/columns.js';
import { containersOf, titleOf } from '../structure/containers.js';
import { TABLE, tableOf } from '../structure/tables.js';
import { classOf, closest, lineage, queryAll } from '../tree.js';
import { queryByRole } from './candidates.js';

const textFields = (): Element[] => queryByRole('textbox').filter((field) => isVisible(field) && !isReadOnly(field));

function searchBoxes(): Element[] {
  const isSaid = (field: Element): boolean =>
    roleOf(field) === 'searchbox' || [nameOf(field), ...aliasesOf(field)].some((label) => SEARCH_LABEL.test(label));
  const lines = textFields().filter(isInput);
  return lines.filter((field) => isSaid(field) || closest(field, 'search,[role=search]'));
}

function editors(): Element[] {
  return textFields().filter(
    (field) => !isInput(field) && roleOf(field) === 'textbox' && field.ariaMultiLine !== 'false',
  );
}

/** What shows the header's words, which is its link or its button if it has one. */
function headersCalled(name: string): Element[] {
  const headers = queryAll(TABLE)
    .filter((table) => roleOf(table) === 'table')
    .flatMap((table) => tableOf(table).columns.flat());
  return [...new Set(headers)].flatMap((header) => {
    const piece = hasHeader([headerNames(header)], name) && piecesIn(header, 6).find(({ text }) => hasLetters(text));
    return piece ? (piece.control ?? piece.holder) : [];
  });
}

const FINDERS: Record<Purpose, (name: string) => Element[]> = {
  search: searchBoxes,
  editor: editors,
  header: headersCalled,
  page: linksToPage,
  next: () => pageTurners('later'),
  previous: () => pageTurners('earlier'),
};

export function queryByPurpose(purpose: Purpose, name = ''): Element[] {
  return FINDERS[purpose](name).filter(isVisible);
}

/** Whether the markup around the element, or its heading, says that it is such a thing, as in "the java tag". */
export function isOfSort(element: Element, noun: string): boolean {
  const marks = lineage(element, 4).map((at) => (at === document.body ? '' : `${classOf(at)} ${at.id}`));
  const heading = titleOf(containersOf(element).find(({ kind }) => kind === 'section'));
  const stemOf = (word: string): string => word.replace(/e?s$|e$/, '');
  return words(humanised(`${marks.join(' ')} ${heading ?? ''}`)).some((word) => stemOf(word) === stemOf(noun));
}
