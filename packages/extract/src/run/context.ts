import type { Part } from '@engram/protocol/snapshot';
import type { ListItem } from '../page/lists.js';
import type { Intent } from '../place.js';

/** The inputs of one run of a recipe, and what that run notices about the page. */
export interface ReadContext {
  page: Part;
  lang: string;
  intent: Intent;
  /** Fills a stored template with the intent's parameters. */
  fill(template: string): string;
  /** A list that was read is still loading. */
  loading?: boolean;
  /** A list that was read is virtualised: it renders only some of its records. */
  partial?: boolean;
  /** A list had no records. The page `said` so in a message, or was `bare`. */
  empty?: 'said' | 'bare';
}

/** Whether what is being read is the page itself, and not the records of a list. */
export function isWholePage(items: readonly ListItem[], { page }: ReadContext): boolean {
  return items[0]?.part === page;
}
