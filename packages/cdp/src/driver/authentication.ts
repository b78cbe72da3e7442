// Answers the password challenges of proxies and sites.
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';
import type { Credentials, HttpCredentials } from './context-options.js';

const MAX_REMEMBERED_REQUESTS = 1000;

export interface Logins {
  proxy?: Credentials;
  site?(challenge: Protocol.Fetch.AuthRequiredEvent): Credentials | undefined;
}

/** A context's `httpCredentials`. Any image or frame can raise a challenge, so only trusted origins get them. */
export class SiteLogin {
  readonly #credentials: HttpCredentials;
  readonly #opened = new Set<string>();

  constructor(credentials: HttpCredentials) {
    this.#credentials = credentials;
  }

  /** The caller has opened this URL, or was redirected to it. */
  trust(url: string): void {
    if (URL.canParse(url)) this.#opened.add(new URL(url).origin);
  }

  for(url: string): Credentials | undefined {
    const { origin, ...login } = this.#credentials;
    const asking = new URL(url).origin;
    return (origin === undefined ? this.#opened.has(asking) : asking === new URL(origin).origin) ? login : undefined;
  }
}

/** The session must have `Fetch` enabled with `handleAuthRequests`. A password that was refused is not sent again. */
export function answerChallenges(session: Session, logins: Logins): void {
  const tried = new Set<string>();
  session.on('Fetch.authRequired', (challenge) => {
    const { requestId, authChallenge } = challenge;
    const attempt = `${requestId} ${authChallenge.source} ${authChallenge.origin}`;
    const known = authChallenge.source === 'Proxy' ? logins.proxy : logins.site?.(challenge);
    const login = tried.delete(attempt) ? undefined : known;
    if (tried.size > MAX_REMEMBERED_REQUESTS) tried.clear();
    if (login) tried.add(attempt);
    const authChallengeResponse: Protocol.Fetch.AuthChallengeResponse = login
      ? { response: 'ProvideCredentials', ...login }
      : { response: 'CancelAuth' };
    void session.sendMayFail('Fetch.continueWithAuth', { requestId, authChallengeResponse });
  });
}
