// Playwright asks the latest route first, and one that continues a request hides it from the others.
import type { BrowserContext, Page, Route } from 'playwright-core';

type Scope = Page | BrowserContext;
type Handler = (route: Route) => Promise<void>;

const ANY_URL = '**/*';
/** The caller's ways to get ahead of a route, or to remove it. */
const CHANGES = ['route', 'unroute', 'unrouteAll'] as const;

/** Routes that stay ahead of the caller's own. */
class FirstRoutes {
  readonly #handlers = new Set<Handler>();
  readonly #route: Scope['route'];
  readonly #unroute: Scope['unroute'];

  constructor(scope: Scope) {
    this.#route = scope.route.bind(scope);
    this.#unroute = scope.unroute.bind(scope);
    for (const name of CHANGES) {
      const value = new Proxy(scope[name], {
        apply: (change, self, args) => this.#after(Reflect.apply(change, self, args)),
      });
      Object.defineProperty(scope, name, { value, configurable: true, writable: true });
    }
  }

  add(handler: Handler): Promise<unknown> {
    this.#handlers.add(handler);
    return this.#route(ANY_URL, handler);
  }

  /** It also removes the copies that were added since. */
  remove(handler: Handler): Promise<unknown> {
    this.#handlers.delete(handler);
    return this.#unroute(ANY_URL, handler);
  }

  /** Playwright changes its list before it awaits anything, so no request comes in between. */
  #after(change: Promise<unknown>): Promise<unknown> {
    for (const handler of this.#handlers) this.add(handler).catch(() => {});
    return change;
  }
}

const known = new WeakMap<Scope, FirstRoutes>();

/** A handler may be asked more than once about one request. */
export function firstRoutesOf(scope: Scope): FirstRoutes {
  const routes = known.get(scope) ?? new FirstRoutes(scope);
  known.set(scope, routes);
  return routes;
}
