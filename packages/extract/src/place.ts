// Whether a list or a value stands where it stood. As with a target's owner, a heading binds if the intent speaks of
// it, or if it told look-alikes apart.
import { literal, placeholder } from '@engram/base';
import { templated } from '@engram/protocol/stored';
import { isFigure, LEAD_IN, type Trail } from './page/trails.js';
import type { Place } from './recipe.js';
import { kinship, sameLabel, says, stems, telling, unitsIn } from './words.js';

export interface Wording {
  /** The intent, with its parameters filled in. */
  text: string;
  params: ReadonlyMap<string, string>;
}

type Fill = (template: string) => string;

const headingsOf = ({ headings }: Trail): string => headings.map(({ text }) => text).join(' | ');
const unitsOver = ({ headings }: Trail): string =>
  unitsIn(headings.flatMap(({ text }) => (isFigure(text) ? [] : text)).join(' | '));
const nearestOf = ({ headings }: Trail): Trail['headings'][number] | undefined =>
  headings.find(({ rank }) => rank < LEAD_IN);

/** A heading may count what is under it. */
function isSameHeading(first: string, second: string): boolean {
  const lettered = (text: string): string =>
    stems(text)
      .filter((word) => !/\d/.test(word))
      .join(' ');
  return (
    sameLabel(first, second) ||
    (/\d/.test(first + second) && lettered(first) === lettered(second) && lettered(first) !== '')
  );
}

/** `undefined` if nothing tells `own` from its rivals. `keys` are the schema's names for it. */
export function placeOf(own: Trail[], rivals: Trail[], { text, params }: Wording, keys = ''): Place | undefined {
  const [first] = own;
  if (!first) return undefined;
  const isOverAll = (phrase: string): boolean => own.every((trail) => says(headingsOf(trail), phrase));
  const given = [...params].filter(([, value]) => isOverAll(value));
  const spoken = telling(text).filter((word) => isOverAll(word) && !given.some(([, value]) => says(value, word)));
  const needs = [...given.map(([name]) => placeholder(name)), ...new Set(spoken.map(literal))];
  const nearest = nearestOf(first);
  const place: Place = {
    heading: nearest && {
      text: templated(nearest.text, params).text,
      rank: nearest.rank,
      depth: first.headings.length,
    },
    needs: needs.length > 0 ? needs : undefined,
    units: unitsOver(first) || undefined,
    around: first.around || undefined,
  };
  const phrases = [...given.map(([, value]) => value), ...spoken];
  const left = rivals.filter(
    (rival) => rival.around === first.around && phrases.every((phrase) => says(headingsOf(rival), phrase)),
  );
  if (left.length === 0) return place;

  const tellsApart = (has: (trail: Trail) => boolean): boolean => own.every(has) && !left.some(has);
  const heading = first.headings.find((each) =>
    tellsApart(({ headings }) => headings.some((other) => sameLabel(other.text, each.text))),
  )?.text;
  const marks = first.marks.filter((each) => tellsApart((trail) => trail.marks.includes(each)));
  // A heading that nobody named may be today's data, as a product's name is.
  const mark =
    marks.find((each) => kinship(each, `${text} ${keys}`) > 0) ?? (heading === undefined ? marks[0] : undefined);
  if (heading !== undefined && (mark === undefined || kinship(heading, `${text} ${keys}`) > 0))
    return { ...place, apart: { heading: templated(heading, params).text } };
  return mark === undefined ? undefined : { ...place, apart: { mark } };
}

export function isAt({ needs = [], apart, units = '', around }: Place, trail: Trail, fill: Fill): boolean {
  const headings = headingsOf(trail);
  if (
    Boolean(around) !== trail.around ||
    units !== unitsOver(trail) ||
    !needs.every((phrase) => says(headings, fill(phrase)))
  )
    return false;
  if (!apart) return true;
  return 'mark' in apart
    ? trail.marks.includes(apart.mark)
    : trail.headings.some(({ text }) => sameLabel(text, fill(apart.heading)));
}

export function isUnderSameHeading({ heading }: Place, trail: Trail, fill: Fill): boolean {
  const nearest = nearestOf(trail);
  return heading && nearest ? isSameHeading(fill(heading.text), nearest.text) : !heading && !nearest;
}

/** Another heading in the very same position is a new title, as of another category. One elsewhere is another section. */
export function isUnderLikeHeading(place: Place, trail: Trail, fill: Fill): boolean {
  const { heading, needs, apart } = place;
  const nearest = nearestOf(trail);
  if (!nearest || nearest.rank === 1 || apart || isUnderSameHeading(place, trail, fill)) return true;
  if (!heading) return false;
  const isNamed = needs?.some((phrase) => says(nearest.text, fill(phrase))) ?? false;
  return (
    isNamed ||
    kinship(fill(heading.text), nearest.text) > 0 ||
    (heading.rank === nearest.rank && heading.depth === trail.headings.length)
  );
}

export function placeInWords({ heading, apart }: Place, fill: Fill): string {
  const text = apart && 'heading' in apart ? apart.heading : heading?.text;
  return text === undefined ? '' : ` under ${JSON.stringify(fill(text))}`;
}
