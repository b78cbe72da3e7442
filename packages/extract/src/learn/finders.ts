// Generates finders: sets of traits that might identify one value in every record.
import { CHOSEN } from '@engram/protocol/snapshot';
import { isPart } from '../page/parts.js';
import { OWN_MARK, type Spot } from '../page/spots.js';
import { SEMANTIC_TAG } from '../run/slots.js';
import { similarity } from '../words.js';

/** What a candidate is based on, the most reliable first. A `neighbour` is a text in a label's position. */
export const BASES = ['label', 'mark', 'sort', 'neighbour', 'container', 'position'] as const;
export type SlotBasis = (typeof BASES)[number];

/** An element with more classes than this is probably using them for style, not as names. */
const FEW_MARKS = 3;

/** A class that a build tool made up, and that the next build will not have. */
const isGenerated = (trait: string): boolean => /\d|\.(?:css|sc)-/.test(trait);
export const markOf = (trait: string): string => trait.slice(trait.indexOf('.') + 1);

const alone = (traits: string[]): string[][] => traits.map((trait) => [trait]);
const narrowed = (finders: string[][], by: string[][]): string[][] =>
  finders.flatMap((finder) => by.map((more) => [...finder, ...more]));

/** `subject` is what the value is called. On the page as a whole, a container counts only if it is called so too. */
export function findersFor(spot: Spot, subject: string, isPage: boolean): [SlotBasis, string[]][] {
  const { traits, content, holder } = spot;
  const starting = (start: RegExp): string[] => traits.filter((trait) => start.test(trait));
  const relevance = (trait: string): number =>
    similarity(markOf(trait), subject) + Number(isPage && markOf(trait) === CHOSEN);
  const own = [...new Set(starting(OWN_MARK))].sort((a, b) => Number(isGenerated(a)) - Number(isGenerated(b)));
  const lasting = own.filter((trait) => !isGenerated(trait));
  const beside = [...starting(/^by /), ...starting(/^of /).filter((trait) => !isGenerated(trait))];
  const named = [...own, ...starting(/^in /)]
    .filter((trait) => relevance(trait) > 0)
    .sort((a, b) => relevance(b) - relevance(a));
  const within = isPage ? [] : alone(starting(/^in /).slice(0, 4));
  const [forms, place, tags] = [starting(/^=/), starting(/^#/), starting(/^</).reverse()];
  const tag = tags.filter((each) => each !== '<heading').slice(0, 1);
  const isStyled = own.length > FEW_MARKS;
  const marks = alone(isStyled ? [...named, ...beside] : [...named, ...lasting, ...beside, ...own.filter(isGenerated)]);
  if (own.length > 1) marks.push(own);
  const sorts = alone([...tags.filter((each) => SEMANTIC_TAG.test(each)).sort(), ...forms]);
  // Other records may have something beside the text, such as a badge.
  const bare =
    isPart(content) || isPage ? [] : (holder?.marks ?? []).slice(0, FEW_MARKS).map((mark) => [`own .${mark}`]);
  const form = forms.slice(0, 1);
  const byBasis: Partial<Record<SlotBasis, string[][]>> = {
    mark: [...marks, ...narrowed(marks, [form, tag]), ...narrowed(marks.slice(-2), within)],
    sort: isPage
      ? sorts.filter(([trait]) => /^(?:<h1|<time|=(?:money|date|email|percent|version))$/.test(trait as string))
      : [...sorts, ...narrowed(sorts.slice(0, 1), [form])],
    container: [...narrowed(within, [[], form, tag]), ...bare],
    position: [
      ...(/^<(?:div|span|td)$|^$/.test(tag.join()) ? [] : [tag]),
      ...narrowed(marks.slice(-1), [place]),
      [...tag, ...place],
      ...(isPage ? [] : [place]),
    ],
  };
  return BASES.flatMap((basis) => (byBasis[basis] ?? []).map((finder): [SlotBasis, string[]] => [basis, finder]));
}
