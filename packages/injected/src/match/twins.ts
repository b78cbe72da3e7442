// Tells apart elements that have the same name and the same owners.
import type { Twin, TwinTrait } from '@engram/protocol';
import { isGenerated, testIdOf } from '../read/icons.js';
import { textIn } from '../read/pieces.js';
import { formNameOf, linkUrlOf } from '../read/urls.js';
import { recordOf } from '../structure/containers.js';
import { declaredRecord, likeNeighbours, lookalikesIn } from '../structure/records.js';

const lasting = (value: string | null | undefined): string | undefined =>
  value && !isGenerated(value) ? value : undefined;

/** What may set a twin apart, the most telling first. */
const TRAITS: Record<TwinTrait, (element: Element) => string | undefined> = {
  href: linkUrlOf,
  src: (element) => (element as HTMLIFrameElement).src?.replace(/^https?:\/\/[^/]+/, '') || undefined,
  field: formNameOf,
  form: (element) => {
    const form = element.closest('form');
    return lasting(form?.getAttribute('action') ?? form?.getAttribute('id') ?? form?.getAttribute('name'));
  },
  testId: (element) => lasting(testIdOf(element)),
  id: (element) => lasting(element.id),
  // A toolbar's icon and the labelled button below it may do the same, and are still two controls.
  shown: (element) =>
    recordOf(element) || element.localName === 'iframe' ? undefined : textIn(element, 1) ? 'words' : 'picture',
  document: (element) => (element as HTMLIFrameElement).contentDocument?.title || undefined,
};

/** A bar that a page shows above and below its content looks like a list of two, but has none of its kind beside it. */
function isInList(element: Element): boolean {
  const record = recordOf(element)?.element;
  if (!record || declaredRecord(record)) return record !== undefined;
  return likeNeighbours(record).some((sibling) => lookalikesIn(sibling, element) > 0);
}

export function leadToSamePlace(elements: Element[]): boolean {
  const [first] = elements.map(linkUrlOf);
  return first !== undefined && elements.every((element) => linkUrlOf(element) === first);
}

/** Links that lead to the same place are as good as each other, unless each is of one record in a list. */
export function interchangeable(elements: Element[]): boolean {
  return leadToSamePlace(elements) && !elements.some(isInList);
}

/** `undefined` when only position tells two records apart, which no later page can be trusted to keep. */
export function twinOf(element: Element, twins: Element[]): Twin | undefined {
  for (const [attribute, read] of Object.entries(TRAITS)) {
    const value = read(element);
    if (value && twins.every((twin) => twin === element || read(twin) !== value)) return { attribute, value };
  }
  const own = recordOf(element)?.element;
  // The field that gives a record its name is in no record of its own.
  const records = new Set(twins.map((twin) => recordOf(twin)?.element ?? (own?.contains(twin) ? own : undefined)));
  return records.size > 1 || element.localName === 'iframe'
    ? undefined
    : { index: twins.indexOf(element), count: twins.length };
}

export function pickTwin(twin: Twin, elements: Element[]): Element[] {
  if ('attribute' in twin)
    return elements.filter((element) => TRAITS[twin.attribute as TwinTrait]?.(element) === twin.value);
  if (elements.length === twin.count) return elements.slice(twin.index, twin.index + 1);
  return elements.length > 1 ? elements : [];
}
