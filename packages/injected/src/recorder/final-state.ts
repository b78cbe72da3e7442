// What a page shows when a task has ended: read when it is recorded, and compared when it is replayed.

import type { ExpectedLine, FinalPageState } from '@engram/protocol';
import {
  affirms,
  digest,
  doubtsIn,
  formsOf,
  occurrences,
  saysWorked,
  shortDigest,
  squash,
  withoutTimes,
  withoutValues,
  words,
} from '@engram/protocol/text';
import { refusedField } from '../actions/submissions.js';
import { isNoise } from '../match/screens.js';
import { pageStatus } from '../read/messages.js';
import { type Piece, piecesIn } from '../read/pieces.js';
import { mask } from '../read/secret-fields.js';
import { hasVisibleBox } from '../read/visibility.js';
import { declaredRecordAround } from '../structure/records.js';
import { queryAll, roots } from '../tree.js';
import { recentMessages, startNewMessages } from './status-messages.js';

const PIECES_READ = 600;
const LONGEST_LIST = 200;
const MOST_LAID_OUT = 5000;
const MOST_FRESH = 60;
const LONGEST_TEXT = 200;
const ENOUGH_WORDS = 0.6;

let beforeGesture = '';
let beforeClick: string | undefined;

/** The page's rendered text, a line for each block. */
function shownText(): string {
  const tops = roots().flatMap((root) => (root === document ? (document.body ?? []) : [...root.children]));
  // biome-ignore lint/performance/useDomNodeTextContent: only the rendered text leaves out what is hidden
  const textOf = (top: Element): string => (top as HTMLElement).innerText ?? '';
  return tops.map((top) => (top === document.body || hasVisibleBox(top) ? textOf(top) : '')).join('\n');
}

/** The same, with buttons set apart. With no space between, the browser runs one into its neighbour: `SaveSaved`. */
function readableText(): string {
  const textOf = (node: Node | null): string => node?.textContent ?? '';
  let text = shownText();
  for (const button of queryAll('button').slice(0, LONGEST_LIST)) {
    const label = squash(textOf(button));
    const before = /\S+$/.exec(textOf(button.previousSibling).slice(-LONGEST_TEXT))?.[0];
    const after = /^\S+/.exec(textOf(button.nextSibling))?.[0];
    if (label && before) text = text.replace(before + label, () => `${before} ${label}`);
    if (label && after) text = text.replace(label + after, () => `${label} ${after}`);
  }
  return text;
}

/** Call at each gesture, before the page reacts. */
export function captureText(isClick: boolean): void {
  startNewMessages();
  // On a long page, laying out the text would hold up every gesture. Hidden text then counts as shown.
  beforeGesture =
    document.getElementsByTagName('*').length > MOST_LAID_OUT ? (document.body?.textContent ?? '') : shownText();
  if (isClick) beforeClick = beforeGesture;
}

export function forgetText(): void {
  [beforeGesture, beforeClick] = ['', undefined];
}

const normalised = (text: string): string => squash(text).toLowerCase();

/** Whichever of its sentences a sign turns out to be in. */
const denialsIn = (line: string): string[] => doubtsIn(line, () => true);

const deniesSomething = (line: string): boolean => denialsIn(line).length > 0;

export function appearedSinceClick(text: string): boolean {
  return beforeClick !== undefined && !normalised(beforeClick).includes(normalised(text));
}

export function headingsNow(): string {
  const headings = queryAll('h1,h2,h3,legend').slice(0, 20);
  return digest(withoutTimes(headings.map((heading) => (heading.checkVisibility() ? heading.textContent : '')).join()));
}

export function newTexts(): FinalPageState['fresh'] {
  const before = normalised(beforeGesture);
  const piecesWithout = (skip: (part: Element) => boolean): Piece[] =>
    document.body
      ? piecesIn(document.body, PIECES_READ, (part) => part.childElementCount > LONGEST_LIST || skip(part))
      : [];
  const pieces = piecesWithout(isNoise);
  const holders = new Set(pieces.map(({ holder }) => holder));
  const now = pieces.length > 0 ? shownText() : '';
  const denying = now.split('\n').filter(deniesSomething);
  const unspaced = (text: string): string => normalised(text).replaceAll(' ', '');
  const [was, is] = [unspaced(before), unspaced(now)];
  const sortOf = (text: string): 'outcome' | 'alone' | 'other' =>
    saysWorked(text) ? 'outcome' : was !== '' && is.replace(unspaced(text), '') === was ? 'alone' : 'other';
  const freshAmong = (all: Piece[]): FinalPageState['fresh'] =>
    all
      .filter(({ text, joined }) => !joined && text.length <= LONGEST_TEXT && !before.includes(normalised(text)))
      .filter(({ holder }) => hasVisibleBox(holder))
      .slice(0, MOST_FRESH)
      .map(({ text, holder, control }) => {
        const isListed = declaredRecordAround(holder) !== undefined;
        const sort = !holders.has(holder) ? 'around' : isListed ? 'record' : control ? 'other' : sortOf(text);
        const line = denying.find((each) => normalised(each).includes(normalised(text))) ?? text;
        return { text: mask(text), sort, denials: denialsIn(mask(line)) };
      });
  const around = piecesWithout(() => false).filter(({ holder }) => !holders.has(holder));
  const shown = [...freshAmong(pieces), ...freshAmong(around)];
  if (shown.some(({ sort }) => sort === 'outcome')) return shown;
  const transient = recentMessages().filter((text) => saysWorked(text) && !before.includes(normalised(text)));
  return [...shown, ...transient.map((text) => ({ text, sort: 'outcome' as const, denials: denialsIn(text) }))];
}

/** How many of the expected lines the page shows. */
export function countShown(expected: ExpectedLine[]): number {
  if (expected.length === 0) return 0;
  // A message is recorded as one text, though it may be laid out in several blocks.
  const lines = [...readableText().split('\n'), ...pageStatus().messages.map(({ text }) => text)];
  const fits = ({ texts, words: wanted }: ExpectedLine, line: string): boolean => {
    const has = (text: string): boolean =>
      occurrences(normalised(line), normalised(text), { apartFrom: /\d/ }).length > 0 || formsOf(text, line).length > 0;
    if (!texts.filter(Boolean).every(has)) return false;
    const rest = texts.reduce(
      (left, text) => left.replaceAll(normalised(text), ' '),
      normalised(withoutValues(line, texts)),
    );
    const isWanted = (word: string): boolean => wanted.includes(shortDigest(word));
    if (wanted.length > 0 && !doubtsIn(rest, (sentence) => words(sentence).some(isWanted)).every(isWanted))
      return false;
    // The expected words were also split at the values, as in a URL's query.
    const present = new Set(wanted.length > 0 ? words(`${line} ${rest}`).map(shortDigest) : []);
    return wanted.filter((word) => present.has(word)).length >= wanted.length * ENOUGH_WORDS;
  };
  return expected.filter((each) => lines.some((line) => fits(each, line))).length;
}

export function showsText(text: string): boolean {
  const lines = [...readableText().split('\n'), ...recentMessages(), refusedField()?.validationMessage ?? '']
    .map(squash)
    .filter(Boolean);
  return affirms(lines.join('\n'), squash(text));
}
