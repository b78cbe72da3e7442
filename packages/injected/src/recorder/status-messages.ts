// The messages by which a page says how a step went. A toast may be gone long before the agent has returned.

import { hasLetters, saysFailed } from '@engram/protocol/text';
import { ERROR_CLASS, NOTICE_SELECTOR } from '@engram/protocol/words';
import { forgetReadings } from '../memo.js';
import { textIn } from '../read/pieces.js';
import { isControl } from '../read/roles.js';
import { mask } from '../read/secret-fields.js';
import { hasVisibleBox } from '../read/visibility.js';
import { isBoilerplate } from '../structure/sections.js';
import { closest, queryAll } from '../tree.js';

const PANELS = 'table,[role=table],[role=grid],form';
const MOST_READ = 50;
const LONGEST_TEXT = 200;
const READ_EVERY_MS = 100;

interface Notice {
  element: Element;
  text: string;
  complains: boolean;
}

let watch: { onComplaint(): void; showing: Notice[] } | undefined;
/** What has appeared since the last gesture. */
let appeared: Notice[] = [];
let timer: ReturnType<typeof setTimeout> | undefined;

function notices(): Notice[] {
  return queryAll(NOTICE_SELECTOR)
    .slice(0, MOST_READ)
    .filter(
      (notice) => notice !== document.body && !isControl(notice) && hasVisibleBox(notice) && !closest(notice, 'tr'),
    )
    .map((notice) => ({
      element: notice,
      text: textIn(notice, 4),
      marked: ERROR_CLASS.test(`${notice.className} ${notice.id}`),
    }))
    .filter(({ text }) => hasLetters(text))
    .map(({ element, text, marked }) => ({
      element,
      text: mask(text.slice(0, LONGEST_TEXT)),
      complains: marked || saysFailed(text),
    }));
}

/** A live region may hold a whole table or form, whose first words are no message. */
export function messages(): string[] {
  const said = notices().filter(({ element }) => !element.matches(PANELS) && !element.querySelector(PANELS));
  return [...new Set(said.map(({ text }) => text))];
}

/** The messages that say that something went wrong. */
export function complaints(): string[] {
  return [...new Set(notices().flatMap(({ text, complains }) => (complains ? text : [])))];
}

/** Whether the page's content asks for a password, as it does when a session has expired. */
export function asksPassword(): boolean {
  return queryAll('input[type=password]').some((field) => hasVisibleBox(field) && !isBoilerplate(field));
}

function read(): void {
  clearTimeout(timer);
  timer = undefined;
  if (!watch) return;
  const { showing } = watch;
  watch.showing = notices();
  const fresh = watch.showing.filter(({ text }) => !showing.some((old) => old.text === text));
  appeared = [...appeared, ...fresh].slice(-MOST_READ);
  if (fresh.some(({ complains }) => complains)) watch.onComplaint();
}

/** Call once the document has been parsed. */
export function watchNotices(onComplaint: () => void): void {
  watch = { onComplaint, showing: [] };
  read();
}

/** Call when the DOM has changed. */
export function noticesMayHaveChanged(): void {
  timer ??= setTimeout(() => {
    forgetReadings();
    read();
    forgetReadings();
  }, READ_EVERY_MS);
}

/** Call at each gesture, before it is reported. */
export function closeNotices(): void {
  if (timer !== undefined) read();
  appeared = [];
}

/** What the last gesture brought up, whether or not it is still there. Nothing, if the page has complained too. */
export function announcements(): string[] {
  if (timer !== undefined) read();
  return appeared.some(({ complains }) => complains) ? [] : appeared.map(({ text }) => text);
}

export function forgetNotices(): void {
  clearTimeout(timer);
  [watch, appeared, timer] = [undefined, [], undefined];
}
