// The sets of traits that might single a value out in every record.
import { CHOSEN } from '@engram/protocol/snapshot';
import { isPart } from '../page/parts.js';
import { OWN_MARK, type Spot } from '../page/spots.js';
import { TELLING_TAG } from '../run/slots.js';
import { kinship } from '../words.js';

/** What a source rests on, surest first. A `neighbour` is a text that stands where a label would. */
export const GROUNDS = ['label', 'mark', 'sort', 'neighbour', 'container', 'position'] as const;
export type Ground = (typeof GROUNDS)[number];

/** Of more classes than this, each is more likely a style than a name. */
const FEW_MARKS = 3;

/** A class that a build tool made up, and that the next build will not have. */
const isMadeUp = (trait: string): boolean => /\d|\.(?:css|sc)-/.test(trait);
export const markOf = (trait: string): string => trait.slice(trait.indexOf('.') + 1);

/** `subject` is what the value is called. On the page as a whole, a container counts only if it is called so too. */
export function findersFor({ traits, content, holder }: Spot, subject: string, isPage: boolean): [Ground, string[]][] {
  const starting = (start: RegExp): string[] => traits.filter((trait) => start.test(trait));
  const kin = (trait: string): number => kinship(markOf(trait), subject) + Number(isPage && markOf(trait) === CHOSEN);
  const own = [...new Set(starting(OWN_MARK))].sort((a, b) => Number(isMadeUp(a)) - Number(isMadeUp(b)));
  const lasting = own.filter((trait) => !isMadeUp(trait));
  const beside = [...starting(/^by /), ...starting(/^of /).filter((trait) => !isMadeUp(trait))];
  const named = [...own, ...starting(/^in /)].filter((trait) => kin(trait) > 0).sort((a, b) => kin(b) - kin(a));
  const outer = isPage ? [] : starting(/^in /).slice(0, 4);
  const [forms, place, tags] = [starting(/^=/), starting(/^#/), starting(/^</).reverse()];
  const tag = tags.filter((each) => each !== '<heading').slice(0, 1);
  const marks = [
    ...named.map((each) => [each]),
    ...(own.length > FEW_MARKS ? [] : lasting.map((each) => [each])),
    ...beside.map((each) => [each]),
    ...(own.length > FEW_MARKS ? [] : own.filter(isMadeUp).map((each) => [each])),
    ...(own.length > 1 ? [own] : []),
  ];
  const sorts = [
    ...tags
      .filter((each) => TELLING_TAG.test(each))
      .sort()
      .map((each) => [each]),
    ...forms.map((each) => [each]),
  ];
  const narrowed = (finders: string[][], by: string[][]): string[][] =>
    finders.flatMap((finder) => by.map((more) => [...finder, ...more]));
  const within = outer.map((each) => [each]);
  // Other records may have something beside the text, such as a badge.
  const bare =
    isPart(content) || isPage ? [] : (holder?.marks ?? []).slice(0, FEW_MARKS).map((mark) => [`own .${mark}`]);
  const byGround: [Ground, string[][]][] = [
    ['mark', [...marks, ...narrowed(marks, [forms.slice(0, 1), tag]), ...narrowed(marks.slice(-2), within)]],
    [
      'sort',
      isPage
        ? sorts.filter(([trait]) => /^(?:<h1|<time|=(?:money|date|email|percent|version))$/.test(trait as string))
        : [...sorts, ...narrowed(sorts.slice(0, 1), [forms.slice(0, 1)])],
    ],
    ['container', [...narrowed(within, [[], forms.slice(0, 1), tag]), ...bare]],
    [
      'position',
      [
        ...(/^<(?:div|span|td)$|^$/.test(tag.join()) ? [] : [tag]),
        ...narrowed(marks.slice(-1), [place]),
        [...tag, ...place],
        ...(isPage ? [] : [place]),
      ],
    ],
  ];
  return byGround.flatMap(([ground, finders]) => finders.map((finder): [Ground, string[]] => [ground, finder]));
}
