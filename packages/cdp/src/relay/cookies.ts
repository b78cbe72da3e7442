// Hides from a relay's clients the cookies of sites that their tabs have not opened.
import type { Protocol } from 'devtools-protocol';
import { bodyOf, contentOf, type Envelope, readEnvelope, writeEnvelope } from '../protocol/envelope.js';

type RelayedCookie = Pick<Protocol.Network.Cookie, 'domain'>;
type Headers = Protocol.Network.Headers;

export const READS_COOKIES = /^(?:(?:Network|Page|Storage)\.getCookies|Network\.getAllCookies)$/;
export const CLEARS_COOKIES = /^(?:Storage\.clearCookies|Network\.clearBrowserCookies)$/;

function withoutCookies(headers: Headers): Headers {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !/^(?:set-)?cookie$/i.test(name)));
}

function hostOf(url: string): string {
  return URL.canParse(url) ? new URL(url).hostname : '';
}

export class CookieFilter {
  readonly #hosts = new Set<string>();
  /** Requests that carried a hidden cookie, and whose answer may renew it. */
  readonly #hiddenRequests = new Set<string>();

  /** A tab or a frame that the clients can see has loaded this URL. */
  opened(url: string): void {
    if (url.startsWith('http')) this.#hosts.add(hostOf(url));
  }

  /** Whether the browser would send it to one of the opened hosts. A domain with no dot before it is one host's alone. */
  shows({ domain }: RelayedCookie): boolean {
    if (!domain.startsWith('.')) return this.#hosts.has(domain);
    return [...this.#hosts].some((host) => `.${host}`.endsWith(domain));
  }

  /** The reply to a command that reads cookies. */
  reply(body: string): string {
    const { result } = contentOf<{ result: { cookies: RelayedCookie[] } }>(body);
    return result ? bodyOf({ result: { cookies: result.cookies.filter((cookie) => this.shows(cookie)) } }) : body;
  }

  /** A page's pictures and fetches carry the cookies of whichever site they go to, and the events about them do too. */
  event(event: Envelope): Envelope {
    const rewrite = <Params>(change: (params: Params) => Params | undefined): Envelope => {
      const params = change(contentOf<{ params: Params }>(event.body).params as Params);
      return params ? { ...event, body: bodyOf({ params }) } : event;
    };
    switch (event.method) {
      case 'Network.requestWillBeSentExtraInfo':
        return rewrite<Protocol.Network.RequestWillBeSentExtraInfoEvent>((params) => {
          const associatedCookies = params.associatedCookies.filter(({ cookie }) => this.shows(cookie));
          if (associatedCookies.length === params.associatedCookies.length) return undefined;
          this.#hiddenRequests.add(params.requestId);
          return { ...params, associatedCookies, headers: withoutCookies(params.headers) };
        });
      case 'Network.responseReceivedExtraInfo':
        return rewrite<Protocol.Network.ResponseReceivedExtraInfoEvent>(({ headersText: _, ...params }) =>
          this.#hiddenRequests.has(params.requestId)
            ? { ...params, headers: withoutCookies(params.headers), blockedCookies: [], exemptedCookies: [] }
            : undefined,
        );
      case 'Fetch.requestPaused':
      case 'Fetch.authRequired':
        return rewrite<{ request: Protocol.Network.Request }>(({ request, ...params }) =>
          this.#hosts.has(hostOf(request.url))
            ? undefined
            : { ...params, request: { ...request, headers: withoutCookies(request.headers) } },
        );
      // A session that is not flat has its events wrapped in this one.
      case 'Target.receivedMessageFromTarget':
        return rewrite<{ message: string }>((params) => {
          const wrapped = readEnvelope(params.message);
          return wrapped && { ...params, message: writeEnvelope(this.event(wrapped)) };
        });
      default:
        return event;
    }
  }
}
