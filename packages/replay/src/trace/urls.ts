// URLs as a trace stores them: a template for one that is opened, and a pattern for one that is expected.
import { isLonePlaceholder, isLoopback, literal, placeholder, placeholdersIn } from '@engram/base';
import { isCaptured } from './trace.js';
import { alphanumeric, MIN_DISTINCTIVE_LENGTH } from './values.js';

export const BLANK = 'about:blank';

/** Numbers, and anything that looks like a generated token. */
const ID_LIKE = /^\d+$|\d.*\d|\d[a-z].{2}|[a-z][A-Z].*[a-z][A-Z]|^[^-_]{20}|[@=]|^[^aeiouy.#]{5,}$/;
const ANY = '*';

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The host, which is empty for the task's own origin, then the segments of the path and of a route in the hash. */
function partsOf(url: string, home: string): string[] {
  const { protocol, origin, hostname, pathname, hash } = new URL(URL.canParse(url) ? url : BLANK);
  if (!/^(?:https?|file):$/.test(protocol)) return [protocol];
  const route = /^#!?(\/[^?]*)/.exec(hash)?.[1] ?? '';
  const segments = `${pathname}${route}`.split('/').map((segment) => decoded(segment.replace(/;.*/, '')));
  return [origin === home ? '' : `@${hostname}`, ...segments.filter(Boolean)];
}

export interface PatternOptions {
  /** The values that may stand in a URL, by name. */
  params: ReadonlyMap<string, string>;
  isSecret(text: string): boolean;
  /** Gives a name to an id, which later steps may then refer to. */
  capture?: (id: string) => string | undefined;
}

/** Such as `/customers/{{name}}/orders/*`. The query is left out, since so much of it varies. */
export function urlPatternOf(url: string, home: string, { params, isSecret, capture }: PatternOptions): string {
  const [host, ...segments] = partsOf(url, home);
  const general = (segment: string): string => {
    const values = [...params].filter(([, value]) => alphanumeric(value).length >= MIN_DISTINCTIVE_LENGTH);
    const exact = values.find(([name, value]) => value === segment && !isCaptured(name));
    if (exact) return placeholder(exact[0]);
    const isSlug = values.some(
      ([name, value]) =>
        !isCaptured(name) &&
        (alphanumeric(segment) === alphanumeric(value) ||
          (alphanumeric(segment).length > 8 && alphanumeric(value).startsWith(alphanumeric(segment))) ||
          (alphanumeric(value).length > 5 && alphanumeric(segment).includes(alphanumeric(value)))),
    );
    if (isSlug || isSecret(segment)) return ANY;
    if (!ID_LIKE.test(segment)) return encodeURIComponent(segment).replaceAll(ANY, '%2A');
    const name = capture?.(segment);
    return name ? placeholder(name) : ANY;
  };
  return [host, ...segments.map(general)].join('/') || '/';
}

/**
 * The ids that the URL has where the pattern captures one, or `undefined` if it does not fit.
 * `leniently` lets the last of several segments differ, as from one product's page to another's.
 */
export function matchUrl(
  pattern: string,
  url: string,
  home: string,
  textOf: (name: string) => string | undefined,
  leniently = false,
): Record<string, string> | undefined {
  const [wanted, parts] = [pattern === '/' ? [''] : pattern.split('/'), partsOf(url, home)];
  if (wanted.length !== parts.length) return undefined;
  const captured: Record<string, string> = {};
  const fits = wanted.every((each, index) => {
    const [name] = placeholdersIn(each);
    const part = parts[index] as string;
    if (name === undefined)
      return each === ANY || decoded(each) === part || (leniently && index > 1 && index === parts.length - 1);
    if (isCaptured(name)) captured[name] = part;
    const value = isCaptured(name) ? undefined : textOf(name);
    // Sites make slugs in many ways, so a value is compared only if it needs no slug.
    return value === undefined || alphanumeric(value) === alphanumeric(part) || /[^\w.@-]/.test(value);
  });
  return fits ? captured : undefined;
}

/** The template of a URL to open. `general` makes one of a decoded segment or query value, given the word before it. */
export function urlTemplateOf(href: string, home: string, general: (text: string, before: string) => string): string {
  const url = new URL(href);
  const whole = general(href, '');
  if (isLonePlaceholder(whole)) return whole;
  const encoded = (raw: string, text: string, before: string): string => {
    const template = general(text, before);
    if (placeholdersIn(template).length === 0) return literal(raw);
    return template
      .split(/(\{\{\{\{|\{\{[^{}]+\}\})/)
      .map((part, index) => (index % 2 === 0 ? encodeURIComponent(part) : part.replace('{{{{', '%7B%7B')))
      .join('');
  };
  const rest = `${url.pathname}${url.search}${url.hash}`.split(/([/?&=#])/);
  const parts = rest.map((raw, index) => {
    const isValue = rest[index - 1] === '=';
    if (index % 2 === 1 || rest[index + 1] === '=') return literal(raw);
    return encoded(raw, decoded(isValue ? raw.replaceAll('+', ' ') : raw), rest[index - 2] ?? '');
  });
  const isHome = url.origin === home && home !== 'null' && !url.pathname.startsWith('//');
  const slashes = url.host || url.protocol === 'file:' ? '//' : '';
  return (isHome ? '' : url.protocol + slashes + url.host) + parts.join('');
}

/** Resolves a stored URL against this run's origin. Another loopback host on the recorded port gets this run's port. */
export function resolveUrl(href: string, home: string, recordedAt: string): URL | undefined {
  const base = home === 'null' ? undefined : home;
  if (!URL.canParse(href, base)) return undefined;
  const url = new URL(href, base);
  const isSibling =
    base && URL.canParse(recordedAt) && isLoopback(url.hostname) && url.port === new URL(recordedAt).port;
  if (isSibling && isLoopback(new URL(base).hostname)) url.port = new URL(base).port;
  return url;
}

export function originOf(url: string): string {
  return URL.canParse(url) ? new URL(url).origin : 'null';
}

/** Whether a URL template has a literal id in its path or its query. */
export function hasId(template: string): boolean {
  const rest = template.replace(/^\w+:\/\/[^/]*|\{\{.*?\}\}|[?&](?:page|limit|per_page|size|offset)=\d+/g, '');
  return rest.split(/[/?&=#]/).some((part) => /\d/.test(part) && ID_LIKE.test(part));
}
