import { EngramBrowserError } from '@engram/base';

/** The error for an exception in the page-side runtime. `thrown` is its first line. */
export function runtimeFailed(thrown: string, remedy: string): EngramBrowserError {
  if (!/call stack size|too much recursion/i.test(thrown))
    return new EngramBrowserError('internal', 'the page-side runtime failed', { seen: [thrown], remedy });
  return new EngramBrowserError('unreadable', 'the page nests its elements too deeply to be read', {
    remedy: 'Open a view that shows less of it, such as one branch of a thread.',
    facts: { why: 'it is nested too deeply' },
  });
}
