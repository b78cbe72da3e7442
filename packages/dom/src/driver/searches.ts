// Follows the reads that replace one another, as a search's do, since a page may show whichever is answered last.
import type { NetworkRequest, SearchState } from './port.js';

const MOST_KEPT = 100;
/** A time or a random number that only defeats caches. */
const CACHE_BUSTER = /^(?:\d{10,}|0\.\d+)$/;

interface Read {
  request: NetworkRequest;
  url: URL;
  startedAt: number;
  endedAt?: number;
  /** The reads that were still open when it asked anew, with another term or page. */
  replaces: Read[];
}

/** The two values of the one parameter in which two reads differ. */
function soleDifference(a: URL, b: URL): [string, string] | undefined {
  if (a.origin + a.pathname !== b.origin + b.pathname) return undefined;
  const pairs = [...new Set([...a.searchParams.keys(), ...b.searchParams.keys()])]
    .map((key): [string, string] => [a.searchParams.get(key) ?? '', b.searchParams.get(key) ?? ''])
    .filter(([first, second]) => first !== second && !CACHE_BUSTER.test(second));
  return pairs.length === 1 ? pairs[0] : undefined;
}

export class Searches implements SearchState {
  #reads: Read[] = [];
  #typed = '';

  get isOpen(): boolean {
    const asksForTyped = ({ url }: Read): boolean =>
      [...url.searchParams.values()].some((value) => value.trim().toLowerCase() === this.#typed);
    const search = this.#typed === '' ? undefined : this.#reads.findLast(asksForTyped);
    return search !== undefined && [search, ...search.replaces].some(({ endedAt }) => endedAt === undefined);
  }

  get lateAnswer(): SearchState['lateAnswer'] {
    const latest = new Map(this.#reads.map((read) => [read.url.origin + read.url.pathname, read]));
    const pairs = [...latest.values()].flatMap(({ endedAt: wantedAt = Infinity, replaces }) =>
      replaces.flatMap(({ request: { status = 0 }, endedAt: lateAt = 0 }) =>
        status > 0 && lateAt > wantedAt ? { wantedAt, lateAt } : [],
      ),
    );
    return pairs.at(-1);
  }

  noteTyped(text: string): void {
    this.#typed = text.trim().toLowerCase();
  }

  /** `inputAt` is the time of the last gesture. Reads that one gesture sends side by side do not replace one another. */
  sent(request: NetworkRequest, inputAt: number): void {
    if (request.method !== 'GET' || request.navigates) return;
    const url = new URL(request.url);
    const kin = this.#reads.filter((earlier) => soleDifference(earlier.url, url));
    const isAskedAnew = ({ url: old, startedAt, endedAt }: Read): boolean => {
      const [before = '', now = ''] = soleDifference(old, url) ?? [];
      const isTypedOn = startedAt > inputAt && inputAt > 0 && now.startsWith(before) && !/^\d*$/.test(now);
      return endedAt === undefined && (isTypedOn || startedAt < inputAt);
    };
    const replaces = kin.filter(isAskedAnew);
    this.#reads = [...this.#reads.slice(-MOST_KEPT), { request, url, startedAt: performance.now(), replaces }];
  }

  ended(request: NetworkRequest | undefined): void {
    const read = this.#reads.findLast((each) => each.request === request);
    if (read) read.endedAt = performance.now();
  }

  /** The page has moved on to another screen. */
  clear(): void {
    this.#reads = [];
  }
}
