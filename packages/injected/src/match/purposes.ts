// Elements that words name by what they are for, and not by their label: the search box, the editor, a column's header.

import type { Purpose } from '@engram/protocol';
import { hasHeader } from '@engram/protocol/match';
import { hasLetters, hasPhrase, spelledAlike, words } from '@engram/protocol/text';
import { SEARCH_BOX_LABEL, WRITE_VERB } from '@engram/protocol/words';
import { isInPostForm } from '../actions/submissions.js';
import { humanised } from '../read/icons.js';
import { aliasesOf, nameOf } from '../read/names.js';
import { linksToPage, pageTurners } from '../read/pagers.js';
import { piecesIn } from '../read/pieces.js';
import { isInput, roleOf } from '../read/roles.js';
import { isReadOnly } from '../read/state.js';
import { isVisible } from '../read/visibility.js';
import { headerNames } from '../structure/columns.js';
import { containersOf, titleOf } from '../structure/containers.js';
import { isBoilerplate } from '../structure/sections.js';
import { TABLE, tableOf } from '../structure/tables.js';
import { classOf, closest, lineage, queryAll } from '../tree.js';
import { queryByRole } from './candidates.js';

const textFields = (): Element[] => queryByRole('textbox').filter((field) => isVisible(field) && !isReadOnly(field));

/** A box that says "search" comes before one that filters. Enter in any other field may send a record's form. */
function searchBoxes(): Element[] {
  const says = (field: Element, word: RegExp): boolean =>
    [nameOf(field), ...aliasesOf(field)].some((label) => word.test(label));
  const isMarked = (field: Element): boolean =>
    roleOf(field) === 'searchbox' || closest(field, 'search,[role=search]') !== undefined;
  const boxes = textFields().filter(
    (field) => isInput(field) && (isMarked(field) || (says(field, SEARCH_BOX_LABEL) && !isInPostForm(field))),
  );
  const plain = boxes.filter((field) => says(field, /search/i) || !says(field, SEARCH_BOX_LABEL));
  return plain.length > 0 ? plain : boxes;
}

/** The links to records whose titles have the words. */
function linksAbout(subject: string): Element[] {
  return queryByRole('link').filter(
    (link) => hasPhrase(nameOf(link), subject) && !WRITE_VERB.test(nameOf(link)) && !isBoilerplate(link),
  );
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
    const pieces = piecesIn(header, 6).filter(({ text }) => hasLetters(text));
    const piece =
      pieces.find(({ text, control }) => control && spelledAlike(text, name)) ??
      (hasHeader([headerNames(header)], name) && pieces[0]);
    return piece ? (piece.control ?? piece.holder) : [];
  });
}

const FINDERS: Record<Purpose, (name: string) => Element[]> = {
  search: searchBoxes,
  editor: editors,
  header: headersCalled,
  about: linksAbout,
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
