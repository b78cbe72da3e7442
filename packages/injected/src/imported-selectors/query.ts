// Runs one of a Recorder flow's selectors, and gives all that it matches where the Recorder would take the first.
import { partOf, type SelectorPart } from '@engram/protocol';
import { affirms, squash } from '@engram/protocol/text';
import { accessibleName } from '../read/accessible-name.js';
import { roleOf } from '../read/roles.js';
import { contains, isElement, queryAll } from '../tree.js';

const NO_TEXT = 'head,head *,script,style,template,noscript';
/** Chrome's name for a role, and ours. */
const ROLES: Record<string, string> = { image: 'img', gridcell: 'cell', grid: 'table', alertdialog: 'dialog' };

/** A style may have put the page's words in capitals. */
const plain = (text: string): string => squash(text).toLowerCase();
const textOf = (element: Element): string => plain(element.textContent ?? '');

function innermost(elements: Element[]): Element[] {
  // In the order of rendering, an element's first descendant comes straight after it.
  return elements.filter(
    (element, index) => !elements[index + 1] || !contains(element, elements[index + 1] as Element),
  );
}

function hasRole(element: Element, role: string | undefined): boolean {
  if (!role || element.getAttribute('role') === role) return true;
  const own = roleOf(element);
  if (own === '') return !/^(?:button|link|textbox|checkbox|radio|combobox|row|cell|dialog|form|main|list)$/.test(role);
  return own === (ROLES[role] ?? role) || (own === 'file' && role === 'button');
}

function byName(all: Element[], { body, role }: SelectorPart): Element[] {
  const [name, ofRole] = [plain(body), all.filter((element) => hasRole(element, role))];
  if (name === '') return ofRole;
  const named = ofRole.filter((element) => plain(accessibleName(element)) === name);
  // Chrome names rows and some plain elements by their text.
  const unspaced = (text: string): string => text.replaceAll(' ', '');
  return named.length > 0 ? named : ofRole.filter((element) => unspaced(textOf(element)) === unspaced(name));
}

/** The Recorder keeps only the start of a long text. A short one is whole, and "Follow" is no "Follow all". */
function byText(all: Element[], { body }: SelectorPart, inPart: boolean): Element[] {
  const wanted = plain(body);
  const shown = (element: Element): string =>
    element.matches('input[type=submit],input[type=button],input[type=reset]')
      ? plain((element as HTMLInputElement).value)
      : textOf(element);
  const whole = all.filter((element) => shown(element) === wanted);
  if (inPart && whole.length === 0) return all.filter((element) => affirms(shown(element), wanted));
  return whole.length > 0 || wanted.length < 12 ? whole : all.filter((each) => shown(each).startsWith(`${wanted} `));
}

function byPath(path: string, scope: Node): Element[] {
  const found = document.evaluate(path, scope, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({ length: found.snapshotLength }, (_, index) => found.snapshotItem(index) as Node).filter(
    isElement,
  );
}

function below(scope: Element | undefined, part: SelectorPart, isLast: boolean, inPart: boolean): Element[] {
  if (part.kind === 'xpath') return byPath(part.body, scope ?? document);
  if (part.kind === 'pierce') return queryAll(part.body, scope);
  if (part.kind === 'css') return [...(scope?.shadowRoot ?? scope ?? document).querySelectorAll(part.body)];
  const all = queryAll('*', scope).filter((element) => !element.matches(NO_TEXT));
  const found = part.kind === 'aria' ? byName(all, part) : byText(all, part, inPart);
  // A cell is called what its only button is.
  return isLast ? innermost(found) : found;
}

/** A selector that is not valid matches nothing. With `inPart`, a text may be some of an element's words. */
export function query(chain: string[], inPart = false): Element[] {
  let scopes: (Element | undefined)[] = [undefined];
  try {
    for (const [index, part] of chain.map(partOf).entries())
      scopes = [...new Set(scopes.flatMap((scope) => below(scope, part, index === chain.length - 1, inPart)))];
  } catch (error) {
    if (error instanceof DOMException) return [];
    throw error;
  }
  return scopes.filter((scope) => scope !== undefined);
}
