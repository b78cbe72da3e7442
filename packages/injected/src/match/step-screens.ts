// Reads where an element stands, for `@engram/protocol/screens` to compare with a recorded step's screen.

import { isRecordKind, routeOf, type Target } from '@engram/protocol';
import {
  differenceInPlace,
  differenceInRecords,
  type LiveScreen,
  type ScreenCheck,
  type ScreenDifference,
  type ScreenFacts,
} from '@engram/protocol/screens';
import { hasLetters, mentions, words } from '@engram/protocol/text';
import { memo } from '../memo.js';
import { isGenerated } from '../read/icons.js';
import { textIn } from '../read/pieces.js';
import { mask } from '../read/secret-fields.js';
import { hasVisibleBox, openModal } from '../read/visibility.js';
import { type Container, containersOf, titleOf } from '../structure/containers.js';
import { readContent } from '../structure/content.js';
import { gridLineOf } from '../structure/grids.js';
import { sectionsOf } from '../structure/nesting.js';
import { HEADING, isBoilerplate, isDialog, mainHeading } from '../structure/sections.js';
import { closest, contains, queryAll, roots } from '../tree.js';
import { currentScreen } from './screens.js';

const MOST_HEADINGS = 60;
/** Fewer buttons are the way on from any screen. */
const FEWEST_CONTROLS = 3;

/** The sections around the element, but for those that its own card or row is headed by, and a grid's bold column header. */
const sectionsOver = memo((element: Element): Container[] => {
  const record = containersOf(element).find(({ kind, certainty }) => certainty === 'firm' && isRecordKind(kind));
  const isRecords = (section: Container): boolean =>
    record !== undefined && section.fields().some(({ holder }) => contains(record.element, holder));
  const isColumn = (section: Container): boolean =>
    record?.kind === 'line' && gridLineOf(record.element)?.columns.includes(titleOf(section)) === true;
  return sectionsOf(element).filter((section) => !isRecords(section) && !isColumn(section));
});

function dialogAround(element: Element | undefined): Element | undefined {
  return element ? closest(element, isDialog) : openModal();
}

function headlineOver(element: Element | undefined): string | undefined {
  const dialog = dialogAround(element);
  const heading = dialog ? queryAll(HEADING, dialog).find(hasVisibleBox) : mainHeading();
  return heading && textIn(heading);
}

function wordingOf(root: Element | undefined): string[] {
  const steady = readContent([], { root }).texts.filter(
    ({ text, aside }) => !aside && hasLetters(text) && !/\d/.test(text),
  );
  const said = steady.filter(({ kind, records }) => kind === 'label' || (kind === 'text' && records.length === 0));
  const controls = steady.filter(({ kind }) => kind === 'control');
  const names = new Set(controls.map(({ text }) => text));
  return [...new Set(said.map(({ text }) => text)), ...(names.size >= FEWEST_CONTROLS ? names : [])];
}

/** With no element, the facts of the page as a whole. */
export function screenFactsOf(element: Element | undefined): ScreenFacts {
  const sections = (): Container[] => (element ? sectionsOver(element) : []);
  return {
    get headline() {
      return headlineOver(element);
    },
    get sections() {
      return sections().flatMap((section) => titleOf(section) ?? []);
    },
    get sectionId() {
      const id = sections()[0]?.element.id;
      const isAlone = (): boolean => queryAll(HEADING, sections()[0]?.element).length <= 1;
      return id && !isGenerated(id) && isAlone() ? id : undefined;
    },
    get headings() {
      const all = queryAll(`${HEADING},caption,legend,summary`).slice(0, MOST_HEADINGS);
      return all.filter((each) => hasVisibleBox(each) && !isBoilerplate(each)).map((each) => textIn(each, 1));
    },
    get wording() {
      return wordingOf(dialogAround(element));
    },
  };
}

const rawText = memo((): string =>
  roots()
    .map((root) => (root === document ? document.body : root)?.textContent)
    .join(' ')
    .toLowerCase(),
);

function isFoundByName({ name, owners }: Target, values: string[]): boolean {
  const isRecord = owners.some(({ kind, binds }) => binds && /^(?:row|item|card)$/.test(kind));
  return isRecord || values.some((value) => hasLetters(value) && mentions(name, value));
}

/** `target` and `element` are absent for a step that has none, and `element` also if it was not found. */
export function screenDifference(check: ScreenCheck, target?: Target, element?: Element): ScreenDifference | undefined {
  const values = Object.values(check.values);
  let content: LiveScreen['content'] | undefined;
  const live = {
    get address() {
      return routeOf(location.href);
    },
    get shape() {
      return currentScreen().shape;
    },
    get content() {
      content ??= readContent(values);
      return content;
    },
    get isNamed() {
      return target !== undefined && isFoundByName(target, values);
    },
    mayShow: (value: string) => words(value).every((word) => rawText().includes(word)),
  };
  // Copying the members would read them all.
  const now: LiveScreen = Object.setPrototypeOf(live, screenFactsOf(element));
  // A site's menus are the same on every screen.
  const isPlaced = target !== undefined && !(element && isBoilerplate(element));
  const difference =
    differenceInRecords(check, now) ??
    (isPlaced ? differenceInPlace(element ? check : { ...check, section: undefined }, now) : undefined);
  return difference && mask(difference);
}
