const MAX_KEPT = 500;

/** Keeps the results of a pure function of text, for work that each warm call would otherwise do again. */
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
