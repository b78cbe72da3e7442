// Watches a page's messages while it is recorded. A toast may be gone long before the agent has returned.

import { type PageStatus, POLL_INTERVALS, type StatusMessage } from '@engram/protocol';
import { doubtsIn } from '@engram/protocol/text';
import { forgetReadings } from '../memo.js';
import { pageStatus } from '../read/messages.js';

const MOST_KEPT = 50;

let watch: { onChange(status: PageStatus): void; status?: PageStatus } | undefined;
/** What has appeared since the last gesture. */
let appeared: StatusMessage[] = [];
let timer: ReturnType<typeof setTimeout> | undefined;

/** Reports the messages now, if they have changed. */
export function readMessages(): void {
  clearTimeout(timer);
  timer = undefined;
  if (!watch) return;
  const [before, status] = [watch.status, pageStatus()];
  if (JSON.stringify(before) === JSON.stringify(status)) return;
  watch.status = status;
  const added = status.messages.filter(({ text }) => !before?.messages.some((old) => old.text === text));
  appeared = [...appeared, ...added].slice(-MOST_KEPT);
  watch.onChange(status);
}

/** Call once the document has been parsed. */
export function watchMessages(onChange: (status: PageStatus) => void): void {
  watch = { onChange };
  readMessages();
}

/** Call when the DOM has changed. */
export function scheduleMessageRead(): void {
  timer ??= setTimeout(() => {
    forgetReadings();
    readMessages();
    forgetReadings();
  }, POLL_INTERVALS.statusMessages);
}

/** Call at each gesture, before it is reported. */
export function startNewMessages(): void {
  readMessages();
  appeared = [];
}

/** The messages since the last gesture, even those that are gone. Nothing, if an error appeared too. */
export function recentMessages(): string[] {
  readMessages();
  const hasError = appeared.some(({ tone, text }) => tone === 'error' || doubtsIn(text).length > 0);
  return hasError ? [] : appeared.map(({ text }) => text);
}

export function forgetMessages(): void {
  clearTimeout(timer);
  [watch, appeared, timer] = [undefined, [], undefined];
}
