// A site behind a login, on which a payment can be made twice. What it has `paid` is how a test judges.
import { randomUUID } from 'node:crypto';
import { type Site, startSite, type Visit } from './site.js';

export const PASSWORD = 'correct-horse-9';

export interface Payments extends Site {
  /** Each payment, as `order=amount`. */
  paid: string[];
  /** The password of each attempt to sign in. */
  signIns: string[];
  /** Ends every login. */
  expire(): void;
  /** Is awaited before a request is served. It may answer by itself. */
  before?(visit: Visit): unknown;
  /** Is awaited after a payment is made, before its answer. */
  onPaid?(order: string): unknown;
}

interface PaymentsOptions {
  hasLogin?: boolean;
  /** With it, the login also asks for a code. */
  acceptsCode?(code: string): boolean;
}

const escaped = (text: string): string => text.replace(/[<&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const field = (label: string, more = ''): string =>
  `<p><label>${label} <input name="${label.toLowerCase()}" ${more}></label>`;
const alert = (problem: string): string => (problem ? `<p role="alert" class="error">${problem}</p>` : '');

const payForm = (problem = ''): string =>
  `<title>Pay</title><h1>Pay an order</h1>${alert(problem)}<form method="post" action="/pay">${field('Order')}${field('Amount')}<button>Pay</button></form>`;

function redirect({ response }: Visit, location: string, headers = {}): void {
  response.writeHead(303, { location, ...headers }).end();
}

export async function startPayments({ hasLogin = true, acceptsCode }: PaymentsOptions = {}): Promise<Payments> {
  const sessions = new Set<string>();
  const loginForm = (problem = ''): string =>
    `<title>Sign in</title><h1>Sign in</h1>${alert(problem)}<form method="post">${field('User')}${field('Password', 'type="password"')}
    ${acceptsCode ? field('Code', 'autocomplete="one-time-code"') : ''}<button>Sign in</button></form>`;

  const guarded =
    (serve: (visit: Visit, form: URLSearchParams) => unknown) =>
    async (visit: Visit): Promise<unknown> => {
      await site.before?.(visit);
      if (visit.response.writableEnded) return undefined;
      const session = /session=([\w-]+)/.exec(visit.request.headers.cookie ?? '')?.[1] ?? '';
      if (hasLogin && !sessions.has(session)) return redirect(visit, `/login?next=${visit.url.pathname}`);
      return serve(visit, new URLSearchParams(visit.body));
    };

  const routes: Site['routes'] = {
    '/login': (visit) => {
      if (visit.request.method !== 'POST') return loginForm();
      const form = new URLSearchParams(visit.body);
      site.signIns.push(form.get('password') ?? '');
      if (form.get('password') !== PASSWORD || acceptsCode?.(form.get('code') ?? '') === false)
        return loginForm('Wrong password');
      const session = randomUUID();
      sessions.add(session);
      return redirect(visit, '/home', { 'set-cookie': `session=${session}` });
    },
    '/home': guarded(() => '<title>Home</title><h1>Welcome</h1>'),
    '/pay': guarded(async (visit, form) => {
      if (visit.request.method !== 'POST') return payForm();
      const order = form.get('order') ?? '';
      if (order.startsWith('bad')) return payForm('There is no such order');
      site.paid.push(`${order}=${form.get('amount')}`);
      await site.onPaid?.(order);
      return redirect(visit, `/paid?order=${encodeURIComponent(order)}`);
    }),
    '/paid': guarded(({ url }) => {
      const receipt = `R-${escaped(url.searchParams.get('order') ?? '')}`;
      return `<title>Paid</title><h1>Paid</h1><dl><dt>Receipt</dt><dd>${receipt}</dd></dl>`;
    }),
    '/find': guarded(({ url }) => {
      const count = site.paid.filter((each) => each.startsWith(`${url.searchParams.get('order')}=`)).length;
      const found = url.searchParams.has('order') ? `<dl><dt>Payments</dt><dd>${count}</dd></dl>` : '';
      return `<title>Find</title><h1>Find</h1><form>${field('Order')}<button>Find</button></form>${found}`;
    }),
  };
  const site: Payments = { ...(await startSite(routes)), paid: [], signIns: [], expire: () => sessions.clear() };
  return site;
}
