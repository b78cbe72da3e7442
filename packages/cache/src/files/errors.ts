import { EngramStoreError } from '@engram/base';
import { codeOf } from '../fs.js';

export function conflicted(path: string, line: number): EngramStoreError {
  return new EngramStoreError('store_corrupt', `the file ${path} has a merge conflict marker on line ${line}`, {
    remedy: 'It was left as it is. Keep the whole of one side, or delete the file so that the step is learned again.',
    facts: { path, line, reason: 'merge_conflict' },
  });
}

export function damaged(path: string, problem: string): EngramStoreError {
  return new EngramStoreError('store_corrupt', `the file ${path} ${problem}`, {
    remedy: 'It was left as it is. Mend it, restore it from version control, or delete it to learn the step again.',
    facts: { path, reason: 'damaged' },
  });
}

/** Translates a file system error into an `EngramStoreError` with a remedy. */
export function explain(error: unknown, path: string): EngramStoreError {
  if (error instanceof EngramStoreError) return error;
  const [problem, remedy] = ['ENOSPC', 'EDQUOT'].includes(codeOf(error))
    ? ['is on a full disk', 'Free some space, or choose another cachePath.']
    : [
        `cannot be used: ${(error as Error).message}`,
        'Check that the path names a folder that this user may write to, or choose another cachePath.',
      ];
  return new EngramStoreError('store_unavailable', `the memory folder ${path} ${problem}`, {
    remedy,
    facts: { path },
    cause: error,
  });
}
