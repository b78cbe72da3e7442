const caches: Map<unknown, unknown>[] = [];

/**
 * Remembers a reading of the page until `forgetReadings`. Styles and layout change with no mutation to observe,
 * so readings last only while the page cannot run.
 */
export function memo<K, V>(read: (key: K) => V): (key: K) => V {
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

export function forgetReadings(): void {
  for (const cache of caches) if (cache.size > 0) cache.clear();
}
