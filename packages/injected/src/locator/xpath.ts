// The XPath in a trail. It says what CSS cannot, and the browser runs it in time that grows only with the page.
import { squash } from '@engram/protocol/text';
import type { Sort } from './css.js';

const END = '\ue000';

/** XPath has no escapes, and Playwright would take a last backslash for one. */
export function literal(text: string): string {
  const pieces = text
    .split('"')
    .map((piece) => (piece.endsWith('\\') ? `substring-before("${piece}${END}","${END}")` : `"${piece}"`));
  return pieces.length > 1 ? `concat(${pieces.join(`,'"',`)})` : (pieces[0] as string);
}

export function isSort({ tag, role, classes }: Sort): string {
  return [
    ...(tag ? [`local-name()=${literal(tag)}`] : []),
    ...(role ? [`@role=${literal(role)}`] : []),
    ...classes.map((name) => `contains(concat(" ",normalize-space(@class)," "),${literal(` ${name} `)})`),
  ].join(' and ');
}

/** Any of these tags or roles. */
export function isAny(tags: string, roles = ''): string {
  const each = (names: string, test: (name: string) => string): string[] => names.split(' ').filter(Boolean).map(test);
  return `(${[...each(tags, (tag) => `self::${tag}`), ...each(roles, (role) => `@role="${role}"`)].join(' or ')})`;
}

/** The node's whole text is this. */
export function reads(text: string): string {
  const plain = text.replace(/[ \t\r\n\u00a0]+/g, ' ').replace(/^ | $/g, '');
  return `normalize-space(translate(.,"\u00a0"," "))=${literal(plain)}`;
}

/** True of `holder` for as long as it shows `text`, and neither more nor less. */
export function showing(holder: Element, text: string): string {
  const own = [...holder.childNodes].find((node) => node instanceof Text && squash(node.data) === text);
  if (own) return `text()[${reads(own.textContent as string)}]`;
  const named = ['aria-label', 'alt', 'value', 'title'].find(
    (name) => squash(holder.getAttribute(name) ?? '') === text,
  );
  return named ? `@${named}=${literal(holder.getAttribute(named) as string)}` : reads(holder.textContent ?? '');
}

export function isTrueOf(element: Element, test: string): boolean {
  return document.evaluate(test, element, null, XPathResult.BOOLEAN_TYPE).booleanValue;
}
