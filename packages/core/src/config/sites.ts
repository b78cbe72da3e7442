// Which URLs share a memory, and which may be opened.
import { isLoopback, memoised, siteOf as ownSite } from '@engram/base';

/** A host name has at most 253 characters. */
const LONGEST_ORIGIN = 300;

export function isOriginPattern(value: unknown): boolean {
  return (
    typeof value === 'string' &&
    value.length <= LONGEST_ORIGIN &&
    /^(?:(?:https?|\*):\/\/)?(?:[\p{L}\p{N}*._-]+|\[[\da-f:]+\])(?::(?:\d+|\*))?\/?$/iu.test(value)
  );
}

/** `*` matches part of a host, or any port. No scheme means http or https. On loopback, no port means any port. */
function matcherFor(pattern: string): (url: URL) => boolean {
  const [, scheme = '*', host = '', port] =
    /^(?:(.+):\/\/)?(\[.*\]|[^:/]+)(?::([^/]+))?/.exec(pattern.toLowerCase()) ?? [];
  const ascii = host.includes('*') ? host : new URL(`http://${host}`).hostname;
  const hosts = new RegExp(`^${ascii.replace(/[.[\]]/g, '\\$&').replaceAll('*', '.*')}$`);
  return (url) => {
    const usual = url.protocol === 'https:' ? '443' : '80';
    const portFits =
      port === undefined ? url.port === '' || isLoopback(url.hostname) : port === '*' || port === (url.port || usual);
    return (scheme === '*' || url.protocol === `${scheme}:`) && hosts.test(url.hostname) && portFits;
  };
}

export function siteResolver(aliases: Record<string, string[]>): (href: string) => string {
  const known = Object.entries(aliases).map(([site, patterns]) => ({
    site: ownSite(site),
    matchers: patterns.map(matcherFor),
  }));
  const siteOf = (href: string): string => {
    const url = new URL(URL.canParse(href) ? href : 'about:blank');
    return known.find(({ matchers }) => matchers.some((matches) => matches(url)))?.site ?? ownSite(href);
  };
  const siteOfOrigin = memoised(siteOf);
  return (href) => {
    const origin = /^https?:\/\/[\w.:-]+(?=\/)/.exec(href)?.[0];
    return origin ? siteOfOrigin(origin) : siteOf(href);
  };
}

export function originChecker(patterns: string[]): (href: string) => boolean {
  const matchers = patterns.map(matcherFor);
  return (href) =>
    href === 'about:blank' || (/^https?:/i.test(href) && matchers.some((matches) => matches(new URL(href))));
}
