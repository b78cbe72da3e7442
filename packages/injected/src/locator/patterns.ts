// Reads an element's markup as patterns, which `@engram/protocol/locator` writes as CSS or XPath.
import { TEST_ID_ATTRIBUTES } from '@engram/protocol';
import { type ElementPattern, patternCss } from '@engram/protocol/locator';
import { isGenerated } from '../read/icons.js';
import { stableClasses } from '../structure/records.js';

const CLASSES_KEPT = 2;
const NAMING_ATTRIBUTES = ['aria-label', 'placeholder', 'title', 'data-id', 'data-key', 'href', 'src'];

/** What an element has in common with others of its kind: its tag, and its role or its stable classes. */
export function kindPattern(element: Element): ElementPattern {
  const [tag, role] = [element.localName, element.getAttribute('role')];
  if (role) return { tag, attributes: { role } };
  return { tag, classes: element.matches('tr,td,th') ? [] : stableClasses(element).slice(0, CLASSES_KEPT) };
}

export const kindCss = (element: Element): string => patternCss(kindPattern(element));

/** The ways in which an element's own attributes identify it, the most stable first. */
export function attributePatterns(element: Element): ElementPattern[] {
  const tag = element.localName;
  const read = (name: string): Record<string, string>[] => {
    const value = element.getAttribute(name);
    return value ? [{ [name]: value }] : [];
  };
  const id = element.getAttribute('id');
  // The value of a choice or a button says which one it is. Any other field's value is the user's.
  const [value] = element.matches('[type=radio],[type=checkbox],button') ? read('value') : [];
  return [
    ...TEST_ID_ATTRIBUTES.flatMap(read).map((attributes) => ({ attributes })),
    ...(id && !isGenerated(id) ? [{ id }] : []),
    ...read('name').map((name) => ({ tag, attributes: { ...name, ...value } })),
    ...NAMING_ATTRIBUTES.flatMap(read).map((attributes) => ({ tag, attributes })),
  ];
}
