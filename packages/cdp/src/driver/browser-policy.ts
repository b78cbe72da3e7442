// Hooks for a program that drives the browser on someone else's behalf, such as an MCP server.
import { EngramBrowserError } from '@engram/base';
import type { DialogAnswer, DialogReport, Driver } from '@engram/dom';

/** A confirm, a prompt or a leave-page warning. Its page is frozen until it is answered, here or by a person. */
export interface PendingDialog extends Omit<DialogReport, 'accepted'> {
  page: Driver;
  answer(answer: DialogAnswer): void;
}

export interface BrowserPolicy {
  /** Each throws if the URL may not be opened, or the file may not be uploaded. */
  checkAddress(url: string): void;
  checkFile(path: string): void;
  /** Returns whether the policy will answer the dialog. If not, the driver answers it at once. */
  take(question: PendingDialog): boolean;
}

export function originBlocked(url: string): EngramBrowserError {
  const parsed = new URL(url);
  const origin = parsed.origin === 'null' ? parsed.protocol : parsed.origin;
  return new EngramBrowserError('origin_blocked', `${origin} is not among the allowed origins`, {
    remedy: 'It was not opened. If it should be, add it to allowedOrigins.',
    facts: { origin },
  });
}
