// Which variable a column's heading stands for.
import { isVariableName } from '@engram/base';

/** `Order ID`, `order_id` and `orderId` are one name. */
export function looseName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** One of the `known` names, or else a name of its own. `undefined` if it can name no variable. */
export function variableFor(heading: string, known: string[]): string | undefined {
  const loose = looseName(heading);
  const found = known.includes(heading) ? heading : known.find((name) => loose !== '' && looseName(name) === loose);
  if (found !== undefined) return found;
  if (/^\p{Ll}/u.test(heading) && isVariableName(heading)) return heading;
  const name = (heading.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('_');
  return isVariableName(name) ? name : undefined;
}
