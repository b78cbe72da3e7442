// The server ends with its client, however the client goes, and takes with it the browser that it launched.

const CLOSE_TIMEOUT_MS = 6000;
const PARENT_CHECK_MS = 1000;

export function endWithClient(close: () => Promise<void>): void {
  let isEnding = false;
  const end = (): void => {
    if (isEnding) return;
    isEnding = true;
    // Exiting, unlike being killed, still lets the library stop the browser by force.
    const exit = (): never => process.exit(0);
    setTimeout(exit, CLOSE_TIMEOUT_MS);
    close().then(exit, exit);
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, end);
  process.stdin.on('end', end).on('close', end);
  process.stdout.on('error', end);
  process.stderr.on('error', () => {});
  // A wrapper such as npx may be killed while the client still holds the pipes.
  const parent = process.ppid;
  setInterval(() => process.ppid !== parent && end(), PARENT_CHECK_MS).unref();
}
