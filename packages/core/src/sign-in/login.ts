// Renews a lost login. The tabs of a context share one, so it is renewed once for all of them.
import { createHash } from 'node:crypto';
import { type CallOptions, EngramError, EngramReplayError, isSecret, reveal } from '@engram/base';
import { quote } from '@engram/protocol/text';
import type { Pauser } from '@engram/replay';
import type { HostedContext } from '../host/active-tasks.js';
import type { PageHost } from '../host/page-host.js';
import type { SignInOptions } from './options.js';
import { hasWorked, inNewTab, isSignedOutAtStart } from './probe.js';

export interface RenewalOptions extends CallOptions {
  /** The first page of the job that needs the login. */
  url: string;
  pause?: Pauser;
  /** Runs a sign-in while no other process does. It may throw, and so prevent it. */
  exclusively?(signIn: () => Promise<boolean>): Promise<boolean>;
}

/** Runs the task that signs in, on a new tab. */
export type SignInRunner = (tab: PageHost, signIn: SignInOptions, options: RenewalOptions) => Promise<unknown>;

const logins = new WeakMap<HostedContext, Map<string, Login>>();

/** Other values make another login, so a corrected password is tried. */
function identityOf({ task, variables = {} }: SignInOptions): string {
  const values = Object.entries(variables).map(([name, value]) => [name, isSecret(value) ? reveal(value) : value]);
  return createHash('sha256')
    .update(JSON.stringify([task, values]))
    .digest('base64');
}

export class Login {
  readonly #signIn: SignInOptions;
  readonly #run: SignInRunner;
  #renewedAt = -Infinity;
  #renewing: Promise<boolean> | undefined;
  /** The site has turned these values down, and may lock the account if they are sent again. */
  #rejection: EngramError | undefined;
  /** Cookies and local storage are the context's, but each tab has its own `sessionStorage`. */
  #tabStorage: unknown;

  private constructor(signIn: SignInOptions, run: SignInRunner) {
    this.#signIn = signIn;
    this.#run = run;
  }

  static of(context: HostedContext, signIn: SignInOptions, run: SignInRunner): Login {
    const known = logins.get(context) ?? new Map<string, Login>();
    const login = known.get(identityOf(signIn)) ?? new Login(signIn, run);
    logins.set(context, known.set(identityOf(signIn), login));
    return login;
  }

  /**
   * Says whether there is a newer login than the one that `page` had at `since`, a `performance.now()`. If the page only
   * hints that it has none, a sign-in that cannot begin is no failure.
   */
  async renew(page: PageHost, since: number, isCertain: boolean, options: RenewalOptions): Promise<boolean> {
    if (this.#rejection) throw this.#failure(this.#rejection);
    if (this.#renewedAt < since) {
      const { exclusively = (signIn) => signIn() } = options;
      this.#renewing ??= exclusively(() =>
        inNewTab(page, options, (tab) => this.#signInOn(tab, isCertain, options)),
      ).finally(() => {
        this.#renewing = undefined;
      });
      const isRenewed = await this.#renewing.catch((error: unknown) => {
        throw error instanceof EngramError && error.code !== 'aborted' ? this.#failure(error) : error;
      });
      if (!isRenewed) return false;
    }
    await this.#shareStorage(page, options);
    return true;
  }

  /** Whether the login that `page` had at `since` has ended. Another tab may have found that out, and renewed it. */
  async wasLost(page: PageHost, since: number, options: RenewalOptions): Promise<boolean> {
    const isKnown = async (): Promise<boolean> =>
      (await this.#renewing?.catch(() => true)) || this.#rejection !== undefined || this.#renewedAt >= since;
    const isSignedOut = (): Promise<boolean> =>
      inNewTab(page, options, (tab) => isSignedOutAtStart(tab, options)).catch(() => false);
    return (await isKnown()) || (await isSignedOut()) || isKnown();
  }

  async #signInOn(tab: PageHost, isCertain: boolean, options: RenewalOptions): Promise<boolean> {
    const { signal, timeoutMs } = options;
    try {
      await this.#run(tab, this.#signIn, options).catch(async (error: unknown) => {
        if (!(error instanceof EngramError) || error.wrote === 'no') throw error;
        // A sign-in may lead elsewhere than it did, and work all the same.
        if (error.code === 'diverged' && (await hasWorked(tab, options).catch(() => false))) return;
        this.#rejection = error;
        throw error;
      });
      const read = '({ origin: location.origin, items: { ...sessionStorage } })';
      this.#tabStorage = await tab
        .run('signIn', { signal, timeoutMs }, {}, (call) => tab.driver.evaluate(call, read))
        .catch(() => undefined);
      this.#renewedAt = performance.now();
      return true;
    } catch (error) {
      if (!isCertain && error instanceof EngramError && error.code === 'diverged' && error.wrote === 'no') return false;
      throw error;
    }
  }

  /** It goes straight to the driver, since the tab's own queue is held by the job that waits for this. */
  async #shareStorage({ driver, host }: PageHost, { signal, timeoutMs }: CallOptions): Promise<void> {
    const { origin, items = {} } = (this.#tabStorage ?? {}) as { origin?: string; items?: object };
    if (Object.keys(items).length === 0 || new URL(driver.main.url).origin !== origin) return;
    const script = `location.origin === ${JSON.stringify(origin)} && void Object.assign(sessionStorage, ${JSON.stringify(items)})`;
    await host.calls.run('signIn', { signal, timeoutMs }, {}, (call) => driver.evaluate(call, script));
  }

  /** Each caller gets an error of its own, since it adds what its own run had done. */
  #failure(cause: EngramError): EngramError {
    const { task } = this.#signIn;
    return new EngramReplayError('sign_in_failed', `the login was lost, and the task ${quote(task)} did not renew it`, {
      seen: [`It failed so: ${cause.summary}`, ...cause.seen],
      remedy:
        this.#rejection || cause.code === 'sign_in_failed'
          ? 'These values are not tried again in this context, so that the account is not locked. Check them.'
          : 'No password was sent. Check that the task is remembered, and that it still fits the site.',
      facts: { task, reason: cause.code, report: cause.facts.report },
      cause,
    });
  }
}
