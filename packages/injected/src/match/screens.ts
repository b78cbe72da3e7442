// Tells whether this is the screen on which something was learned.

import type { Screen } from '@engram/protocol';
import { likeness, routeOf, sameQuery, shapeOf } from '@engram/protocol';
import { shortDigest, significantWords, withoutTimes, words } from '@engram/protocol/text';
import { CLOCK_CLASS, SCREEN_PARAMETER } from '@engram/protocol/words';
import { markupMemo, memo } from '../memo.js';
import { nameOf } from '../read/names.js';
import { piecesIn, textIn } from '../read/pieces.js';
import { ANY_CONTROL, isControl, roleOf } from '../read/roles.js';
import { isVisible } from '../read/visibility.js';
import { containersOf } from '../structure/containers.js';
import { declaredRecordAround } from '../structure/records.js';
import { isAdvert, mainHeading } from '../structure/sections.js';
import { classOf, closest, queryAll } from '../tree.js';

const AROUND_CONTENT = new Set(['banner', 'navigation', 'complementary', 'contentinfo']);
const CONTROLS_SAMPLED = 200;
const SIMILAR = 0.5;

/** What the URL says of the screen, and the words in it that were only searched for. */
const readUrl = markupMemo((href: string) => {
  const query = [...new URL(href).searchParams];
  return {
    ...routeOf(href),
    searched: new Set(query.flatMap(([name, value]) => (SCREEN_PARAMETER.test(name) ? [] : words(value)))),
  };
});

const steadyWords = markupMemo((text: string): string[] =>
  words(withoutTimes(text)).filter((word) => !/\d/.test(word)),
);

function headline(): string {
  const heading = mainHeading();
  return heading ? textIn(heading) : '';
}

function headlineWords(): string[] {
  const { searched } = readUrl(location.href);
  return steadyWords(headline()).filter((word) => !searched.has(word));
}

const shape = memo((): string => {
  const controls = queryAll(ANY_CONTROL)
    .slice(0, CONTROLS_SAMPLED)
    .filter((element) => isControl(element) && isVisible(element));
  const features = controls.map((control) => `${roleOf(control)} ${nameOf(control).toLowerCase().replace(/\d+/g, '')}`);
  return shapeOf(new Set(features));
});

function isAroundContent(element: Element): boolean {
  return AROUND_CONTENT.has(roleOf(element));
}

function isClock(element: Element): boolean {
  return element.matches('[role=timer],[role=marquee]') || CLOCK_CLASS.test(`${classOf(element)} ${element.id}`);
}

export function isNoise(element: Element): boolean {
  return !declaredRecordAround(element) && (isAroundContent(element) || isAdvert(element) || isClock(element));
}

/** A time in a list is data, and a time elsewhere a clock. */
export function isListed(element: Element): boolean {
  return containersOf(element).some(({ kind }) => kind === 'row' || kind === 'item' || kind === 'card');
}

/** The page's own text, without its menus, adverts and clocks. */
const contentText = memo((): string => {
  const pieces = document.body ? piecesIn(document.body, Infinity, isNoise) : [];
  return pieces
    .filter(({ joined }) => !joined)
    .map(({ text, holder, control }) =>
      control || withoutTimes(text) === text || isListed(holder) ? text : withoutTimes(text),
    )
    .join('\n');
});

export function currentScreen(): Screen {
  return { ...routeOf(location.href), headline: headlineWords().map(shortDigest), shape: shape() };
}

/** The instruction's words that the page showed outside the target itself: "Alice" in "delete Alice", on her page. */
export function neededWords(said: string, covered: string): string[] {
  const inHeadline = words(headline());
  const afterVerb = said.replace(/^\S+/, '');
  const proper = words(afterVerb.match(/\S*[\p{Lu}\d@]\S*/gu)?.join(' ') ?? '');
  const open = significantWords(said).filter((word) => !words(covered).includes(word));
  const shown = open.some((word) => proper.includes(word)) ? new Set(words(contentText())) : new Set();
  return open
    .filter((word) => inHeadline.includes(word) || (proper.includes(word) && shown.has(word)))
    .map(shortDigest);
}

function showsAll(needs: string[]): boolean {
  const among = (text: string): boolean => {
    const shown = new Set([...new Set(words(text))].map(shortDigest));
    return needs.every((word) => shown.has(word));
  };
  const top = headline();
  return among(top) || among(`${top} ${contentText()}`);
}

function comparedWith(screen: Screen) {
  const { route, query } = readUrl(location.href);
  const now = headlineWords().map(shortDigest);
  const shared = now.filter((word) => screen.headline.includes(word)).length;
  const sameHeadline = shared === Math.min(now.length, screen.headline.length);
  return { route, query, shared, sameHeadline, sameParameters: sameQuery(query, screen.query) };
}

export function isSameScreen(screen: Screen): boolean {
  const { route, sameHeadline, sameParameters } = comparedWith(screen);
  return route === screen.route && sameHeadline && sameParameters && (!screen.needs || showsAll(screen.needs));
}

/** Whether what was learned on one screen holds for this element on the present one. */
export function fitsScreen(screen: Screen, element: Element): boolean {
  if (screen.needs && !showsAll(screen.needs)) return false;
  const { route, query, shared, sameHeadline, sameParameters } = comparedWith(screen);
  if (sameHeadline && sameParameters && (route === screen.route || screen.named)) return true;

  // A site's menus and dialogs are the same on every screen.
  if (closest(element, (at) => isAroundContent(at) || roleOf(at) === 'dialog')) return true;
  const names = Object.keys({ ...query, ...screen.query });
  if (names.some((name) => SCREEN_PARAMETER.test(name) && query[name] !== screen.query[name])) return false;
  const similar = (): boolean => likeness(shape(), screen.shape) >= SIMILAR;
  if (sameHeadline) return screen.named === true || (shared > 0 && sameParameters) || similar();
  if (!sameParameters) return false;
  return screen.named === true || (route === screen.route && (shared > 0 || route.includes(':id')) && similar());
}
