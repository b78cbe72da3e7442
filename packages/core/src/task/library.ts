// The tasks that an instance remembers.
import type { EntryStore } from '@engram/cache';
import { normalName, TaskStore } from '@engram/replay';
import type { Instance } from '../instance.js';
import { invalid } from './options.js';

const libraries = new WeakMap<EntryStore, TaskStore>();

/** In the mode `off` there is none. */
export function libraryOf({ keeper, config }: Instance): TaskStore | undefined {
  if (keeper && !libraries.has(keeper)) libraries.set(keeper, new TaskStore(keeper, config.scope));
  return keeper && libraries.get(keeper);
}

export function taskName(given: string): string {
  if (typeof given === 'string' && given.trim() !== '') return normalName(given);
  throw invalid('the task has no name', "Give it one, as in task('log in', agent).");
}
