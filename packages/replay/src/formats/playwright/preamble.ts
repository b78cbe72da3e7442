// The functions that an exported script may need. It gets only those that it calls.

import { DIALOG_CSS, FRAME_NAME_ATTRIBUTES, markupCss } from '@engram/protocol/locator';
import { LONGEST_PATTERN, WORD_EDGE } from '@engram/protocol/text';
import { DENIAL } from '@engram/protocol/words';
import { PROGRAM_FUNCTIONS } from './program-functions.js';
import { string } from './source.js';

const FUNCTIONS = {
  literally: String.raw`/** A pattern for exactly this text. Playwright would take a quote or a > in it for part of a selector. */
function literally(text) {
  return text.replace(/[!-/:-@[-\x60{-~]/g, (mark) => '\\x' + mark.charCodeAt(0).toString(16));
}`,

  shown: String.raw`/** Waits for whole words that nothing before them denies. Case counts if they have a capital. */
function shown(page, text) {
  if (text.length > ${LONGEST_PATTERN}) return page.getByText(text).filter({ visible: true }).first().waitFor();
  const denial = /${DENIAL}/u.source;
  const boundary = /(?!(?<=${WORD_EDGE})${WORD_EDGE})/u.source;
  const words = literally(text.trim()).replace(/\s+/g, '\\s+');
  const undenied = (source) => new RegExp('(?<!' + denial + ')' + source, text === text.toLowerCase() ? 'iu' : 'u');
  // The denial may stand outside the element that has the words.
  const body = page.locator('body').filter({ hasText: undenied(words) });
  return body.getByText(undenied(boundary + words + boundary)).filter({ visible: true }).first().waitFor();
}`,
  loosely: String.raw`/** The whole text, in any case, with any punctuation around it. A long one is too much for a pattern. */
function loosely(text) {
  if (text.length > ${LONGEST_PATTERN}) return text;
  return new RegExp('^[^\\p{L}\\p{N}]*' + literally(text) + '[^\\p{L}\\p{N}]*$', 'iu');
}`,

  partly: String.raw`/** A name of which a variable gives only some words, at the same end. A number keeps the words that label it. */
function partly(whole, part) {
  if (/\d/.test(part) || part.length > ${LONGEST_PATTERN}) return whole;
  const [before, after] = [whole.startsWith(part) ? '^\\s*' : '(?<!\\S)', whole.endsWith(part) ? '\\s*$' : '(?![^\\s,])'];
  return new RegExp(before + literally(part) + after);
}`,

  showing: `/** What shows exactly this text: as its content, as one of its text nodes, as its label or as its initial value. */
function showing(scope, text) {
  const whole = scope.getByText(text, { exact: true });
  if (typeof text !== 'string') return whole;
  const quoted = JSON.stringify(text);
  const labelled = ['[aria-label', 'img[alt', 'input:not([type])[value', 'input[type=text][value'].map((each) => each + '=' + quoted + ']');
  return whole.or(scope.locator('text=' + quoted)).or(scope.locator(labelled.join()));
}`,

  positionIn: `/** The point at these shares of an element's box. Playwright counts from inside the border. */
function positionIn(element, x, y) {
  return element.evaluate((node, [x, y]) => {
    const { width, height } = node.getBoundingClientRect();
    return { x: width * x - node.clientLeft, y: height * y - node.clientTop };
  }, [x, y]);
}`,

  innermost: `/** A parent item, or a row of a layout table, also contains the texts of the records in it. */
function innermost(records) {
  return records.filter({ hasNot: records });
}`,

  ownPart: `/** An item's own elements. A child item is another record, unless it only wraps the element, as in a list of actions. */
function ownPart(item) {
  const child = ${string(`:is(${markupCss('item')})`)};
  const wrapped = 'xpath=self::*[normalize-space() = normalize-space(ancestor::*[self::li or @role="listitem"][1])]';
  const inChild = item.locator(':not(:scope ' + child + ' ' + child + ' *)').locator(wrapped);
  return item.locator(':not(:scope ' + child + ' *)').or(inChild);
}`,

  frameNamed: `/** The CSS for a frame with this name. */
function frameNamed(name) {
  return [${FRAME_NAME_ATTRIBUTES.map(string).join(', ')}].map((each) => 'iframe[' + each + '=' + JSON.stringify(name) + ']').join();
}`,

  column: `/** A row's cell under this header, wherever the column stands today. */
async function column(root, header) {
  const heading = root.locator('th, thead td, [role=columnheader]').filter({ hasText: loosely(header) }).first();
  const place = await heading.evaluate((cell) => {
    const before = [...cell.parentElement.children].filter((each) => each.compareDocumentPosition(cell) & 4);
    return before.reduce((count, each) => count + (each.colSpan ?? 1), 1);
  });
  return root.locator(':scope > :nth-child(' + place + ')');
}`,

  heading: `/** What gives a part of the page this name: its heading, or its own label. */
function heading(scope, name) {
  const titles = scope.locator(${string(markupCss('heading'))});
  const labelled = scope.locator('[aria-label=' + JSON.stringify(name) + ']:not(a, button, input, select)');
  return titles.filter({ hasText: loosely(name) }).or(labelled);
}`,

  inside: `/** These elements, where they are one of the boxes or lie in one. */
function inside(boxes, elements) {
  return boxes.locator(elements).or(boxes.and(elements));
}`,

  boxAround: `/** The nearest box around a title that \`isOwner\`. It never widens to take in another such title's box. */
async function boxAround(title, isOwner) {
  for (let box = title, depth = 0; ; box = box.locator('..'), depth++) {
    if (await isOwner(box)) return box;
    const following = await title.evaluate((own, depth) => {
      const [path, tag] = [[], own.localName];
      for (; path.length < depth; own = own.parentElement) path.unshift(own.localName);
      const isAlike = (other) => other !== own && other.localName === own.localName && other.classList[0] === own.classList[0];
      const isTitled = (other) => depth > 0 && other.querySelector([':scope', ...path].join(' > '));
      const isHeading = (other) => other !== own && other.localName === tag && /^h\\d$/.test(tag);
      const isRival = (other) => isHeading(other) || (isAlike(other) && isTitled(other));
      const siblings = [...own.parentElement.children];
      if (own !== document.body && !siblings.some(isRival)) return undefined;
      const after = depth > 0 ? [] : siblings.slice(siblings.indexOf(own) + 1);
      return after.some(isRival) ? after.findIndex(isRival) : after.length;
    }, depth);
    if (following === undefined) continue;
    // Headings that share one parent each own what follows them, up to the next.
    const stretch = title.locator('xpath=following-sibling::*[position() <= ' + following + ']');
    return (await isOwner(stretch)) ? stretch : undefined;
  }
}`,

  ownerOf: `/** The only box with one of these titles that holds the element and all the keys. */
async function ownerOf(titles, element, ...keys) {
  await titles.first().waitFor();
  const isOwner = async (box) => (await inside(keys.reduce((some, has) => some.filter({ has }), box), element).count()) > 0;
  const boxes = (await Promise.all((await titles.all()).map((title) => boxAround(title, isOwner)))).filter(Boolean);
  if (boxes.length !== 1) throw new Error(titles + ' has ' + (boxes.length || 'no') + ' ' + element + ' of its own');
  return boxes[0];
}`,

  oneOf: `/** The only one of several like elements of which the page gives this reading. */
async function oneOf(elements, read, wanted) {
  await elements.first().waitFor();
  const readings = await elements.evaluateAll(read);
  const at = readings.indexOf(wanted);
  if (at < 0 || at !== readings.lastIndexOf(wanted)) throw new Error('Not exactly one ' + elements + ' has ' + wanted);
  return elements.nth(at);
}`,

  dialog: `/** The open dialog with this title. */
function dialog(root, title) {
  const open = root.locator(${string(DIALOG_CSS)}).filter({ visible: true });
  return title ? open.filter({ has: showing(root, title) }).or(open.and(root.getByLabel(title, { exact: true }))) : open;
}`,

  answer: `/** Answers the next native dialog, but only if it asks this question. A string is a prompt's answer. */
function answer(page, ...answers) {
  const [[question, reply], ...rest] = answers;
  page.once('dialog', (asked) => {
    if (rest.length > 0) answer(page, ...rest);
    if (asked.message().replace(/\\s+/g, ' ').trim() !== question || reply === false) return asked.dismiss();
    return asked.accept(reply === true ? undefined : reply);
  });
}`,

  saving: `/** Does a step that sends something, and fails unless the server takes it. */
async function saving(page, method, step) {
  const isSent = (response) => response.request().method() === method;
  const [response] = await Promise.all([page.context().waitForEvent('response', isSent), step()]);
  if (response.status() >= 400) throw new Error(response.url() + ' answered ' + response.status());
}`,

  downloading: `/** Does a step that downloads a file, and saves that in downloads/. */
async function downloading(page, step) {
  const [download] = await Promise.all([page.waitForEvent('download'), step()]);
  await download.saveAs('downloads/' + download.suggestedFilename());
}`,

  arrival: `/** Waits for a URL with this path, in which * is any one part. */
function arrival(page, path) {
  const partsOf = (text) => text.split('/').filter(Boolean);
  return page.waitForURL(({ pathname, hash }) => {
    const parts = partsOf(pathname + (/^#!?(\\/[^?]*)/.exec(hash)?.[1] ?? ''));
    return parts.length === partsOf(path).length && partsOf(path).every((part, at) => part === '*' || part === parts[at]);
  });
}`,

  popup: `/** Waits for a tab that is none of these. */
async function popup(...known) {
  const context = known[0].context();
  return context.pages().findLast((page) => !known.includes(page)) ?? context.waitForEvent('page');
}`,

  ...PROGRAM_FUNCTIONS,
} as const;

type FunctionName = keyof typeof FUNCTIONS;

const DEPENDENCIES: Partial<Record<FunctionName, FunctionName[]>> = {
  shown: ['literally'],
  loosely: ['literally'],
  partly: ['literally'],
  column: ['loosely'],
  heading: ['loosely'],
  ownerOf: ['inside', 'boxAround'],
  dialog: ['showing'],
  monthsUntil: ['dateAs'],
  labelled: ['literally'],
};

export class Preamble {
  readonly #called = new Set<string>();

  /** The source of a call. The function is then part of the script. */
  call(name: FunctionName, ...args: string[]): string {
    this.#called.add(name);
    for (const dependency of DEPENDENCIES[name] ?? []) this.call(dependency);
    return `${name}(${args.join(', ')})`;
  }

  get functions(): string[] {
    return Object.entries(FUNCTIONS).flatMap(([name, source]) => (this.#called.has(name) ? source : []));
  }
}
