// Only the web can be opened. A URL is judged as the browser would read it, whatever its spelling.
import { EngramBrowserError } from '@engram/core';

export const BLANK = 'about:blank';
/** A host with no scheme. With a port, the parser would take `localhost` for one. */
const BARE_HOST = /^(?:(?:[\p{L}\p{N}-]+\.)+[\p{L}\p{N}-]+|localhost|\[[\da-f:]+\])(?::\d+)?(?:[/?#]|$)/iu;
const LOCAL = /^(?:localhost|\d+\.\d+\.\d+\.\d+|\[)/i;

export function checkScheme(href: string): void {
  const url = URL.canParse(href) ? new URL(href) : undefined;
  if (url && (/^https?:$/.test(url.protocol) || url.href === BLANK)) return;
  const what = url ? `${url.protocol} addresses cannot be opened` : 'that is not an address';
  throw new EngramBrowserError('navigation_failed', what, {
    remedy: 'Give one that starts with https:// or http://, or about:blank.',
  });
}

/** What a person would type in the address bar, with its scheme. A path, as links show it, is on the site of `here`. */
export function withScheme(typed: string, here: string = BLANK): string {
  const text = typed.trim();
  if (/^\/(?![/\\])/.test(text) && /^https?:/.test(here)) return new URL(here).origin + text;
  return BARE_HOST.test(text) ? `${LOCAL.test(text) ? 'http' : 'https'}://${text}` : text;
}

export function urlFrom(typed: string, here?: string): string {
  const url = withScheme(typed, here);
  checkScheme(url);
  return new URL(url).href;
}
