// The messages that a step brought up.
import type { Call } from '@engram/base';
import type { PageStatus, StatusMessage } from '@engram/protocol';
import { doubtsIn, withoutValues } from '@engram/protocol/text';
import { DETACHED, type Frame } from '../driver/port.js';

export async function readStatus(call: Call, frames: Iterable<Frame>): Promise<PageStatus[]> {
  const answers = await Promise.all([...new Set(frames)].map((frame) => frame.invoke(call, 'status')));
  return answers.filter((answer) => answer !== DETACHED);
}

export function messageOfAlert(text: string): StatusMessage {
  return { text, tone: 'warning', role: 'dialog', place: '', style: '' };
}

/** By its markup, or else by its words. `values` were entered, and so are not the site's words. */
export function isComplaint({ tone, text }: StatusMessage, values: readonly string[] = []): boolean {
  return tone === 'error' || doubtsIn(withoutValues(text, values)).length > 0;
}

/** The warnings among `messages`, unless one of them reports a success. An alert with no colour may say anything. */
export function warningsAmong(messages: readonly StatusMessage[]): StatusMessage[] {
  if (messages.some(({ tone }) => tone === 'success')) return [];
  return messages.filter(({ tone, isColoured }) => tone === 'warning' && isColoured);
}

/** Collects what appears after a step, over several looks at a page. */
export class MessageLog {
  /** The latest look. */
  status: PageStatus[];
  #known: StatusMessage[];
  #appeared: StatusMessage[] = [];

  constructor(before: PageStatus[] = []) {
    this.status = before;
    this.#known = before.flatMap(({ messages }) => messages);
  }

  /** A toast counts though it has gone, but a field that is valid again does not. */
  get appeared(): StatusMessage[] {
    const showing = this.status.flatMap(({ messages }) => messages);
    return this.#appeared.filter((message) => message.role !== 'field' || showing.some(isSameAs(message)));
  }

  note(status: PageStatus[]): void {
    this.status = status;
    for (const message of status.flatMap(({ messages }) => messages)) {
      if (this.#known.some(isSameAs(message))) continue;
      this.#known.push(message);
      this.#appeared.push(message);
    }
  }
}

function isSameAs({ text, tone }: StatusMessage): (other: StatusMessage) => boolean {
  return (other) => other.text === text && other.tone === tone;
}
