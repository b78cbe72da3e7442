// Which addresses share a memory, and which may be opened.
import { memoised } from '@engram/base';

const LOOPBACK = /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|\[::1\])$/;
/** A host name has at most 253 characters. */
const LONGEST_ORIGIN = 300;

export function isOriginPattern(value: unknown): boolean {
  return (
    typeof value === 'string' &&
    value.length <= LONGEST_ORIGIN &&
    /^(?:(?:https?|\*):\/\/)?(?:[\p{L}\p{N}*._-]+|\[[\da-f:]+\])(?::(?:\d+|\*))?\/?$/iu.test(value)
  );
}

/** A star stands for part of a host or for a port. With no scheme, both are meant; on loopback, with no port, any. */
function matcherFor(pattern: string): (url: URL) => boolean {
  const [, scheme = '*', host = '', port] =
    /^(?:(.+):\/\/)?(\[.*\]|[^:/]+)(?::([^/]+))?/.exec(pattern.toLowerCase()) ?? [];
  const ascii = host.includes('*') ? host : new URL(`http://${host}`).hostname;
  const hosts = new RegExp(`^${ascii.replace(/[.[\]]/g, '\\$&').replaceAll('*', '.*')}$`);
  return (url) => {
    const usual = url.protocol === 'https:' ? '443' : '80';
    const portFits =
      port === undefined
        ? url.port === '' || LOOPBACK.test(url.hostname)
        : port === '*' || port === (url.port || usual);
    return (scheme === '*' || url.protocol === `${scheme}:`) && hosts.test(url.hostname) && portFits;
  };
}

function ownSite(url: URL): string {
  if (url.origin === 'null') return url.protocol;
  const { protocol, hostname, origin } = new URL(url.origin);
  // A development server takes whatever port is free.
  return LOOPBACK.test(hostname) ? `${protocol}//${hostname}` : origin;
}

export function siteResolver(aliases: Record<string, string[]>): (address: string) => string {
  const known = Object.entries(aliases).map(([site, patterns]) => ({
    site: ownSite(new URL(site)),
    matchers: patterns.map(matcherFor),
  }));
  const siteOf = (address: string): string => {
    const url = new URL(URL.canParse(address) ? address : 'about:blank');
    return known.find(({ matchers }) => matchers.some((matches) => matches(url)))?.site ?? ownSite(url);
  };
  const siteOfOrigin = memoised(siteOf);
  return (address) => {
    const origin = /^https?:\/\/[\w.:-]+(?=\/)/.exec(address)?.[0];
    return origin ? siteOfOrigin(origin) : siteOf(address);
  };
}

export function originChecker(patterns: string[]): (address: string) => boolean {
  const matchers = patterns.map(matcherFor);
  return (address) =>
    address === 'about:blank' || (/^https?:/i.test(address) && matchers.some((matches) => matches(new URL(address))));
}
