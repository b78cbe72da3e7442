import { statSync } from 'node:fs';

/** The code of an error from the file system or SQLite. */
export function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | undefined)?.code);
}

/** What `work` gives, or `undefined` if a path that it needs does not exist. */
export function unlessMissing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/** `undefined` if nothing is there. On newer Nodes, `throwIfNoEntry` would also hide ENOTDIR. */
export function isFolder(path: string): boolean | undefined {
  return unlessMissing(() => statSync(path))?.isDirectory();
}
