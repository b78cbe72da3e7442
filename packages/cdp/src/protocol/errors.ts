import { EngramBrowserError } from '@engram/base';
import type { CloseReason } from './transport.js';

/** The `error` member of a reply. */
export interface ChromeError {
  code?: number;
  message?: string;
  data?: string;
}

/** Builds the reason that a session is over. Each caller gets its own error, as the layers above add to it. */
export type EndError = () => EngramBrowserError;

export const NO_SUCH_SESSION = { code: -32001, message: 'Session with given id not found.' } as const;

/** Nearly all failures share the code -32000, so only their text tells them apart. */
const CONTEXT_LOST: readonly string[] = [
  'Cannot find context with specified id',
  'uniqueContextId not found',
  'Cannot find default execution context',
  'Execution context was destroyed',
  'Execution context with given id not found',
  'Inspected target navigated or closed',
  'Not attached to an active page',
  'Could not find object with given id',
  'Node with given id does not belong to the document',
  'No frame for given id found',
  'No frame with given id found',
  'Frame with the given id was not found',
  'Frame with the given frameId is not found',
];

/** Whether a command failed because its execution context or document went away, while its session lives on. */
export function isContextLost(error: unknown): boolean {
  if (!(error instanceof EngramBrowserError) || error.code !== 'protocol_error') return false;
  const text = String(error.facts.text);
  return CONTEXT_LOST.some((spelling) => text.includes(spelling));
}

/** Leaves out the command's parameters, which may hold typed text. */
export function commandFailed(method: string, { code, message, data }: ChromeError): EngramBrowserError {
  const text = [message ?? 'no reason given', data].filter(Boolean).join(': ');
  return new EngramBrowserError('protocol_error', `the browser refused ${method}: ${text}`, {
    remedy: 'If the page was changing, try again. If it persists, use a recent Chrome, Chromium or Edge.',
    facts: { method, text, protocolCode: code },
  });
}

export function pageClosed(): EngramBrowserError {
  return new EngramBrowserError('page_closed', 'the page was closed', {
    remedy: 'Use another open page, or open a new one.',
  });
}

export function pageCrashed(): EngramBrowserError {
  return new EngramBrowserError('page_crashed', 'the page crashed', {
    remedy: 'Open a new page. If it crashes again, check that the browser has enough memory.',
  });
}

export function disconnected({ reason, seen }: CloseReason): EngramBrowserError {
  return new EngramBrowserError('disconnected', `the browser is no longer connected: ${reason}`, {
    seen,
    remedy: 'Launch or connect again.',
    facts: { reason },
  });
}
