// Writes CSS. Text from a page or a user enters a selector only through these functions.
import { TEST_ID_ATTRIBUTES } from '../target/target.js';
import type { ElementPattern, LocatorTree, Selector } from './tree.js';

/** Steps into a frame or a shadow root. */
const BOUNDARY = ' >>> ';

export const FRAME_NAME_ATTRIBUTES: readonly string[] = ['title', 'name', 'aria-label', 'id'];

const hexEscape = (character: string): string => `\\${character.codePointAt(0)?.toString(16)} `;

/** Like `CSS.escape`, which Node lacks. */
function identifier(name: string): string {
  return name.replace(/^-$|[ -,./:-@[-^`{-~]/g, '\\$&').replace(/(?<=^-?)\d|\p{Cc}/gu, hexEscape);
}

/** `>` is escaped too, so that no value can pass for `BOUNDARY`, or for Playwright's `>>`. */
export function attributeCss(name: string, value: string): string {
  return `[${name}="${value.replace(/["\\]/g, '\\$&').replace(/[\p{Cc}\p{Cf}>]/gu, hexEscape)}"]`;
}

export function patternCss({ tag, id, classes = [], attributes = {} }: ElementPattern): string {
  return [
    tag ? identifier(tag) : '',
    id ? `#${identifier(id)}` : '',
    ...classes.map((name) => `.${identifier(name)}`),
    ...Object.entries(attributes).map(([name, value]) => attributeCss(name, value)),
  ].join('');
}

/** The texts in a pattern that the page chose. */
export function textsOfPattern({ id, classes = [], attributes = {} }: ElementPattern): string[] {
  return [...(id ? [id] : []), ...classes, ...Object.values(attributes)];
}

function anyAttributeCss(names: readonly string[], value: string): string {
  return `:is(${names.map((name) => attributeCss(name, value)).join(', ')})`;
}

/** A target does not say which attribute held its test id. */
export const testIdCss = (value: string): string => anyAttributeCss(TEST_ID_ATTRIBUTES, value);

export const frameCss = (name: string): string => `iframe${anyAttributeCss(FRAME_NAME_ATTRIBUTES, name)}`;

/**
 * Prints the selector of an observed action, from the trees of its frames and then of its element. At each level it takes
 * the best CSS selector that holds no secret. `undefined` if a level has none.
 */
export function printCssPath(trees: LocatorTree[], isSecret: (text: string) => boolean): string | undefined {
  const levels = (tree: LocatorTree | undefined): LocatorTree[] => (tree ? [...levels(tree.parent), tree] : []);
  const safeCss = (selector: Selector): string[] =>
    selector.by === 'css' && !selector.texts?.some(isSecret) ? [selector.css] : [];
  const parts = trees.flatMap(levels).map(({ selectors }) => selectors.flatMap(safeCss)[0]);
  return parts.includes(undefined) ? undefined : parts.join(BOUNDARY);
}
