import { changes } from './changes.js';

type Cache = Map<unknown, unknown>;

const readings: Cache[] = [];
const markup: Cache[] = [];
let markupVersion = -1;

function keptIn<K, V>(caches: Cache[], read: (key: K) => V): (key: K) => V {
  const cache = new Map<K, V>();
  caches.push(cache);
  return (key) => {
    const known = cache.get(key);
    if (known !== undefined || cache.has(key)) return known as V;
    const value = read(key);
    cache.set(key, value);
    return value;
  };
}

function clear(caches: Cache[]): void {
  for (const cache of caches) if (cache.size > 0) cache.clear();
}

/**
 * Remembers a reading of the page until `forgetReadings`. Styles and layout change with no mutation to observe,
 * so readings last only while the page cannot run.
 */
export function memo<V, K = void>(read: (key: K) => V): (key: K) => V {
  return keptIn(readings, read);
}

/** Remembers a reading of tags, attributes and text alone, which holds until the next mutation. */
export function markupMemo<V, K = void>(read: (key: K) => V): (key: K) => V {
  return keptIn(markup, read);
}

export function forgetReadings(): void {
  clear(readings);
  const { version } = changes();
  if (version !== markupVersion) forgetMarkup();
  markupVersion = version;
}

export function forgetMarkup(): void {
  clear(markup);
}
