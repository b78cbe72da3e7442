// Which of a page's requests are a task's business.
import type { NetworkRequest } from '@engram/dom';
import { isNoise } from '@engram/dom/driver';

export function isWrite({ method }: NetworkRequest): boolean {
  return !/^(?:GET|HEAD|OPTIONS)$/.test(method);
}

export function wasRefused({ status }: NetworkRequest): boolean {
  return status === 0 || (status ?? 0) >= 400;
}

/** Its method and address, without the query. */
export function endpointOf({ method, url }: NetworkRequest): string {
  return `${method} ${url.split('?')[0]}`;
}

/** Such as `POST /orders`. */
export function requestInWords({ method, url }: NetworkRequest): string {
  return `${method} ${new URL(url).pathname}`;
}

export function answerInWords(exchange: NetworkRequest): string {
  return `the server answered ${requestInWords(exchange)} with ${exchange.status || 'no reply'}`;
}

function wasRedirected({ status = 0 }: NetworkRequest): boolean {
  return status >= 300 && status < 400 && status !== 304;
}

/** The first write that the server sent on to another address, and the requests of its kind that came after. */
export function redirectIn(sent: NetworkRequest[]): { write: NetworkRequest; later: NetworkRequest[] } | undefined {
  const write = sent.find((exchange) => isWrite(exchange) && wasRedirected(exchange));
  const later = write && sent.slice(sent.indexOf(write) + 1).filter(({ navigates }) => navigates === write.navigates);
  return write && later && { write, later: later.filter((exchange) => !wasRedirected(exchange)) };
}

/** Whether the server broke down, or would not answer now. To a read, a status such as 404 may be an answer: "that name is free". */
export function hasFailed({ status = -1 }: NetworkRequest): boolean {
  return status >= 500 || [0, 401, 408, 429].includes(status);
}

/** Whether the request goes to the page's own domain or one beside it, such as its API's. */
export function isFirstParty({ url }: NetworkRequest, page: string): boolean {
  const domainOf = (address: string): string =>
    URL.canParse(address) ? new URL(address).hostname.split('.').slice(-2).join('.') : '';
  return domainOf(url) === domainOf(page);
}

/** A write of the site's, or the document at `page`, that got an error status and was not sent again with better luck. */
export function refusedAmong(sent: NetworkRequest[], page: string): NetworkRequest | undefined {
  const matters = (exchange: NetworkRequest): boolean =>
    isWrite(exchange)
      ? !isNoise(exchange) && isFirstParty(exchange, page)
      : exchange.navigates && exchange.url === page.split('#')[0];
  return sent.find(
    (exchange) =>
      (exchange.status ?? 0) >= 400 &&
      matters(exchange) &&
      exchange === sent.findLast(({ method, url }) => method === exchange.method && url === exchange.url),
  );
}
