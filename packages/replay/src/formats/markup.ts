// What a target knows of its element's markup, as CSS.
import type { Target } from '@engram/protocol';
import { TEST_ID_ATTRIBUTES } from '@engram/protocol';

export function having(name: string, value: string): string {
  const quoted = value.replace(/["\\]/g, '\\$&').replace(/\p{Cc}/gu, (mark) => `\\${mark.charCodeAt(0).toString(16)} `);
  return `[${name}="${quoted}"]`;
}

/** The target does not say which of the attributes held it. */
function havingTestId(value: string): string {
  return `:is(${TEST_ID_ATTRIBUTES.map((name) => having(name, value)).join(', ')})`;
}

/** A box or a radio button is stored as `name=value`. */
function submittedAs(field: string, { look }: Target): string {
  const at = /^(?:checkbox|radio)$/.test(look?.type ?? '') ? field.indexOf('=') : -1;
  return at < 0 ? having('name', field) : having('name', field.slice(0, at)) + having('value', field.slice(at + 1));
}

/** For an element whose name is not the one that assistive technology, and so another player, gives it. */
export function markupOf(target: Target): string | undefined {
  const { role, look } = target;
  if (look?.field && role !== 'radio' && role !== 'checkbox') return look.tag + submittedAs(look.field, target);
  if (look?.id && !/\d/.test(look.id)) return look.tag + having('id', look.id);
  if (look?.testId && !/\d/.test(look.testId)) return look.tag + havingTestId(look.testId);
  return undefined;
}

/** What tells the element from its twins, where CSS can say it. */
export function twinMarkupOf(target: Target): string | undefined {
  const { twin } = target;
  if (!twin || !('attribute' in twin)) return undefined;
  if (twin.attribute === 'id') return having('id', twin.value);
  if (twin.attribute === 'testId') return havingTestId(twin.value);
  return twin.attribute === 'field' && target.look?.type ? submittedAs(twin.value, target) : undefined;
}
