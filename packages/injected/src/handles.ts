// Numbers by which Node refers to elements.
import type { Handle } from '@engram/protocol';
import { nounFor, ownerInWords } from '@engram/protocol';
import { quote, withoutTimes } from '@engram/protocol/text';
import { nameOf } from './read/names.js';
import { targetRole } from './read/roles.js';
import { mask } from './read/secret-fields.js';
import { containersOf, recordOf, titleFieldOf, titleOf } from './structure/containers.js';

/** What a message may say that an element is in, if it is in no record. */
const PLACES = new Set(['section', 'dialog', 'landmark', 'line']);

interface HandleEntry {
  handle: Handle;
  element: WeakRef<Element>;
  meaning: string;
}

// Starting at random keeps a handle from one document from meaning anything in the next.
const first = Math.floor(Math.random() * 2 ** 28) * 2 ** 24;
let next = first;
const byElement = new WeakMap<Element, HandleEntry>();
const byHandle = new Map<Handle, HandleEntry>();
const collected = new FinalizationRegistry<Handle>((handle) => byHandle.delete(handle));

/** What the element belongs to, as far as a reused node would show it. */
export function belongingOf(element: Element): string {
  // A field's own value may be all that its row shows.
  const title = titleFieldOf(recordOf(element));
  return title && title.holder !== element ? title.text : '';
}

/** Pages reuse nodes: the same button may now stand for another row, and then it is another element. */
export function meaningOf(element: Element): string {
  return `${targetRole(element)}\n${withoutTimes(nameOf(element))}\n${belongingOf(element)}`;
}

export function handleOf(element: Element): Handle {
  const meaning = meaningOf(element);
  const known = byElement.get(element);
  if (known?.meaning === meaning) return known.handle;
  const entry = { handle: next++, element: new WeakRef(element), meaning };
  byElement.set(element, entry);
  byHandle.set(entry.handle, entry);
  collected.register(element, entry.handle);
  return entry.handle;
}

/** For a container, which stays the same whatever it comes to show. */
export function lastingHandleOf(element: Element): Handle {
  return byElement.get(element)?.handle ?? handleOf(element);
}

export function isOfThisDocument(handle: Handle): boolean {
  return handle >= first && handle < next;
}

/** The node behind a handle, even if it has left the page. */
export function lastNodeOf(handle: Handle): Element | undefined {
  return byHandle.get(handle)?.element.deref();
}

/** The node behind a handle, whatever it has come to mean. */
export function nodeOf(handle: Handle): Element | undefined {
  const element = lastNodeOf(handle);
  return element?.isConnected ? element : undefined;
}

/** The element behind a handle, if it is still in the page and still the same thing. */
export function elementOf(handle: Handle): Element | undefined {
  const element = nodeOf(handle);
  return element && meaningOf(element) === byHandle.get(handle)?.meaning ? element : undefined;
}

/** `the "Delete" button in the row for "Alice"`. */
export function inWords(element: Element): string {
  const holder =
    recordOf(element) ?? containersOf(element).find(({ kind, isMainHeading }) => !isMainHeading && PLACES.has(kind));
  const title = titleOf(holder);
  const name = mask(nameOf(element));
  const what = `the ${name ? `${quote(name)} ` : ''}${nounFor(targetRole(element))}`;
  return holder && title && title !== 'main'
    ? `${what} in ${ownerInWords({ kind: holder.kind, keys: [{ text: mask(title) }] })}`
    : what;
}
