/** Settles as `work` does, or gives `fallback` after `ms`. Its timer keeps Node running meanwhile. */
export function withTimeout<T, const F = undefined>(work: Promise<T>, ms: number, fallback?: F): Promise<T | F> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(fallback as F), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
