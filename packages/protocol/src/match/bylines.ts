// What follows a record's name in its cell, such as a role or a manager, does not stand in for a name that was learned.
import { firstOf, type Rules } from './evidence.js';
import type { ContainerFacts, FieldText, TextStyle } from './facts.js';

/** An email address or a code names its record wherever it stands. */
export const CODE = /@|\d{3}/;

/** A field, and the title that shares its cell. */
interface Cell {
  field: FieldText;
  title: FieldText;
  container: ContainerFacts;
}

function titleUnder(column: string | undefined, { fields }: ContainerFacts): FieldText | undefined {
  return fields.find((field) => field.title && field.column === column);
}

function standsOut(text: TextStyle, beside: TextStyle): boolean {
  return text.weight > beside.weight || text.size > beside.size || (text.isLink && !beside.isLink);
}

function isDrawnAsTag({ field, title, container }: Cell): boolean {
  const [first, next] = [container.styleOf(title), container.styleOf(field)];
  if (first.wraps(field)) return standsOut(next, first);
  if (first.isFilled) return true;
  return !standsOut(first, next) && (standsOut(next, first) || (first.isTinted && !next.isTinted));
}

/** A tag is an exception. What every record begins with, however it is drawn, is where names stand. */
function isUnusual({ title, container }: Cell): boolean {
  const lookOf = (field: FieldText, of: ContainerFacts): string => `${of.markOf(field)} ${of.styleOf(field).color}`;
  return container.siblings.some((other) => {
    const theirs = titleUnder(title.column, other);
    return theirs !== undefined && lookOf(theirs, other) !== lookOf(title, container);
  });
}

/** The first rule decides. A field that none of them clears is a byline. */
const BYLINE_RULES: Rules<Cell> = {
  'after-initials': ({ title }) => /^\p{Lu}{1,3}$/u.test(title.text) && 'exact',

  'around-title': ({ field, title, container }) => container.styleOf(field).wraps(title) && 'exact',

  'below-title'({ field, title, container }) {
    const [own, above] = [container.styleOf(field), container.styleOf(title)];
    const isBelow = above.wraps(field) ? own.top > above.top + (own.bottom - own.top) / 2 : own.top >= above.bottom - 1;
    return isBelow && 'veto';
  },

  'code-after-title': ({ field }) => CODE.test(field.text) && 'exact',

  'after-tag': (cell) => isDrawnAsTag(cell) && isUnusual(cell) && 'exact',
};

export function isByline(field: FieldText, container: ContainerFacts): boolean {
  const title = field.title ? undefined : titleUnder(field.column, container);
  return title !== undefined && firstOf(BYLINE_RULES, { field, title, container })?.verdict !== 'exact';
}
