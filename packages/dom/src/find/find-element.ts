// The one search for a step's element. A slow page is not a changed page, so it looks again each time that the page changes.
import type { Call, EngramError } from '@engram/base';
import type { Driver } from '../driver/port.js';
import { WorkTracker } from '../wait/work-tracker.js';
import type { Missed } from './locate.js';
import { Revealer } from './reveal.js';

/** A look that found nothing. */
export interface NoMatch {
  /** One for each thing that was looked for. */
  misses: Missed[];
  /** Built only when it is thrown. */
  refusal(): EngramError;
  /** The page's state at which the refusal is thrown. By default the search goes on until the call's deadline. */
  finalWhen?: 'settled' | 'idle';
  /** Scrolling a list could only bring a wrong match into view. */
  inPlace?: boolean;
}

export type Sought<T> = { match: T } | NoMatch;

/** Where a step's element comes from: memory, an instruction, a recording, an imported flow or an earlier `observe`. */
export interface ElementSource<T> {
  look(page: WorkTracker): Promise<Sought<T>>;
  /** Other means, such as a model, for a page that has settled with no match. `again` asks for another look at once. */
  fallBack?(noMatch: NoMatch, page: WorkTracker): Promise<{ match: T } | 'again' | undefined>;
}

/** `restore` redoes what the page has undone of earlier steps, such as the filter that was to show the element. */
export async function findElement<T>(
  call: Call,
  driver: Driver,
  source: ElementSource<T>,
  restore?: () => Promise<boolean>,
): Promise<T> {
  const page = new WorkTracker(call, driver);
  const revealer = new Revealer(call, driver);
  let sought: Sought<T>;
  const look = async (): Promise<Sought<T>> => {
    sought = await source.look(page);
    call.blockedBy('match' in sought ? undefined : sought.refusal);
    return sought;
  };

  for (;;) {
    sought = await look();
    if ('match' in sought) return sought.match;
    const { misses, inPlace } = sought;
    const [first] = misses;
    const hidden = misses.find(({ reveal }) => reveal !== undefined);
    if (hidden && (await revealer.byHover(hidden))) continue;

    if (page.settled) {
      if (first && !inPlace && misses.every(({ code }) => code !== 'ambiguous'))
        await revealer.byScrolling(async () => 'match' in (await look()), first.scope?.frame);
      const latest = sought as Sought<T>;
      if ('match' in latest) return latest.match;
      if (await restore?.()) {
        page.restart();
        continue;
      }
      const other = await source.fallBack?.(latest, page);
      if (other === 'again') continue;
      call.blockedBy(undefined);
      if (other) return other.match;
      if (latest.finalWhen && page.meets(latest.finalWhen)) throw latest.refusal();
    }
    await page.retry(sought.refusal, first?.scope?.frame, first?.version);
  }
}
