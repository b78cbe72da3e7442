// The evidence that a recorded step keeps of its screen, and whether today's screen is that one.
import { likeness, sameQuery } from '../target/screen.js';
import type { Screen } from '../target/target.js';
import { LATIN_OR_DIGIT, splitAtValues } from '../text/occurrences.js';
import { shortDigest, withoutTimes, words } from '../text/text.js';
import { doubtsIn } from '../text/verdicts.js';
import { SCREEN_PARAMETER } from '../words/urls.js';
import { CALENDAR_WORD } from '../words/values.js';
import { type Finding, findingOf, isListed, type PageContent } from './content.js';

/** Words are stored as digests. The address and the shape are kept for the first step, since no step led there. */
export interface StepScreen extends Partial<Pick<Screen, 'route' | 'query' | 'shape'>> {
  /** The steady words of the dialog's title, or else of the page's main heading. */
  headline?: string[];
  /**
   * What else is known of the headline. It holds a record's `title`, whose words may be any. It may be a title, since
   * the `address` names a record. Or it is the page's `answer` to what was sent, and so is hard to do without.
   */
  headlineIs?: 'title' | 'address' | 'answer';
  /** Some of the screen's other labels and sentences, which show that a reworded headline heads the same screen. */
  wording?: string[];
  /** The section that the element's record was in. `id` is that of a box that held this section alone. */
  section?: { words: string[]; id?: string };
  /** By variable: what a search for it may have found. */
  found?: Record<string, Finding[]>;
  /** Variables that a later step enters, and that named nothing here. The agent may have looked for them. */
  unlisted?: string[];
}

/** A step's screen, with today's plain values by name. */
export interface ScreenCheck extends StepScreen {
  values: Record<string, string>;
}

/** Where an element stands. A page reads each member only when it is asked for. */
export interface ScreenFacts {
  readonly headline: string | undefined;
  /** The headings between the headline and the element's record, nearest first. */
  readonly sections: string[];
  readonly sectionId: string | undefined;
  /** All the headings of the content. */
  readonly headings: string[];
  /** The labels and sentences of the dialog or the content, or else the names of its controls. */
  readonly wording: string[];
}

export interface LiveScreen extends ScreenFacts {
  readonly address: Pick<Screen, 'route' | 'query'>;
  readonly shape: string;
  readonly content: PageContent;
  /** The element was found by a record's name, which says much of where it is. */
  readonly isNamed: boolean;
  /** A cheap test, which may be wrong only in saying yes. */
  mayShow(value: string): boolean;
}

export type ScreenDifference =
  | { kind: 'address' }
  | { kind: 'headline' | 'section'; text: string }
  | { kind: 'found'; variable: string; finding: Finding }
  | { kind: 'listed'; variable: string };

const SIMILAR_SHAPE = 0.5;
/** How much of the wording must be left for another headline to be the old one reworded. */
const SAME_WORDING = { usual: { count: 1, share: 1 / 3 }, answer: { count: 2, share: 0.75 } };
/** Stands among a heading's words for any word that turns it around, as in "Not approved". */
const DENIAL = '!';

function without(text: string, values: readonly string[]): string {
  const parts = splitAtValues(text, values, { ignoreCase: true, apartFrom: LATIN_OR_DIGIT });
  return withoutTimes(parts.filter((_, at) => at % 2 === 0).join(' '));
}

/** Digests of a heading's words, but for the values, counts and dates in it. */
export function steadyWords(heading: string, values: readonly string[]): string[] {
  const rest = without(heading, values);
  const digests = words(rest).flatMap((word) => (/\d/.test(word) || CALENDAR_WORD.test(word) ? [] : shortDigest(word)));
  return [...new Set(digests), ...(doubtsIn(rest, () => true).length > 0 ? [DENIAL] : [])];
}

/** One has all the words of the other. */
function isAlike(before: string[], now: string[]): boolean {
  const shared = now.filter((word) => before.includes(word));
  return shared.length === Math.min(before.length, now.length) && before.includes(DENIAL) === now.includes(DENIAL);
}

/** A trace of format 1 has no wording, and did not note a denial. */
function headlineWords({ values, wording }: ScreenCheck, { headline = '' }: LiveScreen): string[] {
  return steadyWords(headline, Object.values(values)).filter((word) => wording || word !== DENIAL);
}

function hasSameShape({ shape }: StepScreen, now: LiveScreen): boolean {
  return shape !== undefined && likeness(now.shape, shape) >= SIMILAR_SHAPE;
}

