// The forms of a store's errors. Each store's folder words its own.
import { EngramStoreError, type ErrorDetails } from '@engram/base';

type Details = Omit<ErrorDetails, 'remedy'>;

export function unavailable(summary: string, remedy: string, details?: Details): EngramStoreError {
  return new EngramStoreError('store_unavailable', summary, { remedy, ...details });
}

export function corrupt(summary: string, remedy: string, details: Details): EngramStoreError {
  return new EngramStoreError('store_corrupt', summary, { remedy: `It was left as it is. ${remedy}`, ...details });
}

export function badArgument(summary: string, remedy: string): EngramStoreError {
  return new EngramStoreError('invalid_argument', summary, { remedy });
}

export function storeClosed(): EngramStoreError {
  return unavailable('the store is closed', 'Wait for every call to finish before close(), or open the store again.');
}

export function storeReadOnly(what: string): EngramStoreError {
  const remedy = 'To store entries, open it without readOnly, and in another mode than frozen.';
  return unavailable(`${what} is read-only`, remedy);
}
