/** Waits until `work` settles, but for no longer than `ms`. Its timer keeps Node running meanwhile. */
export function atMost(ms: number, work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    const done = (): void => resolve(clearTimeout(timer));
    work.then(done, done);
  });
}
