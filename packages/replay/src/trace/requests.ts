// Classifies a page's requests for recording and replay.
import { isIncidental, isOwnSite, MESSAGE, type NetworkRequest } from '@engram/dom';

export function isWrite({ method, telemetry }: NetworkRequest): boolean {
  return !telemetry && method !== MESSAGE && !/^(?:GET|HEAD|OPTIONS)$/.test(method);
}

export function wasRefused({ status }: NetworkRequest): boolean {
  return status === 0 || (status ?? 0) >= 400;
}

/** Its method and URL, without the query. */
export function endpointOf({ method, url }: NetworkRequest): string {
  return `${method} ${url.split('?')[0]}`;
}

/** Such as `POST /orders`. */
export function requestInWords({ method, url }: NetworkRequest): string {
  return `${method} ${new URL(url).pathname}`;
}

export function answerInWords(request: NetworkRequest): string {
  return `the server answered ${requestInWords(request)} with ${request.status || 'no reply'}`;
}

export function wasRedirected({ status = 0, redirected }: NetworkRequest): boolean {
  return redirected || (status >= 300 && status < 400 && status !== 304);
}

/** The first write that was redirected, and the later requests of its kind (navigation or not) that were not. */
export function redirectIn(sent: NetworkRequest[]): { write: NetworkRequest; later: NetworkRequest[] } | undefined {
  const write = sent.find((request) => isWrite(request) && wasRedirected(request));
  const later = write && sent.slice(sent.indexOf(write) + 1).filter(({ navigates }) => navigates === write.navigates);
  return write && later && { write, later: later.filter((request) => !wasRedirected(request)) };
}

/** Whether the server answered a navigation from `url` by redirecting to that very URL. */
export function leadsBack(sent: NetworkRequest[], url: string): boolean {
  const [first, ...later] = sent.filter(({ navigates }) => navigates);
  const last = later.at(-1);
  return [302, 303].includes(first?.status ?? 0) && last?.status === 200 && last.url === url.split('#')[0];
}

/** Whether the server failed or refused to answer. A 404 does not count, since it may mean "that name is free". */
export function hasFailed({ status = -1 }: NetworkRequest): boolean {
  return status >= 500 || [0, 401, 408, 429].includes(status);
}

/** A first-party write, or the document at `page`, that got an error status and was not retried. */
export function refusedAmong(sent: NetworkRequest[], page: string): NetworkRequest | undefined {
  const matters = (request: NetworkRequest): boolean =>
    isWrite(request)
      ? !isIncidental(request) && isOwnSite(request, page)
      : request.navigates && request.url === page.split('#')[0];
  return sent.find(
    (request) =>
      (request.status ?? 0) >= 400 &&
      matters(request) &&
      request === sent.findLast(({ method, url }) => method === request.method && url === request.url),
  );
}
