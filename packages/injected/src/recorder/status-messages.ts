// Watches a page's status and error messages. A toast may be gone long before the agent has returned.

import { POLL_INTERVALS } from '@engram/protocol';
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

interface StatusMessage {
  element: Element;
  text: string;
  isError: boolean;
}

let watch: { onError(): void; showing: StatusMessage[] } | undefined;
/** What has appeared since the last gesture. */
let appeared: StatusMessage[] = [];
let timer: ReturnType<typeof setTimeout> | undefined;

function readMessages(): StatusMessage[] {
  return queryAll(NOTICE_SELECTOR)
    .slice(0, MOST_READ)
    .flatMap((element) => {
      if (element === document.body || isControl(element) || !hasVisibleBox(element) || closest(element, 'tr'))
        return [];
      const text = textIn(element, 4);
      if (!hasLetters(text)) return [];
      const isError = ERROR_CLASS.test(`${element.className} ${element.id}`) || saysFailed(text);
      return { element, text: mask(text.slice(0, LONGEST_TEXT)), isError };
    });
}

/** A live region may hold a whole table or form, whose first words are not a message. */
export function statusMessages(): string[] {
  const shown = readMessages().filter(({ element }) => !element.matches(PANELS) && !element.querySelector(PANELS));
  return [...new Set(shown.map(({ text }) => text))];
}

/** The error messages. */
export function complaints(): string[] {
  return [...new Set(readMessages().flatMap(({ text, isError }) => (isError ? text : [])))];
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
  watch.showing = readMessages();
  const added = watch.showing.filter(({ text }) => !showing.some((old) => old.text === text));
  appeared = [...appeared, ...added].slice(-MOST_READ);
  if (added.some(({ isError }) => isError)) watch.onError();
}

/** Call once the document has been parsed. */
export function watchMessages(onError: () => void): void {
  watch = { onError, showing: [] };
  read();
}

/** Call when the DOM has changed. */
export function scheduleMessageRead(): void {
  timer ??= setTimeout(() => {
    forgetReadings();
    read();
    forgetReadings();
  }, POLL_INTERVALS.statusMessages);
}

/** Call at each gesture, before it is reported. */
export function startNewMessages(): void {
  if (timer !== undefined) read();
  appeared = [];
}

/** The messages since the last gesture, even those that are gone. Nothing, if an error appeared too. */
export function recentMessages(): string[] {
  if (timer !== undefined) read();
  return appeared.some(({ isError }) => isError) ? [] : appeared.map(({ text }) => text);
}

export function forgetMessages(): void {
  clearTimeout(timer);
  [watch, appeared, timer] = [undefined, [], undefined];
}
