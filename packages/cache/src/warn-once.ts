import type { Log, LogFields } from '@engram/base';

const MAX_REMEMBERED = 1000;

export type Warn = (message: string, fields?: LogFields) => void;

/** A bad entry is met at every read, and is reported only the first time. */
export function warnOnce(log: Log | undefined): Warn {
  const reported = new Set<string>();
  return (message, fields) => {
    const id = JSON.stringify([message, fields]);
    if (reported.has(id)) return;
    if (reported.size >= MAX_REMEMBERED) reported.clear();
    reported.add(id);
    log?.warn(message, fields);
  };
}
