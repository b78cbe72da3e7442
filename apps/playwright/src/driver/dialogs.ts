// Answers dialogs, but only during a call: a listener turns off Playwright's own dismissal of them.
import type { DialogReport } from '@engram/dom';
import { answerFor, type PageEvents } from '@engram/dom/driver';
import type { Dialog, Page } from 'playwright-core';

interface Emitter {
  listenerCount?(event: string): number;
}

export class Dialogs {
  readonly #page: Page;
  readonly #events: PageEvents;
  /** The open dialog, if it was answered here. The companion script reports it too, and that duplicate is ignored. */
  #answered: DialogReport | undefined;
  /** The caller was listening when the call began. A `once` listener is already removed when ours runs. */
  #callerWasListening = false;

  constructor(page: Page, events: PageEvents) {
    this.#page = page;
    this.#events = events;
  }

  /** Call whenever a call begins or ends. */
  readonly update = (): void => {
    this.#page.off('dialog', this.#opened);
    this.#callerWasListening = this.#listeners > 0;
    if (this.#events.answers) this.#page.on('dialog', this.#opened);
  };

  /** The companion script reports how a dialog was answered, whoever answered it. */
  closed(dialog: DialogReport, text: string): void {
    if (!this.#answered) this.#report(dialog, text);
    this.#answered = undefined;
  }

  get #listeners(): number {
    const emitters = [this.#page, this.#page.context()] as Emitter[];
    return emitters.reduce((sum, each) => sum + (each.listenerCount?.('dialog') ?? 0), 0);
  }

  #report(dialog: DialogReport, text: string): void {
    this.#events.answered(dialog);
    this.#events.emit({ kind: 'dialog', dialog, text });
  }

  readonly #opened = (dialog: Dialog): void => {
    // As everywhere in Playwright, whoever listens must answer.
    const isCallers = this.#callerWasListening || this.#listeners > 1;
    this.#callerWasListening = false;
    this.#answered = undefined;
    if (isCallers) return;
    const type = dialog.type() as DialogReport['type'];
    const { report, text = dialog.defaultValue() } = answerFor(
      { type, message: dialog.message() },
      this.#events.answers,
    );
    this.#answered = type === 'beforeunload' ? undefined : report;
    this.#report(report, text);
    (report.accepted ? dialog.accept(text) : dialog.dismiss()).catch(() => {});
    if (type === 'beforeunload' && !report.accepted)
      this.#events.network.endNavigation(this.#events.network.mainFrameId);
  };
}
