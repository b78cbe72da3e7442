// How the containers around an element are nested.
import { isRecordKind } from '@engram/protocol';
import { type Container, containersInside, containersOf, isSelfTitled, titleFieldOf } from './containers.js';
import { declaredRecord, markOf, resemblance } from './records.js';

/** Whether another record lies between an element and one of its containers. */
export function hasRecordInside(container: Container, element: Element): boolean {
  return containersInside(container, element).some((inner) => {
    if (!isRecordKind(inner.kind) || inner.element === container.element || inner.kind === 'block') return false;
    return (
      resemblance(inner.element, container.element) === 'class' ||
      (inner.certainty === 'firm' && !isSelfTitled(inner, element))
    );
  });
}

/** Whether no other titled container lies between the element and this one. */
export function isDirect(container: Container, element: Element): boolean {
  return !containersInside(container, element)
    .filter((inner) => inner.element !== container.element || inner.kind === container.kind)
    .some((inner) => inner.certainty === 'firm' && (!isRecordKind(inner.kind) || !isSelfTitled(inner, element)));
}

/** Whether a record is nested in another of its own sort, as a reply is in a comment. */
export function isSameSort(inner: Container, outer: Container): boolean {
  const declared = declaredRecord(inner.element);
  if (declared) return declared === declaredRecord(outer.element);
  if (resemblance(inner.element, outer.element) !== 'class') return false;
  // Layout classes repeat at every depth. A tree's nodes also show their titles alike.
  const [a, b] = [inner, outer].map(titleFieldOf);
  return inner.kind !== 'block' || (a !== undefined && b !== undefined && markOf(a.holder) === markOf(b.holder));
}

/** The sections that an element lies in, but for the one under the page's main heading. */
export function sectionsOf(element: Element): Container[] {
  return containersOf(element).filter(
    (each) => each.kind === 'section' && !each.isMainHeading && each.fields().length > 0,
  );
}
