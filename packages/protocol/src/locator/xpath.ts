// Writes XPath predicates, for what CSS cannot express: texts, columns and ancestors.
// Text from a page or a user enters an expression only through `xpathString`.
import type { ElementPattern, TextMatch } from './tree.js';

/** A private-use character, which normalised text never holds. */
const SENTINEL = '\ue000';
/** Ignored in a loose comparison. A header may gain one of these when its column is sorted. */
const ORNAMENTS = '▲▼△▽▴▾↑↓↕⇅⬆⬇*:\u00a0';

/** XPath has no escapes, but Playwright would take a backslash before the closing quote for one. */
export function xpathString(text: string): string {
  const pieces = text
    .split('"')
    .map((piece) => (piece.endsWith('\\') ? `substring-before("${piece}${SENTINEL}","${SENTINEL}")` : `"${piece}"`));
  return pieces.length > 1 ? `concat(${pieces.join(`,'"',`)})` : (pieces[0] as string);
}

export const predicates = (tests: string[]): string => tests.map((test) => `[${test}]`).join('');

export function matchesPattern({ tag, id, classes = [], attributes = {} }: ElementPattern): string {
  return [
    ...(tag ? [`local-name()=${xpathString(tag)}`] : []),
    ...Object.entries(id ? { id, ...attributes } : attributes).map(([name, value]) => `@${name}=${xpathString(value)}`),
    ...classes.map((name) => `contains(concat(" ",normalize-space(@class)," "),${xpathString(` ${name} `)})`),
  ].join(' and ');
}

export function hasTagOrRole(tags: string[], roles: string[]): string {
  return `(${[...tags.map((tag) => `self::${tag}`), ...roles.map((role) => `@role="${role}"`)].join(' or ')})`;
}

/** The node's whole text is this. */
export function textEquals({ text, loose }: TextMatch): string {
  const plain = xpathString(text.replace(/[ \t\r\n\u00a0]+/g, ' ').replace(/^ | $/g, ''));
  if (!loose) return `normalize-space(translate(.,"\u00a0"," "))=${plain}`;
  // XPath 1.0 has no lower-case(), so the letters of this text are mapped one by one.
  const letters = [...new Set(text.toLowerCase())]
    .filter((letter) => letter.toUpperCase().length === 1 && letter.toUpperCase() !== letter)
    .join('');
  const [from, to] = [letters.toUpperCase() + ORNAMENTS, letters + ' '.repeat(ORNAMENTS.length)].map(xpathString);
  return `normalize-space(translate(.,${from},${to}))=normalize-space(translate(${plain},${from},${to}))`;
}

/** The element, or a node in it, has exactly this as its text, its label or its initial value. */
export function showsText(text: TextMatch): string {
  const labels = 'descendant-or-self::*/@aria-label | .//img/@alt | .//input[not(@type) or @type="text"]/@value';
  return `(descendant-or-self::node() | ${labels})[${textEquals(text)}]`;
}

const IS_ROW = hasTagOrRole(['tr'], ['row']);
const IS_HEADER = hasTagOrRole(['th'], ['columnheader']);
const TABLE = `ancestor::*[${hasTagOrRole(['table'], ['table', 'grid', 'treegrid'])}][1]`;
/** A grid with a fixed header often keeps it in a table of its own, before the one that scrolls. */
const HEADER_CELLS = [
  `${TABLE}/thead/tr/*`,
  `${TABLE}/descendant::*[${IS_ROW}][1]/*`,
  `self::*[not(${TABLE}/descendant::*[${IS_HEADER}])]/preceding::*[${IS_HEADER}][1]/../*`,
].join(' | ');

/** The header with this text, of the table around the context cell. */
export function columnHeader(text: string): string {
  return `(${HEADER_CELLS})[(. | .//text())[${textEquals({ text, loose: true })}]][1]`;
}

/** A cell that spans columns counts once for each. */
function columnIndex(cell: string): string {
  const before = `${cell}/preceding-sibling::*`;
  return `count(${before}[not(@colspan>1)])+sum(${before}/@colspan[.>1])`;
}

/** True of the cells under a header, and of none once that header is gone. */
export function isUnderHeader(text: string): string {
  const header = columnHeader(text);
  return `(${header} and ${columnIndex('.')}=${columnIndex(header)})`;
}

/** True of those cells and of everything in them. */
export function isInColumn(text: string): string {
  return `ancestor-or-self::*[parent::*[${IS_ROW}]][1][${isUnderHeader(text)}]`;
}
