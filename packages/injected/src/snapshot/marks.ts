// An element's marks: the classes, ids and attribute values by which a recipe can find it again.
import { CHOSEN } from '@engram/protocol/snapshot';
import { CHOSEN_CLASS, CHOSEN_TEXT, FIELD_ATTRIBUTE } from '@engram/protocol/words';
import { isGenerated, testIdOf } from '../read/icons.js';

/** Whether it is the open tab, the current page, or the label of the checked radio button. */
export function isChosen(element: Element, classes: string[] = []): boolean {
  if (element instanceof HTMLLabelElement && element.control?.matches('[type=radio]:checked')) return true;
  if (element.matches('[aria-selected=true],[aria-current]:not([aria-current=false]),[role=radio][aria-checked=true]'))
    return true;
  return classes.some((name) => CHOSEN_CLASS.test(name)) && !CHOSEN_TEXT.test(element.textContent ?? '');
}

export function marksOf(element: Element, classes: string[] | undefined): string[] | undefined {
  const names = element.getAttributeNames();
  const named = names.flatMap((name) => (FIELD_ATTRIBUTE.test(name) ? element.getAttribute(name) : []));
  const own = names.length === 1 && classes ? [] : [testIdOf(element), element.id, ...named];
  const more = own.filter((mark): mark is string => Boolean(mark) && !isGenerated(mark as string));
  const chosen = isChosen(element, classes) ? [CHOSEN] : [];
  return more.length + chosen.length > 0 ? [...more, ...(classes ?? []), ...chosen] : classes;
}
