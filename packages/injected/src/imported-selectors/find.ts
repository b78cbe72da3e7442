// Decides which element a Recorder flow's selectors mean. Its own player takes the first match of any of them. Here the
// words must fit, the ids must not contradict them, and a position never decides unless the user has said that it may.

import type { ClickOffset, Miss, SelectorMatch } from '@engram/protocol';
import { countsElements, familyOf, partOf, type Selectors, unplaced, wordsIn } from '@engram/protocol';
import { mentions } from '@engram/protocol/text';
import { isBlank } from '../actions/hit-test.js';
import { belongingOf, handleOf, inWords } from '../handles.js';
import { queryByRole } from '../match/candidates.js';
import { ambiguous, miss } from '../match/misses.js';
import { nameOf } from '../read/names.js';
import { holdsValue } from '../read/pieces.js';
import { isSelect, labelsOf, roleOf, targetRole } from '../read/roles.js';
import { isVisible } from '../read/visibility.js';
import { gestureTargetOf } from '../recorder/event-targets.js';
import { rescan } from '../tree.js';
import { spotAt } from './offset.js';
import { query } from './query.js';

export interface SelectorRequest {
  selectors: Selectors;
  /** The page is said to be as it was when the flow was recorded. */
  trustsPositions?: boolean;
  /** The element is only looked at, so it stands for itself and not for the control around it. */
  asItIs?: boolean;
  /** For a dropdown: the `value` of the option that is wanted. */
  value?: string;
  offset?: ClickOffset;
}

const notFound = (...seen: string[]): Miss => miss('not_found', seen);
const isShown = (element: Element): boolean =>
  isVisible(element) || labelsOf(element).some(isVisible) || roleOf(element) === 'file';
const common = (some: Element[], others: Element[]): Element[] => some.filter((element) => others.includes(element));

function lookAlikesOf(element: Element): Element[] {
  const others = queryByRole(familyOf(targetRole(element))).filter((each) => nameOf(each) === nameOf(element));
  return others.includes(element) ? others.filter(isShown) : [element];
}

/** `#row-2` for the second of several look-alikes may be only its place. */
function isNumberedByPlace(chain: string[], element: Element): boolean {
  const alike = lookAlikesOf(element);
  const numbers = chain.join(' ').match(/(?<!\bh)\d+/g) ?? [];
  return alike.length > 1 && numbers.some((number) => [0, 1].includes(Number(number) - alike.indexOf(element)));
}

class SelectorMatches {
  /** What the flow's words fit. `undefined` if it has none. */
  readonly named: Element[] | undefined;
  /** The matches of each selector that has no words, by whether it counts elements. */
  readonly marks: Element[][] = [];
  readonly places: Element[][] = [];
  /** Of the latter, without their counting. */
  readonly shapes: Element[][] = [];

  constructor({ selectors, asItIs }: SelectorRequest) {
    const matchesOf = (chain: string[]): Element[] => {
      const shown = query(chain, asItIs).filter(isShown);
      return asItIs
        ? shown
        : [
            ...new Set(
              shown.flatMap(
                (element) =>
                  gestureTargetOf(element) ?? (element.textContent?.trim() && !isBlank(element) ? [] : element),
              ),
            ),
          ];
    };
    const [names, texts]: [Element[][], Element[][]] = [[], []];
    for (const chain of selectors) {
      const found = matchesOf(chain);
      const [only] = found.length === 1 ? found : [];
      if (wordsIn(chain).length > 0) (chain.some((part) => partOf(part).kind === 'text') ? texts : names).push(found);
      else if (countsElements(chain)) {
        this.places.push(found);
        this.shapes.push(matchesOf(chain.map(unplaced)));
      } else (only && isNumberedByPlace(chain, only) ? this.places : this.marks).push(found);
    }
    // For a field, the Recorder's text is what the field held at the time.
    const pointed = [...names, ...this.marks, ...this.places].flat();
    const isField = pointed.length > 0 && pointed.every((element) => holdsValue(element) || isSelect(element));
    const worded = names.length > 0 || isField ? names : texts;
    this.named = worded.length > 0 ? worded.reduce(common) : undefined;
  }
}

function decide(asked: SelectorRequest): Element | Miss {
  const { named, marks, places, shapes } = new SelectorMatches(asked);
  const standing = marks.filter((found) => found.length > 0);
  const placed = [...new Set(places.flat())];
  const pointed = [...new Set([...standing.flat(), ...placed])];
  const pointing = pointed.slice(0, 3).map((element) => `Another of its selectors points to ${inWords(element)}.`);
  if (named?.length === 0) return notFound(...pointing);

  if (!named && marks.length > 0 && standing.length === 0 && !asked.trustsPositions)
    return notFound('It has no words, and nothing has its id.', ...pointing);

  const telling = [...(named ? [named] : []), ...standing];
  // With nothing else to go by, a path will do if it leads to one element without any counting.
  const paths = shapes.filter((found) => common(found, placed).length > 0);
  const pool = telling.length > 0 ? telling.reduce(common) : paths.length > 0 ? paths.reduce(common) : [];
  if (telling.length > 0 && pool.length === 0) return notFound('Its selectors disagree.', ...pointing);

  const [only] = pool.length === 1 ? pool : [];
  if (only) {
    // The only "Delete" that is left may be someone else's.
    const whose = belongingOf(only);
    const isSaid = asked.selectors.flatMap(wordsIn).some((words) => mentions(words, whose) || mentions(whose, words));
    const hasMoved = standing.length < marks.length || places.some((found) => !found.includes(only));
    if (whose && !isSaid && hasMoved && !standing.some((found) => found.length === 1 && places.length === 0))
      return notFound(
        `There is ${inWords(only)}, but not where the flow had it, and the flow does not say whose it was.`,
      );
    return only;
  }
  const byPlace = pool.length > 0 ? common(placed, pool) : placed;
  const [guess] = byPlace.length === 1 && placed.length === 1 ? byPlace : [];
  if (!guess) return pool.length > 0 ? ambiguous(pool) : notFound();
  if (asked.trustsPositions) return guess;
  const doubt = ambiguous(pool.length > 0 ? pool : lookAlikesOf(guess));
  const advice = `Only its position points to ${inWords(guess)}. If that is the one, import the flow again with --trust-positions.`;
  return { ...doubt, seen: [...doubt.seen, advice] };
}

/** The node that was clicked, such as one star beside the element's text. Words may name a box around it, so they come last. */
function clickedNode(element: Element, selectors: Selectors): Element {
  const vagueness = (chain: string[]): number => (wordsIn(chain).length > 0 ? 2 : Number(countsElements(chain)));
  const matches = selectors
    .toSorted((a, b) => vagueness(a) - vagueness(b))
    .map((chain) => query(chain).filter((node) => isVisible(node) && gestureTargetOf(node) === element));
  return matches.find((found) => found.length === 1)?.[0] ?? element;
}

export function findBySelectors(asked: SelectorRequest): SelectorMatch | Miss {
  rescan();
  const element = decide(asked);
  if ('found' in element && !(element instanceof Element)) return element;
  const aim = asked.offset ? spotAt(element, clickedNode(element, asked.selectors), asked.offset) : {};
  if ('found' in aim) return aim;
  const options = isSelect(element) ? [...element.options] : undefined;
  const option =
    options?.find(({ value }) => value === asked.value) ?? options?.find(({ label }) => label === asked.value);
  return {
    found: true,
    handle: handleOf(element),
    label: inWords(element),
    control: options ? 'select' : element.matches('input[type=color]') ? 'color' : familyOf(roleOf(element)),
    option: option?.label,
    spot: aim.spot,
  };
}
