const MAX_KEPT = 500;

/** Caches a pure function of a string. The cache is emptied when it is full. */
export function memoised<T extends NonNullable<unknown>>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let result = known.get(text);
    if (result === undefined) {
      if (known.size >= MAX_KEPT) known.clear();
      result = compute(text);
      known.set(text, result);
    }
    return result;
  };
}
