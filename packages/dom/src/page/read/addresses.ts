// Where a link leads, and what a field is submitted as.
import { isFieldRole } from '../../target/families.js';
import { isInput, targetRole } from './roles.js';

/** Where a link leads, if that says what it is: not to a script, nor to this page. */
export function destinationOf(element: Element): string | undefined {
  const written = element.getAttribute('href')?.trim() ?? '';
  if (
    targetRole(element) !== 'link' ||
    /^(?:#!?|javascript:.*|)$/i.test(written) ||
    element.hasAttribute('data-method')
  )
    return undefined;
  if (written.startsWith('#')) return written;
  const { href, origin } = element as HTMLAnchorElement;
  return typeof href === 'string' ? (origin === location.origin ? href.slice(origin.length) : href) : undefined;
}

/** The name under which a field is submitted. */
export function fieldIdOf(element: Element): string | undefined {
  const name = isFieldRole(targetRole(element)) ? element.getAttribute('name') : null;
  if (!name) return undefined;
  const isChoice = isInput(element) && (element.type === 'checkbox' || element.type === 'radio');
  return isChoice && element.hasAttribute('value') ? `${name}=${element.value}` : name;
}
