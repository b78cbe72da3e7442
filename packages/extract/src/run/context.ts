// One reading of one page: what it works with, and what it notices on the way.

import type { Part } from '@engram/protocol/snapshot';
import type { ListItem } from '../page/lists.js';

/**
 * A recipe cannot be trusted with this page. The message is a clause that says why.
 * `absent`: what it reads is not there, and may be yet to come. `changed`: it is there, and is not what it was.
 */
export class Unreadable extends Error {
  readonly sort: 'absent' | 'changed';

  constructor(sort: Unreadable['sort'], why: string) {
    super(why);
    this.sort = sort;
  }
}

export interface ReadContext {
  page: Part;
  lang: string;
  fill(template: string): string;
  /** A list that was read still shows that it is loading. */
  loading?: boolean;
  /** A list that was read is only a stretch of a longer one. */
  partial?: boolean;
  /** A list had no records: the page `said` so, or it was `bare`. */
  empty?: 'said' | 'bare';
}

/** Whether what is being read is the page itself, and not the records of a list. */
export function isWholePage(items: readonly ListItem[], { page }: ReadContext): boolean {
  return items[0]?.part === page;
}

/** The value of `work`, if the page can be read so. */
export function ifReadable<T>(work: () => T): T | undefined {
  const outcome = attempt(work);
  return outcome instanceof Unreadable ? undefined : outcome;
}

/** The value of `work`, or why the page could not be read. */
export function attempt<T>(work: () => T): T | Unreadable {
  try {
    return work();
  } catch (error) {
    if (error instanceof Unreadable) return error;
    throw error;
  }
}
