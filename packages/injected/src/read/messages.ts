// Reads the messages that a page shows, with what their markup says of them.

import type { MessageTone, PageStatus, StatusMessage } from '@engram/protocol';
import { hasLetters, quote, shortDigest } from '@engram/protocol/text';
import { NOTICE_SELECTOR, PASSING_CLASS, TONE_CLASSES } from '@engram/protocol/words';
import { refusedField, wasSubmitted } from '../actions/submissions.js';
import { changes } from '../changes.js';
import { isBoilerplate } from '../structure/sections.js';
import { classOf, closest, contains, lineage, queryAll, referenced, roots } from '../tree.js';
import { nameOf } from './names.js';
import { piecesIn, textIn } from './pieces.js';
import { isControl } from './roles.js';
import { mask } from './secret-fields.js';
import { hasVisibleBox, isVisible } from './visibility.js';

const PANELS = 'table,[role=table],[role=grid],form';
const TONE_ATTRIBUTES = ['class', 'data-type', 'data-variant', 'data-severity', 'type', 'variant'];
const MOST_READ = 50;
const PIECES_READ = 4;
const LONGEST_TEXT = 200;
/** How far above a message a wrapper may give it its colour. */
const WRAPPERS = 3;

/** A live region may hold a whole table or form, whose first words are not a message. */
function isMessage(element: Element): boolean {
  if (element === document.body || isControl(element) || !hasVisibleBox(element)) return false;
  return !closest(element, 'tr') && !element.matches(PANELS) && !element.querySelector(PANELS);
}

let lastSearch: { version: number; elements: Element[] } | undefined;

/** The selector looks into every class and id, which takes milliseconds on a long page. */
function markedAsNotices(): Element[] {
  const { version } = changes();
  if (lastSearch?.version !== version || roots().length > 1)
    lastSearch = { version, elements: queryAll(NOTICE_SELECTOR) };
  return lastSearch.elements;
}

/** A region that only holds other messages is none itself. */
function messageElements(): Element[] {
  const found = markedAsNotices().filter(isMessage).slice(0, MOST_READ);
  return found.filter((element) => hasLetters(textIn(element, PIECES_READ, (part) => found.includes(part))));
}

/** The message's own element, the wrappers that hold nothing else, and the elements down to its first text. */
function partsOf(message: Element): Element[] {
  const holdsOnlyIt = (at: Element): boolean =>
    at !== document.body && at.textContent?.trim() === message.textContent?.trim();
  const [first] = piecesIn(message, 1, isControl);
  const inner = first ? lineage(first.holder).filter((at) => at !== message && contains(message, at)) : [];
  return [
    message,
    ...inner,
    ...lineage(message, WRAPPERS + 1)
      .slice(1)
      .filter(holdsOnlyIt),
  ];
}

/** A utility class with a condition, such as `hover:text-red`, says nothing of the present. */
function tokensOf(text: string | null): string[] {
  return (text ?? '').split(/\s+/).filter((token) => token !== '' && !token.includes(':'));
}

function toneIn(tokens: string[]): MessageTone | undefined {
  return TONE_CLASSES.find(([, pattern]) => tokens.some((token) => pattern.test(token)))?.[0];
}

function placeOf(element: Element): string {
  const anchor = closest(element, ({ id }) => /^\D+$/.test(id));
  return shortDigest(anchor?.id ?? closest(element, 'dialog,form,main,header,footer,aside')?.localName ?? '');
}

function describeMessage(element: Element): StatusMessage {
  const parts = partsOf(element);
  const region = closest(element, '[role=alert],[role=status],[aria-live],output');
  const role = region ? (region.matches('[role=alert]') ? 'alert' : 'status') : 'none';
  const classes = parts.flatMap((part) => tokensOf(classOf(part))).filter((name) => !PASSING_CLASS.test(name));
  // An element that is named for errors may be given another colour.
  const tone =
    toneIn(parts.flatMap((part) => TONE_ATTRIBUTES.flatMap((name) => tokensOf(part.getAttribute(name))))) ??
    toneIn([element.id]);
  return {
    text: mask(textIn(element, PIECES_READ).slice(0, LONGEST_TEXT)),
    tone: tone ?? (role === 'alert' ? 'warning' : 'neutral'),
    isColoured: tone !== undefined,
    role,
    place: placeOf(element),
    style: shortDigest([...new Set(classes)].sort().join(' ')),
  };
}

function describeField(field: Element): StatusMessage {
  const notes = ['aria-errormessage', 'aria-describedby'].flatMap((name) => referenced(field, name));
  const why = notes.filter(hasVisibleBox).map((note) => textIn(note, PIECES_READ));
  const name = nameOf(field);
  const text = (field === refusedField() ? [(field as HTMLInputElement).validationMessage] : why).join(' ');
  return {
    text: mask(`${quote(name)}: ${text || 'invalid'}`.slice(0, LONGEST_TEXT)),
    tone: 'error',
    role: 'field',
    place: shortDigest(name),
    style: '',
  };
}

/** The page's alerts, toasts and status lines. */
export function notices(): StatusMessage[] {
  return messageElements().map(describeMessage);
}

export function asksPassword(): boolean {
  return queryAll('input[type=password]').some((field) => hasVisibleBox(field) && !isBoilerplate(field));
}

export function pageStatus(): PageStatus {
  const marked = queryAll('[aria-invalid=true]').slice(0, MOST_READ).filter(isVisible);
  const invalid = new Set([...marked, refusedField() ?? []].flat());
  // A field named `action` or `method` hides the form's property.
  const pathOf = (form: Element): string | undefined =>
    URL.parse(form.getAttribute('action') || location.href, document.baseURI)?.pathname;
  return {
    messages: [...notices(), ...[...invalid].map(describeField)],
    submitted: wasSubmitted(),
    postsToItself: queryAll('form[method=post i]').some((form) => pathOf(form) === location.pathname),
    asksPassword: asksPassword(),
  };
}
