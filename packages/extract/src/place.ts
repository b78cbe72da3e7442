// Whether a list or a value is still under the headings where it was learned. As with a target's owner, a heading must
// match if the intent mentions it, or if it told look-alikes apart.

import { literal, placeholder } from '@engram/base';
import { templated } from '@engram/protocol/stored';
import { LEAD_IN_LEVEL } from '@engram/protocol/structure';
import { type Ancestry, isFigure } from './page/ancestry.js';
import type { PagePlace } from './recipe/recipe.js';
import { containsPhrase, keywordsOf, sameLabel, similarity, stems, unitsIn } from './words.js';

export interface Intent {
  /** The intent, with its parameters filled in. */
  text: string;
  params: ReadonlyMap<string, string>;
}

type Fill = (template: string) => string;

const headingsOf = ({ headings }: Ancestry): string => headings.map(({ text }) => text).join(' | ');
const unitsOver = ({ headings }: Ancestry): string =>
  unitsIn(headings.flatMap(({ text }) => (isFigure(text) ? [] : text)).join(' | '));
const nearestOf = ({ headings }: Ancestry): Ancestry['headings'][number] | undefined =>
  headings.find(({ level }) => level < LEAD_IN_LEVEL);

/** Ignores a count in the heading, as in "Orders (12)". */
function isSameHeading(first: string, second: string): boolean {
  const [a, b] = [first, second].map((text) => String(stems(text).filter((word) => !/\d/.test(word))));
  return sameLabel(first, second) || (/\d/.test(first + second) && a === b && a !== '');
}

/** `undefined` if nothing tells `own` from its rivals. `keys` are the schema's names for the data. */
export function placeOf(own: Ancestry[], rivals: Ancestry[], intent: Intent, keys = ''): PagePlace | undefined {
  const { text, params } = intent;
  const [first] = own;
  if (!first) return undefined;
  const isOverAll = (phrase: string): boolean => own.every((ancestry) => containsPhrase(headingsOf(ancestry), phrase));
  const given = [...params].filter(([, value]) => isOverAll(value));
  const spoken = keywordsOf(text).filter(
    (word) => isOverAll(word) && !given.some(([, value]) => containsPhrase(value, word)),
  );
  const needs = [...given.map(([name]) => placeholder(name)), ...new Set(spoken.map(literal))];
  const nearest = nearestOf(first);
  const place: PagePlace = {
    heading: nearest && {
      text: templated(nearest.text, params).text,
      rank: nearest.level,
      depth: first.headings.length,
    },
    needs: needs.length > 0 ? needs : undefined,
    units: unitsOver(first) || undefined,
    around: first.around || undefined,
  };
  const phrases = [...given.map(([, value]) => value), ...spoken];
  const left = rivals.filter(
    (rival) => rival.around === first.around && phrases.every((phrase) => containsPhrase(headingsOf(rival), phrase)),
  );
  if (left.length === 0) return place;

  const tellsApart = (has: (ancestry: Ancestry) => boolean): boolean => own.every(has) && !left.some(has);
  const heading = first.headings.find((each) =>
    tellsApart(({ headings }) => headings.some((other) => sameLabel(other.text, each.text))),
  )?.text;
  const marks = first.marks.filter((each) => tellsApart((ancestry) => ancestry.marks.includes(each)));
  // A heading that the intent does not mention may be data, such as a product's name.
  const mark =
    marks.find((each) => similarity(each, `${text} ${keys}`) > 0) ?? (heading === undefined ? marks[0] : undefined);
  if (heading !== undefined && (mark === undefined || similarity(heading, `${text} ${keys}`) > 0))
    return { ...place, apart: { heading: templated(heading, params).text } };
  return mark === undefined ? undefined : { ...place, apart: { mark } };
}

export function isAt({ needs = [], apart, units = '', around }: PagePlace, ancestry: Ancestry, fill: Fill): boolean {
  const headings = headingsOf(ancestry);
  if (Boolean(around) !== ancestry.around || units !== unitsOver(ancestry)) return false;
  if (!needs.every((phrase) => containsPhrase(headings, fill(phrase)))) return false;
  if (!apart) return true;
  return 'mark' in apart
    ? ancestry.marks.includes(apart.mark)
    : ancestry.headings.some(({ text }) => sameLabel(text, fill(apart.heading)));
}

export function isUnderSameHeading({ heading }: PagePlace, ancestry: Ancestry, fill: Fill): boolean {
  const nearest = nearestOf(ancestry);
  return heading && nearest ? isSameHeading(fill(heading.text), nearest.text) : !heading && !nearest;
}

/**
 * A different heading at the same position is a new title, as on another category's page. One at another position is
 * another section.
 */
export function isUnderLikeHeading(place: PagePlace, ancestry: Ancestry, fill: Fill): boolean {
  const { heading, needs, apart } = place;
  const nearest = nearestOf(ancestry);
  if (!nearest || nearest.level === 1 || apart || isUnderSameHeading(place, ancestry, fill)) return true;
  if (!heading) return false;
  if (heading.rank === nearest.level && heading.depth === ancestry.headings.length) return true;
  const isNamed = needs?.some((phrase) => containsPhrase(nearest.text, fill(phrase)));
  return isNamed || similarity(fill(heading.text), nearest.text) > 0;
}

export function placeInWords({ heading, apart }: PagePlace, fill: Fill): string {
  const text = apart && 'heading' in apart ? apart.heading : heading?.text;
  return text === undefined ? '' : ` under ${JSON.stringify(fill(text))}`;
}
