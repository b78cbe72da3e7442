// Answers dialogs, but only during a call: a listener turns off Playwright's own dismissal of them.
import type { DialogReport } from '@engram/dom';
import type { BaseDriver } from '@engram/dom/driver';
import type { Dialog, Page } from 'playwright-core';

interface Emitter {
  listenerCount?(event: string): number;
}

export class Dialogs {
  readonly #page: Page;
  readonly #driver: BaseDriver;
  /** The open dialog was answered here. The companion script reports it too, and that duplicate is ignored. */
  #answered = false;
  /** The caller was listening when the call began. A `once` listener is already removed when ours runs. */
  #callerWasListening = false;

  constructor(page: Page, driver: BaseDriver) {
    this.#page = page;
    this.#driver = driver;
  }

  /** Call whenever a call begins or ends. */
  readonly update = (): void => {
    this.#page.off('dialog', this.#opened);
    this.#callerWasListening = this.#listeners > 0;
    if (this.#driver.answers) this.#page.on('dialog', this.#opened);
  };

  /** The companion script reports how a dialog was answered, whoever answered it. */
  closed(dialog: DialogReport, text: string): void {
    if (!this.#answered) {
      this.#driver.dialogAnswered(dialog);
      this.#driver.emit({ kind: 'dialog', dialog, text });
    }
    this.#answered = false;
  }

  get #listeners(): number {
    const emitters = [this.#page, this.#page.context()] as Emitter[];
    return emitters.reduce((sum, each) => sum + (each.listenerCount?.('dialog') ?? 0), 0);
  }

  readonly #opened = (dialog: Dialog): void => {
    // As everywhere in Playwright, whoever listens must answer.
    const isCallers = this.#callerWasListening || this.#listeners > 1;
    this.#callerWasListening = false;
    this.#answered = false;
    if (isCallers) return;
    const type = dialog.type() as DialogReport['type'];
    const answer = this.#driver.answerDialog({ type, message: dialog.message() }, this.#driver.answers);
    const { report, text = dialog.defaultValue() } = answer;
    this.#answered = type !== 'beforeunload';
    this.#driver.emit({ kind: 'dialog', dialog: report, text });
    (report.accepted ? dialog.accept(text) : dialog.dismiss()).catch(() => {});
  };
}
