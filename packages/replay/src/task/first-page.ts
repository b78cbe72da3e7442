// Opens a task's first page, and gets past a sign-in page or a rate limit that has come in its place.
import type { Call } from '@engram/base';
import { type Driver, type NetworkRequest, waitUntil } from '@engram/dom';
import { type Obstacle, obstacleOn } from '@engram/dom/outcome';
import type { TaskEnvironment } from '../environment.js';
import { BLANK } from '../trace/urls.js';
import { MOST_RECOVERIES } from './recovery.js';
import { openAfresh } from './start-afresh.js';

/** The URL that was opened, and the requests that this took. */
export interface Opening {
  url: string;
  requests: NetworkRequest[];
}

/**
 * A replay would meet the obstacle at its first step, so the page is looked at only where that is too late: it is another
 * than was asked for, and so may have no recording, or an agent may get it.
 */
export async function openFirstPage(
  call: Call,
  page: Driver,
  given: string | undefined,
  { inTime, overcome }: TaskEnvironment,
  hasAgent: boolean,
): Promise<Opening> {
  const url = given ?? (page.main.url || BLANK);
  const met: Obstacle['kind'][] = [];
  for (;;) {
    const requests: NetworkRequest[] = [];
    const stop = page.listen((event) => event.kind === 'request' && requests.push(event.request));
    const obstacle = await inTime(async (step) => {
      if (given || met.length > 0) await openAfresh(step, page, url);
      const isAsAsked = page.main.url === url && requests.every(({ status = 0 }) => status < 400);
      if (!overcome || (isAsAsked && !hasAgent)) return undefined;
      if (hasAgent) await waitUntil(step, page, 'answered');
      return obstacleOn(step, page, requests);
    }).finally(stop);
    const tries = met.filter((kind) => kind === obstacle?.kind).length;
    const isElsewhere = new URL(page.main.url || BLANK).origin !== new URL(url).origin;
    const isWorthIt =
      obstacle?.kind === 'signed_out'
        ? tries === 0 && (obstacle.certain || isElsewhere || hasAgent)
        : tries < MOST_RECOVERIES.rate_limited;
    if (!obstacle || !overcome || !isWorthIt || !(await call.race(overcome(obstacle, tries)))) return { url, requests };
    met.push(obstacle.kind);
  }
}
