// The ids that the markup gives an element and its record.
import type { Ids } from '@engram/protocol';
import { recordOf, rowOf } from '../structure/containers.js';
import { otherRecords } from '../structure/records.js';
import { closest, queryAll } from '../tree.js';

const MOST_PARTS = 150;
const LONGEST_ID = 200;
const CARRIES_ID = /^(?:id|for|name|value|href|(?:form)?action|on.+|data-.+|.+-(?:id|key))$/;
const CARRIES_POSITION = /index|position|^data-(?:row|col)$/;
/** These are often numbered by position, as in `row-3`, so a small number in one proves nothing. */
const GENERATED = /^(?:id|for|name|data-test-?id)$/;
const SMALL_NUMBER = /^\d{1,4}$/;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The whole text, its parts as in a URL or a call, and the number in one such as `order-12`. */
function idsInText(text: string): string[] {
  const parts = text.split(/[/?&=#(),;:'"`{}[\]]/).map((part) => decoded(part).trim());
  return [text, ...parts, ...(text.match(/(?<=[-_])\d+\b/g) ?? [])].filter((id) => id && id.length <= LONGEST_ID);
}

/** Each as `attribute id`. */
function idsOn(elements: Element[]): string[] {
  return elements.flatMap(({ attributes }) =>
    [...attributes]
      .filter(({ name }) => CARRIES_ID.test(name) && !CARRIES_POSITION.test(name))
      .flatMap(({ name, value }) =>
        idsInText(value).flatMap((id) => (GENERATED.test(name) && SMALL_NUMBER.test(id) ? [] : `${name} ${id}`)),
      ),
  );
}

function idsWithin(parts: Element[]): string[] {
  return idsOn(parts.flatMap((part) => [part, ...queryAll('*', part)]).slice(0, MOST_PARTS));
}

/** What its neighbours have too, such as the `edit` in a link, does not tell this record from them. */
function recordIds(element: Element, scope: IdScope): string[] {
  const record = recordOf(element) ?? rowOf(element);
  if (!record) return [];
  const neighbours = record.kind === 'line' || scope === 'all' ? [] : otherRecords(record.element, 2);
  const others = neighbours.map((other) => new Set(idsWithin([other])));
  const isShared = (id: string): boolean => others.length > 0 && others.every((other) => other.has(id));
  const texts = record.fields().flatMap(({ text, title }) => (title ? `text ${text}` : []));
  const ids = [...idsWithin(record.cells ?? [record.element]).filter((id) => !isShared(id)), ...texts];
  return ids.map((id) => `record:${id}`);
}

/** A recording wants the ids that are `distinctive`, and a replay accepts `all`, since its record has other neighbours. */
export type IdScope = 'distinctive' | 'all';

export function idsOf(element: Element, scope: IdScope): Ids {
  const carrier = closest(element, 'a,button,label,[role=option],[role=menuitem]') ?? element;
  const field = carrier instanceof HTMLLabelElement ? carrier.control : null;
  const ids: Ids = {};
  for (const entry of new Set([
    ...idsOn([element, carrier, ...(field ? [field] : [])]),
    ...recordIds(element, scope),
  ])) {
    const attribute = entry.slice(0, entry.indexOf(' '));
    ids[attribute] = [...(ids[attribute] ?? []), entry.slice(attribute.length + 1)];
  }
  return ids;
}
