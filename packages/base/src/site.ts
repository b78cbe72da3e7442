const LOOPBACK = /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|\[::1\])$/;

export function isLoopback(hostname: string): boolean {
  return LOOPBACK.test(hostname);
}

/** The site under which a URL's entries are stored: its origin, or its scheme if it has none. */
export function siteOf(url: string): string {
  const { origin, protocol } = new URL(URL.canParse(url) ? url : 'about:blank');
  if (origin === 'null') return protocol;
  const site = new URL(origin);
  // A development server takes whatever port is free.
  return isLoopback(site.hostname) ? `${site.protocol}//${site.hostname}` : origin;
}
