// Handles SIGINT, SIGTERM and SIGHUP by exiting, so that exit handlers can remove the browser and the temporary files.
const EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;
const CLEANUP_TIMEOUT_MS = 4000;

type Signal = keyof typeof EXIT_CODES;

let work: AbortController | undefined;
let code: number | undefined;
let isPatient = false;

function stop(signal: Signal): void {
  if (!work || code !== undefined) process.exit(EXIT_CODES[signal]);
  code = EXIT_CODES[signal];
  process.exitCode = code;
  if (!isPatient) setTimeout(() => process.exit(code), CLEANUP_TIMEOUT_MS).unref();
  work.abort();
}

export function takeSignals(): void {
  for (const signal of Object.keys(EXIT_CODES)) process.on(signal, stop);
}

export function leaveSignals(): void {
  for (const signal of Object.keys(EXIT_CODES)) process.off(signal, stop);
}

/** For work that cleans up after itself. The first signal then only aborts it, and a second exits. `patient` work may take any time. */
export function interruption({ patient = false } = {}): AbortSignal {
  isPatient ||= patient;
  work ??= new AbortController();
  return work.signal;
}

/** The exit code, once a signal has come. */
export function interruptionCode(): number | undefined {
  return code;
}
