// Where a link leads, and what a field is submitted as.
import { isFieldRole } from '@engram/protocol';
import { isInput, targetRole } from './roles.js';

/** A page that was opened as `https://user:password@host` hands those on to each of its relative URLs. */
export function withoutCredentials(url: string): string {
  return url.replace(/^([a-z][\w+.-]*:\/\/)[^/?#]*@/i, '$1');
}

/** Where a link leads, if that says what it is: not to a script, nor to this page. */
export function linkUrlOf(element: Element): string | undefined {
  const written = element.getAttribute('href')?.trim() ?? '';
  if (targetRole(element) !== 'link' || element.hasAttribute('data-method')) return undefined;
  if (/^(?:#!?|javascript:.*|)$/i.test(written)) return undefined;
  if (written.startsWith('#')) return written;
  const { href, origin } = element as HTMLAnchorElement;
  if (typeof href !== 'string') return undefined;
  return withoutCredentials(href).slice(origin === location.origin ? origin.length : 0);
}

/** The name under which a field is submitted. */
export function formNameOf(element: Element): string | undefined {
  const name = isFieldRole(targetRole(element)) ? element.getAttribute('name') : null;
  if (!name) return undefined;
  const isChoice = isInput(element) && (element.type === 'checkbox' || element.type === 'radio');
  return isChoice && element.hasAttribute('value') ? `${name}=${element.value}` : name;
}
