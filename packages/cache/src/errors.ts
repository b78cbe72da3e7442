// Failures that every store has in common. Each store's folder has its own.
import { EngramStoreError } from '@engram/base';

/** The code of an error from the file system or SQLite. */
export function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | undefined)?.code);
}

export function storeClosed(): EngramStoreError {
  return new EngramStoreError('store_unavailable', 'the store is closed', {
    remedy: 'Wait for every call to finish before close(), or open the store again.',
  });
}

export function storeReadOnly(what: string): EngramStoreError {
  return new EngramStoreError('store_unavailable', `${what} is read-only`, {
    remedy: 'To store entries, open it without readOnly, and in another mode than frozen.',
  });
}
