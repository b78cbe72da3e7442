// Keeps a step from acting on what a page showed before its data came. These waits fail when they run out.
import { type Call, EngramResolutionError } from '@engram/base';
import { THRESHOLDS } from '@engram/protocol';
import { shortDigest } from '@engram/protocol/text';
import { ID_FIELD } from '@engram/protocol/words';
import { isOwnSite } from '../driver/own-site.js';
import type { Driver, Frame, NetworkRequest } from '../driver/port.js';
import { isWrite } from '../driver/writes.js';
import type { Located } from '../find/locate.js';
import { poll, waitUntil, yieldToPage } from './poll.js';

function notAnswered(what: string): EngramResolutionError {
  const summary = `the server has not answered ${what}, so the page may still show what it did before`;
  return new EngramResolutionError('unstable', summary, { remedy: 'If the site is slow, raise timeoutMs.' });
}

/** A digest of a read's path, less its ids. */
function endpointOf({ url }: NetworkRequest): string {
  return shortDigest(new URL(url).pathname.replace(/[^/]*\d[^/]*/g, '0'));
}

const isOpen = ({ status }: NetworkRequest): boolean => status === undefined;

/** Whether a read asks for one record: by an id, or by one of the `names`. */
export function asksForRecord({ url }: NetworkRequest, names: readonly string[]): boolean {
  const { pathname, searchParams } = new URL(url);
  const asked = [...searchParams.values(), pathname].join('\n');
  return (
    /\/(?:\d+|[\da-f-]{16,})(?:\/|$)/i.test(pathname) ||
    [...searchParams.keys()].some((key) => ID_FIELD.test(key)) ||
    names.some((name) => asked.includes(name) || asked.includes(encodeURIComponent(name)))
  );
}

/** The reads that one step sends to its own site. */
export class StepReads {
  readonly end: () => void;
  readonly #driver: Driver;
  readonly #frame: Frame;
  /** The names of its element and of that element's record. */
  readonly #names: string[];
  readonly #sent: NetworkRequest[] = [];

  constructor(driver: Driver, element?: Located) {
    this.#driver = driver;
    this.#frame = element?.scope.frame ?? driver.main;
    this.#names = element?.label.match(/(?<= ")[^"]+(?=")/g) ?? [];
    const { url } = this.#frame;
    this.end = driver.listen((event) => {
      if (event.kind !== 'request' || event.request.navigates || isWrite(event.request)) return;
      if (isOwnSite(event.request, url)) this.#sent.push(event.request);
    });
  }

  /** The endpoints that answered all that was asked of them, which a long poll's never does. */
  get answered(): string[] | undefined {
    const open = this.#sent.filter(({ status = -1 }) => status < 0).map(endpointOf);
    const answered = [...new Set(this.#sent.map(endpointOf))].filter((endpoint) => !open.includes(endpoint));
    return answered.length > 0 ? answered : undefined;
  }

  /**
   * Waits for the reads that have outlasted the step's wait, and says whether there were any. One that is `known` to be
   * answered is waited for in full. Any other may be a long poll, so it counts only while nothing else has come of the step.
   */
  async awaitSlow(call: Call, known: readonly string[] = []): Promise<boolean> {
    const driver = this.#driver;
    const slow = driver.closed ? [] : this.#sent.filter(isOpen);
    const needed = slow.filter((read) => known.includes(endpointOf(read)));
    const isAlone = slow.length > 0 && slow.length === this.#sent.length && driver.network.has('overdueRequest');
    if (needed.length === 0 && !isAlone) return false;
    await poll(call, driver, async (page) => {
      const isBlank = isAlone && slow.every(isOpen) && (await this.#frame.invoke(call, 'awaitsData')) === true;
      const owed = needed.find(isOpen) ?? slow.find((read) => isBlank && asksForRecord(read, this.#names));
      call.blockedBy(owed && (() => notAnswered(`${owed.method} ${new URL(owed.url).pathname}`)));
      return (!owed && (!isBlank || page.meets('awaitingData'))) || undefined;
    });
    // The answer's body, and the page's handling of it, are still to come.
    if (!slow.every(isOpen)) await waitUntil(call, driver, 'flushed');
    return true;
  }
}

/** Waits for the answer to a request that asks for the text that was typed last, such as a search or a lookup. */
export async function awaitSearch(call: Call, driver: Driver): Promise<void> {
  const { searches } = driver.network;
  if (!searches.isOpen) return;
  call.blockedBy(() => notAnswered('a request for the text that was typed'));
  await poll(call, driver, () => !searches.isOpen || undefined);
  call.blockedBy(undefined);
  await yieldToPage(call, driver);
}

/** Call before an element is picked by its place in a list. Throws if the list may be the answer to an earlier search. */
export async function awaitFreshList(call: Call, driver: Driver): Promise<void> {
  const { searches } = driver.network;
  await awaitSearch(call, driver);
  if (!searches.lateAnswer) return;
  const { activity } = await waitUntil(call, driver, 'answered');
  const { wantedAt, lateAt } = searches.lateAnswer ?? {};
  if (wantedAt === undefined || lateAt === undefined) return;
  // A careful page drops the late answer, and has then not changed since it showed the wanted one.
  const changedAt = performance.now() - (activity?.unchangedMs ?? 0);
  if (lateAt - wantedAt > THRESHOLDS.distinctAnswers && changedAt < (wantedAt + lateAt) / 2) return;
  const summary =
    'the answer to an earlier search came after the answer to the last, so the list may not be its result';
  throw new EngramResolutionError('unstable', summary, {
    remedy: 'Nothing was picked from it. Search again, or name the element and not its place.',
  });
}
