// Whether a number in brackets is a counter, which may change, or says which thing is meant.
import type { Target } from '@engram/protocol';
import { bracketedNumber, hasFixedNumber } from '@engram/protocol/text';
import { nameOf } from '../read/names.js';
import { linkUrlOf } from '../read/urls.js';
import { recordOf } from '../structure/containers.js';

/** Whether the element's number makes it another thing than the target. `alike` are all that match in a weaker form. */
export function isRenumbered({ name, alias, numbered, look }: Target, element: Element, alike: Element[]): boolean {
  const [before, now] = [name, nameOf(element)].map(bracketedNumber);
  if (before === now || (alias && before === undefined)) return false;
  if (hasFixedNumber(name)) return true;
  const destination = linkUrlOf(element);
  if (look?.href !== undefined && destination !== undefined) return look.href !== destination;
  if (numbered) return true;
  // Beside "Invoice (3)", "Invoice (2)" counts nothing. Each record may have a counter of its own, though.
  const isSibling = (other: Element): boolean =>
    recordOf(other)?.element === recordOf(element)?.element &&
    ![undefined, now].includes(bracketedNumber(nameOf(other)));
  return before !== undefined && alike.some(isSibling);
}
