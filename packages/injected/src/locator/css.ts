// The CSS in a trail. Page text stays text in it.
import { stableClasses } from '../structure/records.js';

const CLASSES_KEPT = 2;

function quoted(text: string): string {
  const safe = text.replace(/["\\]/g, '\\$&').replace(/\p{Cc}/gu, (each) => `\\${each.charCodeAt(0).toString(16)} `);
  return `"${safe}"`;
}

export function attribute(name: string, value: string): string {
  return `[${name}=${quoted(value)}]`;
}

/** What an element has in common with its fellows: its tag, and its role or lasting classes. */
export interface Sort {
  tag?: string;
  role?: string;
  classes: string[];
}

export function sortOf(element: Element): Sort {
  const role = element.getAttribute('role') || undefined;
  const classes = role || element.matches('tr,td,th') ? [] : stableClasses(element).slice(0, CLASSES_KEPT);
  return { tag: element.localName, role, classes };
}

export function cssOf(element: Element): string {
  const { role, classes } = sortOf(element);
  return [element.localName, ...classes].map(CSS.escape).join('.') + (role ? attribute('role', role) : '');
}