function hasSameWording({ wording = [], headlineIs }: StepScreen, now: LiveScreen): boolean {
  const { count, share } = SAME_WORDING[headlineIs === 'answer' ? 'answer' : 'usual'];
  const shown = new Set(now.wording.map(shortDigest));
  return wording.filter((text) => shown.has(text)).length >= Math.max(count, wording.length * share);
}

function fitsHeadline(check: ScreenCheck, now: LiveScreen): boolean {
  const { headline: before = [], headlineIs, wording, route } = check;
  if (before.length === 0 || now.headline === undefined) return true;
  const values = Object.values(check.values);
  const today = headlineWords(check, now);
  const kept = before.filter((word) => today.includes(word));
  if (today.length === 0 || isAlike(before, today) || (headlineIs === 'title' && kept.length === before.length))
    return true;
  const mayBeTitle = headlineIs === 'title' || headlineIs === 'address';
  if (!mayBeTitle && kept.length > 0 && before.includes(DENIAL) !== today.includes(DENIAL)) return false;

  const isNewWord = (word: string): boolean => steadyWords(word, values).some((each) => !before.includes(each));
  const gainedAName = (): boolean => !now.headline?.split(' ').some((word) => /^\p{Ll}/u.test(word) && isNewWord(word));
  const hadNoWording = !wording && (kept.length > 0 || route?.includes(':id') === true);
  return (
    now.sections.some((heading) => String(steadyWords(heading, values)) === String(before)) ||
    now.isNamed ||
    (mayBeTitle && gainedAName()) ||
    hasSameWording(check, now) ||
    (hadNoWording && hasSameShape(check, now))
  );
}

/** Sections of one page look alike, so nothing but its markup can show that a new heading is the old one reworded. */
function fitsSection({ section, values }: ScreenCheck, now: LiveScreen): boolean {
  if (!section) return true;
  const wordsOf = (heading: string): string[] => steadyWords(heading, Object.values(values));
  const isSame = (heading: string): boolean => String(wordsOf(heading)) === String(section.words);
  if (now.sections.some(isSame) || (now.headline !== undefined && isSame(now.headline))) return true;
  if (now.headings.some(isSame)) return false;
  const over = now.sections.map(wordsOf).filter((each) => each.length > 0);
  const isReworded = now.sectionId !== undefined && section.id === shortDigest(now.sectionId);
  return over.length === 0 || isReworded || over.some((each) => isAlike(section.words, each));
}

/** At another address, the screen must have the same headline or the same controls. */
function fitsAddress(check: ScreenCheck, now: LiveScreen): boolean {
  const { route, query = {}, headline = [] } = check;
  if (route === undefined || now.isNamed) return true;
  const { address } = now;
  const sameParameters = sameQuery(address.query, query);
  if (address.route === route && sameParameters) return true;
  const names = Object.keys({ ...query, ...address.query });
  if (names.some((name) => SCREEN_PARAMETER.test(name) && query[name] !== address.query[name])) return false;
  const today = headlineWords(check, now);
  const isHeaded = headline.length > 0 && today.length > 0;
  return (!isHeaded || isAlike(headline, today)) && ((isHeaded && sameParameters) || hasSameShape(check, now));
}

/** What the screen's records say of the variables, if that is not what they said. */
export function differenceInRecords(
  { found = {}, unlisted = [], values }: ScreenCheck,
  now: Pick<LiveScreen, 'content' | 'mayShow'>,
): ScreenDifference | undefined {
  for (const [variable, allowed] of Object.entries(found)) {
    const finding = values[variable] && findingOf(now.content, values[variable]);
    if (finding && !allowed.includes(finding)) return { kind: 'found', variable, finding };
  }
  const isThere = (value: string | undefined): boolean => !!value && now.mayShow(value) && isListed(now.content, value);
  const variable = unlisted.find((name) => isThere(values[name]));
  return variable === undefined ? undefined : { kind: 'listed', variable };
}

/** How the place where an element stands differs from the step's. */
export function differenceInPlace(check: ScreenCheck, now: LiveScreen): ScreenDifference | undefined {
  if (!fitsAddress(check, now)) return { kind: 'address' };
  if (!fitsHeadline(check, now)) return { kind: 'headline', text: now.headline ?? '' };
  return fitsSection(check, now) ? undefined : { kind: 'section', text: now.sections[0] ?? now.headline ?? '' };
}
