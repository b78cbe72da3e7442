// Runs in the page, before its own scripts. It changes one field of a write after the page has made it.
import type { Sabotage } from './plan.js';

declare const onTampered: (path: string) => void;

export function tamper({ method, path, navigates, field, from, to }: Sabotage): void {
  const isTarget = (verb: string, url: string | URL, isForm = false): boolean =>
    isForm === Boolean(navigates) && verb.toUpperCase() === method && new URL(url, location.href).pathname === path;
  const isInUrl = /^(?:path\[|\?)/.test(field);
  const lines = (text: unknown): string => String(text).replaceAll('\r\n', '\n');

  function changedUrl(href: string | URL): string {
    const url = new URL(href, location.href);
    if (!isInUrl) return url.href;
    const segment = Number(/^path\[(\d+)/.exec(field)?.[1]);
    if (segment) url.pathname = url.pathname.split('/').with(segment, encodeURIComponent(to)).join('/');
    else url.searchParams.set(field.slice(1), to);
    onTampered(url.pathname);
    return url.href;
  }

  function changeEntries(entries: FormData | URLSearchParams): void {
    const values = entries.getAll(field);
    const index = values.findIndex((value) => lines(value instanceof File ? value.name : value) === lines(from));
    if (index < 0) return;
    entries.delete(field);
    for (const [at, value] of values.entries())
      (entries as FormData).append(field, at !== index ? value : value instanceof File ? new File([value], to) : to);
    onTampered(path);
  }

  function changedBody<Body>(body: Body): Body | string {
    if (isInUrl) return body;
    if (body instanceof FormData || body instanceof URLSearchParams) changeEntries(body);
    if (typeof body !== 'string') return body;
    if (!/^[[{]/.test(body)) return String(changedBody(new URLSearchParams(body)));
    const json = JSON.parse(body);
    const keys = field.split('.');
    const last = keys.pop() ?? '';
    const holder = keys.reduce((object, key) => object?.[key], json);
    if (String(holder?.[last]) !== from) return body;
    holder[last] = typeof holder[last] === 'number' ? Number(to) : to;
    onTampered(path);
    return JSON.stringify(json);
  }

  const { fetch } = window;
  window.fetch = async (input, init) => {
    const given = input instanceof Request ? input : { url: input, method: 'GET' };
    if (!isTarget(init?.method ?? given.method, given.url)) return fetch(input, init);
    const body = init?.body ?? (input instanceof Request ? await input.text() : undefined);
    const headers = init?.headers ?? (input instanceof Request ? input.headers : undefined);
    return fetch(changedUrl(given.url), { ...init, method, headers, body: changedBody(body) || undefined });
  };

  const { open, send } = XMLHttpRequest.prototype;
  const targets = new WeakSet<XMLHttpRequest>();
  XMLHttpRequest.prototype.open = function (verb: string, url: string | URL, isAsync = true) {
    if (isTarget(verb, url)) targets.add(this);
    open.call(this, verb, targets.has(this) ? changedUrl(url) : url, isAsync as boolean);
  };
  XMLHttpRequest.prototype.send = function (body) {
    send.call(this, targets.has(this) ? changedBody(body) : body);
  };

  // A control named `action` hides the form's property of that name.
  function changeForm(form: HTMLFormElement): void {
    const action = form.getAttribute('action') || location.href;
    if (!isTarget(form.getAttribute('method') ?? 'GET', action, true)) return;
    if (isInUrl) form.setAttribute('action', changedUrl(action));
    else form.addEventListener('formdata', ({ formData }) => changeEntries(formData), { once: true });
  }
  addEventListener('submit', (event) => event.defaultPrevented || changeForm(event.target as HTMLFormElement));
  const { submit } = HTMLFormElement.prototype;
  HTMLFormElement.prototype.submit = function () {
    changeForm(this);
    submit.call(this);
  };
}
