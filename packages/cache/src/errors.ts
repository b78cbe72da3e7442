// Errors that every store can throw. Each store's folder has its own.
import { EngramStoreError } from '@engram/base';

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
