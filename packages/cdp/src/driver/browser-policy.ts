// A program that drives the browser for someone else, such as a tool server, has the last word on some things.
import type { DialogAnswer, DialogReport, Driver } from '@engram/dom';

/** A confirm, a prompt or a leave-page warning. Its page is frozen until it is answered, here or by a person. */
export interface PendingDialog extends Omit<DialogReport, 'accepted'> {
  page: Driver;
  answer(answer: DialogAnswer): void;
}

export interface BrowserPolicy {
  /** Each throws if the address may not be opened, or the file uploaded, whoever asks. */
  checkAddress(url: string): void;
  checkFile(path: string): void;
  /** Says whether it will see to the answer. If not, the dialog is answered at once, as without a steward. */
  take(question: PendingDialog): boolean;
}
