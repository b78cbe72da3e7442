// Gives each draft the messages that appeared while it was the latest.
import type { Frame } from '@engram/dom';
import { MessageLog } from '@engram/dom/outcome';
import type { PageStatus } from '@engram/protocol';
import type { DraftStep } from './draft.js';

export class RecordedMessages {
  readonly #showing = new Map<Frame, PageStatus>();
  readonly #logs = new WeakMap<DraftStep, MessageLog>();

  /** What those frames show now. */
  statusOf(frames: (Frame | undefined)[]): PageStatus[] {
    return [...new Set(frames)].flatMap((frame) => (frame && this.#showing.get(frame)) ?? []);
  }

  /** Takes a frame's new status. The draft gains what has appeared in any of its `frames`. */
  note(frame: Frame, status: PageStatus, draft: DraftStep | undefined, frames: (Frame | undefined)[]): void {
    const before = this.statusOf(frames);
    this.#showing.set(frame, status);
    if (!draft) return;
    draft.statusBefore ??= before;
    const log = this.#logs.get(draft) ?? new MessageLog(before);
    this.#logs.set(draft, log);
    const earlier = log.appeared;
    log.note(this.statusOf(frames));
    draft.messages = [...draft.messages.filter((message) => !earlier.includes(message)), ...log.appeared];
    draft.status = log.status;
  }
}
