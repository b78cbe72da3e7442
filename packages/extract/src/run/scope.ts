import type { Part } from '@engram/protocol/snapshot';
import type { ListItem } from '../page/lists.js';
import type { Intent } from '../place.js';
import type { ValueSlot } from '../recipe/recipe.js';
import type { FieldPicks } from './overlap.js';

/** What a run of a recipe notices about the lists that it reads. */
export interface ListState {
  loading?: boolean;
  /** One is virtualised: it renders only some of its records. */
  partial?: boolean;
  /** One had no records. The page `said` so in a message, or was `bare`. */
  empty?: 'said' | 'bare';
  listed?: ListedRecords;
}

/** The records of the page's list, by which those of two pages are compared. */
export interface ListedRecords {
  texts(which: 'all' | 'kept'): string[];
  /** Only so many were asked for. */
  isLimited: boolean;
}

/** One field in some records of a page. Running, learning and healing all narrow it as they descend a recipe. */
export interface ReadScope {
  page: Part;
  lang: string;
  intent: Intent;
  /** Fills a stored template with the intent's parameters. */
  fill(template: string): string;
  noticed: ListState;
  key: string;
  /** The records of a list, or the page itself as the only one. */
  items: ListItem[];
  /** What such records showed when the recipe was learned. */
  known: string[];
  /** The slots of sibling fields. What they read does not count as new. */
  slots?: ValueSlot[];
  /** Likewise, what each sibling list read in each record. */
  listed?: unknown[][];
  /** What the sibling fields have read so far. Each field adds its own. */
  taken?: FieldPicks[];
}

/** The scope of a list's records. The fields beside the list are not their siblings. */
export function inRecords<T extends ReadScope>(scope: T, items: ListItem[], known: string[] = []): T {
  return { ...scope, items, known, slots: undefined, listed: undefined, taken: undefined };
}

export function isWholePage({ items, page }: ReadScope): boolean {
  return items[0]?.part === page;
}
